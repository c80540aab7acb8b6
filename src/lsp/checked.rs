//! A snapshot, with what the editor's questions have needed of it so far.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::text::{LineIndex, Span, Text};
use crate::diagnostic::{FileId, Part, Place};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::parse::{Format, Member, Outline, Reader};
use crate::pipeline::{Compilation, Inputs, soundness};
use crate::tree::{Step, Value};
use crate::workspace::Snapshot;

pub struct Checked {
    pub snapshot: Snapshot,
    /// How much of what was written has no figures.
    pub losses: usize,
    outlined: Mutex<FxHashMap<FileId, Arc<Outlined>>>,
    doubtful: OnceLock<FxHashSet<(Kind, Id)>>,
}

/// A file's text, and where its values are.
pub struct Outlined {
    pub outline: Outline,
    lines: LineIndex,
    values: OnceLock<Value>,
}

impl Checked {
    /// Takes over what `earlier` knows of the files that have not changed.
    pub fn new(snapshot: Snapshot, earlier: Option<&Self>) -> Self {
        let compilation = &snapshot.compilation;
        let mut outlined = FxHashMap::default();
        if let Some(earlier) = earlier {
            outlined.clone_from(&earlier.outlined_files());
            outlined.retain(|&file, _| reads_alike(earlier.inputs(), &compilation.inputs, file));
        }
        Self {
            losses: losses(compilation),
            snapshot,
            outlined: Mutex::new(outlined),
            doubtful: OnceLock::new(),
        }
    }

    pub fn compilation(&self) -> &Compilation {
        &self.snapshot.compilation
    }

    pub fn catalog(&self) -> &Catalog {
        &self.compilation().catalog
    }

    pub fn inputs(&self) -> &Inputs {
        &self.compilation().inputs
    }

    pub fn reader(&self, file: FileId) -> Reader<'_> {
        self.inputs().reader(file)
    }

    pub fn has(&self, file: FileId) -> bool {
        self.inputs().sources.shared(file).is_some()
    }

    pub fn path(&self, file: FileId) -> PathBuf {
        self.inputs().links.whole_path(&self.inputs().sources[file].path)
    }

    pub fn outlined(&self, file: FileId) -> Arc<Outlined> {
        if let Some(known) = self.outlined_files().get(&file) {
            return known.clone();
        }
        let outline = self.inputs().outline(file);
        let lines = LineIndex::new(&outline.text);
        let outlined = Arc::new(Outlined { outline, lines, values: OnceLock::new() });
        self.outlined_files().insert(file, outlined.clone());
        outlined
    }

    fn outlined_files(&self) -> MutexGuard<'_, FxHashMap<FileId, Arc<Outlined>>> {
        self.outlined.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the definition has figures that no error can have falsified.
    pub fn is_sound(&self, kind: Kind, id: &Id) -> bool {
        let find_doubtful = || {
            let doubtful = soundness::doubtful(&self.compilation().content, self.catalog());
            doubtful.into_iter().map(|(kind, id)| (kind, id.clone())).collect()
        };
        let is_doubtful = || self.doubtful.get_or_init(find_doubtful).contains(&(kind, id.clone()));
        self.catalog().get(kind, id).is_some() && (self.losses == 0 || !is_doubtful())
    }
}

fn losses(compilation: &Compilation) -> usize {
    if !compilation.has_errors() {
        return 0;
    }
    let content = &compilation.content;
    soundness::incomplete(content, &compilation.catalog).len() + content.unread.len()
}

fn reads_alike(earlier: &Inputs, later: &Inputs, file: FileId) -> bool {
    let sources = earlier.sources.shared(file).zip(later.sources.shared(file));
    let Some((_, source)) = sources.filter(|(before, after)| Arc::ptr_eq(before, after)) else {
        return false;
    };
    let follows_links = Format::of(&source.path) == Some(Format::Godot);
    Arc::ptr_eq(&earlier.settings, &later.settings)
        && (!follows_links || Arc::ptr_eq(&earlier.godot, &later.godot))
}

impl Outlined {
    pub fn text(&self) -> Text<'_> {
        Text { text: &self.outline.text, lines: &self.lines }
    }

    /// A list of the documents, which is empty if the file cannot be read.
    pub fn values(&self, reader: Reader<'_>) -> &Value {
        let decode = || reader.decode().map(|decoded| decoded.documents).unwrap_or_default();
        self.values.get_or_init(|| Value::List(decode()))
    }

    pub fn member(&self, pointer: &[Step]) -> Option<&Member> {
        let (last, parent) = pointer.split_last()?;
        self.outline.root.at(parent)?.member(last)
    }

    /// Where a part of a text value is written, whatever quotes, escapes and line breaks are around it.
    /// For an alias it is in the anchor.
    pub fn span_within(&self, reader: Reader<'_>, pointer: &[Step], inner: &Span) -> Option<Span> {
        let value = self.values(reader).at(pointer)?.as_text()?;
        let piece = value.get(inner.clone()).filter(|piece| !piece.is_empty())?;
        let span = &self.outline.root.at(pointer)?.span;
        let written = self.outline.text.get(span.clone())?;
        let in_value: Vec<_> = value.match_indices(piece).map(|(at, _)| at).collect();
        let in_text: Vec<_> = written.match_indices(piece).map(|(at, _)| span.start + at).collect();
        let nth = in_value.iter().position(|&at| at == inner.start)?;
        (in_text.len() == in_value.len()).then(|| in_text[nth]..in_text[nth] + piece.len())
    }

    pub fn span(&self, reader: Reader<'_>, place: &Place) -> Span {
        let is_alias = self.outline.root.at(&place.pointer).is_some_and(|spot| spot.alias.is_some());
        let exact = match &place.part {
            Part::Within(inner) if !is_alias => self.span_within(reader, &place.pointer, inner),
            _ => None,
        };
        exact.unwrap_or_else(|| self.outline.span(place))
    }
}

//! Everything that a compilation is made from, and what earlier ones learnt of it.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::skipped::Skipped;
use crate::diagnostic::{FileId, Source, Sources};
use crate::lint::{self, KeptLints, Rule};
use crate::model::Id;
use crate::model::settings::Settings;
use crate::parse::{Decoded, Format, Links, Outline, Reader, SyntaxError, godot};
use crate::resolve::Kept;
use crate::validate::{Validated, validate};

/// A clone shares the files' readings, so compiling it after an edit reads only the edited file.
#[derive(Clone)]
pub struct Inputs {
    pub sources: Sources,
    /// The sources that are not read as content, though they look like it.
    pub skipped: FxHashMap<FileId, Skipped>,
    pub settings: Arc<Settings>,
    pub links: Arc<dyn Links>,
    pub godot: Arc<godot::Cache>,
    /// The profile in force, when it is not the default one.
    pub profile: Option<Id>,
    /// The files whose tables are version 1 unless they use something that only version 2 has.
    pub assume_legacy: FxHashSet<FileId>,
    readings: FxHashMap<FileId, Arc<Reading>>,
    /// `None` where one compilation is all that is wanted.
    pub resolved: Option<Arc<Kept>>,
}

/// A file's definitions, beside all that they depend on.
struct Reading {
    validated: Validated,
    lints: KeptLints,
    source: Arc<Source>,
    settings: Arc<Settings>,
    /// It is replaced whenever a file changes that a Godot resource could point at.
    godot: Arc<godot::Cache>,
    skipped: Option<Skipped>,
    assumed_legacy: bool,
}

impl Inputs {
    pub fn new(links: Arc<dyn Links>) -> Self {
        Self {
            sources: Sources::default(),
            skipped: FxHashMap::default(),
            settings: Arc::default(),
            links,
            godot: Arc::default(),
            profile: None,
            assume_legacy: FxHashSet::default(),
            readings: FxHashMap::default(),
            resolved: None,
        }
    }

    pub fn reader(&self, file: FileId) -> Reader<'_> {
        self.reader_of(file, &self.sources[file])
    }

    /// For text that is not one of the sources.
    pub fn reader_of<'r>(&'r self, file: FileId, source: &'r Source) -> Reader<'r> {
        Reader {
            file,
            source,
            format: Format::of(&source.path),
            settings: &self.settings,
            godot: &self.godot,
            links: &*self.links,
        }
    }

    pub fn outline(&self, file: FileId) -> Outline {
        let reader = self.reader(file);
        if self.skipped.contains_key(&file) {
            return Outline::new(reader.source.text().0.into_owned(), Vec::new());
        }
        reader.outline()
    }

    /// Whether nothing that decides how the file is read has changed. Both must have been compiled.
    pub fn reads_as(&self, earlier: &Self, file: FileId) -> bool {
        let readings = self.readings.get(&file).zip(earlier.readings.get(&file));
        readings.is_some_and(|(now, before)| Arc::ptr_eq(now, before))
    }

    /// Every file's definitions. Only the files that have no current reading are read.
    pub(super) fn read_all(&mut self) -> Validated {
        let files: Vec<_> = self.sources.ids().collect();
        let readings: Vec<_> = files.par_iter().map(|&file| (file, self.reading(file))).collect();
        let mut content = Validated::default();
        for (_, reading) in &readings {
            content.append(reading.validated.clone());
        }
        content.file_order = files.into_iter().collect();
        self.readings = readings.into_iter().collect();
        content
    }

    /// For after [`Inputs::read_all`].
    pub(super) fn files_to_lint(&self) -> Vec<lint::File<'_>> {
        let mut files = Vec::new();
        for file in self.sources.ids() {
            let Reading { source, validated, lints, .. } = &*self.readings[&file];
            files.push(lint::File { source, definitions: &validated.definitions, kept: lints });
        }
        files
    }

    /// Gives a file of content other bytes, unless they do not parse. They are then not parsed a second time.
    pub fn edit_if_it_parses(&mut self, file: FileId, bytes: &[u8]) -> Result<(), SyntaxError> {
        let source = Source::new(&self.sources[file].path, bytes);
        let decoded = self.reader_of(file, &source).decode()?;
        self.sources.push(file, Arc::new(source));
        let reading = self.new_reading(file, definitions(self.reader(file), decoded));
        self.readings.insert(file, reading);
        Ok(())
    }

    fn reading(&self, file: FileId) -> Arc<Reading> {
        if let Some(current) = self.readings.get(&file).filter(|reading| self.is_current(file, reading)) {
            return current.clone();
        }
        let reader = self.reader(file);
        let validated = match self.skipped.get(&file) {
            Some(skipped) => Validated { findings: skipped.findings(reader), ..Validated::default() },
            None => definitions(reader, reader.decode().unwrap_or_else(|error| nothing_but(error, file))),
        };
        self.new_reading(file, validated)
    }

    fn is_current(&self, file: FileId, reading: &Reading) -> bool {
        let follows_links = Format::of(&reading.source.path).is_none_or(|format| format == Format::Godot);
        self.sources.shared(file).is_some_and(|source| Arc::ptr_eq(&reading.source, source))
            && Arc::ptr_eq(&reading.settings, &self.settings)
            && (Arc::ptr_eq(&reading.godot, &self.godot) || !follows_links)
            && reading.skipped.as_ref() == self.skipped.get(&file)
            && reading.assumed_legacy == self.assume_legacy.contains(&file)
    }

    fn new_reading(&self, file: FileId, mut validated: Validated) -> Arc<Reading> {
        let assumed_legacy = self.assume_legacy.contains(&file);
        if assumed_legacy {
            // A resource does not store its version.
            let is_resource = self.reader(file).format == Some(Format::Godot);
            validated.definitions.assume_legacy(is_resource);
        }
        Arc::new(Reading {
            validated,
            lints: KeptLints::default(),
            source: self.sources.shared(file).expect("the file is one of the sources").clone(),
            settings: self.settings.clone(),
            godot: self.godot.clone(),
            skipped: self.skipped.get(&file).copied(),
            assumed_legacy,
        })
    }
}

fn nothing_but(error: SyntaxError, file: FileId) -> Decoded {
    Decoded { findings: vec![error.into_finding(file)], ..Decoded::default() }
}

fn definitions(reader: Reader<'_>, decoded: Decoded) -> Validated {
    let stem = reader.source.stem();
    let is_misread = decoded.findings.iter().any(|finding| Rule::of(finding.rule).fixed);
    let is_unread = is_misread && decoded.documents.is_empty();
    let mut validated = validate(reader.file, &stem, decoded);
    if is_unread {
        validated.unread.extend([reader.text().0.into_owned(), stem.into_owned()]);
    } else if is_misread {
        validated.misread.push(reader.file);
    }
    validated
}

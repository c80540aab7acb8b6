//! Everything that a compilation is made from, and what earlier ones learnt of it.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::skipped::Skipped;
use crate::diagnostic::{FileId, Source, Sources};
use crate::lint::Rule;
use crate::model::Id;
use crate::model::settings::Settings;
use crate::parse::{Decoded, Format, Links, Outline, Reader, godot};
use crate::resolve::ReusableTables;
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
    pub(super) resolved_tables: Arc<ReusableTables>,
}

/// A file's definitions, beside all that they depend on.
struct Reading {
    validated: Validated,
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
            resolved_tables: Arc::default(),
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

    fn reading(&self, file: FileId) -> Arc<Reading> {
        let source = self.sources.shared(file).expect("the file is one of the sources");
        let skipped = self.skipped.get(&file).copied();
        let assumed_legacy = self.assume_legacy.contains(&file);
        let follows_links = Format::of(&source.path).is_none_or(|format| format == Format::Godot);
        let is_current = |reading: &&Arc<Reading>| {
            Arc::ptr_eq(&reading.source, source)
                && Arc::ptr_eq(&reading.settings, &self.settings)
                && (Arc::ptr_eq(&reading.godot, &self.godot) || !follows_links)
                && reading.skipped == skipped
                && reading.assumed_legacy == assumed_legacy
        };
        if let Some(current) = self.readings.get(&file).filter(is_current) {
            return current.clone();
        }
        let reader = self.reader(file);
        let mut validated = match skipped {
            Some(skipped) => Validated { findings: skipped.findings(reader), ..Validated::default() },
            None => read(reader),
        };
        if assumed_legacy {
            validated.definitions.assume_legacy();
        }
        Arc::new(Reading {
            validated,
            source: source.clone(),
            settings: self.settings.clone(),
            godot: self.godot.clone(),
            skipped,
            assumed_legacy,
        })
    }
}

fn read(reader: Reader<'_>) -> Validated {
    let stem = reader.source.stem();
    let decoded = reader.decode().unwrap_or_else(|error| Decoded {
        findings: vec![error.into_finding(reader.file)],
        ..Decoded::default()
    });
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

//! Runs the phases from text to findings. It takes paths with their bytes, so the disk, a git
//! revision and a test all go the same way.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::analyze::{Analyzer, Conditions};
use crate::diagnostic::{Cursor, Diagnostic, FileId, Finding, Lines, Location, Place, Severity, Source};
use crate::lint::{self, Context};
use crate::model::catalog::Catalog;
use crate::model::settings::Settings;
use crate::model::{Id, Kind};
use crate::parse::{Format, Links, Reader, godot};
use crate::resolve::resolve;
use crate::validate::{Validated, validate};

#[derive(Clone)]
pub struct Inputs {
    pub sources: Vec<Source>,
    pub settings: Settings,
    pub links: Arc<dyn Links>,
    pub godot: Arc<godot::Cache>,
    /// The profile in force, when it is not the default one.
    pub profile: Option<Id>,
    /// The files whose tables are version 1 unless they use something that only version 2 has.
    pub assume_legacy: Vec<FileId>,
}

impl Inputs {
    pub fn new(sources: Vec<Source>, settings: Settings, links: Arc<dyn Links>) -> Self {
        Self { sources, settings, links, godot: Arc::default(), profile: None, assume_legacy: Vec::new() }
    }

    pub fn reader(&self, file: FileId) -> Reader<'_> {
        let source = &self.sources[file];
        Reader {
            file,
            source,
            format: Format::of(&source.path),
            settings: &self.settings,
            godot: &self.godot,
            links: &*self.links,
        }
    }

    fn read(&self, file: FileId) -> Validated {
        let reader = self.reader(file);
        let mut validated = match reader.decode() {
            Ok(decoded) => validate(file, &reader.source.stem(), decoded),
            Err(error) => {
                let unread = vec![reader.text().0.into_owned(), reader.source.stem().into_owned()];
                Validated { findings: vec![error.into_finding(file)], unread, ..Validated::default() }
            }
        };
        if self.assume_legacy.binary_search(&file).is_ok() {
            for table in validated.definitions.tables.iter_mut().map(|table| &mut table.body) {
                if !table.entries.is_empty()
                    && table.entries.iter().all(|entry| entry.version_2_key().is_none())
                {
                    table.version = Some(1);
                }
            }
        }
        validated
    }
}

pub struct Compilation {
    pub inputs: Inputs,
    pub content: Validated,
    pub catalog: Catalog,
    pub findings: Vec<(Severity, Finding)>,
}

impl Compilation {
    pub fn new(inputs: Inputs) -> Self {
        let files: Vec<_> = (0..inputs.sources.len()).into_par_iter().map(|file| inputs.read(file)).collect();
        let mut content = files.into_iter().fold(Validated::default(), Validated::merged);
        let (catalog, mut findings) = resolve(&content);
        let chosen = inputs.profile.as_ref().and_then(|id| catalog.profiles.get(id)).cloned();
        let conditions = Conditions {
            profile: chosen.unwrap_or_else(|| catalog.default_profile()),
            ..Conditions::plain(&catalog)
        };
        let analyzer = Analyzer::new(&catalog, conditions);
        findings.extend(lint::lint(
            &Context::new(&inputs.sources, &inputs.settings, &content, &analyzer),
            &inputs.settings,
        ));
        findings.append(&mut content.findings);
        let findings = lint::weigh(findings, &content.allows, &inputs.settings);
        drop(analyzer);
        Self { inputs, content, catalog, findings }
    }

    /// Where each definition was written.
    pub fn places(&self) -> FxHashMap<(Kind, &Id), &Place> {
        let borrowed = self.content.borrowed_items.iter().map(|item| ((Kind::Item, &item.id), &item.place));
        borrowed
            .chain(self.content.definitions.headers().map(|header| ((header.kind, header.id), header.place)))
            .collect()
    }

    pub fn diagnostics(&self, wanted: impl Fn(Severity, &Finding) -> bool) -> Vec<Diagnostic> {
        let findings: Vec<_> =
            self.findings.iter().filter(|(severity, finding)| wanted(*severity, finding)).collect();
        locate(&findings, |file| self.inputs.reader(file))
    }

    /// For findings about these sources that were made after compiling.
    pub fn diagnose(&self, findings: Vec<Finding>, settings: &Settings) -> Vec<Diagnostic> {
        let weighed = lint::weigh(findings, &self.content.allows, settings);
        locate(&weighed.iter().collect::<Vec<_>>(), |file| self.inputs.reader(file))
    }

    /// A save is JSON if it is named so, and YAML otherwise, as the store writes it.
    pub fn check_save(&self, source: &Source) -> Vec<Diagnostic> {
        let format = Format::of(&source.path).filter(|&format| format == Format::Json).or(Some(Format::Yaml));
        let reader = Reader {
            file: 0,
            source,
            format,
            settings: &self.inputs.settings,
            godot: &self.inputs.godot,
            links: &*self.inputs.links,
        };
        let findings = match reader.decode() {
            Ok(decoded) => {
                let save = decoded.documents.into_iter().next().unwrap_or_default();
                lint::check_save(&self.content, &save, &Cursor::At(&Place::new(0, vec![0.into()])))
            }
            Err(error) => vec![error.into_finding(0)],
        };
        locate(&lint::weigh(findings, &[], &self.inputs.settings).iter().collect::<Vec<_>>(), |_| reader)
    }
}

/// Reads each file that has findings a second time, for its spans. The result is in a stable order.
fn locate<'r>(
    findings: &[&(Severity, Finding)],
    reader: impl Fn(FileId) -> Reader<'r> + Sync,
) -> Vec<Diagnostic> {
    let mut by_file = BTreeMap::<FileId, Vec<&Place>>::new();
    for (_, finding) in findings {
        for place in std::iter::once(&finding.place).chain(finding.related.iter().map(|(place, _)| place)) {
            by_file.entry(place.file).or_default().push(place);
        }
    }
    let located = by_file.into_par_iter().map(|(file, places)| {
        let (outline, name) = (reader(file).outline(), reader(file).source.name());
        let lines = Lines::new(&outline.text);
        (
            file,
            places
                .into_iter()
                .map(|place| outline.locate(&lines, &name, place))
                .collect::<Vec<_>>()
                .into_iter(),
        )
    });
    let mut located: FxHashMap<_, _> = located.collect();
    let mut next = |place: &Place| located.get_mut(&place.file).and_then(Iterator::next).unwrap_or_default();
    let mut diagnostics: Vec<_> = findings
        .iter()
        .map(|(severity, finding)| Diagnostic {
            rule: finding.rule.name(),
            id: finding.rule,
            severity: *severity,
            message: finding.message.clone(),
            help: std::iter::once(&finding.help)
                .chain(&finding.settings)
                .cloned()
                .collect::<Vec<_>>()
                .join("\n"),
            settings: finding.settings.clone(),
            location: next(&finding.place),
            fixable: !finding.fix.is_empty(),
            related: finding
                .related
                .iter()
                .map(|(place, note)| Location { note: note.clone(), ..next(place) })
                .collect(),
        })
        .collect();
    diagnostics.par_sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    // An anchor's mistake is met again through each of its aliases.
    diagnostics.dedup_by(|a, b| a.sort_key() == b.sort_key());
    diagnostics
}

//! Runs the phases from text to findings, over files that are already in memory.

mod inputs;
mod locate;
mod skipped;
pub mod soundness;

use rustc_hash::FxHashMap;

pub use self::inputs::Inputs;
use self::locate::NamedOutline;
pub use self::skipped::Skipped;
use crate::analyze::{Analyzer, Conditions};
use crate::diagnostic::{Cursor, Diagnostic, FileId, Finding, Location, Place, Severity, Source};
use crate::lint::{self, Context};
use crate::model::catalog::Catalog;
use crate::model::settings::Settings;
use crate::model::{Id, Kind};
use crate::parse::{Format, Reader};
use crate::resolve::{Resolved, resolve};
use crate::validate::Validated;

pub struct Compilation {
    pub inputs: Inputs,
    pub content: Validated,
    pub catalog: Catalog,
    pub findings: Vec<(Severity, Finding)>,
    /// A measure of how much of what was written did not reach the catalog as it was meant.
    pub losses: usize,
}

impl Compilation {
    pub fn new(mut inputs: Inputs) -> Self {
        let mut content = inputs.read_all();
        let resolved = resolve(&content, inputs.resolved.as_deref());
        let lints = lints(&inputs, &content, &resolved);
        let Resolved { catalog, mut findings, failures, kept, .. } = resolved;
        inputs.resolved = kept;
        findings.extend(lints);
        findings.extend(content.findings.drain(..).filter(|finding| !is_settled(finding, &catalog)));
        let findings = lint::with_severities(findings, &content.allows, &inputs.settings);
        let losses = failures + content.broken.len() + content.misread.len() + content.unread.len();
        Self { inputs, content, catalog, findings, losses }
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|(severity, _)| *severity == Severity::Error)
    }

    /// Where each definition was written.
    pub fn places(&self) -> FxHashMap<(Kind, &Id), &Place> {
        let borrowed = self.content.borrowed_items.iter().map(|item| ((Kind::Item, &item.id), &item.place));
        let own = self.content.definitions.headers().map(|header| ((header.kind, header.id), header.place));
        borrowed.chain(own).collect()
    }

    pub fn diagnostics(&self, wanted: impl Fn(Severity, &Finding) -> bool) -> Vec<Diagnostic> {
        let findings = self.findings.iter().filter(|(severity, finding)| wanted(*severity, finding));
        locate::diagnostics(findings, |file| self.outline(file))
    }

    /// For findings about these sources that were made after compiling.
    pub fn diagnose(&self, findings: Vec<Finding>, settings: &Settings) -> Vec<Diagnostic> {
        let graded = lint::with_severities(findings, &self.content.allows, settings);
        locate::diagnostics(graded.iter(), |file| self.outline(file))
    }

    pub fn locations(&self, places: &[&Place]) -> Vec<Location> {
        locate::locations(places, |file| self.outline(file))
    }

    fn outline(&self, file: FileId) -> NamedOutline {
        (self.inputs.sources[file].name(), self.inputs.outline(file))
    }

    /// A save is JSON if it is named so, and YAML otherwise, as the store writes it.
    pub fn check_save(&self, source: &Source) -> Vec<Diagnostic> {
        let is_json = Format::of(&source.path) == Some(Format::Json);
        let format = if is_json { Format::Json } else { Format::Yaml };
        let reader = Reader { format: Some(format), ..self.inputs.reader_of(FileId::default(), source) };
        let findings = match reader.decode() {
            Ok(decoded) => {
                let save = decoded.documents.into_iter().next().unwrap_or_default();
                let place = Place::new(reader.file, vec![0.into()]);
                lint::check_save(&self.content, &save, &Cursor::At(&place))
            }
            Err(error) => vec![error.into_finding(reader.file)],
        };
        let graded = lint::with_severities(findings, &[], &self.inputs.settings);
        locate::diagnostics(graded.iter(), |_| (source.name(), reader.outline()))
    }
}

/// A file is read alone, so its reader cannot know which items the others declare.
fn is_settled(finding: &Finding, catalog: &Catalog) -> bool {
    let item = finding.unless_item.as_deref().and_then(|name| catalog.items.get(&Id::new(name)));
    item.is_some_and(|item| item.declared)
}

fn lints(inputs: &Inputs, content: &Validated, resolved: &Resolved) -> Vec<Finding> {
    let catalog = &resolved.catalog;
    let mut conditions = Conditions::plain(catalog);
    if let Some(chosen) = inputs.profile.as_ref().and_then(|id| catalog.profiles.get(id)) {
        conditions.profile = chosen.clone();
    }
    let analyzer = Analyzer::new(catalog, conditions);
    lint::lint(&Context::new(&inputs.files_to_lint(), &inputs.settings, content, resolved, &analyzer))
}

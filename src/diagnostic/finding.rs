use serde::Serialize;

use super::help::Help;
use super::place::Place;
use super::rule_id::RuleId;
use crate::tree::Edit;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The content builds, but probably not as meant.
    Warning,
    /// The content does not build.
    Error,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One mistake. `message` says what would happen in the game, and `help` what to type.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: RuleId,
    pub place: Place,
    pub message: String,
    pub help: String,
    /// See [`Help::suggestion`].
    pub suggestion: Option<String>,
    /// Lines to paste into `lootc.toml`, where a setting is the cure.
    pub settings: Vec<String>,
    /// Something that could bear on the odds was not understood, so lootc must not edit the file.
    pub bars_edits: bool,
    /// It doubts that this name is an item, so it is dropped if the project declares that item.
    pub unless_item: Option<Box<str>>,
    pub related: Vec<(Place, String)>,
    /// The one safe answer, if there is one.
    pub fix: Vec<Edit>,
}

impl Finding {
    pub fn new(rule: RuleId, place: Place, message: impl Into<String>, help: impl Into<Help>) -> Self {
        let help = help.into();
        Self {
            rule,
            place,
            message: message.into(),
            help: help.text,
            suggestion: help.suggestion,
            settings: Vec::new(),
            bars_edits: false,
            unless_item: None,
            related: Vec::new(),
            fix: Vec::new(),
        }
    }

    /// Its own, then the related ones.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        std::iter::once(&self.place).chain(self.related.iter().map(|(place, _)| place))
    }

    pub fn cured_by(self, settings: Vec<String>) -> Self {
        Self { settings, ..self }
    }

    /// The same, with a sentence added to the help that says where in `lootc.toml` the lines go.
    pub fn cure_with(&mut self, settings: Vec<String>, placing: &str) {
        let stop = if self.help.ends_with('?') { "" } else { "." };
        self.help = format!("{}{stop} {placing}", self.help);
        self.settings = settings;
    }

    pub fn barring_edits(self) -> Self {
        Self { bars_edits: true, ..self }
    }

    pub fn related(mut self, place: Place, note: impl Into<String>) -> Self {
        self.related.push((place, note.into()));
        self
    }

    pub fn fix(mut self, edit: Edit) -> Self {
        self.fix.push(edit);
        self
    }
}

/// An inherited or patched entry's mistake is met in several tables, and in an order that threads decide.
pub fn once_a_place(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| (a.message.len(), &a.message).cmp(&(b.message.len(), &b.message)));
    let mut seen = rustc_hash::FxHashSet::default();
    findings.retain(|finding| seen.insert((finding.rule, finding.place.clone())));
    findings
}

use serde::Serialize;

use super::place::Place;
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
    pub rule: &'static str,
    pub place: Place,
    pub message: String,
    pub help: String,
    pub related: Vec<(Place, String)>,
    /// The one safe answer, if there is one.
    pub fix: Vec<Edit>,
}

impl Finding {
    pub fn new(
        rule: &'static str,
        place: Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { rule, place, message: message.into(), help: help.into(), related: Vec::new(), fix: Vec::new() }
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

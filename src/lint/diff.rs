//! Running the rules that judge a change.

use super::RULES;
use crate::analyze::compare::Moved;
use crate::diagnostic::RuleId;
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};

/// The two sides of a diff.
pub struct Revisions<'r> {
    pub old: &'r Catalog,
    pub new: &'r Catalog,
    pub moved: &'r [Moved],
    pub max_change_pct: Option<f64>,
}

/// A finding about a change. It names a definition, which may exist on only one side.
pub struct Concern {
    pub kind: Kind,
    pub id: Id,
    pub key: &'static str,
    pub message: String,
    pub help: &'static str,
}

impl Concern {
    pub(super) fn new(kind: Kind, id: &Id, key: &'static str, message: String, help: &'static str) -> Self {
        Self { kind, id: id.clone(), key, message, help }
    }
}

pub fn lint_diff(revisions: &Revisions<'_>) -> impl Iterator<Item = (RuleId, Concern)> {
    let checks = RULES.iter().filter_map(|rule| Some((rule.id, rule.check_diff?)));
    checks.flat_map(|(id, check)| check(revisions).into_iter().map(move |concern| (id, concern)))
}

//! The rules, and running them. Rules with no check here are raised by earlier phases; their files
//! hold their level and their page.

mod curves;
pub mod diff;
mod rules;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::diff::{Concern, Revisions};
pub use self::rules::RULES;
pub use self::rules::save_mismatch::check_save;
use crate::analyze::Analyzer;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Cursor, FileId, Finding, RuleId, Severity, Sources, closest};
use crate::model::Kind;
use crate::model::authored::{Definitions, Node, Table, Written};
use crate::model::catalog::{ById, Catalog, Profile, Reference};
use crate::model::settings::{Level, Settings};
use crate::resolve::WorkedChance;
use crate::tree::Step;
use crate::validate::{Allow, Validated};

/// What rule files use.
mod prelude {
    pub(super) use super::diff::{Concern, Revisions};
    pub(super) use super::{Context, Rule, Subject, resolved};
    pub use crate::diagnostic::words::*;
    pub use crate::diagnostic::{Cursor, Finding, Part, Place, RuleId};
    pub use crate::model::authored::{self, Entry, Node, Table, Varying, Written};
    pub use crate::model::settings::Level;
    pub use crate::model::{Id, Kind, catalog};
    pub use crate::tree::Edit;
}

/// The table is the one in which the node is written; `None` for what a patch adds.
type NodeCheck = fn(&Context<'_>, Option<&Table>, Node<'_>, &Cursor<'_>) -> Option<Finding>;

pub struct Rule {
    pub id: RuleId,
    pub level: Level,
    /// Content with this finding cannot be built right, so its level cannot be changed.
    pub fixed: bool,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// An example that fires the rule and one that does not; for a diff, the before and the after.
    pub bad: &'static str,
    pub good: &'static str,
    /// The `lootc.toml` that both examples are read with.
    pub settings: &'static str,
    /// The examples' file extension.
    pub language: &'static str,
    pub applies_to: Subject,
    check: Option<fn(&Context<'_>) -> Vec<Finding>>,
    /// Called for every entry and option, in one walk shared by all rules.
    check_node: Option<NodeCheck>,
    check_diff: Option<fn(&Revisions<'_>) -> Vec<Concern>>,
}

/// What a rule's examples are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Content,
    /// The bad one is saved in that encoding.
    #[serde(rename = "windows_1252")]
    Windows1252,
    /// Each is the second sheet of a workbook.
    SecondSheet,
    FileName,
    Save,
    Diff,
}

impl Rule {
    const BASE: Self = Self {
        id: RuleId::Syntax,
        level: Level::Warning,
        fixed: false,
        summary: "",
        explanation: "",
        bad: "",
        good: "",
        settings: "",
        language: "yaml",
        applies_to: Subject::Content,
        check: None,
        check_node: None,
        check_diff: None,
    };

    pub fn of(id: RuleId) -> &'static Self {
        &RULES[id as usize]
    }

    /// The error says what to type instead.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        RuleId::named(name).map(Self::of).ok_or_else(|| match closest(name, RULES.iter().map(Self::name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`lootc explain` lists the rules".to_owned(),
        })
    }

    pub fn name(&self) -> &'static str {
        self.id.name()
    }

    pub fn severity(&self, settings: &Settings) -> Option<Severity> {
        match settings.rules.get(&self.id).filter(|_| !self.fixed).unwrap_or(&self.level) {
            Level::Off => None,
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        }
    }
}

pub struct Context<'c> {
    sources: &'c Sources,
    settings: &'c Settings,
    content: &'c Validated,
    written: &'c Definitions,
    worked_chances: &'c [WorkedChance],
    catalog: &'c Catalog,
    analyzer: &'c Analyzer<'c>,
    /// `None` while a profile is broken, since its caps are then unknown.
    profile: Option<&'c Profile>,
}

impl<'c> Context<'c> {
    pub fn new(
        sources: &'c Sources,
        settings: &'c Settings,
        content: &'c Validated,
        worked_chances: &'c [WorkedChance],
        analyzer: &'c Analyzer<'c>,
    ) -> Self {
        let context = Self {
            sources,
            settings,
            content,
            written: &content.definitions,
            worked_chances,
            catalog: analyzer.catalog,
            analyzer,
            profile: None,
        };
        Self { profile: context.has_all(Kind::Profile).then_some(&analyzer.conditions.profile), ..context }
    }

    /// Whatever some definition names; `None` while one is broken, since it may name more.
    fn all_references(&self) -> Option<FxHashSet<Reference<'c>>> {
        let is_whole = Kind::ALL.iter().all(|&kind| self.has_all(kind));
        is_whole.then(|| self.catalog.all().flat_map(|user| self.catalog.references(user)).collect())
    }

    /// Whether every definition of the kind reached the catalog, so that "none does X" can be said.
    fn has_all(&self, kind: Kind) -> bool {
        self.content.unread.is_empty()
            && self.content.broken.iter().all(|broken| broken.kind != kind)
            && self
                .written
                .headers()
                .all(|header| header.kind != kind || self.catalog.get(kind, header.id).is_some())
    }
}

/// The definitions that reached the catalog, beside what they became.
fn resolved<'c, W, R>(
    written: &'c [Written<W>],
    catalog: &'c ById<R>,
) -> impl Iterator<Item = (&'c Written<W>, &'c R)> {
    written.iter().filter_map(|written| Some((written, catalog.get(&written.id)?)))
}

pub fn lint(context: &Context<'_>) -> Vec<Finding> {
    let active: Vec<_> = RULES.iter().filter(|rule| rule.severity(context.settings).is_some()).collect();
    let node_checks: Vec<_> = active.iter().filter_map(|rule| rule.check_node).collect();
    let check_node = |table: Option<&Table>, node: Node<'_>, at: &Cursor<'_>, findings: &mut Vec<Finding>| {
        findings.extend(node_checks.iter().filter_map(|check| check(context, table, node, at)));
    };
    let of_tables = context.written.tables.par_iter().flat_map_iter(|table| {
        let mut findings = Vec::new();
        table.walk(|node, at| check_node(Some(&table.body), node, at, &mut findings));
        findings
    });
    let of_patches = context.written.patches.par_iter().flat_map_iter(|patch| {
        let mut findings = Vec::new();
        patch.walk(|node, at| check_node(None, node, at, &mut findings));
        findings
    });
    let of_the_whole = active.par_iter().filter_map(|rule| rule.check).flat_map_iter(|check| check(context));
    let unknown_rules = context.content.allows.par_iter().filter_map(unknown_rule);
    of_tables.chain(of_patches).chain(of_the_whole).chain(unknown_rules).collect()
}

fn unknown_rule(allow: &Allow) -> Option<Finding> {
    let help = Rule::named(&allow.rule).err()?;
    let place = allow.scope.join(["allow".into(), allow.position.into()]);
    let message = format!("there is no rule {}, so this silences nothing", quoted(&allow.rule));
    Some(Finding::new(RuleId::Schema, place, message, help))
}

/// Gives each finding its severity, and drops those that are off or allowed where they are.
pub fn weigh(findings: Vec<Finding>, allows: &[Allow], settings: &Settings) -> Vec<(Severity, Finding)> {
    let allowed: FxHashSet<(FileId, &[Step], &str)> = allows
        .iter()
        .map(|allow| (allow.scope.file, &allow.scope.pointer[..], allow.rule.as_str()))
        .collect();
    let weighed = findings.into_iter().filter_map(|finding| {
        let rule = Rule::of(finding.rule);
        let place = &finding.place;
        let covers = |depth| allowed.contains(&(place.file, &place.pointer[..depth], rule.name()));
        let is_allowed = !rule.fixed && (0..=place.pointer.len()).any(covers);
        (!is_allowed).then_some((rule.severity(settings)?, finding))
    });
    weighed.collect()
}

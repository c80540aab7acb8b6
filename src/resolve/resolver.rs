//! The state of resolving: one definition's, and that of them all.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::declared::Declared;
use super::references::Mention;
use crate::diagnostic::{Cursor, Finding, Part, Place, RuleId};
use crate::model::authored::Written;
use crate::model::catalog::{ById, GOLD, XP};
use crate::model::{Id, Kind};
use crate::parse::SyntaxError;

/// What resolving has met so far.
#[derive(Default)]
pub struct Resolution {
    pub findings: Vec<Finding>,
    pub failed: FxHashSet<(Kind, Id)>,
    /// Items that are used without being declared, where that is allowed.
    pub free_items: FxHashSet<Id>,
    /// `None` unless they are wanted.
    pub mentions: Option<Vec<Mention>>,
}

impl Resolution {
    /// Resolves every definition of a kind as far as it goes, on all cores.
    pub fn each<'d, W: Send + Sync, R: Send>(
        &mut self,
        declared: &'d Declared<'d>,
        kind: Kind,
        written: &[Written<W>],
        resolve: impl Fn(&mut Resolver<'d>, &Written<W>) -> R + Sync,
    ) -> ById<R> {
        let keeps_mentions = self.mentions.is_some();
        let resolve_one = |definition: &Written<W>| {
            let mut resolver = Resolver {
                declared,
                findings: Vec::new(),
                free_items: Vec::new(),
                mentions: keeps_mentions.then(Vec::new),
                failed: !definition.whole,
            };
            (resolve(&mut resolver, definition), resolver)
        };
        let results: Vec<_> = written.par_iter().map(resolve_one).collect();
        let mut resolved = ById::with_capacity_and_hasher(written.len(), Default::default());
        for (definition, (result, resolver)) in written.iter().zip(results) {
            self.findings.extend(resolver.findings);
            self.free_items.extend(resolver.free_items);
            if let Some(mentions) = &mut self.mentions {
                mentions.extend(resolver.mentions.into_iter().flatten());
            }
            if resolver.failed {
                self.failed.insert((kind, definition.id.clone()));
            }
            resolved.entry(definition.id.clone()).or_insert(result);
        }
        resolved.par_sort_unstable_keys();
        resolved
    }

    pub fn fail(&mut self, kind: Kind, id: &Id, finding: Finding) {
        self.failed.insert((kind, id.clone()));
        self.findings.push(finding);
    }

    pub fn has_failed(&self, kind: Kind, id: &Id) -> bool {
        self.failed.contains(&(kind, id.clone()))
    }
}

/// Resolves one definition. After a mistake it carries on with a stand-in, to find the rest.
pub struct Resolver<'d> {
    pub declared: &'d Declared<'d>,
    pub findings: Vec<Finding>,
    pub failed: bool,
    free_items: Vec<Id>,
    mentions: Option<Vec<Mention>>,
}

impl Resolver<'_> {
    pub fn fail(&mut self, rule: RuleId, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.fail_with(Finding::new(rule, place, message, help));
    }

    pub fn fail_with(&mut self, finding: Finding) {
        self.failed = true;
        self.findings.push(finding);
    }

    /// Checks that a name is defined, and notes where it was used.
    pub fn reference(&mut self, kind: Kind, id: &Id, at: &Cursor<'_>) -> Id {
        if let Some(mentions) = &mut self.mentions {
            mentions.push(Mention { kind, id: id.clone(), place: at.place() });
        }
        let declared = self.declared;
        if declared.has(kind, id) {
            return id.clone();
        }
        if kind == Kind::Item && (declared.has_no_items() || [GOLD, XP].contains(&id.as_str())) {
            self.free_items.push(id.clone());
        } else if declared.may_be_unread(id) {
            self.failed = true;
        } else {
            let message = format!("there is no {}, so the game would not find it", kind.named(id));
            self.fail(RuleId::UnknownReference, at.place(), message, declared.advice(kind, id));
        }
        id.clone()
    }

    /// Reports the second of keys that exclude each other, and returns whether there was none.
    pub fn at_most_one(&mut self, at: &Cursor<'_>, keys: &[(&str, bool)], help: &str) -> bool {
        let mut given = keys.iter().filter(|(_, is_given)| *is_given).map(|(key, _)| key);
        let Some((first, second)) = given.next().zip(given.next()) else { return true };
        let place = at.value_of(second).part(Part::Key);
        self.fail(RuleId::Schema, place, format!("`{first}` and `{second}` cannot go together"), help);
        false
    }

    /// Reports each name that a list repeats.
    pub fn distinct<'i>(
        &mut self,
        ids: impl Iterator<Item = &'i Id>,
        help: &str,
        place: impl Fn(usize) -> Place,
    ) {
        let mut first_positions = rustc_hash::FxHashMap::default();
        for (position, id) in ids.enumerate() {
            let first = *first_positions.entry(id).or_insert(position);
            if first != position {
                let message = format!("{} is listed twice", id.quoted());
                let finding = Finding::new(RuleId::DuplicateId, place(position), message, help);
                self.fail_with(finding.related(place(first), "first listed here"));
            }
        }
    }

    /// Reports an error inside a text value, such as a formula or dice.
    pub fn parsed<T>(&mut self, result: Result<T, SyntaxError>, at: &Cursor<'_>) -> Option<T> {
        match result {
            Ok(parsed) => Some(parsed),
            Err(error) => {
                self.fail(error.rule, at.place().part(Part::Within(error.span)), error.message, error.help);
                None
            }
        }
    }
}

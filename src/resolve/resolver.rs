//! The state of resolving: one definition's, and that of them all.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::declared::Declared;
use super::references::Mention;
use super::table::{Reusable, WorkedChance};
use super::varying::KnownFormulas;
use crate::diagnostic::{Cursor, Finding, Part, Place, RuleId};
use crate::model::authored::Written;
use crate::model::catalog::{ById, Constant, GOLD, Given, Param, XP};
use crate::model::{Id, Kind};
use crate::parse::SyntaxError;

/// What conditions and formulas can name.
#[derive(Default)]
pub struct Scope {
    pub params: ById<Param>,
    pub constants: ById<Constant>,
    pub defaults: Given,
    pub formulas: KnownFormulas,
}

/// What resolving learns besides findings.
#[derive(Default)]
pub struct Notes {
    /// Items that are used without being declared, where that is allowed.
    pub free_items: FxHashSet<Id>,
    pub mentions: Vec<Mention>,
    pub worked_chances: Vec<WorkedChance>,
    /// Each table that is rolled inside a `with`, and where.
    pub attached_tables: Vec<(Id, Place)>,
    pub reusable: Vec<(Id, Reusable)>,
}

impl Notes {
    fn append(&mut self, other: Self) {
        let Self { free_items, mentions, worked_chances, attached_tables, reusable } = other;
        self.free_items.extend(free_items);
        self.mentions.extend(mentions);
        self.worked_chances.extend(worked_chances);
        self.attached_tables.extend(attached_tables);
        self.reusable.extend(reusable);
    }
}

/// What resolving has met so far.
#[derive(Default)]
pub struct Resolution {
    pub findings: Vec<Finding>,
    pub failed: FxHashSet<(Kind, Id)>,
    pub notes: Notes,
    /// A check does without them.
    pub keeps_mentions: bool,
}

/// The names that definitions are resolved against.
#[derive(Clone, Copy)]
pub struct Surroundings<'d> {
    pub declared: &'d Declared<'d>,
    pub scope: &'d Scope,
}

impl Resolution {
    /// Resolves every definition of a kind as far as it goes, on all cores.
    pub fn each<'d, W: Send + Sync, R: Send>(
        &mut self,
        around: Surroundings<'d>,
        kind: Kind,
        written: &'d [Written<W>],
        resolve: impl Fn(&mut Resolver<'d>, &'d Written<W>) -> R + Sync,
    ) -> ById<R> {
        let resolve_one = |definition: &'d Written<W>| {
            let mut resolver = Resolver { failed: !definition.whole, ..self.resolver(around) };
            (resolve(&mut resolver, definition), resolver)
        };
        let results: Vec<_> = written.par_iter().map(resolve_one).collect();
        let mut resolved = ById::with_capacity_and_hasher(written.len(), Default::default());
        for (definition, (result, resolver)) in written.iter().zip(results) {
            if resolver.failed {
                self.failed.insert((kind, definition.id.clone()));
            }
            self.absorb(resolver);
            resolved.entry(definition.id.clone()).or_insert(result);
        }
        resolved.par_sort_unstable_keys();
        resolved
    }

    /// Like [`Resolution::each`], less the definitions that fail. It is for those whose contents others copy.
    pub fn each_sound<'d, W: Send + Sync, R: Send>(
        &mut self,
        around: Surroundings<'d>,
        kind: Kind,
        written: &'d [Written<W>],
        resolve: impl Fn(&mut Resolver<'d>, &'d Written<W>) -> R + Sync,
    ) -> ById<R> {
        let mut resolved = self.each(around, kind, written, resolve);
        resolved.retain(|id, _| !self.has_failed(kind, id));
        resolved
    }

    pub fn resolver<'d>(&self, Surroundings { declared, scope }: Surroundings<'d>) -> Resolver<'d> {
        Resolver {
            declared,
            scope,
            findings: Vec::new(),
            notes: Notes::default(),
            failed: false,
            keeps_mentions: self.keeps_mentions,
            reads_a_definition: false,
        }
    }

    pub fn absorb(&mut self, resolver: Resolver<'_>) {
        self.findings.extend(resolver.findings);
        self.notes.append(resolver.notes);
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
    pub scope: &'d Scope,
    pub findings: Vec<Finding>,
    pub notes: Notes,
    pub failed: bool,
    keeps_mentions: bool,
    /// Whether it has named something whose contents matter, and not only that it exists.
    reads_a_definition: bool,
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
        if self.keeps_mentions {
            self.notes.mentions.push(Mention { kind, id: id.clone(), choice: None, place: at.place() });
        }
        self.reads_a_definition |= !matches!(kind, Kind::Item | Kind::Table);
        let declared = self.declared;
        if self.accepts(kind, id) {
            return id.clone();
        }
        if declared.may_be_unread(id) {
            self.failed = true;
        } else {
            let message = format!("there is no {}, so the game would not find it", kind.named(id));
            self.fail(RuleId::UnknownReference, at.place(), message, declared.advice(kind, id));
        }
        id.clone()
    }

    /// Whether the name is declared, or is an item that need not be.
    pub fn accepts(&mut self, kind: Kind, id: &Id) -> bool {
        if self.declared.has(kind, id) {
            return true;
        }
        let is_free =
            kind == Kind::Item && (self.declared.has_no_items() || [GOLD, XP].contains(&id.as_str()));
        self.notes.free_items.extend(is_free.then(|| id.clone()));
        is_free
    }

    pub fn mention_choice(&mut self, param: &Id, choice: &str, place: &Place) {
        if self.keeps_mentions {
            let choice = Some(Id::new(choice));
            self.notes.mentions.push(Mention {
                kind: Kind::Param,
                id: param.clone(),
                choice,
                place: place.clone(),
            });
        }
    }

    /// Whether its result follows from the definition's own text, and it had nothing to tell.
    pub fn is_self_contained(&self) -> bool {
        let has_notes = !self.notes.worked_chances.is_empty() || !self.notes.attached_tables.is_empty();
        !self.failed && !self.reads_a_definition && !has_notes && self.findings.is_empty()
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

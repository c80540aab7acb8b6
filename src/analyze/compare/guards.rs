//! Caps, tokens and `prefer_unowned` that an item comes to be behind, or no longer is.
//!
//! No figure shows them, and a table can gain or lose one with no edit to any `pity` or `prefer_unowned` key:
//! by rolling another table, or under another `when`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Comparison;
use super::edit::{Action, Edit};
use super::shape::{Bearing, Shape};
use crate::analyze::cases::{excerpt, name_case};
use crate::diagnostic::words::listed;
use crate::model::catalog::{Catalog, Entry, Part, Reference, Target, Trigger};
use crate::model::{Id, Kind};
use crate::tree::Value;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Guard<'c> {
    Cap(&'c Id),
    /// A way round the caps that are on other ways.
    NoCap,
    Tokens(&'c Id),
    PreferUnowned,
}

impl Guard<'_> {
    fn is_cap(self) -> bool {
        matches!(self, Self::Cap(_))
    }
}

/// For each item that a roll can give, the guards on any way to it.
type Guarded<'c> = BTreeMap<&'c Id, BTreeSet<Guard<'c>>>;

impl Comparison<'_> {
    /// Leaves alone the tables that already have an edit which players feel.
    pub(super) fn feel_rerouted_items(&mut self) {
        let guarded = [self.old, self.new].map(|side| self.tables_with_guards(side));
        let may_be_rerouted = |&at: &usize| {
            let touched = &self.touched[at];
            touched.kind == Kind::Table
                && touched.felt.is_empty()
                && touched.is_on_both_sides()
                && guarded.iter().any(|tables| tables.contains(&touched.reference()))
                && !self.old.has_same(self.new, Kind::Table, touched.id)
        };
        let candidates = (0..self.touched.len()).into_par_iter().filter(may_be_rerouted);
        let found: Vec<_> = candidates.filter_map(|at| Some((at, self.rerouted(at)?))).collect();
        for (definition, edit) in found {
            self.touched[definition].felt.push(edit);
        }
    }

    /// The first item of an edited table whose guards differ, as an edit.
    fn rerouted(&self, definition: usize) -> Option<Edit> {
        let touched = &self.touched[definition];
        let table = touched.reference();
        let excerpts = [self.old, self.new].map(|side| excerpt(side, &[table]));
        let usual = std::iter::once(None);
        usual.chain(self.cases_of(definition).givens.iter().map(Some)).find_map(|given| {
            let values = given.unwrap_or(&self.shared.usual);
            let plain =
                excerpts.each_ref().map(|side| side.case(&self.shared.on_side(values, side), [table]));
            let [before, after] = plain.each_ref().map(|side| self.guarded(side, touched.id));
            let differs =
                |(item, guards): &(&&Id, &BTreeSet<_>)| before.get(*item).is_some_and(|old| old != *guards);
            let (item, guards) = after.iter().find(differs)?;
            let case = given.map(|given| name_case(given, &self.shared.params));
            Some(as_edit(item, case, &before[item], guards))
        })
    }

    /// Those that have one, and all that roll them.
    fn tables_with_guards<'c>(&self, side: &'c Catalog) -> FxHashSet<Reference<'c>> {
        let mut tables = FxHashSet::default();
        for (id, table) in &side.tables {
            let mut has_guard = false;
            table.as_shipped().walk(&mut |part| has_guard |= self.guards_of(part).next().is_some());
            tables.extend(has_guard.then_some((Kind::Table, id)));
        }
        side.with_users(tables)
    }

    fn guards_of<'c>(&self, part: Part<'c>) -> impl Iterator<Item = Guard<'c>> {
        let of_rule = match part {
            Part::Entry(Entry { trigger: Trigger::Pity(rule), .. }) => self.guard_of_rule(rule),
            Part::Entry(_) | Part::Choice(_) => None,
        };
        of_rule.into_iter().chain(part.prefers_unowned().then_some(Guard::PreferUnowned))
    }

    /// It is the same on both sides, since an edit to the rule is judged on its own.
    fn guard_of_rule<'c>(&self, id: &'c Id) -> Option<Guard<'c>> {
        let versions = || [self.old, self.new].into_iter().filter_map(|side| side.pity.get(id));
        if versions().any(|rule| rule.cap.is_some()) {
            return Some(Guard::Cap(id));
        }
        versions().any(|rule| rule.tokens_to_choose.is_some()).then_some(Guard::Tokens(id))
    }

    /// Each guard is followed down on its own, as is `None`, which finds the items and the guards.
    fn guarded<'c>(&self, plain: &'c Catalog, table: &'c Id) -> Guarded<'c> {
        let entries_of =
            |table: &Id| plain.tables[table].entries.iter().flat_map(links_tried).map(Part::Entry);
        let mut guarded = Guarded::new();
        let mut entered = FxHashSet::default();
        let starts = entries_of(table).flat_map(|part| [(part, None), (part, Some(Guard::NoCap))]);
        let mut pending: Vec<_> = starts.collect();
        while let Some((part, guard)) = pending.pop() {
            let ends_here = guard == Some(Guard::NoCap) && self.guards_of(part).any(Guard::is_cap);
            if ends_here || !can_give(part) {
                continue;
            }
            if guard.is_none() {
                pending.extend(self.guards_of(part).map(|own| (part, Some(own))));
            }
            let options = part.picks().flat_map(|pick| &pick.options).map(Part::Choice);
            pending.extend(options.map(|option| (option, guard)));
            match &part.reward().target {
                Target::Item(item) => guarded.entry(item).or_default().extend(guard),
                Target::Table(nested) if entered.insert((nested, guard)) => {
                    pending.extend(entries_of(nested).map(|entry| (entry, guard)));
                }
                Target::Table(_) | Target::Pick(_) | Target::Nothing => {}
            }
        }
        for guards in guarded.values_mut().filter(|guards| !guards.iter().copied().any(Guard::is_cap)) {
            guards.remove(&Guard::NoCap);
        }
        guarded
    }
}

/// The entry, and each `else` up to the first that is certain.
fn links_tried(entry: &Entry) -> impl Iterator<Item = &Entry> {
    std::iter::successors(Some(entry), |link| link.otherwise.as_deref().filter(|_| !link.is_certain()))
}

fn can_give(part: Part<'_>) -> bool {
    let has_share = match part {
        Part::Entry(entry) => entry.trigger != Trigger::Flat(0),
        Part::Choice(option) => option.weight > 0,
    };
    has_share && part.reward().count.max > 0
}

fn as_edit(
    item: &Id,
    case: Option<String>,
    before: &BTreeSet<Guard<'_>>,
    after: &BTreeSet<Guard<'_>>,
) -> Edit {
    let name = |guard: &Guard<'_>| match guard {
        Guard::Cap(rule) | Guard::Tokens(rule) => format!("pity rule {rule}"),
        Guard::NoCap => "no cap on another way".to_owned(),
        Guard::PreferUnowned => "prefer_unowned".to_owned(),
    };
    let in_words = |guards: &BTreeSet<Guard<'_>>| {
        let words =
            if guards.is_empty() { "nothing".to_owned() } else { listed(guards.iter().map(name), "and") };
        Some(Shape::Scalar(Value::text(&words)))
    };
    Edit {
        subject: item.as_str().into(),
        key: case.map_or("behind".to_owned(), |case| format!("given {case}, behind")),
        action: Action::Set { before: in_words(before), after: in_words(after) },
        bearing: Bearing::Derived,
        pointer: Vec::new(),
        written_in: None,
    }
}

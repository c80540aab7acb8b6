//! Which edit moved a figure, where several could have.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, Comparison, Edit, EditId};
use crate::analyze::figures::declaration::{Importance, Unit};
use crate::model::catalog::{GOLD, XP};
use crate::model::{Id, Kind};
use crate::tree::Key;

/// How many edited definitions are named as the causes of one change.
const MOST_NAMED: usize = 8;

/// The edited tables in which each item, rarity and tag moved by their own doing.
#[derive(Default)]
pub struct MovedIn {
    items: FxHashMap<Key, Vec<usize>>,
    groups: FxHashMap<Id, Vec<usize>>,
}

impl Comparison<'_> {
    /// Only where a definition has several causes is there anything to tell apart.
    pub(super) fn moved_in_rival_causes(&self) -> MovedIn {
        let mut is_rival = vec![false; self.touched.len()];
        for &cause in self.causes.iter().filter(|causes| causes.len() > 1).flat_map(|causes| causes.iter()) {
            is_rival[cause] = true;
        }
        let is_rival_table = |&at: &usize| self.touched[at].kind == Kind::Table && is_rival[at];
        let moved_items = |table: usize| {
            let mut items = FxHashSet::default();
            let in_cases = self.in_cases(&[table], Importance::Gated);
            self.each_change(table, &in_cases[0], Importance::Gated, &mut |change| {
                let own_doing =
                    self.causes[table].len() == 1 || self.touched[table].edit_behind(&change.trail).is_some();
                items.extend(change.trail.item().filter(|_| own_doing).map(Key::from));
            });
            (table, items)
        };
        let tables: Vec<_> =
            (0..self.touched.len()).into_par_iter().filter(is_rival_table).map(moved_items).collect();
        let mut moved_in = MovedIn::default();
        for (table, items) in tables {
            let groups: FxHashSet<_> = items.iter().flat_map(|item| self.groups_of(item)).collect();
            for group in groups {
                moved_in.groups.entry(group).or_default().push(table);
            }
            for item in items {
                moved_in.items.entry(item).or_default().push(table);
            }
        }
        moved_in
    }

    /// The edited definitions that moved a figure, likeliest first. It is never empty.
    pub fn causes_of(&self, change: &Change<'_>) -> Cow<'_, [usize]> {
        let all = &self.causes[change.definition];
        if all.len() == 1 {
            return Cow::Borrowed(all);
        }
        let own = &self.touched[change.definition];
        if own.is_cause && own.edit_behind(&change.trail).is_some() {
            return vec![change.definition].into();
        }
        if let Some(tables) = self.tables_behind_group(change) {
            return tables.into();
        }
        let item = change.trail.item();
        let tables = item.and_then(|item| self.moved_in.items.get(item)).into_iter().flatten();
        let tables = tables.filter(|table| all.binary_search(table).is_ok());
        let others = all.iter().filter(|&&cause| self.can_explain(cause, change));
        let mut likely = Vec::new();
        for &cause in tables.chain(others).take(MOST_NAMED) {
            if cause != change.definition && !likely.contains(&cause) {
                likely.push(cause);
            }
        }
        // Its own edit is the nearer cause of a figure that sums up all its items.
        let is_summary = item.is_none() && change.trail.unit() != Unit::Xp;
        if own.is_cause && (is_summary || likely.is_empty()) {
            vec![change.definition].into()
        } else if likely.is_empty() {
            Cow::Borrowed(&all[..all.len().min(MOST_NAMED)])
        } else {
            likely.into()
        }
    }

    /// For the figure of a rarity or a tag: the edited tables that moved one of its items, if there are any.
    fn tables_behind_group(&self, change: &Change<'_>) -> Option<Vec<usize>> {
        let tables = self.moved_in.groups.get(change.trail.group()?)?;
        if tables.binary_search(&change.definition).is_ok() {
            return Some(vec![change.definition]);
        }
        let causes = self.causes[change.definition].iter().copied();
        let tables: Vec<_> =
            causes.filter(|cause| tables.binary_search(cause).is_ok()).take(MOST_NAMED).collect();
        (!tables.is_empty()).then_some(tables)
    }

    /// Whether an edit to that kind of definition can move such a figure, other than by moving its item.
    fn can_explain(&self, cause: usize, change: &Change<'_>) -> bool {
        let item = change.trail.item();
        let unit = change.trail.unit();
        let is_in_table = self.touched[change.definition].kind == Kind::Table;
        let is_own_pay = is_in_table && matches!(unit, Unit::Currency | Unit::Xp);
        match self.touched[cause].kind {
            Kind::Table => !is_own_pay && item.is_none_or(|item| !is_in_table && [GOLD, XP].contains(&item)),
            Kind::Pity => !is_own_pay,
            Kind::Profile => {
                item == Some(XP) || unit == Unit::Xp || self.viewpoints[change.viewpoint].has_moved_cap()
            }
            Kind::Item => unit == Unit::Worth,
            Kind::Track => item.is_none(),
            Kind::Param => self.touched[cause].edits.iter().any(|edit| edit.key == "default"),
            _ => true,
        }
    }

    /// The item's rarity and tags, as the figures name them.
    pub(super) fn groups_of(&self, item: &str) -> impl Iterator<Item = Id> {
        let item = self.new.items.get(item).or_else(|| self.old.items.get(item));
        item.into_iter().flat_map(|item| item.rarity.iter().chain(&item.tags)).map(|label| Id::new(label))
    }

    /// The edit at which to point for one in a definition's compiled form.
    pub(super) fn edit_behind_felt(&self, definition: usize, felt: &Edit) -> EditId {
        let is_own = !self.touched[definition].is_knock_on();
        let holds_entries = |cause: &&usize| matches!(self.touched[**cause].kind, Kind::Table | Kind::Patch);
        let causes = &self.causes[definition];
        let names_it =
            |cause: &&usize| self.touched[**cause].edits.iter().any(|edit| edit.names() == felt.names());
        let cause = causes.iter().find(names_it).or(causes.iter().find(holds_entries)).or(causes.first());
        let definition = cause.filter(|_| !is_own).copied().unwrap_or(definition);
        EditId { definition, edit: self.touched[definition].nearest_edit(felt) }
    }

    /// The one edit at which to point for a change.
    pub fn blame(&self, change: &Change<'_>) -> EditId {
        let definition = self.causes_of(change)[0];
        EditId { definition, edit: self.touched[definition].likeliest_edit(&change.trail) }
    }
}

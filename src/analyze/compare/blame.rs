//! Which edit moved a figure, where several could have.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, Comparison, EditId};
use crate::analyze::figures::declaration::{Importance, Unit};
use crate::model::Kind;
use crate::model::catalog::{GOLD, XP};
use crate::tree::Key;

/// How many edited definitions are named as the causes of one change.
const MOST_NAMED: usize = 8;

impl Comparison<'_> {
    /// Only where a definition has several causes is there anything to tell apart.
    pub(super) fn items_moved_in_rival_causes(&self) -> FxHashMap<Key, Vec<usize>> {
        let rivals = self.causes.iter().filter(|causes| causes.len() > 1).flat_map(|causes| causes.iter());
        let rivals: FxHashSet<_> = rivals.copied().collect();
        let is_rival_table = |at: &usize| self.touched[*at].kind == Kind::Table && rivals.contains(at);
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
        let mut moved_in = FxHashMap::<_, Vec<_>>::default();
        for (table, items) in tables {
            for item in items {
                moved_in.entry(item).or_default().push(table);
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
        let item = change.trail.item();
        let unit = change.trail.unit();
        let is_own_pay = own.kind == Kind::Table && matches!(unit, Unit::Currency | Unit::Xp);
        let explains = |cause: &usize| match self.touched[*cause].kind {
            Kind::Table => {
                !is_own_pay && item.is_none_or(|item| own.kind != Kind::Table && [GOLD, XP].contains(&item))
            }
            Kind::Pity => !is_own_pay,
            Kind::Profile => item == Some(XP) || unit == Unit::Xp || self.cases[change.case].has_moved_cap(),
            Kind::Item => unit == Unit::Worth,
            Kind::Track => item.is_none(),
            Kind::Param => self.touched[*cause].edits.iter().any(|edit| edit.key == "default"),
            _ => true,
        };
        let tables = item.and_then(|item| self.moved_in.get(item)).into_iter().flatten();
        let tables = tables.filter(|table| all.binary_search(table).is_ok());
        let mut likely = Vec::new();
        for &cause in tables.chain(all.iter().filter(|cause| explains(cause))).take(MOST_NAMED) {
            if cause != change.definition && !likely.contains(&cause) {
                likely.push(cause);
            }
        }
        // Its own edit is the nearer cause of a figure that sums up all its items.
        let is_summary = item.is_none() && unit != Unit::Xp;
        if own.is_cause && (is_summary || likely.is_empty()) {
            vec![change.definition].into()
        } else if likely.is_empty() {
            Cow::Borrowed(&all[..all.len().min(MOST_NAMED)])
        } else {
            likely.into()
        }
    }

    /// The one edit at which to point for a change.
    pub fn blame(&self, change: &Change<'_>) -> EditId {
        let definition = self.causes_of(change)[0];
        EditId { definition, edit: self.touched[definition].likeliest_edit(&change.trail) }
    }
}

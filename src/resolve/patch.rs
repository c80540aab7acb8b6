//! Patches, and what they do to one entry or option.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::fraction::Fraction;
use super::resolver::Resolver;
use super::varying::{Expression, Reach, Scaling};
use crate::diagnostic::{Cursor, Finding, Part, Place, RuleId};
use crate::expand;
use crate::model::authored::{self, Gives, Selector, Written};
use crate::model::catalog::{ById, Condition, Item};
use crate::model::{Decimal, Id, Kind};

/// A patch with its names bound.
pub struct Rules {
    pub when: Option<Arc<Condition>>,
    changes: Vec<Change>,
    pub is_broken: bool,
}

struct Change {
    /// The element of `remove` or `scale`.
    place: Place,
    action: Action,
}

enum Action {
    Remove,
    Scale { factor: Expression, place: Place },
}

/// What the patches of a table do to one entry or option.
#[derive(Default)]
pub struct Effects<'p> {
    /// Under which values none of them removes it; `None` for all.
    pub kept_when: Option<Condition>,
    pub scalings: Vec<Scaling<'p>>,
    pub matched_changes: Vec<&'p Place>,
}

fn selectors(patch: &authored::Patch) -> impl Iterator<Item = &Selector> {
    let removals = patch.remove.iter().map(|removal| &removal.selector);
    removals.chain(patch.scale.iter().map(|scaling| &scaling.selector))
}

impl Resolver<'_> {
    pub(super) fn patch(&mut self, written: &Written<authored::Patch>) -> Rules {
        let patch = &written.body;
        let at = written.at();
        let when = self.when(patch.when.as_ref(), &Reach::default(), &at).map(Arc::new);
        for (position, id) in
            patch.tables.iter().flatten().enumerate().filter(|(_, id)| !expand::is_pattern(id))
        {
            self.reference(Kind::Table, id, &at.nth("tables", position));
        }
        if patch.tables.is_none() && !patch.add.is_empty() {
            let message =
                "this would add to every table, nested ones too, and so drop many times in one roll";
            let help = "list the tables under `tables`, such as `[\"skeleton*\"]`";
            self.fail(RuleId::Schema, at.value_of("add").part(Part::Key), message, help);
        }
        let mut changes = Vec::new();
        for (position, removal) in patch.remove.iter().enumerate() {
            changes.push(self.change(&removal.selector, Action::Remove, &at.nth("remove", position)));
        }
        for (position, scaling) in patch.scale.iter().enumerate() {
            let at = at.nth("scale", position);
            let factor = self.expression(&scaling.factor, &at.key("factor"), |_, factor, _| {
                Some(Fraction::of(Decimal::of(factor.0)))
            });
            let factor = factor.unwrap_or(Expression::Fixed(Fraction::whole(1)));
            changes.push(self.change(
                &scaling.selector,
                Action::Scale { factor, place: at.value_of("factor") },
                &at,
            ));
        }
        Rules { when, changes, is_broken: self.log.failed }
    }

    fn change(&mut self, selector: &Selector, action: Action, at: &Cursor<'_>) -> Change {
        let Selector { item, table, tag, rarity } = selector;
        if item.is_none() && table.is_none() && tag.is_none() && rarity.is_none() {
            let help = "give it an `item`, a `table`, a `tag` or a `rarity`";
            self.fail(RuleId::Schema, at.place(), "this does not say which entries it means", help);
        }
        if let Some(item) =
            item.as_ref().filter(|item| self.declared.has(Kind::Item, item) || !self.declared.has_no_items())
        {
            self.reference(Kind::Item, item, &at.key("item"));
        }
        if let Some(table) = table {
            self.reference(Kind::Table, table, &at.key("table"));
        }
        Change { place: at.place(), action }
    }
}

/// Whether the patch scales or removes what gives this.
pub fn changes(patch: &authored::Patch, gives: Gives<'_>, items: &ById<Item>) -> bool {
    selectors(patch).any(|selector| selects(selector, gives, items))
}

fn selects(selector: &Selector, gives: Gives<'_>, items: &ById<Item>) -> bool {
    let item = gives.item.and_then(|id| items.get(id));
    let same = |a: &str, b: &str| Id::new(a) == Id::new(b);
    let has_tag = |tag: &str| item.is_some_and(|item| item.tags.iter().any(|own| same(own, tag)));
    let has_rarity =
        |rarity: &str| item.and_then(|item| item.rarity.as_deref()).is_some_and(|own| same(own, rarity));
    selector.item.as_ref().is_none_or(|id| gives.item == Some(id))
        && selector.table.as_ref().is_none_or(|id| gives.table == Some(id))
        && selector.tag.as_ref().is_none_or(|tag| has_tag(&tag.0))
        && selector.rarity.as_ref().is_none_or(|rarity| has_rarity(&rarity.0))
}

impl Rules {
    /// `can_be_scaled` is false for an entry whose chance is a pity rule's.
    pub fn add_effects<'p>(
        &'p self,
        written: &authored::Patch,
        gives: Gives<'_>,
        can_be_scaled: bool,
        items: &ById<Item>,
        effects: &mut Effects<'p>,
    ) {
        let when = self.when.as_deref();
        for (change, selector) in self.changes.iter().zip(selectors(written)) {
            if !selects(selector, gives, items) {
                continue;
            }
            match &change.action {
                Action::Scale { .. } if !can_be_scaled => continue,
                Action::Scale { factor, place } => effects.scalings.push(Scaling { when, factor, place }),
                Action::Remove => {
                    let kept = when.map_or(Condition::never(), |when| when.clone().negated());
                    effects.kept_when = Condition::both(effects.kept_when.take(), Some(kept));
                }
            }
            effects.matched_changes.push(&change.place);
        }
    }

    /// For after every table has been resolved. `tables` are those that the patch applies to.
    pub fn idle_parts(
        &self,
        written: &Written<authored::Patch>,
        tables: &[Id],
        matched_changes: &FxHashSet<Place>,
    ) -> Vec<Finding> {
        let finding =
            |place, message: &str, help: &str| Finding::new(RuleId::NeverHolds, place, message, help);
        let mut findings = Vec::new();
        for (position, pattern) in written.body.tables.iter().flatten().enumerate() {
            if !tables.iter().any(|table| expand::matches(pattern, table)) {
                let place = written.at().nth("tables", position).place();
                findings.push(finding(
                    place,
                    "no table's id matches this",
                    "correct it; `*` stands for any text",
                ));
            }
        }
        if written.body.tables.as_ref().is_some_and(Vec::is_empty)
            || (self.changes.is_empty() && written.body.add.is_empty())
        {
            let help = "give it some `tables`, and something to `remove`, `scale` or `add`";
            findings.push(finding(written.place.child("id"), "this patch changes nothing", help));
        }
        let is_idle = |change: &&Change| !tables.is_empty() && !matched_changes.contains(&change.place);
        for change in self.changes.iter().filter(is_idle) {
            let help =
                "check the spelling; a patch does not reach into nested tables, and does not scale pity";
            findings.push(finding(
                change.place.clone(),
                "nothing in the patch's tables matches this, so it changes nothing",
                help,
            ));
        }
        findings
    }
}

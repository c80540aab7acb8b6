//! The waits among a table's figures that depend on what a player owns or can buy.

use super::newcomer::Newcomer;
use crate::analyze::Analyzer;
use crate::analyze::figures::table::DropFigures;
use crate::analyze::roll::{Label, Share};
use crate::model::Id;
use crate::model::catalog::{Given, Item};

impl Analyzer<'_> {
    pub fn newcomer_at_table<'a>(&'a self, table: &'a Id) -> Newcomer<'a> {
        Newcomer::new(self.rolling(table, &Given::default()))
    }

    /// The items of the rarity or tag that a share is of.
    pub(in crate::analyze) fn members_of(&self, group: &Share) -> Vec<Id> {
        let belongs = |item: &Item| match &self.rolls.averages.labels().all[group.item] {
            Label::Rarity(name) => item.rarity.iter().any(|rarity| Id::new(rarity) == *name),
            Label::Tag(name) => item.tags.iter().any(|tag| Id::new(tag) == *name),
        };
        self.catalog.items.iter().filter(|(_, item)| belongs(item)).map(|(id, _)| id.clone()).collect()
    }
}

impl Newcomer<'_> {
    /// Fills in the item's waits behind `prefer_unowned`, and its wait with tokens.
    pub(in crate::analyze) fn complete(&mut self, item: &Id, share: &Share, drop: &mut DropFigures) {
        if share.behind.ownership {
            self.fill_in_waits(std::slice::from_ref(item), drop);
        }
        if share.behind.pity {
            drop.with_tokens = self.with_tokens(item).map(Box::new);
        }
    }

    /// Those for any of these items.
    pub(in crate::analyze) fn fill_in_waits(&mut self, items: &[Id], drop: &mut DropFigures) {
        let first_copy = self.first_copy(items);
        [drop.rolls_p50, drop.rolls_p90, drop.rolls_p99] = first_copy.percentiles;
        if drop.chance_pct.is_some() && drop.expected_count.is_some() {
            drop.reason = first_copy.unknown;
        }
    }
}

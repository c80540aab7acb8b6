//! The waits among a table's figures that depend on what a player owns or can buy.

use super::newcomer::Newcomer;
use crate::analyze::Analyzer;
use crate::analyze::figures::table::DropFigures;
use crate::analyze::roll::Share;
use crate::model::Id;
use crate::model::catalog::Given;

impl Analyzer<'_> {
    pub fn newcomer_at_table<'a>(&'a self, table: &'a Id) -> Newcomer<'a> {
        Newcomer::new(self.rolling(table, &Given::default()))
    }
}

impl Newcomer<'_> {
    /// Fills in the item's waits behind `prefer_unowned`, and its wait with tokens.
    pub(in crate::analyze) fn complete(&mut self, item: &Id, share: &Share, drop: &mut DropFigures) {
        if share.behind.ownership {
            let first_copy = self.first_copy(item);
            [drop.rolls_p50, drop.rolls_p90, drop.rolls_p99] = first_copy.percentiles;
            if drop.chance_pct.is_some() && drop.expected_count.is_some() {
                drop.reason = first_copy.unknown;
            }
        }
        if share.behind.pity {
            drop.with_tokens = self.with_tokens(item).map(Box::new);
        }
    }
}

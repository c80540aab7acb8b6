//! A table's figures.

use super::figures::table::{DropFigures, EntryFigures, TableFigures};
use super::profile::xp_spread;
use super::roll::{Rate, Rates, Share, TOO_COSTLY, Trial, Waits, Yield};
use super::{Analyzer, Spread, hit_pct, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, GOLD};
use crate::plan::Node;
use crate::probability::{Copies, Odds};

const PITY_NOTE: &str = "Pity counts at its long-run rate, before caps. Waits start from a counter at zero.";
const OWNERSHIP_NOTE: &str = "Picks that prefer unowned items count as for a player who owns them all.";

impl Analyzer<'_> {
    pub(super) fn roll_of<'t>(&self, table: &'t Id) -> Trial<'t> {
        Trial::Roll { table, bonus: self.conditions.drop_bonus }
    }

    pub fn table(&self, id: &Id) -> TableFigures {
        let table = &self.catalog.tables[id];
        let roll = self.roll_of(id);
        let given = self.rolls.averages.of(&roll);
        let mut rates = Rates::new(&self.rolls.averages, &roll, &given);
        let mut wait_finder = self.gives_waits.then(|| self.rolls.wait_finder(&roll));
        let any_item = rates.any_item(&given);

        let mut expected_value = Some(table.gold.mean());
        let mut items = ById::with_capacity_and_hasher(given.shares.len(), Default::default());
        for share in &given.shares {
            let rate = rates.item(share);
            let worth = self.worth(share.item);
            if worth != 0.0 {
                expected_value = expected_value.zip(rate.mean).map(|(sum, mean)| sum + mean * worth);
            }
            let waits = wait_finder.as_mut().map(|finder| finder.waits(share)).unwrap_or_default();
            items.insert(self.catalog.items.keys()[share.item].clone(), drop_figures(share, rate, waits));
        }
        TableFigures {
            empty_pct: any_item.map(|odds| hit_pct(odds.opposite())),
            expected_value: expected_value.map(tidy),
            gold: Spread { min: table.gold.min, max: table.gold.max, mean: table.gold.mean() },
            xp: xp_spread(&self.conditions.profile, table.xp_base, self.conditions.xp_bonus),
            entries: self.entries_at(id, &mut rates),
            items,
            notes: notes(&given),
            reason: (any_item.is_none() || expected_value.is_none()).then_some(TOO_COSTLY),
        }
    }

    /// Each item's chance, in percent, in a roll with every counter at zero. Picks count at their plain weights.
    pub fn first_roll(&self, table: &Id) -> ById<Option<f64>> {
        let roll = self.roll_of(table);
        let given = self.rolls.averages.of(&roll);
        let mut wait_finder = self.rolls.wait_finder(&roll);
        let chances = given.shares.iter().map(|share| {
            (self.catalog.items.keys()[share.item].clone(), wait_finder.first_trial(share).map(hit_pct))
        });
        chances.collect()
    }

    /// In gold, of the item at this position.
    fn worth(&self, item: usize) -> f64 {
        let is_gold = || self.catalog.items.keys()[item].as_str() == GOLD;
        self.catalog.items[item].value.unwrap_or_else(|| f64::from(is_gold()))
    }

    pub fn entries(&self, table: &Id) -> Vec<EntryFigures> {
        let roll = self.roll_of(table);
        let given = self.rolls.averages.of(&roll);
        self.entries_at(table, &mut Rates::new(&self.rolls.averages, &roll, &given))
    }

    pub(super) fn entries_at(&self, table: &Id, rates: &mut Rates<'_>) -> Vec<EntryFigures> {
        self.plan(table).entries().iter().map(|entry| self.link(entry, Some(1.0), rates)).collect()
    }

    /// `reached` is the share of rolls that get as far as this link.
    fn link(&self, link: &Node, reached: Option<f64>, rates: &mut Rates<'_>) -> EntryFigures {
        let copies = self.copies_once_reached(link, rates);
        let both = reached.zip(copies);
        let passed_on = both.map(|(reached, copies)| reached * copies.at_least_one().miss);
        EntryFigures {
            final_chance_pct: copies.map(copies_pct),
            expected_copies: both.map(|(reached, copies)| tidy(reached * copies.mean())),
            otherwise: link.otherwise().map(|next| Box::new(self.link(next, passed_on, rates))),
            reason: both.is_none().then_some(TOO_COSTLY),
        }
    }

    fn copies_once_reached(&self, link: &Node, rates: &mut Rates<'_>) -> Option<Copies> {
        if let Node::Pity(attempt) = link
            && !rates.wins_at_own_rate(attempt)
        {
            let visits = Odds { hit: rates.visits(&attempt.won)?, miss: rates.visits(&attempt.lost)? };
            // A link that is never reached is shown at its rule's own rate.
            if visits != Odds::ZERO {
                return Some(Copies { sure: 0, one_more: visits.normalized() });
            }
        }
        Some(self.rolls.averages.copies(link, self.conditions.drop_bonus))
    }
}

fn copies_pct(copies: Copies) -> f64 {
    if copies.sure == 0 { hit_pct(copies.one_more) } else { pct(copies.mean()) }
}

fn drop_figures(share: &Share, rate: Rate, waits: Waits) -> DropFigures {
    let [rolls_p50, rolls_p90, rolls_p99] = waits.percentiles;
    let chance_pct = rate.odds.map(hit_pct);
    DropFigures {
        chance_pct,
        expected_count: rate.mean.map(tidy),
        max_count: rate.max,
        rolls_p50,
        rolls_p90,
        rolls_p99,
        reason: if rate.odds.is_none() || rate.mean.is_none() { Some(TOO_COSTLY) } else { waits.unknown },
        long_run_chance_pct: chance_pct.filter(|_| rate.is_joint),
        behind_pity: share.behind.pity,
    }
}

fn notes(given: &Yield) -> Vec<&'static str> {
    let mut notes = Vec::new();
    if given.uses_pity {
        notes.push(PITY_NOTE);
    }
    if given.shares.iter().any(|share| share.behind.ownership) {
        notes.push(OWNERSHIP_NOTE);
    }
    notes
}

//! A table's figures.

use super::figures::table::{DropFigures, EntryFigures, TableFigures};
use super::profile::xp_spread;
use super::roll::{Share, Trial, Waits, Yield};
use super::{Analyzer, Spread, hit_pct, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, GOLD};
use crate::plan::Node;

const PITY_NOTE: &str = "Pity counts at its long-run rate, before caps. Waits start from a counter at zero.";
const OWNERSHIP_NOTE: &str = "Picks that prefer unowned items count as for a player who owns them all.";

impl Analyzer<'_> {
    pub fn table(&self, id: &Id) -> TableFigures {
        let table = &self.catalog.tables[id];
        let trial = Trial::Roll { table: id, bonus: self.conditions.drop_bonus };
        let given = self.rolls.averages.of(&trial);
        let mut wait_finder = self.rolls.wait_finder(&trial);

        let mut expected_value = table.gold.mean();
        let mut items = ById::with_capacity_and_hasher(given.shares.len(), Default::default());
        for share in &given.shares {
            let item = &self.catalog.items.keys()[share.item];
            expected_value += share.gain.mean * self.worth(share.item);
            items.insert(item.clone(), drop_figures(share, wait_finder.waits(share)));
        }
        TableFigures {
            empty_pct: pct(given.any.miss),
            expected_value: tidy(expected_value),
            gold: Spread { min: table.gold.min, max: table.gold.max, mean: table.gold.mean() },
            xp: xp_spread(&self.conditions.profile, table.xp_base, self.conditions.xp_bonus),
            entries: self.entries(id),
            items,
            notes: notes(&given),
        }
    }

    /// In gold, of the item at this position.
    fn worth(&self, item: usize) -> f64 {
        let is_gold = || self.catalog.items.keys()[item].as_str() == GOLD;
        self.catalog.items[item].value.unwrap_or_else(|| f64::from(is_gold()))
    }

    pub fn entries(&self, table: &Id) -> Vec<EntryFigures> {
        let entries = self.rolls.averages.plans.table(table).entries();
        entries.iter().map(|entry| self.link(entry, 1.0)).collect()
    }

    fn link(&self, link: &Node, reached: f64) -> EntryFigures {
        let copies = self.rolls.averages.copies(link, self.conditions.drop_bonus);
        let passed_on = reached * copies.at_least_one().miss;
        EntryFigures {
            final_chance_pct: pct(copies.mean()),
            expected_copies: tidy(reached * copies.mean()),
            otherwise: link.otherwise().map(|next| Box::new(self.link(next, passed_on))),
        }
    }
}

fn drop_figures(share: &Share, waits: Waits) -> DropFigures {
    let [rolls_p50, rolls_p90, rolls_p99] = waits.percentiles;
    let differs = |rate: &f64| (rate / share.gain.odds.hit - 1.0).abs() > 1e-9;
    DropFigures {
        chance_pct: hit_pct(share.gain.odds),
        expected_count: tidy(share.gain.mean),
        max_count: share.gain.max,
        rolls_p50,
        rolls_p90,
        rolls_p99,
        reason: waits.unknown,
        long_run_chance_pct: waits.long_run.filter(differs).map(pct),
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

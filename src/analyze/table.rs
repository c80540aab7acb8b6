use super::counters::Tracer;
use super::figures::table::{DropFigures, EntryFigures, TableFigures};
use super::profile::xp_spread;
use super::{Analyzer, Spread, hit_pct, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{Entry, GOLD};

const PITY_NOTE: &str = "Pity counts at its long-run rate, before caps. Waits start from a counter at zero.";
const OWNERSHIP_NOTE: &str = "Picks that prefer unowned items count as for a player who owns them all.";

impl Analyzer<'_> {
    pub fn table(&self, id: &Id) -> TableFigures {
        let (table, conditions) = (&self.catalog.tables[id], &self.conditions);
        let (given, mut tracer) = (self.table_yield(table, conditions.drop_bonus), Tracer::new(self));
        let mut expected_value = table.gold.mean();
        let items = given.shares.iter().map(|share| {
            let (id, item) = (&self.catalog.items.keys()[share.item], &self.catalog.items[share.item]);
            expected_value += share.mean * item.value.unwrap_or(f64::from(id.as_str() == GOLD));
            let waits = tracer.waits(share, |tracer| tracer.trace(share.item, table, conditions.drop_bonus));
            let [rolls_p50, rolls_p90, rolls_p99] = waits.percentiles;
            let figures = DropFigures {
                chance_pct: hit_pct(share.odds),
                expected_count: tidy(share.mean),
                max_count: share.max,
                rolls_p50,
                rolls_p90,
                rolls_p99,
                reason: waits.unknown,
                long_run_chance_pct: waits
                    .long_run
                    .filter(|rate| (rate / share.odds.hit - 1.0).abs() > 1e-9)
                    .map(pct),
                behind_pity: share.behind_pity,
            };
            (id.clone(), figures)
        });
        let items = items.collect();
        let notes = [
            (given.uses_pity, PITY_NOTE),
            (given.shares.iter().any(|share| share.behind_ownership), OWNERSHIP_NOTE),
        ];
        TableFigures {
            empty_pct: pct(given.any.miss),
            expected_value: tidy(expected_value),
            gold: Spread { min: table.gold.min, max: table.gold.max, mean: table.gold.mean() },
            xp: xp_spread(&conditions.profile, table.xp_base, conditions.xp_bonus),
            entries: self.entries(id),
            items,
            notes: notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect(),
        }
    }

    pub fn entries(&self, table: &Id) -> Vec<EntryFigures> {
        self.catalog.tables[table].entries.iter().map(|entry| self.entry(entry, 1.0)).collect()
    }

    fn entry(&self, entry: &Entry, reached: f64) -> EntryFigures {
        let (whole, extra) = self.entry_copies(entry, self.conditions.drop_bonus);
        let (copies, passed_on) =
            (whole as f64 + extra.hit, if whole == 0 { reached * extra.miss } else { 0.0 });
        EntryFigures {
            final_chance_pct: pct(copies),
            expected_copies: tidy(reached * copies),
            otherwise: entry.otherwise.as_ref().map(|otherwise| Box::new(self.entry(otherwise, passed_on))),
        }
    }
}

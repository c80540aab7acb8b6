use serde::Serialize;

use super::counters::Tracer;
use super::profile::xp_spread;
use super::{Analyzer, Spread, hit_pct, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, Entry, GOLD};

#[derive(Debug, Serialize)]
pub struct TableFigures {
    /// No item at all; gold aside.
    pub empty_pct: f64,
    /// In gold: the items' worth and the table's own gold.
    pub expected_value: f64,
    pub gold: Spread,
    pub xp: Spread,
    pub entries: Vec<EntryFigures>,
    pub items: ById<DropFigures>,
    /// What the figures assume.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
pub struct EntryFigures {
    /// Once the entry is reached.
    pub final_chance_pct: f64,
    /// In one roll of the table.
    pub expected_copies: f64,
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Box<EntryFigures>>,
}

impl EntryFigures {
    /// These and those of each `else`, in step with [`Entry::chain`].
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |link| link.otherwise.as_deref())
    }
}

#[derive(Debug, Serialize)]
pub struct DropFigures {
    pub chance_pct: f64,
    pub expected_count: f64,
    pub max_count: u64,
    pub rolls_p50: Option<u64>,
    pub rolls_p90: Option<u64>,
    pub rolls_p99: Option<u64>,
    /// Why the rolls are null although the item drops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// `chance_pct` takes each pity attempt as independent. This is the true share of rolls, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub long_run_chance_pct: Option<f64>,
    #[serde(skip)]
    pub behind_pity: bool,
}

impl DropFigures {
    /// The share of a live game's rolls that give the item.
    pub fn true_chance_pct(&self) -> f64 {
        self.long_run_chance_pct.unwrap_or(self.chance_pct)
    }
}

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

//! For each item, the table that is likeliest to drop it.

use std::collections::BTreeMap;

use crate::analyze::figures::table::TableFigures;
use crate::model::Id;

pub struct BestSource {
    pub table: Id,
    pub chance_pct: f64,
    pub rolls_p50: Option<u64>,
    pub rolls_p99: Option<u64>,
}

/// By item. `None` where some table's chance is not known, since that table may be the best.
#[derive(Default)]
pub struct BestSources(BTreeMap<Id, Option<BestSource>>);

impl BestSources {
    pub fn offer(&mut self, table: &Id, figures: &TableFigures) {
        for (item, drop) in &figures.items {
            let Some(chance_pct) = drop.chance_pct else {
                self.0.insert(item.clone(), None);
                continue;
            };
            let is_better = match self.0.get(item) {
                None => chance_pct > 0.0,
                Some(best) => best.as_ref().is_some_and(|best| chance_pct > best.chance_pct),
            };
            if is_better {
                let source = BestSource {
                    table: table.clone(),
                    chance_pct,
                    rolls_p50: drop.rolls_p50,
                    rolls_p99: drop.rolls_p99,
                };
                self.0.insert(item.clone(), Some(source));
            }
        }
    }

    pub fn of(&self, item: &Id) -> Option<&BestSource> {
        self.0.get(item)?.as_ref()
    }

    pub fn rarest_first(&self) -> Vec<(&Id, &BestSource)> {
        let mut known: Vec<_> =
            self.0.iter().filter_map(|(item, best)| Some((item, best.as_ref()?))).collect();
        known.sort_by(|(_, a), (_, b)| a.chance_pct.total_cmp(&b.chance_pct));
        known
    }
}

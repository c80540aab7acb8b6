//! The paths by which a table's items come.

use rustc_hash::FxHashMap;

use super::Analyzer;
use super::pity::featured_share;
use crate::model::Id;
use crate::model::catalog::{Odds, Pick, Reward, Table, Target};
use crate::runtime::bonus::Bonus;

/// Shared tables can have more paths than could ever be listed.
const BUDGET: usize = 200_000;

#[derive(Clone, Copy, Debug)]
pub enum Hop<'c> {
    /// An entry by position, and how many `else` links down.
    Entry(usize, usize),
    Pity(&'c Id),
    Featured,
    Pick,
    Table(&'c Id),
}

#[derive(Debug)]
pub struct Route<'c> {
    pub hops: Vec<Hop<'c>>,
    /// How many of the item come this way in an average roll.
    pub expected_count: f64,
}

#[derive(Debug, Default)]
pub struct Routes<'c> {
    pub by_item: FxHashMap<&'c Id, Vec<Route<'c>>>,
    steps: usize,
    hops: Vec<Hop<'c>>,
}

impl<'c> Routes<'c> {
    pub fn of(analyzer: &Analyzer<'c>, table: &Id) -> Self {
        let mut routes = Self::default();
        routes.table(analyzer, &analyzer.catalog.tables[table], analyzer.conditions.drop_bonus, 1.0);
        routes
            .by_item
            .values_mut()
            .for_each(|found| found.sort_by(|a, b| b.expected_count.total_cmp(&a.expected_count)));
        routes
    }

    pub fn is_complete(&self) -> bool {
        self.steps <= BUDGET
    }

    fn via(&mut self, hop: Hop<'c>, walk: impl FnOnce(&mut Self)) {
        self.steps += 1;
        if self.is_complete() {
            self.hops.push(hop);
            walk(self);
            self.hops.pop();
        }
    }

    fn table(&mut self, analyzer: &Analyzer<'c>, table: &'c Table, bonus: Bonus, times: f64) {
        for (position, entry) in table.entries.iter().enumerate() {
            let mut reached = times;
            for (depth, link) in entry.chain().enumerate() {
                let (whole, extra) = analyzer.entry_copies(link, bonus);
                let copies = reached * (whole as f64 + extra.hit);
                reached *= if whole == 0 { extra.miss } else { 0.0 };
                self.via(Hop::Entry(position, depth), |routes| match &link.odds {
                    Odds::Flat(_) => routes.reward(analyzer, &link.reward, copies),
                    Odds::Pity(rule) => routes.via(Hop::Pity(rule), |routes| {
                        let featured = link
                            .featured
                            .as_ref()
                            .zip(analyzer.catalog.pity[rule].featured.map(featured_share));
                        if let Some((pick, share)) = featured {
                            routes.via(Hop::Featured, |routes| routes.pick(analyzer, pick, copies * share));
                        }
                        routes.reward(
                            analyzer,
                            &link.reward,
                            copies * (1.0 - featured.map_or(0.0, |(_, share)| share)),
                        );
                    }),
                });
            }
        }
    }

    fn reward(&mut self, analyzer: &Analyzer<'c>, reward: &'c Reward, times: f64) {
        let times = times * reward.count.mean();
        match &reward.target {
            Target::Nothing => {}
            Target::Item(item) => {
                self.steps += 1;
                self.by_item
                    .entry(item)
                    .or_default()
                    .push(Route { hops: self.hops.clone(), expected_count: times });
            }
            Target::Table(id) => {
                self.via(Hop::Table(id), |routes| {
                    routes.table(analyzer, &analyzer.catalog.tables[id], Bonus::NONE, times)
                });
            }
            Target::Pick(pick) => self.via(Hop::Pick, |routes| routes.pick(analyzer, pick, times)),
        }
    }

    fn pick(&mut self, analyzer: &Analyzer<'c>, pick: &'c Pick, times: f64) {
        let per_weight = times / f64::from(pick.total());
        pick.options
            .iter()
            .for_each(|option| self.reward(analyzer, &option.reward, per_weight * f64::from(option.weight)));
    }
}

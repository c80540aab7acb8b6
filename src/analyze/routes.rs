//! The paths by which a table's items come.

use rustc_hash::FxHashMap;

use super::Analyzer;
use super::roll::Rolls;
use crate::model::Id;
use crate::plan::{Counts, Node, Pick};
use crate::runtime::bonus::Bonus;

/// Shared tables can have more paths than could ever be listed.
const MOST_STEPS: usize = 200_000;

#[derive(Clone, Copy, Debug)]
pub enum Hop<'c> {
    /// `depth` is how many `else` links down.
    Entry {
        position: usize,
        depth: usize,
    },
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

#[derive(Debug)]
pub struct Routes<'c> {
    /// The most fruitful first.
    pub by_item: FxHashMap<&'c Id, Vec<Route<'c>>>,
    pub is_complete: bool,
}

impl<'c> Routes<'c> {
    pub fn of(analyzer: &'c Analyzer<'c>, table: &Id) -> Self {
        let mut walk =
            Walk { rolls: &analyzer.rolls, by_item: FxHashMap::default(), steps: 0, hops: Vec::new() };
        walk.node(analyzer.rolls.averages.plans.table(table), analyzer.conditions.drop_bonus, 1.0);
        for routes in walk.by_item.values_mut() {
            routes.sort_by(|a, b| b.expected_count.total_cmp(&a.expected_count));
        }
        Self { by_item: walk.by_item, is_complete: walk.steps <= MOST_STEPS }
    }
}

/// Goes down a plan, carrying how many `times` an average roll gets that far.
struct Walk<'c> {
    rolls: &'c Rolls<'c>,
    by_item: FxHashMap<&'c Id, Vec<Route<'c>>>,
    steps: usize,
    hops: Vec<Hop<'c>>,
}

impl<'c> Walk<'c> {
    fn via(&mut self, hop: Hop<'c>, walk: impl FnOnce(&mut Self)) {
        self.steps += 1;
        if self.steps <= MOST_STEPS {
            self.hops.push(hop);
            walk(self);
            self.hops.pop();
        }
    }

    fn node(&mut self, node: &'c Node, bonus: Bonus, times: f64) {
        match node {
            Node::Nothing => {}
            Node::Item { item, count } => {
                self.steps += 1;
                let route = Route { hops: self.hops.clone(), expected_count: times * count.mean() };
                self.by_item.entry(item).or_default().push(route);
            }
            Node::Table(table) => {
                let nested = self.rolls.averages.plans.table(table);
                self.via(Hop::Table(table), |walk| walk.node(nested, Bonus::NONE, times));
            }
            Node::Repeat { times: count, body } => self.node(body, bonus, times * count.mean()),
            Node::Pick(pick) => self.via(Hop::Pick, |walk| walk.options(pick, bonus, times)),
            Node::Pity(attempt) if attempt.counter.counts == Counts::UnfeaturedWins => {
                let featured = self.rolls.averages.rate(attempt.schedule(bonus));
                self.via(Hop::Featured, |walk| match &attempt.won {
                    Node::Pick(pick) => walk.options(pick, bonus, times * featured.hit),
                    other => walk.node(other, bonus, times * featured.hit),
                });
                self.node(&attempt.lost, bonus, times * featured.miss);
            }
            Node::All(_) | Node::Chance(_) | Node::Pity(_) => {
                for (position, entry) in node.entries().iter().enumerate() {
                    self.entry(position, entry, bonus, times);
                }
            }
        }
    }

    fn entry(&mut self, position: usize, entry: &'c Node, bonus: Bonus, mut reached: f64) {
        for (depth, link) in entry.links().enumerate() {
            let copies = self.rolls.averages.copies(link, bonus);
            let give = |walk: &mut Self| walk.node(link.won(), bonus, reached * copies.mean());
            self.via(Hop::Entry { position, depth }, |walk| match link {
                Node::Pity(attempt) => walk.via(Hop::Pity(&attempt.rule), give),
                _ => give(walk),
            });
            reached *= copies.at_least_one().miss;
        }
    }

    fn options(&mut self, pick: &'c Pick, bonus: Bonus, times: f64) {
        let per_weight = times / pick.total_weight();
        for option in &pick.options {
            self.node(&option.node, bonus, per_weight * f64::from(option.weight));
        }
    }
}

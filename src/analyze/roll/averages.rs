//! The yield of a plan, with each pity attempt taken as an independent draw at its rule's long-run rate.

use std::sync::OnceLock;

use super::behind::{Behind, CounterSet};
use super::memo::Memo;
use super::trial::Trial;
use super::yields::Yield;
use crate::model::Id;
use crate::model::catalog::Catalog;
use crate::plan::{BoostedRamp, Counter, Fold, Node, Pick, Plans};
use crate::probability::{Copies, Count, Gain, Odds};
use crate::runtime::bonus::Bonus;

pub struct Averages<'c> {
    pub catalog: &'c Catalog,
    pub plans: Plans<'c>,
    nested: Vec<OnceLock<Yield>>,
    rates: Memo<BoostedRamp, f64>,
}

impl<'c> Averages<'c> {
    pub fn new(catalog: &'c Catalog) -> Self {
        let nested = catalog.tables.keys().map(|_| OnceLock::new()).collect();
        Self { catalog, plans: Plans::new(catalog), nested, rates: Memo::default() }
    }

    pub fn item_position(&self, item: &Id) -> usize {
        self.catalog.items.get_index_of(item).expect("the catalog holds every item that is named")
    }

    pub fn of(&self, trial: &Trial<'_>) -> Yield {
        match trial {
            Trial::Roll { table, bonus } => self.of_table(table, *bonus),
            Trial::Run { sources, bonus } => Yield::each(sources.iter().map(|source| {
                let drops = source.table.map_or(Yield::NOTHING, |table| self.of_table(table, *bonus));
                Yield::each([drops, source.pay.clone()]).copies(source.times, Yield::NOTHING)
            })),
        }
    }

    pub fn of_table(&self, table: &Id, bonus: Bonus) -> Yield {
        Averaging(self).node(self.plans.table(table), bonus)
    }

    /// With no bonus, and worked out once however many tables share it.
    pub fn of_nested(&self, table: &Id) -> &Yield {
        self.nested[self.plans.position(table)].get_or_init(|| self.of_table(table, Bonus::NONE))
    }

    pub fn rate(&self, schedule: BoostedRamp) -> Odds {
        Odds::of(self.rates.get(&schedule, || schedule.rate()))
    }

    /// How often a link of an entry succeeds, once it is reached.
    pub fn copies(&self, link: &Node, bonus: Bonus) -> Copies {
        match link {
            Node::Chance(chance) => chance.copies(bonus),
            Node::Pity(attempt) => Copies { sure: 0, one_more: self.rate(attempt.schedule(bonus)) },
            _ => Copies::of(1.0),
        }
    }
}

struct Averaging<'a>(&'a Averages<'a>);

impl Fold for Averaging<'_> {
    type Output = Yield;

    fn nothing(&mut self) -> Yield {
        Yield::NOTHING
    }

    fn item(&mut self, item: &Id, count: Count) -> Yield {
        Yield::stack(self.0.item_position(item), Gain::ONE.repeated(count))
    }

    fn table(&mut self, table: &Id) -> Yield {
        self.0.of_nested(table).clone()
    }

    fn all<T>(&mut self, parts: &[T], fold: impl Fn(&mut Self, &T) -> Yield) -> Yield {
        Yield::each(parts.iter().map(|part| fold(self, part)))
    }

    /// At its plain weights, which is how `prefer_unowned` picks once the player owns everything.
    fn pick(&mut self, pick: &Pick, fold: impl Fn(&mut Self, &Node) -> Yield) -> Yield {
        let options = pick.options.iter().map(|option| (option.weight.into(), fold(self, &option.node)));
        let mut picked = Yield::one_of(options);
        if pick.depends_on_ownership() {
            picked.change_behind(|behind| Behind { ownership: true, ..behind });
        }
        picked
    }

    fn chance(&mut self, copies: Copies, won: Yield, lost: Yield) -> Yield {
        won.copies(copies, lost)
    }

    fn repeat(&mut self, times: Count, body: Yield) -> Yield {
        body.repeated(times)
    }

    fn attempt(&mut self, counter: Counter, schedule: BoostedRamp, won: Yield, lost: Yield) -> Yield {
        let rate = self.0.rate(schedule);
        let mut tried = Yield::one_of([(rate.hit, won), (rate.miss, lost)]);
        let counters = CounterSet::of((!schedule.is_flat()).then_some(counter.number()));
        tried.change_behind(|behind| behind.and(Behind { pity: true, counters, ..Behind::NOTHING }));
        Yield { uses_pity: true, ..tried }
    }
}

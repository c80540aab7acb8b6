//! One item's way through a plan, as an event in which the pity counters are kept and not averaged.

use super::averages::Averages;
use super::trial::Trial;
use crate::model::Id;
use crate::plan::{BoostedRamp, Counter, Fold, Node, Pick};
use crate::probability::{Copies, Count, Gain, TooCostly, event};
use crate::runtime::bonus::Bonus;

pub type Event = event::Event<BoostedRamp>;

/// Rewards visited in all, for the items of one table or scenario.
const MOST_VISITS: usize = 20_000_000;
/// In one event. A shared table with pity in it is written out for each path to it.
const MOST_ATTEMPTS: usize = 10_000;

/// Turns a trial into events, for one item after another.
pub struct Tracer<'a> {
    averages: &'a Averages<'a>,
    trial: &'a Trial<'a>,
    visits: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(averages: &'a Averages<'a>, trial: &'a Trial<'a>) -> Self {
        Self { averages, trial, visits: 0 }
    }

    /// Counts other work against the budget for tracing.
    pub fn charge(&mut self, visits: usize) {
        self.visits += visits;
    }

    pub fn trace(&mut self, item: usize) -> Result<Event, TooCostly> {
        let mut trace = Trace { averages: self.averages, item, visits: self.visits, attempts: 0 };
        let event = trace.trial(self.trial);
        self.visits = trace.visits;
        if trace.is_past_budget() { Err(TooCostly) } else { Ok(event) }
    }
}

/// Once past its budget it cuts the work short, and its result is to be thrown away.
struct Trace<'a> {
    averages: &'a Averages<'a>,
    item: usize,
    visits: usize,
    attempts: usize,
}

impl Trace<'_> {
    fn is_past_budget(&self) -> bool {
        self.visits > MOST_VISITS || self.attempts > MOST_ATTEMPTS
    }

    fn trial(&mut self, trial: &Trial<'_>) -> Event {
        match trial {
            Trial::Roll { table, bonus } => self.roll(table, *bonus),
            Trial::Run { sources, bonus } => Event::each(sources.iter().map(|source| {
                let drops = source.table.map_or(Event::NEVER, |table| self.roll(table, *bonus));
                let pay = Event::Fixed(source.pay.gain(self.item));
                Event::each([drops, pay]).copies(source.times, Event::NEVER)
            })),
        }
    }

    fn roll(&mut self, table: &Id, bonus: Bonus) -> Event {
        if self.is_past_budget() {
            return Event::NEVER;
        }
        self.node(self.averages.plans.table(table), bonus)
    }
}

impl Fold for Trace<'_> {
    type Output = Event;

    fn nothing(&mut self) -> Event {
        Event::NEVER
    }

    fn item(&mut self, item: &Id, count: Count) -> Event {
        self.visits += 1;
        match self.averages.catalog.items.get_index(self.item) {
            Some((wanted, _)) if wanted == item => Event::Fixed(Gain::ONE.repeated(count)),
            _ => Event::NEVER,
        }
    }

    fn table(&mut self, table: &Id) -> Event {
        self.visits += 1;
        let nested = self.averages.of_nested(table);
        if nested.uses_pity { self.roll(table, Bonus::NONE) } else { Event::Fixed(nested.gain(self.item)) }
    }

    fn all<T>(&mut self, parts: &[T], fold: impl Fn(&mut Self, &T) -> Event) -> Event {
        Event::each(parts.iter().map(|part| fold(self, part)))
    }

    fn pick(&mut self, pick: &Pick, fold: impl Fn(&mut Self, &Node) -> Event) -> Event {
        self.visits += 1;
        Event::one_of(pick.options.iter().map(|option| (option.weight.into(), fold(self, &option.node))))
    }

    fn chance(&mut self, copies: Copies, won: Event, lost: Event) -> Event {
        if copies.sure > 0 && copies.one_more.hit > 0.0 {
            // The event holds `won` twice.
            self.attempts += won.attempts().len();
        }
        if self.is_past_budget() { Event::NEVER } else { won.copies(copies, lost) }
    }

    fn repeat(&mut self, times: Count, body: Event) -> Event {
        body.repeat(times)
    }

    fn attempt(&mut self, counter: Counter, schedule: BoostedRamp, won: Event, lost: Event) -> Event {
        self.attempts += 1;
        Event::attempt(counter.number(), schedule, won, lost)
    }
}

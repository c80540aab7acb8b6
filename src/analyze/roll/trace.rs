//! The ways to one thing through a plan, as an event in which the pity counters are kept and not averaged.

use super::averages::Averages;
use super::trial::Trial;
use super::yields::Yield;
use crate::model::Id;
use crate::plan::{BoostedRamp, Counter, Fold, Node, Pick};
use crate::probability::waiting::Schedule;
use crate::probability::{Copies, Count, Gain, TooCostly, event};
use crate::runtime::bonus::Bonus;

pub type Event = event::Event<BoostedRamp>;

/// Rewards visited in all, for the items of one table or scenario.
const MOST_VISITS: usize = 20_000_000;
/// In one event. A shared table with pity in it is written out for each path to it.
const MOST_ATTEMPTS: usize = 100_000;

/// What an event gains.
#[derive(Clone, Copy)]
pub enum Wanted<'w> {
    /// By its position in the catalog.
    Item(usize),
    /// Only whether it hits has a meaning.
    AnyItem,
    /// One for each time that this very node is reached.
    Visits(&'w Node),
}

/// Turns a trial into events, one after another.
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

    pub fn trace(&mut self, wanted: Wanted<'_>) -> Result<Event, TooCostly> {
        let mut trace = Trace { averages: self.averages, wanted, visits: self.visits, attempts: 0 };
        let event = trace.trial(self.trial);
        self.visits = trace.visits;
        if trace.is_past_budget() { Err(TooCostly) } else { Ok(event) }
    }
}

/// Once past its budget it cuts the work short, and its result is to be thrown away.
struct Trace<'a> {
    averages: &'a Averages<'a>,
    wanted: Wanted<'a>,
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
                let pay = self.fixed(&source.pay);
                Event::each([drops, pay]).copies(source.times, Event::NEVER)
            })),
        }
    }

    /// For a part that no counter touches.
    fn fixed(&self, given: &Yield) -> Event {
        match self.wanted {
            Wanted::Item(item) => Event::Fixed(given.gain(item)),
            Wanted::AnyItem => Event::Fixed(Gain::one_at(given.any)),
            Wanted::Visits(_) => Event::NEVER,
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
        let is_wanted = match self.wanted {
            Wanted::Item(position) => {
                self.averages.catalog.items.get_index(position).is_some_and(|(wanted, _)| wanted == item)
            }
            Wanted::AnyItem => true,
            Wanted::Visits(_) => false,
        };
        if is_wanted { Event::Fixed(Gain::ONE.repeated(count)) } else { Event::NEVER }
    }

    fn table(&mut self, table: &Id) -> Event {
        self.visits += 1;
        let nested = self.averages.of_nested(table);
        if nested.uses_pity { self.roll(table, Bonus::NONE) } else { self.fixed(nested) }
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
        if schedule.is_flat() {
            return Event::either(schedule.odds(0), won, lost);
        }
        self.attempts += 1;
        Event::attempt(counter.number(), schedule, won, lost)
    }

    fn leave(&mut self, node: &Node, event: Event) -> Event {
        match self.wanted {
            Wanted::Visits(wanted) if std::ptr::eq(wanted, node) => Event::each([event, Event::ONCE]),
            _ => event,
        }
    }
}

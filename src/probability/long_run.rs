//! What an event gains in the long run, with its counters taken jointly.
//!
//! Structure comes before a chain. A counter that can be averaged is; parts that share no counter
//! are solved apart; and only counters that are not steady need their chain solved.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Settled};
use super::event::{Counters, Event};
use super::waiting::{Schedule, rate};
use super::{Gain, Odds, TooCostly, Work};

/// For all the events of one solver.
const MOST_WORK: Work = Work(3_000_000_000);

/// How a counter behaves over many trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It has one schedule, its waits vary, and its results never decide where it is tried next.
    /// An attempt then leaves its settled distribution as it was, so it settles to that whatever
    /// the other counters do, and is independent of those that lead to it.
    Steady,
    /// It is tried in one place, and wins on exactly every nth attempt. Its rate is known, but it
    /// can fall into step with the trial or with another counter.
    Periodic,
    /// Anything else, such as a counter that the wins of another move. Even its rate may differ from one place to the next.
    Entangled,
}

pub type Behaviours = BTreeMap<usize, Behaviour>;

/// Solves events that all come from one trial, and so have the same counters.
pub struct LongRun<S> {
    pub behaviours: Behaviours,
    rates: FxHashMap<S, Odds>,
    /// By the event with its gains left out, since they do not move the counters.
    settled: FxHashMap<Event<S>, Result<Rc<Settled>, TooCostly>>,
    work: Work,
}

impl<S: Schedule> LongRun<S> {
    pub fn new(behaviours: Behaviours) -> Self {
        Self { behaviours, rates: FxHashMap::default(), settled: FxHashMap::default(), work: Work::default() }
    }

    /// Its `max` is over all of a player's trials, the first ones too.
    pub fn gain(&mut self, event: &Event<S>) -> Result<Gain, TooCostly> {
        for attempt in event.attempts() {
            self.rates.entry(attempt.schedule).or_insert_with(|| Odds::of(rate(&attempt.schedule)));
        }
        let followed = self.counters_to_follow(event);
        let event = event.keeping(&followed, &|schedule| self.rates[schedule]);
        let mut total = Gain::NONE;
        for part in self.independent_parts(event) {
            total = total.plus(self.follow(&part)?);
        }
        Ok(total)
    }

    /// Attempts on any other counter are as good as independent draws at its rate.
    fn counters_to_follow(&self, event: &Event<S>) -> Counters {
        let relevant = event.deciding(Counters::new(), |gain| gain.odds.hit > 0.0);
        let unsteady =
            relevant.iter().filter(|counter| self.behaviours[counter] != Behaviour::Steady).count();
        let tries = Tries::of(event);
        let must_follow = |counter: &usize| match self.behaviours[counter] {
            _ if tries.repeated.contains(counter) => true,
            Behaviour::Steady => false,
            Behaviour::Periodic => unsteady > 1,
            Behaviour::Entangled => true,
        };
        event.deciding(tries.counters.iter().copied().filter(must_follow).collect(), |_| false)
    }

    /// Groups the parts of an `Each` that share a counter, or that could fall into step.
    fn independent_parts(&self, event: Event<S>) -> Vec<Event<S>> {
        let Event::Each(parts) = event else { return vec![event] };
        let mut groups: Vec<Group<S>> = Vec::new();
        for part in parts {
            let mut group = Group { counters: Counters::new(), may_cycle: false, parts: Vec::new() };
            for attempt in part.attempts() {
                group.counters.insert(attempt.counter);
                // If every attempt can win at once, some state leads straight back to itself.
                let is_steady = self.behaviours[&attempt.counter] == Behaviour::Steady;
                group.may_cycle |= !is_steady && attempt.schedule.odds(0).hit == 0.0;
            }
            group.counters.extend(part.touches().iter().map(|touch| touch.counter));
            group.parts.push(part);
            let (linked, apart): (Vec<_>, Vec<_>) =
                groups.into_iter().partition(|other| other.is_linked_to(&group));
            groups = apart;
            groups.push(linked.into_iter().rev().fold(group, |later, earlier| earlier.followed_by(later)));
        }
        groups.into_iter().map(|group| Event::each(group.parts)).collect()
    }

    fn follow(&mut self, event: &Event<S>) -> Result<Gain, TooCostly> {
        if let Event::Fixed(gain) = event {
            return Ok(*gain);
        }
        if self.work > MOST_WORK {
            return Err(TooCostly);
        }
        let chain = Chain::whole(event)?;
        let settled = self.settle(&chain, event)?;
        Ok(Gain {
            odds: self.work.ask(|budget| chain.long_run_odds(&settled, budget))?,
            mean: self.work.ask(|budget| chain.long_run_mean(&settled, budget))?,
            // Past the budget there is no better bound than the caller's own.
            max: self.work.ask(|budget| chain.most(&settled, budget)).unwrap_or(u64::MAX),
        })
    }

    fn settle(&mut self, chain: &Chain<'_, S>, event: &Event<S>) -> Result<Rc<Settled>, TooCostly> {
        if event.attempts().iter().all(|attempt| self.behaviours[&attempt.counter] == Behaviour::Steady) {
            return Ok(Rc::new(chain.settle_independently()));
        }
        let settled = self.settled.entry(event.with_gains(&|_| Gain::NONE));
        settled.or_insert_with(|| self.work.ask(|budget| chain.settle(budget)).map(Rc::new)).clone()
    }
}

/// Parts of an event that have to be followed together, in their order.
struct Group<S> {
    counters: Counters,
    may_cycle: bool,
    parts: Vec<Event<S>>,
}

impl<S> Group<S> {
    fn is_linked_to(&self, other: &Self) -> bool {
        (self.may_cycle && other.may_cycle) || !self.counters.is_disjoint(&other.counters)
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.counters.extend(later.counters);
        self.may_cycle |= later.may_cycle;
        self.parts.extend(later.parts);
        self
    }
}

/// The attempts of an event that have a gain somewhere beneath them.
#[derive(Default)]
struct Tries {
    can_gain: bool,
    counters: Counters,
    /// Those on which one trial can make two such attempts.
    repeated: Counters,
}

impl Tries {
    fn of<S: Schedule>(event: &Event<S>) -> Self {
        let mut tries = Self::default();
        for part in event.parts().into_iter().map(Self::of) {
            if matches!(event, Event::Each(_)) {
                tries.repeated.extend(tries.counters.intersection(&part.counters));
            }
            tries.can_gain |= part.can_gain;
            tries.counters.extend(part.counters);
            tries.repeated.extend(part.repeated);
        }
        match event {
            Event::Fixed(gain) => tries.can_gain = gain.odds.hit > 0.0,
            Event::Repeat(times, _) if times.max() > 1 => tries.repeated = tries.counters.clone(),
            Event::Attempt(attempt) if tries.can_gain => {
                let is_first = tries.counters.insert(attempt.counter);
                tries.repeated.extend((!is_first).then_some(attempt.counter));
            }
            _ => {}
        }
        tries
    }
}

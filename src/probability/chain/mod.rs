//! A repeated event, followed exactly over every combination of its counters' values.

mod crowd;
mod first_hit;
mod settled;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use self::crowd::{Crowd, Dense, Digit, Tallying};
pub use self::settled::Settled;
use super::event::{Effect, Event, Touch};
use super::waiting::{Schedule, horizon, last_change};
use super::{Budget, Odds, TooCostly};

const MOST_STATES: usize = 200_000;

pub struct Chain<'e, S> {
    event: &'e Event<S>,
    states: usize,
    /// By counter.
    digits: BTreeMap<usize, Digit>,
    /// By counter and schedule.
    dials: FxHashMap<(usize, S), Dial>,
}

/// All that an attempt needs to know.
struct Dial {
    digit: Digit,
    /// At each value of the counter.
    odds: Vec<Odds>,
}

impl<'e, S: Schedule> Chain<'e, S> {
    /// Follows each counter only as far as any share of players worth counting gets.
    pub fn trimmed(event: &'e Event<S>) -> Result<Self, TooCostly> {
        Self::new(event, horizon, MOST_STATES)
    }

    /// Follows each counter to its ceiling where that is cheap, so that a guarantee comes out as one.
    pub fn whole(event: &'e Event<S>) -> Result<Self, TooCostly> {
        Self::new(event, last_change, MOST_STATES / 10).or_else(|TooCostly| Self::trimmed(event))
    }

    fn new(event: &'e Event<S>, highest_value: fn(&S) -> u64, most_states: usize) -> Result<Self, TooCostly> {
        let schedules: FxHashSet<_> =
            event.attempts().iter().map(|attempt| (attempt.counter, attempt.schedule)).collect();
        let mut digits = BTreeMap::new();
        let touches = event.touches();
        for (counter, schedule) in &schedules {
            // Another's wins can take a counter further than its own failures ever would.
            let is_advanced = touches.contains(&Touch { counter: *counter, effect: Effect::Advance });
            let highest = if is_advanced { last_change(schedule) } else { highest_value(schedule) };
            let size = usize::try_from(highest + 1).or(Err(TooCostly))?;
            let digit = digits.entry(*counter).or_insert(Digit { size, stride: 1 });
            digit.size = digit.size.max(size);
        }
        let mut states = 1_usize;
        for digit in digits.values_mut() {
            digit.stride = states;
            states = states.saturating_mul(digit.size);
        }
        if states > most_states {
            return Err(TooCostly);
        }
        let dials = schedules.into_iter().map(|(counter, schedule)| {
            let digit = digits[&counter];
            let odds = (0..digit.size as u64).map(|failures| schedule.odds(failures)).collect();
            ((counter, schedule), Dial { digit, odds })
        });
        let dials = dials.collect();
        Ok(Self { event, states, digits, dials })
    }

    /// Everyone with every counter at zero.
    fn new_players(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.states];
        shares[0] = 1.0;
        shares
    }

    fn trial(&self, shares: Vec<f64>, tallying: Tallying, budget: &mut Budget) -> Result<Dense, TooCostly> {
        self.run(self.event, Dense { shares, tallying, tally: 0.0 }, budget)
    }

    fn odds_from(&self, shares: Vec<f64>, budget: &mut Budget) -> Result<Odds, TooCostly> {
        Ok(odds_of(&self.trial(shares, Tallying::FirstHits, budget)?))
    }

    fn run<C: Crowd>(&self, event: &Event<S>, mut crowd: C, budget: &mut Budget) -> Result<C, TooCostly> {
        const OVERHEAD: usize = 50;
        budget.spend(crowd.work() + OVERHEAD)?;
        match event {
            Event::Fixed(gain) => {
                if gain.odds.hit > 0.0 {
                    crowd.receive(*gain);
                }
                Ok(crowd)
            }
            Event::Each(events) => {
                events.iter().try_fold(crowd, |crowd, event| self.run(event, crowd, budget))
            }
            Event::OneOf(branches) => {
                let total: f64 = branches.iter().map(|(weight, _)| weight.0).sum();
                let mut done = None;
                for (weight, event) in branches {
                    done = Some(joined(done, self.run(event, crowd.part(weight.0 / total), budget)?));
                }
                Ok(done.unwrap_or(crowd))
            }
            Event::Repeat(times, event) => {
                let mut stopped = None;
                for done in 0..times.max() {
                    let stopping = times.stops_at(done);
                    if stopping > 0.0 {
                        stopped = Some(joined(stopped, crowd.part(stopping)));
                        crowd = crowd.part(1.0 - stopping);
                    }
                    crowd = self.run(event, crowd, budget)?;
                }
                Ok(joined(stopped, crowd))
            }
            Event::Touch(touch) => match self.digits.get(&touch.counter) {
                Some(&digit) => Ok(crowd.touch(digit, touch.effect)),
                None => Ok(crowd),
            },
            Event::Attempt(attempt) => {
                let dial = &self.dials[&(attempt.counter, attempt.schedule)];
                let (winners, losers) = crowd.attempt(dial.digit, &dial.odds);
                let winners = self.run(&attempt.won, winners, budget)?;
                Ok(winners.join(self.run(&attempt.lost, losers, budget)?))
            }
        }
    }
}

fn joined<C: Crowd>(earlier: Option<C>, more: C) -> C {
    match earlier {
        Some(earlier) => earlier.join(more),
        None => more,
    }
}

/// Of a crowd that tallied its first hits.
fn odds_of(left: &Dense) -> Odds {
    Odds { hit: left.tally, miss: left.shares.iter().sum() }
}

//! How long a new player waits.

use super::crowd::Tallying;
use super::{Chain, odds_of};
use crate::probability::event::{Counters, Event};
use crate::probability::odds::has_reached;
use crate::probability::waiting::Schedule;
use crate::probability::{Budget, Odds, QUANTILES, TooCostly};

/// Two spreads over the states that differ by less than this are the same.
const SAME: f64 = 1e-12;

impl<S: Schedule> Chain<'_, S> {
    pub fn first_trial(event: &Event<S>, budget: &mut Budget) -> Result<Odds, TooCostly> {
        if !event.retries_a_counter() {
            // Every attempt then finds its counter at zero, however many states there are.
            let drawn = event.keeping(&Counters::new(), &|schedule| schedule.odds(0));
            if let Event::Fixed(gain) = drawn {
                return Ok(gain.odds);
            }
        }
        let chain = Chain::whole(event)?;
        chain.odds_from(chain.new_players(), budget)
    }

    /// The trials by which each of [`QUANTILES`] has had a hit; `None` for one that never has.
    pub fn percentiles(&self, budget: &mut Budget) -> Result<[Option<u64>; 3], TooCostly> {
        // How those still waiting are spread over the states, and what share of all players they are.
        let mut spread = self.new_players();
        let mut waiting = 1.0;
        let mut dead_end = DeadEnd { spread: spread.clone(), best_chance: 0.0 };
        let mut last_chance = None;
        let mut found = [None; 3];
        for trial in 1.. {
            let left = self.trial(spread.clone(), Tallying::FirstHits, budget)?;
            let odds = odds_of(&left);
            let next: Vec<f64> = left.shares.into_iter().map(|share| share / odds.miss).collect();
            let just_hit = waiting * odds.hit;
            waiting *= odds.miss;
            // Once the spread stays the same, the rest is geometric.
            let same_chance = last_chance.is_some_and(|last: f64| (odds.hit - last).abs() <= odds.hit * SAME);
            let steady = same_chance && distance(&spread, &next) < SAME;
            for (found, quantile) in found.iter_mut().zip(QUANTILES).filter(|(found, _)| found.is_none()) {
                if has_crossed(waiting, just_hit, quantile) {
                    *found = Some(trial);
                } else if steady {
                    *found = odds.tries_until((1.0 - quantile) / waiting).map(|more| trial + more);
                }
            }
            if steady || found[2].is_some() || dead_end.is_reached(trial, odds, &next) {
                break;
            }
            spread = next;
            last_chance = Some(odds.hit);
        }
        Ok(found)
    }
}

/// A share that only creeps towards the quantile comes within rounding of it, yet never gets there.
fn has_crossed(waiting: f64, just_hit: f64, quantile: f64) -> bool {
    const BEYOND_ROUNDING: f64 = 1e-11;
    has_reached(waiting, quantile)
        && (just_hit > BEYOND_ROUNDING || waiting < 1.0 - quantile - BEYOND_ROUNDING)
}

/// Notices players who go round a cycle of states in which nobody hits (Brent's method).
struct DeadEnd {
    /// As it was at the last trial whose number is a power of two.
    spread: Vec<f64>,
    /// Of any trial since.
    best_chance: f64,
}

impl DeadEnd {
    /// A wait at this chance would not fit in 64 bits.
    const HOPELESS: f64 = 1e-22;

    fn is_reached(&mut self, trial: u64, odds: Odds, spread: &[f64]) -> bool {
        self.best_chance = self.best_chance.max(odds.hit);
        let is_reached = self.best_chance < Self::HOPELESS && distance(&self.spread, spread) < SAME;
        if trial.is_power_of_two() {
            *self = Self { spread: spread.to_vec(), best_chance: 0.0 };
        }
        is_reached
    }
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

//! A repeated trial whose chances depend on counters that it moves itself, followed exactly over
//! every combination of their values.

use super::TooCostly;
use super::event::Event;
use super::odds::{Odds, QUANTILES, has_reached};
use super::waiting::{Schedule, horizon};

const MOST_STATES: usize = 200_000;
/// Visits to a state, for one question.
const BUDGET: usize = 300_000_000;

/// A share of players for each combination of counter values.
type Shares = Vec<f64>;

/// Follows a [`Event::simplified`] event from counters at zero.
pub struct Chain<'e, S> {
    event: &'e Event<S>,
    /// Each counter's number of values, and the distance between two of them in [`Shares`].
    counters: Vec<(usize, usize)>,
    states: usize,
    work: usize,
    /// Whether players who hit leave the chain, and how many did in the last trial.
    removes_hits: bool,
    hits: f64,
}

impl<'e, S: Schedule> Chain<'e, S> {
    pub fn new(event: &'e Event<S>) -> Result<Self, TooCostly> {
        let mut sizes = Vec::new();
        for attempt in event.attempts() {
            let counter = attempt.counter;
            sizes.resize(sizes.len().max(counter + 1), 1);
            sizes[counter] =
                sizes[counter].max(usize::try_from(horizon(&attempt.schedule) + 1).or(Err(TooCostly))?);
        }
        let (mut counters, mut states) = (Vec::new(), 1_usize);
        for size in sizes {
            counters.push((size, states));
            states =
                Some(states.saturating_mul(size)).filter(|&states| states <= MOST_STATES).ok_or(TooCostly)?;
        }
        Ok(Self { event, counters, states, work: 0, removes_hits: true, hits: 0.0 })
    }

    /// Visits to a state so far.
    pub fn work(&self) -> usize {
        self.work
    }

    fn start(&self) -> Shares {
        (0..self.states).map(|state| f64::from(state == 0)).collect()
    }

    pub fn first_trial(&mut self) -> Result<Odds, TooCostly> {
        let left = self.trial(self.start(), true)?;
        Ok(Odds { hit: self.hits, miss: left.iter().sum() })
    }

    /// The trials by which each of [`QUANTILES`] has had a hit.
    pub fn percentiles(&mut self) -> Result<[Option<u64>; 3], TooCostly> {
        let (mut shares, mut waiting, mut found) = (self.start(), 1.0, [None; 3]);
        let (mut trials, mut last_hits) = (0, -1.0);
        loop {
            let mut next = self.trial(shares.clone(), true)?;
            let odds = Odds { hit: self.hits, miss: next.iter().sum() };
            (trials, waiting) = (trials + 1, waiting * odds.miss);
            next.iter_mut().for_each(|share| *share /= odds.miss);
            // Once those still waiting keep their spread over the states, the rest is geometric.
            let steady = (odds.hit - last_hits).abs() <= odds.hit * 1e-12 && distance(&shares, &next) < 1e-12;
            for (found, quantile) in found.iter_mut().zip(QUANTILES).filter(|(found, _)| found.is_none()) {
                if has_reached(waiting, quantile) {
                    *found = Some(trials);
                } else if steady {
                    *found = odds.tries_until((1.0 - quantile) / waiting).map(|more| trials + more);
                }
            }
            if steady || found[2].is_some() {
                return Ok(found);
            }
            (shares, last_hits) = (next, odds.hit);
        }
    }

    /// The share of trials that hit, for a player who has been at it a long time.
    pub fn long_run_rate(&mut self) -> Result<f64, TooCostly> {
        let settled = self.settle()?;
        self.trial(settled, true).map(|_| self.hits)
    }

    /// The variance of the number of trials that hit, per trial, over many.
    pub fn long_run_variance(&mut self) -> Result<f64, TooCostly> {
        let settled = self.settle()?;
        let missed = self.trial(settled.clone(), true)?;
        let rate = self.hits;
        // How the players who just hit differ from all players; it fades as the counters mix.
        let mut excess: Shares =
            settled.iter().zip(missed).map(|(all, missed)| all * (1.0 - rate) - missed).collect();
        let mut variance = rate * (1.0 - rate);
        while excess.iter().map(|share| share.abs()).sum::<f64>() > rate * 1e-6 {
            self.trial(excess.clone(), true)?;
            variance += 2.0 * self.hits;
            excess = self.trial(excess, false)?;
        }
        Ok(variance.max(0.0))
    }

    fn settle(&mut self) -> Result<Shares, TooCostly> {
        let mut shares = self.start();
        loop {
            let next = self.trial(shares.clone(), false)?;
            if distance(&shares, &next) < 1e-13 {
                return Ok(next);
            }
            // Holding some back lets a strictly periodic chain settle too.
            shares.iter_mut().zip(next).for_each(|(share, next)| *share = 0.25 * *share + 0.75 * next);
        }
    }

    fn trial(&mut self, shares: Shares, removes_hits: bool) -> Result<Shares, TooCostly> {
        (self.hits, self.removes_hits) = (0.0, removes_hits);
        self.run(self.event, shares)
    }

    fn run(&mut self, event: &Event<S>, mut shares: Shares) -> Result<Shares, TooCostly> {
        self.work += self.states + 50;
        if self.work > BUDGET {
            return Err(TooCostly);
        }
        match event {
            Event::Fixed(gain) if gain.odds.hit == 0.0 || !self.removes_hits => Ok(shares),
            Event::Fixed(gain) => {
                self.hits += gain.odds.hit * shares.iter().sum::<f64>();
                Ok(scaled(&shares, gain.odds.miss))
            }
            Event::Each(events) => events.iter().try_fold(shares, |shares, event| self.run(event, shares)),
            Event::OneOf(branches) => {
                let total: f64 = branches.iter().map(|(weight, _)| weight.0).sum();
                branches.iter().try_fold(vec![0.0; self.states], |sum, (weight, event)| {
                    Ok(added(sum, &self.run(event, scaled(&shares, weight.0 / total))?))
                })
            }
            Event::Repeat(times, event) => {
                let mut stopped = vec![0.0; self.states];
                for done in 0..times.max() {
                    let stopping = times.stops_at(done);
                    if stopping > 0.0 {
                        stopped = added(stopped, &scaled(&shares, stopping));
                        shares = scaled(&shares, 1.0 - stopping);
                    }
                    shares = self.run(event, shares)?;
                }
                Ok(added(stopped, &shares))
            }
            Event::Attempt(attempt) => {
                let (winners, losers) = self.split(attempt.counter, &attempt.schedule, &shares);
                Ok(added(self.run(&attempt.won, winners)?, &self.run(&attempt.lost, losers)?))
            }
        }
    }

    fn split(&self, counter: usize, schedule: &S, shares: &[f64]) -> (Shares, Shares) {
        let (size, stride) = self.counters[counter];
        let (mut winners, mut losers) = (vec![0.0; self.states], vec![0.0; self.states]);
        for failures in 0..size {
            let (odds, next) = (schedule.odds(failures as u64), (failures + 1).min(size - 1));
            for block in (0..self.states).step_by(size * stride) {
                for at in block..block + stride {
                    let share = shares[at + failures * stride];
                    winners[at] += share * odds.hit;
                    losers[at + next * stride] += share * odds.miss;
                }
            }
        }
        (winners, losers)
    }
}

fn scaled(shares: &[f64], factor: f64) -> Shares {
    shares.iter().map(|share| share * factor).collect()
}

fn added(mut sum: Shares, more: &[f64]) -> Shares {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    sum
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

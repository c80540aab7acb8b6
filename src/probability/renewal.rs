//! The wait for an event that is one attempt on one counter, such as a pool of items behind a rule.
//!
//! A win that misses starts everything afresh. So the share still waiting after a trial is a fixed
//! weighted sum of the shares before it, and it soon falls by the same factor in every trial.

use super::event::Event;
use super::odds::has_reached;
use super::waiting::Schedule;
use super::{Budget, Odds, QUANTILES, TooCostly};

/// From the counter at zero until its first win.
pub struct Cycle {
    /// For each number of trials, the share with no win and no hit.
    unfinished: Vec<f64>,
    /// For each number of trials, the longest first and down to 1, the share who win then with no hit yet.
    restarts: Vec<f64>,
    /// The share who hit within the cycle.
    hits: f64,
}

impl Cycle {
    /// `None` if the event is of another shape, or the cycle too long.
    pub fn of<S: Schedule>(event: &Event<S>) -> Option<Self> {
        const LONGEST: u64 = 200_000;
        let (attempt, beside) = match event {
            Event::Attempt(attempt) => (attempt, Odds::NEVER),
            Event::Each(parts) => match &parts[..] {
                [Event::Attempt(attempt), Event::Fixed(beside)] => (attempt, beside.odds),
                _ => return None,
            },
            _ => return None,
        };
        let (Event::Fixed(won), Event::Fixed(lost)) = (&attempt.won, &attempt.lost) else { return None };
        let on_win = won.odds.or(beside);
        let on_loss = lost.odds.or(beside);

        let mut cycle = Self { unfinished: Vec::new(), restarts: Vec::new(), hits: 0.0 };
        let mut left = 1.0;
        for failures in 0..LONGEST {
            let win = attempt.schedule.odds(failures);
            cycle.unfinished.push(left);
            cycle.restarts.push(left * win.hit * on_win.miss);
            cycle.hits += left * (win.hit * on_win.hit + win.miss * on_loss.hit);
            left *= win.miss * on_loss.miss;
            if left < 1e-26 {
                cycle.restarts.reverse();
                return Some(cycle);
            }
        }
        None
    }

    /// The trials by which each of [`QUANTILES`] has had a hit.
    pub fn percentiles(&self, budget: &mut Budget) -> Result<[Option<u64>; 3], TooCostly> {
        let length = self.restarts.len();
        let mut waiting = vec![1.0];
        let mut decay = None;
        let mut found = [None; 3];
        for trial in 1_usize.. {
            let recent = &waiting[trial.saturating_sub(length)..];
            budget.spend(recent.len() / LANES + 50)?;
            let restarted = dot(recent, &self.restarts[length - recent.len()..]);
            let left = restarted + self.unfinished.get(trial).unwrap_or(&0.0);
            waiting.push(left);
            for (found, quantile) in found.iter_mut().zip(QUANTILES) {
                if found.is_none() && has_reached(left, quantile) {
                    *found = Some(trial as u64);
                }
            }
            if found[2].is_some() {
                break;
            }
            if trial >= length && trial % length.div_ceil(16) == 0 {
                let decay = *decay.get_or_insert_with(|| self.decay());
                if let Some(all) = extrapolate(found, trial as u64, &waiting[trial + 1 - length..], decay) {
                    return Ok(all);
                }
            }
        }
        Ok(found)
    }

    /// The odds of a hit in a late trial, for those still waiting.
    ///
    /// The share waiting falls by e^−rate a trial, where Σ restarts(n) × (e^(rate × n) − 1) = hits.
    fn decay(&self) -> Odds {
        let by_length = || (1..).map(f64::from).zip(self.restarts.iter().rev());
        // The sum is convex, so from this side Newton's method only ever goes down.
        let mut rate = self.hits / by_length().map(|(trials, share)| trials * share).sum::<f64>();
        loop {
            let mut sum = 0.0;
            let mut slope = 0.0;
            for (trials, share) in by_length() {
                let growth = libm::expm1(rate * trials);
                sum += share * growth;
                slope += share * trials * (growth + 1.0);
            }
            let step = (sum - self.hits) / slope;
            rate -= step;
            if step.is_nan() || step <= rate * 1e-12 {
                return Odds { hit: -libm::expm1(-rate), miss: libm::exp(-rate) };
            }
        }
    }
}

/// Fills in the percentiles that are missing, if the last cycle's worth of shares decides them all.
///
/// Every later share, with the decay taken out, is an average of those in `recent`. So it lies
/// between the lowest and the highest of them.
fn extrapolate(
    mut found: [Option<u64>; 3],
    trial: u64,
    recent: &[f64],
    decay: Odds,
) -> Option<[Option<u64>; 3]> {
    if decay.hit.is_nan() {
        return None;
    }
    let mut lowest = f64::INFINITY;
    let mut highest = 0.0_f64;
    let mut decayed = 1.0;
    for share in recent.iter().rev() {
        lowest = lowest.min(share * decayed);
        highest = highest.max(share * decayed);
        decayed *= decay.miss;
    }
    let is_rounding = highest - lowest <= highest * 1e-12;
    for (found, quantile) in found.iter_mut().zip(QUANTILES).filter(|(found, _)| found.is_none()) {
        let [soonest, latest] = [lowest, highest].map(|share| decay.tries_until((1.0 - quantile) / share));
        if soonest != latest && !is_rounding {
            return None;
        }
        *found = soonest.map(|more| trial + more);
    }
    Some(found)
}

/// Sums kept side by side, which lets the compiler use vector instructions.
const LANES: usize = 8;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_blocks, a_rest) = a.as_chunks::<LANES>();
    let (b_blocks, b_rest) = b.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

//! The wait for a large total of independent gains. The spectrum of a sum is a power of the spectrum
//! of one gain, so any trial can be looked at without going through those before.

use num_integer::Integer;

use super::amount::Amount;
use super::wait::Wait;
use super::waves::{LN_NEGLIGIBLE, Waves};
use crate::probability::{Budget, Distribution, TooCostly, first_where};

/// The gain is not always the same.
pub fn wait(gain: &Amount, amount: u64, budget: &mut Budget) -> Result<Wait, TooCostly> {
    let max = (gain.least > 0).then(|| amount.div_ceil(gain.least));
    let lattice = Lattice::of(&gain.chances);
    let typical_trials = (amount as f64 / gain.chances.mean()).max(1.0);
    let bounds = Bounds::of(&lattice.steps, typical_trials, budget)?;

    let may_be_done = |trials| bounds.highest(trials) >= lattice.steps_needed(amount, trials) as f64;
    let all_are_done = |trials| bounds.lowest(trials) >= lattice.steps_needed(amount, trials) as f64;
    let end = first_where(1, max.unwrap_or(1 << 50), all_are_done);
    let start = first_where(1, end, may_be_done);

    let width = (bounds.highest(end) - bounds.lowest(end)) as u64 + 4;
    let waves = Waves::of(&lattice.steps, width, start, budget)?;
    let mut waiting = Vec::new();
    for trials in start..end {
        let lowest = bounds.lowest(trials).floor() as i64;
        waiting.push(waves.chance_within(trials, lowest, lattice.steps_needed(amount, trials), budget)?);
    }
    Ok(Wait::tabulated(start, waiting, max))
}

/// A gain as `base` and a random number of steps of `spacing`.
struct Lattice {
    base: u64,
    spacing: u64,
    steps: Distribution,
}

impl Lattice {
    fn of(gain: &Distribution) -> Self {
        let possible = gain.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
        let spacing = possible.fold(0, |spacing, (offset, _)| offset.gcd(&spacing)).max(1);
        let steps =
            Distribution { first: 0, chances: gain.chances.iter().copied().step_by(spacing).collect() };
        Self { base: gain.first as u64, spacing: spacing as u64, steps }
    }

    fn steps_needed(&self, amount: u64, trials: u64) -> i64 {
        amount.saturating_sub(self.base.saturating_mul(trials)).div_ceil(self.spacing) as i64
    }
}

/// Chernoff's bounds on the total of some trials, outside of which next to nobody falls.
struct Bounds {
    /// Rates of tilting, each with the logarithm of the mean of e^(rate × gain).
    tilts: Vec<(f64, f64)>,
    greatest: f64,
}

impl Bounds {
    fn of(gain: &Distribution, typical_trials: f64, budget: &mut Budget) -> Result<Self, TooCostly> {
        let greatest = (gain.chances.len() - 1) as f64;
        let mean = gain.mean();
        let best_if_normal =
            (-2.0 * LN_NEGLIGIBLE / typical_trials).sqrt() / gain.standard_deviation().max(1e-9);
        let mut tilts = Vec::new();
        for doublings in -9..=2 {
            for sign in [-1.0, 1.0] {
                budget.spend(5 * gain.chances.len())?;
                let rate = sign * libm::ldexp(best_if_normal, doublings);
                let growth = gain.iter().filter(|(_, chance)| *chance > 0.0);
                let growth = growth.map(|(value, chance)| chance * libm::expm1(rate * (value as f64 - mean)));
                tilts.push((rate, rate * mean + libm::log1p(growth.sum())));
            }
        }
        Ok(Self { tilts, greatest })
    }

    fn edges(&self, trials: u64, sign: f64) -> impl Iterator<Item = f64> {
        let tilts = self.tilts.iter().filter(move |(rate, _)| rate * sign > 0.0);
        tilts.map(move |(rate, ln_mean)| (trials as f64 * ln_mean - LN_NEGLIGIBLE) / rate)
    }

    fn lowest(&self, trials: u64) -> f64 {
        self.edges(trials, -1.0).fold(0.0, f64::max)
    }

    fn highest(&self, trials: u64) -> f64 {
        self.edges(trials, 1.0).fold(self.greatest * trials as f64, f64::min)
    }
}

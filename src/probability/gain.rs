//! A random amount, summed up in the three figures that can be built from those of its parts.

use std::hash::{Hash, Hasher};

use super::count::Count;
use super::odds::Odds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain {
    /// Of at least one.
    pub odds: Odds,
    pub mean: f64,
    pub max: u64,
}

// No figure is ever not-a-number.
impl Eq for Gain {}

impl Hash for Gain {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.odds.hit, self.odds.miss, self.mean].map(f64::to_bits).hash(state);
        self.max.hash(state);
    }
}

impl Gain {
    pub const NONE: Self = Self { odds: Odds::NEVER, mean: 0.0, max: 0 };
    pub const ONE: Self = Self { odds: Odds::ALWAYS, mean: 1.0, max: 1 };

    /// One at these odds, or none.
    pub fn one_at(odds: Odds) -> Self {
        Self { odds, mean: odds.hit, max: u64::from(odds.hit > 0.0) }
    }

    /// This and an independent other.
    pub fn plus(self, other: Self) -> Self {
        Self {
            odds: self.odds.or(other.odds),
            mean: self.mean + other.mean,
            max: self.max.saturating_add(other.max),
        }
    }

    /// The total of independent tries.
    pub fn repeated(self, times: &Count) -> Self {
        Self {
            odds: times.tries(self.odds),
            mean: self.mean * times.mean(),
            max: self.max.saturating_mul(times.max()),
        }
    }
}

/// Gains of which exactly one happens, by weight, while they are being added up.
#[derive(Clone, Copy, Debug)]
pub struct Mixture {
    pub weight: f64,
    sum: Gain,
}

impl Mixture {
    pub const EMPTY: Self = Self { weight: 0.0, sum: Gain { odds: Odds::ZERO, mean: 0.0, max: 0 } };

    pub fn of(weight: f64, gain: Gain) -> Self {
        let sum = Gain {
            odds: Odds::ZERO.plus_weighted(weight, gain.odds),
            mean: weight * gain.mean,
            max: if weight > 0.0 { gain.max } else { 0 },
        };
        Self { weight, sum }
    }

    pub fn or(self, other: Self) -> Self {
        let sum = Gain {
            odds: self.sum.odds.plus_weighted(1.0, other.sum.odds),
            mean: self.sum.mean + other.sum.mean,
            max: self.sum.max.max(other.sum.max),
        };
        Self { weight: self.weight + other.weight, sum }
    }

    pub fn odds(self) -> Odds {
        self.sum.odds.normalized()
    }

    /// The gain when all weights come to `total`, and those not added here give nothing.
    pub fn out_of(self, total: f64) -> Gain {
        Gain {
            odds: self.sum.odds.plus_weighted(total - self.weight, Odds::NEVER).normalized(),
            mean: self.sum.mean / total,
            max: self.sum.max,
        }
    }
}

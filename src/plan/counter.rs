//! A player's pity counters, and the chance that each of their values gives.

use crate::model::catalog::Featured;
use crate::probability::waiting::{Schedule, rate};
use crate::probability::{Copies, Odds, event};
use crate::runtime::bonus::Bonus;
use crate::runtime::limits::CERTAIN;
use crate::runtime::ramp::{Ramp, Slope};

/// One number in a player's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter {
    /// The rule's position in the catalog.
    pub rule: usize,
    pub counts: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Counts {
    Failures,
    /// Wins in a row that were not featured.
    UnfeaturedWins,
}

/// What one rule's win does to the counter of another.
pub type Touch = event::Touch<Counter>;

impl Counter {
    /// A number that no other counter of the catalog has.
    pub fn number(self) -> usize {
        2 * self.rule + self.counts as usize
    }
}

/// A ramp under a drop bonus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoostedRamp {
    pub ramp: Ramp,
    pub bonus: Bonus,
}

impl BoostedRamp {
    pub fn plain(ramp: Ramp) -> Self {
        Self { ramp, bonus: Bonus::NONE }
    }

    /// Wins an attempt, in the long run, when every attempt on the counter is like this one.
    pub fn rate(self) -> f64 {
        rate(&self)
    }

    /// Whether the counter makes no difference, under this bonus or any other.
    pub fn is_flat(self) -> bool {
        self.settled() == 0
    }
}

impl Schedule for BoostedRamp {
    fn odds(&self, failures: u64) -> Odds {
        let chance = self.ramp.chance(failures, self.bonus);
        Copies::of_ratio(chance.into(), CERTAIN.into()).at_least_one()
    }

    fn settled(&self) -> u64 {
        let Slope { step, after_failures } = self.ramp.slopes().last().unwrap_or_default();
        match self.ramp.hard_at {
            Some(attempt) => u64::from(attempt) - 1,
            None if self.ramp.slopes().all(|slope| slope.step == 0) => 0,
            None if step == 0 => after_failures.into(),
            None => u64::from(after_failures) + u64::from(CERTAIN.div_ceil(step)),
        }
    }
}

impl Ramp {
    pub fn flat(base: u32) -> Self {
        Self { base, ..Self::default() }
    }
}

impl Featured {
    /// The guarantee as a ramp over [`Counts::UnfeaturedWins`].
    pub fn ramp(self) -> Ramp {
        Ramp { hard_at: self.guarantee_after.map(|misses| misses + 1), ..Ramp::flat(self.chance) }
    }
}

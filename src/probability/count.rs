//! How many times something happens.

use super::odds::Odds;

/// A random whole number. What it is drawn from is private: its users only ask it questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    min: u64,
    max: u64,
}

impl Count {
    pub const ONE: Self = Self::exactly(1);

    pub const fn exactly(number: u64) -> Self {
        Self { min: number, max: number }
    }

    /// Any of `min..=max`, equally likely.
    pub fn between(min: u64, max: u64) -> Self {
        Self { min, max }
    }

    pub fn min(self) -> u64 {
        self.min
    }

    pub fn max(self) -> u64 {
        self.max
    }

    pub fn mean(self) -> f64 {
        (self.min as f64 + self.max as f64) / 2.0
    }

    /// The chance that it is `number`, given that it is no less.
    pub fn stops_at(self, number: u64) -> f64 {
        if number < self.min { 0.0 } else { 1.0 / (self.max - number + 1) as f64 }
    }

    /// The odds of a hit in this many independent tries.
    pub fn tries(self, each: Odds) -> Odds {
        each.repeated_between(self.min, self.max)
    }
}

/// A number such as 2.3 as two sure copies and a 30 % chance of a third.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Copies {
    pub sure: u64,
    pub one_more: Odds,
}

impl Copies {
    pub fn of(mean: f64) -> Self {
        Self { sure: mean as u64, one_more: Odds::of(mean.fract()) }
    }

    pub fn of_ratio(parts: u64, whole: u64) -> Self {
        let left = parts % whole;
        let one_more = Odds { hit: left as f64 / whole as f64, miss: (whole - left) as f64 / whole as f64 };
        Self { sure: parts / whole, one_more }
    }

    pub fn mean(self) -> f64 {
        self.sure as f64 + self.one_more.hit
    }

    pub fn at_least_one(self) -> Odds {
        if self.sure == 0 { self.one_more } else { Odds::ALWAYS }
    }
}

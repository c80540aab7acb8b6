//! How many times something happens.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::distribution::Distribution;
use super::odds::Odds;

/// A random whole number. What it is drawn from is private: its users only ask it questions.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    min: u64,
    max: u64,
    /// `None` if every number is as likely.
    uneven: Option<Arc<Uneven>>,
}

/// Each list starts at the lowest number.
#[derive(Debug, PartialEq)]
struct Uneven {
    exactly: Vec<f64>,
    at_least: Vec<f64>,
    mean: f64,
}

// No chance is ever not-a-number.
impl Eq for Count {}

impl Hash for Count {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.min, self.max).hash(state);
    }
}

impl Count {
    pub const ONE: Self = Self::exactly(1);

    pub const fn exactly(number: u64) -> Self {
        Self { min: number, max: number, uneven: None }
    }

    /// Any of `min..=max`, equally likely.
    pub fn between(min: u64, max: u64) -> Self {
        Self { min, max, uneven: None }
    }

    /// A value of the distribution, held within `min..=max`. Each of those must be possible.
    pub fn clamped(distribution: &Distribution, min: u64, max: u64) -> Self {
        // A distribution drops the tails that are too thin to count, but they can still happen.
        let mut exactly = vec![f64::MIN_POSITIVE; (max - min + 1) as usize];
        for (value, chance) in distribution.iter() {
            exactly[value.clamp(min as i64, max as i64) as usize - min as usize] += chance;
        }
        Self::of_chances(min, exactly)
    }

    fn of_chances(min: u64, exactly: Vec<f64>) -> Self {
        let max = min + exactly.len() as u64 - 1;
        if min == max {
            return Self::exactly(min);
        }
        let mut at_least = exactly.clone();
        for position in (1..at_least.len()).rev() {
            at_least[position - 1] += at_least[position];
        }
        let mean = min as f64 + at_least[1..].iter().sum::<f64>() / at_least[0];
        Self { min, max, uneven: Some(Arc::new(Uneven { exactly, at_least, mean })) }
    }

    /// With every number above `most` counted as `most`.
    pub fn at_most(&self, most: u64) -> Self {
        if self.max <= most {
            return self.clone();
        }
        let min = self.min.min(most);
        let below = (min..most).map(|number| self.chance_of(number));
        Self::of_chances(min, below.chain([self.chance_of_at_least(most)]).collect())
    }

    pub fn min(&self) -> u64 {
        self.min
    }

    pub fn max(&self) -> u64 {
        self.max
    }

    pub fn mean(&self) -> f64 {
        match &self.uneven {
            Some(uneven) => uneven.mean,
            None => (self.min as f64 + self.max as f64) / 2.0,
        }
    }

    /// Whether every number in its range is as likely.
    pub fn is_even(&self) -> bool {
        let is_level =
            |chances: &[f64]| chances.iter().all(|chance| (chance / chances[0] - 1.0).abs() < 1e-12);
        self.uneven.as_ref().is_none_or(|uneven| is_level(&uneven.exactly))
    }

    pub fn chance_of(&self, number: u64) -> f64 {
        match &self.uneven {
            _ if number < self.min || number > self.max => 0.0,
            Some(uneven) => uneven.exactly[(number - self.min) as usize],
            None => 1.0 / (self.max - self.min + 1) as f64,
        }
    }

    pub fn chance_of_at_least(&self, number: u64) -> f64 {
        match &self.uneven {
            _ if number <= self.min => 1.0,
            _ if number > self.max => 0.0,
            Some(uneven) => uneven.at_least[(number - self.min) as usize],
            None => (self.max - number + 1) as f64 / (self.max - self.min + 1) as f64,
        }
    }

    /// The chance that it is `number`, given that it is no less.
    pub fn stops_at(&self, number: u64) -> f64 {
        let Some(position) = number.checked_sub(self.min) else { return 0.0 };
        match &self.uneven {
            Some(uneven) => uneven.exactly[position as usize] / uneven.at_least[position as usize],
            None => 1.0 / (self.max - number + 1) as f64,
        }
    }

    /// The odds of a hit in this many independent tries.
    pub fn tries(&self, each: Odds) -> Odds {
        let Some(uneven) = &self.uneven else { return each.repeated_between(self.min, self.max) };
        let mut sum = Odds::ZERO;
        for (tries, &chance) in (self.min..).zip(&uneven.exactly) {
            sum = sum.plus_weighted(chance, each.repeated(tries));
        }
        sum.normalized()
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

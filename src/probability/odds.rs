/// The median player, the unlucky one in ten, and the unlucky one in a hundred.
pub const QUANTILES: [f64; 3] = [0.5, 0.9, 0.99];

/// The chance that something happens at least once. Both sides are kept, since `1 − x` loses a small `x`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub hit: f64,
    pub miss: f64,
}

impl Odds {
    pub const NEVER: Self = Self { hit: 0.0, miss: 1.0 };
    pub const ALWAYS: Self = Self { hit: 1.0, miss: 0.0 };
    /// Neither: where a weighted sum starts.
    pub const ZERO: Self = Self { hit: 0.0, miss: 0.0 };

    pub fn of(hit: f64) -> Self {
        Self { hit, miss: 1.0 - hit }
    }

    /// This or an independent other. `other` may be a weighted sum, and the result is then one too.
    pub fn or(self, other: Self) -> Self {
        Self {
            hit: self.hit * (other.hit + other.miss) + self.miss * other.hit,
            miss: self.miss * other.miss,
        }
    }

    pub fn plus_weighted(self, weight: f64, other: Self) -> Self {
        Self { hit: self.hit + weight * other.hit, miss: self.miss + weight * other.miss }
    }

    /// A weighted sum as the average it stands for.
    pub fn normalized(self) -> Self {
        let total = self.hit + self.miss;
        Self { hit: self.hit / total, miss: self.miss / total }
    }

    /// In this many independent tries.
    pub fn repeated(self, times: u64) -> Self {
        match times {
            0 => Self::NEVER,
            1 => self,
            _ => {
                let ln_miss = self.ln_miss() * times as f64;
                Self { hit: 0.0 - libm::expm1(ln_miss), miss: libm::exp(ln_miss) }
            }
        }
    }

    /// In a number of tries that is equally likely to be any of `min..=max`.
    pub fn repeated_between(self, min: u64, max: u64) -> Self {
        if min == max {
            return self.repeated(min);
        }
        // The sum over 0..n tries, built up by doubling n.
        let (width, mut sum, mut tries) = (max - min + 1, Self::ZERO, 0);
        for bit in (0..=width.ilog2()).rev() {
            (sum, tries) = (sum.plus_weighted(1.0, self.repeated(tries).or(sum)), tries * 2);
            if width >> bit & 1 == 1 {
                (sum, tries) = (sum.plus_weighted(1.0, self.repeated(tries)), tries + 1);
            }
        }
        self.repeated(min).or(sum.normalized())
    }

    pub fn ln_miss(self) -> f64 {
        if self.hit < 0.5 { libm::log1p(-self.hit) } else { libm::log(self.miss) }
    }

    /// The fewest tries after which at most `share` are still missing it.
    pub fn tries_until(self, share: f64) -> Option<u64> {
        // The margin keeps an exact boundary, such as 0.1² = 0.01, from rounding up a whole try.
        let tries = (libm::log(share) / self.ln_miss() * (1.0 - 1e-13)).ceil().max(1.0);
        (self.hit > 0.0 && tries < 1.8e19).then_some(tries as u64)
    }

    pub fn percentiles(self) -> [Option<u64>; 3] {
        QUANTILES.map(|quantile| self.tries_until(1.0 - quantile))
    }
}

/// Whether no more than `1 − quantile` is left, allowing for rounding at an exact boundary.
pub fn has_reached(left: f64, quantile: f64) -> bool {
    left <= (1.0 - quantile) * (1.0 + 1e-13)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_right_at_exact_boundaries() {
        assert_eq!(Odds::of(0.5).percentiles(), [Some(1), Some(4), Some(7)]);
        assert_eq!(Odds { hit: 0.9, miss: 0.1 }.percentiles(), [Some(1), Some(1), Some(2)]);
        assert_eq!(Odds::of(0.01).percentiles(), [Some(69), Some(230), Some(459)]);
        assert_eq!(Odds::ALWAYS.percentiles(), [Some(1); 3]);
        assert_eq!(Odds::NEVER.percentiles(), [None; 3]);
    }

    #[test]
    fn a_tiny_chance_keeps_its_digits() {
        let odds = Odds::of(1e-18).repeated_between(1, 100);
        assert!((odds.hit / 50.5e-18 - 1.0).abs() < 1e-12);
    }
}

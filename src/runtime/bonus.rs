//! Drop and XP bonuses: the one place where a stat becomes a multiplier.

use super::limits::CERTAIN;

/// A bonus in hundredths of a percent, from −100 % to 10,000 %.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bonus(i32);

impl Bonus {
    pub const NONE: Self = Self(0);
    /// The multiplier that changes nothing.
    pub const UNIT: u64 = 10_000;

    /// Rounds half up to 0.01 %. Not-a-number counts as no bonus.
    #[inline]
    pub fn from_pct(pct: f64) -> Self {
        if pct == 0.0 || pct.is_nan() {
            return Self::NONE;
        }
        let pct = pct.clamp(-100.0, 10_000.0);
        let floor = (pct * 100.0).floor();
        // The division gives the double that the typed halfway point reads as; `1.005 * 100.0` falls short.
        let halfway = (2.0 * floor + 1.0) / 200.0;
        Self(floor as i32 + i32::from(pct >= halfway))
    }

    pub fn from_hundredths(hundredths: i32) -> Self {
        Self(hundredths.clamp(-10_000, 1_000_000))
    }

    pub fn hundredths(self) -> i32 {
        self.0
    }

    pub fn pct(self) -> f64 {
        f64::from(self.hundredths()) / 100.0
    }

    /// `1 + bonus`, in parts of [`Self::UNIT`].
    #[inline]
    pub fn multiplier(self) -> u64 {
        ((self.0 + 10_000) as u32).into()
    }

    /// `amount × (1 + bonus)`, floored.
    #[inline]
    pub fn scale(self, amount: u64) -> u64 {
        // In two parts, since the plain product can pass 64 bits.
        (amount / Self::UNIT).saturating_mul(self.multiplier())
            + amount % Self::UNIT * self.multiplier() / Self::UNIT
    }
}

/// Billionths as a percentage.
pub fn percent(billionths: u64) -> f64 {
    billionths as f64 / f64::from(CERTAIN / 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_the_typed_decimal_half_up() {
        let cases =
            [(1.005, 101), (1.00499999999, 100), (0.29, 29), (-0.005, 0), (-0.0051, -1), (12.5, 1250)];
        for (pct, hundredths) in cases {
            assert_eq!(Bonus::from_pct(pct).hundredths(), hundredths, "{pct}");
        }
    }

    #[test]
    fn is_held_within_its_range() {
        assert_eq!(Bonus::from_pct(-250.0).scale(7), 0);
        assert_eq!(Bonus::from_pct(f64::INFINITY).scale(7), 707);
        assert_eq!(Bonus::from_pct(f64::NAN).scale(7), 7);
    }
}

//! Balance profiles: the XP band and the cap on the drop bonus.

use std::ops::RangeInclusive;

use super::bonus::Bonus;
use super::draw::{Generator, below};
use super::limits::{CERTAIN, MAX_AMOUNT};
use super::rows::ProfileRow;

/// An exact decimal: the whole part, then three groups of nine digits. Any engine with 64-bit
/// integers can multiply by it without rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factor(pub [u32; 4]);

impl Factor {
    pub const ONE: Self = Self([1, 0, 0, 0]);

    /// The floor and the ceiling of the product.
    pub fn times(self, base: u32) -> (u64, u64) {
        let [whole, fraction @ ..] = self.0.map(|part| u64::from(part) * u64::from(base));
        let mut carry = 0;
        let mut inexact = false;
        for part in fraction.into_iter().rev() {
            inexact |= !(part + carry).is_multiple_of(CERTAIN.into());
            carry = (part + carry) / u64::from(CERTAIN);
        }
        (whole + carry, whole + carry + u64::from(inexact))
    }
}

/// A balance profile. The default pays exactly the base XP and caps the drop bonus at 100 %.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub(crate) xp_min: Factor,
    pub(crate) xp_max: Factor,
    pub(crate) drop_bonus_cap: Bonus,
}

impl Default for Profile {
    fn default() -> Self {
        Self { xp_min: Factor::ONE, xp_max: Factor::ONE, drop_bonus_cap: Bonus::from_pct(100.0) }
    }
}

impl Profile {
    pub(crate) fn from_row(row: &ProfileRow) -> Self {
        Self {
            xp_min: Factor(row.xp_min.map(|part| part.get())),
            xp_max: Factor(row.xp_max.map(|part| part.get())),
            drop_bonus_cap: Bonus::from_hundredths(row.drop_bonus_cap.get()),
        }
    }

    /// The XP that a base can roll, before any bonus. Base 0 gives `0..=0`.
    pub fn xp_band(&self, base: u32) -> RangeInclusive<u32> {
        if base == 0 {
            return 0..=0;
        }
        let low = within_xp_range(self.xp_min.times(base).0);
        low..=within_xp_range(self.xp_max.times(base).1).max(low)
    }

    /// Rolls one player's XP. Always draws when `base` is above 0, even if the band is one value.
    pub fn roll_xp(&self, rng: &mut impl Generator, base: u32, xp_bonus_pct: f64) -> u32 {
        if base == 0 {
            return 0;
        }
        let (low, high) = self.xp_band(base).into_inner();
        xp_with_bonus(low + below(rng, high - low + 1), Bonus::from_pct(xp_bonus_pct))
    }

    /// A player's drop bonus, held to the profile's `drop_bonus_cap_pct`.
    pub fn cap_drop_bonus(&self, drop_bonus_pct: f64) -> f64 {
        Bonus::from_pct(drop_bonus_pct).min(self.drop_bonus_cap).pct()
    }
}

pub fn xp_with_bonus(rolled: u32, bonus: Bonus) -> u32 {
    within_xp_range(bonus.scale(rolled.into()))
}

fn within_xp_range(xp: u64) -> u32 {
    xp.clamp(1, MAX_AMOUNT.into()) as u32
}

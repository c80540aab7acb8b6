//! The one rounding that a worked-out number gets.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::resolve::chance::Rounded;
use crate::resolve::fraction::Fraction;
use crate::runtime::limits::MAX_AMOUNT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// A percentage, to billionths.
    Chance,
    /// To four decimals, and then counted in units of this many decimals.
    Weight { decimals: u32 },
    /// A count, gold or XP.
    Amount,
}

#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    Negative(f64),
    TooLarge,
    /// The number can be used, but is not quite what was worked out.
    Moved(Rounded),
}

impl Unit {
    pub const WEIGHT_DECIMALS: u32 = 4;

    pub fn noun(self) -> &'static str {
        match self {
            Self::Chance => "chance",
            Self::Weight { .. } => "weight",
            Self::Amount => "amount",
        }
    }

    /// `is_as_typed` is for a fixed number that no patch scales in this case. A weight then keeps all its decimals.
    pub fn round(self, exact: &Fraction, is_as_typed: bool) -> Result<u64, Flaw> {
        let shifted = |places: u32| exact.times(&Fraction::whole(BigInt::from(10).pow(places)));
        let whole = match self {
            Self::Amount => exact.round(),
            _ if exact.is_negative() => return Err(Flaw::Negative(exact.to_f64())),
            Self::Chance => {
                let rounded = Rounded::of_percentage(exact);
                return if rounded.moved { Err(Flaw::Moved(rounded)) } else { Ok(rounded.billionths) };
            }
            Self::Weight { decimals } if is_as_typed => shifted(decimals).round(),
            Self::Weight { decimals } => {
                shifted(Self::WEIGHT_DECIMALS).round()
                    * BigInt::from(10).pow(decimals - Self::WEIGHT_DECIMALS)
            }
        };
        if whole.is_negative() {
            return Err(Flaw::Negative(exact.to_f64()));
        }
        let largest = if self == Self::Amount { MAX_AMOUNT.into() } else { u64::MAX };
        whole.to_u64().filter(|&whole| whole <= largest).ok_or(Flaw::TooLarge)
    }
}

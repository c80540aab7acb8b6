//! Exact arithmetic. Fractions are left unreduced: on a long power, a gcd costs far more than it saves.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::model::Decimal;

#[derive(Clone, Debug, PartialEq)]
pub struct Fraction {
    pub numerator: BigInt,
    /// Positive.
    pub denominator: BigInt,
}

impl Fraction {
    pub fn whole(number: impl Into<BigInt>) -> Self {
        Self { numerator: number.into(), denominator: 1.into() }
    }

    pub fn of(decimal: Decimal) -> Self {
        let (numerator, denominator) = decimal.to_ratio();
        Self { numerator, denominator }
    }

    pub fn bits(&self) -> u64 {
        self.numerator.bits().max(self.denominator.bits())
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        self.numerator.is_negative()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let numerator = &self.numerator * &other.denominator + &other.numerator * &self.denominator;
        Self { numerator, denominator: &self.denominator * &other.denominator }
    }

    pub fn times(&self, other: &Self) -> Self {
        Self {
            numerator: &self.numerator * &other.numerator,
            denominator: &self.denominator * &other.denominator,
        }
    }

    pub fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    /// Of a fraction that is not zero.
    pub fn inverse(&self) -> Self {
        Self { numerator: &self.denominator * self.numerator.signum(), denominator: self.numerator.abs() }
    }

    pub fn reduced(&self) -> Self {
        let divisor = self.numerator.gcd(&self.denominator);
        Self { numerator: &self.numerator / &divisor, denominator: &self.denominator / divisor }
    }

    pub fn power(&self, exponent: u32) -> Self {
        Self { numerator: self.numerator.pow(exponent), denominator: self.denominator.pow(exponent) }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }

    pub fn floor(&self) -> BigInt {
        self.numerator.div_floor(&self.denominator)
    }

    pub fn ceil(&self) -> BigInt {
        Integer::div_ceil(&self.numerator, &self.denominator)
    }

    /// Half away from zero.
    pub fn round(&self) -> BigInt {
        (self.numerator.abs() * 2 + &self.denominator) / (&self.denominator * 2) * self.numerator.signum()
    }

    pub fn as_whole(&self) -> Option<BigInt> {
        let (quotient, remainder) = self.numerator.div_rem(&self.denominator);
        remainder.is_zero().then_some(quotient)
    }

    /// Correctly rounded when both parts fit a double, and within a few units of the last place otherwise.
    pub fn to_f64(&self) -> f64 {
        let [(top, up), (bottom, down)] = [&self.numerator, &self.denominator].map(|part| {
            let dropped = part.bits().saturating_sub(64);
            ((part >> dropped).to_f64().unwrap_or(f64::NAN), dropped as i32)
        });
        libm::scalbn(top / bottom, up - down)
    }
}

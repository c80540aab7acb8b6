//! Weights, as the smallest whole numbers in the same ratio.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::model::Decimal;
use crate::model::catalog::Number;
use crate::resolve::chance::Rounded;
use crate::resolve::fraction::Fraction;
use crate::runtime::limits::{CERTAIN, MAX_AMOUNT};

/// `units × 10^exponent`.
pub struct Weight {
    pub units: Number,
    pub exponent: i32,
}

impl Weight {
    pub fn typed(decimal: Decimal) -> Self {
        Self { units: Number::Fixed(decimal.digits.unsigned_abs()), exponent: decimal.exponent }
    }

    /// What divides its units in every case; 0 if they are all 0.
    fn divisor(&self) -> u64 {
        match &self.units {
            Number::Fixed(units) => *units,
            Number::Varying(lookup) => lookup.values.iter().fold(0, |divisor, units| divisor.gcd(units)),
        }
    }
}

/// Each weight's divisor, as whole numbers in the same ratio. For a fixed weight that is the weight itself.
fn reduced_divisors(weights: &[Weight]) -> Vec<BigInt> {
    let finest = weights.iter().map(|weight| weight.exponent).min().unwrap_or(0);
    let on_finest_scale =
        |weight: &Weight| weight.divisor() * BigInt::from(10).pow(weight.exponent.abs_diff(finest));
    let whole: Vec<_> = weights.iter().map(on_finest_scale).collect();
    let common = whole.iter().fold(BigInt::ZERO, |common, divisor| common.gcd(divisor));
    if common.is_zero() { whole } else { whole.into_iter().map(|divisor| divisor / &common).collect() }
}

/// `None` if their largest values total over the limit.
pub fn on_one_scale(weights: &[Weight]) -> Option<Vec<Number>> {
    let mut total: u64 = 0;
    let mut whole = Vec::new();
    for (weight, reduced) in weights.iter().zip(reduced_divisors(weights)) {
        let reduced = reduced.to_u64()?;
        let divisor = weight.divisor().max(1);
        total = total.checked_add((weight.units.largest() / divisor).checked_mul(reduced)?)?;
        whole.push(match &weight.units {
            Number::Fixed(_) => Number::Fixed(reduced),
            Number::Varying(lookup) => Number::of(
                lookup.axes.clone(),
                lookup.values.iter().map(|units| units / divisor * reduced).collect(),
            ),
        });
    }
    (total <= MAX_AMOUNT.into()).then_some(whole)
}

fn billionths(weight: &BigInt, total: &BigInt) -> Fraction {
    Fraction { numerator: weight * CERTAIN, denominator: total.clone() }
}

/// Fixed weights, to a total of 10^9 by largest remainder. Of equal remainders, the earlier option wins.
pub fn rescaled(weights: &[Weight]) -> Vec<Rounded> {
    let weights = reduced_divisors(weights);
    let total = weights.iter().sum();
    let exact: Vec<_> = weights.iter().map(|weight| billionths(weight, &total)).collect();
    let (mut shares, remainders): (Vec<_>, Vec<_>) =
        exact.iter().map(|share| share.numerator.div_rem(&total)).unzip();
    let spare = (CERTAIN - shares.iter().sum::<BigInt>()).to_usize().unwrap_or(0);
    let mut order: Vec<_> = (0..shares.len()).collect();
    order.sort_by_key(|&position| std::cmp::Reverse(&remainders[position]));
    for position in order.into_iter().take(spare) {
        shares[position] += 1;
    }
    shares.into_iter().zip(&exact).map(|(share, exact)| Rounded::to(share, exact)).collect()
}

/// The independent chances that keep a version 1 table's expected counts.
pub fn weighted_chances(weights: impl Iterator<Item = f64>, rolls: u32) -> Vec<Rounded> {
    let weights: Vec<_> = weights.map(|weight| Weight::typed(Decimal::of(weight))).collect();
    let weights = reduced_divisors(&weights);
    let total = weights.iter().sum::<BigInt>().max(1.into());
    weights.iter().map(|weight| Rounded::half_up(&billionths(&(weight * rolls), &total))).collect()
}

//! Weights, as the smallest whole numbers in the same ratio.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::chance::Rounded;
use super::fraction::Fraction;
use super::resolver::Resolver;
use crate::diagnostic::{Cursor, RuleId};
use crate::model::Decimal;
use crate::model::authored::{Gives, Notes};
use crate::model::catalog::{Choice, Pick};
use crate::runtime::limits::{CERTAIN, MAX_AMOUNT};

/// An option of a pick, or an entry of a version 1 table.
pub struct Weighted<'a> {
    pub weight: Option<f64>,
    pub gives: Gives<'a>,
    pub nothing: bool,
    pub notes: &'a Notes,
}

/// Whole numbers in the same ratio, and their total. `None` when all are zero.
fn whole_weights(weights: impl Iterator<Item = Option<f64>>) -> Option<(Vec<BigInt>, BigInt)> {
    let decimals: Vec<_> = weights.map(|weight| Decimal::of(weight.unwrap_or(1.0))).collect();
    let finest = decimals.iter().map(|decimal| decimal.exponent).min()?;
    let whole: Vec<_> = decimals.iter().map(|decimal| decimal.shifted(-finest).to_ratio().0).collect();
    let divisor = Some(whole.iter().fold(BigInt::ZERO, |divisor, weight| divisor.gcd(weight)))
        .filter(|d| !d.is_zero())?;
    let reduced: Vec<_> = whole.into_iter().map(|weight| weight / &divisor).collect();
    let total = reduced.iter().sum();
    Some((reduced, total))
}

fn billionths(weight: &BigInt, total: &BigInt, rolls: u32) -> Fraction {
    Fraction { numerator: weight * CERTAIN * rolls, denominator: total.clone() }
}

/// The independent chances that keep a version 1 table's expected counts.
pub fn weighted_chances(weights: impl Iterator<Item = Option<f64>>, rolls: u32) -> Vec<Rounded> {
    let (weights, total) = whole_weights(weights).unwrap_or_default();
    weights.iter().map(|weight| Rounded::half_up(&billionths(weight, &total, rolls))).collect()
}

/// To a total of 10^9 by largest remainder; of equal remainders, the earlier option wins.
fn rescaled(weights: &[BigInt], total: &BigInt) -> Vec<Rounded> {
    let exact: Vec<_> = weights.iter().map(|weight| billionths(weight, total, 1)).collect();
    let (mut shares, remainders): (Vec<_>, Vec<_>) =
        exact.iter().map(|share| share.numerator.div_rem(total)).unzip();
    let spare = (CERTAIN - shares.iter().sum::<BigInt>()).to_usize().unwrap_or(0);
    let mut order: Vec<_> = (0..shares.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(&remainders[index]));
    order.into_iter().take(spare).for_each(|index| shares[index] += 1);
    shares.into_iter().zip(&exact).map(|(share, exact)| Rounded::to(share, exact)).collect()
}

impl Resolver<'_> {
    /// `at` is the list.
    pub(super) fn pick(&mut self, options: &[Weighted<'_>], prefer_unowned: bool, at: &Cursor<'_>) -> Pick {
        let weights: Vec<u32> = match whole_weights(options.iter().map(|option| option.weight)) {
            None => {
                let cause =
                    if options.is_empty() { "there are no options" } else { "every weight here is 0" };
                let message = format!("{cause}, so the game would have nothing to pick");
                self.fail(
                    RuleId::ZeroWeights,
                    at.place(),
                    message,
                    "give at least one option a weight above 0",
                );
                vec![1; options.len()]
            }
            Some((weights, total)) if total <= MAX_AMOUNT.into() => {
                weights.iter().filter_map(BigInt::to_u32).collect()
            }
            Some((weights, total)) => {
                let shares = rescaled(&weights, &total);
                for (index, share) in shares.iter().enumerate() {
                    self.findings.extend(
                        share.finding(&at.index(index).key("weight"), || "this weight's share".into()),
                    );
                }
                shares.iter().map(|share| share.billionths as u32).collect()
            }
        };
        let options = options.iter().zip(weights).enumerate().map(|(index, (option, weight))| {
            let reward = self.reward(option.gives, option.nothing, false, &at.index(index));
            Choice { weight, reward, meta: option.notes.meta.clone() }
        });
        Pick { name: None, prefer_unowned, options: options.collect() }
    }
}

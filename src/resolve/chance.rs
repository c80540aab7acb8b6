//! Chances, from what was typed to billionths.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::fraction::Fraction;
use super::resolver::Resolver;
use crate::diagnostic::words::{percentage, quoted};
use crate::diagnostic::{Cursor, Finding, Place, RuleId};
use crate::model::authored::Chance;
use crate::model::{Decimal, NumberTextError};
use crate::runtime::bonus::percent;

/// Billionths in one percent, as a power of ten.
const PLACES: i32 = 7;

/// A share that was rounded to whole billionths.
#[derive(Clone, Copy, Debug)]
pub struct Rounded {
    /// Saturates, far past any limit.
    pub billionths: u64,
    /// Whether that moved it by over 0.1 % of itself.
    pub moved: bool,
}

impl Rounded {
    pub fn half_up(exact: &Fraction) -> Self {
        Self::to(exact.round(), exact)
    }

    pub fn of_percentage(exact: &Fraction) -> Self {
        Self::half_up(&exact.times(&Fraction::of(Decimal::ONE.shifted(PLACES))))
    }

    pub fn to(rounded: BigInt, exact: &Fraction) -> Self {
        let moved = (&rounded * &exact.denominator - &exact.numerator).abs() * 1000 > exact.numerator;
        Self { billionths: rounded.to_u64().unwrap_or(u64::MAX), moved }
    }

    /// `what` names the typed chance or weight.
    pub fn finding(self, place: Place, what: impl FnOnce() -> String) -> Option<Finding> {
        const FINER: &str = "chances are kept in steps of 0.0000001 %; for finer odds, put one chance behind another with `table:`";
        if !self.moved {
            return None;
        }
        Some(if self.billionths == 0 {
            let message =
                format!("{} is under one in a billion and rounds to 0, so it would never happen", what());
            Finding::new(RuleId::ChanceTooSmall, place, message, FINER)
        } else {
            let message = format!("{} ships as {}", what(), percentage(percent(self.billionths), 9));
            Finding::new(RuleId::ChanceRounded, place, message, FINER)
        })
    }
}

/// The error is a message and its help.
pub fn read_chance(chance: &Chance) -> Result<Rounded, (String, String)> {
    let (pct, divisor) = read_ratio(chance)?;
    let scaled = pct.shifted(PLACES);
    let whole = u32::try_from(scaled.exponent).ok().and_then(|places| 10_u64.checked_pow(places));
    match whole
        .and_then(|power| power.checked_mul(scaled.digits.unsigned_abs()))
        .filter(|_| divisor == Decimal::ONE)
    {
        Some(billionths) => Ok(Rounded { billionths, moved: false }),
        None => Ok(Rounded::half_up(&Fraction::of(scaled).times(&Fraction::of(divisor).inverse()))),
    }
}

/// A percentage, and what to divide it by.
fn read_ratio(chance: &Chance) -> Result<(Decimal, Decimal), (String, String)> {
    match chance {
        Chance::Number(pct) => Ok((Decimal::of(*pct), Decimal::ONE)),
        Chance::Text(text) => read_text(text),
    }
}

fn read_text(text: &str) -> Result<(Decimal, Decimal), (String, String)> {
    const FORMS: &str = "write a percentage such as `12.5` or `\"12.5%\"`, or a fraction such as `\"1/128\"`";
    let refuse = |problem: &str, help: &str| (format!("{} {problem}", quoted(text)), help.to_owned());
    let number = |part: &str| match Decimal::read(part) {
        Ok(number) if number < 0.0 => Err(refuse("is negative, which no chance can be", FORMS)),
        Ok(number) => Ok(Decimal::of(number)),
        Err(NumberTextError::Ambiguous) => {
            let [thousands, decimals] = ["", "."].map(|separator| text.replace(',', separator));
            // `1.500` would be as ambiguous.
            let ends_in_it = text.ends_with(part);
            let decimals =
                if ends_in_it { decimals.trim_end_matches('0').trim_end_matches('.') } else { &decimals };
            Err(refuse(
                "is ambiguous: the comma may mark thousands or decimals",
                &format!("write `{thousands}` or `{decimals}`"),
            ))
        }
        Err(_) if Decimal::read(text) == Err(NumberTextError::Date) => Err(refuse(
            "is a date, not a chance",
            "a spreadsheet turns `1/12` into a date; format the cell as text and retype it",
        )),
        Err(_) => Err(refuse("is not a chance", FORMS)),
    };
    let Some((wins, tries)) = text.split_once('/').or_else(|| text.split_once(" in ")) else {
        let bare = text.trim();
        return Ok((number(bare.strip_suffix('%').unwrap_or(bare))?, Decimal::ONE));
    };
    match (number(wins)?, number(tries)?) {
        (_, Decimal { digits: 0, .. }) => Err(refuse("divides by zero", FORMS)),
        _ if tries.matches('.').count() == 1
            && Decimal::has_thousands(tries.trim(), '.')
            && tries.trim().ends_with('0') =>
        {
            Err(refuse(
                "is ambiguous: the point may mark thousands or decimals",
                "write thousands with no separator",
            ))
        }
        (wins, tries) => Ok((wins.shifted(2), tries)),
    }
}

impl Resolver<'_> {
    /// As a percentage, not yet rounded.
    pub(super) fn exact_chance(&mut self, chance: &Chance, at: &Cursor<'_>) -> Option<Fraction> {
        let (pct, divisor) = read_ratio(chance)
            .map_err(|(message, help)| self.fail(RuleId::Schema, at.place(), message, help))
            .ok()?;
        Some(Fraction::of(pct).times(&Fraction::of(divisor).inverse()))
    }

    pub(super) fn chance(&mut self, chance: &Chance, at: &Cursor<'_>) -> u64 {
        match read_chance(chance) {
            Ok(rounded) => {
                if rounded.moved {
                    self.log.findings.extend(rounded.finding(at.place(), || format!("a chance of {chance}")));
                }
                rounded.billionths
            }
            Err((message, help)) => {
                self.fail(RuleId::Schema, at.place(), message, help);
                0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_rounds_half_up_to_billionths() {
        let read = |text: &str| read_chance(&Chance::Text(text.into())).map(|rounded| rounded.billionths);
        for (text, billionths) in [
            ("12.5%", 125_000_000),
            ("12,5\u{a0}%", 125_000_000),
            ("1/128", 7_812_500),
            ("1 in 3", 333_333_333),
            ("2/3", 666_666_667),
            ("0.00000005", 1),
            ("0.000000049", 0),
        ] {
            assert_eq!(read(text), Ok(billionths), "{text}");
        }
        for text in ["1,000", "1/1,000", "1/1.000"] {
            assert!(read(text).unwrap_err().0.contains("ambiguous"), "{text}");
        }
        assert!(["-5%", "1/0", "often", "", "5%%", "1/2/3"].into_iter().all(|text| read(text).is_err()));
    }
}

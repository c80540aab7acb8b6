//! Runs a formula for one case after another, exactly wherever exponents are whole.

use std::ops::Range;

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;

use super::fraction::Fraction;
use crate::diagnostic::RuleId;
use crate::model::Decimal;
use crate::model::formula::{Formula, Operator};

/// Room for a ratio of 15 digits raised to the highest level.
const MOST_BITS: u64 = 1 << 20;
/// Multiplications of one machine word by another, for all of a formula's cases.
const BUDGET: u64 = 1_500_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    DivisionByZero,
    /// A negative number to a power that is not whole.
    NotReal,
    TooLarge,
    TooCostly,
}

impl Trouble {
    /// The rule, unless it is the caller's own for a result that is no number; what a formula does; and the help.
    pub fn explain(self) -> (Option<RuleId>, &'static str, &'static str) {
        match self {
            Self::DivisionByZero => {
                (None, "divides by zero", "keep the divisor above 0, as with `max(1, …)`")
            }
            Self::NotReal => {
                (None, "takes a root of a negative number", "keep the base at 0 or above with `max(0, …)`")
            }
            Self::TooLarge => (Some(RuleId::Limit), "is too large to work with", "use smaller numbers"),
            Self::TooCostly => (
                Some(RuleId::Limit),
                "is past the limit on the digits of exact arithmetic",
                "use smaller exponents, or fewer values",
            ),
        }
    }
}

pub struct Evaluator<'f> {
    formula: &'f Formula,
    work: u64,
    /// Each `^`'s last base, exponent and result. The next level is then mostly one multiplication away.
    last_powers: FxHashMap<usize, (Fraction, u32, Fraction)>,
}

impl<'f> Evaluator<'f> {
    pub fn new(formula: &'f Formula) -> Self {
        Self { formula, work: 0, last_powers: FxHashMap::default() }
    }

    /// The result; or the trouble, and the part of the formula that met it. `name` gives the value of each name, by position.
    pub fn evaluate(
        &mut self,
        name: impl Fn(usize) -> Fraction,
    ) -> Result<Fraction, (Trouble, Range<usize>)> {
        let mut stack = Vec::new();
        for (position, operation) in self.formula.operations.iter().enumerate() {
            let result = self.step(position, &name, &mut stack).and_then(|result| self.affordable(result));
            stack.push(result.map_err(|trouble| (trouble, operation.span.clone()))?);
        }
        Ok(stack.pop().expect("a formula has a result"))
    }

    fn step(
        &mut self,
        position: usize,
        name: impl Fn(usize) -> Fraction,
        stack: &mut Vec<Fraction>,
    ) -> Result<Fraction, Trouble> {
        let mut pop = || stack.pop().expect("the parser puts operands before their operator");
        let operator = self.formula.operations[position].operator;
        let (right, left) = match operator {
            Operator::Number(number) => return Ok(Fraction::of(number)),
            Operator::Name(position) => return Ok(name(position)),
            Operator::Negate => return Ok(pop().negated()),
            Operator::Round => return Ok(Fraction::whole(pop().round())),
            Operator::Floor => return Ok(Fraction::whole(pop().floor())),
            Operator::Ceil => return Ok(Fraction::whole(pop().ceil())),
            Operator::OneIn => (pop(), Fraction::whole(100)),
            _ => (pop(), pop()),
        };
        self.work += (left.bits() / 64 + 1) * (right.bits() / 64 + 1);
        match operator {
            Operator::Add => Ok(left.plus(&right)),
            Operator::Subtract => Ok(left.plus(&right.negated())),
            Operator::Multiply => Ok(left.times(&right)),
            Operator::Divide | Operator::OneIn if right.is_zero() => Err(Trouble::DivisionByZero),
            Operator::Divide | Operator::OneIn => Ok(left.times(&right.inverse())),
            Operator::Min => Ok(std::cmp::min_by(left, right, Fraction::compare)),
            Operator::Max => Ok(std::cmp::max_by(left, right, Fraction::compare)),
            _ => self.power(position, left, &right),
        }
    }

    fn affordable(&mut self, result: Fraction) -> Result<Fraction, Trouble> {
        self.work += 200 + result.bits() / 16;
        match result.bits() > MOST_BITS {
            true if result.numerator.bits() > result.denominator.bits() + 64 => Err(Trouble::TooLarge),
            too_long if too_long || self.work > BUDGET => Err(Trouble::TooCostly),
            _ => Ok(result),
        }
    }

    fn power(&mut self, position: usize, base: Fraction, exponent: &Fraction) -> Result<Fraction, Trouble> {
        if base.is_zero() && exponent.numerator.is_negative() {
            return Err(Trouble::DivisionByZero);
        }
        let Some(exponent) = exponent.as_whole() else {
            // Cut to 15 digits, so that `8^(1/3)` is 2 and its floor is not 1.
            return match libm::pow(base.to_f64(), exponent.to_f64()) {
                _ if base.numerator.is_negative() => Err(Trouble::NotReal),
                result if result.is_finite() => Ok(Fraction::of(Decimal::of(result))),
                _ => Err(Trouble::TooLarge),
            };
        };
        let base = if base.bits() < 4096 { base.reduced() } else { base };
        let base = if exponent.is_negative() { base.inverse() } else { base };
        if base.bits() == 1 && exponent.bits() > 1 {
            return Ok(base.power(if exponent.is_even() { 2 } else { 1 }));
        }
        let times =
            exponent.abs().to_u32().filter(|&times| u64::from(times) * (base.bits() - 1) <= MOST_BITS);
        let Some(times) = times else {
            let digits = libm::log10(base.to_f64().abs()) * exponent.abs().to_f64().unwrap_or(f64::INFINITY);
            return Err(if digits > 16.0 { Trouble::TooLarge } else { Trouble::TooCostly });
        };
        let result = match self.last_powers.remove(&position) {
            Some((last_base, last_times, last))
                if last_base == base && (last_times..=2 * last_times).contains(&times) =>
            {
                self.work += (last.bits() / 64 + 1) * (u64::from(times - last_times) * base.bits() / 64);
                last.times(&base.power(times - last_times))
            }
            _ => {
                self.work += (u64::from(times) * base.bits() / 64).pow(2) / 8;
                base.power(times)
            }
        };
        self.last_powers.insert(position, (base, times, result.clone()));
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::parse::formula::parse;
    use crate::testing::{mutations, seeded};

    fn value(text: &str, level: u32) -> Result<i128, (Trouble, Range<usize>)> {
        Evaluator::new(&parse(text).unwrap())
            .evaluate(|_| Fraction::whole(level))
            .map(|value| value.round().to_i128().unwrap())
    }

    #[test]
    fn is_exact_where_doubles_are_not() {
        for (text, expected) in [
            ("round(10 * 2.5^2)", 63),
            ("ceil(100 * 1.15)", 115),
            ("ceil(100 * 1.1)", 110),
            ("floor(1 / 3 * 3)", 1),
            ("floor(8^(1/3))", 2),
            ("one_in(3) * 3", 100),
            ("2^3^2", 512),
            ("-2^2", -4),
            ("2^-1 * 8", 4),
            ("10 - 3 - 2", 5),
            ("round(-2.5)", -3),
            ("max(1, level, 3) + min(9, 8)", 15),
            ("1^(9^99) + 0^0 + (-1)^(10^30 + 1)", 1),
        ] {
            assert_eq!(value(text, 7), Ok(expected), "{text}");
        }
    }

    #[test]
    fn trouble_points_at_the_part_that_met_it() {
        assert_eq!(value("5 + 10 / (level - 2)", 2), Err((Trouble::DivisionByZero, 4..20)));
        assert_eq!(value("9^9^9^9", 1), Err((Trouble::TooLarge, 2..7)));
        assert_eq!(value("(0 - 8)^0.5", 1), Err((Trouble::NotReal, 0..11)));
        assert_eq!(value("0.5^(10^9)", 1), Err((Trouble::TooCostly, 0..10)));
    }

    /// Text, and its value at level 3 worked out in plain integers.
    fn expression() -> impl Strategy<Value = (String, i128)> {
        let leaf = prop_oneof![(0..20_i128).prop_map(|n| (n.to_string(), n)), Just(("level".to_owned(), 3))];
        leaf.prop_recursive(4, 12, 2, |inner| {
            (inner.clone(), inner, 0..5).prop_map(|((a, x), (b, y), operator)| match operator {
                0 => (format!("{a} + {b}"), x + y),
                1 => (format!("{a} - ({b})"), x - y),
                2 => (format!("({a}) * ({b})"), x * y),
                3 => (format!("floor(({a}) / (1 + ({b})^2))"), x.div_euclid(1 + y * y)),
                _ => (format!("max({a}, {b})"), x.max(y)),
            })
        })
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn agrees_with_integer_arithmetic((text, expected) in expression()) {
            prop_assert_eq!(value(&text, 3), Ok(expected));
        }

        #[test]
        fn no_text_panics_and_every_error_lies_in_it(text in prop_oneof![
            "\\PC{0,12}",
            mutations(
                &["round(100 * 1.5^level) - max(2, -level / 3)", "2^0.5"],
                &["(", ")", "^", "^9", "-", "/0", ",", ".", "e", "e308", "level", "min", "0", "é", " "],
            ),
        ]) {
            let span = match parse(&text) {
                Ok(formula) => Evaluator::new(&formula).evaluate(|_| Fraction::whole(2)).err().map(|(_, span)| span),
                Err(error) => Some(error.span),
            };
            prop_assert!(span.is_none_or(|span| text.get(span).is_some()));
        }
    }
}

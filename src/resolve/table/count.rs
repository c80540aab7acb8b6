//! How many: a band, dice, or either by the parameters.

use std::sync::Arc;

use crate::diagnostic::words::grouped;
use crate::diagnostic::{Cursor, Finding, Place, RuleId};
use crate::model::authored::{Amount, Count, Gives, Varying};
use crate::model::catalog::{Band, Number, Reward, Target, VaryingCount};
use crate::model::dice::Dice;
use crate::parse;
use crate::resolve::fraction::Fraction;
use crate::resolve::resolver::Resolver;
use crate::resolve::varying::{Expression, Reach, Unit, first_where};
use crate::runtime::limits::MAX_AMOUNT;

/// One value of `count`.
#[derive(Clone)]
struct Quantity {
    band: Band,
    dice: Option<Arc<Dice>>,
}

/// A minimum and a maximum, each under a key of its own.
pub struct WrittenBand<'b> {
    pub keys: [&'static str; 2],
    pub ends: [&'b Number; 2],
    /// False for an end that has its default.
    pub is_set: [bool; 2],
    pub blames_max: bool,
    /// Whether an end is anything but a plain number.
    pub is_worked_out: bool,
}

pub fn is_worked_out(amount: Option<&Varying<Count>>) -> bool {
    amount.is_some_and(|amount| !matches!(amount, Varying::Fixed(_)))
}

impl Resolver<'_> {
    pub(super) fn counted(
        &mut self,
        target: Target,
        gives: Gives<'_>,
        reach: &Reach,
        at: &Cursor<'_>,
    ) -> Reward {
        let end_key = if gives.count_min.is_some() { "count_min" } else { "count_max" };
        let keys =
            [(end_key, gives.count_min.or(gives.count_max).is_some()), ("count", gives.count.is_some())];
        self.at_most_one(at, &keys, "give `count`, or its two ends");
        let (count, key) = match gives.count {
            Some(count) => (self.count(count, reach, &at.key("count")), "count"),
            None => (self.count_of_ends(gives, reach, at), "count_max"),
        };
        let band = Band::between(count.min.largest(), count.max.largest());
        let varies = count.min.lookup().or(count.max.lookup()).is_some();
        // The rule itself sees two fixed ends.
        if (varies || gives.count.is_some()) && count.min.largest() == 0 {
            self.check_ever_above_zero(&count.max, key, reach, &at.value_of(key));
        }
        if varies {
            return Reward { varying_count: Some(Arc::new(count)), ..Reward::new(target, band) };
        }
        Reward { dice: count.dice.into_iter().next(), ..Reward::new(target, band) }
    }

    fn count_of_ends(&mut self, gives: Gives<'_>, reach: &Reach, at: &Cursor<'_>) -> VaryingCount {
        let mut end = |written: Option<&Varying<Count>>, key| {
            written.map_or(Number::Fixed(1), |end| self.amount(end, reach, &at.key(key)))
        };
        let min = end(gives.count_min, "count_min");
        let max = end(gives.count_max, "count_max");
        let band = WrittenBand {
            keys: ["count_min", "count_max"],
            ends: [&min, &max],
            is_set: [gives.count_min.is_some(), gives.count_max.is_some()],
            blames_max: gives.count_min.is_none(),
            is_worked_out: is_worked_out(gives.count_min) || is_worked_out(gives.count_max),
        };
        self.check_band(&band, reach, at);
        VaryingCount { min, max, which_dice: Number::Fixed(0), dice: Vec::new() }
    }

    pub(super) fn amount(&mut self, written: &Varying<Count>, reach: &Reach, at: &Cursor<'_>) -> Number {
        if let Varying::Fixed(count) = written {
            return Number::Fixed(count.0.into());
        }
        let expression = self.expression(written, at, |_, count, _| Some(Fraction::whole(count.0)));
        let amount = expression
            .and_then(|expression| self.work_out(&expression, &[], Unit::Amount, reach, &at.place()));
        amount.unwrap_or(Number::Fixed(1))
    }

    fn count(&mut self, written: &Varying<Amount>, reach: &Reach, at: &Cursor<'_>) -> VaryingCount {
        let one = Expression::Fixed(Quantity { band: Band::ONE, dice: None });
        let quantities =
            self.expression(written, at, |resolver, amount, at| resolver.quantity(amount, at)).unwrap_or(one);
        let as_it_is = |formula: &_| Expression::Formula(Arc::clone(formula));
        let min = quantities.map(&mut |quantity| Fraction::whole(quantity.band.min), as_it_is);
        let max = quantities.map(&mut |quantity| Fraction::whole(quantity.band.max), as_it_is);
        let mut dice = Vec::new();
        let mut number_dice = |quantity: &Quantity| {
            dice.extend(quantity.dice.clone());
            Fraction::whole(if quantity.dice.is_some() { dice.len() } else { 0 })
        };
        let which_dice = quantities.map(&mut number_dice, |_| Expression::Fixed(Fraction::whole(0)));

        let place = at.place();
        let mut work_out =
            |part| self.work_out(&part, &[], Unit::Amount, reach, &place).unwrap_or(Number::Fixed(1));
        let which_dice = if dice.is_empty() { Number::Fixed(0) } else { work_out(which_dice) };
        VaryingCount { min: work_out(min), max: work_out(max), which_dice, dice }
    }

    fn quantity(&mut self, amount: &Amount, at: &Cursor<'_>) -> Option<Quantity> {
        let text = &amount.0.0;
        if let Some((min, max)) = parse::dice::band(text) {
            if min > max {
                let message =
                    format!("this band runs from {min} down to {max}, so the game always uses {min}");
                self.log.findings.push(Finding::new(
                    RuleId::InvertedBand,
                    at.place(),
                    message,
                    "swap the two",
                ));
            }
            return Some(Quantity { band: Band::between(min.into(), max.into()), dice: None });
        }
        let dice = self.parsed(parse::dice::parse(text), at)?;
        let (lowest, highest) = dice.range();
        if dice.terms.is_empty() && highest < 0 {
            self.fail(
                RuleId::Schema,
                at.place(),
                "`count` cannot be negative",
                "write a number, a band such as `1-3`, or dice",
            );
            return None;
        }
        if highest > MAX_AMOUNT.into() {
            let message = format!("these dice can come to over the limit of {}", grouped(MAX_AMOUNT));
            self.fail(RuleId::Limit, at.place(), message, "use a smaller number");
            return None;
        }
        let band = Band::between(lowest.max(0) as u64, highest.max(0) as u64);
        Some(Quantity { band, dice: (!dice.terms.is_empty()).then(|| Arc::new(dice)) })
    }

    /// `at` holds the two keys. Nothing is said after a mistake, since an end may then be a stand-in.
    pub(super) fn check_band(&mut self, band: &WrittenBand<'_>, reach: &Reach, at: &Cursor<'_>) {
        let is_plainly_fine = matches!(band.ends, [Number::Fixed(min), Number::Fixed(max)] if min <= max);
        let varies = band.ends.iter().any(|end| end.lookup().is_some());
        if is_plainly_fine || (band.is_worked_out && self.log.failed) {
            return;
        }
        let Some((when, [min, max])) =
            first_where(&self.scope.params, band.ends, reach, |[min, max]| min > max)
        else {
            return;
        };
        let [min_key, max_key] = band.keys;
        let help = match band.is_set {
            [true, true] if varies => format!("raise `{max_key}` for those values, or lower `{min_key}`"),
            [true, true] => "swap the two".to_owned(),
            [true, false] => format!("`{max_key}` defaults to {max}; set it to {min} or more"),
            [false, _] => format!("`{min_key}` defaults to {min}; set it too"),
        };
        let message =
            format!("{when}`{min_key}` is {min}, above `{max_key}` at {max}, so the game always uses {min}");
        let place = at.value_of(if band.blames_max { max_key } else { min_key });
        self.log.findings.push(Finding::new(RuleId::InvertedBand, place, message, help));
    }

    pub(super) fn check_ever_above_zero(&mut self, number: &Number, key: &str, reach: &Reach, place: &Place) {
        let params = &self.scope.params;
        if !self.log.failed
            && first_where(params, [number], reach, |[value]| value > 0).is_none()
            && !reach.is_never(params)
        {
            let message = format!("this never drops, whatever the bonus: its `{key}` is always 0");
            let help = "raise it, delete it, or add `allow: [never-drops]` while it is switched off";
            self.log.findings.push(Finding::new(RuleId::NeverDrops, place.clone(), message, help));
        }
    }
}

//! One cell as a value, in the sheet's own units and with its own decimal mark.

use std::ops::Range;

use super::decimal_mark::lone_separator;
use super::draft::{Draft, Members};
use super::fields::{Field, Holds};
use super::grid::{Cell, Content};
use super::report::{Remedy, Report};
use crate::diagnostic::RuleId;
use crate::diagnostic::words::quoted;
use crate::model::Decimal;
use crate::model::settings::sheets::{ChanceUnit, DecimalMark, SheetMapping};
use crate::tree::Value;

pub const FORMULA_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

/// A cell that could not be read, and has been reported.
pub struct Unreadable;

/// The chances that were written with no unit.
#[derive(Default)]
pub struct BareChances {
    pub largest: f64,
    pub span_of_largest: Range<usize>,
    pub has_fractions: bool,
}

pub struct Values<'v> {
    mapping: &'v SheetMapping,
    /// The decimal mark that the sheet's other numbers, or else its separator, point to.
    likely_mark: DecimalMark,
    pub bare_chances: BareChances,
    pub report: &'v mut Report,
}

impl<'v> Values<'v> {
    pub fn new(mapping: &'v SheetMapping, likely_mark: DecimalMark, report: &'v mut Report) -> Self {
        Self { mapping, likely_mark, bare_chances: BareChances::default(), report }
    }

    /// Adds the cell to `members` under its field's key, or as the two ends of its range.
    pub fn read_into(&mut self, members: &mut Members, cell: &Cell, field: &Field) -> Result<(), Unreadable> {
        // Content has a key `count` for dice and formulas, but none called `gold`.
        let is_count = field.key() == "count";
        if let Some(formula) = cell.formula().filter(|_| field.holds.is_numeric()) {
            let keys = field.ends().filter(|_| !is_count).map_or(vec![field.key()], Vec::from);
            for key in keys {
                members.push((key, self.formula(cell, formula, field.holds)?));
            }
            return Ok(());
        }
        let value = self.value(cell, field)?;
        let draft = |value| Draft::scalar(value, &cell.span);
        let Some([min_key, max_key]) = field.ends().filter(|_| !(is_count && is_dice(cell.text()))) else {
            members.push((field.key(), draft(value)));
            return Ok(());
        };
        if let Some((min, max)) = whole_range(cell.text()) {
            members.extend([(min_key, draft(Value::Int(min))), (max_key, draft(Value::Int(max)))]);
        } else {
            members.push((min_key, draft(value.clone())));
            // One finding is enough for a cell that is no number.
            members.extend(value.as_number().map(|_| (max_key, draft(value))));
        }
        Ok(())
    }

    /// Its span is such that a position in the formula is the same position in the cell.
    fn formula(&mut self, cell: &Cell, formula: &str, holds: Holds) -> Result<Draft, Unreadable> {
        let brace = cell.span.start + usize::from(cell.indent);
        let unit = self.mapping.chances.filter(|unit| holds == Holds::Chance && *unit != ChanceUnit::PERCENT);
        let (text, start) = match unit {
            None => (formula.trim().to_owned(), brace + 1 + formula.len() - formula.trim_start().len()),
            Some(ChanceUnit::OneIn) => {
                let message = "this sheet's `chances` are one in so many, which a formula cannot give";
                let help = "write a number, or move this entry to YAML and use `one_in` there";
                return self.refuse(RuleId::NotUnderstood, cell, message.into(), help);
            }
            Some(_) if formula.contains("one_in") => {
                let message = "`one_in` gives a percentage, but this sheet's `chances` are in another unit";
                let help = "divide the number that means certain instead";
                return self.refuse(RuleId::NotUnderstood, cell, message.into(), help);
            }
            Some(ChanceUnit::OutOf(certain)) => (format!("({formula}) * 100 / {certain}"), brace),
        };
        let span = start.min(cell.span.end)..cell.span.end;
        Ok(Draft::map(vec![("formula", Draft::scalar(Value::text(&text), &span))], &cell.span))
    }

    /// Text that is no number stays text, for the schema to explain.
    pub fn value(&mut self, cell: &Cell, field: &Field) -> Result<Value, Unreadable> {
        if matches!(cell.content, Content::Broken(_)) || FORMULA_ERRORS.contains(&cell.text()) {
            let message = format!("this cell has no value: it holds {}", quoted(&cell.shown()));
            return self.refuse(RuleId::Schema, cell, message, "fix the formula, then recalculate and save");
        }
        match (field.holds, &cell.content) {
            (Holds::Name | Holds::Names, Content::Date(date)) if field.name != "note" => {
                let message = format!("the spreadsheet turned this name into the date {date}");
                self.refuse(RuleId::Schema, cell, message, "format the column as text and retype it")
            }
            (Holds::Name, _) => Ok(Value::text(&cell.shown())),
            (Holds::Names, _) => Ok(names(&cell.shown())),
            (Holds::Flag, _) => Ok(flag(&cell.shown())),
            (holds, _) => self.numeric(cell, holds),
        }
    }

    fn refuse<T>(&mut self, rule: RuleId, cell: &Cell, message: String, help: &str) -> Result<T, Unreadable> {
        self.report.doubt(rule, &cell.span, message, help);
        Err(Unreadable)
    }

    fn numeric(&mut self, cell: &Cell, holds: Holds) -> Result<Value, Unreadable> {
        match (holds, &cell.content) {
            (_, Content::Text(text)) => self.typed(cell, text, holds),
            (_, Content::Date(date)) => Ok(Value::text(date)),
            (_, &Content::Bool(flag)) => Ok(Value::Bool(flag)),
            (_, Content::EmptyResult) => {
                let message = "this formula gives empty text, which is neither a number nor a blank cell";
                let help = "make it give a number, such as 0 for never, or clear the cell";
                self.refuse(RuleId::NotUnderstood, cell, message.into(), help)
            }
            (Holds::Chance, &Content::Number(number)) => Ok(self.bare_chance(cell, number)),
            (Holds::Chance, &Content::Fraction(share)) => Ok(share_as_chance(share)),
            (Holds::Chance, Content::Ratio { .. }) => Ok(Value::text(&cell.shown())),
            (Holds::Chance | Holds::Number, &Content::Percent(pct)) => Ok(Value::number(pct)),
            (Holds::Number, &Content::Ratio { top, bottom }) => Ok(Value::number(top / bottom)),
            (
                Holds::Whole | Holds::Number,
                &(Content::Number(number) | Content::Fraction(number) | Content::Labelled(number)),
            ) => Ok(Value::number(number)),
            _ => {
                let shown = quoted(&cell.shown());
                let message =
                    format!("this cell holds {shown}, but its number format leaves unclear what that means");
                let help =
                    "format it as a plain number; a chance may also be a percentage, or text like `1/64`";
                self.refuse(RuleId::NotUnderstood, cell, message, help)
            }
        }
    }

    fn typed(&mut self, cell: &Cell, text: &str, holds: Holds) -> Result<Value, Unreadable> {
        let digits = if holds == Holds::Number { text.trim_end_matches('%') } else { text };
        let number = match lone_separator(digits) {
            Some(separator) => Some(self.with_separator(cell, digits, separator, holds)?),
            None => Decimal::read(digits).ok(),
        };
        Ok(match number {
            Some(number) if holds == Holds::Chance => self.bare_chance(cell, number),
            Some(number) => Value::number(number),
            None => Value::text(text),
        })
    }

    /// Reads a number such as `2.500`, which is either two and a half or in the thousands.
    fn with_separator(
        &mut self,
        cell: &Cell,
        digits: &str,
        separator: DecimalMark,
        holds: Holds,
    ) -> Result<f64, Unreadable> {
        let is_plainly_a_point = separator == DecimalMark::Point
            && self.likely_mark == DecimalMark::Point
            && holds != Holds::Whole;
        let Some(mark) = self.mapping.decimal.or(is_plainly_a_point.then_some(DecimalMark::Point)) else {
            let name = if separator == DecimalMark::Point { "point" } else { "comma" };
            let message =
                format!("{} is ambiguous: the {name} may mark thousands or decimals", quoted(digits));
            let help = "write thousands with no separator, or set `decimal` to the sheet's decimal mark";
            self.report.doubt(RuleId::Schema, &cell.span, message, help);
            self.report.settled_by(Remedy::Decimal(self.likely_mark));
            return Err(Unreadable);
        };
        let plain = digits.replace(['.', ','], if mark == separator { "." } else { "" });
        Ok(plain.parse().unwrap_or(f64::NAN))
    }

    fn bare_chance(&mut self, cell: &Cell, number: f64) -> Value {
        let bare = &mut self.bare_chances;
        bare.has_fractions |= number.fract() != 0.0;
        if number > bare.largest {
            bare.largest = number;
            bare.span_of_largest = cell.span.clone();
        }
        let unit = self.mapping.chances.unwrap_or(ChanceUnit::PERCENT);
        let ChanceUnit::OutOf(certain) = unit else { return Value::text(&format!("1/{number}")) };
        match unit.places_to_percent() {
            _ if !number.is_finite() || number <= 0.0 => Value::number(number),
            Some(0) => Value::number(number),
            Some(places) => Value::number(Decimal::of(number).shifted(places).to_f64()),
            None => Value::text(&format!("{number}/{certain}")),
        }
    }
}

/// As the fraction that the cell shows, since a third has no exact decimal.
fn share_as_chance(share: f64) -> Value {
    const LARGEST_DENOMINATOR: u32 = 10_000;
    let is_whole = |number: f64| number >= 0.5 && (number - number.round()).abs() < number * 1e-13;
    let denominators = (1..=LARGEST_DENOMINATOR).map(f64::from).chain([(1.0 / share).round()]);
    match denominators.into_iter().find(|bottom| is_whole(share * bottom)) {
        Some(bottom) => Value::text(&format!("{}/{bottom}", (share * bottom).round())),
        None => Value::number(Decimal::of(share).shifted(2).to_f64()),
    }
}

/// Even with a mistake in them, which is then explained as one in dice.
fn is_dice(text: &str) -> bool {
    let mut after_each_d = text.split(['d', 'D']).skip(1);
    after_each_d
        .any(|sides| sides.starts_with(|first: char| first.is_ascii_digit() || first == '%' || first == 'F'))
}

fn whole_range(text: &str) -> Option<(i64, i64)> {
    let (min, max) = text.split_once(['-', '–', '~']).or_else(|| text.split_once(".."))?;
    Some((min.trim().parse().ok()?, max.trim().parse().ok()?))
}

fn names(text: &str) -> Value {
    let names = text.split([',', ';', '|']).map(str::trim).filter(|name| !name.is_empty());
    Value::List(names.map(Value::text).collect())
}

fn flag(text: &str) -> Value {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Value::Bool(true),
        "false" | "no" | "n" | "0" => Value::Bool(false),
        _ => Value::text(text),
    }
}

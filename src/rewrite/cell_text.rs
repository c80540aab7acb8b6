//! A value as a cell of a CSV or TSV, with the sheet's own decimal mark and unit of chances.

use super::refusal::Refusal;
use super::write;
use crate::model::Decimal;
use crate::model::settings::sheets::{ChanceUnit, DecimalMark, SheetMapping};
use crate::parse::Format;
use crate::parse::sheet::{Header, Row};
use crate::tree::Value;

pub const KEEP_THE_WEIGHTS: &str =
    "use `migrate --exact`, or set `weights = \"pick\"`, which leaves the weights as they are";

pub struct CellWriter {
    separator: char,
    decimal: DecimalMark,
    unit: ChanceUnit,
}

impl CellWriter {
    pub fn new(rows: &[Row], separator: u8, header: &Header, mapping: &SheetMapping) -> Self {
        let odds_in = |row| ["weight", "chance_pct"].map(|field| header.cell(row, field));
        let mut odds = rows[header.row + 1..].iter().flat_map(odds_in).flatten();
        // A decimal comma is only safe where the sheet is known to use them.
        let has_commas = separator != b',' && odds.any(|cell| cell.text().contains(','));
        let in_use = if has_commas { DecimalMark::Comma } else { DecimalMark::Point };
        Self {
            separator: separator.into(),
            decimal: mapping.decimal.unwrap_or(in_use),
            unit: mapping.chances.unwrap_or(ChanceUnit::PERCENT),
        }
    }

    pub fn literal(&self, key: &str, value: &Value) -> Result<String, Refusal> {
        let text = match value.as_number() {
            Some(pct) if key == "chance_pct" => self.number(self.in_own_unit(pct)?),
            Some(number) => self.number(number),
            None => value.as_text().map_or_else(|| write::inline(value, Format::Json), str::to_owned),
        };
        let needs_quotes = text.contains([self.separator, '"', '\r', '\n']);
        Ok(if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text })
    }

    fn number(&self, number: f64) -> String {
        let mark = if self.decimal == DecimalMark::Comma { ',' } else { '.' };
        let mut text = number.to_string().replace('.', &mark.to_string());
        // `12,125` would read as ambiguous, as would `12.125` between semicolons.
        if Decimal::has_thousands(&text, mark) && (mark == ',' || self.separator == ';') {
            text.push('0');
        }
        text
    }

    fn in_own_unit(&self, pct: f64) -> Result<f64, Refusal> {
        if self.unit == ChanceUnit::PERCENT {
            return Ok(pct);
        }
        let ChanceUnit::OutOf(certain) = self.unit else {
            return Err(Refusal::new(
                "a chance cannot be written exactly as one in so many",
                KEEP_THE_WEIGHTS,
            ));
        };
        let Some(places) = self.unit.places_to_percent() else {
            let reason = format!("a chance out of {certain} cannot be written exactly");
            return Err(Refusal::new(reason, KEEP_THE_WEIGHTS));
        };
        let number = Decimal::of(pct).shifted(-places).to_f64();
        if number > certain {
            let reason = format!("a chance would be {number}, and this sheet's run from 0 to {certain}");
            return Err(Refusal::new(reason, KEEP_THE_WEIGHTS));
        }
        Ok(number)
    }
}

//! Doubts about the unit of a sheet's bare chances, from its header and from their size.

use super::grid::Sheet;
use super::header::Header;
use super::report::{Remedy, Report};
use super::values::BareChances;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{RuleId, fold};
use crate::model::settings::sheets::{ChanceUnit, SheetMapping};

/// The usual numbers for certain, beside powers of ten.
const BINARY_UNITS: [f64; 5] = [255.0, 256.0, 1024.0, 65_535.0, 65_536.0];

/// In lower case and with no spaces.
const NAMED_UNITS: [(&str, f64); 3] = [
    ("‰ permille perthousand promille 千分 천분", 1e3),
    ("‱ permyriad pertenthousand basispoint 万分 萬分 만분", 1e4),
    ("permillion 百万分 백만분", 1e6),
];

/// Bare chances are percentages unless a setting says otherwise.
pub fn check(
    sheet: &Sheet,
    header: &Header,
    mapping: &SheetMapping,
    bare: &BareChances,
    report: &mut Report,
) {
    if mapping.chances.is_some() || bare.largest == 0.0 {
        return;
    }
    let title = title_of_chances(sheet, header);
    let doubt = doubt_from_header(title, bare).or_else(|| doubt_from_size(title, mapping, bare));
    let Some((message, unit)) = doubt else { return };
    let help =
        "set `chances` to `\"percent\"`, `\"fraction\"`, `\"one_in\"`, or the number that means certain";
    report.doubt(RuleId::FractionalChances, &bare.span_of_largest, message, help);
    report.settled_by(Remedy::Chances(unit));
}

pub fn title_of_chances<'s>(sheet: &'s Sheet, header: &Header) -> &'s str {
    header.cell(&sheet.rows[header.row], "chance_pct").map_or("", |title| title.text())
}

fn doubt_from_header(title: &str, bare: &BareChances) -> Option<(String, ChanceUnit)> {
    let unit = stated_by(title)?;
    let meaning = match unit {
        ChanceUnit::PERCENT => return None,
        ChanceUnit::FRACTION if bare.largest > 1.0 => return None,
        ChanceUnit::OutOf(certain) => format!("out of {}", grouped(certain)),
        ChanceUnit::OneIn => "one in so many".to_owned(),
    };
    Some((format!("this chance is read as a percentage, but {} says {meaning}", quoted(title)), unit))
}

fn doubt_from_size(title: &str, mapping: &SheetMapping, bare: &BareChances) -> Option<(String, ChanceUnit)> {
    let says_percent =
        title.contains('%') || ["pct", "percent"].iter().any(|word| fold(title).contains(word));
    // In a sheet written for lootc, 250 is two sure copies and half a chance of a third.
    let is_foreign = !mapping.columns.is_empty();
    let is_huge = bare.largest >= 1000.0 && !bare.has_fractions && !says_percent;
    let (message, by_size) = if bare.largest <= 1.0 && (is_foreign || !says_percent) {
        let message = "no chance here is over 1, yet they are read as percentages: if 1 means certain, \
                       every figure is 100 times too small";
        (message.to_owned(), ChanceUnit::FRACTION)
    } else if is_huge || (is_foreign && bare.largest > 100.0) {
        let largest = grouped(bare.largest);
        let message =
            format!("this chance is read as {largest} %, but the sheet may count out of more than 100");
        (message, unit_holding(bare.largest))
    } else {
        return None;
    };
    // Programs call any chance `percent`, but a person who writes the sign means it.
    let stated = stated_by(title).filter(|&unit| unit == ChanceUnit::PERCENT && bare.largest < 1000.0);
    Some((message, stated.unwrap_or(by_size)))
}

/// The smallest usual unit in which `largest` is no more than certain.
fn unit_holding(largest: f64) -> ChanceUnit {
    let power_of_ten = (3..=15).map(|power| 10_u64.pow(power) as f64).find(|&certain| certain >= largest);
    ChanceUnit::OutOf(power_of_ten.filter(|_| !BINARY_UNITS.contains(&largest)).unwrap_or(largest))
}

/// As in `Chance ‰`, `Rate (per 10,000)`, `Odds 0-255` or `Rarity (1 in X)`.
pub fn stated_by(title: &str) -> Option<ChanceUnit> {
    let compact = title.to_lowercase().replace([' ', '_', ','], "");
    let is_named = |(names, _): &&(&str, f64)| names.split(' ').any(|name| compact.contains(name));
    let named = NAMED_UNITS.iter().rfind(is_named).map(|&(_, certain)| certain);
    if let Some(certain) = named.or_else(|| numbered_unit(&compact)) {
        return Some(ChanceUnit::OutOf(certain));
    }
    if compact.contains('%') {
        return Some(ChanceUnit::PERCENT);
    }
    let ending = compact.trim_end_matches([')', ']', '.', '…']);
    let says_one_in = ["1in", "onein", "1/", "1:"]
        .iter()
        .any(|lead| ["x", "n", "?"].iter().any(|blank| ending.ends_with(&format!("{lead}{blank}"))));
    (says_one_in || ending.ends_with("1in") || ending.ends_with("onein")).then_some(ChanceUnit::OneIn)
}

fn numbered_unit(compact: &str) -> Option<f64> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    for lead in ["per", "outof", "/", "0-", "0–", "0~", "0.."] {
        let Some((before, after)) = compact.rsplit_once(lead) else { continue };
        let is_range = lead.starts_with('0');
        let digits = after.split(|letter| !is_digit(letter)).next().unwrap_or_default();
        let Ok(certain) = digits.parse::<f64>() else { continue };
        // `per 10 kills` and `level 20-100` are not units.
        let is_large_enough = certain >= 100.0 || (is_range && certain == 1.0);
        let is_usual = digits.trim_end_matches('0') == "1" || BINARY_UNITS.contains(&certain);
        if is_large_enough && is_usual && !(is_range && before.ends_with(is_digit)) {
            return Some(certain);
        }
    }
    None
}

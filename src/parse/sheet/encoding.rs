//! The warning for a sheet that is not Unicode and has no `encoding`.

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::grid::{Row, Sheet};
use super::report::{Remedy, Report};
use crate::diagnostic::RuleId;
use crate::diagnostic::words::{listed, quoted};

/// Shows one word as several encodings read it, since only a person can tell which is right.
pub fn report_assumed(sheet: &Sheet, report: &mut Report) {
    let mut cells = sheet.rows.iter().flat_map(Row::filled);
    let Some(cell) = cells.find(|cell| !cell.text().is_ascii()) else { return };
    let word = cell.text().split(' ').find(|word| !word.is_ascii()).unwrap_or_default();
    let bytes = WINDOWS_1252.encode(word).0;
    let mut readings = Vec::new();
    for encoding in [WINDOWS_1250, WINDOWS_1251, SHIFT_JIS, GBK, EUC_KR] {
        let reading = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        if let Some(reading) = reading.filter(|reading| reading != word) {
            readings.push(format!("{} in `{}`", quoted(&reading), encoding.name().to_lowercase()));
        }
    }
    let message =
        format!("this file is not Unicode, so it is read as Windows-1252, which gives {}", quoted(word));
    let mut help = "save it as UTF-8, or set `encoding`".to_owned();
    if !readings.is_empty() {
        help = format!("{help}: the same word is {}", listed(readings, "or"));
    }
    report.remark(RuleId::AssumedEncoding, &cell.span, message, &help).settled_by(Remedy::Encoding);
}

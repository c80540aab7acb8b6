//! Spreadsheets as content: one row an entry, or one row an item.
//!
//! `delimited` and `workbook` make a `grid` of cells. `file` finds each sheet's `mapping` and `header`, and
//! `translate` makes a document of its rows. Whatever is not understood goes in a `report`, for which
//! `cure` works out the settings.

mod body;
mod cure;
mod decimal_mark;
pub mod delimited;
mod draft;
mod encoding;
mod entry_cells;
mod fields;
mod file;
mod gathered;
mod grid;
mod guess;
mod header;
mod header_check;
mod labels;
mod mapping;
mod number_format;
mod report;
mod tables;
mod translate;
mod unit;
mod values;
mod vocabulary;
mod workbook;

use std::sync::Arc;

use self::draft::Draft;
pub use self::fields::Scope;
pub use self::file::{MappedSheet, mapping_of_delimited};
use self::grid::Origin;
pub use self::grid::{Cell, Row, Sheet};
pub use self::header::{Column, Header};
pub use self::mapping::check_mappings;
use self::report::Report;
use self::workbook::Workbook;
use super::outline::{CellSpan, Outline};
use super::syntax_error::SyntaxError;
use super::{Decoded, Reader, pitfalls};
use crate::diagnostic::Encoding;

/// A CSV or TSV, with the separator under which most of its header makes sense.
pub fn read_delimited(reader: Reader<'_>, text: &str) -> Result<Sheet, SyntaxError> {
    let mapping = mapping_of_delimited(reader).cloned().unwrap_or_default();
    let read_columns = |rows: &[Row]| Header::find(rows, &mapping).map_or(0, |header| header.columns.len());
    let familiar_columns = |rows: &[Row]| rows.iter().map(guess::familiar_titles).max().unwrap_or(0);
    let separator = delimited::separator(text, read_columns)
        .or_else(|| delimited::separator(text, familiar_columns))
        .unwrap_or(b',');
    let rows = if mapping.skip { Vec::new() } else { delimited::rows(text, separator, reader.capacity())? };
    Ok(Sheet { name: reader.source.stem().into_owned(), rows, separator: Some(separator) })
}

pub fn decode_delimited(reader: Reader<'_>) -> Result<Decoded, SyntaxError> {
    let (text, encoding) = reader.sound_text()?;
    let sheet = read_delimited(reader, &text)?;
    // A sheet that is skipped has no rows, and may hold anything.
    if !sheet.rows.is_empty() {
        pitfalls::check_delimited(&text)?;
    }
    Ok(decode(reader, &[sheet], Some(encoding)))
}

pub fn decode_workbook(reader: Reader<'_>) -> Result<Decoded, SyntaxError> {
    let workbook = workbook::read(&reader.source.bytes, reader.capacity())?;
    Ok(decode(reader, &workbook.sheets, None))
}

pub fn outline_delimited(reader: Reader<'_>) -> Outline {
    let text = reader.text().0.into_owned();
    match read_delimited(reader, &text) {
        Ok(sheet) => outline(reader, vec![sheet], text),
        Err(_) => Outline::new(text, Vec::new()),
    }
}

pub fn outline_workbook(reader: Reader<'_>) -> Outline {
    match workbook::read(&reader.source.bytes, reader.capacity()) {
        Ok(Workbook { sheets, text }) => outline(reader, sheets, text),
        Err(_) => Outline::default(),
    }
}

/// `encoding` is that of a CSV or TSV.
fn decode(reader: Reader<'_>, sheets: &[Sheet], encoding: Option<Encoding>) -> Decoded {
    let all: Vec<_> = sheets.iter().map(|sheet| MappedSheet::new(reader, sheet)).collect();
    let mut of_file = Report::new(reader.file);
    MappedSheet::check_sheet_names(reader, &all, &mut of_file);
    let mut decoded = Decoded { findings: of_file.findings, ..Decoded::default() };
    for mapped in &all {
        let mut report = Report::new(reader.file);
        decoded.documents.extend(mapped.translate(reader, &all, &mut report).map(Draft::into_value));
        if encoding == Some(Encoding::AssumedWindows1252) {
            encoding::report_assumed(mapped.sheet, &mut report);
        }
        mapped.attach_cure(&mut report);
        decoded.findings.append(&mut report.findings);
    }
    decoded
}

/// `text` is what the cells' spans point into.
fn outline(reader: Reader<'_>, sheets: Vec<Sheet>, text: String) -> Outline {
    let all: Vec<_> = sheets.iter().map(|sheet| MappedSheet::new(reader, sheet)).collect();
    let drafts: Vec<_> = all
        .iter()
        .filter_map(|mapped| mapped.translate(reader, &all, &mut Report::new(reader.file)))
        .collect();
    let is_workbook = sheets.iter().all(|sheet| sheet.separator.is_none());
    let cells = sheets.into_iter().flat_map(cell_spans).collect();
    let spots = drafts.into_iter().map(Draft::into_spot).collect();
    Outline { cells, is_workbook, ..Outline::new(text, spots) }
}

fn cell_spans(sheet: Sheet) -> Vec<CellSpan> {
    let name: Arc<str> = sheet.name.into();
    let mut spans = Vec::new();
    for row in sheet.rows {
        // A finding about a row is at its first cell, even a blank one.
        let follows_a_blank = |cell: &Cell| cell.origin == Origin::Own && cell.span.start > row.span.start;
        if row.cells.first().is_some_and(follows_a_blank) {
            let span = row.span.start..row.span.start;
            spans.push(CellSpan { span, sheet: name.clone(), row: row.number, column: 0 });
        }
        for cell in row.cells.into_iter().filter(|cell| cell.origin == Origin::Own) {
            spans.push(CellSpan {
                span: cell.span,
                sheet: name.clone(),
                row: row.number,
                column: cell.column,
            });
        }
    }
    spans
}

//! Spreadsheets as content: one row an entry, or one row an item.

mod columns;
pub mod delimited;
mod rows;
mod workbook;

use std::ops::Range;

pub use self::columns::Header;
use super::outline::{CellSpan, Outline, Placed};
use super::syntax_error::SyntaxError;
use super::{Decoded, Reader};
use crate::diagnostic::fold;
use crate::model::settings::SettingError;
use crate::model::settings::sheets::SheetMapping;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Trimmed; empty for a blank cell.
    Text(String),
    Number(f64),
    /// Formatted as a percentage; holds what the cell shows, so 12.5 for 0.125.
    Percent(f64),
    Bool(bool),
    Date(String),
    /// A formula's error, or a formula that was never calculated.
    Broken(String),
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub content: Content,
    pub column: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// From 0, as the sheet counts them.
    pub number: usize,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub name: String,
    /// The readers leave out blank ones.
    pub rows: Vec<Row>,
}

impl Cell {
    pub fn text(&self) -> &str {
        if let Content::Text(text) = &self.content { text } else { "" }
    }

    pub fn is_blank(&self) -> bool {
        matches!(&self.content, Content::Text(text) if text.is_empty())
    }
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(Cell::is_blank)
    }

    /// Whether it starts as a footer that sums the rows above does.
    pub fn is_total(&self) -> bool {
        self.filled().next().is_some_and(|first| {
            ["total", "totals", "sum", "grandtotal"].contains(&fold(first.text()).as_str())
        })
    }

    pub fn span(&self) -> Range<usize> {
        self.cells
            .first()
            .zip(self.cells.last())
            .map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }
}

pub fn check_mappings(_: &[SheetMapping]) -> Result<(), SettingError> {
    Ok(())
}

pub fn read_delimited(reader: Reader<'_>, text: &str) -> Result<(Decoded, Outline), SyntaxError> {
    let (rows, _) = delimited::read(text)?;
    translate(reader, &[Sheet { name: reader.source.stem().into_owned(), rows }], text.to_owned())
}

pub fn read_workbook(reader: Reader<'_>) -> Result<(Decoded, Outline), SyntaxError> {
    let (sheets, text) = workbook::read(&reader.source.bytes)?;
    let (decoded, outline) = translate(reader, &sheets, text)?;
    Ok((decoded, Outline { is_workbook: true, ..outline }))
}

/// A sheet with no header is someone's notes, unless no sheet has one.
fn translate(reader: Reader<'_>, sheets: &[Sheet], text: String) -> Result<(Decoded, Outline), SyntaxError> {
    let (mut decoded, mut spots) = (Decoded::default(), Vec::new());
    for sheet in sheets {
        let Some(header) = Header::find(&sheet.rows) else { continue };
        // A lone sheet is mostly called `Sheet1`, so the file's name says more.
        let default_id = if sheets.len() == 1 { reader.source.stem() } else { sheet.name.as_str().into() };
        let Placed { value, spot } =
            rows::translate(sheet, &header, &default_id, reader.file, &mut decoded.findings);
        decoded.documents.push(value);
        spots.push(spot);
    }
    if spots.is_empty() && sheets.iter().any(|sheet| !sheet.rows.is_empty()) {
        let help = "add a row with `table`, `item` and `chance_pct`, or `id` and `name` for items; \
                    if this file is not content, list it under `exclude` in lootc.toml";
        return Err(SyntaxError::new(0..0, "this sheet has no header row that lootc knows", help));
    }
    let mut cells = Vec::new();
    for sheet in sheets {
        let name: std::sync::Arc<str> = sheet.name.as_str().into();
        for row in &sheet.rows {
            let span = |cell: &Cell| CellSpan {
                span: cell.span.clone(),
                sheet: name.clone(),
                row: row.number,
                column: cell.column,
            };
            cells.extend(row.filled().map(span));
        }
    }
    Ok((decoded, Outline { cells, ..Outline::new(text, spots) }))
}

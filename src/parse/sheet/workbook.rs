//! xlsx. Its cells are also written out as text, so that a finding has a line to show.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::{Cell, Content, Row, Sheet};
use crate::diagnostic::MAX_FILE_BYTES;
use crate::model::Decimal;
use crate::parse::syntax_error::SyntaxError;

type Workbook<'b> = Xlsx<Cursor<&'b [u8]>>;

pub fn read(bytes: &[u8]) -> Result<(Vec<Sheet>, String), SyntaxError> {
    if unpacked_size(bytes).map_err(unreadable)? > MAX_FILE_BYTES as u64 {
        return Err(SyntaxError::limit(
            0..0,
            "this workbook unpacks to over the limit of 64 MiB",
            "split it into several",
        ));
    }
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut text) = (Vec::new(), String::new());
    for name in workbook.sheet_names() {
        let contents = match contents(&mut workbook, &name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            contents => contents.map_err(unreadable)?,
        };
        let mut rows = Vec::<Row>::new();
        for ((number, column), content) in contents {
            let starts_row = rows.last().is_none_or(|row| row.number != number as usize);
            rows.extend(starts_row.then(|| Row { number: number as usize, cells: Vec::new() }));
            text.push_str(if starts_row { "\n" } else { " | " });
            let start = text.len();
            text.push_str(&shown(&content).replace(['\r', '\n'], " "));
            let cell = Cell { content, column: column as usize, span: start..text.len() };
            rows.last_mut().into_iter().for_each(|row| row.cells.push(cell.clone()));
        }
        rows.retain(|row| !row.is_blank());
        sheets.push(Sheet { name, rows });
    }
    Ok((sheets, text))
}

fn unreadable(error: impl std::fmt::Display) -> SyntaxError {
    let help = "save it again as an Excel workbook (.xlsx), with no password";
    SyntaxError::new(0..0, format!("this is not a readable workbook: {error}"), help)
}

/// Measured by unpacking, since the sizes that an archive declares may be false. Pictures are never read.
fn unpacked_size(bytes: &[u8]) -> io::Result<u64> {
    let (mut archive, mut size) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        if !part.name_raw().starts_with(b"xl/media/") {
            size +=
                io::copy(&mut part.take((MAX_FILE_BYTES as u64 + 1).saturating_sub(size)), &mut io::sink())?;
        }
    }
    Ok(size)
}

/// By row and column. Read cell by cell, since one stray far cell would make a dense range huge.
fn contents(workbook: &mut Workbook<'_>, sheet: &str) -> Result<BTreeMap<(u32, u32), Content>, XlsxError> {
    let mut contents = BTreeMap::new();
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let number = |number: f64| match format {
            Some(format) if number.is_finite() && scales_to_percent(&format.format_code) => {
                Content::Percent(Decimal::of(number).shifted(2).to_f64())
            }
            _ => Content::Number(number),
        };
        let content = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Int(whole) => number(*whole as f64),
            DataRef::Float(fraction) => number(*fraction),
            DataRef::String(text) => Content::Text(text.trim().to_owned()),
            DataRef::SharedString(text) => Content::Text(text.trim().to_owned()),
            DataRef::Bool(flag) => Content::Bool(*flag),
            DataRef::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                Content::Date(format!("{year}-{month:02}-{day:02}"))
            }
            DataRef::DateTime(moment) => Content::Date(moment.as_f64().to_string()),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Content::Date(text.clone()),
            DataRef::Error(error) => Content::Broken(error.to_string()),
        };
        contents.insert(cell.get_position(), content);
    }
    drop(cells);
    // A formula that was never calculated has no value, and must not pass for a blank cell.
    let mut formulas = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = formulas.next_formula()? {
        if !cell.get_value().is_empty() {
            contents
                .entry(cell.get_position())
                .or_insert_with(|| Content::Broken(format!("={}", cell.get_value())));
        }
    }
    Ok(contents)
}

/// A `%` in quotes or after a backslash is only a label.
fn scales_to_percent(format: &str) -> bool {
    format.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}

fn shown(content: &Content) -> String {
    match content {
        Content::Text(text) | Content::Date(text) | Content::Broken(text) => text.clone(),
        Content::Number(number) => number.to_string(),
        Content::Percent(pct) => format!("{pct}%"),
        Content::Bool(flag) => flag.to_string(),
    }
}

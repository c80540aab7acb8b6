//! CSV and TSV, with whichever separator the file turns out to use.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{Cell, Content, Header, Row};
use crate::parse::syntax_error::SyntaxError;

const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];

/// The rows that are not blank, and the separator: the one under which most of the header makes sense.
pub fn read(text: &str) -> Result<(Vec<Row>, u8), SyntaxError> {
    read_where(text, |rows| Header::find(rows).map_or(0, |header| header.columns.len()))
}

/// With the separator under which the opening rows score best.
pub fn read_where(text: &str, score: impl Fn(&[Row]) -> usize) -> Result<(Vec<Row>, u8), SyntaxError> {
    let opening = &text[..text.floor_char_boundary(1 << 16)];
    let separator =
        SEPARATORS.into_iter().max_by_key(|&separator| score(&split(opening, separator))).unwrap_or(b',');
    let rows = split(text, separator);
    for cell in rows.iter().flat_map(|row| &row.cells) {
        let written = text[cell.span.clone()].trim_end();
        // The reader is lenient, and would take the rows that follow as part of this cell.
        if written.starts_with('"') && (written.matches('"').count() % 2 == 1 || !written.ends_with('"')) {
            let help = "end the cell with `\"`, and write a quote inside it as `\"\"`";
            return Err(SyntaxError::new(cell.span.clone(), "this cell's quote is never closed", help));
        }
    }
    Ok((rows, separator))
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let (mut start, mut at, mut field, mut buffer) = (0, 0, Vec::new(), [0; 256]);
    loop {
        let (result, consumed, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer);
        field.extend_from_slice(&buffer[..written]);
        at += consumed;
        let record_end = match result {
            ReadFieldResult::End => return rows,
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
        };
        // The reader passes over blank lines, but they are rows to a spreadsheet.
        while row.cells.is_empty() && start < at && text[start..].starts_with(['\r', '\n']) {
            row.number += usize::from(!(text[start..].starts_with('\n') && text[..start].ends_with('\r')));
            start += 1;
        }
        let end = (at - usize::from(consumed > 0)).max(start);
        let content = String::from_utf8_lossy(&std::mem::take(&mut field)).into_owned();
        let content = match content.trim() {
            // A space before the opening quote hides it from the reader.
            padded
                if content.starts_with(' ')
                    && padded.len() > 1
                    && padded.starts_with('"')
                    && padded.ends_with('"') =>
            {
                padded[1..padded.len() - 1].replace("\"\"", "\"")
            }
            trimmed => trimmed.to_owned(),
        };
        row.cells.push(Cell { content: Content::Text(content), column: row.cells.len(), span: start..end });
        start = at;
        if record_end {
            let next = Row { number: row.number + 1, cells: Vec::new() };
            let mut ended = std::mem::replace(&mut row, next);
            // A sheet formatted to its end is saved with a million rows of bare separators.
            if !ended.is_blank() {
                ended.cells.shrink_to_fit();
                rows.push(ended);
            }
        }
    }
}

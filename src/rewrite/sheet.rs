//! Edits to CSV and TSV, cell by cell.

use super::refusal::Refusal;
use super::splice::Splices;
use super::structured::{own_member, removals};
use super::write;
use crate::model::Decimal;
use crate::parse::sheet::{Cell, Header, Row, delimited};
use crate::parse::{Format, Reader, Spot};
use crate::tree::Edit;

pub fn edit(splices: &mut Splices<'_>, root: &Spot, edits: &[&Edit], _: Reader<'_>) -> Result<(), Refusal> {
    if edits.iter().any(|edit| matches!(edit, Edit::WrapInPick { .. })) {
        return Err(Refusal::new(
            "this format cannot hold a `one_of`",
            "leave out `--exact`, or run `lootc convert` on it first",
        ));
    }
    splice(splices, root, edits).ok_or_else(Refusal::unusual_layout)
}

fn splice(splices: &mut Splices<'_>, root: &Spot, edits: &[&Edit]) -> Option<()> {
    let (rows, separator) = delimited::read(splices.text).ok()?;
    let (header, separator) = (Header::find(&rows)?, char::from(separator).to_string());
    let row_of = |spot: &Spot| {
        rows.binary_search_by_key(&spot.span.start, |row| row.span().start).ok().map(|index| &rows[index])
    };
    let titles = &rows[header.row];
    // Where there is no column for chances, migration takes over `weight` or adds one.
    let for_chances = header.position("weight").unwrap_or(titles.cells.len());
    let column_for = |key: &str| header.position(key).or((key == "chance_pct").then_some(for_chances));
    // A decimal comma is only safe where the sheet is known to use them.
    let has_decimal_comma =
        |cell: &Cell| header.position("weight") == Some(cell.column) && cell.text().contains(',');
    let point =
        if separator != "," && rows.iter().flat_map(Row::filled).any(has_decimal_comma) { "," } else { "." };

    for edit in edits {
        let Edit::Set { map, key, value, replacing } = edit else { continue };
        let (entry, column) = (root.at(map)?, column_for(key)?);
        let (row, mut literal) = (row_of(entry)?, write::inline(value, Format::Json).replace('.', point));
        // `12,125` would read as ambiguous.
        literal.extend(Decimal::has_thousands(&literal, ',').then_some('0'));
        let mut fill = |row: &Row, text: &str| match row.cells.get(column) {
            Some(cell) => splices.replace(cell.span.clone(), text),
            None => splices.insert(row.span().end, separator.repeat(column + 1 - row.cells.len()) + text),
        };
        fill(row, &literal);
        if header.position(key).is_none() {
            fill(titles, key);
        } else if let Some(old) = replacing.and_then(|old| own_member(entry, old)) {
            splices.replace(old.spot.span.clone(), "");
        }
    }
    for (pointer, doomed) in removals(root, edits)? {
        let parent = root.at(pointer)?;
        for member in doomed.into_iter().map(|index| &parent.members[index]) {
            if parent.is_list {
                clear_entry(splices, row_of(&member.spot)?, &header);
            } else {
                // A table's field may be repeated on each of its rows.
                let (column, entries) = (header.position(&member.key)?, parent.member(&"entries".into())?);
                let cells =
                    entries.spot.members.iter().filter_map(|entry| row_of(&entry.spot)?.cells.get(column));
                let spans = cells.filter(|cell| !cell.is_blank()).map(|cell| cell.span.clone());
                spans.chain([member.spot.span.clone()]).for_each(|span| splices.replace(span, ""));
            }
        }
    }
    Some(())
}

/// The row itself goes only when nothing else is in it: it may name the table, or hold a note.
fn clear_entry(splices: &mut Splices<'_>, row: &Row, header: &Header) {
    let is_entry = |cell: &&Cell| {
        header.column(cell.column).is_some_and(|column| !column.of_table && column.key != "note")
    };
    if row.filled().all(|cell| is_entry(&cell)) {
        splices.replace(row.span().start..splices.next_line(row.span().end), "");
    } else {
        row.filled().filter(is_entry).for_each(|cell| splices.replace(cell.span.clone(), ""));
    }
}

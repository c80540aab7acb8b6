//! Item cells that are most likely not items: a word for no drop, or a heading above its rows.

use super::grid::{Cell, Row};
use super::header::Header;
use super::report::{Remedy, Report};
use super::vocabulary;
use crate::diagnostic::words::quoted;
use crate::model::settings::sheets::SheetMapping;

pub fn check(header: &Header, mapping: &SheetMapping, body: &[&Row], report: &mut Report) {
    if mapping.nothing.is_empty() {
        check_words_for_nothing(header, body, report);
    }
    if mapping.blank_chance.is_none() && header.has("chance_pct") && !header.has("table") {
        check_headings(header, body, report);
    }
}

fn check_words_for_nothing(header: &Header, body: &[&Row], report: &mut Report) {
    let columns = || header.columns.iter().filter(|column| column.field.name == "item");
    let items = body.iter().flat_map(|row| columns().filter_map(|column| row.cell(column.position)));
    // As in YAML, `none` or `-1` may be an item's id.
    let is_like_an_id =
        |text: &str| text.contains(char::is_alphanumeric) && !text.contains(char::is_uppercase);
    let mut words =
        items.filter(|cell| vocabulary::means_nothing(cell.text()) && !is_like_an_id(cell.text()));
    let Some(first) = words.next() else { return };
    let message = format!("{} is read as an item that drops", quoted(first.text()));
    let help = "if it means no drop, list it under `nothing`; if it is an item, declare it under `items`";
    report.doubt_item(first, message, help).settled_by(Remedy::Columns);
}

/// Blank rows divide the sheet, and each part opens with its only item that has no chance.
fn check_headings(header: &Header, body: &[&Row], report: &mut Report) {
    let heading_of = |part: &[&'_ Row]| -> Option<Cell> {
        let (first, rest) = part.split_first()?;
        let have_chances =
            !rest.is_empty() && rest.iter().all(|row| header.cell(row, "chance_pct").is_some());
        header.cell(first, "item").filter(|_| have_chances && first.filled().count() == 1).cloned()
    };
    let parts = body.chunk_by(|row, next| row.number + 1 == next.number);
    let headings: Option<Vec<_>> = parts.map(heading_of).collect();
    let Some([first, _, ..]) = headings.as_deref() else { return };
    let message =
        format!("{} looks like a heading, but is read as an item that always drops", quoted(&first.shown()));
    let help = "move the headings to a `table` column; if they are items, give them a chance of 100";
    report.doubt_item(first, message, help);
}

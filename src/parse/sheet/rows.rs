//! The rows under a header, as tables or items.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::columns::{Column, Header, Holds};
use super::{Cell, Content, Row, Sheet};
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{FileId, Finding, Place, RuleId};
use crate::model::{Decimal, Id};
use crate::parse::outline::{Layout, Placed, PlacedMember};
use crate::tree::Value;

pub fn translate(
    sheet: &Sheet,
    header: &Header,
    default_id: &str,
    file: FileId,
    findings: &mut Vec<Finding>,
) -> Placed {
    let (titles, below) = (&sheet.rows[header.row], &sheet.rows[header.row + 1..]);
    let repeats_header = |row: &Row| row.filled().map(Cell::text).eq(titles.filled().map(Cell::text));
    let mut rows: Vec<_> = below.iter().filter(|row| !repeats_header(row)).collect();
    if rows.split_last().is_some_and(|(last, above)| is_total(last, above, header)) {
        rows.pop();
    }
    let has_decimal_comma = |cell: &Cell| {
        let numeric = header
            .column(cell.column)
            .is_some_and(|column| matches!(column.holds, Holds::Number | Holds::Chance));
        numeric && cell.text().contains(',')
    };
    let decimal_commas = rows.iter().flat_map(|row| &row.cells).any(has_decimal_comma);
    let mut translator = Translator { header, file, findings, decimal_commas };
    if !translator.check_header(titles, &rows) {
        rows.clear();
    }
    if header.of_items {
        let items = rows.iter().filter_map(|row| Some(Placed::map(row.span(), translator.members(row)?.1)));
        Placed::document([("items", items.collect())])
    } else {
        Placed::document([("tables", translator.tables(&rows, default_id, titles))])
    }
}

/// An item may be called `total` too, so in that column the label must come with a column's sum.
fn is_total(row: &Row, above: &[&Row], header: &Header) -> bool {
    let is_name = |cell: &&Cell| header.column(cell.column).is_some_and(|column| column.holds == Holds::Name);
    let number = |cell: &Cell| match &cell.content {
        Content::Number(number) | Content::Percent(number) => Some(*number),
        _ => Decimal::read(cell.text().trim_end_matches('%')).ok(),
    };
    let is_a_sum = |cell: &Cell| {
        let column = above.iter().flat_map(|row| &row.cells).filter(|other| other.column == cell.column);
        number(cell).is_some_and(|total| {
            (column.filter_map(number).sum::<f64>() - total).abs() <= total.abs() / 100.0
        })
    };
    let names_an_item = row
        .filled()
        .next()
        .is_some_and(|label| ["item", "id"].iter().any(|key| header.position(key) == Some(label.column)));
    row.is_total()
        && row.filled().skip(1).filter(is_name).count() == 0
        && (!names_an_item || row.filled().any(is_a_sum))
}

/// A table's own fields, its entries, and its first row.
type Gathered = (Vec<PlacedMember>, Vec<Placed>, Range<usize>);

struct Translator<'t> {
    header: &'t Header,
    file: FileId,
    findings: &'t mut Vec<Finding>,
    decimal_commas: bool,
}

impl Translator<'_> {
    fn report(&mut self, rule: RuleId, span: &Range<usize>, message: String, help: impl Into<String>) {
        self.findings.push(Finding::new(rule, Place::bytes(self.file, span.clone()), message, help));
    }

    /// Whether the rows can be read without setting off errors that only the header is to blame for.
    fn check_header(&mut self, titles: &Row, rows: &[&Row]) -> bool {
        let header = self.header;
        let has_odds = header.of_items
            || ["chance_pct", "weight", "pity"].iter().any(|key| header.position(key).is_some());
        let (mut sound, mut lacks_subject) =
            (true, ["item", "id", "nested_table"].iter().all(|key| header.position(key).is_none()));
        for cell in titles.filled() {
            let name = quoted(cell.text());
            if let Some(column) = header.column(cell.column) {
                let splits_count = column.key == "count"
                    && ["count_min", "count_max"].iter().any(|end| header.position(end).is_some());
                if header.position(column.key) != Some(cell.column) || splits_count {
                    let message = format!(
                        "{name} is a second `{}` column, so one of the two would be lost",
                        column.key
                    );
                    self.report(RuleId::DuplicateKey, &cell.span, message, "delete or rename one of them");
                    sound = false;
                }
            } else if let Some(meant) = header.suggest(cell.text()) {
                self.report(
                    RuleId::Schema,
                    &cell.span,
                    format!("there is no column {name}"),
                    format!("did you mean `{meant}`?"),
                );
                (sound, lacks_subject) = (false, false);
            } else if !cell.text().starts_with(['#', '_']) && !lacks_subject {
                // With no column for the odds, this one may be it, and every item would drop for sure.
                let rule = if has_odds { RuleId::UnknownColumn } else { RuleId::Schema };
                let known = listed(header.known().iter().map(|column| quoted(column.key)), "or");
                let help =
                    format!("start the header with `#` to mark it as your own, or rename it to {known}");
                self.report(
                    rule,
                    &cell.span,
                    format!("the column {name} is not read, so it does nothing in the game"),
                    help,
                );
            }
        }
        if lacks_subject {
            let subject = if header.of_items { "id" } else { "item" };
            self.report(
                RuleId::Schema,
                &titles.span(),
                format!("this header has no `{subject}` column"),
                "add it, or rename one",
            );
        }
        let width = titles.cells.last().map_or(0, |cell| cell.column + 1);
        let titled: rustc_hash::FxHashSet<_> = titles.filled().map(|cell| cell.column).collect();
        // Row numbers in an untitled first column are common in exports.
        let untitled = |cell: &&Cell| cell.column > 0 && !titled.contains(&cell.column);
        for cell in rows.iter().filter_map(|row| row.filled().find(untitled)) {
            let overflows = cell.column >= width || cell.text().parse::<f64>().is_ok();
            let help =
                "give the column a header; if a decimal comma split a number in two, write it with a point";
            let rule = if overflows && matches!(cell.content, Content::Text(_)) {
                RuleId::Schema
            } else {
                RuleId::UnknownColumn
            };
            self.report(rule, &cell.span, "this cell has no header, so it is not read".into(), help);
        }
        sound && !lacks_subject
    }

    /// A blank `table` cell continues the table above, and rows of one table need not be adjacent.
    fn tables(&mut self, rows: &[&Row], default_id: &str, titles: &Row) -> Vec<Placed> {
        let mut tables = IndexMap::<Id, Gathered>::new();
        let mut current = self.header.position("table").is_none().then(|| Id::new(default_id));
        for row in rows {
            let Some((fields, entry)) = self.members(row) else { continue };
            current = fields
                .iter()
                .find(|field| field.0 == "id")
                .and_then(|field| Id::of_value(&field.2.value))
                .or(current);
            let Some(id) = &current else {
                self.report(
                    RuleId::Schema,
                    &row.span(),
                    "this row belongs to no table".into(),
                    "fill in its `table` cell",
                );
                continue;
            };
            let (known, entries, _) =
                tables.entry(id.clone()).or_insert_with(|| (Vec::new(), Vec::new(), row.span()));
            for field in fields {
                match known.iter().find(|earlier| earlier.0 == field.0) {
                    None => known.push(field),
                    Some(earlier) if field.0 == "id" || earlier.2.value.means_the_same(&field.2.value) => {}
                    Some(_) => {
                        let message =
                            format!("table {} has another `{}` in an earlier row", id.quoted(), field.0);
                        self.report(
                            RuleId::DuplicateKey,
                            &field.2.spot.span,
                            message,
                            "make them agree, or leave this cell blank",
                        );
                    }
                }
            }
            if entry.iter().any(|(key, ..)| *key != "note") {
                entries.push(Placed::map(row.span(), entry));
            }
        }
        self.check_spellings(&tables);
        let table = |(id, (mut fields, entries, span)): (Id, Gathered)| {
            if fields.iter().all(|field| field.0 != "id") {
                fields.insert(0, ("id", None, Placed::scalar(Value::text(&id), titles.span())));
            }
            // A `weight` column says version 1 even where every cell leaves it at the default.
            let weighted =
                self.header.position("weight").is_some() && self.header.position("chance_pct").is_none();
            if weighted && !entries.is_empty() && fields.iter().all(|field| field.0 != "version") {
                fields.push(("version", None, Placed::scalar(Value::Int(1), span.clone())));
            }
            fields.push(("entries", None, Placed::list(span.clone(), Layout::Block, entries)));
            Placed::map(span, fields)
        };
        tables.into_iter().map(table).collect()
    }

    fn check_spellings(&mut self, tables: &IndexMap<Id, Gathered>) {
        let mut first_spellings = FxHashMap::default();
        for (id, (fields, ..)) in tables {
            let plain: String =
                id.nfkc().flat_map(char::to_lowercase).filter(|letter| *letter != ' ').collect();
            let first = *first_spellings.entry(plain.trim_end_matches('.').to_owned()).or_insert(id);
            if let Some((.., name)) = fields.iter().find(|field| field.0 == "id" && first != id) {
                let (id, first) = (id.quoted(), first.quoted());
                let message = format!("{id} starts a second table, so {first} does not drop these rows");
                self.report(
                    RuleId::SplitTable,
                    &name.spot.span,
                    message,
                    format!("write {first}, or give this table a name of its own"),
                );
            }
        }
    }

    /// The row's table fields and its own. `None` if a cell is unreadable.
    fn members(&mut self, row: &Row) -> Option<(Vec<PlacedMember>, Vec<PlacedMember>)> {
        let (mut of_table, mut own) = (Vec::new(), Vec::new());
        for cell in row.filled() {
            let Some(column) = self.header.column(cell.column) else { continue };
            let member =
                |key, value| (key, Some(cell.span.clone()), Placed::scalar(value, cell.span.clone()));
            let value = self.value(cell, column)?;
            match column.key {
                "table" => of_table.push(member("id", value)),
                "nested_table" => own.push(member("table", value)),
                "count" => {
                    let range = cell.text().split_once(['-', '–']).or_else(|| cell.text().split_once(".."));
                    let ends =
                        range.and_then(|(min, max)| min.trim().parse().ok().zip(max.trim().parse().ok()));
                    let (min, max) =
                        ends.map_or((value.clone(), value), |(min, max)| (Value::Int(min), Value::Int(max)));
                    // One finding is enough for a cell that is no count.
                    let max = max.as_number().map(|_| member("count_max", max));
                    own.extend([member("count_min", min)].into_iter().chain(max));
                }
                key => if column.of_table { &mut of_table } else { &mut own }.push(member(key, value)),
            }
        }
        Some((of_table, own))
    }

    /// Text that is no number stays text, for the schema to explain.
    fn value(&mut self, cell: &Cell, column: &Column) -> Option<Value> {
        const FORMULA_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];
        let is_name = matches!(column.holds, Holds::Name | Holds::Names);
        let (message, help) = match &cell.content {
            Content::Broken(text) | Content::Text(text)
                if matches!(cell.content, Content::Broken(_)) || FORMULA_ERRORS.contains(&text.as_str()) =>
            {
                (
                    format!("this cell has no value: it holds {}", quoted(text)),
                    "fix the formula, then recalculate and save",
                )
            }
            Content::Date(date) if is_name && column.key != "note" => (
                format!("the spreadsheet turned this name into the date {date}"),
                "format the column as text and retype it",
            ),
            Content::Text(text) if self.is_ambiguous(text, column) => (
                format!("{} is ambiguous: the point may mark thousands or decimals", quoted(text)),
                "write thousands with no separator",
            ),
            Content::Text(text) | Content::Date(text) | Content::Broken(text) => {
                return Some(from_text(text, column.holds));
            }
            Content::Bool(flag) if is_name => return Some(from_text(&flag.to_string(), column.holds)),
            Content::Number(number) | Content::Percent(number) if is_name || column.holds == Holds::Flag => {
                return Some(from_text(&number.to_string(), column.holds));
            }
            Content::Number(number) | Content::Percent(number) => return Some(Value::number(*number)),
            Content::Bool(flag) => return Some(Value::Bool(*flag)),
        };
        self.report(RuleId::Schema, &cell.span, message, help);
        None
    }

    fn is_ambiguous(&self, text: &str, column: &Column) -> bool {
        let may_be_thousands =
            column.holds == Holds::Whole || (self.decimal_commas && column.holds == Holds::Number);
        may_be_thousands && text.matches('.').count() == 1 && Decimal::has_thousands(text, '.')
    }
}

fn from_text(text: &str, holds: Holds) -> Value {
    let number = |text: &str| Decimal::read(text).ok().map(Value::number);
    let read = match holds {
        Holds::Name => None,
        Holds::Names => {
            let names = text.split([',', ';', '|']).map(str::trim).filter(|name| !name.is_empty());
            Some(Value::List(names.map(Value::text).collect()))
        }
        Holds::Whole | Holds::Chance => number(text),
        Holds::Number => number(text.trim_end_matches('%')),
        Holds::Flag => match text.to_lowercase().as_str() {
            "true" | "yes" | "y" | "1" => Some(Value::Bool(true)),
            "false" | "no" | "n" | "0" => Some(Value::Bool(false)),
            _ => None,
        },
    };
    read.unwrap_or_else(|| Value::text(text))
}

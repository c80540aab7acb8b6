//! Findings about a header: columns that clash, are missing, or are not read.

use rustc_hash::FxHashSet;

use super::fields::Subject;
use super::grid::{Cell, Content, Row, Sheet};
use super::header::{self, Column, Header};
use super::report::{Remedy, Report};
use super::{guess, vocabulary};
use crate::diagnostic::RuleId;
use crate::diagnostic::words::quoted;
use crate::model::settings::sheets::SheetMapping;

pub struct HeaderCheck<'c> {
    pub sheet: &'c Sheet,
    pub header: &'c Header,
    pub mapping: &'c SheetMapping,
    pub body: &'c [&'c Row],
    pub report: &'c mut Report,
}

impl<'c> HeaderCheck<'c> {
    /// Whether the rows can be read without setting off errors that only the header is to blame for.
    pub fn run(mut self) -> bool {
        let known = self.report.findings.len();
        let steps = [
            Self::check_repeats,
            Self::check_slips,
            Self::check_subject,
            Self::check_table_column,
            Self::check_slots,
            Self::check_two_kinds_of_odds,
        ];
        for step in steps {
            step(&mut self);
            if self.report.findings.len() > known {
                return false;
            }
        }
        self.check_unread();
        self.check_untitled();
        true
    }

    fn titles(&self) -> &'c Row {
        &self.sheet.rows[self.header.row]
    }

    fn title_of(&self, column: &Column) -> Option<&'c Cell> {
        self.titles().cell(column.position)
    }

    fn unread(&self) -> Vec<&'c Cell> {
        let is_unread = |cell: &&Cell| {
            let title = cell.shown();
            self.header.column(cell.column).is_none()
                && !self.header.sets_aside(&title)
                && !header::is_ignored(&title, self.mapping)
        };
        self.titles().filled().filter(is_unread).collect()
    }

    fn check_repeats(&mut self) {
        let mut seen = FxHashSet::default();
        for column in &self.header.columns {
            let name = column.field.name;
            let is_first = seen.insert((name, column.slot));
            let is_repeat = !is_first || self.header.has_an_end_of(column.field);
            let Some(title) = self.title_of(column).filter(|_| is_repeat) else { continue };
            let shown = quoted(&title.shown());
            let message = format!("{shown} is a second `{name}` column, so one of the two would be lost");
            self.report.doubt(
                RuleId::DuplicateKey,
                &title.span,
                message,
                "delete, rename or ignore one of them",
            );
            let namesakes =
                self.titles().filled().filter(|it| header::matches_title(title.text(), it.text()));
            if namesakes.count() == 1 {
                self.report.settled_by(Remedy::Ignore(title.text().into()));
            }
        }
    }

    fn check_slips(&mut self) {
        for title in self.unread() {
            if let Some(meant) = self.header.suggest(title.text()) {
                let message = format!("there is no column {}", quoted(title.text()));
                let help = format!("did you mean `{}`?", meant.name);
                self.report.doubt(RuleId::Schema, &title.span, message, &help).settled_by(Remedy::Columns);
            }
        }
    }

    fn check_subject(&mut self) {
        let span = &self.titles().span;
        if self.header.subject == Subject::Items && self.looks_like_drops() {
            let message = "this header would be read as a list of items, but its columns look like drops";
            let help = "say which column is the table, the item and the chance";
            self.report.doubt(RuleId::NotUnderstood, span, message.into(), help).settled_by(Remedy::Columns);
        } else if !["item", "id", "nested_table"].iter().any(|name| self.header.has(name)) {
            let subject = if self.header.subject == Subject::Items { "id" } else { "item" };
            let message = format!("this header has no `{subject}` column");
            self.report
                .doubt(RuleId::Schema, span, message, "add it, or rename one")
                .settled_by(Remedy::Columns);
        }
    }

    fn looks_like_drops(&self) -> bool {
        !self.unread().is_empty()
            && guess::columns(&self.sheet.rows, self.mapping).is_some_and(|guessed| {
                guessed.columns.keys().any(|name| Subject::owning(name) == Some(Subject::Tables))
            })
    }

    fn check_table_column(&mut self) {
        if self.header.subject == Subject::Items || self.header.has("table") {
            return;
        }
        let names_table = |title: &&Cell| {
            let names_item = vocabulary::rank(title.text(), "item") == Some(0);
            vocabulary::is_like_table(title.text()) && !names_item
        };
        if let Some(title) = self.unread().into_iter().find(names_table) {
            let shown = quoted(title.text());
            let message =
                format!("{shown} is not read and there is no `table` column, so all rows would be one table");
            let help = "map it as `table`, or list it under `ignore` if the sheet is one table";
            self.report.doubt(RuleId::NotUnderstood, &title.span, message, help).settled_by(Remedy::Columns);
        }
    }

    /// A slot that lacks the others' column of odds would drop for sure.
    fn check_slots(&mut self) {
        let slots_of = |name: &str| -> FxHashSet<u32> {
            let columns = self.header.columns.iter().filter(|column| column.field.name == name);
            columns.filter_map(|column| column.slot).collect()
        };
        for name in ["chance_pct", "weight"] {
            let served = slots_of(name);
            for column in self.header.columns.iter().filter(|column| column.field.is_reward()) {
                let lacks = !served.is_empty() && column.slot.is_none_or(|slot| !served.contains(&slot));
                let Some(title) = self.title_of(column).filter(|_| lacks) else { continue };
                let pattern = quoted(&self.mapping.columns[name]);
                let message =
                    format!("{} has no {pattern} column, so its odds are unknown", quoted(&title.shown()));
                let help = "add the column, or spell its header as the others are";
                self.report.doubt(RuleId::UnknownMapping, &title.span, message, help);
            }
        }
    }

    /// An entry goes by a chance, and an option by a weight. No row can have both.
    fn check_two_kinds_of_odds(&mut self) {
        let header = self.header;
        let has = |row: &Row, name: &str| header.cell(row, name).is_some();
        if !header.has("chance_pct") {
            return;
        }
        for name in ["group", "weight"] {
            let Some(title) = header.named(name).and_then(|column| self.title_of(column)) else { continue };
            let Some(row) = self.body.iter().find(|row| has(row, name) && has(row, "chance_pct")) else {
                continue;
            };
            let shown = quoted(&title.shown());
            let message = format!(
                "row {} has both a chance and a {shown}, so its odds have no meaning",
                row.number + 1
            );
            let help = "a row has either its own chance, or a `weight` within its `group`, whose chance is \
                        `group_chance`; if this column does not bear on the odds, ignore it";
            self.report.doubt(RuleId::NotUnderstood, &title.span, message, help);
            self.report.settled_by(Remedy::Ignore(title.shown().into()));
        }
    }

    fn check_unread(&mut self) {
        let of_tables = self.header.subject == Subject::Tables;
        let has_odds = self.header.has_odds();
        for title in self.unread() {
            let text = title.shown();
            let not_read = format!("the column {} is not read", quoted(&text));
            let help = if text.starts_with('#') {
                "map it under `columns`, or list it under `ignore`"
            } else {
                "map it under `columns`, list it under `ignore`, or start its header with `#`"
            };
            if of_tables && !has_odds {
                let message =
                    format!("{not_read}, and with no column for the odds every item would be certain");
                self.report.doubt(RuleId::Schema, &title.span, message, help);
            } else if of_tables && vocabulary::is_like_odds(&text) {
                let message = format!("{not_read}, but it is named like odds, so the figures may be wrong");
                self.report.doubt(RuleId::UnreadOdds, &title.span, message, help);
            } else if of_tables && vocabulary::is_familiar(&text) {
                let message = format!("{not_read}, so the figures leave it out");
                self.report.doubt(RuleId::UnknownColumn, &title.span, message, help);
            } else {
                let message = format!("{not_read}, so it does nothing in the game");
                self.report.remark(RuleId::UnknownColumn, &title.span, message, help);
            }
            self.report.settled_by(Remedy::Columns);
        }
    }

    fn check_untitled(&mut self) {
        let titles = self.titles();
        // Row numbers in an untitled first column are common in exports.
        let is_untitled = |cell: &&Cell| {
            cell.column > 0 && titles.filled_at(cell.column).is_none() && !self.is_ignored_by_number(cell)
        };
        let strays: Vec<_> = self.body.iter().filter_map(|row| row.filled().find(is_untitled)).collect();
        for cell in strays {
            let message = "this cell has no header, so it is not read".to_owned();
            let help =
                "give the column a header; if a decimal comma split a number in two, write it with a point";
            let is_number = cell.shown().parse::<f64>().is_ok();
            let overflows = is_number || cell.column >= titles.width;
            if overflows && matches!(cell.content, Content::Text(_)) {
                self.report.doubt(RuleId::Schema, &cell.span, message, help);
            } else if is_number {
                self.report.doubt(RuleId::UnknownColumn, &cell.span, message, help);
            } else {
                self.report.remark(RuleId::UnknownColumn, &cell.span, message, help);
            }
            // Ignoring the half of a split number would hide a wrong figure.
            if !is_number || cell.column < titles.width || self.sheet.separator != Some(b',') {
                self.report.settled_by(Remedy::Ignore(untitled_name(cell)));
            }
        }
    }

    fn is_ignored_by_number(&self, cell: &Cell) -> bool {
        header::is_ignored(&untitled_name(cell), self.mapping)
    }
}

/// How `ignore` names a column with no header.
fn untitled_name(cell: &Cell) -> String {
    format!("column {}", cell.column + 1)
}

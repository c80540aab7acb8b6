//! One sheet under one mapping, as a document.

use super::decimal_mark::likely_decimal_mark;
use super::draft::{Draft, Members};
use super::fields::Subject;
use super::grid::{Row, Sheet};
use super::header::Header;
use super::header_check::HeaderCheck;
use super::report::Report;
use super::tables::Tables;
use super::values::Values;
use super::{body, labels, unit};
use crate::model::settings::sheets::SheetMapping;

pub struct Translation<'t> {
    pub sheet: &'t Sheet,
    pub header: &'t Header,
    pub mapping: &'t SheetMapping,
    /// The table's id when there is no `table` column.
    pub default_id: &'t str,
}

impl Translation<'_> {
    /// `None` if the header is too broken for the rows to be read.
    pub fn run(&self, report: &mut Report) -> Option<Draft> {
        let Self { sheet, header, mapping, default_id } = *self;
        let body = body::data_rows(&sheet.rows, header, mapping, report);
        let check = HeaderCheck { sheet, header, mapping, body: &body, report };
        if !check.run() {
            return None;
        }
        let mut values = Values::new(mapping, likely_decimal_mark(sheet, header, &body), report);
        if header.subject == Subject::Items {
            let items = body.iter().filter_map(|row| self.item(row, &mut values));
            return Some(Draft::document("items", items.collect()));
        }
        let tables =
            Tables::new(header, mapping, &mut values).read(&sheet.rows[header.row], &body, default_id);
        unit::check(sheet, header, mapping, &values.bare_chances, values.report);
        // Last, since the first finding carries the lines to paste, and these may yet be dropped.
        labels::check(header, mapping, &body, values.report);
        Some(Draft::document("tables", tables))
    }

    fn item(&self, row: &Row, values: &mut Values<'_>) -> Option<Draft> {
        let mut members = Members::new();
        for cell in row.filled() {
            if let Some(column) = self.header.column(cell.column) {
                values.read_into(&mut members, cell, column.field).ok()?;
            }
        }
        Some(Draft::map(members, &row.span))
    }
}

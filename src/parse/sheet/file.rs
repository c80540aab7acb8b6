//! A file's sheets, each under its own mapping, and the findings about those that are not read.

use std::borrow::Cow;
use std::path::Path;

use super::draft::Draft;
use super::fields::Subject;
use super::grid::{Cell, Row, Sheet};
use super::header::{self, Header, SEARCHED_ROWS};
use super::mapping::Address;
use super::report::{Remedy, Report};
use super::translate::Translation;
use super::{cure, guess, vocabulary};
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{RuleId, closest};
use crate::model::settings::sheets::SheetMapping;
use crate::parse::Reader;

/// A sheet with the block that it is read by.
pub struct MappedSheet<'m> {
    pub sheet: &'m Sheet,
    address: Address<'m>,
    /// Its position in `lootc.toml`, and the block.
    block: Option<(usize, &'m SheetMapping)>,
    pub mapping: Cow<'m, SheetMapping>,
    pub header: Option<Header>,
}

fn address<'a>(reader: Reader<'_>, sheet: Option<&'a str>) -> Address<'a> {
    let path = &reader.source.path;
    match &reader.settings.root {
        Some(root) => Address::new(&reader.links.whole_path(path), root, sheet),
        // `lootc.toml` is yet to be made, most likely in the current folder.
        None if path.is_relative() => Address::new(path, Path::new(""), sheet),
        None => Address::new(path, path.parent().unwrap_or(path), sheet),
    }
}

/// The block by which a CSV or TSV is read.
pub fn mapping_of_delimited<'r>(reader: Reader<'r>) -> Option<&'r SheetMapping> {
    let blocks = &reader.settings.sheets;
    let address = (!blocks.is_empty()).then(|| address(reader, None))?;
    blocks.iter().find(|mapping| address.is_matched_by(mapping))
}

impl<'m> MappedSheet<'m> {
    pub fn new(reader: Reader<'m>, sheet: &'m Sheet) -> Self {
        let address = address(reader, sheet.separator.is_none().then_some(sheet.name.as_str()));
        let block = reader.settings.sheets.iter().enumerate().find(|(_, it)| address.is_matched_by(it));
        let mut mapping = block.map_or_else(Cow::default, |(_, mapping)| Cow::Borrowed(mapping));
        let mut header = Header::find(&sheet.rows, &mapping).filter(|_| !mapping.skip);
        // A block for all the drop sheets also matches the list of items beside them.
        let maps_tables = mapping.columns.keys().any(|name| Subject::owning(name) == Some(Subject::Tables));
        if header.is_none() && maps_tables && !mapping.skip && !address.is_only_match_of(&mapping) {
            let plain = SheetMapping { columns: Default::default(), ..mapping.clone().into_owned() };
            header = Header::find(&sheet.rows, &plain).filter(|header| header.subject == Subject::Items);
            if header.is_some() {
                mapping = Cow::Owned(plain);
            }
        }
        Self { sheet, address, block, mapping, header }
    }

    /// `None` if the sheet is not read. `siblings` are all the file's sheets, this one included.
    pub fn translate(&self, reader: Reader<'_>, siblings: &[Self], report: &mut Report) -> Option<Draft> {
        self.check_shadowed_block(reader, report);
        let Some(header) = &self.header else {
            self.explain_missing_header(siblings, report);
            return None;
        };
        // A lone sheet is mostly called `Sheet1`, so the file's name says more.
        let default_id =
            if siblings.len() == 1 { reader.source.stem() } else { self.sheet.name.as_str().into() };
        Translation { sheet: self.sheet, header, mapping: &self.mapping, default_id: &default_id }.run(report)
    }

    pub fn attach_cure(&self, report: &mut Report) {
        cure::attach(report, self.sheet, &self.address, self.block);
    }

    /// A block pasted below one that already matches its sheets would do nothing.
    fn check_shadowed_block(&self, reader: Reader<'_>, report: &mut Report) {
        let (Some((used, mapping)), Some(first_row)) = (self.block, self.sheet.rows.first()) else { return };
        let mut later = reader.settings.sheets.iter().enumerate().skip(used + 1);
        let shadowed = later.find(|(_, other)| {
            let has_same_reach = other.files == mapping.files && other.sheet == mapping.sheet;
            *other != mapping && (has_same_reach || self.address.is_only_match_of(other))
        });
        if let Some((unused, _)) = shadowed {
            let used = used + 1;
            let unused = unused + 1;
            let message = format!(
                "`[[sheets]]` block {unused} is for this sheet, but is not used: block {used} matches first"
            );
            let help = format!(
                "in lootc.toml, move block {unused} above block {used}, or put it in that one's place"
            );
            report.doubt(RuleId::SkippedSheet, &first_row.span, message, &help);
        }
    }

    /// A block whose `sheet` this workbook lacks, though it is the block's only file.
    pub fn check_sheet_names(reader: Reader<'_>, all: &[Self], report: &mut Report) {
        let Some(any) = all.first() else { return };
        for mapping in reader.settings.sheets.iter().filter(|mapping| any.address.is_only_file_of(mapping)) {
            let is_met = all.iter().any(|mapped| mapped.address.is_matched_by(mapping));
            let Some(name) = mapping.sheet.as_ref().filter(|_| !is_met) else { continue };
            let message =
                format!("lootc.toml maps the sheet {}, which this file does not have", quoted(name));
            let names = all.iter().filter_map(|mapped| mapped.address.sheet).map(quoted);
            let help = match any.address.sheet {
                Some(_) => format!("its sheets are {}", listed(names, "and")),
                None => "only a workbook has sheets, so delete the block's `sheet`".into(),
            };
            report.doubt(RuleId::UnknownMapping, &(0..0), message, &help);
        }
    }

    fn explain_missing_header(&self, siblings: &[Self], report: &mut Report) {
        let rows = &self.sheet.rows;
        if rows.is_empty() || self.mapping.skip {
            return;
        }
        let likeliest = &rows[guess::likeliest_header(rows).unwrap_or(0)];
        let is_guessable = guess::columns(rows, &self.mapping).is_some();
        let has_content = siblings.iter().any(|sibling| sibling.header.is_some());
        let holds_data = |mapped: &Self| !mapped.mapping.skip && holds_data(&mapped.sheet.rows);
        // Of a workbook with no header anywhere, the sheets of data are to blame, or else the first.
        let first_unread = siblings.iter().find(|it| !it.sheet.rows.is_empty() && !it.mapping.skip);
        let is_to_blame = holds_data(self)
            || (!siblings.iter().any(holds_data)
                && first_unread.is_some_and(|it| it.sheet.name == self.sheet.name));
        let is_expected = self.mapping.sheet.is_some() || (!has_content && is_to_blame);
        let columns_of_odds =
            likeliest.filled().filter(|title| vocabulary::is_like_odds(title.text())).count();
        let how = if columns_of_odds > 1 && !is_guessable {
            "for several drops in a row, number their headers, as in `Item 1`, `Chance 1`, `Item 2`, `Chance 2`"
        } else {
            "give it a row with `table`, `item` and `chance_pct`, or `id` and `name` for items, \
             or name its own headers under `columns` in a `[[sheets]]` block"
        };
        if is_expected && !self.mapping.columns.is_empty() {
            self.report_missing_columns(report);
        } else if is_expected {
            let message = "this sheet has no header row that lootc knows".into();
            let help = format!("{how}; if this file is not content, list it under `exclude` in lootc.toml");
            report.doubt(RuleId::Syntax, &likeliest.span, message, &help);
        } else if holds_data(self) {
            let message = "this sheet holds data but no header that lootc knows, so it is not read".into();
            let help = format!("{how}; if it is not content, set `skip = true` for it");
            report.doubt(RuleId::SkippedSheet, &likeliest.span, message, &help);
        } else {
            return;
        }
        if is_guessable {
            report.settled_by(Remedy::Columns);
        } else if siblings.len() > 1 && self.mapping.sheet.is_none() {
            report.settled_by(Remedy::Skip);
        }
    }

    fn report_missing_columns(&self, report: &mut Report) {
        let patterns = || self.mapping.columns.values();
        let score = |row: &&Row| {
            (
                patterns().filter(|pattern| header::has_title(row, pattern)).count(),
                guess::familiar_titles(row),
            )
        };
        let Some(titles) = self.sheet.rows.iter().take(SEARCHED_ROWS).rev().max_by_key(score) else { return };
        let missing: Vec<_> = patterns().filter(|pattern| !header::has_title(titles, pattern)).collect();
        let names = listed(missing.iter().map(|pattern| quoted(pattern)), "and");
        let message = format!("lootc.toml maps {names}, which this sheet's header does not have");
        let help = match missing.first().and_then(|typed| closest(typed, titles.filled().map(Cell::text))) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => "correct the block's `columns`, or narrow its `files`".into(),
        };
        report.doubt(RuleId::UnknownMapping, &titles.span, message, &help);
    }
}

/// Whether a sheet is a grid with numbers or headers of drops in it, and not someone's notes.
fn holds_data(rows: &[Row]) -> bool {
    let grid = || rows.iter().filter(|row| row.filled().count() > 1);
    let has_numbers = grid().skip(1).any(|row| row.filled().any(|cell| cell.number().is_some()));
    has_numbers
        || (grid().count() > 1 && grid().take(SEARCHED_ROWS).any(|row| guess::familiar_titles(row) > 1))
}

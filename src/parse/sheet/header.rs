//! Finding the header row, and what each column means.

use super::fields::{Field, Scope, Subject};
use super::grid::{Cell, Row};
use super::vocabulary;
use crate::diagnostic::{closest, fold};
use crate::model::settings::sheets::SheetMapping;

/// Titles and notes above the header take no more rows than this.
pub const SEARCHED_ROWS: usize = 50;

/// In a mapped header, it stands for the number of a wide sheet's slot.
pub const SLOT_MARK: &str = "{n}";

#[derive(Clone, Copy)]
pub struct Column {
    pub position: usize,
    pub field: &'static Field,
    /// Its number in a wide sheet. A column with none holds for every slot.
    pub slot: Option<u32>,
    /// It is named in `columns`.
    pub is_mapped: bool,
}

pub struct Header {
    /// Its position among the sheet's rows.
    pub row: usize,
    pub subject: Subject,
    /// The columns that are read, in order.
    pub columns: Vec<Column>,
}

impl Header {
    pub fn find(rows: &[Row], mapping: &SheetMapping) -> Option<Self> {
        let opening = &rows[..rows.len().min(SEARCHED_ROWS)];
        if mapping.columns.is_empty() {
            return Self::find_usual(opening, mapping);
        }
        let holds_all = |row: &Row| mapping.columns.values().all(|pattern| has_title(row, pattern));
        let index = opening.iter().position(holds_all)?;
        let subject = mapping.columns.keys().find_map(|name| Subject::owning(name));
        let subject = subject.unwrap_or_else(|| usual_subject(&rows[index], mapping));
        Some(Self::of_row(rows, index, subject, mapping))
    }

    /// The first row with two known columns; failing that, one that is only `id` or `item`.
    fn find_usual(rows: &[Row], mapping: &SheetMapping) -> Option<Self> {
        let mut lone = None;
        for (index, row) in rows.iter().enumerate() {
            let header = Self::of_row(rows, index, usual_subject(row, mapping), mapping);
            let has_others = row.filled().any(|cell| header.column(cell.column).is_none());
            let is_all_known = row
                .filled()
                .all(|cell| header.column(cell.column).is_some() || is_ignored(cell.text(), mapping));
            if header.columns.len() > 1 || (header.has("item") && has_others) {
                return Some(header);
            }
            if lone.is_none() && header.has("id") && is_all_known {
                lone = Some(header);
            }
        }
        lone
    }

    pub fn of_row(rows: &[Row], index: usize, subject: Subject, mapping: &SheetMapping) -> Self {
        let titles = &rows[index];
        let mut columns = mapped_columns(titles, subject, mapping);
        let taken: Vec<_> = columns.iter().map(|column| column.position).collect();
        for cell in titles.filled().filter(|cell| !taken.contains(&cell.column)) {
            let Some(field) = subject.field_titled(cell.text()) else { continue };
            let is_replaced = mapping.columns.contains_key(field.name);
            if !is_replaced
                && !is_ignored(cell.text(), mapping)
                && !is_set_aside(cell, field, titles, subject)
            {
                columns.push(Column { position: cell.column, field, slot: None, is_mapped: false });
            }
        }
        // With no groups, `unique` says something about the items.
        let has_groups = columns.iter().any(|column| column.field.name == "group");
        columns.retain(|column| has_groups || column.is_mapped || column.field.name != "group_unique");
        columns.sort_by_key(|column| column.position);
        Self { row: index, subject, columns }
    }

    /// The first column of a field.
    pub fn named(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.field.name == name)
    }

    /// The column that holds a field for this slot.
    pub fn in_slot(&self, name: &str, slot: Option<u32>) -> Option<&Column> {
        let serves = |column: &&Column| column.slot.is_none() || column.slot == slot;
        self.columns.iter().filter(serves).find(|column| column.field.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// Whether a column already gives one end of this field's range.
    pub fn has_an_end_of(&self, field: &Field) -> bool {
        field.scope != Scope::Group && field.ends().is_some_and(|ends| ends.iter().any(|end| self.has(end)))
    }

    pub fn has_odds(&self) -> bool {
        self.has("chance_pct") || self.has("weight") || self.has("pity")
    }

    /// Whether an unread column is the team's own. `# dropped` is so only beside a column that gives the count.
    pub fn sets_aside(&self, title: &str) -> bool {
        let has_count = ["count", "count_min", "count_max"].iter().any(|name| self.has(name));
        let needs_no_count = has_count || self.subject == Subject::Items;
        is_marked_as_own(title) || (needs_no_count && vocabulary::says_number_of_drops(title))
    }

    pub fn is_wide(&self) -> bool {
        self.columns.iter().any(|column| column.slot.is_some())
    }

    pub fn column(&self, position: usize) -> Option<&Column> {
        let index = self.columns.binary_search_by_key(&position, |column| column.position).ok()?;
        Some(&self.columns[index])
    }

    /// A row's cell in the first column of a field.
    pub fn cell<'r>(&self, row: &'r Row, name: &str) -> Option<&'r Cell> {
        row.cell(self.named(name)?.position)
    }

    /// The field that the sheet lacks and that `typed` is a slip for.
    pub fn suggest(&self, typed: &str) -> Option<&'static Field> {
        let lacking = self
            .subject
            .fields()
            .iter()
            .filter(|field| !self.has(field.name) && !field.is_everyday_word() && !field.needs_mapping());
        let spellings = lacking.flat_map(|field| field.aliases.iter().copied().chain([field.name]));
        self.subject.field_titled(closest(typed, spellings.filter(|spelling| spelling.len() > 3))?)
    }
}

/// A sheet is of items unless a header, or a slip for one, is one that only tables have.
fn usual_subject(titles: &Row, mapping: &SheetMapping) -> Subject {
    let titles = || titles.filled().map(Cell::text).filter(|title| !is_ignored(title, mapping));
    let of_tables = || titles().filter_map(|title| Subject::Tables.field_titled(title));
    let is_slip = |title: &str| {
        Subject::Items.field_titled(title).is_none()
            && closest(title, ["chance", "chance_pct", "weight", "table"]).is_some()
    };
    // Items are often sorted into groups too.
    let is_telling = |field: &Field| {
        !field.is_everyday_word() && !["item", "note", "allow", "group"].contains(&field.name)
    };
    if of_tables().any(is_telling) || (of_tables().next().is_some() && titles().any(is_slip)) {
        Subject::Tables
    } else {
        Subject::Items
    }
}

fn mapped_columns(titles: &Row, subject: Subject, mapping: &SheetMapping) -> Vec<Column> {
    let mut columns = Vec::new();
    for (name, pattern) in &mapping.columns {
        let Some(field) = subject.field(name) else { continue };
        // `Rate` and `Rate %` fold alike, so the very spelling is preferred.
        let is_exact = titles.filled().any(|cell| cell.shown() == *pattern);
        for cell in titles.filled() {
            let title = cell.shown();
            if matches_title(pattern, &title) && (!is_exact || title == *pattern) {
                let slot = slot_number(pattern, &title);
                columns.push(Column { position: cell.column, field, slot, is_mapped: true });
            }
        }
    }
    columns
}

/// A usual header that is marked as the team's own gives way to a column that it would clash with.
/// An everyday word that is so marked is never read.
fn is_set_aside(cell: &Cell, field: &Field, titles: &Row, subject: Subject) -> bool {
    let clashes = |other: &Field| other == field || (field.name == "weight" && other.name == "chance_pct");
    let unmarked = titles.filled().map(Cell::text).filter(|title| !is_marked_as_own(title));
    let has_rival = unmarked.filter_map(|title| subject.field_titled(title)).any(clashes);
    is_marked_as_own(cell.text()) && (has_rival || field.is_everyday_word())
}

pub fn is_marked_as_own(title: &str) -> bool {
    title.starts_with(['#', '_']) && !vocabulary::says_number_of_drops(title)
}

pub fn is_ignored(title: &str, mapping: &SheetMapping) -> bool {
    mapping.ignore.iter().any(|pattern| matches_title(pattern, title))
}

pub fn has_title(row: &Row, pattern: &str) -> bool {
    row.filled().any(|cell| matches_title(pattern, &cell.shown()))
}

pub fn matches_title(pattern: &str, title: &str) -> bool {
    if pattern.contains(SLOT_MARK) {
        return slot_number(pattern, title).is_some();
    }
    let folded = fold(pattern);
    pattern == title || (!folded.is_empty() && folded == fold(title))
}

fn slot_number(pattern: &str, title: &str) -> Option<u32> {
    let (before, after) = pattern.split_once(SLOT_MARK)?;
    // `Item 1` and `Item 1 %` fold alike.
    if pattern.contains('%') != title.contains('%') {
        return None;
    }
    fold(title).strip_prefix(&fold(before))?.strip_suffix(&fold(after))?.parse().ok()
}

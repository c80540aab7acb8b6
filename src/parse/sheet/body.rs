//! Which rows under the header are data, and which are comments, totals or more of the header.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::Holds;
use super::grid::{Cell, Row};
use super::header::{self, Header};
use super::report::{Remedy, Report};
use super::values::FORMULA_ERRORS;
use super::vocabulary;
use crate::diagnostic::RuleId;
use crate::diagnostic::words::quoted;
use crate::model::settings::sheets::SheetMapping;

/// Exporters put types and descriptions in up to this many rows under the header.
const MAX_CAPTION_ROWS: usize = 4;

pub fn data_rows<'r>(
    rows: &'r [Row],
    header: &Header,
    mapping: &SheetMapping,
    report: &mut Report,
) -> Vec<&'r Row> {
    let titles = &rows[header.row];
    let below = &rows[header.row + 1..];
    let comments = Comments::new(titles, below, header, mapping);
    let mut totals = Totals::new(header);
    let mut data = Vec::new();
    let mut table = None;
    // The table that the last row commented out would have started.
    let mut commented_table = None;
    for (index, row) in below.iter().enumerate() {
        let own_table = header.cell(row, "table");
        if repeats(row, titles)
            || is_listed(row, header, mapping)
            || (data.is_empty() && is_types(row, header))
        {
            continue;
        }
        if comments.hide(row) {
            let named = own_table.filter(|_| row.filled().count() > 1);
            let other =
                named.filter(|name| table.map(Cell::shown).as_deref() != Some(uncommented(name.text())));
            commented_table = other.or(commented_table.filter(|_| named.is_none()));
            continue;
        }
        if data.is_empty() && index < MAX_CAPTION_ROWS && is_caption(row, &below[index..], header) {
            report_caption(row, report);
            continue;
        }
        if totals.is_total(row, report) {
            continue;
        }
        if let Some(commented) = commented_table.take().filter(|_| own_table.is_none()) {
            let message = format!("this row continues {}, which is commented out", quoted(commented.text()));
            let help = "comment this row out too, or fill in its `table` cell";
            report.doubt(RuleId::NotUnderstood, &row.span, message, help);
        }
        if own_table.is_some_and(|own| table.is_none_or(|table: &Cell| table.content != own.content)) {
            table = own_table;
            totals.start_table();
        }
        totals.add(row);
        data.push(row);
    }
    data
}

fn repeats(row: &Row, titles: &Row) -> bool {
    row.filled().map(|cell| &cell.content).eq(titles.filled().map(|cell| &cell.content))
}

fn is_listed(row: &Row, header: &Header, mapping: &SheetMapping) -> bool {
    if mapping.skip_rows.is_empty() {
        return false;
    }
    let labels = [row.filled().next(), header.cell(row, "table"), header.cell(row, "item")];
    labels.into_iter().flatten().any(|cell| mapping.skip_rows.iter().any(|label| label.is(&cell.shown())))
}

fn is_types(row: &Row, header: &Header) -> bool {
    let read = || row.filled().filter(|cell| header.column(cell.column).is_some());
    read().count() > 1 && read().all(|cell| vocabulary::is_type_name(cell.text()))
}

/// It has words in every column that is read, while the rows below have numbers in some.
fn is_caption(row: &Row, from_here: &[Row], header: &Header) -> bool {
    let numeric = || header.columns.iter().filter(|column| column.field.holds.is_numeric());
    let is_words = |cell: &Cell| {
        let letters = cell.text().chars().filter(|letter| letter.is_alphabetic()).count();
        letters > 1
            && !cell.text().starts_with(|first: char| first.is_ascii_digit() || first == '#' || first == '{')
    };
    let has_number = |row: &Row| {
        numeric().filter_map(|column| row.cell(column.position)).any(|cell| cell.number().is_some())
    };
    // In a sheet written for lootc, one word among the numbers is a slip in the first row of data.
    let is_telling = numeric().count() > 1 || header.columns.iter().any(|column| column.is_mapped);
    is_telling
        && numeric().all(|column| row.cell(column.position).is_some_and(is_words))
        && from_here.iter().take(MAX_CAPTION_ROWS + 1).any(has_number)
}

fn report_caption(row: &Row, report: &mut Report) {
    let message = "this row has words where the others have numbers, as if it described the columns";
    let help = "if it is not data, list its first cell under `skip_rows`; otherwise write numbers";
    report.doubt(RuleId::NotUnderstood, &row.span, message.into(), help);
    if let Some(first) = row.filled().next() {
        report.settled_by(Remedy::SkipRow(first.shown().into()));
    }
}

fn uncommented(text: &str) -> &str {
    text.trim_start_matches(['#', '/']).trim_start()
}

/// Whether a name is commented out. `#1 Fan` is a name, and `#N/A` a formula's error.
pub fn is_commented(text: &str, mapping: &SheetMapping) -> bool {
    let is_marked = text.starts_with("//") || text.starts_with('#');
    is_marked
        && mapping.comments != Some(false)
        && !text[1..].starts_with(|first: char| first.is_ascii_digit())
        && !FORMULA_ERRORS.contains(&text)
}

struct Comments<'c> {
    titles: &'c Row,
    header: &'c Header,
    mapping: &'c SheetMapping,
    /// The columns that start some row with a bare number. In them, `#1001` is 1001 commented out.
    numbered: FxHashSet<usize>,
}

impl<'c> Comments<'c> {
    fn new(titles: &'c Row, below: &[Row], header: &'c Header, mapping: &'c SheetMapping) -> Self {
        let firsts = below.iter().filter_map(|row| row.filled().next());
        let numbered = firsts.filter(|cell| cell.shown().parse::<u64>().is_ok()).map(|cell| cell.column);
        Self { titles, header, mapping, numbered: numbered.collect() }
    }

    fn hide(&self, row: &Row) -> bool {
        let Some(first) = row.filled().next() else { return false };
        let text = first.text();
        let is_numbered_out = text.starts_with('#')
            && self.numbered.contains(&first.column)
            && self.mapping.comments != Some(false);
        let is_free_text = match self.header.column(first.column) {
            Some(column) => column.field.name == "note",
            None => {
                self.titles.cell(first.column).is_some_and(|title| header::is_marked_as_own(title.text()))
            }
        };
        let is_error = FORMULA_ERRORS.contains(&text);
        (is_commented(text, self.mapping) || is_numbered_out) && !is_free_text && !is_error
    }
}

/// The running sums of each column of numbers.
struct Totals<'h> {
    header: &'h Header,
    of_table: FxHashMap<usize, f64>,
    since_last_total: FxHashMap<usize, f64>,
    of_sheet: FxHashMap<usize, f64>,
}

impl<'h> Totals<'h> {
    fn new(header: &'h Header) -> Self {
        let none = FxHashMap::default;
        Self { header, of_table: none(), since_last_total: none(), of_sheet: none() }
    }

    fn start_table(&mut self) {
        self.of_table.clear();
    }

    fn holds(&self, cell: &Cell) -> Option<Holds> {
        self.header.column(cell.column).map(|column| column.field.holds)
    }

    fn add(&mut self, row: &Row) {
        for cell in row.filled() {
            let Some(number) =
                self.holds(cell).filter(|holds| holds.is_numeric()).and_then(|_| cell.number())
            else {
                continue;
            };
            for sums in [&mut self.of_table, &mut self.since_last_total, &mut self.of_sheet] {
                *sums.entry(cell.column).or_default() += number;
            }
        }
    }

    /// A total may have been rounded for display.
    fn is_sum(&self, cell: &Cell) -> bool {
        let all = [&self.of_table, &self.since_last_total, &self.of_sheet];
        let mut sums = all.into_iter().filter_map(|sums| sums.get(&cell.column));
        cell.number().is_some_and(|total| sums.any(|sum| (sum - total).abs() <= total.abs() / 100.0))
    }

    /// An item may be called `total` too, so in that column the label must come with a sum.
    fn is_total(&mut self, row: &Row, report: &mut Report) -> bool {
        let item = self.header.cell(row, "item").or_else(|| self.header.cell(row, "id"));
        let gives_table = self.header.cell(row, "nested_table").is_some();
        let Some(label) = item.or_else(|| row.filled().next()).filter(|_| !gives_table) else { return false };
        let has_sum = || row.filled().any(|cell| self.is_sum(cell));
        let is_total = if label.is_total_label() {
            let is_named_item = self.header.cell(row, "name").is_some();
            item.is_none() || (has_sum() && !is_named_item)
        } else {
            // Such as `wolf total`, which in the item column could be a name.
            let is_total_word = |word: &str| word.eq_ignore_ascii_case("total");
            let mut words = label.text().split([' ', ':']);
            let ends_in_total = words.next_back().is_some_and(is_total_word);
            (ends_in_total || (item.is_none() && words.any(is_total_word))) && has_sum()
        };
        if is_total {
            self.since_last_total.clear();
        } else if label.is_total_label()
            && label.text().contains(char::is_uppercase)
            && self.header.has("item")
        {
            let message = format!(
                "{} is read as an item, since it is not the sum of the rows above",
                quoted(label.text())
            );
            let help =
                "if it is a total, list it under `skip_rows`; if it is an item, write its id in lower case";
            report.doubt(RuleId::UnreadOdds, &label.span, message, help);
            report.settled_by(Remedy::SkipRow(label.text().into()));
        }
        is_total
    }
}

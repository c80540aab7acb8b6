//! The `columns`, `ignore` and `nothing` that a sheet most likely needs. They are only ever suggested.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::fields::{Scope, Subject, says_table};
use super::grid::{Cell, Row};
use super::header::{self, Header, SEARCHED_ROWS, SLOT_MARK};
use super::vocabulary;
use crate::model::settings::sheets::{CellText, SheetMapping};

/// More columns than this are not a header that anyone wrote.
const MAX_TITLES: usize = 1000;

/// A column, or in a wide sheet the columns that differ only in a number.
struct Family {
    /// The header, with `{n}` for the number.
    pattern: String,
    positions: Vec<usize>,
}

impl Family {
    fn is_wide(&self) -> bool {
        self.pattern.contains(SLOT_MARK)
    }

    fn title(&self) -> String {
        self.pattern.replace(SLOT_MARK, "")
    }

    fn cells<'r>(&self, rows: &'r [Row]) -> impl Iterator<Item = &'r Cell> {
        rows.iter().flat_map(|row| self.positions.iter().filter_map(|&position| row.cell(position)))
    }

    fn is_mostly_numbers(&self, rows: &[Row]) -> bool {
        let numbers = self.cells(rows).filter(|cell| cell.has_digits()).count();
        numbers > 0 && numbers * 4 >= self.cells(rows).count()
    }

    fn counts_rows(&self, rows: &[Row]) -> bool {
        let numbers: Vec<u64> = self.cells(rows).filter_map(|cell| cell.shown().parse().ok()).collect();
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }
}

/// How many of a row's cells read like headers.
pub fn familiar_titles(row: &Row) -> usize {
    row.filled().take(MAX_TITLES).filter(|cell| vocabulary::is_familiar(cell.text())).count()
}

/// The row that is most like a header of drops. Of equals, it is the first.
pub fn likeliest_header(rows: &[Row]) -> Option<usize> {
    let scores = rows.iter().take(SEARCHED_ROWS).map(familiar_titles).enumerate();
    scores.rev().max_by_key(|&(_, score)| score).filter(|&(_, score)| score > 0).map(|(index, _)| index)
}

/// `current`, with every column either mapped or ignored. `None` if the sheet is like nothing known.
pub fn columns(rows: &[Row], current: &SheetMapping) -> Option<SheetMapping> {
    let found = Header::find(rows, current);
    let index = found.as_ref().map(|header| header.row).or_else(|| likeliest_header(rows))?;
    let mut mapping = current.clone();
    mapping.columns.retain(|_, pattern| header::has_title(&rows[index], pattern));
    let mut guess = Guess { rows, index, families: families(&rows[index]), mapping: mapping.clone() };
    guess.map_fields();
    let as_tables = guess.header();
    let gives = as_tables.has("item") || as_tables.has("nested_table");
    let has_odds = as_tables.has("chance_pct") || as_tables.has("weight");
    let is_known = found.is_some();
    let is_of_items = found.is_some_and(|header| header.subject == Subject::Items);
    if !has_odds && !is_known && familiar_titles(&rows[index]) < 2 {
        return None;
    }
    if is_of_items && !(gives && has_odds) {
        guess.mapping = mapping;
        guess.ignore_the_rest(Subject::Items);
    } else if gives {
        guess.map_unnamed_odds();
        guess.find_nothing();
        guess.ignore_the_rest(Subject::Tables);
    } else {
        return None;
    }
    Some(guess.mapping)
}

fn families(titles: &Row) -> Vec<Family> {
    let mut by_pattern = IndexMap::<String, Vec<&Cell>>::new();
    for cell in titles.filled().take(MAX_TITLES) {
        let title = cell.shown();
        by_pattern.entry(with_slot_mark(&title).unwrap_or(title.into_owned())).or_default().push(cell);
    }
    let family = |(pattern, cells): (String, Vec<&Cell>)| Family {
        pattern: if let [only] = cells[..] { only.shown().into_owned() } else { pattern },
        positions: cells.iter().map(|cell| cell.column).collect(),
    };
    by_pattern.into_iter().map(family).collect()
}

fn with_slot_mark(title: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (before, rest) = title.split_at(title.find(is_digit)?);
    Some(format!("{before}{SLOT_MARK}{}", rest.trim_start_matches(is_digit)))
}

struct Guess<'r> {
    rows: &'r [Row],
    /// The header's position among the rows.
    index: usize,
    families: Vec<Family>,
    mapping: SheetMapping,
}

impl<'r> Guess<'r> {
    fn header(&self) -> Header {
        Header::of_row(self.rows, self.index, Subject::Tables, &self.mapping)
    }

    fn body(&self) -> &'r [Row] {
        &self.rows[self.index + 1..]
    }

    /// The families that are neither read nor known not to matter.
    fn unread(&self, header: &Header) -> impl Iterator<Item = &Family> {
        self.families.iter().filter(move |family| {
            let title = family.pattern.replace(SLOT_MARK, "1");
            // Some exporters mark the whole header as a comment.
            let is_own = header::is_marked_as_own(&title) && family.positions[0] > 0;
            header.column(family.positions[0]).is_none()
                && !is_own
                && !header::is_ignored(&title, &self.mapping)
        })
    }

    fn map_fields(&mut self) {
        let is_wide = self.map_slots();
        let fields = ["item", "table", "chance_pct", "weight", "count_min", "count_max", "count"];
        for field in
            fields.into_iter().chain(["gold_min", "gold_max", "gold", "xp_base", "rolls", "group_chance"])
        {
            let header = self.header();
            let is_needless = match field {
                "chance_pct" => header.has("weight") && !self.names_a_chance(&header),
                "weight" => header.has("chance_pct") && !header.has("group"),
                "count" | "gold" => {
                    Subject::Tables.field(field).is_some_and(|both| header.has_an_end_of(both))
                }
                "count_min" | "count_max" => header.has("count"),
                "rolls" => !header.has("weight") || header.has("chance_pct") || header.has("group"),
                "group_chance" => !header.has("group"),
                _ => false,
            };
            if header.has(field) || is_needless {
                continue;
            }
            if let Some(pattern) = self.likeliest(field, &header, is_wide) {
                self.mapping.columns.insert(field.into(), pattern);
            }
        }
        self.map_named_item();
        self.map_entry_kind();
        let order = |name: &str| Subject::Tables.fields().iter().position(|field| field.name == name);
        self.mapping.columns.sort_by(|ours, _, its, _| order(ours).cmp(&order(its)));
    }

    fn names_a_chance(&self, header: &Header) -> bool {
        self.likeliest("chance_pct", header, header.is_wide()).is_some() && !header.has("group")
    }

    /// Whether the sheet is wide. A plain `weight` or `count` beside the slots is then the monster's own.
    fn map_slots(&mut self) -> bool {
        let header = self.header();
        if header.has("item") {
            return header.is_wide();
        }
        let Some(pattern) = self.likeliest("item", &header, true) else { return false };
        self.mapping.columns.insert("item".into(), pattern);
        for column in header.columns.iter().filter(|column| !column.is_mapped) {
            if column.field.scope != Scope::Table && column.field.name != "chance_pct" {
                let title = self.rows[self.index].cell(column.position).map(Cell::shown);
                self.mapping.ignore.extend(title.map(String::from));
            }
        }
        let slots_chance = self.likeliest("chance_pct", &header, true);
        self.mapping.columns.extend(slots_chance.map(|pattern| ("chance_pct".into(), pattern)));
        true
    }

    fn likeliest(&self, name: &str, header: &Header, is_wide: bool) -> Option<String> {
        let field = Subject::Tables.field(name)?;
        let wants_slots = is_wide && field.scope == Scope::Own;
        let rank = |family: &Family| {
            let title = family.title();
            let is_slip = header.suggest(&title) == Some(field);
            let is_some_id = name == "table" && vocabulary::is_like_id(&title) && family.positions[0] < 2;
            vocabulary::rank(&title, name).or((is_slip || is_some_id).then_some(usize::MAX))
        };
        let fits = |family: &&Family| {
            let is_row_number = name == "table"
                && !is_wide
                && ["id", "no", "index", "idx"].contains(&family.title().to_lowercase().as_str())
                && family.counts_rows(self.body());
            let is_price = name == "gold" && self.varies_within_a_table(family, header);
            let lacks_numbers = field.holds.is_numeric() && !family.is_mostly_numbers(self.body());
            family.is_wide() == wants_slots && !is_row_number && !lacks_numbers && !is_price
        };
        let ranked = self.unread(header).filter_map(|family| Some((rank(family)?, family)));
        let best = ranked.filter(|(_, family)| fits(family)).min_by_key(|(rank, _)| *rank);
        best.map(|(_, family)| family.pattern.clone())
    }

    fn varies_within_a_table(&self, family: &Family, header: &Header) -> bool {
        let mut first_of_table = FxHashMap::default();
        let mut table = None;
        for row in self.body() {
            table = header.cell(row, "table").map(Cell::shown).or(table);
            let Some(cell) = row.cell(family.positions[0]) else { continue };
            if *first_of_table.entry(table.clone()).or_insert(cell.shown()) != cell.shown() {
                return true;
            }
        }
        false
    }

    /// With odds and no column like `item`, what drops is a spare id, or a column of words.
    fn map_named_item(&mut self) {
        let header = self.header();
        let has_odds = header.has("chance_pct") || header.has("weight");
        if header.has("item") || header.has("nested_table") || !has_odds {
            return;
        }
        let spare = self.likeliest("table", &header, false).or_else(|| {
            let mut plain = self.unread(&header).filter(|family| !family.is_wide());
            let is_names = |family: &&Family| {
                vocabulary::is_like_id(&family.pattern) || !family.is_mostly_numbers(self.body())
            };
            // Beside a column of names, such as `name`, other words are more likely a rarity or a note.
            let has_name =
                self.mapping.columns.get("table").is_some_and(|title| title.eq_ignore_ascii_case("name"));
            plain.find(is_names).filter(|_| !has_name).map(|family| family.pattern.clone())
        });
        let pattern = spare.or_else(|| self.mapping.columns.shift_remove("table"));
        self.mapping.columns.extend(pattern.map(|pattern| ("item".into(), pattern)));
    }

    fn map_entry_kind(&mut self) {
        let header = self.header();
        let is_kind = |family: &&Family| {
            family.is_wide() == header.is_wide()
                && family.cells(self.body()).any(|cell| says_table(cell.text()))
        };
        let pattern = self.unread(&header).find(is_kind).map(|family| family.pattern.clone());
        self.mapping.columns.extend(pattern.map(|pattern| ("entry_kind".into(), pattern)));
    }

    /// With no column named like odds, every item would be certain. One of numbers is a better guess.
    fn map_unnamed_odds(&mut self) {
        let header = self.header();
        if header.has_odds() {
            return;
        }
        let candidates = self.unread(&header).filter(|family| {
            family.is_wide() == header.is_wide()
                && !vocabulary::is_like_table(&family.title())
                && family.cells(self.body()).any(|cell| cell.number().is_some())
                && family.is_mostly_numbers(self.body())
        });
        let best = candidates.min_by_key(|family| !vocabulary::is_like_odds(&family.title()));
        let pattern = best.map(|family| family.pattern.clone());
        self.mapping.columns.extend(pattern.map(|pattern| ("chance_pct".into(), pattern)));
    }

    fn find_nothing(&mut self) {
        let header = self.header();
        // In a long sheet of chances, item 0 is often money.
        let zero_is_blank = header.is_wide() || !header.has("chance_pct");
        for column in header.columns.iter().filter(|column| column.field.is_reward()) {
            for cell in self.body().iter().filter_map(|row| row.cell(column.position)) {
                let text = cell.shown();
                let is_blank = vocabulary::means_nothing(&text) || (zero_is_blank && text == "0");
                if is_blank && !self.mapping.nothing.iter().any(|known| known.is(&text)) {
                    self.mapping.nothing.push(CellText(text.into_owned()));
                }
            }
        }
    }

    fn ignore_the_rest(&mut self, subject: Subject) {
        let header = Header::of_row(self.rows, self.index, subject, &self.mapping);
        let rest: Vec<_> = self.unread(&header).map(|family| family.pattern.clone()).collect();
        self.mapping.ignore.extend(rest);
    }
}

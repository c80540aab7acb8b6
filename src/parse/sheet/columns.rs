//! Finding the header row, and what each column means.

use super::{Cell, Row};
use crate::diagnostic::{closest, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Name,
    Names,
    Whole,
    Number,
    Chance,
    Flag,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Column {
    /// Its plain header, which is also its key in the value tree unless the reader says otherwise.
    pub key: &'static str,
    pub holds: Holds,
    /// It describes the whole table, not the row's entry.
    pub of_table: bool,
    /// Other headers for it, folded.
    aliases: &'static [&'static str],
}

const fn column(key: &'static str, holds: Holds, of_table: bool, aliases: &'static [&'static str]) -> Column {
    Column { key, holds, of_table, aliases }
}

const NOTE: Column = column("note", Holds::Name, false, &["notes", "comment", "comments", "description"]);
const ALLOW: Column = column("allow", Holds::Names, false, &[]);

const OF_TABLES: &[Column] = &[
    column("table", Holds::Name, true, &["tableid", "tablename", "loottable"]),
    column("item", Holds::Name, false, &["itemid"]),
    column("nested_table", Holds::Name, false, &["subtable"]),
    column(
        "chance_pct",
        Holds::Chance,
        false,
        &["chance", "chancepercent", "dropchance", "droprate", "probability"],
    ),
    column("weight", Holds::Number, false, &[]),
    column("count_min", Holds::Whole, false, &["mincount", "min", "minamount", "minqty", "qtymin"]),
    column("count_max", Holds::Whole, false, &["maxcount", "max", "maxamount", "maxqty", "qtymax"]),
    column("count", Holds::Whole, false, &["amount", "quantity", "qty"]),
    column("bonus", Holds::Flag, false, &[]),
    column("pity", Holds::Name, false, &[]),
    column("gold_min", Holds::Whole, true, &["mingold"]),
    column("gold_max", Holds::Whole, true, &["maxgold"]),
    column("xp_base", Holds::Whole, true, &["xp", "basexp"]),
    column("rolls", Holds::Whole, true, &[]),
    column("version", Holds::Whole, true, &[]),
    NOTE,
    ALLOW,
];

const OF_ITEMS: &[Column] = &[
    column("id", Holds::Name, false, &["item", "itemid"]),
    column("name", Holds::Name, false, &["itemname", "displayname"]),
    column("rarity", Holds::Name, false, &[]),
    column("tags", Holds::Names, false, &[]),
    column("value", Holds::Number, false, &[]),
    NOTE,
    ALLOW,
];

pub struct Header {
    /// Its position among the sheet's rows.
    pub row: usize,
    pub of_items: bool,
    /// Each known column, by its position in the sheet.
    pub columns: Vec<(usize, &'static Column)>,
}

impl Header {
    /// Titles and notes above the header take no more rows than this.
    pub const SEARCHED_ROWS: usize = 50;

    /// The first row with two known columns; failing that, one that is only `id` or `item`.
    pub fn find(rows: &[Row]) -> Option<Self> {
        let mut lone = None;
        for (index, row) in rows.iter().enumerate().take(Self::SEARCHED_ROWS) {
            let [of_tables, of_items] = [OF_TABLES, OF_ITEMS].map(|known| {
                let columns = row.filled().filter_map(|cell| Some((cell.column, named(known, cell.text())?)));
                columns.collect::<Vec<_>>()
            });
            let only_of_tables =
                |(_, column): &(usize, &Column)| !["item", "note", "allow"].contains(&column.key);
            let is_slip = |cell: &Cell| {
                named(OF_ITEMS, cell.text()).is_none()
                    && closest(cell.text(), ["chance", "chance_pct", "weight", "table"]).is_some()
            };
            let has_slip = !of_tables.is_empty() && row.filled().any(is_slip);
            let is_items = !of_tables.iter().any(only_of_tables) && !has_slip;
            let header =
                Self { row: index, of_items: is_items, columns: if is_items { of_items } else { of_tables } };
            if header.columns.len() > 1
                || (has_slip && header.position("item").is_some() && row.filled().count() > 1)
            {
                return Some(header);
            }
            lone = lone
                .or(Some(header)
                    .filter(|header| header.position("id").is_some() && row.filled().count() == 1));
        }
        lone
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.columns.iter().find(|(_, column)| column.key == key).map(|(position, _)| *position)
    }

    pub fn column(&self, position: usize) -> Option<&'static Column> {
        let index = self.columns.binary_search_by_key(&position, |(position, _)| *position).ok()?;
        Some(self.columns[index].1)
    }

    pub fn known(&self) -> &'static [Column] {
        if self.of_items { OF_ITEMS } else { OF_TABLES }
    }

    /// The column that the sheet lacks and that `typed` is a slip for.
    pub fn suggest(&self, typed: &str) -> Option<&'static str> {
        let lacking = self.known().iter().filter(|column| self.position(column.key).is_none());
        let spellings = lacking.flat_map(|column| column.aliases.iter().copied().chain([column.key]));
        named(self.known(), closest(typed, spellings.filter(|spelling| spelling.len() > 3))?)
            .map(|column| column.key)
    }
}

fn named(known: &'static [Column], header: &str) -> Option<&'static Column> {
    let folded = fold(header);
    known.iter().find(|column| fold(column.key) == folded || column.aliases.contains(&folded.as_str()))
}

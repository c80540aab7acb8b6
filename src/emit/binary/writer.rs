//! The sections as they fill, and what rows of every kind need.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use zerocopy::little_endian::{I32, U32};

use super::pool::Pool;
use crate::model::Id;
use crate::model::catalog::{ById, Catalog, Condition, Lookup};
use crate::model::dice::Dice;
use crate::runtime::bonus::Bonus;
use crate::runtime::format::SectionsBuffer;
use crate::runtime::rows::{NO_BONUS, NameRow, Slice, Text};

pub struct Writer<'c> {
    pub catalog: &'c Catalog,
    pub rows: SectionsBuffer,
    texts: FxHashMap<Box<str>, Text>,
    pub conditions: Pool<'c, Condition, U32>,
    pub lookups: Pool<'c, Lookup, U32>,
    pub dice_lists: Pool<'c, [Arc<Dice>], Slice>,
    /// By the bytes of the row.
    pub counts: FxHashMap<Vec<u8>, U32>,
    pub needs_player: FxHashMap<&'c Id, bool>,
}

impl<'c> Writer<'c> {
    pub fn new(catalog: &'c Catalog) -> Self {
        Self {
            catalog,
            rows: SectionsBuffer::default(),
            texts: FxHashMap::default(),
            conditions: Pool::default(),
            lookups: Pool::default(),
            dice_lists: Pool::default(),
            counts: FxHashMap::default(),
            needs_player: FxHashMap::default(),
        }
    }

    pub fn text(&mut self, text: &str) -> Text {
        let strings = &mut self.rows.strings;
        *self.texts.entry(text.into()).or_insert_with(|| {
            let Slice { first, count } = append(strings, text.bytes());
            Text { offset: first, length: count }
        })
    }

    pub fn optional_text(&mut self, text: Option<&str>) -> Text {
        text.map(|text| self.text(text)).unwrap_or_default()
    }

    pub fn name(&mut self, kind: u32, index: usize, name: Option<&str>) {
        if let Some(name) = name {
            let row = NameRow { kind: kind.into(), index: word(index), name: self.text(name) };
            self.rows.names.push(row);
        }
    }

    pub fn item_list<'i>(&mut self, items: impl IntoIterator<Item = &'i Id>) -> Slice {
        append(&mut self.rows.item_lists, items.into_iter().map(|item| position(&self.catalog.items, item)))
    }
}

pub fn word(number: usize) -> U32 {
    U32::new(number as u32)
}

/// The bits whose condition is true.
pub fn flags(bits: impl IntoIterator<Item = (u32, bool)>) -> U32 {
    U32::new(bits.into_iter().filter(|(_, is_set)| *is_set).map(|(bit, _)| bit).sum())
}

pub fn optional_bonus(bonus: Option<Bonus>) -> I32 {
    bonus.map_or(NO_BONUS, Bonus::hundredths).into()
}

pub fn position<T>(definitions: &ById<T>, id: &Id) -> U32 {
    word(definitions.get_index_of(id).expect("the catalog holds no dangling reference"))
}

pub fn append<R>(section: &mut Vec<R>, rows: impl IntoIterator<Item = R>) -> Slice {
    let first = section.len();
    section.extend(rows);
    Slice { first: word(first), count: word(section.len() - first) }
}

/// Returns its index.
pub fn push<R>(section: &mut Vec<R>, row: R) -> U32 {
    append(section, [row]).first
}

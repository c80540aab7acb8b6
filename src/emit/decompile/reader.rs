//! What rows of every kind need: ids, names and plain rewards.

use zerocopy::little_endian::{I32, U32};

use crate::model::Id;
use crate::model::catalog::{Band, ById, Reward, Target};
use crate::runtime::bonus::Bonus;
use crate::runtime::content::Content;
use crate::runtime::format::Sections;
use crate::runtime::rows::{self, NO_BONUS, Text};

/// The loader has checked every index, so this follows them freely.
#[derive(Clone, Copy)]
pub struct Reader<'c> {
    pub content: &'c Content<'c>,
    pub rows: &'c Sections<'c>,
}

impl<'c> Reader<'c> {
    pub fn new(content: &'c Content<'c>) -> Self {
        Self { content, rows: &content.rows }
    }

    /// `read` takes a row and its index.
    pub fn by_id<R, T>(self, rows: &[R], id_of: fn(&R) -> Text, read: impl Fn(&R, usize) -> T) -> ById<T> {
        rows.iter().enumerate().map(|(index, row)| (self.id(id_of(row)), read(row, index))).collect()
    }

    pub fn id(self, text: Text) -> Id {
        Id::verbatim(self.content.text(text))
    }

    pub fn optional_id(self, text: Text) -> Option<Id> {
        self.content.optional_text(text).map(Id::verbatim)
    }

    pub fn name(self, kind: u32, index: usize) -> Option<Box<str>> {
        let names = self.rows.names;
        let found =
            names.binary_search_by_key(&(kind, index as u32), |row| (row.kind.get(), row.index.get()));
        self.content.optional_text(names[found.ok()?].name).map(Box::from)
    }

    pub fn item_id(self, index: U32) -> Id {
        Id::verbatim(self.content.item_id(index.get()))
    }

    pub fn table_id(self, index: U32) -> Id {
        self.id(self.rows.tables[index.get() as usize].id)
    }

    pub fn param_id(self, index: U32) -> Id {
        self.id(self.rows.params[index.get() as usize].id)
    }

    /// A curve is named only to trace changes, so one that is missing is passed over.
    pub fn curve_id(self, text: Text) -> Option<Id> {
        self.optional_id(text)
            .filter(|id| self.content.position(self.rows.curves, id, |row| row.id).is_some())
    }

    /// For a reward that is not a pick.
    pub fn named_reward(self, row: &rows::Reward) -> Reward {
        let target = match row.kind.get() {
            rows::Reward::ITEM => Target::Item(self.item_id(row.target)),
            rows::Reward::TABLE => Target::Table(self.table_id(row.target)),
            _ => Target::Nothing,
        };
        Reward::new(target, Band { min: row.count_min.get(), max: row.count_max.get() })
    }
}

pub fn optional_bonus(hundredths: I32) -> Option<Bonus> {
    (hundredths != NO_BONUS).then(|| Bonus::from_hundredths(hundredths.get()))
}

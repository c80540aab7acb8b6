//! Items and profiles.

use super::reader::Reader;
use crate::model::catalog::{ById, Item, Profile};
use crate::runtime;
use crate::runtime::rows::{ItemRow, ProfileRow, has};

impl Reader<'_> {
    pub fn items(self) -> ById<Item> {
        self.by_id(self.rows.items, |row| row.id, |row, _| self.item(row))
    }

    fn item(self, row: &ItemRow) -> Item {
        let item = runtime::item::Item { content: self.content, row };
        Item {
            declared: has(row.flags, ItemRow::DECLARED),
            name: item.name().map(Box::from),
            rarity: item.rarity().map(Box::from),
            tags: item.tags().map(Box::from).collect(),
            value: item.value(),
            meta: None,
        }
    }

    pub fn profiles(self) -> ById<Profile> {
        self.by_id(self.rows.profiles, |row| row.id, |row, _| self.profile(row))
    }

    fn profile(self, row: &ProfileRow) -> Profile {
        Profile {
            rules: runtime::profile::Profile::from_row(row),
            chance_cap: row.chance_cap.get(),
            revision: self.content.optional_text(row.revision).map(Box::from),
            meta: None,
        }
    }
}

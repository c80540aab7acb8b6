//! What the content says about an item.

use super::content::Content;
use super::rows::{ItemRow, has};

/// An item. Games know it by its id, which no edit to other content changes.
#[derive(Clone, Copy, Debug)]
pub struct Item<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c ItemRow,
}

impl<'c> Item<'c> {
    /// Its id.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// The name players see.
    pub fn name(self) -> Option<&'c str> {
        self.content.optional_text(self.row.name)
    }

    /// Its rarity, in the game's own words.
    pub fn rarity(self) -> Option<&'c str> {
        self.content.optional_text(self.row.rarity)
    }

    /// Its tags, in the order written.
    pub fn tags(self) -> impl Iterator<Item = &'c str> {
        self.content.rows.tags[self.row.tags.range()].iter().map(|&tag| self.content.text(tag))
    }

    /// Its worth in gold.
    pub fn value(self) -> Option<f64> {
        has(self.row.flags, ItemRow::HAS_VALUE).then(|| self.row.value.get())
    }
}

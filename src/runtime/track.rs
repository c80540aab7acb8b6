//! Upgrade tracks: costs and effects as plain numbers.

use super::content::Content;
use super::rows::TrackRow;

/// An upgrade that is bought level by level.
#[derive(Clone, Copy, Debug)]
pub struct Track<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c TrackRow,
}

impl<'c> Track<'c> {
    /// Its id, under which levels are saved.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// Its short name for commands.
    pub fn key(self) -> Option<&'c str> {
        self.content.optional_text(self.row.key)
    }

    /// The id of the item that pays for it.
    pub fn currency(self) -> &'c str {
        self.content.item_id(self.row.currency.get())
    }

    /// The highest level.
    pub fn max_level(self) -> u32 {
        self.row.costs.count.get()
    }

    /// What buying this level costs. `None` for level 0 and past the highest.
    pub fn cost(self, level: u32) -> Option<u64> {
        let costs = &self.content.rows.costs[self.row.costs.range()];
        costs.get(level.checked_sub(1)? as usize).map(|cost| cost.get())
    }

    /// The effect at this level, if the track has one. A level past the highest, as in a save from
    /// before the track was shortened, has the highest level's effect.
    pub fn effect(self, level: u32) -> Option<f64> {
        let effects = &self.content.rows.effects[self.row.effects.range()];
        effects.get(level.min(self.max_level()) as usize).map(|effect| effect.get())
    }
}

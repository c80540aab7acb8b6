//! Upgrade tracks: costs and effects as plain numbers.

use super::content::Content;
use super::rows::{Slice, TrackExtras, TrackRow, extras_of};

/// An upgrade that is bought level by level.
#[derive(Clone, Copy, Debug)]
pub struct Track<'c> {
    content: &'c Content<'c>,
    row: &'c TrackRow,
    extras: TrackExtras,
}

impl<'c> Track<'c> {
    pub(crate) fn at(content: &'c Content<'c>, index: usize) -> Self {
        Self {
            content,
            row: &content.rows.tracks[index],
            extras: extras_of(content.rows.track_extras, index),
        }
    }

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

    /// What buying this level costs in [`Track::currency`]. `None` for level 0 and past the highest.
    pub fn cost(self, level: u32) -> Option<u64> {
        self.cost_in(self.row.costs, level)
    }

    /// Every price of this level, as a currency and a cost: the track's own, then those of `also`.
    /// Empty for level 0 and past the highest.
    pub fn prices(self, level: u32) -> impl Iterator<Item = (&'c str, u64)> {
        let own = (self.row.currency, self.row.costs);
        let also = self.content.rows.prices[self.extras.also.range()].iter();
        let all = std::iter::once(own).chain(also.map(|price| (price.currency, price.costs)));
        all.filter_map(move |(currency, costs)| {
            Some((self.content.item_id(currency.get()), self.cost_in(costs, level)?))
        })
    }

    /// The other tracks, each with the level that it must have before this one's first is bought.
    pub fn requirements(self) -> impl Iterator<Item = (Track<'c>, u32)> {
        let requirements = self.content.rows.requirements[self.extras.requires.range()].iter();
        requirements
            .map(move |needed| (Self::at(self.content, needed.track.get() as usize), needed.level.get()))
    }

    fn cost_in(self, costs: Slice, level: u32) -> Option<u64> {
        let costs = &self.content.rows.costs[costs.range()];
        costs.get(level.checked_sub(1)? as usize).map(|cost| cost.get())
    }

    /// The effect at this level, if the track has one. A level past the highest, as in a save from
    /// before the track was shortened, has the highest level's effect.
    pub fn effect(self, level: u32) -> Option<f64> {
        let effects = &self.content.rows.effects[self.row.effects.range()];
        effects.get(level.min(self.max_level()) as usize).map(|effect| effect.get())
    }
}

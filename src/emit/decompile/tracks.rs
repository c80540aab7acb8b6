//! Curves, tracks and offers.

use zerocopy::little_endian::U32;

use super::reader::Reader;
use crate::model::Id;
use crate::model::catalog::{ById, Curve, Offer, Price, Requirement, Tokens, Track};
use crate::runtime::rows::{self, CurveRow, OfferRow, Slice, TrackRow, extras_of, optional};

impl Reader<'_> {
    pub fn curves(self) -> ById<Curve> {
        self.by_id(self.rows.curves, |row| row.id, |row, _| self.curve(row))
    }

    fn curve(self, row: &CurveRow) -> Curve {
        Curve { first_level: row.first_level.get(), values: self.costs(row.values), meta: None }
    }

    fn costs(self, costs: Slice) -> Vec<u64> {
        self.rows.costs[costs.range()].iter().map(|cost| cost.get()).collect()
    }

    fn track_id(self, index: U32) -> Id {
        self.id(self.rows.tracks[index.get() as usize].id)
    }

    pub fn tracks(self) -> ById<Track> {
        self.by_id(self.rows.tracks, |row| row.id, |row, index| self.track(row, index))
    }

    fn track(self, row: &TrackRow, index: usize) -> Track {
        let extras = extras_of(self.rows.track_extras, index);
        let also = self.rows.prices[extras.also.range()].iter().map(|price| Price {
            currency: self.item_id(price.currency),
            curve: self.curve_id(price.curve),
            costs: self.costs(price.costs),
        });
        let requires = self.rows.requirements[extras.requires.range()]
            .iter()
            .map(|needed| Requirement { track: self.track_id(needed.track), level: needed.level.get() });
        Track {
            key: self.optional_id(row.key),
            currency: self.item_id(row.currency),
            curve: self.curve_id(row.curve),
            costs: self.costs(row.costs),
            also: also.collect(),
            requires: requires.collect(),
            effects: self.rows.effects[row.effects.range()].iter().map(|effect| effect.get()).collect(),
            meta: None,
        }
    }

    pub fn offers(self) -> ById<Offer> {
        self.by_id(self.rows.offers, |row| row.id, |row, _| self.offer(row))
    }

    fn offer(self, row: &OfferRow) -> Offer {
        Offer {
            choices: row.choices.get(),
            pool: self.content.item_list(row.pool).map(Id::verbatim).collect(),
            fallback: self.content.item_list(row.fallback).map(Id::verbatim).collect(),
            ban_tokens: self.tokens(row.bans),
            reroll_tokens: self.tokens(row.rerolls),
            meta: None,
        }
    }

    fn tokens(self, tokens: rows::Tokens) -> Tokens {
        match optional(tokens.track) {
            Some(track) => Tokens::Track(self.track_id(track.into())),
            None => Tokens::Fixed(tokens.count.get()),
        }
    }
}

//! Curves, tracks and offers.

use zerocopy::little_endian::U32;

use super::writer::{Writer, append, position};
use crate::model::catalog::{self, Track};
use crate::runtime::rows::{
    CurveRow, NONE, OfferRow, PriceRow, RequirementRow, Slice, Tokens, TrackExtras, TrackRow,
};

impl Writer<'_> {
    pub fn curves(&mut self) {
        for (id, curve) in &self.catalog.curves {
            let values = self.costs(&curve.values);
            let row = CurveRow { id: self.text(id), first_level: curve.first_level.into(), values };
            self.rows.curves.push(row);
        }
    }

    fn costs(&mut self, costs: &[u64]) -> Slice {
        append(&mut self.rows.costs, costs.iter().map(|&cost| cost.into()))
    }

    pub fn tracks(&mut self) {
        for (id, track) in &self.catalog.tracks {
            let row = TrackRow {
                id: self.text(id),
                key: self.optional_text(track.key.as_deref()),
                curve: self.optional_text(track.curve.as_deref()),
                currency: position(&self.catalog.items, &track.currency),
                costs: self.costs(&track.costs),
                effects: append(&mut self.rows.effects, track.effects.iter().map(|&effect| effect.into())),
            };
            let extras = self.track_extras(track);
            self.rows.tracks.push(row);
            self.rows.track_extras.push(extras);
        }
    }

    fn track_extras(&mut self, track: &Track) -> TrackExtras {
        let catalog = self.catalog;
        let also = track.also.iter().map(|price| PriceRow {
            currency: position(&catalog.items, &price.currency),
            curve: self.optional_text(price.curve.as_deref()),
            costs: self.costs(&price.costs),
        });
        let also: Vec<_> = also.collect();
        let requires = track.requires.iter().map(|needed| RequirementRow {
            track: position(&catalog.tracks, &needed.track),
            level: needed.level.into(),
        });
        TrackExtras {
            also: append(&mut self.rows.prices, also),
            requires: append(&mut self.rows.requirements, requires),
        }
    }

    pub fn offers(&mut self) {
        for (id, offer) in &self.catalog.offers {
            let row = OfferRow {
                id: self.text(id),
                choices: offer.choices.into(),
                pool: self.item_list(&offer.pool),
                fallback: self.item_list(&offer.fallback),
                bans: self.tokens(&offer.ban_tokens),
                rerolls: self.tokens(&offer.reroll_tokens),
            };
            self.rows.offers.push(row);
        }
    }

    fn tokens(&self, tokens: &catalog::Tokens) -> Tokens {
        match tokens {
            catalog::Tokens::Fixed(count) => Tokens { count: (*count).into(), track: NONE.into() },
            catalog::Tokens::Track(track) => {
                Tokens { count: U32::ZERO, track: position(&self.catalog.tracks, track) }
            }
        }
    }
}

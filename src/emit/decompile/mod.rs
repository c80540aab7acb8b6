//! Loaded content back to a catalog, so that a `.lootb` has the same figures as its sources.

mod dice;
mod items;
mod params;
mod pity;
mod reader;
mod scenarios;
mod tables;
mod tracks;

use self::params::Shared;
use self::reader::Reader;
use crate::model::catalog::{Catalog, Given};
use crate::runtime::content::Content;

pub fn decompile(content: &Content<'_>) -> Catalog {
    let reader = Reader::new(content);
    let shared = Shared::read(reader);
    let params = reader.params();
    let values = Given::defaults(&params);
    Catalog {
        items: reader.items(),
        tables: tables::read(reader, &shared, &values),
        profiles: reader.profiles(),
        pity: reader.pity(),
        curves: reader.curves(),
        tracks: reader.tracks(),
        scenarios: reader.scenarios(),
        offers: reader.offers(),
        checks: reader.checks(),
        damage: reader.damage(),
        constants: reader.constants(),
        patches: reader.patches(&shared),
        goals: reader.goals(),
        params,
        values,
    }
}

/// As a game would load it, so that both sides of a diff have gone the same way whatever they were read from.
pub fn shipped(catalog: &Catalog) -> Catalog {
    let bytes = super::binary::compile(catalog);
    Content::load(&bytes).map_or_else(|_| catalog.clone(), |content| decompile(&content))
}

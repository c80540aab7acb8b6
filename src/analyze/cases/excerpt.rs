//! A small catalog, of which many cases can be made cheaply.

use rustc_hash::FxHashSet;

use crate::model::Kind;
use crate::model::catalog::{Catalog, GOLD, Given, Reference, XP};

/// Only what the figures of `wanted` need, so that a case of it copies little.
pub fn excerpt(catalog: &Catalog, wanted: &[Reference<'_>]) -> Catalog {
    let mut excerpt = catalog.case(&Given::default(), wanted.iter().copied());
    let needs_tracks = !excerpt.scenarios.is_empty();
    excerpt.retain(|kind, _| match kind {
        Kind::Offer | Kind::Check | Kind::Damage | Kind::Constant | Kind::Patch => false,
        Kind::Track | Kind::Curve => needs_tracks,
        _ => true,
    });
    let references = excerpt.all().flat_map(|user| excerpt.references(user));
    let items: FxHashSet<_> =
        references.filter(|(kind, _)| *kind == Kind::Item).map(|(_, item)| item.clone()).collect();
    excerpt.items.retain(|item, _| items.contains(item) || [GOLD, XP].contains(&item.as_str()));
    excerpt
}

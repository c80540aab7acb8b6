//! Which edits bear on a definition.

use rustc_hash::FxHashMap;

use crate::model::catalog::{Catalog, Payment, Reference};
use crate::model::{Id, Kind};

/// How many edits are remembered as the causes of one definition's changes.
const MOST_CAUSES: usize = 8;

/// Numbers that were copied in from a named curve are that curve's edit, not their user's.
pub fn is_unedited(old: &Catalog, new: &Catalog, kind: Kind, id: &Id) -> bool {
    let own_track = |catalog: &Catalog| {
        let mut track = catalog.tracks.get(id)?.clone();
        track.costs.fill(0);
        Some(track)
    };
    let own_scenario = |catalog: &Catalog| {
        let mut scenario = catalog.scenarios.get(id)?.clone();
        for source in &mut scenario.sources {
            if let Payment::Item { amount, curve: Some(curve), .. } = &mut source.payment
                && !old.has_same(new, Kind::Curve, curve)
            {
                *amount = 0;
            }
        }
        Some(scenario)
    };
    let curve_moved = || {
        new.tracks
            .get(id)
            .and_then(|track| track.curve.as_ref())
            .is_some_and(|curve| !old.has_same(new, Kind::Curve, curve))
    };
    match kind {
        Kind::Track if curve_moved() => own_track(old) == own_track(new),
        Kind::Scenario => own_scenario(old) == own_scenario(new),
        _ => old.has_same(new, kind, id),
    }
}

pub struct CauseTracer<'c> {
    old: &'c Catalog,
    new: &'c Catalog,
    known: FxHashMap<Reference<'c>, Vec<Reference<'c>>>,
}

impl<'c> CauseTracer<'c> {
    pub fn new(old: &'c Catalog, new: &'c Catalog) -> Self {
        Self { old, new, known: FxHashMap::default() }
    }

    /// The nearest edited definitions: itself, or some that it depends on.
    pub fn causes(&mut self, (kind, id): Reference<'c>) -> Vec<Reference<'c>> {
        if let Some(known) = self.known.get(&(kind, id)) {
            return known.clone();
        }
        let mut causes = Vec::new();
        if is_unedited(self.old, self.new, kind, id) {
            let implied = self.implied(kind, id);
            for cause in self
                .new
                .references((kind, id))
                .into_iter()
                .flat_map(|input| self.causes(input))
                .chain(implied)
            {
                if causes.len() < MOST_CAUSES && !causes.contains(&cause) {
                    causes.push(cause);
                }
            }
        } else {
            causes.push((kind, id));
        }
        self.known.insert((kind, id), causes.clone());
        causes
    }

    /// Edits that bear on a definition which does not name them.
    fn implied(&self, kind: Kind, id: &Id) -> Vec<Reference<'c>> {
        let (old, new) = (self.old, self.new);
        let edited = |kind: Kind| {
            let ids = new.ids(kind).into_iter().chain(old.ids(kind));
            ids.filter(|id| !is_unedited(old, new, kind, id)).map(|id| (kind, id)).collect::<Vec<_>>()
        };
        match kind {
            Kind::Table if new.tables[id].xp_base > 0 && old.default_profile() != new.default_profile() => {
                edited(Kind::Profile)
            }
            Kind::Scenario => {
                let is_a_cost = |(_, curve): &Reference<'_>| {
                    new.tracks.values().any(|track| track.curve.as_ref() == Some(curve))
                };
                edited(Kind::Track)
                    .into_iter()
                    .chain(edited(Kind::Curve).into_iter().filter(is_a_cost))
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

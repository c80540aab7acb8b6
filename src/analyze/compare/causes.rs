//! Which edited definitions bear on each definition.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::touched::{Status, Touched};
use super::upstream::Upstream;
use super::viewpoints::bonus_caps;
use crate::model::Kind;
use crate::model::catalog::{Catalog, Reference};

/// How many are remembered for one definition, which bounds memory when all depends on all.
const MOST_CAUSES: usize = 1_000;

/// Positions among the touched definitions, rising.
pub type Causes = Arc<[usize]>;

pub struct CauseTracer<'t, 'c> {
    new: &'c Catalog,
    edited: &'t [Touched<'c>],
    upstream: &'t Upstream<'c>,
    positions: FxHashMap<Reference<'c>, usize>,
    /// Edits that bear on definitions which do not name them.
    profiles: Vec<usize>,
    prices: Vec<usize>,
    xp_moved: bool,
    a_cap_moved: bool,
    known: FxHashMap<Reference<'c>, Causes>,
}

impl<'t, 'c> CauseTracer<'t, 'c> {
    pub fn new(
        old: &Catalog,
        new: &'c Catalog,
        edited: &'t [Touched<'c>],
        upstream: &'t Upstream<'c>,
    ) -> Self {
        let causes = || edited.iter().enumerate().filter(|(_, touched)| touched.is_cause);
        let is_price = |touched: &Touched<'_>| match touched.kind {
            Kind::Track => true,
            Kind::Curve => new.tracks.values().any(|track| {
                let mut curves = track.also.iter().map(|price| &price.curve).chain([&track.curve]);
                curves.any(|curve| curve.as_ref() == Some(touched.id))
            }),
            _ => false,
        };
        Self {
            new,
            edited,
            upstream,
            positions: causes().map(|(position, touched)| (touched.reference(), position)).collect(),
            profiles: causes()
                .filter(|(_, touched)| touched.kind == Kind::Profile)
                .map(|(at, _)| at)
                .collect(),
            prices: causes().filter(|(_, touched)| is_price(touched)).map(|(at, _)| at).collect(),
            xp_moved: old.default_profile().rules != new.default_profile().rules,
            a_cap_moved: bonus_caps(old, new).iter().any(|cap| cap.before != cap.after),
            known: FxHashMap::default(),
        }
    }

    /// The definition itself if it was edited, and the edited ones that it depends on.
    pub fn causes(&mut self, definition: Reference<'c>) -> Causes {
        if let Some(known) = self.known.get(&definition) {
            return known.clone();
        }
        let own = self.positions.get(&definition).copied();
        let mut causes = Vec::new();
        if own.is_none_or(|own| self.edited[own].status == Status::Edited) {
            let mut inputs = self.new.references(definition);
            inputs.sort_unstable();
            inputs.dedup();
            for input in inputs {
                // Naming a definition that is new is this one's own edit.
                let is_new =
                    self.positions.get(&input).is_some_and(|&at| self.edited[at].status == Status::Added);
                if !is_new || input.0 == Kind::Item {
                    causes.extend(self.causes(input).iter());
                }
            }
            for &input in self.upstream.get(&definition).into_iter().flatten() {
                causes.extend(self.causes(input).iter());
            }
            causes.extend(self.implied(definition));
        }
        // Each input's causes are in order already, and the stable sort only has to merge them.
        causes.sort();
        causes.dedup();
        causes.truncate(MOST_CAUSES);
        if let Some(own) = own {
            causes.insert(causes.partition_point(|&cause| cause < own), own);
        }
        let causes = Causes::from(causes);
        self.known.insert(definition, causes.clone());
        causes
    }

    fn implied(&self, (kind, id): Reference<'c>) -> &[usize] {
        match kind {
            Kind::Table if self.a_cap_moved || (self.xp_moved && self.new.tables[id].xp_base > 0) => {
                &self.profiles
            }
            Kind::Scenario => &self.prices,
            _ => &[],
        }
    }
}

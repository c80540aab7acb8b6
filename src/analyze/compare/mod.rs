//! What differs between two catalogs: the edits, the figures that moved, and which edit moved each.
//!
//! Only definitions that were edited, or that depend on one that was, are analyzed at all. Their
//! changes are handed out one by one and never held together.

mod align;
mod blame;
mod causes;
mod change;
mod depth;
mod differ;
mod edit;
pub mod effects;
mod form;
mod guards;
mod in_cases;
pub mod likeness;
mod placing;
mod relabelled;
mod repeats;
mod shape;
mod shared_params;
pub mod survey;
mod touched;
mod upstream;
mod viewpoints;
mod walk;
mod witnesses;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::blame::MovedIn;
use self::causes::{CauseTracer, Causes};
pub use self::change::{Change, Whom};
pub use self::depth::Depth;
pub use self::edit::{Action, Edit};
use self::relabelled::Relabelled;
pub use self::shape::Shape;
use self::shared_params::SharedParams;
pub use self::touched::{Status, Touched, Version};
use self::viewpoints::{Viewpoint, viewpoints};
use self::witnesses::witnesses;
use crate::analyze::figures::declaration::Importance;
use crate::analyze::stat_path;
use crate::model::catalog::{Catalog, Given, Reference};
use crate::model::{Id, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EditId {
    /// A position among the touched definitions.
    pub definition: usize,
    /// A position among its edits; `None` when the whole of it was added or removed.
    pub edit: Option<usize>,
}

pub struct Comparison<'c> {
    pub old: &'c Catalog,
    pub new: &'c Catalog,
    viewpoints: Vec<Viewpoint<'c>>,
    /// Figures of less importance are not compared.
    pub least: Importance,
    /// Those that differ themselves come first.
    pub touched: Vec<Touched<'c>>,
    /// In step with `touched`.
    causes: Vec<Causes>,
    positions: FxHashMap<Reference<'c>, usize>,
    moved_in: MovedIn,
    shared: SharedParams,
    /// For each table that differs, the values at which it differs most.
    witnesses: FxHashMap<&'c Id, Vec<Given>>,
    relabelled: Relabelled,
}

/// The definitions that are not the same on both sides.
pub fn differing<'c>(old: &'c Catalog, new: &'c Catalog) -> Vec<Reference<'c>> {
    let removed = old.all().filter(|(kind, id)| new.get(*kind, id).is_none());
    let all: Vec<_> = new.all().chain(removed).collect();
    all.into_par_iter().filter(|(kind, id)| !old.has_same(new, *kind, id)).collect()
}

impl<'c> Comparison<'c> {
    pub fn new(old: &Version<'c>, new: &Version<'c>, depth: Depth) -> Self {
        let mut differing = differing(old.catalog, new.catalog);
        let shared = SharedParams::new(old.catalog, new.catalog);
        let witnesses = witnesses(old.catalog, new.catalog, &shared, &differing);
        // What a patch does is compiled into the tables, so one that looks the same may have been edited.
        let patches =
            new.catalog.patches.keys().filter(|id| old.catalog.has_same(new.catalog, Kind::Patch, id));
        differing.extend(patches.map(|id| (Kind::Patch, id)));
        let differing = differing.into_par_iter();
        let mut touched: Vec<_> = differing.filter_map(|found| Touched::between(old, new, found)).collect();
        let upstream = upstream::trace(old, new, &mut touched);
        let edited: FxHashSet<_> = touched.iter().map(Touched::reference).collect();

        let mut tracer = CauseTracer::new(old.catalog, new.catalog, &touched, &upstream);
        let mut causes: Vec<_> = touched.iter().map(|touched| tracer.causes(touched.reference())).collect();
        let mut knock_ons = Vec::new();
        for (kind, id) in new.catalog.all().filter(|definition| !edited.contains(definition)) {
            let its_causes = tracer.causes((kind, id));
            if !its_causes.is_empty() {
                knock_ons.push(Touched::new(kind, id, Status::KnockOn));
                causes.push(its_causes);
            }
        }
        touched.append(&mut knock_ons);

        let least = depth.least(new.catalog, &touched);
        let mut comparison = Self {
            least,
            old: old.catalog,
            new: new.catalog,
            viewpoints: viewpoints(old.catalog, new.catalog, least),
            positions: touched.iter().map(Touched::reference).zip(0..).collect(),
            touched,
            causes,
            moved_in: MovedIn::default(),
            shared,
            witnesses,
            relabelled: Relabelled::between(old.catalog, new.catalog),
        };
        comparison.moved_in = comparison.moved_in_rival_causes();
        comparison.feel_rerouted_items();
        comparison
    }

    pub fn edit(&self, id: EditId) -> Option<&Edit> {
        id.edit.map(|edit| &self.touched[id.definition].edits[edit])
    }

    /// Every edit, and every definition that was added or removed.
    pub fn edit_ids(&self) -> Vec<EditId> {
        let mut ids = Vec::new();
        for (definition, touched) in self.touched.iter().enumerate() {
            if !touched.is_on_both_sides() {
                ids.push(EditId { definition, edit: None });
            }
            ids.extend((0..touched.edits.len()).map(|edit| EditId { definition, edit: Some(edit) }));
        }
        ids
    }

    /// Such as `level 70–99, hell, at the bonus cap`; empty for everyone.
    pub fn audience(&self, change: &Change<'_>) -> String {
        let parts = [change.whom_name(), &self.viewpoints[change.viewpoint].audience];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// The start of the path of each figure in a change's branch, such as `bonus_cap.tables.wolf`.
    pub fn branch_path(&self, change: &Change<'_>) -> String {
        let mut path = self.viewpoints[change.viewpoint].path.clone();
        stat_path::push_key(&mut path, self.touched[change.definition].kind.section());
        stat_path::push_key(&mut path, &change.branch);
        path
    }
}

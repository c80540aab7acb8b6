//! What differs between two catalogs: the edits, the figures that moved, and which edit moved each.
//!
//! Only definitions that were edited, or that depend on one that was, are analyzed at all. Their
//! changes are handed out one by one and never held together.

mod align;
mod blame;
mod cases;
mod causes;
mod change;
mod depth;
mod differ;
mod edit;
pub mod effects;
mod form;
mod in_cases;
pub mod likeness;
mod shape;
mod shared_params;
pub mod survey;
mod touched;
mod upstream;
mod witnesses;

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::cases::{Case, cases};
use self::causes::{CauseTracer, Causes};
pub use self::change::{Change, Whom};
pub use self::depth::Depth;
pub use self::edit::{Action, Edit};
use self::in_cases::InCases;
pub use self::shape::Shape;
use self::shared_params::SharedParams;
pub use self::touched::{Status, Touched, Version};
use self::witnesses::WitnessFinder;
use crate::analyze::figures::Branch;
use crate::analyze::figures::declaration::{Absence, Importance, Unit};
use crate::analyze::figures::differences::{Reading, each_difference};
use crate::analyze::stat_path;
use crate::model::catalog::{Catalog, Entry, Given, Reference, Refers};
use crate::model::{Id, Kind};
use crate::tree::{Key, Step};

/// A case's change must pass the baseline's by more than rounding does.
const BEYOND_ROUNDING: f64 = 1.0 + 1e-6;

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
    pub cases: Vec<Case<'c>>,
    /// Figures of less importance are not compared.
    pub least: Importance,
    /// Those that differ themselves come first.
    pub touched: Vec<Touched<'c>>,
    /// In step with `touched`.
    causes: Vec<Causes>,
    positions: FxHashMap<Reference<'c>, usize>,
    /// For each item, the edited tables in which it moved.
    moved_in: FxHashMap<Key, Vec<usize>>,
    shared: SharedParams,
    /// For each table that differs, the values at which it differs most.
    witnesses: FxHashMap<&'c Id, Vec<Given>>,
}

/// The definitions that are not the same on both sides.
pub fn differing<'c>(old: &'c Catalog, new: &'c Catalog) -> Vec<Reference<'c>> {
    let removed = old.all().filter(|(kind, id)| new.get(*kind, id).is_none());
    let all: Vec<_> = new.all().chain(removed).collect();
    all.into_par_iter().filter(|(kind, id)| !old.has_same(new, *kind, id)).collect()
}

fn witnesses<'c>(
    old: &Catalog,
    new: &Catalog,
    shared: &SharedParams,
    differing: &[Reference<'c>],
) -> FxHashMap<&'c Id, Vec<Given>> {
    let finder = WitnessFinder::new(old, new, shared);
    let varies = |id: &Id| match (old.tables.get(id), new.tables.get(id)) {
        (Some(old), Some(new)) => old.template.is_some() || new.template.is_some(),
        _ => false,
    };
    let tables = differing.par_iter().filter(|(kind, id)| *kind == Kind::Table && varies(id));
    tables.map(|&(_, id)| (id, finder.witnesses(id))).collect()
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
        let edited: FxHashSet<_> = touched.iter().map(|touched| (touched.kind, touched.id)).collect();

        let mut tracer = CauseTracer::new(old.catalog, new.catalog, &touched, &upstream);
        let mut causes: Vec<_> =
            touched.iter().map(|touched| tracer.causes((touched.kind, touched.id))).collect();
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
            cases: cases(old.catalog, new.catalog, least),
            positions: touched.iter().map(|touched| (touched.kind, touched.id)).zip(0..).collect(),
            touched,
            causes,
            moved_in: FxHashMap::default(),
            shared,
            witnesses,
        };
        comparison.moved_in = comparison.items_moved_in_rival_causes();
        comparison
    }

    pub fn edit(&self, id: EditId) -> Option<&Edit> {
        id.edit.map(|edit| &self.touched[id.definition].edits[edit])
    }

    /// Every edit, and every definition that was added or removed.
    pub fn edit_ids(&self) -> Vec<EditId> {
        let mut ids = Vec::new();
        for (definition, touched) in self.touched.iter().enumerate() {
            if matches!(touched.status, Status::Added | Status::Removed) {
                ids.push(EditId { definition, edit: None });
            }
            ids.extend((0..touched.edits.len()).map(|edit| EditId { definition, edit: Some(edit) }));
        }
        ids
    }

    /// Such as `level 70–99, hell, at the bonus cap`; empty for everyone.
    pub fn audience(&self, change: &Change<'_>) -> String {
        let parts = [change.whom_name(), &self.cases[change.case].audience];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// The edit at which to point for one in a definition's compiled form.
    fn edit_behind_felt(&self, definition: usize, felt: &Edit) -> EditId {
        let is_own = !self.touched[definition].is_knock_on();
        let holds_entries = |cause: &&usize| matches!(self.touched[**cause].kind, Kind::Table | Kind::Patch);
        let causes = &self.causes[definition];
        let names_it =
            |cause: &&usize| self.touched[**cause].edits.iter().any(|edit| edit.names() == felt.names());
        let cause = causes.iter().find(names_it).or(causes.iter().find(holds_entries)).or(causes.first());
        let definition = cause.filter(|_| !is_own).copied().unwrap_or(definition);
        EditId { definition, edit: self.touched[definition].nearest_edit(felt) }
    }

    /// The start of the path of each figure in a change's branch, such as `bonus_cap.tables.wolf`.
    pub fn branch_path(&self, change: &Change<'_>) -> String {
        let mut path = self.cases[change.case].path.clone();
        stat_path::push_key(&mut path, self.touched[change.definition].kind.section());
        stat_path::push_key(&mut path, &change.branch);
        path
    }

    /// Calls `visit` with each change of one definition that has at least this importance, case by case.
    pub fn each_change(
        &self,
        definition: usize,
        in_cases: &InCases,
        least: Importance,
        visit: &mut dyn FnMut(&Change<'_>),
    ) {
        self.each_change_for(&self.cases, definition, least, &mut |mut change| {
            change.whom = in_cases.whom(&change);
            visit(&change);
        });
        in_cases.changes.iter().for_each(visit);
    }

    /// For one value of each parameter, which is that of the catalogs in `cases`.
    fn each_change_for(
        &self,
        cases: &[Case<'_>],
        definition: usize,
        least: Importance,
        visit: &mut dyn FnMut(Change<'_>),
    ) {
        let Touched { kind, id, status, .. } = self.touched[definition];
        if self.causes[definition].is_empty() {
            return;
        }
        let on_both_sides = matches!(status, Status::Edited | Status::KnockOn);
        let applies = |&case: &usize| on_both_sides && cases[case].applies_to(kind, id);
        let (even, mut others): (Vec<_>, Vec<_>) =
            (1..cases.len()).filter(applies).partition(|&case| self.only_scales(&cases[case], definition));

        let mut baseline = FxHashMap::default();
        let mut worth_moved = false;
        self.walk(cases, 0, definition, least, &mut |change| {
            if change.importance == Importance::Gated {
                worth_moved |= change.trail.unit() == Unit::Worth;
                if worth_moved || !others.is_empty() {
                    baseline.insert(change.trail.steps().collect::<Vec<Step>>(), change.relative());
                }
            }
            visit(change);
        });
        // A table's worth includes its gold, which no bonus scales.
        if worth_moved {
            others.extend(even);
        }
        for case in others {
            self.walk(cases, case, definition, Importance::Gated, &mut |mut change| {
                let steps: Vec<_> = change.trail.steps().collect();
                change.baseline_relative = baseline.get(&steps).copied().unwrap_or(0.0);
                if change.goes_beyond_baseline(BEYOND_ROUNDING) {
                    visit(change);
                }
            });
        }
    }

    /// Whether a case can add nothing to the baseline's chances. It spares the many users of a shared table.
    fn only_scales(&self, case: &Case<'_>, definition: usize) -> bool {
        let Touched { kind: Kind::Table, status: Status::KnockOn, id, .. } = self.touched[definition] else {
            return false;
        };
        let is_affected = |entry: &&Entry| {
            let mut is_affected = false;
            entry.each_reference(&mut |input| is_affected |= self.positions.contains_key(&input));
            is_affected
        };
        let entries = &case.new.catalog.tables[id].entries;
        case.scales_evenly(entries)
            && *entries == case.old.catalog.tables[id].entries
            && entries.iter().filter(is_affected).count() <= 1
    }

    fn walk(
        &self,
        cases: &[Case<'_>],
        case: usize,
        definition: usize,
        least: Importance,
        visit: &mut dyn FnMut(Change<'_>),
    ) {
        let Touched { kind, id, .. } = self.touched[definition];
        let sides = &cases[case];
        let before = sides.branches(&sides.old, kind, id);
        let after = sides.branches(&sides.new, kind, id);
        let mut compare = |old: Option<&Branch>, new: Option<&Branch>| {
            let Some(either) = new.or(old) else { return };
            let on_both_sides = old.is_some() && new.is_some();
            let [old, new] = [old, new].map(|side| side.map(|branch| branch.figures.node()));
            each_difference(old.as_ref(), new.as_ref(), least, &mut |trail, before, after| {
                let is_absent = before == Reading::Absent || after == Reading::Absent;
                let is_comparable = on_both_sides && !(is_absent && trail.absence() == Absence::Incomparable);
                let most = if is_comparable { Importance::Gated } else { Importance::Shown };
                let importance = trail.importance().min(most);
                if importance >= least {
                    let branch = Cow::Borrowed(&either.id);
                    let trail = Cow::Borrowed(trail);
                    visit(Change {
                        definition,
                        case,
                        branch,
                        trail,
                        before,
                        after,
                        importance,
                        baseline_relative: 0.0,
                        whom: None,
                    });
                }
            });
        };
        let mut unmatched: FxHashMap<_, _> = before.iter().map(|old| (&old.id, old)).collect();
        for new in &after {
            compare(unmatched.remove(&new.id), Some(new));
        }
        for old in &before {
            compare(unmatched.remove(&old.id), None);
        }
    }
}

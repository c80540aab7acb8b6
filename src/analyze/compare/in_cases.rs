//! The changes for each value of the parameters, with like cases merged.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Comparison;
use super::change::{Change, Whom};
use super::shared_params::SharedParams;
use super::viewpoints::viewpoints;
use crate::analyze::cases::{Cases, Group, MOST_COMBINATIONS, Reads, excerpt, name_case};
use crate::analyze::figures::declaration::Importance;
use crate::analyze::figures::differences::Reading;
use crate::analyze::figures::trail::Trail;
use crate::model::Kind;
use crate::model::catalog::{Catalog, Given, Reference};

/// Of one figure's groups of cases, a reviewer is shown this many.
const MOST_GROUPS_SHOWN: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Figure {
    viewpoint: usize,
    trail: Trail,
}

impl Figure {
    fn of(change: &Change<'_>) -> Self {
        Self { viewpoint: change.viewpoint, trail: change.trail.as_ref().clone() }
    }
}

/// One case of one definition.
struct Job {
    /// Among the definitions that are looked at together.
    position: usize,
    case: usize,
}

/// What one definition's parameters add to its changes at the defaults.
#[derive(Default)]
pub struct InCases {
    /// The defaults, if it reads any parameter.
    assumed: Option<Arc<Whom>>,
    /// For a change at the defaults, the cases around those that change alike.
    around_defaults: FxHashMap<Figure, Arc<Whom>>,
    pub changes: Vec<Change<'static>>,
}

impl InCases {
    /// For a change at the defaults.
    pub fn whom(&self, change: &Change<'_>) -> Option<Arc<Whom>> {
        let assumed = self.assumed.as_ref()?;
        Some(self.around_defaults.get(&Figure::of(change)).unwrap_or(assumed).clone())
    }
}

/// One definition's figures as they come in, case by case.
struct Recording {
    definition: usize,
    cases: Cases,
    figures: IndexMap<Figure, Moves, FxBuildHasher>,
}

/// Those of the parameters that a definition reads.
struct Defaults {
    values: Given,
    /// Whether either side has others.
    have_moved: bool,
}

struct Moves {
    /// Any of the changes, for what they all share.
    model: Change<'static>,
    /// In step with the cases.
    by_case: Vec<Option<Move>>,
}

#[derive(Clone, PartialEq)]
struct Move {
    before: Reading,
    after: Reading,
    relative: f64,
}

impl Recording {
    fn record(&mut self, case: usize, change: &Change<'_>) {
        let figure = Figure::of(change);
        let none_yet = || Moves { model: change.kept(), by_case: vec![None; self.cases.givens.len()] };
        let moved =
            Move { before: change.before.clone(), after: change.after.clone(), relative: change.relative() };
        self.figures.entry(figure).or_insert_with(none_yet).by_case[case] = Some(moved);
    }
}

impl Moves {
    fn size(&self, group: &Group) -> Option<f64> {
        self.by_case[group.cases[0]].as_ref().map(|moved| moved.relative.abs())
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        match (&self.by_case[one], &self.by_case[other]) {
            (Some(one), Some(other)) => {
                one.relative == other.relative || (one.relative / other.relative - 1.0).abs() < 1e-6
            }
            (one, other) => one == other,
        }
    }
}

impl Comparison<'_> {
    /// In step with `definitions`. Those that have a case in common share its nested tables and pity chains.
    pub fn in_cases(&self, definitions: &[usize], least: Importance) -> Vec<InCases> {
        let recording = |&definition| Recording {
            definition,
            cases: self.cases_of(definition),
            figures: IndexMap::default(),
        };
        let mut recordings: Vec<_> = definitions.iter().map(recording).collect();
        let mut work = BTreeMap::<Given, Vec<_>>::new();
        for (position, recording) in recordings.iter().enumerate() {
            if self.touched[recording.definition].is_on_both_sides() {
                for (case, given) in recording.cases.givens.iter().enumerate() {
                    work.entry(given.over(&self.shared.usual)).or_default().push(Job { position, case });
                }
            }
        }
        if !work.is_empty() {
            self.walk_cases(work, &mut recordings, least.max(Importance::Shown));
        }
        recordings.iter().map(|recording| self.merged(recording)).collect()
    }

    fn reference(&self, definition: usize) -> Reference<'_> {
        self.touched[definition].reference()
    }

    /// Those of both sides, and those at which the edited tables that it reaches differ most.
    pub(super) fn cases_of(&self, definition: usize) -> Cases {
        let reference = self.reference(definition);
        let shared = &self.shared;
        let mut reads = Reads::of(self.new, reference);
        reads.add(self.old, reference);
        let mut cases = Cases::over(&reads, &shared.params, &shared.usual, MOST_COMBINATIONS);
        if cases.givens.is_empty() {
            return cases;
        }
        let mut further = Vec::new();
        if !cases.is_complete {
            for side in [self.old, self.new] {
                let own_cases = Cases::up_to(0, side, reference);
                further.extend(own_cases.givens.iter().map(|given| shared.of_side(given, side)));
            }
        }
        for (_, table) in self.new.reached_from([reference]).iter().filter(|(kind, _)| *kind == Kind::Table) {
            further.extend(self.witnesses.get(table).into_iter().flatten().cloned());
        }
        for given in further {
            let read = given.iter().filter(|(param, _)| reads.splits.contains_key(param));
            let read = read.map(|(param, value)| (param.clone(), value)).collect();
            cases.add(&read, &shared.params, &shared.usual);
        }
        cases
    }

    fn walk_cases(&self, work: BTreeMap<Given, Vec<Job>>, recordings: &mut [Recording], least: Importance) {
        let references: Vec<_> =
            recordings.iter().map(|recording| self.reference(recording.definition)).collect();
        let excerpts = [self.old, self.new].map(|side| {
            let present = references.iter().copied().filter(|(kind, id)| side.get(*kind, id).is_some());
            excerpt(side, &present.collect::<Vec<_>>())
        });
        for (given, jobs) in work {
            let wanted = || jobs.iter().map(|job| references[job.position]);
            let [old, new] =
                excerpts.each_ref().map(|side| side.case(&self.shared.on_side(&given, side), wanted()));
            let viewpoints = viewpoints(&old, &new, Importance::Shown);
            for &Job { position, case } in &jobs {
                let recording = &mut recordings[position];
                if !self.rolls_alike(recording.definition, &old, &new) {
                    self.each_change_for(&viewpoints, recording.definition, least, &mut |change| {
                        recording.record(case, &change)
                    });
                }
            }
        }
    }

    /// Whether a table means the same plain tables on both sides, and nothing else bears on its figures.
    fn rolls_alike(&self, definition: usize, old: &Catalog, new: &Catalog) -> bool {
        let shapes_tables = |&cause: &usize| {
            matches!(self.touched[cause].kind, Kind::Table | Kind::Param | Kind::Constant | Kind::Patch)
        };
        let is_same = |&(kind, id): &Reference<'_>| match (old.tables.get(id), new.tables.get(id)) {
            _ if kind != Kind::Table => true,
            (Some(old), Some(new)) => {
                old.entries == new.entries && old.gold == new.gold && old.xp_base == new.xp_base
            }
            _ => false,
        };
        self.touched[definition].kind == Kind::Table
            && self.causes[definition].iter().all(shapes_tables)
            && new.reached_from([self.reference(definition)]).iter().all(is_same)
    }

    fn merged(&self, recording: &Recording) -> InCases {
        let mut merged = InCases::default();
        if recording.cases.givens.is_empty() {
            return merged;
        }
        let defaults = self.defaults(&recording.cases);
        let name = if defaults.have_moved { "the defaults" } else { "" };
        merged.assumed = Some(self.whom(name, &defaults.values, None));
        for (figure, moves) in &recording.figures {
            self.add_figure(&mut merged, figure, moves, &recording.cases, &defaults);
        }
        // Those for the same players stand together, as they do at the defaults.
        merged.changes.sort_by(|one, other| {
            (one.viewpoint, one.whom_name()).cmp(&(other.viewpoint, other.whom_name()))
        });
        merged
    }

    fn defaults(&self, cases: &Cases) -> Defaults {
        let usual = &self.shared.usual;
        let values: Given =
            cases.params().into_iter().map(|param| (param.clone(), usual.value(param))).collect();
        let have_moved = [self.old, self.new].iter().any(|side| {
            let on_side = self.shared.on_side(&values, side);
            values.iter().any(|(param, _)| on_side.get(param) != side.values.get(param))
        });
        Defaults { values, have_moved }
    }

    /// A change for each group of cases in which the figure moves alike, but for the group around the defaults.
    fn add_figure(
        &self,
        merged: &mut InCases,
        figure: &Figure,
        moves: &Moves,
        cases: &Cases,
        defaults: &Defaults,
    ) {
        let SharedParams { params, usual } = &self.shared;
        let lists_all = self.least <= Importance::Detail;
        let mut groups = cases.groups(params, |one, other| moves.are_alike(one, other));
        groups.retain(|group| moves.size(group).is_some());
        if !lists_all {
            groups.sort_by(|one, other| {
                moves.size(other).partial_cmp(&moves.size(one)).unwrap_or(Ordering::Equal)
            });
        }
        let is_default = |&case: &usize| !defaults.have_moved && cases.givens[case].over(usual) == *usual;
        for (rank, group) in groups.iter().enumerate() {
            let default_case = group.cases.iter().copied().find(is_default);
            let case = default_case.unwrap_or(group.cases[0]);
            let given = cases.givens[case].over(&defaults.values);
            let is_uniform = group.cases.iter().all(|&other| moves.by_case[other] == moves.by_case[case]);
            let example = (!is_uniform).then(|| name_case(&given, params));
            let whom = || self.whom(&group.name, &given, example);
            if default_case.is_some() {
                merged.around_defaults.entry(figure.clone()).or_insert_with(whom);
            } else if let Some(Move { before, after, .. }) = moves.by_case[case].clone()
                && (lists_all || rank < MOST_GROUPS_SHOWN)
            {
                merged.changes.push(Change { before, after, whom: Some(whom()), ..moves.model.clone() });
            }
        }
    }

    fn whom(&self, name: &str, given: &Given, example: Option<String>) -> Arc<Whom> {
        Arc::new(Whom { name: name.to_owned(), given: given.to_json(&self.shared.params), example })
    }
}

//! Which figures moved between two catalogs, and which edit moved them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::{Analyzer, stat_path};
use crate::model::catalog::{Catalog, GOLD, Payment, Reference, XP};
use crate::model::{Id, Kind};
use crate::tree::Step;

/// How many edits are remembered as the causes of one definition's changes.
const MOST_CAUSES: usize = 8;
/// Figures that only draw a chart; what they show also moves a figure that is compared.
const CHARTS: [&str; 3] = ["tail", "histogram", "hits_pct"];

/// How much a reviewer cares about a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It follows from others, or jumps in whole steps as they drift: a percentile, an entry by position.
    Detail,
    Shown,
    /// `--max-change` applies to it.
    Gated,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub stat: String,
    pub before: Value,
    pub after: Value,
    /// The edited definitions that moved it, when its own definition was not edited.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_paths")]
    pub through: Vec<(Kind, Id)>,
    /// Within the branch.
    #[serde(skip)]
    pub path: Vec<Step>,
    /// The id in the figures, which for a ladder is a pairing's.
    #[serde(skip)]
    pub branch: Id,
    #[serde(skip)]
    pub weight: Weight,
}

fn as_paths<S: serde::Serializer>(causes: &[(Kind, Id)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        causes.iter().map(|(kind, id)| stat_path::spell(&[kind.section().into(), id.as_str().into()])),
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Added,
    Removed,
    Edited,
    KnockOn,
}

#[derive(Debug)]
pub struct Moved {
    pub kind: Kind,
    pub id: Id,
    pub status: Status,
    pub changes: Vec<Change>,
}

impl Change {
    pub fn keys(&self) -> Vec<&str> {
        self.path.iter().map(|step| if let Step::Key(key) = step { key.as_str() } else { "" }).collect()
    }

    /// After over before, less 1. An item that is absent counts as 0, and so is infinite when it appears.
    pub fn relative(&self) -> f64 {
        let number = |value: &Value| match self.keys()[..] {
            // What players feel is how often anything drops; 5 % empty to 1 % is no 80 % change.
            ["empty_pct"] => value.as_f64().map(|empty| 100.0 - empty),
            ["items" | "outcomes_pct", ..] => value.as_f64().or(Some(0.0)),
            _ => value.as_f64(),
        };
        match number(&self.before).zip(number(&self.after)) {
            Some((before, after)) if before == after => 0.0,
            Some((before, after)) => (after - before) / before.abs(),
            None => f64::INFINITY,
        }
    }
}

fn weight(kind: Kind, change: &Change) -> Weight {
    let on_both_sides = !change.before.is_null() && !change.after.is_null();
    match (kind, &change.keys()[..]) {
        (
            Kind::Table,
            ["items", _, "chance_pct" | "expected_count"]
            | ["gold" | "xp", "mean"]
            | ["empty_pct" | "expected_value"],
        )
        | (Kind::Profile, ["xp", "mean"] | ["drop_bonus_cap_pct"])
        | (
            Kind::Pity,
            ["effective_pct" | "max_attempts"]
            | ["featured", "mean_attempts"]
            | ["cap", "max"]
            | ["with_tokens", "tokens_to_choose"],
        )
        | (Kind::Track, ["total_cost"])
        | (Kind::Scenario, ["items", _, "per_hour"] | ["hours_to_max_all"])
        | (Kind::Damage, ["attacks", _, "mean_hits"]) => Weight::Gated,
        // A level, a token or a pairing that is new has nothing to be compared with.
        (Kind::Curve, _)
        | (Kind::Track, ["costs" | "effects", _])
        | (Kind::Offer, ["seen_pct", ..])
        | (Kind::Check, ["outcomes_pct", _]) => {
            if on_both_sides {
                Weight::Gated
            } else {
                Weight::Shown
            }
        }
        (Kind::Table, ["gold", _] | ["items", _, "max_count"])
        | (Kind::Profile, ["xp_band_min_pct" | "xp_band_max_pct"])
        | (
            Kind::Pity,
            ["base_pct" | "step_pct" | "after_failures" | "hard_at" | "advertised_pct" | "p99"] | ["cap", ..],
        )
        | (Kind::Pity, ["featured", "chance_pct" | "guarantee_after"])
        | (Kind::Scenario, ["minutes" | "drop_bonus_pct"] | ["tracks", _, "hours_to_max"])
        | (Kind::Check, ["roll" | "against", "dice"])
        | (Kind::Damage, [_] | ["attacks", _, "damage", "dice"])
        | (Kind::Item | Kind::Track | Kind::Offer, _) => Weight::Shown,
        _ => Weight::Detail,
    }
}

/// Only definitions that were edited, or that depend on one that was, are analyzed at all.
pub fn compare(old: &Catalog, new: &Catalog) -> Vec<Moved> {
    let mut tracer = CauseTracer { old, new, known: FxHashMap::default() };
    let removed = old.all().filter(|(kind, id)| new.get(*kind, id).is_none());
    let touched: Vec<_> =
        new.all().filter(|&found| !tracer.causes(found).is_empty()).chain(removed).collect();
    let sides = [old, new].map(Analyzer::plain);
    let mut moved: Vec<_> = touched.into_par_iter().map(|(kind, id)| moved(&sides, kind, id)).collect();

    // Of the tables that changed below, an item comes through those in which it moved too.
    let changed_items = moved
        .iter()
        .filter(|moved| moved.kind == Kind::Table && moved.status != Status::KnockOn)
        .flat_map(|table| {
            table.changes.iter().filter_map(|change| Some((table.id.clone(), change.path.get(1)?.clone())))
        });
    let changed_items: rustc_hash::FxHashSet<_> = changed_items.collect();
    for moved in moved.iter_mut().filter(|moved| moved.status == Status::KnockOn) {
        let all: Vec<_> =
            tracer.known[&(moved.kind, &moved.id)].iter().map(|(kind, id)| (*kind, (*id).clone())).collect();
        for change in &mut moved.changes {
            let explains = |(kind, id): &&(Kind, Id)| match (kind, &change.keys()[..]) {
                (Kind::Table, ["items", item, ..]) => {
                    [GOLD, XP].contains(item) || changed_items.contains(&(id.clone(), change.path[1].clone()))
                }
                (Kind::Profile, keys) => keys.contains(&XP),
                (Kind::Item, keys) => keys == ["expected_value"],
                (Kind::Track, ["items", ..]) => false,
                _ => true,
            };
            let likely: Vec<_> = all.iter().filter(explains).cloned().collect();
            change.through = if likely.is_empty() { all.clone() } else { likely };
        }
    }
    moved.retain(|moved| !moved.changes.is_empty());
    moved
}

fn moved(sides: &[Analyzer<'_>; 2], kind: Kind, id: &Id) -> Moved {
    let [before, after] = sides.each_ref().map(|side| {
        let branches = side.catalog.get(kind, id).map(|_| side.branches(kind, id)).unwrap_or_default();
        Value::Object(branches.into_iter().map(|(id, figures)| (id.to_string(), figures)).collect())
    });
    let status =
        match [&before, &after].map(|side| side.as_object().is_some_and(|branches| !branches.is_empty())) {
            [false, _] => Status::Added,
            [_, false] => Status::Removed,
            _ if is_unedited(sides[0].catalog, sides[1].catalog, kind, id) => Status::KnockOn,
            _ => Status::Edited,
        };
    let mut changes = Vec::new();
    differences(&before, &after, &mut vec![kind.section().into()], &mut changes);
    changes.iter_mut().for_each(|change| change.weight = weight(kind, change));
    Moved { kind, id: id.clone(), status, changes }
}

fn differences(before: &Value, after: &Value, path: &mut Vec<Step>, changes: &mut Vec<Change>) {
    let mut descend = |step: Step, before: &Value, after: &Value| {
        path.push(step);
        differences(before, after, path, changes);
        path.pop();
    };
    let is_names = |list: &[Value]| list.first().is_some_and(Value::is_string);
    let [old_list, new_list] = [before, after].map(|side| side.as_array().map_or(&[][..], Vec::as_slice));
    if before.is_object() || after.is_object() {
        let [old_keys, new_keys] =
            [before, after].map(|side| side.as_object().into_iter().flat_map(|map| map.keys()));
        for key in new_keys.chain(old_keys.filter(|key| after.get(key).is_none())) {
            if !(CHARTS.contains(&key.as_str()) && is_chart(key, &before[key], &after[key])) {
                descend(key.as_str().into(), &before[key], &after[key]);
            }
        }
    } else if (before.is_array() || after.is_array()) && !is_names(old_list) && !is_names(new_list) {
        (0..old_list.len().max(new_list.len()))
            .for_each(|index| descend(index.into(), &before[index], &after[index]));
    } else if before != after
        && !before.as_f64().zip(after.as_f64()).is_some_and(|(a, b)| is_noise(before, a, b))
    {
        let Step::Key(branch) = &path[1] else { return };
        changes.push(Change {
            stat: stat_path::spell(path),
            before: before.clone(),
            after: after.clone(),
            through: Vec::new(),
            path: path[2..].to_vec(),
            branch: Id::new(branch),
            weight: Weight::Detail,
        });
    }
}

/// An item or a table may be called `tail` too; its figures are a mapping with names as keys.
fn is_chart(key: &str, before: &Value, after: &Value) -> bool {
    let is_by_number =
        |side: &Value| side.as_object().is_some_and(|map| map.keys().all(|key| key.parse::<u64>().is_ok()));
    [before, after].into_iter().any(|side| side.is_array() || (key == "hits_pct" && is_by_number(side)))
}

/// The same sum in another order.
fn is_noise(kind_of_number: &Value, before: f64, after: f64) -> bool {
    kind_of_number.is_f64() && (before - after).abs() <= before.abs() * 1e-11
}

/// Numbers that were copied in from a named curve are that curve's edit, not their user's.
fn is_unedited(old: &Catalog, new: &Catalog, kind: Kind, id: &Id) -> bool {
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

struct CauseTracer<'c> {
    old: &'c Catalog,
    new: &'c Catalog,
    known: FxHashMap<Reference<'c>, Vec<Reference<'c>>>,
}

impl<'c> CauseTracer<'c> {
    /// The nearest edited definitions: itself, or some that it depends on.
    fn causes(&mut self, (kind, id): Reference<'c>) -> Vec<Reference<'c>> {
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

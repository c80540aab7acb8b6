//! A diff for a reviewer: the biggest effects on players first, each under the edit that caused it.

use indexmap::IndexMap;
use serde_json::Value;

use super::page::{Cell, Page, row};
use super::style::relative;
use crate::analyze::compare::{Change, Moved, Status, Weight};
use crate::analyze::stat_path::spell;
use crate::diagnostic::words::{counted, grouped, listed, significant};
use crate::model::catalog::{GOLD, XP};
use crate::model::{Id, Kind};

const MOST_GROUPS: usize = 12;
const MOST_ROWS: usize = 10;
/// A relative change under this is rounding, such as a migration's seventh decimal.
const ROUNDING: f64 = 1e-6;

struct Line<'m> {
    moved: &'m Moved,
    change: &'m Change,
    size: f64,
}

/// How far a figure moved as a ratio, so that halving ranks with doubling. Figures that players
/// feel come before the settings that moved them.
fn size(change: &Change) -> f64 {
    let ratio = libm::log((1.0 + change.relative()).abs()).abs().min(20.0);
    if change.weight == Weight::Gated { ratio } else { -1.0 / (1.0 + ratio) }
}

fn lines(moved: &Moved) -> impl Iterator<Item = Line<'_>> {
    let mut last_chance: Option<&Change> = None;
    let shown = moved.changes.iter().filter(move |change| {
        let repeats_chance = last_chance.is_some_and(|chance| chance.path.get(1) == change.path.get(1));
        match change.keys()[..] {
            _ if change.weight == Weight::Detail || change.relative().abs() < ROUNDING => return false,
            ["items", _, "chance_pct"] => last_chance = Some(change),
            // The mean is news only when it does not simply follow the chance.
            ["items", _, "expected_count"] if repeats_chance => {
                return last_chance.is_some_and(|chance| (size(chance) - size(change)).abs() > 0.1);
            }
            ["items", _, "max_count"] => return !repeats_chance,
            _ => {}
        }
        true
    });
    shown.map(move |change| Line { moved, change, size: size(change) })
}

fn subject(kind: Kind, change: &Change) -> String {
    let id = &change.branch;
    match (kind, &change.keys()[..]) {
        (Kind::Table, ["items", item, "chance_pct"]) => format!("{item} from {id}"),
        (Kind::Table, ["items", item, "expected_count"]) => format!("{item} from {id}, mean count"),
        (Kind::Table, ["items", item, "max_count"]) => format!("{item} from {id}, most at once"),
        (Kind::Table, ["empty_pct"]) => format!("no item from {id}"),
        (Kind::Table, ["expected_value"]) => format!("worth of {id} in gold"),
        (Kind::Table, [pay @ (GOLD | XP), figure]) => format!("{pay} from {id}, {figure}"),
        (Kind::Scenario, ["items", item, _]) => format!("{item} an hour in {id}"),
        (Kind::Scenario, ["tracks", track, _]) => format!("hours to max {track} in {id}"),
        (Kind::Scenario, ["hours_to_max_all"]) => format!("hours to max all tracks in {id}"),
        (Kind::Check, ["outcomes_pct", outcome]) => format!("{outcome} in {id}"),
        (Kind::Damage, ["attacks", attack, "mean_hits"]) => format!("hits to down {id} with {attack}"),
        (Kind::Curve, ["values", level]) => format!("curve {id} at level {level}"),
        _ => match (&change.path[..], change.keys()[0]) {
            ([_, crate::tree::Step::Index(index)], "costs") => format!("cost of {id} level {}", index + 1),
            ([_, crate::tree::Step::Index(index)], "effects") => format!("effect of {id} level {index}"),
            _ => format!("{} {id}: {}", kind.noun(), spell(&change.path)),
        },
    }
}

fn cells(line: &Line<'_>) -> Vec<Cell> {
    let Line { moved, change, .. } = line;
    let unit = if change.keys().iter().any(|key| key.ends_with("_pct") && !key.starts_with("xp_band")) {
        " %"
    } else {
        ""
    };
    let words = |value: &Value, digits| match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(names) => listed(names.iter().filter_map(Value::as_str).map(str::to_owned), "and"),
        other => {
            other.as_f64().map_or_else(|| other.to_string(), |number| significant(number, digits) + unit)
        }
    };
    let digits =
        (4..9).find(|&digits| words(&change.before, digits) != words(&change.after, digits)).unwrap_or(9);
    let by = match (change.before.as_f64(), change.after.as_f64()) {
        (Some(before), Some(after)) => relative((after - before) / before.abs()),
        (Some(_), None) => "gone".to_owned(),
        (None, Some(_)) => "new".to_owned(),
        (None, None) => String::new(),
    };
    let through = listed(change.through.iter().map(|(_, id)| id.to_string()), "and");
    let through = if through.is_empty() { through } else { format!("through {through}") };
    row![
        subject(moved.kind, change),
        format!("{} → {}", words(&change.before, digits), words(&change.after, digits)),
        by,
        through
    ]
}

pub fn page(moved: &[Moved], show_all: bool) -> Page {
    let mut page = Page::default();
    let with_status = |status| moved.iter().filter(move |moved| moved.status == status);
    let counts = [
        (Status::Edited, "edited"),
        (Status::KnockOn, "moved by those edits"),
        (Status::Added, "added"),
        (Status::Removed, "removed"),
    ];
    let counts = counts.map(|(status, word)| {
        Some(with_status(status).count())
            .filter(|&count| count > 0)
            .map(|count| format!("{} {word}", grouped(count)))
    });
    page.title(match moved.len() {
        0 => "No figure has moved.".to_owned(),
        all => format!(
            "{} changed for players: {}.",
            counted(all, "definition"),
            counts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        ),
    });

    let mut groups = IndexMap::<(Kind, &Id), Vec<Line<'_>>>::new();
    for line in with_status(Status::Edited).chain(with_status(Status::KnockOn)).flat_map(lines) {
        let cause =
            line.change.through.first().map_or((line.moved.kind, &line.moved.id), |(kind, id)| (*kind, id));
        groups.entry(cause).or_default().push(line);
    }
    groups.values_mut().for_each(|lines| lines.sort_by(|a, b| b.size.total_cmp(&a.size)));
    groups.sort_by(|_, a, _, b| b[0].size.total_cmp(&a[0].size));
    let [most_groups, most_rows] =
        [MOST_GROUPS, MOST_ROWS].map(|most| if show_all { usize::MAX } else { most });
    for ((kind, id), lines) in groups.iter().take(most_groups) {
        page.heading(format!("{} {id}", kind.noun()));
        page.grid(["<figure", "<before → after", "<change", "<"], lines.iter().take(most_rows).map(cells));
        if let Some(rest @ [_, ..]) = lines.get(most_rows..) {
            let definitions: rustc_hash::FxHashSet<_> =
                rest.iter().map(|line| (line.moved.kind, &line.moved.id)).collect();
            page.note(format!(
                "{} in {}, none larger; --all lists them.",
                counted(rest.len(), "more figure"),
                counted(definitions.len(), "definition")
            ));
        }
    }
    if groups.len() > most_groups {
        page.heading(format!("{}, with smaller effects", counted(groups.len() - most_groups, "more edit")));
        page.text(listed(groups.keys().skip(most_groups).map(|(_, id)| id.to_string()), "and"));
    }
    for (status, heading) in [(Status::Added, "added"), (Status::Removed, "removed")]
        .into_iter()
        .filter(|(status, _)| with_status(*status).count() > 0)
    {
        page.heading(heading);
        page.text(listed(
            with_status(status).map(|moved| format!("{} {}", moved.kind.noun(), moved.id)),
            "and",
        ));
    }
    if groups.is_empty() && with_status(Status::Edited).count() > 0 {
        page.note("Only details moved, such as rounding or entries' positions; --format json lists them.");
    }
    page
}

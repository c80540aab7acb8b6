//! A diff for a reviewer: the biggest effects on players first, each under the edit that caused it.

use indexmap::IndexMap;

use super::page::{Cell, Page, row};
use super::style::relative;
use crate::analyze::compare::{Change, Moved, Status};
use crate::analyze::figures::declaration::{Importance, Role};
use crate::analyze::figures::differences::Reading;
use crate::diagnostic::words::{counted, grouped, listed, significant};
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
    if change.importance() == Importance::Gated { ratio } else { -1.0 / (1.0 + ratio) }
}

fn lines(moved: &Moved) -> impl Iterator<Item = Line<'_>> {
    let mut leader: Option<&Change> = None;
    let shown = moved.changes.iter().filter(move |change| {
        if change.importance() < Importance::Shown || change.relative().abs() < ROUNDING {
            return false;
        }
        if change.trail.role() != Role::Follower {
            leader = Some(change);
            return true;
        }
        leader.filter(|leader| leader.trail.is_beside(&change.trail)).is_none_or(|leader| {
            change.importance() == Importance::Gated && (size(leader) - size(change)).abs() > 0.1
        })
    });
    shown.map(move |change| Line { moved, change, size: size(change) })
}

fn cells(line: &Line<'_>) -> Vec<Cell> {
    let change = line.change;
    let unit = change.trail.unit().suffix();
    let words = |reading: &Reading, digits| match reading {
        Reading::Text(text) => text.to_string(),
        Reading::Flag(flag) => flag.to_string(),
        Reading::Names(names) => listed(names.iter().map(ToString::to_string), "and"),
        other => other.as_number().map_or("none".to_owned(), |number| significant(number, digits) + unit),
    };
    let digits =
        (4..9).find(|&digits| words(&change.before, digits) != words(&change.after, digits)).unwrap_or(9);
    let by = match (change.before.as_number(), change.after.as_number()) {
        (Some(before), Some(after)) => relative((after - before) / before.abs()),
        (Some(_), None) => "gone".to_owned(),
        (None, Some(_)) => "new".to_owned(),
        (None, None) => String::new(),
    };
    let through = listed(change.through.iter().map(|(_, id)| id.to_string()), "and");
    let through = if through.is_empty() { through } else { format!("through {through}") };
    row![
        change.trail.label(&change.branch),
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

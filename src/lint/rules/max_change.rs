use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::analyze::compare::survey::{Breach, Excess};
use crate::analyze::compare::{Change, Comparison, EditId};
use crate::analyze::figures::differences::Reading;
use crate::analyze::stat_path;
use crate::lint::diff::Site;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::MaxChange,
    level: Level::Error,
    summary: "In `diff`, a figure that moved by more than `--max-change`",
    explanation: "The change is relative: 0.5 % to 5 % is 900 %. It covers chances, amounts, costs and times, also at \
        the bonus cap, for a new player and for every value of the parameters, but not percentiles, and not definitions that are new. What \
        players feel and no figure shows, such as a track's currency, is beyond any limit. So is a figure \
        that is not known, and an old side that could not all be read. Each edit gets one finding, for its \
        largest move, and like edits share one.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: ruby, chance_pct: 0.5 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: ruby, chance_pct: 5 }",
    check_diff: Some(check_diff),
    applies_to: Subject::Diff,
    ..Rule::BASE
};

fn check_diff(revisions: &Revisions<'_>) -> Vec<Concern> {
    let Some(limit_pct) = revisions.policy.max_change_pct else { return Vec::new() };
    let mut by_class = IndexMap::<usize, Vec<_>>::new();
    for (&edit, breach) in &revisions.survey.breaches {
        by_class.entry(revisions.classes.position(edit)).or_default().push((edit, breach));
    }
    let blind_spots = revisions.blind_spots.iter().filter(|_| !revisions.policy.allow_unread);
    let breaches = by_class.values().map(|alike| over_the_limit(revisions.comparison, alike, limit_pct));
    blind_spots.map(|cause| unread(cause)).chain(breaches).collect()
}

fn unread(cause: &str) -> Concern {
    Concern {
        site: None,
        message: format!("a large change could pass unseen: {}", cause.trim_end_matches('.')),
        help: "make the old side readable, or pass `--allow-unread` to judge only what could be read",
    }
}

/// One concern for like edits, placed on the one that goes furthest.
fn over_the_limit(comparison: &Comparison<'_>, alike: &[(EditId, &Breach)], limit_pct: f64) -> Concern {
    let (mut edit, mut furthest) = alike[0];
    for &(other_edit, other) in alike {
        if other.outdoes(furthest) {
            edit = other_edit;
            furthest = other;
        }
    }
    let mut message = describe(comparison, edit, &furthest.largest, &percentage(limit_pct, 9));
    let definitions: FxHashSet<_> = alike.iter().flat_map(|(_, breach)| &breach.definitions).collect();
    if alike.len() > 1 {
        message.push_str(&format!("; likewise for {}", counted(alike.len() - 1, "like edit")));
    }
    if definitions.len() > 1 {
        message.push_str(&format!("; in all, {} go over", counted(definitions.len(), "definition")));
    }
    let help = "make a smaller change; if it is meant, let this one through without `--max-change`";
    Concern::new(Site::of_edit(comparison, edit), message, help)
}

fn describe(comparison: &Comparison<'_>, edit: EditId, excess: &Excess, limit: &str) -> String {
    match excess {
        Excess::Figure(change) => {
            let figure = name_of(comparison, change);
            match change.unknown_because() {
                Some(reason) => format!("{figure} may move by over {limit}, but is not known: {reason}"),
                None => format!(
                    "{figure} goes from {} to {}, a change of over {limit} of its old value",
                    number(&change.before),
                    number(&change.after)
                ),
            }
        }
        Excess::Edit(felt) => {
            let touched = &comparison.touched[edit.definition];
            let why = match felt.relative() {
                Some(_) => format!("a change of over {limit} of its old value"),
                None => format!("which players feel, and no figure can hold within {limit}"),
            };
            format!("in {}, {}, {why}", touched.kind.named(touched.id), felt.words())
        }
    }
}

/// Its path as `stats` has it, and for whom it moved.
fn name_of(comparison: &Comparison<'_>, change: &Change<'_>) -> String {
    let mut path = comparison.touched[change.definition].kind.section().to_owned();
    stat_path::push_key(&mut path, &change.branch);
    change.trail.push_path(&mut path);
    let lead = if change.whom_name().is_empty() { "" } else { "given " };
    match comparison.audience(change).as_str() {
        "" => quoted(&path),
        audience => format!("{} {lead}{audience}", quoted(&path)),
    }
}

fn number(reading: &Reading) -> String {
    reading.as_number().map_or("none".to_owned(), |number| significant(number, 6))
}

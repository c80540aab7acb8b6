use crate::analyze::compare::{Action, Touched};
use crate::lint::diff::Site;
use crate::lint::prelude::*;
use crate::model::catalog::Refers;
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    id: RuleId::EntryOrderChanged,
    level: Level::Warning,
    summary: "In `diff`, entries or options in another order",
    explanation: "The odds are the same, but a seed now drops something else. That matters for replays, and while \
        clients and servers run different builds.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 50 }
      - { item: fang, chance_pct: 10 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: fang, chance_pct: 10 }
      - { item: pelt, chance_pct: 50 }",
    check_diff: Some(check_diff),
    applies_to: Subject::Diff,
    ..Rule::BASE
};

fn check_diff(revisions: &Revisions<'_>) -> Vec<Concern> {
    let mut concerns = Vec::new();
    // The ancestor whose entries moved gets the one finding.
    let is_only_an_heir = |touched: &Touched<'_>| {
        let entries = revisions.new.tables.get(touched.id).map(|table| &table.as_shipped().entries[..]);
        let is_added =
            |entry: &catalog::Entry| matches!(entry.origin.definition.as_deref(), Some((Kind::Patch, _)));
        let is_inherited = |entry: &catalog::Entry| entry.origin.definition.is_some() && !is_added(entry);
        touched.is_knock_on() && entries.unwrap_or_default().iter().any(is_inherited)
    };
    for touched in revisions
        .comparison
        .touched
        .iter()
        .filter(|touched| touched.kind == Kind::Table && !is_only_an_heir(touched))
    {
        let id = touched.id;
        let Some((old, new)) = revisions.old.tables.get(id).zip(revisions.new.tables.get(id)) else {
            continue;
        };
        let [old, new] = [old, new].map(catalog::Table::as_shipped);
        if old == new || !(is_reordered(old, new) || is_shuffled(old, new)) {
            continue;
        }
        let mut site = Site::key(Kind::Table, id, "entries");
        if let Some(moved) = touched.edits.iter().find(|edit| matches!(edit.action, Action::Move { .. })) {
            site.pointer = moved.pointer.clone();
        }
        let message = format!(
            "table {} rolls its entries in another order, so the same seed now drops something else",
            id.quoted()
        );
        concerns.push(Concern::new(
            site,
            message,
            "restore the order if replays or mirrored rolls depend on it",
        ));
    }
    concerns
}

/// Tells a swap of two entries for the same item, which look alike by what they give.
fn is_shuffled(old: &catalog::Table, new: &catalog::Table) -> bool {
    let sorted = |table: &catalog::Table| {
        let mut entries: Vec<_> =
            table.entries.iter().map(|entry| serde_json::to_string(entry).ok()).collect();
        entries.sort();
        entries
    };
    old.entries.len() == new.entries.len() && old.entries != new.entries && sorted(old) == sorted(new)
}

fn is_reordered(old: &catalog::Table, new: &catalog::Table) -> bool {
    let old_positions: FxHashMap<_, _> = sequence(old).into_iter().zip(0..).collect();
    !sequence(new).iter().filter_map(|given| old_positions.get(given)).is_sorted()
}

#[derive(PartialEq, Eq, Hash)]
struct Given<'c> {
    what: catalog::Reference<'c>,
    /// How often the table has given the same before.
    repeat: usize,
}

/// What a table gives, in the order written, with what is inside picks.
fn sequence(table: &catalog::Table) -> Vec<Given<'_>> {
    let mut sequence = Vec::new();
    let mut repeats = FxHashMap::<_, usize>::default();
    table.walk(&mut |part| {
        part.reward().each_reference(&mut |what| {
            let repeat = repeats.entry(what).or_default();
            sequence.push(Given { what, repeat: *repeat });
            *repeat += 1;
        });
    });
    sequence
}

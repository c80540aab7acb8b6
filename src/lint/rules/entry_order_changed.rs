use crate::lint::prelude::*;
use crate::model::catalog::{Reward, Target};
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
    let concern = |(id, table): (&Id, &catalog::Table)| {
        let before = revisions.old.tables.get(id).filter(|before| *before != table)?;
        let [was, now] =
            [before, table].map(|table| table.links().map(|link| &link.reward).collect::<Vec<_>>());
        let is_shuffled = || {
            before.entries.len() == table.entries.len()
                && sorted(before) == sorted(table)
                && before.entries != table.entries
        };
        (is_reordered(&was, &now) || is_shuffled()).then(|| {
            let message = format!(
                "table {} rolls its entries in another order, so the same seed now drops something else",
                id.quoted()
            );
            Concern::new(
                Kind::Table,
                id,
                "entries",
                message,
                "restore the order if replays or mirrored rolls depend on it",
            )
        })
    };
    revisions.new.tables.iter().filter_map(concern).collect()
}

/// Tells a swap of two entries for the same item, which look alike by what they give.
fn sorted(table: &catalog::Table) -> Vec<String> {
    let mut entries: Vec<_> = table.entries.iter().map(|entry| format!("{entry:?}")).collect();
    entries.sort();
    entries
}

/// What each reward gives, those inside picks included, with a number to tell repeats apart.
fn sequence<'c>(rewards: &[&'c Reward]) -> Vec<((bool, &'c Id), usize)> {
    let (mut found, mut repeats, mut pending) =
        (Vec::new(), FxHashMap::default(), rewards.iter().rev().copied().collect::<Vec<_>>());
    while let Some(reward) = pending.pop() {
        match &reward.target {
            Target::Item(id) | Target::Table(id) => {
                let name = (matches!(reward.target, Target::Table(_)), id);
                found.push((name, *repeats.entry(name).and_modify(|repeat| *repeat += 1).or_insert(0)));
            }
            Target::Pick(pick) => pending.extend(pick.options.iter().rev().map(|option| &option.reward)),
            Target::Nothing => {}
        }
    }
    found
}

fn is_reordered(was: &[&Reward], now: &[&Reward]) -> bool {
    let positions: FxHashMap<_, _> = sequence(was).into_iter().zip(0..).collect();
    !sequence(now).iter().filter_map(|name| positions.get(name)).is_sorted()
}

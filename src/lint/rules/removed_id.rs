use crate::lint::prelude::*;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    id: RuleId::RemovedId,
    level: Level::Error,
    summary: "In `diff`, a definition that is gone",
    explanation: "Game code or saves may still name it. Renaming counts as removing. `--allow-breaking` lets it \
        through.",
    bad: "\
items:
  - { id: pelt }
  - { id: fang }",
    good: "\
items:
  - { id: pelt }",
    check_diff: Some(check_diff),
    applies_to: Subject::Diff,
    ..Rule::BASE
};

fn check_diff(revisions: &Revisions<'_>) -> Vec<Concern> {
    let Revisions { old, new, .. } = revisions;
    let concern = |kind: Kind, id: &Id, name: &Id| {
        let users = if matches!(kind, Kind::Track | Kind::Pity | Kind::Item) {
            "players' saves or game code"
        } else {
            "game code"
        };
        let message = format!("{} is gone, and {users} may still name it", kind.named(name));
        Concern::new(kind, id, "id", message, "restore it, or pass `--allow-breaking` once nothing needs it")
    };
    let is_definition = |&(kind, id): &(Kind, &Id)| kind != Kind::Item || old.items[id].declared;
    let gone = old.all().filter(is_definition).filter(|(kind, id)| new.get(*kind, id).is_none());
    let mut concerns: Vec<_> = gone.map(|(kind, id)| concern(kind, id, id)).collect();
    let pairings: FxHashSet<_> =
        new.checks.iter().flat_map(|(id, check)| check.pairings(id)).map(|pairing| pairing.id).collect();
    for (id, check) in old.checks.iter().filter(|(id, _)| new.checks.contains_key(*id)) {
        let gone = check.pairings(id).filter(|pairing| !pairings.contains(&pairing.id));
        concerns.extend(gone.map(|pairing| concern(Kind::Check, id, &pairing.id)));
    }
    concerns
}

use crate::lint::diff::Site;
use crate::lint::prelude::*;
use crate::model::catalog::Domain;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    id: RuleId::RemovedId,
    level: Level::Error,
    summary: "In `diff`, a definition that is gone",
    explanation: "Game code or saves may still name it. Renaming counts as removing, and so does taking a \
        value from a parameter. `--allow-breaking` lets it through.",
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
    let mut concerns = Vec::new();
    for (kind, id) in old.all() {
        // Game code cannot name a constant, a patch or a goal.
        let is_definition = match kind {
            Kind::Item => old.items[id].declared,
            Kind::Constant | Kind::Patch | Kind::Goal => false,
            _ => true,
        };
        if is_definition && new.get(kind, id).is_none() {
            concerns.push(gone(kind, id, id));
        }
    }
    for (id, param) in &old.params {
        concerns.extend(new.params.get(id).and_then(|now| narrowed(id, &param.domain, &now.domain)));
    }
    let pairings = new.checks.iter().flat_map(|(id, check)| check.pairings(id));
    let pairings: FxHashSet<_> = pairings.map(|pairing| pairing.id).collect();
    for (id, check) in old.checks.iter().filter(|(id, _)| new.checks.contains_key(*id)) {
        let removed = check.pairings(id).filter(|pairing| !pairings.contains(&pairing.id));
        concerns.extend(removed.map(|pairing| gone(Kind::Check, id, &pairing.id)));
    }
    concerns
}

/// A runtime refuses a value that the parameter does not take.
fn narrowed(id: &Id, old: &Domain, new: &Domain) -> Option<Concern> {
    let is_lost = |value: &String| new.read(id, value).is_err();
    let (key, lost): (_, Vec<_>) = match old {
        Domain::Number { min, max } => {
            let key = if is_lost(&min.to_string()) { "min" } else { "max" };
            (key, [min, max].into_iter().map(i32::to_string).filter(is_lost).collect())
        }
        Domain::Choice { .. } | Domain::Flag => {
            ("values", old.range().map(|value| old.spell(value)).filter(is_lost).collect())
        }
    };
    if lost.is_empty() {
        return None;
    }
    let lost = listed(lost.iter().map(|value| quoted(value)), "or");
    let message =
        format!("parameter {} no longer takes {lost}, and game code may still give that", id.quoted());
    let help = "restore it, or pass `--allow-breaking` once nothing needs it";
    Some(Concern::new(Site::key(Kind::Param, id, key), message, help))
}

/// `name` is the definition's id, or that of a pairing in it.
fn gone(kind: Kind, definition: &Id, name: &Id) -> Concern {
    let is_saved = matches!(kind, Kind::Track | Kind::Pity | Kind::Item);
    let users = if is_saved { "players' saves or game code" } else { "game code" };
    let message = format!("{} is gone, and {users} may still name it", kind.named(name));
    let help = "restore it, or pass `--allow-breaking` once nothing needs it";
    Concern::new(Site::key(kind, definition, "id"), message, help)
}

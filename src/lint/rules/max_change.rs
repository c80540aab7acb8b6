use crate::analyze::compare::{Moved, Status};
use crate::analyze::figures::declaration::Importance;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::MaxChange,
    level: Level::Error,
    summary: "In `diff`, a figure that moved by more than `--max-change`",
    explanation: "The change is relative: 0.5 % to 5 % is 900 %. It covers chances, amounts, costs and times, but not \
        percentiles, and not definitions that are new. Each definition gets one finding, for its largest \
        move.",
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
    let concern = |moved: &Moved| {
        let limit =
            revisions.max_change_pct.filter(|_| matches!(moved.status, Status::Edited | Status::KnockOn))?;
        let gated = moved.changes.iter().rev().filter(|change| change.importance() == Importance::Gated);
        let (largest, size) = gated
            .map(|change| (change, change.relative().abs() * 100.0))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        (size > limit * (1.0 + 1e-9)).then(|| {
            let [before, after] = [&largest.before, &largest.after]
                .map(|side| side.as_number().map_or("none".into(), |number| significant(number, 6)));
            let message = format!(
                "{} goes from {before} to {after}, a change of over {} of its old value",
                quoted(&largest.stat),
                percentage(limit, 9)
            );
            Concern::new(
                moved.kind,
                &moved.id,
                "id",
                message,
                "make a smaller change; if it is meant, let this one through without `--max-change`",
            )
        })
    };
    revisions.moved.iter().filter_map(concern).collect()
}

use crate::analyze::check::regions;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UncoveredOutcome,
    level: Level::Error,
    fixed: true,
    summary: "A roll that no outcome matches",
    explanation: "The game would have no result for it. End the list with an outcome that has no bounds.",
    bad: "\
checks:
  - id: lockpick
    roll: d20
    against: 11
    outcomes:
      - { name: open, margin_min: 0 }
      - { name: jam, margin_max: -2 }",
    good: "\
checks:
  - id: lockpick
    roll: d20
    against: 11
    outcomes:
      - { name: open, margin_min: 0 }
      - { name: jam }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let finding = |(written, check): (&Written<authored::Check>, &catalog::Check)| {
        check.pairings(&written.id).find_map(|pairing| {
            let gap = regions(check, &pairing).into_iter().find(|region| region.outcome.is_none())?;
            let margin = gap.margins.0;
            let roll = gap.rolls.0.max(margin + check.againsts[pairing.against].dice.range().0);
            let message = format!(
                "in check {}, a roll of {roll} with a margin of {margin} matches no outcome",
                pairing.id.quoted()
            );
            let help = "end the list with an outcome that has no bounds, such as `{ name: failure }`";
            Some(Finding::new(RULE.id, written.place.child("outcomes"), message, help))
        })
    };
    resolved(&context.written.checks, &context.catalog.checks).filter_map(finding).collect()
}

use crate::analyze::regions::regions;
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
    let mut findings = Vec::new();
    for (written, check) in resolved(&context.written.checks, &context.catalog.checks) {
        if let Some(message) = check.pairings(&written.id).find_map(|pairing| first_gap(check, &pairing)) {
            let help = "end the list with an outcome that has no bounds, such as `{ name: failure }`";
            findings.push(Finding::new(RULE.id, written.place.child("outcomes"), message, help));
        }
    }
    findings
}

fn first_gap(check: &catalog::Check, pairing: &catalog::Pairing) -> Option<String> {
    let gap = regions(check, pairing).into_iter().find(|region| region.outcome.is_none())?;
    let (against_min, _) = check.againsts[pairing.against].dice.range();
    let margin = gap.margins.min;
    let roll = gap.rolls.min.max(margin + against_min);
    let id = pairing.id.quoted();
    Some(format!("in check {id}, a roll of {roll} with a margin of {margin} matches no outcome"))
}

use crate::analyze::regions::regions;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::ForegoneCheck,
    level: Level::Warning,
    summary: "A check with only one possible outcome",
    explanation: "Its entropy is zero: players roll dice that cannot matter. A ladder gets one finding, which names \
        the pairings.",
    bad: "\
checks:
  - id: lockpick
    roll: d6
    against: 10
    outcomes:
      - { name: jam }",
    good: "\
checks:
  - id: lockpick
    roll: 2d6
    against: 10
    outcomes:
      - { name: open, margin_min: 0 }
      - { name: jam }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (written, check) in resolved(&context.written.checks, &context.catalog.checks) {
        let mut foregone = Vec::new();
        for pairing in check.pairings(&written.id) {
            if let Some(only) = only_outcome(check, &pairing) {
                foregone.push(format!("{} always comes out as {}", pairing.id.quoted(), only.quoted()));
            }
        }
        if !foregone.is_empty() {
            let message = format!("check {}, so the dice do not matter", listed(foregone, "and"));
            let help = "change the dice or the bounds, or add `allow: [foregone-check]` if that is meant";
            findings.push(Finding::new(RULE.id, written.place.child("roll"), message, help));
        }
    }
    findings
}

fn only_outcome<'c>(check: &'c catalog::Check, pairing: &catalog::Pairing) -> Option<&'c Id> {
    let regions = regions(check, pairing);
    let mut names = regions.iter().map(|region| region.outcome.map(|index| &check.outcomes[index].name));
    let first = names.next().flatten()?;
    names.all(|name| name == Some(first)).then_some(first)
}

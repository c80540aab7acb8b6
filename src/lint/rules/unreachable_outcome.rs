use crate::analyze::regions::regions;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnreachableOutcome,
    level: Level::Warning,
    summary: "An outcome that cannot happen",
    explanation: "The dice never reach its bounds, or earlier outcomes take all of its rolls. In a ladder, one pairing \
        that reaches it is enough.",
    bad: "\
checks:
  - id: lockpick
    roll: d20
    against: 11
    outcomes:
      - { name: open, margin_min: 0 }
      - { name: perfect, roll_min: 20 }
      - { name: jam }",
    good: "\
checks:
  - id: lockpick
    roll: d20
    against: 11
    outcomes:
      - { name: perfect, roll_min: 20 }
      - { name: open, margin_min: 0 }
      - { name: jam }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (written, check) in resolved(&context.written.checks, &context.catalog.checks) {
        for index in unreached(&written.id, check) {
            let name = check.outcomes[index].name.quoted();
            let message =
                format!("outcome {name} can never happen: no roll gets this far and meets its bounds");
            let help =
                "the first outcome that matches wins; move this one up, widen its bounds, or delete it";
            let place = written.at().nth("outcomes", index).value_of("name");
            findings.push(Finding::new(RULE.id, place, message, help));
        }
    }
    findings
}

fn unreached(id: &Id, check: &catalog::Check) -> Vec<usize> {
    let mut is_reached = vec![false; check.outcomes.len()];
    let regions = check.pairings(id).flat_map(|pairing| regions(check, &pairing));
    for outcome in regions.filter_map(|region| region.outcome) {
        is_reached[outcome] = true;
    }
    (0..is_reached.len()).filter(|&index| !is_reached[index]).collect()
}

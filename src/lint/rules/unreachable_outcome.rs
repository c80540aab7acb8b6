use crate::analyze::check::regions;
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
    let finding = |(written, check): (&Written<authored::Check>, &catalog::Check)| {
        let mut reached = vec![false; check.outcomes.len()];
        let regions = check.pairings(&written.id).flat_map(|pairing| regions(check, &pairing));
        regions.filter_map(|region| region.outcome).for_each(|outcome| reached[outcome] = true);
        let unreached = check.outcomes.iter().enumerate().filter(|(index, _)| !reached[*index]).map(
            |(index, outcome)| {
                let message = format!(
                    "outcome {} can never happen: no roll gets this far and meets its bounds",
                    outcome.name.quoted()
                );
                let help =
                    "the first outcome that matches wins; move this one up, widen its bounds, or delete it";
                Finding::new(RULE.id, written.at().nth("outcomes", index).value_of("name"), message, help)
            },
        );
        unreached.collect::<Vec<_>>()
    };
    resolved(&context.written.checks, &context.catalog.checks).flat_map(finding).collect()
}

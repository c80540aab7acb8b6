use crate::analyze::check::regions;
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
    let finding = |(written, check): (&Written<authored::Check>, &catalog::Check)| {
        let foregone = check.pairings(&written.id).filter_map(|pairing| {
            let names = regions(check, &pairing)
                .into_iter()
                .map(|region| region.outcome.map(|index| &check.outcomes[index].name));
            let only = names.reduce(|only, name| only.filter(|_| only == name))??;
            Some(format!("{} always comes out as {}", pairing.id.quoted(), only.quoted()))
        });
        let foregone = Some(listed(foregone, "and")).filter(|list| !list.is_empty())?;
        let help = "change the dice or the bounds, or add `allow: [foregone-check]` if that is meant";
        Some(Finding::new(
            RULE.id,
            written.place.child("roll"),
            format!("check {foregone}, so the dice do not matter"),
            help,
        ))
    };
    resolved(&context.written.checks, &context.catalog.checks).filter_map(finding).collect()
}

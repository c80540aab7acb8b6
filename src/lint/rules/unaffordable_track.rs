use crate::lint::prelude::*;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    id: RuleId::UnaffordableTrack,
    level: Level::Warning,
    summary: "A track whose currency no scenario pays",
    explanation: "Either players cannot buy it, or the scenarios leave out where they earn it. With no scenarios the \
        rule is silent.",
    bad: "\
tracks:
  - { id: hp, currency: gold, max_level: 1, cost: { values: [10] } }
scenarios:
  - { id: run, minutes: 5, sources: [{ item: ember }] }",
    good: "\
tracks:
  - { id: hp, currency: gold, max_level: 1, cost: { values: [10] } }
scenarios:
  - { id: run, minutes: 5, sources: [{ item: gold }] }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let scenarios = &context.catalog.scenarios;
    if scenarios.is_empty() || context.catalog.tracks.is_empty() || !context.has_all(Kind::Scenario) {
        return Vec::new();
    }
    let earned: FxHashSet<_> =
        scenarios.values().flat_map(|scenario| context.analyzer.earned(scenario)).collect();
    let finding = |(written, track): (&Written<authored::Track>, &catalog::Track)| {
        (!earned.contains(&track.currency) && track.costs.iter().any(|&cost| cost > 0)).then(|| {
            let message = format!(
                "no scenario pays {}, so players could never buy track {}",
                track.currency.quoted(),
                written.id.quoted()
            );
            Finding::new(
                RULE.id,
                written.place.child("currency"),
                message,
                "add a source of it to a scenario, or use another currency",
            )
        })
    };
    resolved(&context.written.tracks, &context.catalog.tracks).filter_map(finding).collect()
}

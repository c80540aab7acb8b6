use crate::analyze::scenario::prices;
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
    let mut findings = Vec::new();
    for (written, track) in resolved(&context.written.tracks, &context.catalog.tracks) {
        for (position, (currency, costs)) in prices(track).enumerate() {
            if earned.contains(currency) || costs.iter().all(|&cost| cost == 0) {
                continue;
            }
            let place = match position.checked_sub(1) {
                Some(further) => written.at().nth("also", further).value_of("currency"),
                None => written.place.child("currency"),
            };
            let message = format!(
                "no scenario pays {}, so players could never buy track {}",
                currency.quoted(),
                written.id.quoted()
            );
            let help = "add a source of it to a scenario, or use another currency";
            findings.push(Finding::new(RULE.id, place, message, help));
        }
    }
    findings
}

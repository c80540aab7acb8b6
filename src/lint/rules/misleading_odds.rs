use crate::lint::prelude::*;
use crate::plan::BoostedRamp;
use crate::runtime::bonus::percent;

pub const RULE: Rule = Rule {
    id: RuleId::MisleadingOdds,
    level: Level::Warning,
    summary: "An advertised rate that is neither the base nor the effective rate",
    explanation: "It may be within 1 % of either, or either one rounded to two digits. With `reset_by` or \
        `advanced_by`, the rate of a table that has both rules counts too, for an attempt or for a roll.",
    bad: "\
pity:
  - { id: rare, base_pct: 1, hard_at: 50, advertised_pct: 5 }",
    good: "\
pity:
  - { id: rare, base_pct: 1, hard_at: 50, advertised_pct: 2.53 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (written, rule) in resolved(&context.written.pity, &context.catalog.pity) {
        let Some(advertised) = rule.advertised else { continue };
        let told = percent(advertised.into());
        let is_told =
            |rate: f64| (told - rate).abs() <= rate / 100.0 || significant(rate, 2) == significant(told, 9);
        let base = percent(rule.ramp.base.into());
        let alone = BoostedRamp::plain(rule.ramp).rate() * 100.0;
        if is_told(base) || is_told(alone) {
            continue;
        }
        let linked = context.analyzer.linked_rates(&written.id);
        // A rate that is not known may be the one that is told.
        let mut linked_rates = linked.iter().flat_map(|rate| [rate.per_attempt, rate.per_roll]);
        if linked_rates.any(|rate| rate.is_none_or(|rate| is_told(rate * 100.0))) {
            continue;
        }
        let effective = match linked.first().and_then(|rate| Some((rate.table, rate.per_attempt?))) {
            Some((table, rate)) => format!("{} in table {}", percentage(rate * 100.0, 4), table.quoted()),
            None => percentage(alone, 4),
        };
        let message = format!(
            "players are told {}, but the base is {} and the effective rate {effective}",
            percentage(told, 9),
            percentage(base, 4)
        );
        let help = "advertise one of those two, or tune the rule to match";
        findings.push(Finding::new(RULE.id, written.place.child("advertised_pct"), message, help));
    }
    findings
}

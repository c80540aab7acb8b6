use crate::lint::prelude::*;
use crate::plan::BoostedRamp;
use crate::runtime::bonus::percent;

pub const RULE: Rule = Rule {
    id: RuleId::MisleadingOdds,
    level: Level::Warning,
    summary: "An advertised rate that is neither the base nor the effective rate",
    explanation: "It may be within 1 % of either, or either one rounded to two digits.",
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
    let finding = |(written, rule): (&Written<authored::Pity>, &catalog::Pity)| {
        let told = percent(rule.advertised?.into());
        let rates = [percent(rule.ramp.base.into()), BoostedRamp::plain(rule.ramp).rate() * 100.0];
        let is_told =
            |&rate: &f64| (told - rate).abs() <= rate / 100.0 || significant(rate, 2) == significant(told, 9);
        (!rates.iter().any(is_told)).then(|| {
            let [base, effective] = rates.map(|rate| percentage(rate, 4));
            let message = format!(
                "players are told {}, but the base is {base} and the effective rate {effective}",
                percentage(told, 9)
            );
            Finding::new(
                RULE.id,
                written.place.child("advertised_pct"),
                message,
                "advertise one of those two, or tune the rule to match",
            )
        })
    };
    resolved(&context.written.pity, &context.catalog.pity).filter_map(finding).collect()
}

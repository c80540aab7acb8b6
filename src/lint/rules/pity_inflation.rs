use crate::lint::prelude::*;
use crate::plan::BoostedRamp;
use crate::runtime::bonus::percent;

pub const RULE: Rule = Rule {
    id: RuleId::PityInflation,
    level: Level::Warning,
    summary: "Pity makes a drop over 1.25 times as common as its base",
    explanation: "A ramp or a ceiling cuts long waits short, and so raises the average rate. `lootc tune` solves for \
        the rate you want. An `advertised_pct` or an `expect` shows that the rate is meant.",
    bad: "\
pity:
  - { id: rare, base_pct: 1, step_pct: 0.5, after_failures: 20 }",
    good: "\
pity:
  - { id: rare, base_pct: 1, step_pct: 0.5, after_failures: 20, advertised_pct: 3.16 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let finding = |(written, rule): (&Written<authored::Pity>, &catalog::Pity)| {
        let (base, effective) =
            (percent(rule.ramp.base.into()), BoostedRamp::plain(rule.ramp).rate() * 100.0);
        let is_meant = rule.advertised.is_some() || !written.body.common.expect.is_empty();
        (effective > base * 1.25 * (1.0 + 1e-12) && !is_meant).then(|| {
            let (id, real) = (&written.id, significant(effective, 3));
            let message = format!("pity rule {} looks like {} but pays {real} %", id.quoted(), percentage(base, 9));
            let help = format!("if that is meant, add `advertised_pct: {real}`; if not, run `lootc tune {id} --target-pct P --solve base`");
            Finding::new(RULE.id, written.place.child("base_pct"), message, help)
        })
    };
    resolved(&context.written.pity, &context.catalog.pity).filter_map(finding).collect()
}

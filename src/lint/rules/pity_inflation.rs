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
    let mut findings = Vec::new();
    for (written, rule) in resolved(&context.written.pity, &context.catalog.pity) {
        if rule.advertised.is_some() || !written.body.common.expect.is_empty() {
            continue;
        }
        let id = &written.id;
        let base = percent(rule.ramp.base.into());
        let linked = context.analyzer.linked_rates(id).into_iter().filter_map(|rate| rate.per_attempt);
        let effective =
            linked.reduce(f64::max).unwrap_or_else(|| BoostedRamp::plain(rule.ramp).rate()) * 100.0;
        if effective <= base * 1.25 * (1.0 + 1e-12) {
            continue;
        }
        let real = significant(effective, 3);
        let message =
            format!("pity rule {} looks like {} but pays {real} %", id.quoted(), percentage(base, 9));
        let help = format!(
            "if that is meant, add `advertised_pct: {real}`; if not, run `lootc tune {id} --target-pct P --solve base`"
        );
        findings.push(Finding::new(RULE.id, written.place.child("base_pct"), message, help));
    }
    findings
}

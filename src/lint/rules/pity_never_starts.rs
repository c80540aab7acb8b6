use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::PityNeverStarts,
    level: Level::Warning,
    summary: "A ramp that never starts",
    explanation: "`hard_at` wins before `step_pct` has added anything, or `after_failures` has no `step_pct` to start.",
    bad: "\
pity:
  - { id: rare, base_pct: 5, step_pct: 1, after_failures: 100, hard_at: 90 }",
    good: "\
pity:
  - { id: rare, base_pct: 5, step_pct: 1, after_failures: 70, hard_at: 90 }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let finding = |(written, rule): (&Written<authored::Pity>, &catalog::Pity)| {
        if rule.ramp.after_failures > 0 && written.body.step_pct.is_none() {
            let message = "there is no `step_pct`, so the chance does not rise after these failures";
            return Some(Finding::new(
                RULE.id,
                written.place.child("after_failures"),
                message,
                "add `step_pct`, or use `hard_at` for a sure win",
            ));
        }
        let first_raised = u64::from(rule.ramp.after_failures) + 2;
        let hard_at =
            rule.ramp.hard_at.filter(|&hard_at| rule.ramp.step > 0 && first_raised >= hard_at.into())?;
        let message = format!(
            "the ramp would first raise attempt {first_raised}, but attempt {hard_at} always wins, so it does nothing"
        );
        Some(Finding::new(
            RULE.id,
            written.place.child("after_failures"),
            message,
            "lower `after_failures`, or raise `hard_at`",
        ))
    };
    resolved(&context.written.pity, &context.catalog.pity).filter_map(finding).collect()
}

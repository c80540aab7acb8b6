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
    let rules = resolved(&context.written.pity, &context.catalog.pity);
    rules
        .filter_map(|(written, rule)| without_step(written, rule).or_else(|| too_late(written, rule)))
        .collect()
}

fn without_step(written: &Written<authored::Pity>, rule: &catalog::Pity) -> Option<Finding> {
    let has_step = written.body.step_pct.is_some() || written.body.steps.is_some();
    let message = "there is no `step_pct`, so the chance does not rise after these failures";
    let help = "add `step_pct`, or use `hard_at` for a sure win";
    (rule.ramp.after_failures > 0 && !has_step)
        .then(|| Finding::new(RULE.id, written.place.child("after_failures"), message, help))
}

/// The first slope that `hard_at` comes before.
fn too_late(written: &Written<authored::Pity>, rule: &catalog::Pity) -> Option<Finding> {
    let hard_at = rule.ramp.hard_at?;
    for (position, slope) in rule.ramp.slopes().enumerate() {
        let first_raised = u64::from(slope.after_failures) + 2;
        if slope.step == 0 || first_raised < hard_at.into() {
            continue;
        }
        let (what, place) = match written.body.steps {
            Some(_) => ("this slope", written.at().nth("steps", position).value_of("after_failures")),
            None => ("the ramp", written.place.child("after_failures")),
        };
        let message = format!(
            "{what} would first raise attempt {first_raised}, but attempt {hard_at} always wins, so it does nothing"
        );
        return Some(Finding::new(RULE.id, place, message, "lower `after_failures`, or raise `hard_at`"));
    }
    None
}

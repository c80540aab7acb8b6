use crate::lint::curves::{WrittenCurve, curves};
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::ExceedsInt32,
    level: Level::Warning,
    summary: "A value too big for a 32-bit integer",
    explanation: "lootc's runtimes hold it, but game code that keeps it in an `int` would wrap to a negative number.",
    bad: "\
tracks:
  - { id: hp, currency: gold, max_level: 1, cost: { values: [3000000000] } }",
    good: "\
tracks:
  - { id: hp, currency: gold, max_level: 1, cost: { values: [2000000000] } }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    let finding = |curve: WrittenCurve<'_>| {
        let &(level, value) = curve.levels.iter().find(|(_, value)| i32::try_from(*value).is_err())?;
        let message = format!("level {level} is {}, which wraps around in a 32-bit integer", grouped(value));
        let help = "lower it, or add `allow: [exceeds-int32]` if the game uses 64-bit integers";
        Some(Finding::new(RULE.id, curve.place_of(level), message, help))
    };
    curves(context).filter_map(finding).collect()
}

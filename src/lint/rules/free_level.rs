use crate::lint::curves::{WrittenCurve, curves};
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::FreeLevel,
    level: Level::Off,
    summary: "A level that costs nothing",
    explanation: "The first purchase is level 1, so a formula with `level - 1` in it often starts at 0. A small \
        cost can also round to 0.",
    bad: "\
tracks:
  - { id: hp, currency: gold, max_level: 3, cost: { formula: 500 * (level - 1) } }",
    good: "\
tracks:
  - { id: hp, currency: gold, max_level: 3, cost: { formula: 500 * level } }",
    check: Some(check),
    ..Rule::BASE
};

fn check(context: &Context<'_>) -> Vec<Finding> {
    curves(context).filter(|curve| curve.is_cost).filter_map(|curve| check_curve(&curve)).collect()
}

fn check_curve(curve: &WrittenCurve<'_>) -> Option<Finding> {
    // Level 0 is where a player starts, and is never bought.
    let &(level, _) = curve.levels.iter().find(|&&(level, cost)| level > 0 && cost == 0)?;
    let message = format!("level {level} costs 0, so every player gets it for nothing");
    let help = "raise it, or add `allow: [free-level]` if that is meant";
    Some(Finding::new(RULE.id, curve.place_of(level), message, help))
}

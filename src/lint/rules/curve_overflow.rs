use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::CurveOverflow,
    level: Level::Error,
    fixed: true,
    summary: "A value past 2^53 − 1",
    explanation: "Beyond this, engines that keep numbers as doubles lose whole units, and a purchase could cost \
        nothing.",
    bad: "\
curves:
  - { id: steep, formula: 10^level, last_level: 20 }",
    good: "\
curves:
  - { id: steep, formula: 2^level, last_level: 20 }",
    ..Rule::BASE
};

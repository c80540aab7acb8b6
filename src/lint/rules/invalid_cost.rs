use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::InvalidCost,
    level: Level::Error,
    fixed: true,
    summary: "A formula with no usable value at some level",
    explanation: "It divides by zero, takes a root of a negative number, or comes out negative.",
    bad: "\
curves:
  - { id: share, formula: 100 * level / (level - 1) }",
    good: "\
curves:
  - { id: share, formula: 100 * level / (level + 1) }",
    ..Rule::BASE
};

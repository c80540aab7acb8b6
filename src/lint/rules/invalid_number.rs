use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::InvalidNumber,
    level: Level::Error,
    fixed: true,
    summary: "A chance, weight or amount that is negative or undefined for some values",
    explanation: "A formula is worked out for every value of its parameters, and the finding names one at which it \
        fails. Values under which the entry's `when` is false do not count.",
    bad: "\
params:
  - { id: level, min: 1, max: 60 }
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: { formula: 50 - level } }",
    good: "\
params:
  - { id: level, min: 1, max: 60 }
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: { formula: 50 - level }, when: level < 50 }",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::NeverHolds,
    level: Level::Warning,
    summary: "A `when` that cannot be true, or a patch that matches nothing",
    explanation: "No values of the parameters meet the condition, alone or together with the conditions around it. \
        For a patch it also fires on a pattern that matches no table, and on a `remove` or `scale` that matches no entry.",
    bad: "\
params:
  - { id: level, min: 1, max: 60 }
tables:
  - id: wolf
    entries:
      - { item: pelt, when: level < 10 and level > 50 }",
    good: "\
params:
  - { id: level, min: 1, max: 60 }
tables:
  - id: wolf
    entries:
      - { item: pelt, when: level < 10 or level > 50 }",
    ..Rule::BASE
};

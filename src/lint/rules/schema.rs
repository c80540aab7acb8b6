use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::Schema,
    level: Level::Error,
    fixed: true,
    summary: "A wrong type, an unknown key, or a number out of range",
    explanation: "A key that lootc does not know would do nothing in the game, so it is never passed over. Data of \
        your own goes under `meta`. `--fix` corrects quoted numbers and decimal commas.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 0,3 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt, chance_pct: 0.3 }",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::FractionInFormula,
    level: Level::Warning,
    summary: "A chance formula that starts with `1/`",
    explanation: "As a plain chance, `1/128` is one in 128. A formula gives a percentage, so there it is 1/128 of one \
        percent. `one_in(128)` is 100 / 128.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: relic, chance_pct: { formula: 1/128 * 2 } }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: relic, chance_pct: { formula: one_in(128) * 2 } }",
    ..Rule::BASE
};

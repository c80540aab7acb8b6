use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::Cycle,
    level: Level::Error,
    fixed: true,
    summary: "Tables that roll each other",
    explanation: "A roll might never end, so a loop is refused even when its chances are small. To roll a table \
        several times, give its entry a count.",
    bad: "\
tables:
  - id: chest
    entries:
      - { item: gem }
      - { table: chest, chance_pct: 10 }",
    good: "\
tables:
  - id: chest
    entries:
      - { item: gem, chance_pct: 110 }",
    ..Rule::BASE
};

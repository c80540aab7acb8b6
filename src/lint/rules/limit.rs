use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::Limit,
    level: Level::Error,
    fixed: true,
    summary: "Input past a limit",
    explanation: "The limits keep every check and every roll quick, and the message names the one that was passed. The \
        content reference lists them.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: coin, chance_pct: 50000000 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: coin, count_min: 500000, count_max: 500000 }",
    ..Rule::BASE
};

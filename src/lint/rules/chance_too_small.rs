use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::ChanceTooSmall,
    level: Level::Error,
    summary: "A positive chance that rounds to 0",
    explanation: "Chances ship in billionths, so the smallest is 0.0000001 %. For rarer drops, put one chance behind \
        another.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: crown, chance_pct: 0.00000001 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: crown, chance_pct: 0.0000001 }",
    ..Rule::BASE
};

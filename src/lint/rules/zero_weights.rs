use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::ZeroWeights,
    level: Level::Error,
    fixed: true,
    summary: "A pick with nothing to pick",
    explanation: "Every option has weight 0, or there are none. To switch a pick off, set its entry's `chance_pct` to \
        0.",
    bad: "\
tables:
  - id: wolf
    entries:
      - one_of: [{ item: pelt, weight: 0 }]",
    good: "\
tables:
  - id: wolf
    entries:
      - one_of: [{ item: pelt, weight: 1 }]",
    ..Rule::BASE
};

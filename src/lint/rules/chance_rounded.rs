use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::ChanceRounded,
    level: Level::Warning,
    summary: "Rounding moves a chance by over 0.1 % of itself",
    explanation: "Chances ship in billionths, and so do the shares of a pick whose weights total over two billion. \
        Every figure uses the rounded value.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: crown, chance_pct: 0.00000015 }",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: crown, chance_pct: 0.0000002 }",
    ..Rule::BASE
};

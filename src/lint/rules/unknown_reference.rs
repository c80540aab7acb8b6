use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnknownReference,
    level: Level::Error,
    fixed: true,
    summary: "A name that nothing defines",
    explanation: "Item names are free until one item is declared; from then on all must be, apart from `gold` and \
        `xp`.",
    bad: "\
items:
  - { id: pelt }
tables:
  - id: wolf
    entries:
      - { item: plet }",
    good: "\
items:
  - { id: pelt }
tables:
  - id: wolf
    entries:
      - { item: pelt }",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::Syntax,
    level: Level::Error,
    fixed: true,
    summary: "Text that cannot be read",
    explanation: "A file, formula or dice expression does not parse, so nothing in it can reach the game. Names that \
        the unreadable file may define are not reported as unknown elsewhere.",
    bad: "\
tables:
  - id: wolf
    entries:
      - { item: pelt",
    good: "\
tables:
  - id: wolf
    entries:
      - { item: pelt }",
    ..Rule::BASE
};

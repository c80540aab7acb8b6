use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::DuplicateKey,
    level: Level::Error,
    fixed: true,
    summary: "A key given twice",
    explanation: "Most parsers silently keep one of the two. The usual cause is a missing `- ` before a new entry.",
    bad: "\
tables:
  - id: wolf
    entries:
      - item: pelt
        item: fang",
    good: "\
tables:
  - id: wolf
    entries:
      - item: pelt
      - item: fang",
    ..Rule::BASE
};

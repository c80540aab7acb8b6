use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::DuplicateId,
    level: Level::Error,
    fixed: true,
    summary: "Two definitions of one kind with the same id",
    explanation: "The game finds definitions by id, so it could use only one. Ids are compared after Unicode \
        normalization. A track's key, an offer's items and a target's attacks must be distinct too.",
    bad: "\
items:
  - { id: herb }
  - { id: herb }",
    good: "\
items:
  - { id: herb }
  - { id: rare_herb }",
    ..Rule::BASE
};

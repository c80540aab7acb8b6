use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::CurveTooShort,
    level: Level::Error,
    fixed: true,
    summary: "Fewer values than levels",
    explanation: "A level with no cost could not be bought. Costs start at level 1 and effects at level 0, so listed \
        effects need one value more than `max_level`.",
    bad: "\
tracks:
  - { id: hp, currency: gold, max_level: 3, cost: { values: [10, 20] } }",
    good: "\
tracks:
  - { id: hp, currency: gold, max_level: 3, cost: { values: [10, 20, 40] } }",
    ..Rule::BASE
};

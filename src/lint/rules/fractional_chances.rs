use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::FractionalChances,
    level: Level::Warning,
    summary: "A sheet or resource whose chances are all at most 1",
    explanation: "They are read as percentages, so if 1 means certain every figure is 100 times too small. Set `chances` to `\"fraction\"` or to `\"percent\"`.",
    ..Rule::BASE
};

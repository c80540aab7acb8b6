use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::FractionalChances,
    level: Level::Warning,
    summary: "A sheet or resource whose chances do not look like percentages",
    explanation: "Bare numbers are read as percentages. If none is over 1, then 1 may mean certain, and every \
        figure is 100 times too small; if they run into the thousands, the figures may be far too large. A \
        header may also state another unit. Set `chances` to `\"percent\"`, to `\"fraction\"`, or for a sheet to \
        `\"one_in\"` or the number that means certain.",
    bad: "\
table,item,chance
wolf,pelt,0.6
wolf,fang,0.05",
    good: "\
table,item,chance
wolf,pelt,60%
wolf,fang,5%",
    language: "csv",
    ..Rule::BASE
};

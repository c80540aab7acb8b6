use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnknownColumn,
    level: Level::Warning,
    summary: "A spreadsheet column that is not read",
    explanation: "Its cells do nothing in the game. Start a header with `#` to mark the column as your own.",
    bad: "\
table,item,chance_pct,owner
wolf,pelt,50,art team",
    good: "\
table,item,chance_pct,#owner
wolf,pelt,50,art team",
    language: "csv",
    ..Rule::BASE
};

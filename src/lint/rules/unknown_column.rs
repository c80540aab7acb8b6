use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnknownColumn,
    level: Level::Warning,
    summary: "A spreadsheet column that is not read",
    explanation: "Its cells do nothing in the game. In a `[[sheets]]` block, map it under `columns` or list it \
        under `ignore`; or start its header with `#` to mark the column as your own.",
    bad: "\
table,item,chance_pct,owner
wolf,pelt,50,art team",
    good: "\
table,item,chance_pct,#owner
wolf,pelt,50,art team",
    language: "csv",
    ..Rule::BASE
};

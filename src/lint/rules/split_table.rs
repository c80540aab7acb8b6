use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::SplitTable,
    level: Level::Warning,
    summary: "A sheet spells one table's name in two ways",
    explanation: "Names that differ only in capitals, spacing or a final full stop are separate tables, each with a \
        part of the rows. Autocorrect often does this.",
    bad: "\
table,item,chance_pct
wolf,pelt,50
Wolf,fang,10",
    good: "\
table,item,chance_pct
wolf,pelt,50
wolf,fang,10",
    language: "csv",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::AssumedEncoding,
    level: Level::Warning,
    summary: "A sheet that is read as Windows-1252",
    explanation: "It is not Unicode, and its bytes do not say which older encoding it has, so names may be \
        misread: this one was saved as Windows-1251. Set `encoding` in a `[[sheets]]` block, or save it as UTF-8.",
    bad: "\
table,item,chance
wolf,ìåõ,50",
    good: "\
table,item,chance
wolf,мех,50",
    language: "csv",
    applies_to: Subject::Windows1252,
    ..Rule::BASE
};

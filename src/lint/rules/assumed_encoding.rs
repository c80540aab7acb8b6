use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::AssumedEncoding,
    level: Level::Warning,
    summary: "A sheet that is read as Windows-1252",
    explanation: "It is not Unicode, and its bytes do not say which older encoding it has. Set `encoding`, or save it as UTF-8.",
    ..Rule::BASE
};

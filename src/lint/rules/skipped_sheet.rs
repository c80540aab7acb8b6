use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::SkippedSheet,
    level: Level::Warning,
    summary: "A workbook's sheet of data that is not read",
    explanation: "It has no header that lootc knows. Map its columns, or say that it is not content.",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::SkippedFile,
    level: Level::Warning,
    summary: "A file that looks like content and is not read",
    explanation: "Its tables are missing from every figure and from the gate. Save it in a format that lootc reads, or list it under `exclude`.",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::SkippedFile,
    level: Level::Warning,
    summary: "A file that looks like content and is not read",
    explanation: "What it holds is in no figure, and the gate cannot see it. The rule fires on a misspelt extension such \
        as `.ymal`; on `.ods`, `.xls`, `.xlsm` and the like, unless an export of the same name is beside it; on a file \
        that git tracks although `.gitignore` matches it; on a table inside a Godot scene; and on a resource that \
        looks like a table but whose class is not mapped. List the file under `exclude` if it is not content.",
    bad: "content/wolf.ymal",
    good: "content/wolf.yaml",
    language: "text",
    applies_to: Subject::FileName,
    ..Rule::BASE
};

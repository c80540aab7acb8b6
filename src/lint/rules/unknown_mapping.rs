use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnknownMapping,
    level: Level::Error,
    fixed: true,
    summary: "A mapped column or property that nothing has",
    explanation: "`lootc.toml` names a column or a Godot property that is not in the file, so the field would be filled with a default. The help suggests the nearest name.",
    ..Rule::BASE
};

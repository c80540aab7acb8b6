use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnreadOdds,
    level: Level::Warning,
    summary: "An unread property that is named like odds",
    explanation: "The game may use it, and the preview does not. Map it to one of lootc's fields, or list it under `ignore`. Until then lootc does not edit the file.",
    ..Rule::BASE
};

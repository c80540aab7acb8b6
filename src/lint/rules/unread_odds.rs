use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnreadOdds,
    level: Level::Warning,
    summary: "An unread property that is named like odds",
    explanation: "The game may use it, and the preview does not. Map it to one of lootc's fields in `lootc.toml`, or \
        list it under `ignore`. Until then lootc does not edit the file.",
    bad: r#"[gd_resource type="Resource" script_class="LootTableDefinition" format=3]

[resource]
entries = [{ "item": "pelt", "chance_pct": 40 }]
gold_max = 9
gold_chance = 0.5"#,
    good: r#"[gd_resource type="Resource" script_class="LootTableDefinition" format=3]

[resource]
entries = [{ "item": "pelt", "chance_pct": 40 }]
gold_max = 9"#,
    language: "tres",
    ..Rule::BASE
};

use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::UnknownMapping,
    level: Level::Error,
    fixed: true,
    summary: "A mapped column or property that nothing has",
    explanation: "`lootc.toml` names a column that the sheet lacks, or a property that no resource writes and no \
        script declares, so the field would be filled with a default. The help suggests the nearest name.",
    settings: "\
[godot.table]
fields = { gold_max = \"most_gold\" }",
    bad: r#"[gd_resource type="Resource" script_class="LootTableDefinition" format=3]

[resource]
entries = [{ "item": "pelt", "chance_pct": 40 }]
most_glod = 9"#,
    good: r#"[gd_resource type="Resource" script_class="LootTableDefinition" format=3]

[resource]
entries = [{ "item": "pelt", "chance_pct": 40 }]
most_gold = 9"#,
    language: "tres",
    ..Rule::BASE
};

//! The `.tres` files that lootc writes or edits, as Godot loads them.

use serde_json::{Value, json};

use crate::project::{Project, lootc};

const CONTENT: &str = r#"
items:
  - { id: 'poción "fuerte"', name: "Back\\slash\n\t; [not a section]\u2028", rarity: rare, tags: [剣, "a,b"], value: 2.5 }
  - { id: con }
tables:
  - id: l'été/🗡
    gold_min: 3
    gold_max: 2000000000
    xp_base: 120
    entries:
      - { item: 'poción "fuerte"', chance_pct: 1/128, count_max: 3 }
      - { item: con, chance_pct: 250 }
      - { item: con, chance_pct: 0.0000001, count_min: 0 }
  - { id: purse, gold_max: 1, entries: [] }
profiles:
  - { id: hard, xp_band_min_pct: 0.8, xp_band_max_pct: 1.25, drop_bonus_cap_pct: 50, revision: r2 }
"#;

/// Godot saved no weight for `common`, since 1 is the default.
const VERSION_1: &str = r#"[gd_resource type="Resource" script_class="LootTableDefinition" load_steps=8 format=3]

[ext_resource type="Script" path="res://addons/fpx/loot/loot_table_definition.gd" id="1_table"]
[ext_resource type="Script" path="res://addons/fpx/loot/loot_entry_definition.gd" id="2_entry"]
[ext_resource type="Script" path="res://addons/fpx/items/item_definition.gd" id="3_item"]

[sub_resource type="Resource" id="herb"]
script = ExtResource("3_item")
id = &"herb"

[sub_resource type="Resource" id="common"]
script = ExtResource("2_entry")
item = SubResource("herb")

[sub_resource type="Resource" id="nothing"]
script = ExtResource("2_entry")
weight = 2.0

[sub_resource type="Resource" id="bundle"]
script = ExtResource("2_entry")
item = SubResource("herb")
weight = 5.0
count_max = 4

[resource]
script = ExtResource("1_table")
id = &"meadow"
rolls = 2
entries = Array[ExtResource("2_entry")]([SubResource("common"), SubResource("nothing"), SubResource("bundle")])
gold_max = 9
"#;

fn with_classes(project: Project) -> Project {
    let scripts =
        [("items", "item"), ("loot", "loot_entry"), ("loot", "loot_table"), ("stats", "balance_profile")];
    for (folder, name) in scripts {
        let from = format!("tests/engine/fpx/{name}_definition.gd");
        project.copy(&from, &format!("addons/fpx/{folder}/{name}_definition.gd"));
    }
    project
}

fn entry(item: &Value, chance_pct: f64, count_min: u32, count_max: u32) -> Value {
    json!({ "item": item, "chance_pct": chance_pct, "count_min": count_min, "count_max": count_max })
}

#[test]
fn emitted_resources_load_with_their_values() {
    let Some(project) = Project::new("loading `--emit tres` in Godot").map(with_classes) else { return };
    project.write("content.yaml", CONTENT);
    lootc(&project.root(), &["build", "content.yaml", "--emit", "tres", "-o", "."]);

    let probed =
        project.probe("resources.gd", &json!(["res://data/items", "res://data/loot", "res://data/balance"]));
    let con = json!({ "id": "con" });
    let potion = json!({
        "id": "poción \"fuerte\"",
        "metadata/name": "Back\\slash\n\t; [not a section]\u{2028}",
        "metadata/rarity": "rare",
        "metadata/tags": ["剣", "a,b"],
        "metadata/value": 2.5,
    });
    let entries = [entry(&potion, 0.78125, 1, 3), entry(&con, 250.0, 1, 1), entry(&con, 1e-7, 0, 1)];
    let expected = json!([
        con,
        potion,
        { "id": "l'été/🗡", "gold_min": 3, "gold_max": 2_000_000_000, "entries": entries, "metadata/xp_base": 120 },
        { "id": "purse", "gold_min": 0, "gold_max": 1, "entries": [] },
        {
            "xp_band_min_pct": 0.8,
            "xp_band_max_pct": 1.25,
            "metadata/id": "hard",
            "metadata/drop_bonus_cap_pct": 50.0,
            "metadata/chance_cap_pct": 1000.0,
            "metadata/revision": "r2",
        },
    ]);
    assert_eq!((probed.result, probed.errors), (expected, Vec::new()));
}

#[test]
fn a_migrated_resource_loads_with_its_new_chances() {
    let Some(project) = Project::new("loading a migrated `.tres` in Godot").map(with_classes) else { return };
    project.write("loot/meadow.tres", VERSION_1);
    lootc(&project.root(), &["migrate", "loot/meadow.tres", "--write"]);

    let probed = project.probe("resources.gd", &json!(["res://loot"]));
    let herb = json!({ "id": "herb" });
    let entries = [entry(&herb, 25.0, 1, 1), entry(&herb, 125.0, 1, 4)];
    let expected = json!([{ "id": "meadow", "gold_min": 0, "gold_max": 9, "entries": entries }]);
    assert_eq!((probed.result, probed.errors), (expected, Vec::new()));
}

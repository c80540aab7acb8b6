//! Godot resources as sources and as a target. The tests that need the engine are in `tests/engine`.

mod defaults;
mod findings;
mod game;
mod layouts;
mod links;
mod migration;

use crate::support::{Sandbox, assert_close, snapshot};

pub const TABLE: &str = r#"[gd_resource type="Resource" script_class="LootTableDefinition" format=4 uid="uid://b1"]

[ext_resource type="Script" path="res://loot_entry_definition.gd" id="1"]
[ext_resource type="Script" path="res://item_definition.gd" id="2"]

[sub_resource type="Resource" id="1"]
script = ExtResource("2")
id = &"poci\u00f3n"
icon = { "at": Vector2(1, -2e-05), &"frames": PackedInt32Array(1, 2), "path": ^"a/b" }

[sub_resource type="Resource" id="first"] ; a comment
script = ExtResource("1")
item = SubResource("1")
chance_pct = 12.5
count_max = 3

[resource]
script = ExtResource("3")
flavour = "two \"quoted\"
[lines]"
entries = Array[ExtResource("1")]([SubResource("first")])
"#;

const WEIGHTED: &str = r#"[gd_resource type="Resource" load_steps=6 format=2]

[ext_resource path="res://scripts/drops.gd" type="Script" id=1]
[ext_resource path="res://scripts/drop.gd" type="Script" id=2]
[ext_resource path="res://items/axe.tres" type="Resource" id=3]

[sub_resource type="Resource" id=1]
script = ExtResource( 2 )
thing = ExtResource( 3 )
most = 2

[sub_resource type="Resource" id=2]
script = ExtResource( 2 )
weight = 5.0

[sub_resource type="Resource" id=3]
script = ExtResource( 2 )
thing = "coin"
weight = 3.0

[resource]
script = ExtResource( 1 )
drops = [ SubResource( 1 ), SubResource( 2 ), SubResource( 3 ) ]
"#;

const MAPPING: &str = r#"content = "."
[godot]
chances = "fraction"
table = { class = "Drops", fields = { entries = "drops" } }
entry = { fields = { item = "thing", count_max = "most", chance_pct = "odds" } }
"#;

fn weighted_project() -> Sandbox {
    let sandbox = Sandbox::with("loot/orc.tres", WEIGHTED);
    sandbox
        .write("project.godot", "")
        .write("lootc.toml", MAPPING)
        .write("coin.yaml", "items: [{ id: coin }]");
    sandbox.write(
        "scripts/drop.gd",
        "extends Resource\nexport var thing: Resource\nexport(float) var weight = 2.0 # the usual\n",
    );
    sandbox.write(
        "items/axe.tres",
        "[gd_resource type=\"Resource\" script_class=\"Weapon\" format=3]\n\n[resource]\nrarity = 2\n",
    );
    sandbox
}

#[test]
fn resources_are_read_with_their_defaults_and_findings_are_located() {
    let sandbox = Sandbox::with("chest.tres", TABLE);
    sandbox.write("sky.tres", "[gd_resource type=\"Sky\" format=3]\n\n[resource]\nentries = 5\n");
    assert_close(&sandbox.json("stats .")["tables"]["chest"]["items"]["poción"]["expected_count"], 0.25);
    sandbox.edit("chest.tres", "count_max = 3", "count_min = 4");
    assert_eq!(sandbox.findings("."), ["15:13 inverted-band"]);
    sandbox.edit("chest.tres", "item = SubResource(\"1\")", "item = ExtResource(\"2\")");
    assert_eq!(sandbox.findings("."), ["13:8 unknown-reference", "15:13 inverted-band"]);
}

#[test]
fn a_table_in_an_item_slot_is_refused() {
    let sandbox = Sandbox::with("chest.tres", TABLE);
    sandbox.edit("chest.tres", "res://item_definition.gd", "res://loot_table_definition.gd");
    sandbox.run("check .").exits(1).says("a loot table, not an item");
}

#[test]
fn another_projects_weighted_tables_migrate_with_only_a_mapping() {
    let sandbox = weighted_project();
    sandbox.run("check").exits(1).says("legacy-table");
    sandbox.run("migrate loot --exact --write").exits(1).says("cannot hold a `one_of`");
    sandbox.ok("migrate loot --write");
    snapshot("migration_godot", &format!("{WEIGHTED}\n======== migrate\n{}", sandbox.read("loot/orc.tres")));
    sandbox.ok("migrate loot --write").says("Nothing to migrate");
    let items = &sandbox.json("stats")["tables"]["orc"]["items"];
    assert_eq!([&items["axe"]["chance_pct"], &items["coin"]["chance_pct"]], [20.0, 30.0]);
}

#[test]
fn a_script_that_exports_weight_makes_a_table_of_defaults_version_1() {
    let sandbox = weighted_project();
    sandbox.edit("loot/orc.tres", "weight = 5.0\n", "").edit("loot/orc.tres", "weight = 3.0\n", "");
    sandbox.run("check").exits(1).says("legacy-table");
}

#[test]
fn convert_brings_along_the_items_that_a_resource_borrows() {
    assert_eq!(
        weighted_project().ok("convert loot --to toml").out,
        "[[items]]\nid = \"axe\"\nrarity = 2\n\n[[tables]]\nid = \"orc\"\nversion = 1\nentries = [\n  \
         { item = \"axe\", weight = 2, count_max = 2 },\n  { weight = 5.0 },\n  { item = \"coin\", weight = 3.0 },\n]\n"
    );
}

#[test]
fn emitted_resources_read_back_as_the_same_content() {
    let text = r#"items: [{ id: "a/\"b\"", name: Ó, tags: [x], value: 1.5 }, { id: Con }, { id: con }]
profiles: [{ id: "hard mode", xp_band_min_pct: 0.8, drop_bonus_cap_pct: 30 }]
tables: [{ id: t, xp_base: 7, gold_max: 3, entries: [{ item: "a/\"b\"", chance_pct: "1/3", count_max: 2 }, { item: con }] }]"#;
    let sandbox = Sandbox::with("c.yaml", text);
    sandbox.ok("build c.yaml -o first --emit tres");
    sandbox.ok("build first/data -o second");
    assert_eq!(sandbox.bytes("first/content.lootb"), sandbox.bytes("second/content.lootb"));
    sandbox.run("build first/data -o first --emit tres").exits(2).says("overwrite the source");

    sandbox
        .write("first/data/loot/mine.tres", TABLE)
        .edit("c.yaml", "id: t,", "id: u,")
        .ok("build c.yaml -o first --emit tres");
    assert_eq!(
        ["t", "u", "mine"].map(|name| sandbox.path(format!("first/data/loot/{name}.tres")).exists()),
        [false, true, true]
    );
}

#[test]
fn what_the_layout_cannot_hold_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::example();
    sandbox
        .run("build --emit tres")
        .exits(1)
        .says("a nested `table`")
        .says("`pity`")
        .says("`else`")
        .says("`bonus: false`")
        .says("`tracks`");
    assert!(!sandbox.path("build").exists());
}

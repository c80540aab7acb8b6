//! From a project with no mapping to the right figures, by pasting what lootc prints.

use super::game::{Game, assert_drops, paste, rules};

const UNMAPPED: Game = Game { settings: "", ..Game::PLAIN };

#[test]
fn entries_with_fractions_and_a_vector_of_counts() {
    let sandbox = Game {
        table_script: "@export var drops: Array[Resource]\n@export var min_gold := 2\n@export var max_gold := 6",
        entry_script: "@export var scene: PackedScene\n@export_range(0, 1) var drop_chance := 0.5\n\
            @export var amount := Vector2i(1, 3)",
        entries: &["scene = ExtResource(\"coin\")"],
        table: "drops = $all",
        ..UNMAPPED
    }
    .create();
    paste(&sandbox);
    assert_drops(&sandbox, &[("coin", 50.0, 1.0)]);
    assert_eq!(sandbox.json("stats")["tables"]["wolf"]["gold"]["max"], 6);
}

#[test]
fn a_wheel_that_is_not_always_spun() {
    let sandbox = Game {
        table_script: "@export var pool: Array[Resource]\n@export var drop_chance := 0.4",
        entry_script: "@export var item_id: String\n@export var drop_weight := 1\n@export var quantity := 2",
        entries: &["item_id = \"pelt\"\ndrop_weight = 3", "item_id = \"fang\"\nquantity = 5"],
        table: "pool = $all",
        ..UNMAPPED
    }
    .create();
    paste(&sandbox);
    assert_drops(&sandbox, &[("pelt", 30.0, 0.6), ("fang", 10.0, 0.5)]);
}

#[test]
fn parallel_arrays() {
    let sandbox = Game {
        table_script: "export(Array, String) var items = []\nexport(Array, int) var weights = []",
        table: "items = [ \"pelt\", \"\", \"fang\" ]\nweights = PoolIntArray( 6, 3, 1 )",
        ..UNMAPPED
    }
    .create();
    paste(&sandbox);
    assert_drops(&sandbox, &[("pelt", 60.0, 0.6), ("fang", 10.0, 0.1)]);
    sandbox.edit("loot/wolf.tres", ", 1 )", " )").run("check").exits(1).says("shorter");
}

#[test]
fn a_list_of_dictionaries() {
    let sandbox = Game {
        table_script: "@export var loot: Array[Dictionary]",
        table: "loot = Array[Dictionary]([{ \"chance\": 20, \"id\": \"pelt\", &\"max\": 3 }, \
            { \"chance\": 2.5, \"id\": \"fang\", \"max\": 1 }])",
        ..UNMAPPED
    }
    .create();
    paste(&sandbox);
    assert_drops(&sandbox, &[("pelt", 20.0, 0.4), ("fang", 2.5, 0.025)]);
}

#[test]
fn a_dictionary_from_items_to_weights() {
    let sandbox = Game {
        table_script: "@export var drops: Dictionary[Variant, int]",
        table: "drops = Dictionary[Variant, int]({\n&\"coin\": 3,\n\"pelt\": 1\n})",
        ..UNMAPPED
    }
    .create();
    paste(&sandbox);
    assert_drops(&sandbox, &[("coin", 75.0, 0.75), ("pelt", 25.0, 0.25)]);
}

#[test]
fn sure_drops_beside_a_wheel_with_a_range_of_rolls_and_a_blank() {
    let sandbox = Game {
        table_script: "@export var entries: Array\n@export var guaranteed_drops: Array\n\
            @export var min_rolls := 1\n@export var max_rolls := 2\n@export var nothing_weight := 3",
        entry_script: "@export var item: StringName\n@export var weight := 1.0",
        entries: &["item = &\"pelt\"", "item = &\"bone\""],
        table: "entries = [SubResource(\"e0\")]\nguaranteed_drops = [SubResource(\"e1\")]",
        ..UNMAPPED
    }
    .create();
    paste(&sandbox);
    let in_one_or_two_rolls = (25.0 + 43.75) / 2.0;
    assert_drops(&sandbox, &[("bone", 100.0, 1.0), ("pelt", in_one_or_two_rolls, 0.375)]);
}

#[test]
fn other_resources_with_lists_are_not_taken_for_tables() {
    let sandbox = Game {
        table_script: "@export var entries: Array[Resource]",
        entry_script: "@export var scene: PackedScene\n@export var weight := 2.0",
        entries: &["scene = ExtResource(\"coin\")"],
        ..UNMAPPED
    }
    .create();
    sandbox.edit("loot/wolf.tres", "Drops", "Wave").edit("table.gd", "Drops", "Wave");
    sandbox.write("loot/bat.yaml", "entries: [{ item: wing }]");
    assert_eq!(rules(&sandbox), [""; 0]);
    sandbox.edit("loot/wolf.tres", "Wave", "ChestLoot");
    assert_eq!(rules(&sandbox), ["skipped-file"]);
}

#[test]
fn a_plain_list_of_items_is_asked_about() {
    let sandbox = Game { table: "entries = [\"pelt\", \"fang\"]", ..Game::PLAIN }.create();
    paste(&sandbox);
    assert_eq!(rules(&sandbox), ["unread-odds"]);
    paste(&sandbox);
    assert_drops(&sandbox, &[("pelt", 50.0, 0.5), ("fang", 50.0, 0.5)]);
}

#[test]
fn a_stand_in_is_offered_only_by_the_finding_that_explains_it() {
    let sandbox = UNMAPPED.create();
    sandbox.edit("loot/wolf.tres", "entry.gd", "gone.gd").edit("loot/wolf.tres", "Drops", "DropTable");
    assert!(!paste(&sandbox).contains("defaults"));
    sandbox.run("check").exits(1).says("stand-in").says("defaults = { chance_pct = 100 }");
}

//! Where references lead.

use super::game::{FIVE_PERCENT, Game, assert_drops, paste, rules};
use crate::support::Sandbox;

#[test]
fn a_uid_wins_over_the_path() {
    let sandbox = Game { entries: &["item = ExtResource(\"coin\")"], ..Game::PLAIN }.create();
    sandbox
        .edit("loot/wolf.tres", "path=\"res://entry.gd\"", "uid=\"uid://m0ved\" path=\"res://entry.gd\"")
        .write("entry.gd", FIVE_PERCENT.replace('5', "9"));
    assert_drops(&sandbox, &[("coin", 9.0, 0.09)]);
    sandbox.write("moved/drop.gd", FIVE_PERCENT).write("moved/drop.gd.uid", "uid://m0ved\n");
    sandbox.edit("loot/wolf.tres", "path=\"res://coin.tscn\"", "uid=\"uid://g3m\" path=\"res://coin.tscn\"");
    sandbox.write("art/gem.glb", [0, 159]).write("art/gem.glb.import", "[remap]\n\nuid=\"uid://g3m\"\n");
    assert_drops(&sandbox, &[("gem", 5.0, 0.05)]);
    sandbox.write("art/.gdignore", "");
    sandbox.write("ruby.tres", "[gd_resource type=\"Resource\" format=3 uid=\"uid://g3m\"]\n\n[resource]\n");
    assert_drops(&sandbox, &[("ruby", 5.0, 0.05)]);
}

#[test]
fn a_binary_resource_is_named_by_its_file_and_must_exist() {
    let sandbox = Game { entries: &["item = ExtResource(\"coin\")"], ..Game::PLAIN }.create();
    sandbox.edit("loot/wolf.tres", "coin.tscn", "axe.res");
    assert_eq!(rules(&sandbox), ["unknown-reference"]);
    sandbox.write("axe.res", b"RSRC\0\0\0\0");
    assert_drops(&sandbox, &[("axe", 5.0, 0.05)]);
}

#[test]
fn two_items_with_no_id_are_never_taken_for_one() {
    let entries =
        &["key = \"axe\"", "key = \"bow\"", "item = SubResource(\"e0\")", "item = SubResource(\"e1\")"];
    let table = "entries = [SubResource(\"e2\"), SubResource(\"e3\")]";
    let sandbox = Game { entries, table, ..Game::PLAIN }.create();
    assert!(rules(&sandbox).contains(&"duplicate-id".to_owned()));
    paste(&sandbox);
    assert_drops(&sandbox, &[("axe", 5.0, 0.05), ("bow", 5.0, 0.05)]);
}

#[test]
fn a_table_in_an_item_slot_can_be_rolled_in_turn() {
    let entries = &["item = ExtResource(\"coin\")\nchance_pct = 50.0", "item = &\"pelt\""];
    let sandbox = Game { entries, ..Game::PLAIN }.create();
    let gems =
        sandbox.read("loot/wolf.tres").replace("ExtResource(\"coin\")", "&\"gem\"").replace("pelt", "ore");
    sandbox.write("loot/gems.tres", gems).edit("loot/wolf.tres", "coin.tscn", "loot/gems.tres");
    paste(&sandbox);
    assert_drops(&sandbox, &[("gem", 25.0, 0.25), ("ore", 2.5, 0.025), ("pelt", 5.0, 0.05)]);
}

#[test]
fn a_revision_keeps_its_digits_and_a_name_may_hold_a_comma() {
    let text = "[gd_resource type=\"Resource\" script_class=\"BalanceProfileDefinition\" format=3]\n\n\
        [resource]\nrevision = 1.10\ncells/0,1/kind = 2\n";
    Sandbox::with("default.tres", text).ok("convert default.tres --to toml").says("revision = \"1.10\"");
}

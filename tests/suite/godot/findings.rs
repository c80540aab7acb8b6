//! What lootc says when a mapping does not fit, and the settings that settle it.

use super::game::{Game, assert_drops, paste, rules};

#[test]
fn a_mistyped_mapping_is_corrected_and_the_other_settings_are_kept() {
    let sandbox = Game {
        entry_script: "@export var item: StringName\n@export var DropChance := 5.0",
        settings: "[godot]\ntable = { class = ['Drops', 'A \"b\"'], ignore = ['x'] }\n\
            entry = { fields = { chance_pct = 'DropChanse' } }\n",
        ..Game::PLAIN
    }
    .create();
    assert_eq!(rules(&sandbox), ["unknown-mapping"]);
    let lines = "[godot.table]\nclass = [\"Drops\", \"A \\\"b\\\"\"]\nignore = [\"x\"]\n\
        [godot.entry]\nfields = { chance_pct = \"DropChance\" }";
    assert_eq!(paste(&sandbox), lines);
    assert_drops(&sandbox, &[("pelt", 5.0, 0.05)]);
}

#[test]
fn an_unread_property_named_like_odds_warns_until_it_is_ignored() {
    let games = [
        Game { table: "entries = $all\ngold_chance = 0.5", ..Game::PLAIN },
        Game { table_script: "@export var entries: Array\n@export var RollMode := 1", ..Game::PLAIN },
        Game { table: "entries = $all\nrare_drops = $all", ..Game::PLAIN },
        Game { entries: &["item = &\"pelt\"\nnight_rate = 2.0\nlabel = \"x\""], ..Game::PLAIN },
    ];
    for game in games {
        let sandbox = game.create();
        assert_eq!(rules(&sandbox), ["unread-odds"]);
        assert!(paste(&sandbox).contains("ignore"));
        assert_drops(&sandbox, &[("pelt", 5.0, 0.05)]);
    }
}

#[test]
fn chances_that_look_like_fractions_warn_until_the_scale_is_set() {
    let sandbox = Game {
        entry_script: "@export var item: StringName\n@export var odds := 0.5",
        settings: "[godot]\ntable.class = 'Drops'\nentry.fields.chance_pct = 'odds'\n",
        ..Game::PLAIN
    }
    .create();
    assert_eq!(rules(&sandbox), ["fractional-chances"]);
    paste(&sandbox);
    assert_drops(&sandbox, &[("pelt", 50.0, 0.5)]);
    sandbox.edit("lootc.toml", "fraction", "percent");
    assert_drops(&sandbox, &[("pelt", 0.5, 0.005)]);
}

#[test]
fn an_entry_that_is_not_understood_is_never_deleted() {
    let games = [
        Game { entries: &["gift = ExtResource(\"coin\")"], ..Game::PLAIN },
        Game { entry_script: "@export var perk := 3", entries: &[""], ..Game::PLAIN },
        Game { table: "entries = [ExtResource(\"coin\")]", ..Game::PLAIN },
        Game { table: "entries = [{ \"what\": \"pelt\" }]", ..Game::PLAIN },
    ];
    for game in games {
        let sandbox = game.create();
        let before = sandbox.read("loot/wolf.tres");
        assert_eq!(rules(&sandbox), ["not-understood"], "{before}");
        sandbox.run("check --fix").exits(1);
        assert_eq!(sandbox.read("loot/wolf.tres"), before);
    }
}

#[test]
fn an_entry_with_no_item_is_deleted_only_if_it_holds_nothing_else() {
    let sandbox = Game { entries: &["item = &\"pelt\"", "souls = 20"], ..Game::PLAIN }.create();
    sandbox.run("check --fix");
    sandbox.edit("loot/wolf.tres", "souls = 20", "chance_pct = 20.0").ok("check --fix");
    assert!(!sandbox.read("loot/wolf.tres").contains("e1"));
}

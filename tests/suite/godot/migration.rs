//! Migrating a table that has a chance of its own, and keeping within a property's units.

use super::game::{Game, assert_drops};
use crate::support::{Sandbox, assert_close};

const WHEEL: Game = Game {
    table_script: "@export var entries: Array\n@export var spin := 0.5",
    entry_script: "@export var item: StringName\n@export var share := 1.0",
    entries: &["item = &\"pelt\"\nshare = 7.0", "item = &\"fang\"\nshare = 3.0"],
    table: "entries = $all",
    settings: "[godot]\nchances = 'fraction'\ntable = { class = 'Drops', fields = { chance_pct = 'spin' } }\n\
        entry.fields = { weight = 'share', chance_pct = 'odds' }\n",
};

#[test]
fn a_tables_own_chance_goes_into_its_entries() {
    for (table, spin) in [("entries = $all", 0.5), ("entries = $all\nspin = 0.2", 0.2)] {
        let sandbox = Game { table, ..WHEEL }.create();
        sandbox.ok("migrate loot --write");
        assert!(sandbox.read("loot/wolf.tres").contains("spin = 1.0"));
        assert_drops(&sandbox, &[("pelt", 70.0 * spin, 0.7 * spin), ("fang", 30.0 * spin, 0.3 * spin)]);
    }
}

#[test]
fn a_resource_with_no_odds_can_be_called_version_1() {
    let entries = &["item = &\"pelt\"", "item = &\"fang\""];
    let sandbox = Game { entry_script: "@export var item: StringName", entries, ..Game::PLAIN }.create();
    let tables = &sandbox.json("migrate loot --from 1")["tables"];
    assert_close(&tables["wolf"]["after"]["items"]["pelt"]["chance_pct"], 50.0);
}

#[test]
fn a_chance_that_the_property_cannot_hold_is_refused() {
    let games = [
        (Game { table: "entries = $all\nrolls = 3", ..WHEEL }, "1.05"),
        (Game { entry_script: "@export_range(0, 0.25) var odds := 0.1", ..WHEEL }, "goes up to 0.25"),
        (Game { entry_script: "@export var odds: int", ..WHEEL }, "whole numbers"),
    ];
    for (game, reason) in games {
        let sandbox = game.create();
        let before = sandbox.read("loot/wolf.tres");
        sandbox.run("migrate loot --write").exits(1).says(reason).says("weights = \"pick\"");
        assert_eq!(sandbox.read("loot/wolf.tres"), before);
    }
}

#[test]
fn a_tables_own_chance_is_kept_in_every_text_format() {
    let sources = [
        ("t.yaml", "chance_pct: 1/4\nrolls: 2\nentries:\n  - { item: a, weight: 3 }\n  - item: null\n"),
        ("t.yml", "{ chance_pct: 25, rolls: 2, entries: [{ item: a, weight: 3 }, { item: null }] }"),
        ("t.json", r#"{ "chance_pct": 25, "rolls": 2, "entries": [{ "item": "a", "weight": 3 }, {}] }"#),
        (
            "t.toml",
            "chance_pct = 25\nrolls = 2\n\n[[entries]]\nitem = 'a'\nweight = 3\n\n[[entries]]\nweight = 1\n",
        ),
    ];
    for (name, text) in sources {
        for (flag, chance_pct) in [("", 37.5), ("--exact", 25.0 * (1.0 - 0.25 * 0.25))] {
            let sandbox = Sandbox::with(name, text);
            sandbox.ok(&format!("migrate {name} --write {flag}"));
            let item = &sandbox.json(&format!("stats {name}"))["tables"]["t"]["items"]["a"];
            assert_close(&item["chance_pct"], chance_pct);
            assert_close(&item["expected_count"], 0.375);
        }
    }
}

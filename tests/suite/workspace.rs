//! The public workspace: edits, partial figures and navigation.

use std::collections::BTreeMap;

use lootc::compiler::{Disk, Location, Snapshot, Source, Workspace, WorkspaceError};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::testing::seeded;

fn workspace<'t>(files: impl IntoIterator<Item = (&'t str, &'t str)>) -> Workspace {
    let mut workspace = Workspace::new();
    for (path, text) in files {
        workspace.set_file(Source::new(path, text));
    }
    workspace
}

fn snapshot(files: &[(&str, &str)]) -> Snapshot {
    workspace(files.iter().copied()).snapshot().unwrap()
}

fn position(location: &Location) -> String {
    format!("{}:{}:{}", location.file, location.line, location.column)
}

const RESOURCE: &str = r#"[gd_resource type="Resource" script_class="LootTableDefinition" format=3]
[ext_resource type="Script" path="res://entry.gd" id="1"]
[ext_resource type="Resource" path="res://content/ore.tres" id="2"]
[sub_resource type="Resource" id="e"]
script = ExtResource("1")
item = ExtResource("2")
[resource]
entries = [SubResource("e")]
"#;

const CONTENT: &[&str] = &[
    "tables: [{ id: wolf, xp_base: 10, entries: [{ item: pelt, chance_pct: 40 }, { table: gems }] }]",
    "tables: [{ id: gems, entries: [{ one_of: [{ item: ruby, weight: 3 }, { item: opal }] }] }]",
    "tables: [{ id: gems, gold_max: 5, entries: [{ table: wolf, chance_pct: 0 }] }]",
    "tables: [{ id: gems, entries: [{ item: ruby, weight: 2 }, { item: null }] }]",
    "tables: [{ id: gems, entries: [{ item: ruby, chanse_pct: 5 }] }, { id: boss, entries: [{ pity: luck, item: opal }] }]",
    "tables: [{ id: boss, entries: [{ pity: luck, item: opal, featured: [{ item: ruby }] }, { item: pelt, chance_pct: 300 }] }]",
    "tables: [{ id: gems, entries: [",
    "items: [{ id: pelt, value: 2 }, { id: ruby }, { id: opal }]",
    "items: [{ id: pelt, value: many }]",
    "pity: [{ id: luck, base_pct: 20, hard_at: 4 }]",
    "pity: [{ id: luck, base_pct: 20, featured: { chance_pct: 50 }, cap: { max: 1, per: day, instead: { table: boss } } }]",
    "profiles: [{ id: default, xp_band_max_pct: 2, chance_cap_pct: 200 }]",
    "tracks: [{ id: hp, currency: gold, max_level: 2, cost: { values: [5, 9] } }]\nscenarios: [{ id: run, minutes: 5, sources: [{ table: wolf }] }]",
    "",
];

/// Each path, with the texts that it may be given.
const FILES: &[(&str, &[&str])] = &[
    ("content/a.yaml", CONTENT),
    ("content/b.yaml", CONTENT),
    ("content/deep/c.yaml", CONTENT),
    ("content/z.yaml", CONTENT),
    ("content/y.ymal", CONTENT),
    ("outside.yaml", CONTENT),
    ("content/drops.csv", &["table,item,chance\nrat,pelt,0.5", "mob,item,chance\nrat,ruby,0.25"]),
    ("content/vein.tres", &[RESOURCE]),
    (
        "content/ore.tres",
        &[
            "[gd_resource type=\"Resource\" script_class=\"ItemDefinition\" format=3]\n[resource]\nid = \"ruby\"",
            "[gd_resource type=\"Resource\" script_class=\"ItemDefinition\" format=3]\n[resource]\nid = \"tin\"",
        ],
    ),
    (
        "entry.gd",
        &[
            "extends Resource\n@export var chance_pct := 5.0",
            "extends Resource\n@export var chance_pct := 60.0",
        ],
    ),
    ("project.godot", &[""]),
    (".gitignore", &["b.yaml", "deep/"]),
    (
        "lootc.toml",
        &[
            "",
            "weights = \"pick\"",
            "exclude = [\"a.yaml\"]\n[rules]\nnever-drops = \"error\"\nunused-item = \"warning\"",
            "[[sheets]]\nchances = \"fraction\"",
            "content = \"content/deep\"",
            "content = [",
        ],
    ),
];

#[derive(Clone, Debug)]
struct Edit {
    path: &'static str,
    /// `None` removes the file.
    text: Option<&'static str>,
    is_followed_by_a_snapshot: bool,
}

fn edit() -> impl Strategy<Value = Edit> {
    prop::sample::select(FILES).prop_flat_map(|(path, texts)| {
        let text = prop::option::weighted(0.85, prop::sample::select(texts));
        (text, prop::bool::weighted(0.7)).prop_map(move |(text, is_followed_by_a_snapshot)| Edit {
            path,
            text,
            is_followed_by_a_snapshot,
        })
    })
}

fn everything(snapshot: &Result<Snapshot, WorkspaceError>) -> Value {
    match snapshot {
        Ok(snapshot) => {
            json!([
                snapshot.diagnostics(),
                snapshot.figures(10.0),
                snapshot.lootb(),
                snapshot.references("items", "ruby")
            ])
        }
        Err(error) => json!(error.message),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn after_any_edits_a_workspace_gives_what_a_fresh_one_does(edits in prop::collection::vec(edit(), 10..40)) {
        let mut edited = Workspace::new();
        let mut files = BTreeMap::new();
        let mut kept = Vec::new();
        for Edit { path, text, is_followed_by_a_snapshot } in edits {
            match text {
                Some(text) => {
                    edited.set_file(Source::new(path, text));
                    files.insert(path, text);
                }
                None => {
                    edited.remove_file(path);
                    files.remove(path);
                }
            }
            if is_followed_by_a_snapshot {
                kept.push((edited.snapshot(), files.clone()));
            }
        }
        // Only now are they asked, so that a snapshot which saw later edits would show.
        for (snapshot, files) in kept {
            prop_assert_eq!(everything(&snapshot), everything(&workspace(files).snapshot()));
        }
    }
}

#[test]
fn a_workspace_over_the_disk_agrees_with_the_command_and_writes_nothing() {
    let sandbox = Sandbox::example();
    let mut workspace = Workspace::open(Disk, sandbox.path(""));
    sandbox.ok("build");
    assert_eq!(workspace.snapshot().unwrap().lootb().unwrap(), sandbox.bytes("build/content.lootb"));

    workspace.set_file(Source::new("content/new/rat.yaml", "entries: [{ table: gems }]"));
    assert!(workspace.snapshot().unwrap().figures(0.0)["tables"]["rat"].is_object());
    workspace.remove_file("content/items.yaml");
    assert!(workspace.snapshot().unwrap().definition("items", "ruby").is_none());
    assert!(sandbox.path("content/items.yaml").exists() && !sandbox.path("content/new").exists());
}

#[test]
fn figures_are_given_for_what_an_error_cannot_have_changed() {
    let tables = "tables:
      - { id: rat, entries: [{ item: tail }] }
      - { id: wolf, xp_base: 5, entries: [{ item: tail }] }
      - { id: miser, entries: [{ item: ruby }] }
      - { id: lair, entries: [{ table: boss }] }
items: [{ id: tail }]";
    let with = |other: &str| {
        let figures = snapshot(&[("a.yaml", tables), ("b.yaml", other)]).figures(0.0);
        figures["tables"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    let boss = "tables: [{ id: boss, entries: [{ item: tail }] }]";
    let ruby = "items: [{ id: ruby }]";
    assert_eq!(with(&format!("{boss}\n{ruby}")), ["boss", "lair", "miser", "rat", "wolf"]);
    assert_eq!(with(&format!("tables: [{{ id: boss, entries: 4 }}]\n{ruby}")), ["miser", "rat", "wolf"]);
    assert_eq!(
        with(&format!("{boss}\nitems: [{{ id: ruby, value: dear }}]")),
        ["boss", "lair", "rat", "wolf"]
    );
    let profile = "profiles: [{ id: default, xp_band_max_pct: high }]";
    assert_eq!(with(&format!("{boss}\n{ruby}\n{profile}")), ["boss", "lair", "miser", "rat"]);
}

#[test]
fn references_and_definitions_are_found_in_every_format() {
    let snapshot = snapshot(&[
        ("a.yaml", "items: [{ id: ruby }]\ntables: [{ id: t, entries: [{ one_of: [{ item: ruby }] }] }]"),
        ("b.toml", "[[offers]]\nid = \"o\"\nchoices = 1\npool = [\"ruby\"]"),
        ("c.csv", "table,item,chance\nrat,ruby,5"),
    ]);
    let uses: Vec<_> = snapshot.references("items", "ruby").iter().map(position).collect();
    assert_eq!(uses, ["a.yaml:2:48", "b.toml:4:9", "c.csv:2:5"]);
    assert_eq!(position(&snapshot.definition("items", "ruby").unwrap()), "a.yaml:1:15");
    assert!(snapshot.references("tables", "ruby").is_empty());
}

#[test]
fn an_offset_leads_to_the_innermost_value() {
    let yaml = "tables:\n  - id: wolf\n    entries:\n      - { table: gems, chance_pct: 12.5 }\n";
    let toml = "[[tables]]\nid = \"gems\"\n\n[[tables.entries]]\nitem = \"ruby\"\n";
    let snapshot = snapshot(&[("a.yaml", yaml), ("b.toml", toml)]);

    let named = snapshot.value_at("a.yaml", yaml.find("gems").unwrap() + 2).unwrap();
    assert_eq!(named.pointer, "/0/tables/0/entries/0/table");
    assert_eq!(named.refers_to, Some(("tables", "gems".to_owned())));
    let by_its_key = snapshot.value_at("a.yaml", yaml.find("chance_pct").unwrap()).unwrap();
    assert_eq!((by_its_key.value, by_its_key.refers_to), (json!(12.5), None));
    let in_a_section = snapshot.value_at("b.toml", toml.find("ruby").unwrap()).unwrap();
    assert_eq!(position(&in_a_section.location), "b.toml:5:8");
    assert!(snapshot.value_at("a.yaml", 10_000).is_none());
}

#[test]
fn a_mistake_in_the_settings_is_located() {
    let error = workspace([("lootc.toml", "[rules]\nweights = \"pick\"")]).snapshot().err().unwrap();
    assert!(error.message.starts_with("lootc.toml:2:"), "{error}");
    assert!(error.help.contains("top of the file"), "{error:?}");
}

use serde_json::{Value, json};

use super::client::{Editor, assert_has};
use crate::support::Sandbox;

const WOLF: &str = "tables:\n  - id: wolf\n    entries:\n      - { table: gems, chance_pct: 50 }\n";
const GEMS: &str = "tables:\n  - id: gems\n    entries:\n      - { item: ruby, chance_pct: 10 }\n";
const NONE: [&str; 0] = [];

fn forest() -> Editor {
    Editor::with(&[("wolf.yaml", WOLF), ("gems.yaml", GEMS)])
}

#[test]
fn an_unsaved_edit_is_checked_against_the_whole_project_until_it_is_closed() {
    let mut editor = forest();
    editor.replace("gems.yaml", "id: gems", "id: gem");
    assert_eq!(editor.findings(), ["wolf.yaml unknown-reference gems"]);
    assert_has(editor.diagnostics()["wolf.yaml"][0]["message"].as_str().unwrap(), "did you mean `gem`?");
    editor.close("gems.yaml");
    assert_eq!(editor.findings(), NONE);
}

#[test]
fn positions_count_utf16_units_in_every_format() {
    for (name, text) in [
        ("ó #1.yaml", "tables:\r\n  - { note: 🐺é, id: a, entries: [{ table: lost }] }\r\n"),
        ("b.yaml", "\u{feff}{ note: 🐺, entries: [{ table: lost }] }"),
        ("c.json", "\u{feff}{\"note\": \"🐺\", \"entries\": [{\"table\": \"lost\"}]}"),
        ("d.toml", "note = '🐺'\r\nentries = [{ note = '🐺', table = 'lost' }]\r\n"),
    ] {
        let mut editor = Editor::with(&[(name, text)]);
        editor.open(name);
        assert_eq!(editor.findings()[0].replace(['"', '\''], ""), format!("{name} unknown-reference lost"));
        editor.replace(name, "lost", "🐾gone");
        assert_eq!(editor.findings()[0].replace(['"', '\''], ""), format!("{name} unknown-reference 🐾gone"));
    }
}

#[test]
fn a_half_typed_file_has_one_finding_and_causes_no_others() {
    let profile = "xp_band_min_pct: 2\nxp_band_max_pct: 2\n";
    let boss = "xp_base: 10\nentries: [{ table: gems }]\nexpect: [{ stat: xp.mean, min: 20 }]\n";
    let mut editor = Editor::with(&[("default.yaml", profile), ("boss.yaml", boss), ("gems.yaml", GEMS)]);
    assert_eq!(editor.findings(), NONE);
    for (name, whole) in [("default.yaml", profile), ("gems.yaml", GEMS)] {
        editor.set(name, &format!("{whole}oops: [\""));
        let findings = editor.findings();
        assert!(findings.len() == 1 && findings[0].starts_with(&format!("{name} syntax")), "{findings:?}");
        editor.set(name, whole);
    }
    editor.replace("default.yaml", "max_pct: 2", "max_pct: x");
    assert_eq!(editor.findings(), ["default.yaml schema x"]);
}

#[test]
fn a_name_in_half_typed_text_is_not_unknown() {
    let mut editor = forest();
    editor.replace("gems.yaml", "tables:\n", "tables:\n  - { id: coins, entries: [\n");
    editor.replace("wolf.yaml", "table: gems", "table: coins");
    assert!(editor.findings().iter().all(|finding| finding.starts_with("gems.yaml syntax")));
}

#[test]
fn changes_on_disk_are_seen_with_no_word_from_the_editor() {
    let mut editor = Editor::with(&[("content/wolf.yaml", WOLF)]);
    editor.wait_for_rules(&["unknown-reference"]);
    for _ in 0..2 {
        editor.disk.write("content/sheets/gems.csv", "table,item,chance_pct\ngems,ruby,10\n");
        editor.wait_for_rules(&[]);
        editor.disk.write("content/sheets/gems.csv", "table,item,chance_pct\ngems,ruby,0\n");
        editor.wait_for_rules(&["never-drops"]);
        editor.disk.write("lootc.toml", "[rules]\nnever-drops = 'off'\n");
        editor.wait_for_rules(&[]);
        std::fs::remove_dir_all(editor.disk.path("content/sheets")).unwrap();
        editor.disk.write("lootc.toml", "");
        editor.wait_for_rules(&["unknown-reference"]);
    }
}

#[test]
fn a_script_outside_the_content_is_watched() {
    let table = "[gd_resource type=\"Resource\" script_class=\"LootTableDefinition\" format=3]\n\n\
        [ext_resource type=\"Script\" path=\"res://code/table.gd\" id=\"1\"]\n\
        [ext_resource type=\"Script\" path=\"res://code/entry.gd\" id=\"2\"]\n\n\
        [sub_resource type=\"Resource\" id=\"a\"]\nscript = ExtResource(\"2\")\nitem = \"pelt\"\n\n\
        [resource]\nscript = ExtResource(\"1\")\nentries = [SubResource(\"a\")]\n";
    let entry = |chance| {
        format!(
            "class_name LootEntryDefinition\nextends Resource\n@export var item: String\n@export var chance_pct: float = {chance}\n"
        )
    };
    let mut editor = Editor::with(&[
        ("project.godot", ""),
        ("content/wolf.tres", table),
        ("code/table.gd", "class_name LootTableDefinition\nextends Resource\n@export var entries: Array\n"),
        ("code/entry.gd", &entry("50.0")),
    ]);
    assert_eq!(editor.findings(), NONE);
    editor.disk.write("code/entry.gd", entry("0.0"));
    editor.wait_for_rules(&["never-drops"]);
}

#[test]
fn a_mistake_in_the_settings_is_located_and_the_last_good_ones_hold() {
    let mut editor = forest();
    editor.replace("lootc.toml", "", "[rules]\nnever-drop = 'off'\n");
    editor.replace("wolf.yaml", "table: gems", "table: lost");
    assert_eq!(editor.findings(), ["lootc.toml schema never-drop", "wolf.yaml unknown-reference lost"]);
    editor.replace("lootc.toml", "never-drop", "never-drops");
    assert_eq!(editor.findings(), ["wolf.yaml unknown-reference lost"]);
}

#[test]
fn files_that_are_not_content_are_left_alone() {
    let foreign = [".github/ci.yml", "package.json", "content/old/a.yaml", "content/.hidden.yaml"];
    let mut editor = Editor::with(&[("content/gems.yaml", GEMS), ("lootc.toml", "exclude = ['old']")]);
    for name in foreign {
        editor.set(name, "entries: [{ item: [");
        assert_eq!(editor.ask("completion", name, "item: ‸", Value::Null), Ok(Value::Null));
        assert_eq!(editor.hover(name, "ent‸ries"), "");
    }
    let untitled = json!({ "uri": "untitled:a.yaml", "languageId": "yaml", "version": 1, "text": "[" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": untitled }));
    editor.settle();
    assert_eq!(editor.published, [] as [Value; 0]);
}

#[test]
fn a_folder_with_no_settings_is_a_project_once_content_is_opened_in_it() {
    let disk = Sandbox::with("loot/wolf.yaml", WOLF);
    disk.write("shared/gems.yaml", GEMS).write("package.json", "{\"name\": \"game\"}");
    let mut editor = Editor::on(disk);
    editor.open("package.json");
    editor.replace("loot/wolf.yaml", "50", "0");
    editor.settle();
    assert_eq!(editor.findings(), ["loot/wolf.yaml never-drops 0"]);
    assert!(!editor.diagnostics().contains_key("package.json"));
}

#[test]
fn projects_in_one_window_are_kept_apart() {
    let disk = Sandbox::with("a/lootc.toml", "");
    disk.write("a/wolf.yaml", WOLF).write("a/gems.yaml", GEMS);
    disk.write("b/lootc.toml", "").write("b/wolf.yaml", WOLF);
    let mut editor = Editor::on(disk);
    assert_eq!(editor.findings(), ["b/wolf.yaml unknown-reference gems"]);

    let event = json!({ "added": [], "removed": [{ "uri": editor.uri(""), "name": "game" }] });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.findings(), NONE);
}

#[test]
fn a_file_that_was_never_saved_counts() {
    let mut editor = Editor::with(&[("content/wolf.yaml", WOLF)]);
    editor.set("content/new/gems.yaml", GEMS);
    assert_eq!(editor.findings(), NONE);
}

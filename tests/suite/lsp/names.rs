use serde_json::{Value, json};

use super::client::{Editor, assert_has};

const ITEMS: &str = "items:\n  - { id: pelt, name: pelt } # pelt\n  - { id: fang }\n";
const WOLF: &str = "\
tables:
  - id: wolf
    entries: [{ note: 🐺, item: pelt, chance_pct: 50 }]
    expect:
      - { stat: items.pelt.chance_pct, min: 50 }
      - { stat: 'tables.wolf.items[\"pelt\"].chance_pct', max: 50 }
";
const BEAR: &str = "[[entries]]\r\nitem = 'pelt'\r\n[[entries]]\r\ntable = \"wolf\"\r\n";
const SHOP: &str = r#"{"offers": [{"id": "pelt", "pool": ["fang", "pelt"], "choices": 1}]}"#;

fn forest() -> Editor {
    Editor::with(&[("items.yaml", ITEMS), ("wolf.yaml", WOLF), ("bear.toml", BEAR), ("shop.json", SHOP)])
}

/// Each as `FILE:LINE TEXT`.
fn places(editor: &Editor, locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let name = editor.name_of(&location["uri"]);
        format!("{name}:{} {}", location["range"]["start"]["line"], editor.text_in(&name, &location["range"]))
    };
    locations.as_array().unwrap().iter().map(place).collect()
}

fn rename(editor: &mut Editor, name: &str, around: &str, new_name: &str) -> Result<(), String> {
    let edit = editor.ask("rename", name, around, json!({ "newName": new_name }));
    editor.apply(&edit.map_err(|error| error["message"].as_str().unwrap().to_owned())?);
    assert_eq!(editor.findings(), [] as [&str; 0], "after renaming to {new_name}");
    Ok(())
}

#[test]
fn definitions_and_references_are_found_across_formats() {
    let mut editor = forest();
    for (name, around) in
        [("wolf.yaml", "item: pelt‸"), ("wolf.yaml", "items.‸pelt"), ("bear.toml", "'pe‸lt'")]
    {
        let found = editor.ask("definition", name, around, Value::Null).unwrap();
        assert_eq!(places(&editor, &found), ["items.yaml:1 pelt"]);
    }
    let context = json!({ "context": { "includeDeclaration": false } });
    let found = editor.ask("references", "items.yaml", "id: ‸pelt", context).unwrap();
    let uses = [
        "bear.toml:1 'pelt'",
        "shop.json:0 \"pelt\"",
        "wolf.yaml:2 pelt",
        "wolf.yaml:4 pelt",
        "wolf.yaml:5 pelt",
    ];
    assert_eq!(places(&editor, &found), uses);

    editor.replace("wolf.yaml", "chance_pct: 50", "chance_pct: []");
    let found = editor.ask("definition", "wolf.yaml", "item: pe‸lt", Value::Null).unwrap();
    assert_eq!(places(&editor, &found), ["items.yaml:1 pelt"]);
}

#[test]
fn a_rename_changes_the_uses_and_nothing_else() {
    let mut editor = forest();
    let prepared = editor.ask("prepareRename", "bear.toml", "pe‸lt", Value::Null).unwrap();
    assert_eq!(editor.text_in("bear.toml", &prepared["range"]), "pelt");
    assert_eq!(editor.ask("prepareRename", "items.yaml", "name: pe‸lt", Value::Null), Ok(Value::Null));

    rename(&mut editor, "bear.toml", "pe‸lt", "hide").unwrap();
    assert_eq!(editor.text("items.yaml"), ITEMS.replacen("pelt", "hide", 1));
    assert_eq!(editor.text("wolf.yaml"), WOLF.replace("pelt", "hide"));
    assert_eq!(editor.text("bear.toml"), BEAR.replace("pelt", "hide"));
    assert_eq!(editor.text("shop.json"), SHOP.replace("\"pelt\"]", "\"hide\"]"));

    rename(&mut editor, "bear.toml", "wo‸lf", "warg").unwrap();
    assert_has(&editor.text("wolf.yaml"), "tables.warg.items");
}

#[test]
fn any_new_name_is_quoted_rightly() {
    for name in ["no", "007", "1.5", "a.b", "a: b, #c", "it's \"x\" \\", "[🐺]", "*a", " a"] {
        let mut editor = forest();
        rename(&mut editor, "items.yaml", "id: pe‸lt", name).unwrap();
        for file in ["items.yaml", "wolf.yaml", "bear.toml", "shop.json"] {
            editor.disk.write(file, editor.text(file));
        }
        let figures = editor.disk.json("stats");
        assert_eq!(figures["tables"]["wolf"]["items"][name]["chance_pct"], 50.0, "{name}");
    }
}

#[test]
fn a_table_named_by_its_file_gains_an_id() {
    let mut editor =
        Editor::with(&[("gems.yaml", "entries: [{ item: a }]\n"), ("b.yaml", "entries: [{ table: gems }]")]);
    rename(&mut editor, "b.yaml", "ge‸ms", "jewels").unwrap();
    assert_eq!(editor.text("gems.yaml"), "id: jewels\nentries: [{ item: a }]\n");
}

#[test]
fn an_anchor_is_renamed_once_unless_it_means_something_else_too() {
    let text =
        "entries:\n- &e { item: &n pelt }\n- { <<: *e, chance_pct: 5 }\n- { item: *n, chance_pct: 6 }\n";
    let mut editor = Editor::with(&[("a.yaml", text)]);
    rename(&mut editor, "a.yaml", "pe‸lt", "hide").unwrap();
    assert_eq!(editor.text("a.yaml"), text.replace("pelt", "hide"));
    editor.replace("a.yaml", "chance_pct: 6", "note: *n");
    assert_has(&rename(&mut editor, "a.yaml", "hi‸de", "fur").unwrap_err(), "anchor");
}

#[test]
fn a_rename_that_would_miss_a_use_or_clash_is_refused() {
    let refusal = |editor: &mut Editor, name| rename(editor, "items.yaml", "id: pe‸lt", name).unwrap_err();
    let mut editor = forest();
    assert_has(&refusal(&mut editor, "fang"), "item `fang` already exists");
    assert_has(&refusal(&mut editor, "gold"), "already exists");
    assert_has(&refusal(&mut editor, ""), "empty");
    editor.replace("wolf.yaml", "chance_pct: 50", "chance_pct: []");
    assert_has(&refusal(&mut editor, "hide"), "wolf.yaml");
    editor.replace("wolf.yaml", "[]", "[");
    assert_has(&refusal(&mut editor, "hide"), "wolf.yaml");

    let mut editor =
        Editor::with(&[("items.yaml", ITEMS), ("drops.csv", "table,item,chance_pct\nfox,pelt,10\n")]);
    assert_has(&refusal(&mut editor, "hide"), "drops.csv");
    rename(&mut editor, "items.yaml", "fa‸ng", "tooth").unwrap();

    for (name, text) in [
        ("drops.csv", "table,item,chance,bonus item\nfox,fang,10,pelt\n"),
        ("a.ymal", "entries: [{ item: pelt }]"),
    ] {
        let mut editor = Editor::with(&[("items.yaml", ITEMS), (name, text)]);
        assert_has(&refusal(&mut editor, "hide"), name);
    }
}

const CONDITIONAL: &str = "\
params: [{ id: luck, min: 0, max: 9 }, { id: mode, values: [easy, hard], default: hard }]
constants: [{ id: rate, value: 2 }]
tables:
  - id: orc
    entries:
      - item: a
        when: >
          luck > 1 and mode in (hard)
          or luck == 0
        chance_pct: { by: mode, values: { easy: 1, hard: { formula: \"rate * luck + rate\" } } }
    expect: [{ stat: items.a.chance_pct, given: { luck: 2, mode: hard }, min: 6 }]
patches: [{ id: event, tables: [\"or*\"], scale: [{ item: a, factor: 1.5 }] }]
";

#[test]
fn names_inside_expressions_are_renamed() {
    for (around, old, new) in [
        ("or lu‸ck", "luck", "fortune"),
        ("by: mo‸de", "mode", "dificultad"),
        ("(ha‸rd)", "hard", "hell"),
        ("+ ra‸te", "rate", "odds"),
    ] {
        let mut editor = Editor::with(&[("a.yaml", CONDITIONAL)]);
        rename(&mut editor, "a.yaml", around, new).unwrap();
        assert_eq!(editor.text("a.yaml"), CONDITIONAL.replace(old, new));
    }
    let mut editor = Editor::with(&[("a.yaml", CONDITIONAL)]);
    for name in ["not", "two words", "rate"] {
        rename(&mut editor, "a.yaml", "id: lu‸ck", name).unwrap_err();
    }
    assert_has(&rename(&mut editor, "a.yaml", "id: o‸rc", "troll").unwrap_err(), "patch `event`");
    rename(&mut editor, "a.yaml", "item: ‸a", "axe").unwrap();
    assert_has(&editor.text("a.yaml"), "scale: [{ item: axe,");
}

use serde_json::Value;

use super::client::{CURSOR, Editor, edited};

const KNOWN: &str = "\
items: [{ id: pelt, rarity: common }, { id: \"no\" }]
tables: [{ id: gems, entries: [{ item: pelt, chance_pct: 5 }] }]
params: [{ id: level, min: 1, max: 9 }, { id: mode, values: [easy, hard] }]
constants: [{ id: rate, value: 2 }]
";

fn items(editor: &mut Editor, name: &str, typed: &str) -> Vec<Value> {
    editor.set(name, &typed.replace(CURSOR, ""));
    let list = editor.ask("completion", name, typed, Value::Null).unwrap();
    list["items"].as_array().cloned().unwrap_or_default()
}

/// Each case is a file, its text, the label to choose, and the end of what stands before the cursor after that.
fn assert_completes(cases: &[(&str, &str, &str, &str)]) {
    let mut editor = Editor::with(&[("known.yaml", KNOWN)]);
    for &(name, typed, label, expected) in cases {
        let items = items(&mut editor, name, typed);
        let item = items.iter().find(|item| item["label"] == label);
        let item = item.unwrap_or_else(|| panic!("no {label} for {typed:?} in {items:?}"));
        let result = edited(&editor.text(name), std::slice::from_ref(&item["textEdit"]));
        assert!(result.contains(expected), "{typed:?} became {result:?}");
    }
}

#[test]
fn keys_come_from_the_schema_in_text_that_does_not_parse() {
    assert_completes(&[
        ("a.yaml", "ta‸", "tables", "tables: "),
        ("a.yaml", "tables:\n  - id: a\n    en‸\n  - id: b", "entries", "    entries: \n"),
        ("a.yaml", "tables:\n- id: a\n  entries:\n  - ‸", "item", "- item: "),
        ("a.yaml", "entries:\n  - { item: pelt, ch‸\n  - { item: b }", "chance_pct", ", chance_pct: \n"),
        ("a.yaml", "entries:\n  - { item: [\n  - one_of:\n    - { we‸ }", "weight", "{ weight:  }"),
        ("a.yaml", "entries:\r\n  - item: a\r\n    else:\r\n      ‸", "pity", "      pity: "),
        ("a.yaml", "entries:\n  - chan‸ce: 5", "chance_pct", "- chance_pct: 5"),
        ("a.toml", "[[tables]]\nid = 'a'\n[[tables.entries]]\nch‸", "chance_pct", "\nchance_pct = "),
        ("a.toml", "[[tables]]\nid = 'a'\n[[tables.en‸]]", "entries", "[[tables.entries]]"),
        ("a.toml", "[[pity]]\ncap.p‸", "per", "cap.per = "),
        ("a.toml", "[[tables]]\nentries = [\n  { it‸", "item", "{ item = "),
        ("a.json", "{\"tables\": [{\"id\": \"a\", \"en‸\"}]}", "entries", "\"entries\"}"),
        ("a.json", "{\"tables\": [{\"id\": \"a\",\n‸", "entries", "\n\"entries\": "),
    ]);
}

#[test]
fn values_are_spelled_as_the_format_needs() {
    assert_completes(&[
        ("a.yaml", "entries:\n  - { item: pe‸", "pelt", "item: pelt"),
        ("a.yaml", "entries:\n  - item: ‸\n", "no", "item: \"no\"\n"),
        ("a.yaml", "offers:\n  - pool:\n      - ‸", "pelt", "- pelt"),
        ("a.yaml", "pity: [{ cap: { per: ‸ } }]", "session", "per: session }"),
        ("a.yaml", "entries: [{ allow: [nev‸] }]", "never-drops", "[never-drops]"),
        ("a.yaml", "items: [{ id: b, rarity: ‸", "common", "rarity: common"),
        ("a.toml", "[[entries]]\ntable = ‸", "gems", "table = \"gems\""),
        ("a.toml", "[[entries]]\ntable = \"g‸\n", "gems", "table = \"gems\"\n"),
        ("a.toml", "[[entries]]\nbonus = ‸", "false", "bonus = false"),
        ("a.json", "{\"entries\": [{\"note\": \"🐺\", \"item\": \"p‸e\"}]}", "pelt", "\"item\": \"pelt\"}"),
        (
            "known.yaml",
            &KNOWN.replace("5 }]", "5 }], expect: [{ stat: items.pelt.ch‸"),
            "chance_pct",
            "pelt.chance_pct",
        ),
    ]);
}

#[test]
fn parameters_are_offered_inside_expressions() {
    assert_completes(&[
        ("a.yaml", "entries:\n  - when: not le‸", "level", "when: not level"),
        ("a.yaml", "entries:\n  - when: level > 2 and mode == ‸", "hard", "mode == hard"),
        ("a.toml", "[[entries]]\nwhen = \"mode in (easy, h‸)\"", "hard", "(easy, hard)\""),
        ("a.yaml", "entries: [{ chance_pct: { formula: \"2 * ra‸\" } }]", "rate", "\"2 * rate\""),
        ("a.yaml", "entries: [{ chance_pct: { by: ‸", "mode", "by: mode"),
        ("a.yaml", "entries: [{ chance_pct: { values: { ‸ }, by: mode } }]", "easy", "{ easy:  }"),
        ("a.yaml", "scenarios:\n- given: { ‸ }", "mode", "{ mode:  }"),
        ("a.yaml", "scenarios:\n- given: { mode: ‸ }", "hard", "{ mode: hard }"),
    ]);
}

#[test]
fn only_what_fits_is_offered() {
    let mut editor = Editor::with(&[("known.yaml", KNOWN)]);
    let mut labels = |typed| -> Vec<Value> {
        items(&mut editor, "a.yaml", typed).iter().map(|item| item["label"].clone()).collect()
    };
    assert_eq!(labels("entries: [{ table: ‸ }]"), ["a", "gems"]);
    for nothing in
        ["entries: [] # it‸", "note: |\n  item: ‸", "meta: { item: ‸ }", "entries: [{ note: a ‸ }]"]
    {
        assert_eq!(labels(nothing), [] as [Value; 0], "{nothing}");
    }
    let keys = labels("entries:\n  - item: a\n    ‸\n    bonus: false");
    assert!(keys.contains(&"chance_pct".into()));
    assert!(["item", "bonus", "weight", "entries"].iter().all(|absent| !keys.contains(&(*absent).into())));
}

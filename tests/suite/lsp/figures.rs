use serde_json::json;

use super::client::{Editor, assert_has, edited};
use crate::support::Sandbox;

/// The file with each hint written into it.
fn hinted(editor: &mut Editor, name: &str) -> String {
    editor.open(name);
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } });
    let params = json!({ "textDocument": { "uri": editor.uri(name) }, "range": range });
    let mut insertions = Vec::new();
    for hint in editor.request("textDocument/inlayHint", params).unwrap().as_array().unwrap() {
        let text = format!("«{}»", hint["label"].as_str().unwrap());
        insertions.push(
            json!({ "range": { "start": hint["position"], "end": hint["position"] }, "newText": text }),
        );
    }
    edited(&editor.text(name), &insertions)
}

#[test]
fn a_hover_gives_an_entrys_true_chance() {
    let mut editor = Editor::on(Sandbox::example());
    for (around, expected) in [
        // ln 0.5 / ln (127/128) = 88.4
        ("item: moon‸_charm", "1 in 128; half of players by roll 89"),
        ("\"1/1‸28\"", "1 in 128; half of players by roll 89"),
        // 12 % × 2/3
        ("hatchet, weight: ‸2", "8 % of rolls"),
        // 98 % × 25 %, and 98 % × 75 %
        ("op‸al", "24.5 % of rolls"),
        ("am‸ber", "73.5 % of rolls"),
        ("table: ge‸ms", "1 in 20; half of players by roll 14"),
        ("table: ge‸ms", "| ruby | 2 % |"),
        ("id: wo‸lf", "| fang | 20 % |"),
        ("xp_b‸ase", "The XP paid"),
    ] {
        assert_has(&editor.hover("content/forest.yaml", around), expected);
    }
    editor.replace("content/forest.yaml", "1/128", "1/64");
    assert_has(
        &editor.hover("content/forest.yaml", "item: moon‸_charm"),
        "1 in 64; half of players by roll 45",
    );
    assert_has(&editor.hover("content/barrow.toml", "chance_pct = 2‸50"), "2.5 a roll on average");
    assert_has(&editor.hover("content/items.yaml", "id: ru‸by"), "| gems | 2 % |");
}

#[test]
fn entries_that_give_the_same_item_are_told_apart() {
    let table = "entries:\n- { item: a, chance_pct: 50 }\n- { item: a, chance_pct: 20 }\n\
        - { count_min: 2, count_max: 2, one_of: [{ item: b }, { nothing: true, weight: 3 }] }\n\
        - { item: c, pity: third }\n---\npity: [{ id: third, base_pct: 0, hard_at: 3 }]";
    let mut editor = Editor::with(&[("t.yaml", table)]);
    let second = editor.hover("t.yaml", "2‸0");
    assert_has(&second, "20 % of rolls");
    assert_has(&second, "a by all ways in this table: 60 %");
    // 1 − (3/4)²
    assert_has(&editor.hover("t.yaml", "item: ‸b"), "25 % of picks · 43.75 % of rolls");
    assert_has(&editor.hover("t.yaml", "item: ‸c"), "1 in 3; half of players by roll 3");
}

#[test]
fn users_text_stays_text_in_a_hover() {
    let content =
        "items: [{ id: \"[a](b)\", name: \"<img src=x> *y*\" }]\n---\nentries: [{ item: \"[a](b)\" }]";
    let hover = Editor::with(&[("t.yaml", content)]).hover("t.yaml", "item: \"‸[");
    assert_has(&hover, r"\[a\](b)");
    assert_has(&hover, r"&lt;img src=x&gt; \*y\*");
}

#[test]
fn hints_give_shares_and_costs() {
    let yaml = "tables:\n- id: t\n  entries:\n  - one_of:\n    - { item: a, weight: 3 }\n    - item: b\n      weight: 1\n\
        curves:\n- { id: c, formula: \"10 * level\", last_level: 3 }\n\
        tracks:\n- { id: hp, currency: a, max_level: 2, cost: c }\n";
    let toml = "[[entries]]\n[[entries.one_of]]\nitem = 'a'\n[[entries.one_of]]\nitem = 'b'\nweight = 4\n";
    let mut editor = Editor::with(&[("a.yaml", yaml), ("b.toml", toml)]);
    let shown = hinted(&mut editor, "a.yaml");
    for hint in ["weight: 3 }«75 %»", "weight: 1«25 %»", "level\"«10 · 20 · 30»", "cost: c«10 · 20 = 30»"]
    {
        assert_has(&shown, hint);
    }
    assert_eq!(shown.matches('«').count(), 4);
    assert_has(
        &hinted(&mut editor, "b.toml"),
        "item = 'a'«20 %»\n[[entries.one_of]]\nitem = 'b'\nweight = 4«80 %»",
    );
}

#[test]
fn a_blank_condition_is_hinted_at() {
    let yaml = "entries:\n- item: a\n  when:\n- { item: b, when: , chance_pct: 5 }\n- { item: c, when: null }\n\
        - item: d\n  when:\n    night\n---\nparams: [{ id: night }]";
    let mut editor = Editor::with(&[("t.yaml", yaml)]);
    assert_eq!(editor.findings(), [""; 0]);
    let shown = hinted(&mut editor, "t.yaml");
    assert_has(&shown, "when:«always»\n- { item: b, when:«always» ,");
    assert_eq!(shown.matches('«').count(), 2);
}

#[test]
fn a_hover_has_no_backticks_of_its_own() {
    let content = "pity: [{ id: luck, base_pct: 50, cap: { max: 1, per: day, instead: { item: b } } }]\n\
        tables: [{ id: boss, entries: [{ item: a, pity: luck }] }]\n\
        scenarios: [{ id: run, minutes: 1, sources: [{ table: boss, times: 9 }] }]";
    let mut editor = Editor::with(&[("t.yaml", content)]);
    assert_has(&editor.hover("t.yaml", "id: r‸un"), "Set runs_per_day to take it in");
    assert_has(&editor.hover("t.yaml", "pi‸ty: luck"), "instead of chance_pct");
}

#[test]
fn the_last_good_figures_outlast_an_unfinished_edit() {
    let gems = "entries:\n- { item: ruby, chance_pct: 10 }\n- one_of:\n  - { item: a }\n  - { item: b }\n";
    let mut editor = Editor::with(&[("gems.yaml", gems), ("wolf.yaml", "entries: [{ table: gems }]")]);
    editor.replace("gems.yaml", "10", "25");
    for unfinished in ["- { item: \"\n", "- { item: x, chance_pct: [] }\n", "- { table: ge }\n"] {
        editor.replace("gems.yaml", "entries:\n", &format!("entries:\n{unfinished}"));
        assert_has(&editor.hover("wolf.yaml", "ge‸ms"), "| ruby | 25 % |");
        let own = editor.hover("gems.yaml", "ru‸by");
        assert_has(&own, "1 in 4;");
        assert_has(&own, "from before the edit");
        assert_has(&hinted(&mut editor, "gems.yaml"), "{ item: b }«50 %»");
        editor.replace("gems.yaml", unfinished, "");
    }
    assert!(!editor.hover("gems.yaml", "ru‸by").contains("from before the edit"));
}

const CONDITIONAL: &str = "\
params:
  - { id: level, min: 1, max: 60 }
  - { id: mode, values: [easy, hard] }
tables:
  - id: base
    entries: [{ item: bone, chance_pct: 50 }]
  - id: orc
    extends: base
    entries:
      - { item: rune, when: level >= 20, chance_pct: { by: mode, values: { easy: 5, hard: 25 } } }
      - one_of:
          - { item: crown, when: mode == hard, weight: 3 }
          - { item: axe, with: [{ item: sharp, chance_pct: 10 }] }
patches:
  - { id: event, tables: [orc], add: [{ item: lantern, chance_pct: 2 }] }
";

#[test]
fn a_conditional_figure_says_what_it_holds_for() {
    let mut editor = Editor::with(&[("a.yaml", CONDITIONAL)]);
    let rune = editor.hover("a.yaml", "ru‸ne");
    for part in ["1 in 20;", "Given level=20, mode=easy.", "| level=19 | 0 % |", "| mode=hard | 25 % |"] {
        assert_has(&rune, part);
    }
    assert_has(&editor.hover("a.yaml", "sh‸arp"), "1 in 10, for each stack");
    assert_has(&editor.hover("a.yaml", "lan‸tern"), "lantern in table orc\n\n1 in 50;");
    assert_has(&editor.hover("a.yaml", "when: le‸vel"), "a whole number from 1 to 60; by default 1");
    let shown = hinted(&mut editor, "a.yaml");
    assert_has(&shown, "weight: 3 }«75 % at mode=hard»");
    assert_has(&shown, "10 }] }«100 %»");
}

#[test]
fn an_items_hover_owns_up_to_the_tables_that_it_cannot_see() {
    let table = "entries: [{ item: gem, chance_pct: 5 }, { item: typo }]";
    let mut editor = Editor::with(&[("items.yaml", "items: [{ id: gem }]"), ("wolf.yaml", table)]);
    assert_has(&editor.hover("items.yaml", "id: g‸em"), "Tables that have errors are left out");
    editor.replace("wolf.yaml", "typo", "gem");
    assert!(!editor.hover("items.yaml", "id: g‸em").contains("left out"));
}

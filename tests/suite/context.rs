//! Parameters, conditions, inheritance and patches, as a designer meets them.

use serde_json::Value;

use crate::support::{Sandbox, assert_close, compile, figures};

const PARAMS: &str = "params:
  - { id: level, min: 1, max: 60, allow: [unused-param] }
  - { id: mode, values: [easy, fair, hard], allow: [unused-param] }
  - { id: event, allow: [unused-param] }
constants: [{ id: rate, value: 0.5 }, { id: veteran, value: 40 }]
";

fn with_entries(entries: &str) -> String {
    format!("{PARAMS}tables: [{{ id: t, entries: [{entries}] }}]\n")
}

fn tables_given(content: &str, given: &str) -> Value {
    Sandbox::with("c.yaml", content).json(&format!("stats c.yaml --given {given}"))["tables"].take()
}

/// The one finding: its rule, the text that it underlines, and its message with its help.
#[track_caller]
fn finding(content: &str) -> (String, String, String) {
    let found = serde_json::to_value(compile(content).diagnostics()).unwrap();
    let [only] = &found.as_array().unwrap()[..] else { panic!("{content}\n{found:#}") };
    let [line, start, end] =
        ["line", "column", "end_column"].map(|key| only[key].as_u64().unwrap() as usize - 1);
    let underlined = content.lines().nth(line).unwrap().chars().take(end).skip(start).collect();
    let [rule, message, help] = ["rule", "message", "help"].map(|key| only[key].as_str().unwrap());
    (rule.to_owned(), underlined, format!("{message}; {help}"))
}

#[track_caller]
fn assert_findings(cases: &[(String, &str, &str, &str)]) {
    for (content, rule, underlined, says) in cases {
        let found = finding(content);
        assert_eq!((found.0.as_str(), found.1.as_str()), (*rule, *underlined), "{content}\n{}", found.2);
        assert!(found.2.contains(says), "{content}\n{}", found.2);
    }
}

#[test]
fn conditions_agree_with_the_same_logic_in_rust() {
    type Holds = fn(i32, usize, bool) -> bool;
    let conditions: [(&str, Holds); 6] = [
        ("level >= veteran or not event and mode > easy", |level, mode, event| {
            level >= 40 || (!event && mode > 0)
        }),
        ("not (level < 40 or mode in (easy, hard))", |level, mode, _| !(level < 40 || mode != 1)),
        ("level != 40 and event == true", |level, _, event| level != 40 && event),
        ("mode not in (fair) and (level <= 39 or level == 60)", |level, mode, _| {
            mode != 1 && (level <= 39 || level == 60)
        }),
        ("not not event", |_, _, event| event),
        ("level in (1, 40) or mode <= easy", |level, mode, _| [1, 40].contains(&level) || mode == 0),
    ];
    let entries = conditions
        .iter()
        .enumerate()
        .map(|(item, (when, _))| format!("{{ item: i{item}, when: \"{when}\" }}"));
    let content = with_entries(&entries.collect::<Vec<_>>().join(", "));
    for (level, mode, event) in
        [(1, 0, true), (39, 1, false), (39, 2, true), (40, 1, true), (40, 2, false), (60, 0, false)]
    {
        let given = format!("level={level},mode={},event={event}", ["easy", "fair", "hard"][mode]);
        let items = &tables_given(&content, &given)["t"]["items"];
        for (item, (when, holds)) in conditions.iter().enumerate() {
            assert_eq!(items[format!("i{item}")].is_object(), holds(level, mode, event), "{when} at {given}");
        }
    }
}

#[test]
fn lookups_and_formulas_are_rounded_once() {
    let content = with_entries(
        "{ item: a, chance_pct: { by: level, values: { 0: 1/3, 20: { by: mode, values: { hard: { formula: rate * level } }, otherwise: 7 } } } },
         { item: b, count: { formula: level / 8 } },
         { one_of: [{ item: c, weight: { formula: level / 3 } }, { item: d, weight: 0.00005 }] }",
    );
    let low = &tables_given(&content, "level=19")["t"]["items"];
    assert_close(&low["a"]["chance_pct"], 33.3333333);
    assert_close(&low["b"]["expected_count"], 2.0);
    assert_close(&low["d"]["chance_pct"], 100.0 * 0.00005 / 6.33335);
    assert_close(&tables_given(&content, "level=20")["t"]["items"]["a"]["chance_pct"], 7.0);
    let high = &tables_given(&content, "level=20,mode=hard")["t"]["items"];
    assert_close(&high["a"]["chance_pct"], 10.0);
    assert_close(&high["b"]["expected_count"], 3.0);
}

#[test]
fn a_mistake_in_an_expression_is_pointed_at() {
    let when = |text: &str| with_entries(&format!("{{ item: a, when: \"{text}\" }}"));
    let chance = |value: &str| with_entries(&format!("{{ item: a, chance_pct: {value} }}"));
    let formula = |text: &str| chance(&format!("{{ formula: \"{text}\" }}"));
    assert_findings(&[
        (when("event and levle > 3"), "unknown-reference", "levle", "did you mean `level`"),
        (when("mode == hrad"), "schema", "hrad", "did you mean `hard`"),
        (when("level"), "schema", "level", "not a flag"),
        (when("level > 2.5"), "schema", "2.5", "whole number"),
        (when("level > 3 && event"), "syntax", "&", "write `and`"),
        (when("level > 60"), "never-holds", "\"level > 60\"", "never applies"),
        (formula("2 * rat"), "unknown-reference", "rat", "did you mean `rate`"),
        (formula("mode + 1"), "schema", "mode", "by: mode"),
        (formula("1 + 9 / (level - 7)^2"), "invalid-number", "9 / (level - 7)^2", "at `level=7`"),
        (
            formula("50 - level - event"),
            "invalid-number",
            "{ formula: \"50 - level - event\" }",
            "at `event=false,level=51`",
        ),
        (formula("1/128 * level"), "fraction-in-formula", "1/128", "one_in(n)"),
        (formula("20 * level"), "over-cap", "{ formula: \"20 * level\" }", "at `level=51`"),
        (formula("0 * level"), "never-drops", "{ formula: \"0 * level\" }", "always 0"),
        (
            chance("{ by: mode, values: { easy: 1, hard: 2 } }"),
            "schema",
            "{ easy: 1, hard: 2 }",
            "at `mode=fair`",
        ),
        (chance("{ by: level, values: { 5: 1 } }"), "schema", "{ 5: 1 }", "at `level=1`"),
        (chance("{ by: event, values: { true: 1, nope: 2 } }"), "schema", "nope", "`true` or `false`"),
        (chance("{ by: level, formula: level }"), "schema", "{ by: level, formula: level }", "not clear"),
    ]);
}

#[test]
fn values_under_which_an_entry_does_not_hold_are_no_mistake() {
    let content = with_entries(
        "{ when: level > 10, one_of: [{ item: a, weight: { formula: 5 / (level - 10) } }, { item: b }] }",
    );
    assert!(compile(&content).diagnostics().is_empty());
    assert_close(&tables_given(&content, "level=15")["t"]["items"]["a"]["chance_pct"], 50.0);
}

#[test]
fn limits_hold_for_every_value() {
    let wide = "params: [{ id: a, min: 1, max: 300 }, { id: b, min: 1, max: 300 }]\n";
    assert_findings(&[
        (
            format!("{wide}tables: [{{ id: t, gold_max: {{ formula: a + b }}, entries: [{{ item: x }}] }}]"),
            "limit",
            "{ formula: a + b }",
            "65,536",
        ),
        (
            with_entries("{ item: a, count: { formula: 10^level } }"),
            "limit",
            "{ formula: 10^level }",
            "at `level=10`",
        ),
        (
            with_entries("{ one_of: [{ item: a, weight: { formula: level^4 + 0.0001 } }, { item: b }] }"),
            "limit",
            "[{ item: a, weight: { formula: level^4 + 0.0001 } }, { item: b }]",
            "at `level=60`",
        ),
        (
            with_entries("{ item: a, count_min: 5, count_max: { formula: 61 - level } }"),
            "inverted-band",
            "5",
            "at `level=57`",
        ),
    ]);
    let (rule, _, says) = finding(&with_entries("{ count: { formula: level^3 }, one_of: [{ item: a }] }"));
    assert!(rule == "limit" && says.contains("at `level=60`"), "{says}");
}

#[test]
fn parameters_must_be_usable_in_expressions() {
    let param = |fields: &str| format!("params: [{{ allow: [unused-param], {fields} }}]");
    assert_findings(&[
        (param("id: magic-find"), "schema", "magic-find", "letters, digits"),
        (param("id: not"), "schema", "not", "meaning of its own"),
        (param("id: a, min: 3"), "schema", "3", "both"),
        (param("id: a, min: 1, max: 5, default: 9"), "schema", "9", "from 1 to 5"),
        (param("id: a, values: [x, y, x]"), "duplicate-id", "x", "twice"),
        ("params: [{ id: a }]".into(), "unused-param", "a", "changes nothing"),
        (
            format!("{PARAMS}curves: [{{ id: c, formula: event * level }}]"),
            "syntax",
            "event",
            "cannot read a parameter",
        ),
    ]);
    let other_script = "params: [{ id: स्तर, values: [आसान, 难] }]\ntables: [{ id: t, entries: [{ item: a, when: स्तर == 难 }] }]";
    assert!(tables_given(other_script, "स्तर=难")["t"]["items"]["a"].is_object());
    assert_eq!(
        figures(&format!("{PARAMS}curves: [{{ id: c, formula: veteran * level }}]"), 0.0)["curves"]["c"]["values"]
            ["2"],
        80
    );
}

#[test]
fn given_refuses_what_is_not_there() {
    let sandbox = Sandbox::with("content/c.yaml", with_entries("{ item: a }"));
    for (given, says) in [
        ("level=61", "from 1 to 60"),
        ("levle=3", "did you mean `level`"),
        ("mode", "needs a value"),
        ("level=2,level=3", "two values"),
    ] {
        sandbox.run(&format!("stats --given {given}")).exits(2).says(says);
    }
}

#[test]
fn an_expectation_is_tested_under_its_own_values() {
    let table = |given: &str| {
        format!(
            "{PARAMS}tables:\n  - id: t\n    entries: [{{ item: a, chance_pct: {{ formula: level }} }}]\n    expect: [{{ stat: empty_pct, max: 50, given: {given} }}]"
        )
    };
    assert!(compile(&table("{ level: 50 }")).diagnostics().is_empty());
    assert_findings(&[
        (table("{ level: 49 }"), "missed-expectation", "50", "is 51"),
        (table("{ levle: 50 }"), "unknown-reference", "levle", "did you mean"),
    ]);
}

const FAMILY: &str = "items: [{ id: bone }, { id: rune, tags: [magic] }, { id: wand, tags: [magic], rarity: rare }, { id: lamp }]
tables:
  - { id: undead, gold_min: 1, gold_max: 9, xp_base: 5, entries: [{ item: bone, chance_pct: 50, else: { item: rune, chance_pct: 1/3 } }] }
  - { id: skeleton, extends: undead, entries: [{ table: arms, chance_pct: 10 }] }
  - { id: archer, extends: skeleton, gold_min: 3 }
  - { id: arms, entries: [{ one_of: [{ item: wand }, { item: lamp, weight: 3 }] }] }
";

#[test]
fn inherited_entries_come_first_and_take_the_bonus() {
    let archer = &figures(FAMILY, 20.0)["tables"]["archer"];
    assert_close(&archer["entries"][0]["final_chance_pct"], 60.0);
    assert_close(&archer["entries"][1]["final_chance_pct"], 12.0);
    assert_close(&archer["gold"]["mean"], 6.0);
    assert_close(&archer["xp"]["mean"], 5.0);
}

#[test]
fn a_patch_applies_once_through_ancestors_and_not_into_nested_tables() {
    let content = format!(
        "{PARAMS}{FAMILY}patches:
  - {{ id: b, when: event, tables: [undead, 'skel*'], remove: [{{ item: bone }}], scale: [{{ tag: magic, factor: 1.5 }}] }}
  - {{ id: a, when: level >= 20, tables: [archer], add: [{{ item: wand, chance_pct: 4 }}], scale: [{{ item: rune, factor: {{ formula: level / 10 }} }}] }}"
    );
    assert!(compile(&content).diagnostics().is_empty());
    assert_eq!(
        tables_given(&content, "level=19")["archer"]["items"],
        figures(FAMILY, 0.0)["tables"]["archer"]["items"]
    );
    let tables = tables_given(&content, "event,level=20");
    // A third times 1.5 times 2 is certain only if nothing is rounded on the way.
    assert_eq!(tables["archer"]["items"]["rune"]["expected_count"], 1.0);
    assert_close(&tables["skeleton"]["items"]["rune"]["chance_pct"], 50.0);
    assert_close(&tables["archer"]["items"]["wand"]["expected_count"], 0.1 * 0.25 + 0.06);
    assert!(tables["archer"]["items"]["bone"].is_null());
}

#[test]
fn a_finding_on_a_shared_entry_is_made_once_where_it_was_written() {
    let patched = |patch: &str| format!("{FAMILY}patches: [{{ id: p, {patch} }}]");
    assert_findings(&[
        (
            FAMILY.replace("item: bone, chance", "item: bonne, chance"),
            "unknown-reference",
            "bonne",
            "did you mean",
        ),
        (
            FAMILY.replace("gold_max: 9", "gold_max: { formula: 2 - 3 }"),
            "invalid-number",
            "{ formula: 2 - 3 }",
            "negative",
        ),
        (
            FAMILY.replace("id: undead,", "id: undead, extends: archer,"),
            "cycle",
            "skeleton",
            "`archer` → `skeleton` → `undead` → `archer`",
        ),
        (FAMILY.replace("extends: undead", "extends: undaed"), "unknown-reference", "undaed", "did you mean"),
        (patched("scale: [{ item: bone, factor: 30 }]"), "over-cap", "50", "1,500 %"),
        (
            patched("tables: [undead], add: [{ item: lamp, chance_pct: 0 }]"),
            "never-drops",
            "0",
            "never drops",
        ),
        (patched("tables: ['*'], add: [{ table: arms }]"), "cycle", "arms", "rolls itself"),
        (patched("add: [{ item: lamp }]"), "schema", "add", "every table"),
        (patched("tables: ['orc*', arms], remove: [{ rarity: rare }]"), "never-holds", "'orc*'", "no table"),
        (
            patched("tables: [undead], remove: [{ rarity: rare }]"),
            "never-holds",
            "{ rarity: rare }",
            "nested tables",
        ),
    ]);
}

#[test]
fn attachments_cannot_depend_on_the_player_however_far_down() {
    let attached = |list: &str| {
        format!(
            "pity: [{{ id: p, base_pct: 5 }}]
tables:
  - {{ id: t, entries: [{{ item: a, with: [{list}] }}] }}
  - {{ id: outer, entries: [{{ table: inner }}] }}
  - {{ id: inner, entries: [{{ item: b, pity: p }}] }}"
        )
    };
    assert_findings(&[
        (attached("{ item: b, pity: p }"), "schema", "pity", "inside a `with`"),
        (attached("{ item: b, with: [{ item: c }] }"), "schema", "with", "of its own"),
        (attached("{ table: outer }"), "schema", "outer", "`inner` uses `pity`"),
        (attached("{ item: b, weight: 2 }"), "schema", "weight", "no weight"),
    ]);
}

#[test]
fn count_is_a_number_a_band_or_dice() {
    let mean = |count: &str| {
        figures(&format!("entries: [{{ item: a, count: {count} }}]"), 0.0)["tables"]["content"]["items"]["a"]
            ["expected_count"]
            .clone()
    };
    assert_close(&mean("4"), 4.0);
    assert_close(&mean("1-3"), 2.0);
    assert_close(&mean("2d4 - 1"), 4.0);
    assert_close(&mean("d6 - 3"), 1.0);
    assert_findings(&[
        ("entries: [{ item: a, count: 2, count_max: 3 }]".into(), "schema", "count", "cannot go together"),
        ("entries: [{ item: a, count: 5-2 }]".into(), "inverted-band", "5-2", "always uses 5"),
        ("entries: [{ item: a, count: 2d }]".into(), "syntax", "", "sides"),
    ]);
}

#[test]
fn mistakes_in_slopes_requirements_and_goals_are_named() {
    let rule = |fields: &str| format!("pity: [{{ id: q, base_pct: 1 }}, {{ id: p, base_pct: 1, {fields} }}]");
    let track = |id: &str, fields: &str| {
        format!("  - {{ id: {id}, currency: gold, max_level: 2, cost: {{ values: [1, 2] }}, {fields} }}\n")
    };
    let tracks = |first: &str, second: &str| format!("tracks:\n{}{}", track("a", first), track("b", second));
    assert_findings(&[
        (
            rule("steps: [{ after_failures: 9, step_pct: 1 }, { after_failures: 5, step_pct: 2 }]"),
            "schema",
            "5",
            "order",
        ),
        (rule("reset_by: [p]"), "schema", "p", "own win"),
        (rule("reset_by: [q], advanced_by: [q]"), "schema", "q", "cannot both"),
        (tracks("requires: { b: 1 }", "requires: { a: 2 }"), "cycle", "b", "`a` → `b` → `a`"),
        (tracks("requires: { b: 3 }", ""), "schema", "3", "stops at level 2"),
        (tracks("also: [{ currency: gold, cost: { values: [1, 2] } }]", ""), "duplicate-id", "gold", "twice"),
        ("goals: [{ id: g, want: { a: 1 } }]".into(), "schema", "g", "`table` or a `scenario`"),
    ]);
}

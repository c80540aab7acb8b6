//! Previews, snapshots, expectations and the gate, for every value of the parameters.

use serde_json::json;

use super::{Edited, change, each, places};
use crate::support::Sandbox;

const GAME: &str = "\
params:
  - { id: level, min: 1, max: 99 }
  - { id: difficulty, values: [normal, nightmare, hell] }
  - { id: event }
constants: [{ id: rate, value: 2 }]
tables:
  - id: base
    entries:
      - { item: rune, when: difficulty == hell and level >= 70, chance_pct: 1 }
      - { item: gem, chance_pct: { by: level, values: { 1: 5, 20: 8, 40: 5 } } }
      - { item: dust, chance_pct: { formula: rate * 10 } }
  - { id: wolf, extends: base }
  - { id: bear, extends: base, entries: [{ item: fur, chance_pct: 50 }] }
patches:
  - { id: feast, when: event, tables: [base], scale: [{ item: dust, factor: 2 }] }
";

fn rows(page: &str) -> Vec<String> {
    page.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_preview_names_the_cases_that_differ() {
    let page = Sandbox::with("game.yaml", GAME).ok("stats game.yaml --id wolf").out;
    for row in [
        "given level 1, normal, not event",
        "rune from wolf level 70–99, hell 1 %",
        "gem from wolf level 20–39 8 %",
        "dust from wolf event 40 %",
    ] {
        assert!(rows(&page).iter().any(|found| found == row), "no {row} in\n{page}");
    }
}

#[test]
fn a_snapshot_changes_with_any_case_and_between_them() {
    let text = format!(
        "{GAME}scenarios: [{{ id: hunt, minutes: 5, given: {{ level: 80 }}, sources: [{{ table: wolf }}] }}]"
    );
    let sandbox =
        Sandbox::with("game.yaml", text.replace("rate * 10", "'rate + min(level - 1, 99 - level)'"));
    sandbox.ok("snapshot game.yaml");
    sandbox.ok("snapshot game.yaml --check");
    sandbox.edit("game.yaml", "chance_pct: 1 ", "chance_pct: 1.01 ");
    sandbox.run("snapshot game.yaml --check").exits(1).says("tables/wolf.txt").says("scenarios/hunt.txt");
    sandbox.ok("snapshot game.yaml");
    sandbox.edit("game.yaml", "99 - level)", "99 - level, 45)");
    sandbox.run("snapshot game.yaml --check").exits(1).says("tables/wolf.txt");
}

#[test]
fn a_change_for_hell_at_level_70_fails_and_says_so() {
    let edited = Edited::new(GAME, "chance_pct: 1 ", "chance_pct: 3 ");
    edited.diff("--max-change 50").exits(1).says("given level 70–99, hell goes from 1 to 3");
    let report = edited.json("--max-change 50");
    let moved = change(&report, "tables.wolf.items.rune.chance_pct");
    assert_eq!(moved["given"], json!({ "difficulty": "hell", "level": 70, "event": false }));
    assert_eq!(moved["through"], json!(["tables.base"]));
}

#[test]
fn an_edit_is_listed_once_where_it_was_written() {
    for (old, new, text, line) in [
        (
            "level >= 70",
            "level >= 75",
            "rune: when difficulty == hell and level >= 70 → difficulty == hell and level >= 75",
            9,
        ),
        ("20: 8", "20: 16", "gem: chance_pct.values.20 8 → 16", 10),
        ("rate * 10", "rate * 20", "dust: chance_pct.formula rate * 10 → rate * 20", 11),
        ("value: 2", "value: 4", "value 2 → 4", 5),
        ("factor: 2", "factor: 4", "dust: factor 2 → 4", 15),
        ("{ id: event }", "{ id: event, default: true }", "default unset → true", 4),
    ] {
        let report = Edited::new(GAME, old, new).json("--max-change 50");
        assert_eq!(each(&report, "edits", "text"), [text]);
        assert_eq!(places(&report, "diagnostics"), [format!("new.yaml:{line}")], "{text}");
    }
}

#[test]
fn a_small_change_to_a_lookup_is_measured_even_against_compiled_content() {
    let edited = Edited::new(GAME, "20: 8", "20: 8.4");
    edited.0.ok("build old.yaml -o built");
    for against in ["old.yaml", "built/content.lootb"] {
        edited.0.ok(&format!("diff new.yaml --against {against} --max-change 6"));
        let report = edited.0.run(&format!("diff new.yaml --against {against} --max-change 4 --format json"));
        assert_eq!(places(&report.exits(1).json(), "diagnostics"), ["new.yaml:10"]);
    }
}

#[test]
fn a_formula_that_moves_only_in_its_middle_is_seen_there() {
    let edited = Edited::new(GAME, "rate * 10", "'rate * 10 + max(0, 10 - (level - 55) * (level - 55))'");
    let report = edited.diff("--max-change 20 --format json").exits(1).json();
    let changes = report["changes"].as_array().unwrap().iter();
    let mut of_dust = changes.filter(|change| change["stat"] == "tables.wolf.items.dust.chance_pct");
    assert!(of_dust.any(|change| change["given"]["level"] == 55 && change["after"] == 60.0), "{report}");
}

#[test]
fn past_256_combinations_each_when_is_still_met() {
    let flags: Vec<_> = (0..9).map(|number| format!("f{number}")).collect();
    let params: Vec<_> = flags.iter().map(|flag| format!("{{ id: {flag} }}")).collect();
    let text = format!(
        "params: [{}]\ntables:\n- {{ id: outer, entries: [{{ table: inner, when: {} }}] }}\n\
         - {{ id: inner, entries: [{{ item: egg, chance_pct: 5, when: {} }}] }}",
        params.join(", "),
        flags[..5].join(" and "),
        flags[5..].join(" and ")
    );
    let edited = Edited::new(&text, "chance_pct: 5", "chance_pct: 9");
    edited.0.ok("stats old.yaml --id outer").says("one at a time").says("egg from outer");
    assert_eq!(change(&edited.json(""), "tables.outer.items.egg.chance_pct")["after"], 9.0);
}

#[test]
fn choices_are_matched_by_name_and_losing_a_value_breaks_game_code() {
    Edited::new(GAME, "nightmare, hell", "hell, nightmare, torment").diff("--max-change 1").exits(0);
    Edited::new(GAME, "max: 99", "max: 120").diff("--max-change 1").exits(0);
    Edited::new(GAME, "nightmare, ", "").diff("").exits(1).says("no longer takes `nightmare`");
    Edited::new(GAME, "max: 99", "max: 80").diff("").exits(1).says("no longer takes `99`");
}

#[test]
fn a_new_event_is_compared_with_the_game_without_it() {
    let (without, _) = GAME.split_once("patches:").unwrap();
    let edited = Edited::between(&without.replace("  - { id: event }\n", ""), GAME);
    edited.diff("--max-change 50").exits(1).says("given event goes from");
}

#[test]
fn what_drops_only_in_other_cases_is_expected_at_zero() {
    let expecting = |expectation: &str| {
        let text = GAME.replace("id: wolf,", &format!("id: wolf, expect: [{expectation}],"));
        Sandbox::with("game.yaml", text).run("check game.yaml")
    };
    expecting("{ stat: items.rune.chance_pct, max: 0 }").exits(0);
    expecting("{ stat: items.rune.chance_pct, min: 1, given: { level: 80 } }")
        .exits(1)
        .says("given level=80, is 0");
    expecting("{ stat: items.rune.chanse_pct, max: 0 }").exits(1).says("does not exist");
    expecting("{ stat: items.rune.rolls_p50, max: 9 }").exits(1).says("has no value");
}

const MID_LEVELS: &str = "{ formula: 'max(0, min(level - 10, 50 - level))' }";

#[test]
fn a_drop_that_is_nothing_at_both_ends_of_a_range_is_still_judged() {
    let wolf = |entry: &str| {
        format!(
            "params: [{{ id: level, min: 1, max: 60 }}]
tables:
  - {{ id: hoard, entries: [{{ item: ring, chance_pct: {MID_LEVELS} }}] }}
  - {{ id: wolf, entries: [{{ item: pelt, chance_pct: 5 }}, {entry}] }}"
        )
    };
    let crown = format!("{{ item: crown, chance_pct: {MID_LEVELS} }}");
    let in_pick = |option: &str| format!("{{ chance_pct: {MID_LEVELS}, one_of: [{{ item: a }}, {option}] }}");
    let after_miss = |entry: &str| {
        format!("{{ item: a, chance_pct: {}, else: {entry} }}", MID_LEVELS.replace("max", "100 - max"))
    };
    for (old, new) in [
        ("{ table: hoard }".into(), "{ table: hoard, count: 20 }".into()),
        ("{ table: hoard }".into(), String::new()),
        (after_miss("{ item: b }"), after_miss("{ item: b, count: 100 }")),
        (String::new(), crown.clone()),
        (crown.clone(), String::new()),
        (crown.clone(), crown.replace("crown", "tiara")),
        (crown.clone(), crown.replace("crown", "crown, count: 100")),
        (String::new(), crown.replace("crown", "pelt").replace("max(0,", "max(0.001,")),
        (in_pick("{ item: b }"), in_pick("{ item: b, weight: 9 }")),
    ] {
        Edited::between(&wolf(&old), &wolf(&new)).diff("--max-change 50").exits(1).says("given level 30");
    }
    Sandbox::with("game.yaml", wolf(&crown)).ok("stats game.yaml --id wolf").says("20 %");
}

#[test]
fn past_the_most_combinations_a_drop_is_judged_where_it_has_a_chance() {
    let text = "\
params:
  - { id: level, min: 1, max: 60 }
  - { id: difficulty, values: [normal, nightmare, hell] }
  - { id: biome, values: [forest, swamp, cave, desert, tundra, coast] }
  - { id: event }
  - { id: quest }
tables:
  - id: wolf
    gold_max: { by: level, values: { 1: 5, 20: 10 } }
    entries:
      - { item: moss, when: biome == swamp }
      - { item: tusk, when: quest }
      - { item: rune, when: event, chance_pct: { by: difficulty, values: { hell: 5 }, otherwise: 0 } }
";
    for (old, new) in [("rune", "rune, count: 100"), ("rune", "crown"), ("hell: 5", "hell: 50")] {
        Edited::new(text, old, new).diff("--max-change 50").exits(1).says("hell, event");
        let sandbox = Sandbox::with("game.yaml", text);
        sandbox.ok("snapshot game.yaml");
        sandbox.edit("game.yaml", old, new);
        sandbox.run("snapshot game.yaml --check").exits(1).says("tables/wolf.txt");
    }
}

//! Goals as designers use them.

use serde_json::json;

use crate::support::{Sandbox, assert_close, figures, rules};

const BANNER: &str = "
params: [{ id: lucky }]
pity: [{ id: spark, base_pct: 1, tokens_to_choose: 100 }]
tables:
  - { id: wish, entries: [{ pity: spark, item: hero }] }
  - id: wolf
    gold_min: 10
    gold_max: 10
    entries: [{ item: pelt, chance_pct: { by: lucky, values: { true: 50, false: 25 } } }]
scenarios:
  - { id: hunt, minutes: 30, sources: [{ table: wolf }] }
goals:
  - { id: pelts, table: wolf, want: { pelt: 3 }, price: 2 }
";

#[test]
fn a_goal_can_be_asked_without_a_definition() {
    let sandbox = Sandbox::with("content/game.yaml", BANNER);
    let hero = &sandbox.json("stats --id wish --want hero --price 1.5")["goals"]["wish"];
    assert_close(&hero["mean"], (1.0 - 0.99_f64.powi(100)) / 0.01);
    assert_eq!([&hero["p50"], &hero["max"], &hero["cost"]["max"]], [&json!(69), &json!(100), &json!(150.0)]);

    let gold = &sandbox.json("stats --id hunt --want gold=95")["goals"]["hunt"];
    assert_eq!([&gold["mean"], &gold["hours"]["max"]], [10.0, 5.0]);
    assert_eq!(sandbox.json("stats --id wolf --want pelt=3 --given lucky")["goals"]["wolf"]["mean"], 6.0);
    assert_eq!(sandbox.json("stats --id wolf --want pelt=3 --drop-bonus 200")["goals"]["wolf"]["mean"], 4.0);
    sandbox.ok("stats --id wolf --want hero").says("no player gets enough of `hero`");
}

#[test]
fn a_mistyped_want_is_explained() {
    let sandbox = Sandbox::with("content/game.yaml", BANNER);
    for (want, explanation) in [
        ("heros=2", "did you mean `hero`?"),
        ("hero=many", "`many` is not an amount of `hero`"),
        ("hero=-1", "is not an amount"),
        ("hero=0", "asks for nothing"),
        ("hero,hero=2", "twice"),
    ] {
        sandbox.run(&format!("stats --id wish --want {want}")).exits(2).says(explanation);
    }
}

#[test]
fn expectations_snapshots_and_the_gate_see_goals() {
    let expecting =
        |max| BANNER.replace("price: 2", &format!("price: 2, expect: [{{ stat: cost.mean, max: {max} }}]"));
    assert!(!rules(&expecting(24)).contains(&"missed-expectation"));
    assert!(rules(&expecting(23)).contains(&"missed-expectation"));

    let sandbox = Sandbox::with("content/game.yaml", BANNER);
    sandbox.ok("snapshot");
    sandbox.commit().edit("content/game.yaml", "pelt: 3", "pelt: 9");
    sandbox.run("snapshot --check").exits(1);
    sandbox.run("diff --against HEAD --max-change 50").exits(1).says("tries for pelts, mean");
}

#[test]
fn a_goal_past_the_budget_names_the_command_that_measures_it() {
    // Each card comes from two picks that weigh it differently, so there is no structure to use.
    let pick = |weight: fn(u32) -> u32| -> Vec<_> {
        (0..140).map(|card| json!({ "item": format!("c{card}"), "weight": weight(card) })).collect()
    };
    let want: serde_json::Value = (0..140).map(|card| (format!("c{card}"), json!(1))).collect();
    let entries = json!([{ "one_of": pick(|_| 1) }, { "one_of": pick(|card| 1 + card % 2) }]);
    let content = json!({ "tables": [{ "id": "pack", "entries": entries }], "goals": [{ "id": "set", "table": "pack", "want": want }] });
    let sandbox = Sandbox::with("content/game.json", content.to_string());
    let goal = &sandbox.json("stats --id set")["goals"]["set"];
    assert!(goal["mean"].is_null());
    let command = goal["reason"].as_str().unwrap().split('`').nth(1).unwrap().strip_prefix("lootc ").unwrap();
    let measured = sandbox.json(&format!("{command} --times 20"))["goals"]["set"]["mean"].as_f64().unwrap();
    assert!((300.0..550.0).contains(&measured), "{measured}");
}

#[test]
fn ten_draws_from_a_box_of_ten_are_certain() {
    let options: Vec<_> = (0..10).map(|card| json!({ "item": format!("c{card}") })).collect();
    let content = json!({
        "tables": [{ "id": "box", "entries": [{ "one_of": options, "prefer_unowned": true }] }],
        "scenarios": [
            { "id": "ten", "minutes": 1, "sources": [{ "table": "box", "times": 10 }] },
            { "id": "three", "minutes": 1, "sources": [{ "table": "box", "times": 3 }] },
        ],
    });
    let figures = figures(&content.to_string(), 0.0);
    assert_eq!(figures["scenarios"]["ten"]["items"]["c4"]["chance_pct"], 100.0);
    assert_eq!(figures["scenarios"]["three"]["items"]["c4"]["chance_pct"], 30.0);
    let card = &figures["tables"]["box"]["items"]["c4"];
    assert_eq!([&card["rolls_p50"], &card["rolls_p90"], &card["rolls_p99"]], [5, 9, 10]);
}

#[test]
fn sources_have_their_own_values_and_share_the_counters() {
    let content = "
params: [{ id: level, min: 1, max: 9 }]
pity: [{ id: second, base_pct: 0, hard_at: 2 }]
tables:
  - { id: foe, entries: [{ table: purse }, { pity: second, item: gem, count: { formula: level } }] }
  - { id: purse, entries: [{ item: coin, count: { formula: level } }] }
scenarios:
  - id: run
    minutes: 5
    given: { level: 3 }
    sources: [{ table: foe }, { table: foe, given: { level: 7 } }]
goals:
  - { id: gems, scenario: run, want: { gem: 15 } }
  - { id: coins, scenario: run, want: { coin: 48 }, given: { level: 9 } }
";
    let figures = figures(content, 0.0);
    let items = &figures["scenarios"]["run"]["items"];
    assert_eq!([&items["coin"]["expected_count"], &items["gem"]["expected_count"]], [10.0, 7.0]);
    assert_eq!([&figures["goals"]["gems"]["max"], &figures["goals"]["coins"]["max"]], [3, 3]);
    assert_eq!(
        Sandbox::with("game.yaml", content).json("sim coins game.yaml --times 5")["goals"]["coins"]["mean"],
        3.0
    );
}

//! `tune` for costs, for gold, and for rules with several slopes.

use super::upgrades::SMITHY;
use crate::support::{Ran, Sandbox};

const FILE: &str = "content/game.yaml";

fn with_cost(cost: &str) -> Sandbox {
    let content = format!(
        "curves: [{{ id: shared, geometric: {{ base: 100, ratio: 2 }} }}]
tracks:
  - {{ id: axe, currency: gold, max_level: 4, cost: {cost} }}  # the first tool
  - {{ id: saw, currency: gold, max_level: 2, cost: shared }}
tables: [{{ id: wolf, gold_max: 20, entries: [{{ item: pelt }}] }}]
scenarios: [{{ id: hunt, minutes: 30, sources: [{{ table: wolf, times: 10 }}] }}]
"
    );
    Sandbox::with(FILE, content)
}

#[track_caller]
fn assert_takes(sandbox: &Sandbox, scenario: &str, track: &str, target: f64) {
    let hours =
        sandbox.json("stats")["scenarios"][scenario]["tracks"][track]["hours_to_max"].as_f64().unwrap();
    assert!((hours / target - 1.0).abs() < 0.011, "{hours} in\n{}", sandbox.read(FILE));
}

#[test]
fn every_shape_of_cost_is_solved_for_a_time() {
    let geometric = "{ geometric: { base: 70, ratio: 1.5 } }";
    for (cost, flags) in [
        ("shared", ""),
        (geometric, ""),
        (geometric, "--solve ratio"),
        ("{ values: [10, 20, 40, 90] }", ""),
        ("{ formula: \"(level + 1) * (level + 7)\" }", ""),
    ] {
        let sandbox = with_cost(cost);
        let before = sandbox.read(FILE);
        sandbox.ok(&format!("tune axe --target-hours 20 {flags}")).says("Add --write");
        assert_eq!(sandbox.read(FILE), before);
        for hours in [20.0, 7.0] {
            sandbox.ok(&format!("tune hunt --track axe --target-hours {hours} --write {flags}"));
            assert_takes(&sandbox, "hunt", "axe", hours);
        }
        assert!(sandbox.read(FILE).contains("# the first tool"));
    }
    with_cost("shared").ok("tune axe --target-hours 20").says("also moves track saw");
}

#[test]
fn listed_costs_keep_their_layout_and_comments() {
    const REST: &str = "tables: [{ id: vein, entries: [{ item: ore }] }]
scenarios: [{ id: dig, minutes: 60, sources: [{ table: vein }] }]
tracks:\n- id: axe\n  currency: ore\n  max_level: 2\n  cost:\n    values:";
    for list in [" [\n      A, # first\n      B,\n    ]\n", "\n    - A # first\n    - B\n"] {
        let text = |first, second| format!("{REST}{}", list.replace('A', first).replace('B', second));
        let sandbox = Sandbox::with(FILE, text("10", "20"));
        sandbox.ok("tune axe --target-hours 60 --write");
        assert_eq!(sandbox.read(FILE), text("20", "40"));
    }
}

#[test]
fn tuning_counts_every_price_and_requirement() {
    let sandbox = Sandbox::with(FILE, SMITHY);
    sandbox.run("tune blade --target-hours 5 --write").exits(1).says("the nearest is 10");
    assert_eq!(sandbox.read(FILE), SMITHY);
    sandbox.ok("tune blade --scenario mine --target-hours 50 --write");
    assert_takes(&sandbox, "mine", "blade", 50.0);
    sandbox.run("tune blade --target-hours 50 --solve ratio").exits(1).says("has no ratio");
    sandbox.run("tune mine --target-hours 50").exits(2).says("add --item or --track");
}

#[test]
fn a_tables_own_gold_is_a_source() {
    assert_eq!(
        with_cost("shared").json("tune hunt --target-hours 1 --item gold")["tables"][0]["table"],
        "wolf"
    );
    Sandbox::with(FILE, SMITHY).ok("tune mine --target-hours 1 --item gold").says("also pays gold itself");
}

#[test]
fn a_rule_with_steps_is_tuned_in_its_steps() {
    let content = "pity:
  - id: rule
    base_pct: 1
    steps:
      - { after_failures: 20, step_pct: 1 }
      - { after_failures: 40, step_pct: 4 }
tables: [{ id: chest, entries: [{ pity: rule, item: relic }] }]
";
    for (solve, tolerance) in [("base", 1e-5), ("step", 1e-5), ("after", 0.1), ("prd", 1e-5)] {
        let sandbox = Sandbox::with(FILE, content);
        sandbox.ok(&format!("tune rule --target-pct 4 --solve {solve} --write"));
        let rate = sandbox.json("stats")["pity"]["rule"]["effective_pct"].as_f64().unwrap();
        assert!((rate - 4.0).abs() < tolerance, "{rate} in\n{}", sandbox.read(FILE));
        assert_eq!(sandbox.read(FILE).contains("steps"), solve != "prd");
    }
}

fn tuned_for_a(tables: &str) -> Ran {
    let scenario = "scenarios: [{ id: s, minutes: 10, runs_per_day: 3, sources: [{ table: t, times: 2 }] }]";
    Sandbox::with("c.yaml", format!("{tables}\n{scenario}"))
        .run("tune s c.yaml --target-hours 2 --item a --format json")
}

#[test]
fn a_chance_to_paste_is_offered_only_where_it_would_be_rolled_as_typed() {
    let table = "params: [{ id: event }]\ntables: [{ id: t, entries: [{ item: a, chance_pct: 1 }] }]";
    let offered = |patch: &str| {
        let patches = format!("patches: [{{ id: p, {patch}scale: [{{ item: a, factor: 2 }}] }}]");
        tuned_for_a(&format!("{table}\n{patches}")).json()["tables"][0]["entry_chance_pct"].as_f64()
    };
    assert_eq!(offered(""), None);
    // Half of players within 24 rolls.
    let needed = 100.0 * (1.0 - 0.5_f64.powf(1.0 / 24.0));
    assert!((offered("when: event, ").unwrap() - needed).abs() < 1e-6);
}

#[test]
fn an_item_whose_wait_no_one_chance_decides_is_not_tuned() {
    let owned = "tables: [{ id: t, entries: [{ prefer_unowned: true, one_of: [{ item: a }, { item: b, weight: 99 }] }] }]";
    tuned_for_a(owned).exits(1).says("`prefer_unowned` decides");
    let capped = "pity: [{ id: r, base_pct: 50, cap: { max: 1, per: day, instead: { item: a } } }]
tables: [{ id: t, entries: [{ pity: r, item: b }, { item: a, chance_pct: 1 }] }]";
    tuned_for_a(capped).exits(1).says("a pity rule decides");
}

//! Content that is too large to enumerate, against figures worked out another way.

use serde_json::Value;

use crate::support::{Sandbox, assert_close, figures, rules};

/// Two long counters that each decide whether the other is tried: 720,000 states.
const KNOT: &str = "pity:
  - { id: p, base_pct: 0.0001, hard_at: 900, advertised_pct: 0.0001 }
  - { id: q, base_pct: 0.0001, hard_at: 800, advertised_pct: 0.0001 }
scenarios: [{ id: run, minutes: 1, sources: [{ table: t }] }]
tracks: [{ id: blade, currency: x, cost: { values: [5] }, max_level: 1 }]
tables:
  - id: t
    entries:
      - { pity: p, item: x, else: { pity: q, item: y } }
      - { pity: q, item: y, else: { pity: p, item: x } }
      - { item: plain, chance_pct: 10 }
";

#[test]
fn a_figure_that_cannot_be_exact_is_null_with_its_reason() {
    let all = figures(KNOT, 0.0);
    let table = &all["tables"]["t"];
    let run = &all["scenarios"]["run"];
    for (holder, figure) in [
        (table, "empty_pct"),
        (&table["items"]["x"], "chance_pct"),
        (&table["items"]["x"], "expected_count"),
        (&table["entries"][0], "final_chance_pct"),
        (&run["items"]["x"], "per_hour"),
        (&run["tracks"]["blade"], "hours_to_max"),
    ] {
        assert_eq!(holder.get(figure), Some(&Value::Null), "{figure}");
        assert!(holder["reason"].is_string(), "{figure}");
    }
    assert_eq!(table["items"]["plain"]["chance_pct"], 10.0);
}

#[test]
fn no_gate_passes_on_a_null_figure() {
    let expecting = format!("{KNOT}    expect: [{{ stat: items.x.chance_pct, max: 100 }}]");
    assert!(rules(&expecting).contains(&"missed-expectation"));

    let sandbox = Sandbox::with("c.yaml", KNOT);
    sandbox.write("live.csv", "table,item,rolls,drops\nt,x,1000,1\n");
    sandbox.run("audit live.csv c.yaml").exits(1).says("NOT JUDGED");
}

#[test]
fn a_guarantee_is_exactly_100_however_few_need_it() {
    let text = "pity: [{ id: p, base_pct: 50, hard_at: 200 }]
tables:
  - { id: pull, entries: [{ item: gem, pity: p }] }
  - { id: enough, entries: [{ table: pull, count_min: 200, count_max: 200 }] }
  - { id: one_short, entries: [{ table: pull, count_min: 199, count_max: 199 }] }
  - { id: coin, entries: [{ item: gem, chance_pct: 50 }] }
  - { id: coins, entries: [{ table: coin, count_min: 5000, count_max: 5000 }] }";
    let tables = &figures(text, 0.0)["tables"];
    let is_certain = |table: &str| tables[table]["items"]["gem"]["chance_pct"] == 100.0;
    assert_eq!(["enough", "one_short", "coins"].map(is_certain), [true, false, false]);
    Sandbox::with("c.yaml", text).ok("stats c.yaml --id coins").says("> 99.9999 %");
}

#[test]
fn many_entries_on_one_long_rule_need_no_chain() {
    let entries: Vec<_> = (0..100).map(|item| format!("{{ item: i{item}, pity: p }}")).collect();
    let text = format!(
        "pity: [{{ id: p, base_pct: 0.0001, hard_at: 1000000 }}]\ntables: [{{ id: t, entries: [{}] }}]",
        entries.join(", ")
    );
    let mean_wait = (1.0 - (1e6 * (-1e-6_f64).ln_1p()).exp()) / 1e-6;
    assert_close(&figures(&text, 0.0)["tables"]["t"]["items"]["i99"]["chance_pct"], 100.0 / mean_wait);
}

#[test]
fn independent_banners_in_one_roll_are_solved_apart() {
    let mut text = "tables:\n  - { id: t, entries: [".to_owned();
    for rule in ["p", "q", "r"] {
        text += &format!("{{ pity: {rule}, item: gem }}, ").repeat(2);
    }
    text += "] }\npity:\n";
    for rule in ["p", "q", "r"] {
        text += &format!("  - {{ id: {rule}, base_pct: 1, hard_at: 100 }}\n");
    }
    // Two attempts in a row both fail from each of the counter's first 98 values.
    let visits = |values: i32| (0..values).map(|failures| 0.99_f64.powi(failures)).sum::<f64>();
    let both_fail = visits(98) * 0.99 * 0.99 / visits(100);
    assert_close(&figures(&text, 0.0)["tables"]["t"]["empty_pct"], 100.0 * both_fail.powi(3));
}

#[test]
fn waits_in_a_pool_equal_a_walk_over_every_roll() {
    let text = "pity: [{ id: p, base_pct: 1, step_pct: 2, after_failures: 20, hard_at: 40 }]
tables: [{ id: t, entries: [{ pity: p, one_of: [{ item: a, weight: 1 }, { item: b, weight: 9 }, { item: c, weight: 90 }] }] }]";
    let items = &figures(text, 0.0)["tables"]["t"]["items"];
    let chance =
        |failures: usize| if failures == 39 { 1.0 } else { 0.01 + 0.02 * failures.saturating_sub(20) as f64 };
    for (item, share) in [("a", 0.01), ("b", 0.09), ("c", 0.9)] {
        let mut by_failures = [0.0; 40];
        by_failures[0] = 1.0;
        let mut rolls = 0;
        for (figure, left) in [("rolls_p50", 0.5), ("rolls_p90", 0.1), ("rolls_p99", 0.01)] {
            while by_failures.iter().sum::<f64>() > left {
                let mut won = 0.0;
                for (failures, waiting) in by_failures.iter_mut().enumerate() {
                    won += *waiting * chance(failures);
                    *waiting *= 1.0 - chance(failures);
                }
                by_failures.rotate_right(1);
                by_failures[0] = won * (1.0 - share);
                rolls += 1;
            }
            assert_eq!(items[item][figure], rolls, "{item} {figure}");
        }
    }
}

//! Goals against brute force and against the runtime.

mod brute_force;
mod commands;
mod random;
mod structure;
mod tuning;
mod upgrades;

use serde_json::Value;

use crate::support::assert_close;

/// `waiting` is the share not yet done after each number of tries, until next to nobody is.
#[track_caller]
fn assert_wait(figures: &Value, waiting: &[f64]) {
    assert_close(&figures["mean"], waiting.iter().sum());
    for (name, left) in [("p50", 0.5), ("p90", 0.1), ("p99", 0.01)] {
        let tries = waiting.iter().position(|&share| share <= left + 1e-13).unwrap();
        assert_eq!(figures[name], tries, "{name} of {figures}");
    }
    let points = figures["done"].as_array().unwrap();
    assert!(points.len() > 1);
    for point in points {
        let expected = 100.0 * (1.0 - waiting[point["tries"].as_u64().unwrap() as usize]);
        assert!((point["done_pct"].as_f64().unwrap() - expected).abs() < 1e-6, "{point} is not {expected}");
    }
}

#[test]
fn one_definitions_figures_are_worked_out_without_the_others() {
    use lootc::compiler::{Compiled, Source};
    let text = "tables: [{ id: coin, entries: [{ item: head, chance_pct: 50 }] }]
goals: [{ id: two, table: coin, want: { head: 2 } }]";
    let compiled = Compiled::new(vec![Source::new("c.yaml", text)]);
    let figures = compiled.figures_of("goals", "two").unwrap();
    assert_eq!(figures["goals"]["two"]["mean"], 4.0);
    assert!(figures["tables"]["coin"].is_null());
    assert!(compiled.figures_of("gaols", "two").is_none());
}

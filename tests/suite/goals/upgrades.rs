//! Tracks with several prices and requirements, and scenarios that reach caps.

use serde_json::json;

use crate::support::{Sandbox, assert_close, figures, rules};

pub const SMITHY: &str = "
tracks:
  - { id: fire, currency: gold, max_level: 2, cost: { values: [40, 60] } }
  - { id: forge, currency: gold, max_level: 2, cost: { values: [100, 300] }, requires: { fire: 2 } }
  - id: blade
    currency: gold
    max_level: 3
    cost: { values: [50, 50, 100] }
    also: [{ currency: iron, cost: { values: [2, 5, 43] } }]
    requires: { forge: 1, fire: 1 }
scenarios:
  - { id: mine, minutes: 30, sources: [{ item: gold, count: 10 }, { item: iron }] }
";

#[test]
fn a_track_waits_for_its_slowest_currency_and_for_what_it_requires() {
    let figures = figures(SMITHY, 0.0);
    assert_eq!(
        figures["tracks"]["blade"]["also"],
        json!({ "iron": { "costs": [2, 5, 43], "total_cost": 50 } })
    );
    let mine = &figures["scenarios"]["mine"];
    assert_eq!(mine["tracks"]["blade"]["runs_to_level"], json!([25.0, 30.0, 50.0]));
    assert_eq!(mine["tracks"]["blade"]["runs_p99"], 50);
    assert_eq!(mine["runs_to_max_all"], 70.0);
}

#[test]
fn a_track_has_percentiles() {
    let content = "
tracks: [{ id: hp, currency: gem, max_level: 2, cost: { values: [1, 1] } }]
scenarios: [{ id: run, minutes: 1, sources: [{ item: gem, times: 0.5 }] }]
";
    // Fewer than two heads in n tosses has the chance (n + 1) / 2^n.
    let grind = &figures(content, 0.0)["scenarios"]["run"]["tracks"]["hp"];
    assert_eq!([&grind["runs_p50"], &grind["runs_p90"], &grind["runs_p99"]], [3, 7, 11]);
}

#[test]
fn every_price_is_linted() {
    assert!(rules(SMITHY).is_empty());
    assert_eq!(rules(&SMITHY.replace(", { item: iron }", "")), ["unaffordable-track"]);
    assert_eq!(rules(&SMITHY.replace("[2, 5, 43]", "[2, 5, 4]")), ["falling-cost"]);
    assert_eq!(rules(&SMITHY.replace("43]", "3000000000]")), ["exceeds-int32"]);
}

#[test]
fn a_save_is_checked_against_every_price_and_requirement() {
    let sandbox = Sandbox::with("content/smithy.yaml", SMITHY);
    let check = |player| {
        sandbox
            .write("save.json", json!({ "players": { "p": player } }).to_string())
            .run("check --save save.json")
    };
    check(json!({ "iron": 3, "tracks": { "fire": 2, "forge": 1, "blade": 3 } })).exits(0);
    check(json!({ "tracks": { "blade": 0 } })).exits(0);
    check(json!({ "iron": "3" })).exits(1).says("balance of `iron`");
    check(json!({ "tracks": { "fire": 2, "blade": 1 } })).exits(1).says("requires level 1 of `forge`");
}

const CAPPED: &str = "
pity: [{ id: daily, base_pct: 50, cap: { max: 1, per: day, instead: { item: dust } } }]
tables: [{ id: boss, entries: [{ pity: daily, item: key }] }]
tracks: [{ id: door, currency: key, max_level: 1, cost: { values: [15] } }]
scenarios: [{ id: raid, minutes: 60, sources: [{ table: boss, times: 2 }] }]
";

#[test]
fn a_scenario_that_can_reach_a_cap_says_so() {
    let raid = &figures(CAPPED, 0.0)["scenarios"]["raid"];
    assert_eq!([&raid["caps"], &raid["runs_to_max_all"]], [&json!(["daily"]), &json!(15.0)]);
    Sandbox::with("game.yaml", CAPPED).ok("stats game.yaml --id raid").says("Set `runs_per_day`");

    let out_of_reach =
        CAPPED.replace("max: 1,", "max: 4,").replace("minutes: 60", "minutes: 60, runs_per_day: 2");
    assert!(figures(&out_of_reach, 0.0)["scenarios"]["raid"].get("caps").is_none());
}

#[test]
fn runs_per_day_takes_caps_in() {
    let by_day = CAPPED.replace("minutes: 60", "minutes: 60, runs_per_day: 2");
    let raid = &figures(&by_day, 0.0)["scenarios"]["raid"];
    // Four tosses a day bring a key unless all are tails.
    assert_close(&raid["items"]["key"]["expected_count"], 15.0 / 16.0 / 2.0);
    assert_close(&raid["items"]["dust"]["expected_count"], 1.0 - 15.0 / 16.0 / 2.0);
    assert_close(&raid["tracks"]["door"]["days_to_max"], 16.0);
    assert_close(&raid["days_to_max_all"], 16.0);

    let by_session = &figures(&by_day.replace("per: day", "per: session"), 0.0)["scenarios"]["raid"];
    assert_close(&by_session["tracks"]["door"]["days_to_max"], 10.0);
}

//! Goals that are too large to follow state by state, against slow and plain ways to the same answer.

use serde_json::{Value, json};

use super::assert_wait;
use crate::support::{assert_close, figures};

fn goal(entries: &Value, want: &Value, rules: &Value) -> Value {
    let goals = json!([{ "id": "goal", "table": "table", "want": want }]);
    let content = json!({ "pity": rules, "tables": [{ "id": "table", "entries": entries }], "goals": goals });
    figures(&content.to_string(), 0.0)["goals"]["goal"].take()
}

fn cards(weights: &[u32]) -> Value {
    weights
        .iter()
        .enumerate()
        .map(|(card, weight)| json!({ "item": format!("c{card}"), "weight": weight }))
        .collect()
}

fn one_of_each(count: usize) -> Value {
    (0..count).map(|card| (format!("c{card}"), json!(1))).collect()
}

/// Follows players over numbered states from 0. `moves` leaves out those who finish.
fn followed(states: usize, moves: impl Fn(usize) -> Vec<(usize, f64)>) -> Vec<f64> {
    let moves: Vec<_> = (0..states).map(moves).collect();
    let mut shares = vec![0.0; states];
    shares[0] = 1.0;
    let mut waiting = vec![1.0];
    while waiting[waiting.len() - 1] > 1e-14 {
        let mut next = vec![0.0; states];
        for (share, onward) in shares.iter().zip(&moves).filter(|(share, _)| **share > 1e-30) {
            onward.iter().for_each(|&(to, chance)| next[to] += share * chance);
        }
        shares = next;
        waiting.push(shares.iter().sum());
    }
    waiting
}

/// For `count` common cards of weight 3, and as many rare ones of weight 1.
fn two_tiers_waiting(count: usize) -> Vec<f64> {
    let side = count + 1;
    let total = 4.0 * count as f64;
    followed(side * side, |state| {
        let common = 3.0 * (count - state % side) as f64 / total;
        let rare = (count - state / side) as f64 / total;
        let moves = [(state, 1.0 - common - rare), (state + 1, common), (state + side, rare)];
        moves.into_iter().filter(|&(to, chance)| chance > 0.0 && to != side * side - 1).collect()
    })
}

#[test]
fn a_set_of_thirty_cards_with_unequal_weights() {
    let pick = cards(&[[3; 15], [1; 15]].concat());
    let waiting = two_tiers_waiting(15);
    assert_wait(&goal(&json!([{ "one_of": pick }]), &one_of_each(30), &json!([])), &waiting);

    let in_packs: Vec<_> = waiting.iter().copied().step_by(5).collect();
    assert_wait(&goal(&json!([{ "one_of": pick, "count": 5 }]), &one_of_each(30), &json!([])), &in_packs);

    let rules = json!([{ "id": "third", "base_pct": 0, "hard_at": 3 }]);
    let every_third: Vec<_> = waiting.iter().flat_map(|&share| [share; 3]).collect();
    assert_wait(&goal(&json!([{ "one_of": pick, "pity": "third" }]), &one_of_each(30), &rules), &every_third);
}

#[test]
fn thousands_of_a_currency() {
    const AMOUNT: usize = 5_000;
    let waiting = followed(AMOUNT, |held| {
        let gains = (20..=59).map(|gain| (held + gain, 0.75 / 40.0)).chain([(held, 0.25)]);
        gains.filter(|&(to, _)| to < AMOUNT).collect()
    });
    let entries = json!([{ "item": "ore", "chance_pct": 75, "count": "20-59" }]);
    assert_wait(&goal(&entries, &json!({ "ore": AMOUNT }), &json!([])), &waiting);
}

#[test]
fn a_billion_of_a_currency_takes_what_renewal_theory_says() {
    let figures =
        goal(&json!([{ "item": "ore", "count": "1-999" }]), &json!({ "ore": 1_000_000_000 }), &json!([]));
    let mean = 500.0;
    let mean_square = 1000.0 * 1999.0 / 6.0;
    assert_close(&figures["mean"], 1e9 / mean + (mean_square - mean) / (2.0 * mean * mean));
    assert_eq!(figures["max"], 1_000_000_000);
}

#[test]
fn a_currency_behind_pity() {
    const AMOUNT: usize = 6_000;
    let waiting = followed(4 * AMOUNT, |state| {
        let held = state / 4;
        let failures = state % 4;
        let win = if failures == 3 { 1.0 } else { 0.2 };
        let wins = [100, 101].map(|gain| (4 * (held + gain + 7), win / 2.0));
        let moves = wins.into_iter().chain([(state + 4 * 7 + 1, 1.0 - win)]);
        moves.filter(|&(to, chance)| to < 4 * AMOUNT && chance > 0.0).collect()
    });
    let entries =
        json!([{ "item": "ore", "pity": "vein", "count": "100-101" }, { "item": "ore", "count": 7 }]);
    let figures =
        goal(&entries, &json!({ "ore": AMOUNT }), &json!([{ "id": "vein", "base_pct": 20, "hard_at": 4 }]));
    assert_wait(&figures, &waiting);
    // The worst luck brings 128 in four rolls.
    assert_eq!(figures["max"], 188);
}

#[test]
fn rare_items_that_drop_independently() {
    let entries: Value =
        (0..40).map(|card| json!({ "item": format!("c{card}"), "chance_pct": 0.1 })).collect();
    let waiting: Vec<_> = (0..40_000).map(|rolls| 1.0 - (1.0 - 0.999_f64.powi(rolls)).powi(40)).collect();
    assert_wait(&goal(&entries, &one_of_each(40), &json!([])), &waiting);

    let three =
        goal(&json!([{ "item": "pet", "chance_pct": "1/10000000" }]), &json!({ "pet": 3 }), &json!([]));
    assert_close(&three["mean"], 3e7);
}

#[test]
fn part_of_a_box_that_prefers_what_is_unowned() {
    let weights = [1, 2, 3, 5, 8, 13, 21, 34, 2];
    let blank = 6.0;
    let waiting = followed(1 << weights.len(), |owned| {
        let lacking = || (0..weights.len()).filter(|card| owned >> card & 1 == 0);
        let total = blank + lacking().map(|card| f64::from(weights[card])).sum::<f64>();
        let picks = lacking().map(|card| (owned | 1 << card, f64::from(weights[card]) / total));
        picks.chain([(owned, blank / total)]).filter(|(to, _)| to & 0b111 != 0b111).collect()
    });
    let mut options = cards(&weights);
    options.as_array_mut().unwrap().push(json!({ "nothing": true, "weight": blank }));
    assert_wait(
        &goal(&json!([{ "one_of": options, "prefer_unowned": true }]), &one_of_each(3), &json!([])),
        &waiting,
    );
}

#[test]
fn a_whole_box_takes_one_draw_for_each_item() {
    let entries =
        json!([{ "one_of": cards(&(1..=100).collect::<Vec<_>>()), "prefer_unowned": true, "count": 3 }]);
    let figures = goal(&entries, &one_of_each(100), &json!([]));
    assert_eq!([&figures["p50"], &figures["max"]], [34, 34]);
}

#[test]
fn seven_featured_copies() {
    let chance = |failures: usize| (0.006 + 0.06 * failures.saturating_sub(72) as f64).min(1.0);
    // A state is the copies held, whether the next win is featured for sure, and the failures.
    let waiting = followed(7 * 180, |state| {
        let copies = state / 180;
        let win = if state % 90 == 89 { 1.0 } else { chance(state % 90) };
        let featured = if state % 180 >= 90 { 1.0 } else { 0.5 };
        let moves = [
            (state + 1, 1.0 - win),
            (180 * (copies + 1), win * featured),
            (180 * copies + 90, win * (1.0 - featured)),
        ];
        moves.into_iter().filter(|&(to, chance)| to < 7 * 180 && chance > 0.0).collect()
    });
    let featured = json!({ "chance_pct": 50, "guarantee_after": 1 });
    let rules = json!([{ "id": "five", "base_pct": 0.6, "step_pct": 6, "after_failures": 72, "hard_at": 90, "featured": featured }]);
    let entries = json!([{ "pity": "five", "featured": [{ "item": "hero" }], "item": "other" }]);
    let figures = goal(&entries, &json!({ "hero": 7 }), &rules);
    assert_wait(&figures, &waiting);
    assert_eq!(figures["max"], 1260);
}

//! `unique` picks at real sizes, and the commands on content with parameters, attachments and linked rules.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_close, assert_plausible, figures, rules};

/// The options are `i0`, `i1` and so on, and the first `tagged` have the tag `some`.
fn unique_pick(weights: &[u32], count: &str, tagged: usize) -> Value {
    let id = |position| format!("i{position}");
    let tags = |position| if position < tagged { json!(["some"]) } else { json!([]) };
    let items: Vec<_> = (0..weights.len()).map(|at| json!({ "id": id(at), "tags": tags(at) })).collect();
    let options: Vec<_> =
        (0..weights.len()).map(|at| json!({ "item": id(at), "weight": weights[at] })).collect();
    let table = json!({ "id": "t", "entries": [{ "count": count, "unique": true, "one_of": options }] });
    figures(&json!({ "items": items, "tables": [table] }).to_string(), 0.0)["tables"]["t"].take()
}

/// The chance that so many picks take any of the `wanted` weight, by going through every order.
/// `others` has each other weight, with how many options have it.
fn any_taken(wanted: f64, others: &mut [(f64, u32)], picks: u32) -> f64 {
    if picks == 0 {
        return 0.0;
    }
    let total = wanted + others.iter().map(|&(weight, left)| weight * f64::from(left)).sum::<f64>();
    let mut chance = wanted / total;
    for position in 0..others.len() {
        let (weight, left) = others[position];
        if left > 0 {
            others[position].1 -= 1;
            chance += weight * f64::from(left) / total * any_taken(wanted, others, picks - 1);
            others[position].1 += 1;
        }
    }
    chance
}

#[track_caller]
fn assert_exact(figure: &Value, chance: f64) {
    let error = figure.as_f64().unwrap() / (100.0 * chance) - 1.0;
    assert!(error.abs() < 2e-13, "{figure} is not {chance}");
}

#[test]
fn six_of_two_hundred_with_a_few_weights_are_exact() {
    let weights: Vec<u32> = [(1, 10), (25, 40), (1000, 150)]
        .into_iter()
        .flat_map(|(weight, options)| vec![weight; options])
        .collect();
    let table = unique_pick(&weights, "6", 50);
    assert_exact(
        &table["items"]["i0"]["chance_pct"],
        any_taken(1.0, &mut [(1.0, 9), (25.0, 40), (1000.0, 150)], 6),
    );
    assert_exact(
        &table["items"]["i199"]["chance_pct"],
        any_taken(1000.0, &mut [(1.0, 10), (25.0, 40), (1000.0, 149)], 6),
    );
    assert_exact(&table["tags"]["some"]["chance_pct"], any_taken(1010.0, &mut [(1000.0, 150)], 6));
    assert_eq!(table["tags"]["some"]["max_count"], 6);
    assert_eq!(table["empty_pct"], 0.0);
}

#[test]
fn weights_that_all_differ_are_exact_for_any_number_of_picks() {
    let spread = [1, 7, 30, 900, 40_000, 2_000_000, 1_000_000_000];
    let many: Vec<u32> = (1..=60).collect();
    let cases = (2..7).map(|picks| (&spread[..], picks)).chain([(&many[..], 3)]);
    for (weights, picks) in cases {
        let table = unique_pick(weights, &picks.to_string(), 2);
        let mut others: Vec<_> = weights.iter().map(|&weight| (f64::from(weight), 1)).collect();
        assert_exact(&table["items"]["i0"]["chance_pct"], any_taken(1.0, &mut others[1..], picks));
        let both = f64::from(weights[0] + weights[1]);
        assert_exact(&table["tags"]["some"]["chance_pct"], any_taken(both, &mut others[2..], picks));
    }
}

#[test]
fn nearly_all_of_many_options_are_exact() {
    let weights: Vec<u32> = [vec![1], vec![3; 99]].concat();
    let table = unique_pick(&weights, "98", 0);
    assert_exact(&table["items"]["i0"]["chance_pct"], any_taken(1.0, &mut [(3.0, 99)], 98));
}

#[test]
fn a_unique_pick_past_the_budget_is_null_with_its_reason() {
    let table = unique_pick(&(1..=1000).collect::<Vec<_>>(), "500", 0);
    assert_eq!(table["items"]["i0"]["chance_pct"], Value::Null);
    assert!(table["items"]["i0"]["reason"].as_str().unwrap().contains("unique"));
    assert_eq!(table["items"]["i0"]["max_count"], 1);
}

const GAME: &str = "
params: [{ id: difficulty, values: [normal, hell] }, { id: event }]
items: [{ id: sword, rarity: rare }, { id: axe, rarity: rare }, { id: sharp }, { id: heavy }, { id: keen }, { id: bone }, { id: cake }]
tables:
  - { id: base, entries: [{ item: bone, count: 2d4 - 3 }] }
  - id: orc
    extends: base
    entries:
      - one_of: [{ item: sword }, { item: axe }]
        chance_pct: { by: difficulty, values: { normal: 10, hell: 40 } }
        with: [{ count: 2, unique: true, one_of: [{ item: sharp, weight: 2 }, { item: heavy }, { item: keen }] }]
patches: [{ id: party, when: event, tables: [orc], add: [{ item: cake }] }]
";

#[test]
fn sim_measures_attachments_under_the_given_values() {
    let results =
        Sandbox::with("content/loot.yaml", GAME).json("sim orc --times 20000 --given difficulty=hell");
    let sharp = &results["items"]["sword"]["with"]["sharp"];
    assert_close(&sharp["exact_chance_pct"], 20.0 * (0.5 + 0.5 * 2.0 / 3.0));
    assert_plausible(
        (sharp["chance_pct"].as_f64().unwrap() * 200.0).round() as usize,
        20_000,
        &sharp["exact_chance_pct"],
    );
    assert_eq!(results["given"]["difficulty"], "hell");
}

#[test]
fn audit_judges_under_the_given_values() {
    let sandbox = Sandbox::with("content/loot.yaml", GAME);
    sandbox.write("live.csv", "table,item,rolls,drops\norc,sword,10000,2010\n");
    sandbox.run("audit live.csv").exits(1).says("difficulty=normal");
    sandbox.ok("audit live.csv --given difficulty=hell");
}

#[test]
fn the_players_page_has_its_values_dice_unique_picks_and_attachments() {
    Sandbox::with("content/loot.yaml", GAME)
        .ok("odds orc --given difficulty=hell")
        .says(
            "These odds hold where difficulty is hell and event is false. They can differ for other values.",
        )
        .says("| bone | 0 to 5 (Amount 1) |")
        .says("| 0 |  | 18.750")
        .says("Pick 1 with Extras 1")
        .says("2 different picks");
}

#[test]
fn a_preview_says_where_entries_came_from() {
    let sandbox = Sandbox::with("content/loot.yaml", GAME);
    sandbox.ok("stats --id orc").says("inherited from base").says("Patch party would apply if event held.");
    sandbox
        .ok("stats --id orc --given event")
        .says("added by patch party")
        .says("bone ×(2d4 - 3)")
        .says("with one of 3 ×2, no repeats");
}

#[test]
fn a_rarity_can_be_expected() {
    let expecting = |most| {
        GAME.replace(
            "extends: base",
            &format!("extends: base\n    expect: [{{ stat: rarities.rare.chance_pct, max: {most} }}]"),
        )
    };
    assert!(rules(&expecting(9)).contains(&"missed-expectation"));
    assert!(!rules(&expecting(40)).contains(&"missed-expectation"));
}

/// With `five` at a flat half, `four` is tried in every other roll, and wins at the second try in a row.
const LINKED: &str = "
pity:
  - { id: five, base_pct: 50 }
  - { id: four, base_pct: 0, hard_at: 2, reset_by: [five], advertised_pct: 33.3 }
tables: [{ id: t, entries: [{ pity: five, item: hero, else: { pity: four, item: squire } }] }]
";

#[test]
fn a_linked_rule_is_advertised_and_audited_at_the_rate_of_its_table() {
    assert!(!rules(LINKED).contains(&"misleading-odds"));
    assert!(rules(&LINKED.replace("33.3", "40")).contains(&"misleading-odds"));
    let sandbox = Sandbox::with("content/loot.yaml", LINKED);
    sandbox.write("live.csv", "pity,attempts,wins\nfour,9000,3000\n");
    assert_close(&sandbox.json("audit live.csv")["rows"][0]["expected_pct"], 100.0 / 3.0);
    sandbox.ok("odds t").says("Here the long-run rate is 33.3333 % of attempts.");
}

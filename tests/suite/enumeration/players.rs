//! What the page for players promises, against every way that the runtime can roll.

use std::collections::BTreeSet;

use lootc::Content;
use serde_json::{Value, json};

use super::Witness;
use super::content::{Case, Features, TABLES, declare_other_items};
use super::rolls::{Drops, Enumerator, Outcomes, TooLarge};
use crate::support::{Sandbox, assert_close, lootb};
use crate::testing::seeded;

/// For each state that rolls of any of `tables` can lead to, what a roll of the first does.
fn rolls_by_state(content: &Content<'_>, tables: &[&str]) -> Result<Vec<Outcomes>, TooLarge> {
    let mut enumerator = Enumerator::new(content, 0.0);
    let mut rolls = Vec::new();
    while rolls.len() < enumerator.states.len() {
        for other in &tables[1..] {
            enumerator.roll(other, rolls.len())?;
        }
        rolls.push(enumerator.roll(tables[0], rolls.len())?);
    }
    Ok(rolls)
}

fn has_any(drops: &Drops, items: &[&str]) -> bool {
    items.iter().any(|item| drops.contains_key(*item))
}

/// The most rolls that it can take to get any of the items, from any state.
fn true_ceiling(rolls: &[Outcomes], items: &[&str]) -> Option<u64> {
    let mut waiting: BTreeSet<usize> = (0..rolls.len()).collect();
    for count in 1..=rolls.len() as u64 {
        let outcomes = waiting.iter().flat_map(|&state| rolls[state].keys());
        waiting = outcomes.filter(|(_, drops)| !has_any(drops, items)).map(|(next, _)| *next).collect();
        if waiting.is_empty() {
            return Some(count);
        }
    }
    None
}

#[derive(Debug, Default)]
struct Tally {
    first_rolls: u32,
    /// Ceilings of more than one roll that are the least possible.
    tight_ceilings: u32,
}

#[test]
fn first_rolls_and_ceilings_hold_for_items_and_rarities() {
    let cases = seeded(100).cases;
    let mut tally = Tally::default();
    for seed in 0..cases {
        let features = if seed % 2 == 0 { Features::Basic } else { Features::All };
        let mut case = Case::new(seed.into(), features);
        case.content["items"] = json!([{ "id": "a", "rarity": "rare" }, { "id": "b", "rarity": "rare" }]);
        declare_other_items(&mut case.content);
        let text = case.content.to_string();
        let _witness = Witness(&case);
        let bytes = lootb(&text);
        let content = Content::load(&bytes).unwrap();
        let sandbox = Sandbox::with("content/loot.json", &text);
        for table in &TABLES[1..] {
            let Ok(rolls) = rolls_by_state(&content, &[table, TABLES[2]]) else { continue };
            let by_rarity = sandbox.run(&format!("odds {table} --by rarity --format json"));
            let page = if by_rarity.code == Some(0) {
                by_rarity.json()
            } else {
                sandbox.json(&format!("odds {table}"))
            };
            compare(&page, &rolls, &mut tally);
        }
    }
    assert!(
        tally.first_rolls >= 2 * cases && tally.tight_ceilings >= cases / 5,
        "too little was compared: {tally:?}"
    );
}

fn compare(page: &Value, rolls: &[Outcomes], tally: &mut Tally) {
    let outcomes =
        page["sections"].as_array().unwrap().iter().flat_map(|each| each["outcomes"].as_array().unwrap());
    for outcome in outcomes.filter(|outcome| outcome.get("first_roll_pct").is_some()) {
        let items = match outcome["outcome"].as_str().unwrap() {
            "rare" => vec!["a", "b"],
            "No rarity" => vec!["c"],
            item => vec![item],
        };
        let hits = rolls[0].iter().filter(|((_, drops), _)| has_any(drops, &items));
        assert_close(&outcome["first_roll_pct"], hits.map(|(_, chance)| chance * 100.0).sum());
        tally.first_rolls += 1;

        let Some(promised) = outcome["certain_within_rolls"].as_u64() else { continue };
        let most = true_ceiling(rolls, &items);
        assert!(most.is_some_and(|most| most <= promised), "{outcome} can take {most:?} rolls");
        tally.tight_ceilings += u32::from(promised > 1 && most == Some(promised));
    }
}

const BANNERS: &str = "
pity:
  - { id: five, base_pct: 25, hard_at: 4, featured: { chance_pct: 50, guarantee_after: 1 } }
  - { id: four, base_pct: 25, hard_at: 3 }
tables:
  - { id: top, entries: [{ pity: five, featured: [{ item: phoenix }], item: griffin }] }
  - { id: pair, entries: [{ table: top, count_min: 2, count_max: 2 }] }
  - { id: one_or_two, entries: [{ table: top, count_min: 1, count_max: 2 }] }
  - { id: sometimes, entries: [{ table: top, chance_pct: 50 }] }
  - { id: tiers, entries: [{ pity: five, featured: [{ item: phoenix }], item: griffin, else: { pity: four, item: fox } }] }
  - { id: lucky, entries: [{ item: gem, chance_pct: 25, else: { pity: four, item: fox } }] }
  - { id: earned, entries: [{ pity: four, table: top }] }
  - { id: rivals, entries: [{ table: top }, { pity: five, item: owl }] }
";

/// Each rule's wins give items of their own, so its sentences can be read off the drops.
#[test]
fn a_rule_states_each_ceiling_that_the_runtime_keeps_and_no_other() {
    compare_claims(
        BANNERS,
        &["top", "pair", "one_or_two", "sometimes", "tiers", "lucky", "earned", "rivals"],
    );
}

#[test]
fn so_does_a_rule_that_another_resets_or_advances() {
    for link in ["reset_by", "advanced_by"] {
        let linked = BANNERS.replace("hard_at: 3 }", &format!("hard_at: 3, {link}: [five] }}"));
        compare_claims(&linked, &["tiers"]);
    }
}

fn compare_claims(yaml: &str, tables: &[&str]) {
    let bytes = lootb(yaml);
    let content = Content::load(&bytes).unwrap();
    let sandbox = Sandbox::with("content/loot.yaml", yaml);
    let claims: [(&str, &str, &[&str]); 4] = [
        ("five", "Here a win is certain", &["phoenix", "griffin", "owl"]),
        ("five", "Here a featured win is certain", &["phoenix"]),
        ("four", "Here a win is certain", &["fox"]),
        ("four", "A win under this rule or the five rule is certain", &["fox", "phoenix", "griffin"]),
    ];
    for &table in tables {
        let Ok(rolls) = rolls_by_state(&content, &[table]) else { panic!("{table} is too large") };
        let page = sandbox.json(&format!("odds {table}"));
        for (rule, claim, items) in claims {
            let sections = page["sections"].as_array().unwrap();
            let section = sections.iter().find(|section| section["heading"] == format!("The {rule} rule"));
            // In `earned`, a win under `four` gives no item of its own.
            let Some(section) = section.filter(|_| (table, rule) != ("earned", "four")) else { continue };
            let mut sentences = section["sentences"].as_array().unwrap().iter().filter_map(Value::as_str);
            let said = sentences.find_map(|sentence| sentence.strip_prefix(claim));
            let truth = true_ceiling(&rolls, items).map(|rolls| format!(" within {rolls} rolls."));
            assert_eq!(said, truth.as_deref(), "{table}, {rule}: {claim}");
        }
    }
}

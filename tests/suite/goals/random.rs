//! Goals in random content that uses pity, tokens, caps and picks together.

use std::collections::BTreeMap;

use lootc::{ChaCha8, Content, Generator};
use serde_json::{Value, json};

use super::assert_wait;
use super::brute_force::{Game, TooLarge};
use crate::support::{Sandbox, compile};
use crate::testing::seeded;

const ITEMS: [&str; 3] = ["a", "b", "c"];
const TABLES: [&str; 2] = ["outer", "inner"];

struct Writer {
    rng: ChaCha8,
    rules: Vec<Value>,
}

impl Writer {
    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.next_u32() as usize % choices.len()].clone()
    }

    fn one_in(&mut self, cases: u32) -> bool {
        self.rng.next_u32().is_multiple_of(cases)
    }

    fn content(seed: u64) -> Value {
        let mut writer = Self { rng: ChaCha8::new(seed), rules: Vec::new() };
        let runs_per_day = writer.one_of(&[None, None, Some(1), Some(2), Some(3)]);
        for index in 0..writer.one_of(&[1, 1, 2]) {
            let rule = writer.rule(index, runs_per_day.is_some());
            writer.rules.push(rule);
        }
        let tables = TABLES.map(|id| writer.table(id));
        let mut want = BTreeMap::new();
        for _ in 0..writer.one_of(&[1, 1, 2, 2, 3]) {
            want.insert(writer.one_of(&ITEMS), writer.one_of(&[1, 1, 2, 3]));
        }
        let second = json!({ "table": writer.one_of(&TABLES), "times": writer.one_of(&[0.0, 0.5, 1.0]) });
        let mut scenario =
            json!({ "id": "run", "minutes": 30, "sources": [{ "table": "outer", "times": 1 }, second] });
        if let Some(runs) = runs_per_day {
            scenario["runs_per_day"] = runs.into();
        }
        json!({
            "items": ITEMS.map(|id| json!({ "id": id })),
            "pity": writer.rules,
            "tables": tables,
            "scenarios": [scenario],
            "goals": [{ "id": "goal", "scenario": "run", "want": want }],
        })
    }

    fn rule(&mut self, index: usize, may_cap: bool) -> Value {
        let mut rule = json!({ "id": format!("rule{index}"), "base_pct": self.one_of(&[0, 25, 25, 50]) });
        if !self.one_in(4) {
            rule["hard_at"] = self.one_of(&[2, 3, 4]).into();
        }
        if self.one_in(3) {
            rule["featured"] = json!({ "chance_pct": self.one_of(&[25, 50]), "guarantee_after": 1 });
        }
        if self.one_in(4) {
            rule["tokens_to_choose"] = 2.into();
        }
        if may_cap && !self.one_in(3) {
            let instead = json!({ "item": self.one_of(&ITEMS) });
            rule["cap"] = json!({ "max": 1, "per": self.one_of(&["day", "session"]), "instead": instead });
        }
        if index > 0 && self.one_in(2) {
            rule[self.one_of(&["reset_by", "advanced_by"])] = json!(["rule0"]);
        }
        rule
    }

    fn table(&mut self, id: &str) -> Value {
        let entries: Vec<_> = (0..self.one_of(&[1, 1, 2])).map(|_| self.entry(id)).collect();
        json!({ "id": id, "entries": entries })
    }

    fn entry(&mut self, table: &str) -> Value {
        let mut entry = match self.one_of(&[0, 1, 2, 3, 4, 5]) {
            0 if table == "outer" => json!({ "table": "inner" }),
            1 => json!({ "one_of": self.options(&[2, 1, 1]) }),
            2 => json!({ "one_of": self.options(&[3, 1]), "prefer_unowned": true }),
            3 => json!({ "one_of": self.options(&[3, 1]), "unique": true }),
            _ => json!({ "item": self.one_of(&ITEMS) }),
        };
        if self.one_in(3) {
            entry["count"] = self.one_of(&["0-1", "1-2", "2", "1d2"]).into();
        }
        if self.one_in(2) {
            entry["chance_pct"] = self.one_of(&[25, 50, 100, 125]).into();
        } else {
            let rule = self.one_of(&self.rules.clone());
            entry["pity"] = rule["id"].clone();
            if rule.get("featured").is_some() {
                entry["featured"] = self.options(&[1]);
            }
        }
        if self.one_in(5) {
            entry["else"] = self.entry(table);
        }
        entry
    }

    fn options(&mut self, weights: &[u32]) -> Value {
        let first = self.one_of(&[0, 1, 2]);
        let option =
            |(position, weight)| json!({ "item": ITEMS[(first + position) % ITEMS.len()], "weight": weight });
        weights.iter().enumerate().map(option).collect()
    }
}

fn game<'c>(written: &'c Value, content: &'c Content<'c>) -> Game<'c> {
    let scenario = &written["scenarios"][0];
    let sources = scenario["sources"].as_array().unwrap().iter();
    let sources =
        sources.map(|source| (source["table"].as_str().unwrap(), source["times"].as_f64().unwrap()));
    let rules = written["pity"].as_array().unwrap().iter();
    let session_rules = rules.filter(|rule| rule["cap"]["per"] == "session");
    Game {
        content,
        sources: sources.filter(|(_, times)| *times > 0.0).collect(),
        want: serde_json::from_value(written["goals"][0]["want"].clone()).unwrap(),
        runs_per_day: scenario["runs_per_day"].as_u64().unwrap_or(1),
        session_rules: session_rules.map(|rule| rule["id"].as_str().unwrap().to_owned()).collect(),
        rolls: 0,
    }
}

/// Prints the content of the case that fails.
struct Witness<'c>(&'c Value);

impl Drop for Witness<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

#[test]
fn goals_agree_with_an_enumeration_of_the_runtime() {
    let cases = seeded(200).cases;
    let mut reached = 0;
    for seed in 0..cases {
        let written = Writer::content(seed.into());
        let _witness = Witness(&written);
        let compiled = compile(&written.to_string());
        let bytes = compiled.lootb().unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics()));
        let content = Content::load(&bytes).unwrap();
        let answer = match game(&written, &content).solve() {
            Ok(answer) => answer,
            Err(TooLarge) => continue,
        };
        let figures = &compiled.figures(0.0).unwrap()["goals"]["goal"];
        assert_eq!(figures["max"].as_u64(), answer.max, "{figures}");
        match answer.waiting[answer.waiting.len() - 1] {
            ..1e-15 => {
                assert_wait(figures, &answer.waiting);
                reached += 1;
            }
            0.999.. => assert!(figures["mean"].is_null() && figures["reason"].is_string(), "{figures}"),
            _ => {}
        }
    }
    assert!(reached >= cases / 3, "only {reached} goals could be compared");
}

#[test]
fn goals_agree_with_players_followed_through_the_runtime() {
    let mut reached = 0;
    for seed in 1_000..1_000 + seeded(20).cases {
        let written = Writer::content(seed.into());
        let _witness = Witness(&written);
        let ran = Sandbox::with("game.json", written.to_string())
            .run("sim goal game.json --times 1500 --format json");
        if ran.err.contains("out of reach") {
            continue;
        }
        let measured = &ran.exits(0).json()["goals"]["goal"];
        let [mean, exact, high] = [&measured["mean"], &measured["exact_mean"], &measured["interval"][1]]
            .map(|figure| figure.as_f64().unwrap());
        assert!((mean - exact).abs() <= 2.5 * (high - mean) + 0.01, "{measured}");
        reached += 1;
    }
    assert!(reached >= 10);
}

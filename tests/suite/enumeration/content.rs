//! Random content that uses every feature together. To add a feature, add its key to the method
//! that writes its kind of thing.
//!
//! Every draw must be decided by one of [`QUARTERS`](super::rolls): chances are multiples of 25 %
//! under every bonus, and weights and counts have 1, 2 or 4 equal cases.

use std::collections::BTreeSet;

use lootc::{ChaCha8, Generator};
use serde_json::{Value, json};

/// A table may nest those after it.
pub const TABLES: [&str; 3] = ["outer", "middle", "inner"];
const ITEMS: [&str; 3] = ["a", "b", "c"];
/// From this many failures on, no rule's chance changes.
pub const LAST_FAILURE: u64 = 3;
pub const LAST_FEATURED_MISS: u64 = 2;

/// What the attachments can come from. It has no pity.
const EXTRAS: &str = "extras";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Features {
    /// Tables, picks and pity, where the counters' joint behaviour gets most of the cases.
    Basic,
    /// Also dice, `unique`, `with`, several slopes, linked rules, rarities and tags.
    All,
}

pub struct Case {
    pub content: Value,
    pub bonus_pct: f64,
    /// Whether each link of the first table also gives its own [`marker`], so that its copies can be counted.
    pub is_marked: bool,
}

pub fn marker(entry: usize, depth: usize) -> String {
    format!("link_{entry}_{depth}")
}

impl Case {
    pub fn new(seed: u64, features: Features) -> Self {
        let mut writer =
            Writer { rng: ChaCha8::new(seed), features, rules: Vec::new(), wrappers: Vec::new() };
        for index in 0..writer.one_of(&[1, 1, 2, 2, 3]) {
            let rule = writer.rule(index);
            writer.rules.push(rule);
        }
        writer.link_rules();
        let is_marked = writer.one_in(2);
        let mut tables: Vec<Value> = (0..TABLES.len()).map(|level| writer.table(level)).collect();
        if is_marked {
            writer.mark(&mut tables[0]);
        }
        tables.append(&mut writer.wrappers);
        let scenario = writer.scenario();
        let bonus_pct = writer.one_of(&[0.0, 0.0, 100.0, 100.0, -100.0]);
        let mut content = json!({ "pity": writer.rules, "tables": tables, "scenarios": [scenario] });
        if features == Features::All {
            let extras =
                json!({ "id": EXTRAS, "entries": [{ "one_of": [{ "item": "p" }, { "item": "a" }] }] });
            content["tables"].as_array_mut().unwrap().push(extras);
            content["items"] = json!([
                { "id": "a", "rarity": "rare", "tags": ["x"], "value": 2 },
                { "id": "b", "rarity": "rare", "tags": ["x", "y"] },
                { "id": "c", "tags": ["y"] },
                { "id": "p", "rarity": "affix", "value": 7 },
            ]);
            declare_other_items(&mut content);
        }
        Self { content, bonus_pct, is_marked }
    }
}

/// Once one item is declared, all must be.
pub fn declare_other_items(content: &mut Value) {
    let text = content.to_string();
    let named: BTreeSet<_> =
        text.split(r#""item":""#).skip(1).filter_map(|rest| rest.split('"').next()).collect();
    let items = content["items"].as_array_mut().unwrap();
    for id in named {
        if items.iter().all(|item| item["id"] != id) {
            items.push(json!({ "id": id }));
        }
    }
}

struct Writer {
    rng: ChaCha8,
    features: Features,
    rules: Vec<Value>,
    /// Tables that give a marker and then a link's own reward.
    wrappers: Vec<Value>,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    /// Never among the basic features.
    fn adds_one_in(&mut self, cases: usize) -> bool {
        self.features == Features::All && self.one_in(cases)
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn rule(&mut self, index: usize) -> Value {
        let mut rule = json!({ "id": format!("rule{index}"), "base_pct": self.one_of(&[0, 0, 25, 25, 50]) });
        if !self.one_in(4) {
            rule["hard_at"] = self.one_of(&[2, 2, 3, 3, 4]).into();
        }
        if self.one_in(3) {
            rule["step_pct"] = 50.into();
            rule["after_failures"] = self.below(2).into();
        } else if self.adds_one_in(3) {
            let slopes = self.one_of(&[[(0, 25), (1, 50)], [(0, 25), (2, 0)], [(0, 0), (1, 50)]]);
            rule["steps"] =
                json!(slopes.map(|(after, step)| json!({ "after_failures": after, "step_pct": step })));
        }
        if self.one_in(3) {
            rule["featured"] = json!({ "chance_pct": self.one_of(&[0, 25, 50]) });
            if !self.one_in(4) {
                rule["featured"]["guarantee_after"] = self.one_of(&[1, 1, 2]).into();
            }
        }
        if self.one_in(6) {
            rule["tokens_to_choose"] = 5.into();
        }
        // Figures are before caps, so this is more than one roll can win.
        if self.one_in(6) {
            rule["cap"] = json!({ "max": 1000, "per": "day", "instead": { "item": "consolation" } });
        }
        rule
    }

    fn link_rules(&mut self) {
        for own in 0..self.rules.len() {
            let others: Vec<_> = (0..self.rules.len()).filter(|&other| other != own).collect();
            for other in others {
                if self.adds_one_in(2) {
                    let key = self.one_of(&["reset_by", "advanced_by"]);
                    self.rules[own][key] = json!([format!("rule{other}")]);
                }
            }
        }
    }

    fn attachments(&mut self) -> Value {
        self.one_of(&[
            json!([{ "item": "p" }]),
            json!([{ "item": "p", "chance_pct": 50 }]),
            json!([{ "item": "q", "count": 2 }, { "item": "p", "chance_pct": 25, "else": { "item": "q" } }]),
            json!([{ "item": "q", "count": "1d4 - 2" }]),
            json!([{ "table": EXTRAS }]),
        ])
    }

    fn table(&mut self, level: usize) -> Value {
        let most = if level == 0 { 3 } else { 2 };
        let entries: Vec<Value> = (0..=self.below(most)).map(|_| self.entry(level)).collect();
        json!({ "id": TABLES[level], "entries": entries })
    }

    fn entry(&mut self, level: usize) -> Value {
        let mut entry = self.reward(level, true);
        if self.one_in(3) {
            entry["chance_pct"] = self.one_of(&[0, 25, 50, 75, 100, 100, 125, 200]).into();
        } else {
            let rule = self.one_of(&self.rules.clone());
            entry["pity"] = rule["id"].clone();
            if rule.get("featured").is_some() && !self.one_in(3) {
                entry["featured"] = self.options(level);
            }
        }
        if self.one_in(4) {
            entry["bonus"] = false.into();
        }
        if entry.get("one_of").is_some() && self.one_in(6) {
            entry["prefer_unowned"] = true.into();
        }
        if self.one_in(3) {
            entry["else"] = self.entry(level);
        }
        entry
    }

    fn reward(&mut self, level: usize, may_pick: bool) -> Value {
        let deeper = &TABLES[level + 1..];
        let mut reward = match self.below(6) {
            0 | 1 if !deeper.is_empty() => json!({ "table": self.one_of(deeper) }),
            2 if may_pick => json!({ "one_of": self.options(level) }),
            _ => json!({ "item": self.one_of(&ITEMS) }),
        };
        if self.one_in(3) {
            let [min, max] = self.one_of(&[[0, 1], [1, 2], [2, 2], [2, 2], [3, 3]]);
            reward["count_min"] = min.into();
            reward["count_max"] = max.into();
        } else if self.adds_one_in(4) {
            reward["count"] = self.one_of(&["1d2", "1d4 - 2", "2d2 - 2", "2d2kh1"]).into();
        }
        // With a third option, the weights left could total 3.
        let options = reward["one_of"].as_array().into_iter().flatten();
        let has_two_at_most = (1..=2).contains(&options.filter(|option| option["weight"] != 0).count());
        if has_two_at_most && self.adds_one_in(1) {
            reward["unique"] = true.into();
            if reward.get("count").is_none() && reward.get("count_min").is_none() {
                reward["count"] = self.one_of(&["1-2", "2", "1d4 - 1"]).into();
            }
        }
        if self.adds_one_in(4) {
            reward["with"] = self.attachments();
        }
        reward
    }

    fn options(&mut self, level: usize) -> Value {
        let weights = self.one_of::<&[u32]>(&[&[1], &[1], &[1, 1], &[3, 1], &[2, 1, 1], &[1, 0, 1]]);
        let option = |&weight: &u32| {
            let mut option =
                if self.one_in(6) { json!({ "nothing": true }) } else { self.reward(level, false) };
            option["weight"] = weight.into();
            option
        };
        weights.iter().map(option).collect()
    }

    fn scenario(&mut self) -> Value {
        let source = |_| json!({ "table": self.one_of(&TABLES), "times": self.one_of(&[0.5, 1.0, 1.0, 1.25, 2.0, 3.0]) });
        let sources: Vec<Value> = (0..2).map(source).collect();
        json!({ "id": "run", "minutes": 30, "sources": sources })
    }

    fn mark(&mut self, table: &mut Value) {
        for (position, entry) in table["entries"].as_array_mut().unwrap().iter_mut().enumerate() {
            let mut next = Some(entry);
            let mut depth = 0;
            while let Some(link) = next {
                let marker = marker(position, depth);
                self.wrap(link, &marker);
                for option in link.get_mut("featured").and_then(Value::as_array_mut).into_iter().flatten() {
                    self.wrap(option, &marker);
                }
                next = link.get_mut("else");
                depth += 1;
            }
        }
    }

    /// Moves what an entry or option gives into a table of its own, beside the marker.
    fn wrap(&mut self, giver: &mut Value, marker: &str) {
        let keys = giver.as_object_mut().unwrap();
        keys.remove("nothing");
        let mut reward = serde_json::Map::new();
        for key in ["item", "table", "one_of", "prefer_unowned", "unique", "count", "count_min", "count_max"]
        {
            reward.extend(keys.remove_entry(key));
        }
        let mut entries = vec![json!({ "item": marker })];
        if !reward.is_empty() {
            entries.push(reward.into());
        }
        let id = format!("wrapper{}", self.wrappers.len());
        self.wrappers.push(json!({ "id": id, "entries": entries }));
        giver["table"] = id.into();
    }
}

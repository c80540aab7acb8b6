//! Random content in two spellings at once: with parameters, and written out for one set of values.
//! The second follows the documented contract alone, and shares no code with the compiler.

use lootc::{Generator, Pcg32};
use serde_json::{Value, json};

const TIERS: [&str; 3] = ["easy", "fair", "hard"];
const LEVELS: u32 = 12;
const REMOVED: &str = "ash";
const DOUBLED: &str = "bone";
const ITEMS: [&str; 6] = [REMOVED, DOUBLED, "clay", "dew", "elm", "fur"];

/// The same thing with parameters and without.
pub struct Pair<Plain = Value> {
    pub varying: Value,
    pub plain: Plain,
}

#[derive(Clone, Copy)]
pub struct Values {
    pub level: u32,
    tier: usize,
    pub lamp: bool,
    pub event: bool,
}

impl Values {
    pub fn tier(self) -> &'static str {
        TIERS[self.tier]
    }

    /// Parameters that have these values by default.
    pub fn as_defaults(self) -> Value {
        json!([
            { "id": "level", "min": 1, "max": LEVELS, "default": self.level },
            { "id": "tier", "values": TIERS, "default": self.tier() },
            { "id": "lamp", "default": self.lamp },
            { "id": "event", "default": self.event },
        ])
    }
}

/// What may be written at some point of a table.
#[derive(Clone, Copy)]
struct Site {
    /// The patch applies here, and `inner` may be rolled.
    is_outer_table: bool,
    is_attached: bool,
    /// How many more picks and links of `else` may nest.
    room: u32,
}

pub struct Author {
    rng: Pcg32,
    pub values: Values,
}

impl Author {
    pub fn new(seed: u64) -> Self {
        let mut rng = Pcg32::new(seed);
        let values = Values {
            level: 1 + rng.next_u32() % LEVELS,
            tier: rng.next_u32() as usize % TIERS.len(),
            lamp: rng.next_u32().is_multiple_of(2),
            event: rng.next_u32().is_multiple_of(2),
        };
        Self { rng, values }
    }

    /// The table `top` extends `base`. Both are patched during the event, and may roll `inner`, which is not.
    pub fn content(&mut self) -> Pair {
        let outer = Site { is_outer_table: true, is_attached: false, room: 2 };
        let inner = self.entries(Site { is_outer_table: false, is_attached: true, room: 1 });
        let base = self.entries(outer);
        let own = self.entries(outer);
        let gold = self.number(5, 40);
        let xp = self.number(0, 30);
        let added = json!({ "item": "gift", "chance_pct": 40 });
        let pity = json!([{ "id": "luck", "base_pct": 30, "hard_at": 3, "featured": { "chance_pct": 50 } }]);

        let mut all = [base.plain, own.plain].concat();
        all.extend(self.values.event.then(|| added.clone()));
        let varying = json!({
            "params": Values { level: 1, tier: 0, lamp: false, event: false }.as_defaults(),
            "pity": pity,
            "tables": [
                { "id": "inner", "entries": inner.varying },
                { "id": "base", "gold_min": 5, "gold_max": gold.varying, "entries": base.varying },
                { "id": "top", "extends": "base", "xp_base": xp.varying, "entries": own.varying },
            ],
            "items": ITEMS.iter().chain(&["gift"]).map(|id| json!({ "id": id })).collect::<Value>(),
            "patches": [{
                "id": "feast", "when": "event", "tables": ["base"], "add": [added],
                "remove": [{ "item": REMOVED }], "scale": [{ "item": DOUBLED, "factor": 2 }],
            }],
        });
        let plain = json!({
            "pity": pity,
            "tables": [
                { "id": "inner", "entries": inner.plain },
                { "id": "top", "gold_min": 5, "gold_max": gold.plain, "xp_base": xp.plain, "entries": all },
            ],
        });
        Pair { varying, plain }
    }

    fn between(&mut self, min: u32, max: u32) -> u32 {
        min + self.rng.next_u32() % (max - min + 1)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.between(1, odds) == 1
    }

    /// Its text, and whether it holds.
    fn condition(&mut self, room: u32) -> (String, bool) {
        let Values { level, tier, lamp, .. } = self.values;
        let threshold = self.between(2, LEVELS - 1);
        match self.between(0, if room == 0 { 5 } else { 8 }) {
            0 => ("lamp".into(), lamp),
            1 => (format!("level >= {threshold}"), level >= threshold),
            2 => (format!("level < {threshold}"), level < threshold),
            3 => (format!("level != {threshold}"), level != threshold),
            4 => ("tier <= fair".into(), tier <= 1),
            5 => ("tier in (easy, hard)".into(), tier != 1),
            joint => {
                let (first, first_holds) = self.condition(room - 1);
                let (second, second_holds) = self.condition(room - 1);
                match joint {
                    6 => (format!("({first}) and ({second})"), first_holds && second_holds),
                    7 => (format!("({first}) or ({second})"), first_holds || second_holds),
                    _ => (format!("not ({first})"), !first_holds),
                }
            }
        }
    }

    /// At least `min`. A fixed one is above 0, and only a formula passes `max`.
    fn number(&mut self, min: u32, max: u32) -> Pair<u32> {
        let Values { level, tier, lamp, .. } = self.values;
        let low = self.between(min, max);
        let high = self.between(min.max(1), max);
        let (varying, plain) = match self.between(0, 5) {
            0 => {
                let lookup = json!({ "by": "tier", "values": { "fair": low }, "otherwise": high });
                (lookup, if tier == 1 { low } else { high })
            }
            1 => {
                let later = self.number(min, max);
                let lookup = json!({ "by": "level", "values": { "1": low, "6": later.varying } });
                (lookup, if level < 6 { low } else { later.plain })
            }
            2 => {
                let formula = json!({ "formula": format!("{low} + floor(level / 4) + 2 * lamp") });
                (formula, low + level / 4 + 2 * u32::from(lamp))
            }
            _ => (json!(high), high),
        };
        Pair { varying, plain }
    }

    fn entries(&mut self, site: Site) -> Pair<Vec<Value>> {
        let entries: Vec<_> = (0..self.between(1, 3)).map(|_| self.entry(site)).collect();
        let varying = entries.iter().map(|entry| entry.varying.clone()).collect();
        Pair { varying, plain: entries.into_iter().filter_map(|entry| entry.plain).collect() }
    }

    /// An entry that does not hold gives way to its `else`.
    fn entry(&mut self, site: Site) -> Pair<Option<Value>> {
        let mut entry = self.reward(site);
        if !site.is_attached && self.one_in(6) {
            entry.set("pity", Pair::same("luck"));
            entry.set("featured", self.options(Site { room: 0, ..site }));
        } else {
            let chance = self.number(0, 110);
            entry.set("chance_pct", self.scaled(chance, &entry, site));
        }
        if self.one_in(5) {
            entry.set("bonus", Pair::same(false));
        }
        let holds = self.add_condition(&mut entry, site);
        let mut otherwise = None;
        if site.room > 0 && self.one_in(3) {
            let next = self.entry(Site { room: site.room - 1, ..site });
            entry.varying["else"] = next.varying;
            otherwise = next.plain;
        }
        if let Some(next) = &otherwise {
            entry.plain["else"] = next.clone();
        }
        Pair { varying: entry.varying, plain: if holds { Some(entry.plain) } else { otherwise } }
    }

    /// A pick with no weight left gives nothing.
    fn options(&mut self, site: Site) -> Pair {
        let mut varying = Vec::new();
        let mut plain = Vec::new();
        for _ in 0..self.between(1, 4) {
            let mut option = self.reward(site);
            let weight = self.number(0, 6);
            option.set("weight", self.scaled(weight, &option, site));
            if self.add_condition(&mut option, site) && option.plain["weight"] != 0 {
                plain.push(option.plain);
            }
            varying.push(option.varying);
        }
        if plain.is_empty() {
            plain.push(json!({ "nothing": true }));
        }
        Pair { varying: varying.into(), plain: plain.into() }
    }

    fn reward(&mut self, site: Site) -> Pair {
        let mut reward = Pair::same(json!({}));
        match self.between(0, 5) {
            0 | 1 if site.room > 0 => {
                reward.set("one_of", self.options(Site { room: 0, ..site }));
                reward.set("unique", Pair::same(self.one_in(2)));
                reward.set("prefer_unowned", Pair::same(!site.is_attached && self.one_in(4)));
            }
            2 if site.is_outer_table && !site.is_attached => reward.set("table", Pair::same("inner")),
            _ => reward.set("item", Pair::same(ITEMS[self.between(0, 5) as usize])),
        }
        self.add_count(&mut reward);
        if !site.is_attached && self.one_in(6) {
            let with = self.entries(Site { is_attached: true, room: 0, ..site });
            reward.varying["with"] = with.varying;
            if !with.plain.is_empty() {
                reward.plain["with"] = with.plain.into();
            }
        }
        reward
    }

    fn add_count(&mut self, reward: &mut Pair) {
        match self.between(0, 7) {
            0 => reward.set("count", Pair::same("1d3 - 1")),
            1 => {
                let varying = json!({ "by": "lamp", "values": { "true": "2d2", "false": "2-4" } });
                reward.set(
                    "count",
                    Pair { varying, plain: json!(if self.values.lamp { "2d2" } else { "2-4" }) },
                );
            }
            2 => {
                let most = self.number(1, 2);
                reward.set("count_max", Pair { varying: most.varying, plain: json!(most.plain) });
            }
            _ => {}
        }
    }

    fn is_patched(&self, node: &Pair, item: &str, site: Site) -> bool {
        site.is_outer_table && self.values.event && node.varying["item"] == item
    }

    fn scaled(&self, share: Pair<u32>, node: &Pair, site: Site) -> Pair {
        let factor = if self.is_patched(node, DOUBLED, site) { 2 } else { 1 };
        Pair { varying: share.varying, plain: json!(share.plain * factor) }
    }

    /// Returns whether the entry or option holds.
    fn add_condition(&mut self, node: &mut Pair, site: Site) -> bool {
        let mut holds = true;
        if self.one_in(2) {
            let (text, it_holds) = self.condition(2);
            node.varying["when"] = text.into();
            holds = it_holds;
        }
        holds && !self.is_patched(node, REMOVED, site)
    }
}

impl Pair {
    fn same(value: impl Into<Value>) -> Self {
        let value = value.into();
        Self { varying: value.clone(), plain: value }
    }

    fn set(&mut self, key: &str, value: Self) {
        self.varying[key] = value.varying;
        self.plain[key] = value.plain;
    }
}

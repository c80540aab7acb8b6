//! Items, tables, profiles and pity rules.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::{Catalog, Meta, Reference, Refers};
use crate::model::authored::Period;
use crate::model::{Id, Kind};
use crate::runtime::limits::CERTAIN;
use crate::runtime::pity::Ramp;
use crate::runtime::profile::{self, Factor};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Item {
    /// False for a free name, which exists only because something uses it.
    pub declared: bool,
    pub name: Option<Box<str>>,
    pub rarity: Option<Box<str>>,
    pub tags: Vec<Box<str>>,
    pub value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

/// Both ends are included, and `min <= max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Band {
    pub min: u32,
    pub max: u32,
}

impl Band {
    pub const ONE: Self = Self { min: 1, max: 1 };

    pub fn mean(self) -> f64 {
        (f64::from(self.min) + f64::from(self.max)) / 2.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Table {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    pub gold: Band,
    pub xp_base: u32,
    pub entries: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub odds: Odds,
    pub bonus: bool,
    #[serde(flatten)]
    pub reward: Reward,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub featured: Option<Box<Pick>>,
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Box<Entry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Odds {
    #[serde(rename = "chance_billionths")]
    Flat(u64),
    Pity(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reward {
    #[serde(flatten)]
    pub target: Target,
    pub count: Band,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    #[serde(serialize_with = "as_true")]
    Nothing,
    Item(Id),
    Table(Id),
    #[serde(rename = "one_of")]
    Pick(Box<Pick>),
}

fn as_true<S: Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pick {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    pub prefer_unowned: bool,
    /// At least one has a positive weight.
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub weight: u32,
    #[serde(flatten)]
    pub reward: Reward,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

impl Pick {
    pub fn total(&self) -> u32 {
        self.options.iter().map(|option| option.weight).sum()
    }

    fn winnable(&self) -> impl Iterator<Item = &Reward> {
        self.options.iter().filter(|option| option.weight > 0).map(|option| &option.reward)
    }

    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.options.iter().for_each(|option| option.reward.each_reference(visit));
    }
}

impl Reward {
    pub const NOTHING: Self = Self { target: Target::Nothing, count: Band::ONE };
}

impl Refers for Reward {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        match &self.target {
            Target::Nothing => {}
            Target::Item(id) => visit((Kind::Item, id)),
            Target::Table(id) => visit((Kind::Table, id)),
            Target::Pick(pick) => pick.each_reference(visit),
        }
    }
}

impl Entry {
    /// What a success of this entry itself can give.
    fn winnable(&self) -> impl Iterator<Item = &Reward> {
        let own = (self.odds != Odds::Flat(0)).then_some(&self.reward);
        own.into_iter().chain(self.featured.iter().flat_map(|pick| pick.winnable()))
    }

    /// This entry, then each `else` in turn.
    pub fn chain(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(Some(self), |entry| entry.otherwise.as_deref())
    }
}

impl Table {
    /// Every entry, those under `else` included.
    pub fn links(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flat_map(Entry::chain)
    }
}

impl Refers for Entry {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        for link in self.chain() {
            if let Odds::Pity(rule) = &link.odds {
                visit((Kind::Pity, rule));
            }
            link.featured.iter().for_each(|pick| pick.each_reference(visit));
            link.reward.each_reference(visit);
        }
    }
}

impl Refers for Table {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.entries.iter().for_each(|entry| entry.each_reference(visit));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Profile {
    #[serde(flatten, serialize_with = "profile_fields")]
    pub rules: profile::Profile,
    #[serde(rename = "chance_cap_billionths")]
    pub chance_cap: u64,
    pub revision: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            rules: profile::Profile::default(),
            chance_cap: 10 * u64::from(CERTAIN),
            revision: None,
            meta: None,
        }
    }
}

impl Factor {
    pub fn to_f64(self) -> f64 {
        let [whole, a, b, c] = self.0;
        format!("{whole}.{a:09}{b:09}{c:09}").parse().unwrap_or_default()
    }
}

fn profile_fields<S: Serializer>(rules: &profile::Profile, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([
        ("xp_band_min_pct", rules.xp_min.to_f64()),
        ("xp_band_max_pct", rules.xp_max.to_f64()),
        ("drop_bonus_cap_pct", rules.drop_bonus_cap.pct()),
    ])
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pity {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    #[serde(flatten, serialize_with = "ramp_fields")]
    pub ramp: Ramp,
    #[serde(rename = "advertised_billionths")]
    pub advertised: Option<u32>,
    pub cap: Option<Cap>,
    pub tokens_to_choose: Option<u32>,
    pub featured: Option<Featured>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

fn ramp_fields<S: Serializer>(ramp: &Ramp, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([
        ("base_billionths", Some(ramp.base)),
        ("step_billionths", Some(ramp.step)),
        ("after_failures", Some(ramp.after_failures)),
        ("hard_at", ramp.hard_at),
    ])
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cap {
    pub max: u32,
    pub per: Period,
    pub instead: Reward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Featured {
    #[serde(rename = "chance_billionths")]
    pub chance: u32,
    pub guarantee_after: Option<u32>,
}

impl Refers for Pity {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.cap.iter().for_each(|cap| cap.instead.each_reference(visit));
    }
}

impl Catalog {
    /// For each rule with tokens, the items that its wins can give, through picks and nested tables.
    pub fn token_choices(&self) -> FxHashMap<&Id, BTreeSet<&Id>> {
        let mut rewards = FxHashMap::<_, Vec<_>>::default();
        for link in self.tables.values().flat_map(Table::links) {
            if let Odds::Pity(rule) = &link.odds
                && self.pity[rule].tokens_to_choose.is_some()
            {
                rewards.entry(rule).or_default().extend(link.winnable());
            }
        }
        rewards.into_iter().map(|(rule, rewards)| (rule, self.items_within(rewards))).collect()
    }

    fn items_within<'c>(&'c self, mut pending: Vec<&'c Reward>) -> BTreeSet<&'c Id> {
        let (mut items, mut tables) = (BTreeSet::new(), BTreeSet::new());
        while let Some(reward) = pending.pop() {
            match &reward.target {
                _ if reward.count.max == 0 => {}
                Target::Item(item) => drop(items.insert(item)),
                Target::Table(table) if tables.insert(table) => {
                    pending.extend(self.tables[table].links().flat_map(Entry::winnable))
                }
                Target::Pick(pick) => pending.extend(pick.winnable()),
                Target::Table(_) | Target::Nothing => {}
            }
        }
        items
    }
}

impl Refers for Item {}
impl Refers for Profile {}

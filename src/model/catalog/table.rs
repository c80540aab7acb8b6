//! Tables, their entries and their picks.
//!
//! The same types serve a plain table and a *template*: the table for all values of the parameters. Only in
//! a template is a `when` or a `varying_…` field ever set, and the plain field beside it then holds the
//! largest value that it can take, which is what limits are checked against.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Meta;
use super::condition::Condition;
use super::lookup::{Lookup, Number};
use crate::model::dice::Dice;
use crate::model::{Id, Kind};
use crate::runtime::limits::CERTAIN;

/// Both ends are included, and `min <= max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Band {
    pub min: u32,
    pub max: u32,
}

impl Band {
    pub const ONE: Self = Self { min: 1, max: 1 };

    /// An inverted band collapses to its minimum. Both ends are within the limit on amounts.
    pub fn between(min: u64, max: u64) -> Self {
        Self { min: min as u32, max: max.max(min) as u32 }
    }

    pub fn mean(self) -> f64 {
        (f64::from(self.min) + f64::from(self.max)) / 2.0
    }
}

/// In a catalog, this is the plain table under the catalog's own values of the parameters.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Table {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    pub gold: Band,
    pub xp_base: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub varying_pay: Option<Box<VaryingPay>>,
    pub entries: Arc<[Entry]>,
    /// Set when the table itself reads a parameter. This is what ships.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<Arc<Table>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VaryingPay {
    pub gold_min: Number,
    pub gold_max: Number,
    pub xp_base: Number,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Arc<Condition>>,
    #[serde(flatten)]
    pub trigger: Trigger,
    /// In billionths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub varying_chance: Option<Arc<Lookup>>,
    pub bonus: bool,
    #[serde(flatten)]
    pub reward: Reward,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub featured: Option<Box<Pick>>,
    /// Rolled for each stack that a copy gives, and attached to it.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub with: Box<[Entry]>,
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Box<Entry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
    #[serde(skip)]
    pub origin: Origin,
}

/// Where an entry or an option was written. Compiled content does not keep it, and it makes no two entries differ.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The table that it is inherited from, or the patch that adds it; `None` for a table's own.
    pub definition: Option<Arc<(Kind, Id)>>,
    /// Its position in the list there; `None` for a weighted table, all of which is one entry.
    pub position: Option<u32>,
    /// How many `else` keys lead to it from that position.
    pub else_depth: u8,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    #[serde(rename = "chance_billionths")]
    Flat(u64),
    Pity(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reward {
    #[serde(flatten)]
    pub target: Target,
    /// With `dice`, the lowest and highest that they come to. Otherwise every count in it is as likely.
    pub count: Band,
    /// A total below 0 counts as 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Arc<Dice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub varying_count: Option<Arc<VaryingCount>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VaryingCount {
    pub min: Number,
    pub max: Number,
    /// 0 where the count is the band, and otherwise which of `dice` is rolled, from 1.
    pub which_dice: Number,
    pub dice: Vec<Arc<Dice>>,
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pick {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    pub prefer_unowned: bool,
    /// The picks of one copy never repeat an option.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unique: bool,
    /// At least one has a positive weight.
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Arc<Condition>>,
    pub weight: u32,
    /// On the same scale as the other options' weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub varying_weight: Option<Arc<Lookup>>,
    #[serde(flatten)]
    pub reward: Reward,
    /// Rolled for each stack that the option gives, and attached to it.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub with: Box<[Entry]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
    #[serde(skip)]
    pub origin: Origin,
}

fn as_true<S: Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}

impl Table {
    /// The table for all values of the parameters.
    pub fn as_shipped(&self) -> &Self {
        self.template.as_deref().unwrap_or(self)
    }

    /// Every entry, those under `else` included.
    pub fn links(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flat_map(Entry::chain)
    }
}

impl Entry {
    /// One that takes the bonus, and has nothing else.
    pub fn new(trigger: Trigger, reward: Reward) -> Self {
        Self {
            when: None,
            trigger,
            varying_chance: None,
            bonus: true,
            reward,
            featured: None,
            with: Box::default(),
            otherwise: None,
            meta: None,
            origin: Origin::default(),
        }
    }

    /// Whether, wherever its `when` holds, it leaves nothing to its `else`.
    pub fn is_certain(&self) -> bool {
        self.varying_chance.is_none()
            && matches!(self.trigger, Trigger::Flat(chance) if chance >= CERTAIN.into())
    }

    /// This entry, then each `else` in turn.
    pub fn chain(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(Some(self), |entry| entry.otherwise.as_deref())
    }
}

impl Reward {
    pub const NOTHING: Self = Self::new(Target::Nothing, Band::ONE);

    pub const fn new(target: Target, count: Band) -> Self {
        Self { target, count, dice: None, varying_count: None }
    }
}

impl Pick {
    pub fn total(&self) -> u32 {
        self.options.iter().map(|option| option.weight).sum()
    }

    /// Whether its weights must be worked out for each roll.
    pub fn varies(&self) -> bool {
        self.options.iter().any(|option| option.when.is_some() || option.varying_weight.is_some())
    }
}

impl Choice {
    pub fn new(weight: u32, reward: Reward) -> Self {
        Self {
            when: None,
            weight,
            varying_weight: None,
            reward,
            with: Box::default(),
            meta: None,
            origin: Origin::default(),
        }
    }
}

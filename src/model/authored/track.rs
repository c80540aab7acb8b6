use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::{Common, Count, Notes, Pairs, Shape};
use crate::model::Id;
use crate::tree::Value;

/// An upgrade that is bought level by level.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Track {
    /// The name that levels are saved under. Changing it breaks saves.
    pub id: Id,
    /// A short name that the game can buy it by. No other track may have it.
    pub key: Option<Id>,
    /// The item that pays for it.
    pub currency: Id,
    /// The highest level. Players start at 0.
    #[schemars(range(min = 1, max = 10_000))]
    pub max_level: u32,
    /// What each level costs: a curve's id, or a curve without an id.
    pub cost: Cost,
    /// Further prices of each level, in other currencies. A purchase pays them all or none.
    #[serde(default)]
    #[schemars(skip_serializing)]
    pub also: Vec<Price>,
    /// Levels of other tracks that are needed before this one's first, such as `{ forge: 2 }`.
    #[serde(default)]
    #[schemars(with = "std::collections::BTreeMap<String, Count>", skip_serializing)]
    pub requires: Pairs<Count>,
    /// What each level gives: `base` and `per_level`, or listed `values`.
    pub effect: Option<Effect>,
    #[serde(flatten)]
    pub common: Common,
}

/// What each level costs in one more currency.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Price {
    /// The item that pays for it.
    pub currency: Id,
    /// A curve's id, or a curve without an id.
    pub cost: Cost,
    #[serde(flatten)]
    pub _notes: Notes,
}

#[derive(Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum Cost {
    Named(Id),
    Inline(InlineCurve),
}

/// A curve that only this track uses.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct InlineCurve {
    #[serde(flatten)]
    pub shape: Shape,
    #[serde(flatten)]
    pub _notes: Notes,
}

/// A number for each level, from level 0.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Effect {
    /// The effect at level 0. Default 0.
    #[schemars(with = "f64", default, skip_serializing)]
    pub base: Option<f64>,
    /// What each level adds. Default 0.
    #[schemars(with = "f64", default, skip_serializing)]
    pub per_level: Option<f64>,
    /// The effect at each level from 0, so one more value than `max_level`.
    pub values: Option<Vec<f64>>,
}

impl Track {
    /// Its own, then each under `also`.
    pub fn costs(&self) -> impl Iterator<Item = &Cost> {
        std::iter::once(&self.cost).chain(self.also.iter().map(|price| &price.cost))
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cost = match &Value::deserialize(deserializer)? {
            curve @ Value::Map(_) => InlineCurve::deserialize(curve).map(Self::Inline),
            id => Id::deserialize(id).map(Self::Named),
        };
        cost.map_err(D::Error::custom)
    }
}

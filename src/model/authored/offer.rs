use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::{Common, Count};
use crate::model::Id;
use crate::tree::Value;

/// A reward screen: a few distinct items, equally likely, of which the player takes one.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Offer {
    /// The name that game code uses.
    pub id: Id,
    /// The items that can be shown.
    #[schemars(length(min = 1))]
    pub pool: Vec<Id>,
    /// How many items are shown. Default 3.
    #[schemars(with = "Count", default, skip_serializing, range(min = 1))]
    pub choices: Option<Count>,
    /// Bans in each run: a number, or the id of the track whose effect grants them.
    pub ban_tokens: Option<Tokens>,
    /// Rerolls in each run: a number, or the id of the track whose effect grants them.
    pub reroll_tokens: Option<Tokens>,
    /// The items shown once bans have emptied the pool.
    #[serde(default)]
    pub fallback: Vec<Id>,
    #[serde(flatten)]
    pub common: Common,
}

#[derive(Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum Tokens {
    Fixed(Count),
    Track(#[schemars(with = "String")] Id),
}

impl<'de> Deserialize<'de> for Tokens {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match &Value::deserialize(deserializer)? {
            Value::Text(track) => Ok(Self::Track(Id::new(track))),
            number => Count::deserialize(number).map(Self::Fixed).map_err(D::Error::custom),
        }
    }
}

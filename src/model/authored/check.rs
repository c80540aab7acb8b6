use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::{Common, Expression, Notes};
use crate::model::Id;
use crate::tree::{Key, Value};

/// A dice roll against a number or other dice, with named outcomes.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Check {
    /// The name that game code uses.
    pub id: Id,
    /// Dice such as `4d6kh3 + 2`, or a mapping of skill names to dice.
    pub roll: Side,
    /// Dice or a number, or a mapping of difficulty names to either. Default 0.
    #[schemars(with = "Side", default, skip_serializing)]
    pub against: Option<Side>,
    /// The first that matches is the result. End with one that has no bounds.
    #[schemars(length(min = 1, max = 1000))]
    pub outcomes: Vec<Outcome>,
    #[serde(flatten)]
    pub common: Common,
}

#[derive(Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum Side {
    One(Expression),
    Ladder(#[schemars(with = "std::collections::BTreeMap<String, Expression>")] Vec<(Key, Expression)>),
}

/// A named result. The margin is the roll less what it is against, and bounds include their ends.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Outcome {
    /// Its name. Several outcomes may share one.
    pub name: Id,
    /// The lowest margin that matches.
    pub margin_min: Option<i64>,
    /// The highest margin that matches.
    pub margin_max: Option<i64>,
    /// The lowest roll that matches, such as 20 for a natural 20.
    pub roll_min: Option<i64>,
    /// The highest roll that matches.
    pub roll_max: Option<i64>,
    #[serde(flatten)]
    pub notes: Notes,
}

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let dice = |value: &Value| Expression::deserialize(value).map_err(D::Error::custom);
        match Value::deserialize(deserializer)? {
            Value::Map(rungs) => {
                let rungs = rungs.into_iter().map(|(name, value)| Ok((name, dice(&value)?)));
                rungs.collect::<Result<_, _>>().map(Self::Ladder)
            }
            one => dice(&one).map(Self::One),
        }
    }
}

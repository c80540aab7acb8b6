use schemars::JsonSchema;
use serde::Deserialize;

use super::{Common, Label};
use crate::model::Id;

/// Something a player can get. Once one item is declared, all must be, which catches typos.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Item {
    /// The name that tables and game code use.
    pub id: Id,
    /// The name players see.
    pub name: Option<Label>,
    /// Its rarity, in your own words.
    pub rarity: Option<Label>,
    /// Labels for game code to filter by.
    #[serde(default)]
    pub tags: Vec<Label>,
    /// Its worth in gold, which goes into each table's `expected_value`.
    #[schemars(range(min = 0, max = 9_007_199_254_740_991_u64))]
    pub value: Option<f64>,
    #[serde(flatten)]
    pub common: Common,
}

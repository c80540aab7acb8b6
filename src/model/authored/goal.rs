use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Common, Count, Given, Pairs};
use crate::model::Id;

/// What a new player wants from a table or a scenario. Its figures say how long that takes.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Goal {
    /// Its name.
    pub id: Id,
    /// The table that is rolled until the goal is met.
    pub table: Option<Id>,
    /// The scenario that is run until the goal is met.
    pub scenario: Option<Id>,
    /// How many of each item, such as `{ hero: 7 }`. All of them are needed.
    #[schemars(with = "BTreeMap<String, Count>")]
    pub want: Pairs<Count>,
    /// What one roll or run costs, in any unit.
    #[schemars(range(min = 0, max = 9_007_199_254_740_991_u64))]
    pub price: Option<f64>,
    /// Values for parameters, such as `{ level: 20 }`.
    #[serde(default)]
    #[schemars(skip_serializing)]
    pub given: Given,
    /// The player's drop bonus, in percent.
    pub drop_bonus_pct: Option<f64>,
    #[serde(flatten)]
    pub common: Common,
}

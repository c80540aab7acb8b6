use schemars::JsonSchema;
use serde::Deserialize;

use super::{Common, Count, Given, Notes};
use crate::model::Id;

/// One typical run, which turns odds into time and income into progress.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Scenario {
    /// Its name.
    pub id: Id,
    /// How long the run takes, in minutes.
    #[schemars(range(min = 0.001, max = 2_000_000_000))]
    pub minutes: f64,
    /// The player's drop bonus during the run, in percent.
    pub drop_bonus_pct: Option<f64>,
    /// Values for parameters, such as `{ level: 20 }`.
    #[serde(default)]
    #[schemars(skip_serializing)]
    pub given: Given,
    /// How many runs a player makes in a day. Pity caps then count, and a session is one run.
    #[schemars(range(min = 1, max = 100_000))]
    pub runs_per_day: Option<u32>,
    /// What the run pays.
    pub sources: Vec<ScenarioSource>,
    #[serde(flatten)]
    pub common: Common,
}

/// A `table` that is rolled, or an `item` that is paid outright.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[schemars(rename = "Source")]
pub struct ScenarioSource {
    /// The table that is rolled.
    pub table: Option<Id>,
    /// The item that is paid: `count` of it, or a `curve`'s value at a `level`.
    pub item: Option<Id>,
    /// How often in a run. Default 1. A fraction is the chance of one more.
    #[schemars(with = "f64", default, skip_serializing, range(min = 0, max = 2_000_000_000))]
    pub times: Option<f64>,
    /// How many of the item. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count: Option<Count>,
    /// The curve that says how many of the item.
    pub curve: Option<Id>,
    /// The level at which the curve is read.
    #[schemars(range(max = 10_000))]
    pub level: Option<u32>,
    /// Values for parameters, such as `{ level: 20 }`. They go before the scenario's own.
    #[serde(default)]
    #[schemars(skip_serializing)]
    pub given: Given,
    #[serde(flatten)]
    pub notes: Notes,
}

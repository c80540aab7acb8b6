use schemars::JsonSchema;
use serde::Deserialize;

use super::scalar::Label;
use super::varying::Given;
use crate::tree::Value;

// What every definition, entry and option may carry.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Notes {
    /// Free text for your team. It changes nothing.
    pub note: Option<Label>,
    /// Any data of your own. It is kept in the JSON export.
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub meta: Option<Box<Value>>,
    /// Rules to silence here, such as `[never-drops]`.
    #[serde(default)]
    #[expect(
        dead_code,
        reason = "read from the value tree, so that it also covers findings on broken definitions"
    )]
    allow: Box<[String]>,
}

impl Notes {
    /// Whether deleting their bearer would lose something that the team wrote.
    pub fn are_worth_keeping(&self) -> bool {
        self.note.is_some() || self.meta.is_some()
    }
}

// What every definition may carry.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Common {
    #[serde(flatten)]
    pub notes: Notes,
    /// Your intent as tests: figures that must stay within bounds.
    #[serde(default)]
    pub expect: Vec<Expectation>,
}

/// Bounds on one of this definition's figures.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Expectation {
    /// The figure's path within this definition, such as `items.relic.chance_pct`.
    pub stat: String,
    /// The lowest value that passes.
    pub min: Option<f64>,
    /// The highest value that passes.
    pub max: Option<f64>,
    /// Values for parameters, such as `{ level: 20 }`. The others have their defaults.
    #[serde(default)]
    #[schemars(skip_serializing)]
    pub given: Given,
    /// Why this matters. It is shown when the test fails.
    pub note: Option<Label>,
}

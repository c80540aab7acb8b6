use schemars::JsonSchema;
use serde::Deserialize;

use super::Common;
use crate::model::Id;
use crate::tree::Value;

/// Something that the game tells each roll: a whole number from `min` to `max`, a choice of `values`, or a flag.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Param {
    /// The name that conditions, formulas and game code use: letters, digits and `_`.
    pub id: Id,
    /// The lowest value of a number.
    #[schemars(range(min = -2_000_000_000, max = 2_000_000_000))]
    pub min: Option<i64>,
    /// The highest value of a number.
    #[schemars(range(min = -2_000_000_000, max = 2_000_000_000))]
    pub max: Option<i64>,
    /// The values of a choice, from lowest to highest.
    #[schemars(length(min = 1, max = 65_536))]
    pub values: Option<Vec<Id>>,
    /// Its value when the game gives none. By default the lowest, the first, or false.
    #[schemars(schema_with = "any_value", default, skip_serializing)]
    pub default: Option<Value>,
    #[serde(flatten)]
    pub common: Common,
}

fn any_value(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "type": ["integer", "string", "boolean"] })
}

/// A number that formulas and conditions share.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Constant {
    /// The name that formulas use: letters, digits and `_`.
    pub id: Id,
    /// The number.
    pub value: f64,
    #[serde(flatten)]
    pub common: Common,
}

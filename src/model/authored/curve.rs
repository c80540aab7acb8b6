use schemars::JsonSchema;
use serde::Deserialize;

use super::{Common, Expression};
use crate::model::Id;

/// A whole number for each level: `geometric`, listed `values`, or a `formula`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Curve {
    /// The name that tracks and scenarios use.
    pub id: Id,
    #[serde(flatten)]
    pub shape: Shape,
    #[serde(flatten)]
    pub common: Common,
}

// A curve, less its id.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Shape {
    /// `round(base × ratio^(level − first_level))`.
    pub geometric: Option<Geometric>,
    /// One value for each level, from `first_level`.
    #[schemars(inner(range(min = 0)))]
    pub values: Option<Vec<f64>>,
    /// Such as `round(100 * 1.5^level)`, with `+ - * / ^`, `round`, `floor`, `ceil`, `min` and `max`.
    pub formula: Option<Expression>,
    /// The lowest level. Default 1.
    #[schemars(with = "u32", default, skip_serializing, range(max = 10_000))]
    first_level: Option<f64>,
    /// The highest level. By default the curve goes as far as it is used.
    #[schemars(with = "Option<u32>", range(max = 10_000))]
    last_level: Option<f64>,
}

// Flattened fields pass through serde's buffer, which would refuse `1.0` for an integer.
impl Shape {
    pub fn first_level(&self) -> u32 {
        self.first_level.map_or(1, |level| level as u32)
    }

    pub fn last_level(&self) -> Option<u32> {
        self.last_level.map(|level| level as u32)
    }
}

/// Each level is the one before times `ratio`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Geometric {
    /// The value at the first level.
    #[schemars(range(min = 0))]
    pub base: f64,
    /// The factor from one level to the next, such as `1.15`.
    #[schemars(range(min = 0))]
    pub ratio: f64,
}

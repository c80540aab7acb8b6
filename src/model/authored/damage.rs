use schemars::JsonSchema;
use serde::Deserialize;

use super::{Common, Count, Expression, Notes};
use crate::model::Id;

/// A target, and attacks against it. Stamina absorbs each hit up to the threshold, while it lasts.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Damage {
    /// The name that game code uses.
    pub id: Id,
    /// The damage that can be absorbed in all. Default 0.
    #[serde(default)]
    pub stamina: Count,
    /// The target is down when these reach 0.
    #[schemars(range(min = 1))]
    pub hit_points: Count,
    /// The most that stamina absorbs of one hit.
    pub threshold: Option<Count>,
    /// The threshold as a percentage of starting stamina, rounded up.
    #[schemars(range(min = 0))]
    pub threshold_pct: Option<f64>,
    /// The attacks to preview and roll.
    pub attacks: Vec<Attack>,
    #[serde(flatten)]
    pub common: Common,
}

/// One way to hurt the target.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Attack {
    /// Its name, unique within this target.
    pub id: Id,
    /// Dice such as `1d6 + 4`, or a number. A negative total counts as 0.
    pub damage: Expression,
    #[serde(flatten)]
    pub notes: Notes,
}

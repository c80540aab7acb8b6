use schemars::JsonSchema;
use serde::Deserialize;

use super::{Chance, Common, Label};
use crate::model::Id;

/// Game-wide balance settings. The one named `default` is in force, or the only one.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Profile {
    /// The name that game code and `--profile` use.
    pub id: Id,
    /// The low end of the XP band, as a factor: 0.8 is 80 % of the base. Default 1.
    #[schemars(with = "f64", default, skip_serializing, range(min = 0))]
    pub xp_band_min_pct: Option<f64>,
    /// The high end of the XP band, as a factor: 1.2 is 120 % of the base. Default 1.
    #[schemars(with = "f64", default, skip_serializing, range(min = 0))]
    pub xp_band_max_pct: Option<f64>,
    /// The highest drop bonus the game lets a player have, in percent. Default 100.
    #[schemars(with = "f64", default, skip_serializing, range(min = 0))]
    pub drop_bonus_cap_pct: Option<f64>,
    /// The highest `chance_pct` that passes without a warning. Default 1000.
    #[schemars(with = "Chance", default, skip_serializing)]
    pub chance_cap_pct: Option<Chance>,
    /// Your own label for this version of the balance.
    pub revision: Option<Label>,
    #[serde(flatten)]
    pub common: Common,
}

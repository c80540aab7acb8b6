use serde::{Serialize, Serializer};

use super::{Meta, Refers};
use crate::runtime::limits::CERTAIN;
use crate::runtime::profile::{self, Factor};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Profile {
    #[serde(flatten, serialize_with = "profile_fields")]
    pub rules: profile::Profile,
    #[serde(rename = "chance_cap_billionths")]
    pub chance_cap: u64,
    pub revision: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Meta,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            rules: profile::Profile::default(),
            chance_cap: 10 * u64::from(CERTAIN),
            revision: None,
            meta: None,
        }
    }
}

impl Factor {
    pub fn to_f64(self) -> f64 {
        let [whole, a, b, c] = self.0;
        format!("{whole}.{a:09}{b:09}{c:09}").parse().unwrap_or_default()
    }
}

fn profile_fields<S: Serializer>(rules: &profile::Profile, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([
        ("xp_band_min_pct", rules.xp_min.to_f64()),
        ("xp_band_max_pct", rules.xp_max.to_f64()),
        ("drop_bonus_cap_pct", rules.drop_bonus_cap.pct()),
    ])
}

impl Refers for Profile {}

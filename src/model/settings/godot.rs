//! The `[godot]` settings.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::OneOrMany;
use crate::model::Decimal;
use crate::tree::Value;

/// How a project's Godot resources spell what lootc reads.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GodotMapping {
    /// 1 when tables with no explicit chances are weighted; 2 when they never are.
    pub version: Option<u32>,
    /// Unset, chances are percentages, and a resource whose chances look like fractions is reported.
    pub chances: Option<ChanceScale>,
    pub table: ClassMapping,
    pub entry: ClassMapping,
    pub item: ClassMapping,
    pub profile: ClassMapping,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChanceScale {
    #[default]
    Percent,
    /// 1 is certain.
    Fraction,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassMapping {
    pub class: OneOrMany,
    /// The property that holds each of lootc's fields, or several where classes differ. An empty
    /// name leaves the field unread.
    pub fields: BTreeMap<String, OneOrMany>,
    /// By lootc's field name, in the resource's own units.
    pub defaults: BTreeMap<String, Value>,
    /// Properties that are known not to bear on the odds.
    pub ignore: Vec<String>,
}

impl GodotMapping {
    pub fn scale(&self) -> ChanceScale {
        self.chances.unwrap_or_default()
    }
}

impl ChanceScale {
    pub fn to_pct(self, chance: f64) -> f64 {
        match self {
            Self::Fraction if chance.is_finite() => Decimal::of(chance).shifted(2).to_f64(),
            _ => chance,
        }
    }

    pub fn of_pct(self, pct: f64) -> f64 {
        match self {
            Self::Fraction => Decimal::of(pct).shifted(-2).to_f64(),
            Self::Percent => pct,
        }
    }
}

impl ClassMapping {
    /// The properties that `lootc.toml` names for a field.
    pub fn mapped(&self, field: &str) -> &[String] {
        self.fields.get(field).map_or(&[], OneOrMany::as_slice)
    }
}

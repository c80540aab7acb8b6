//! The `[godot]` settings.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::OneOrMany;
use crate::tree::Value;

/// How a project's Godot resources spell what lootc reads.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GodotMapping {
    /// 1 when tables with no explicit chances are weighted; 2 when they never are.
    pub version: Option<u32>,
    pub chances: ChanceScale,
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
    /// The property that holds each of lootc's fields. An empty name leaves the field unread.
    pub fields: BTreeMap<String, String>,
    /// By lootc's field name, in the resource's own units.
    pub defaults: BTreeMap<String, Value>,
}

impl ClassMapping {
    pub fn property<'a>(&'a self, field: &'a str) -> &'a str {
        self.fields.get(field).map_or(field, String::as_str)
    }
}

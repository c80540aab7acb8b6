//! What `lootc.toml` tells the compiler.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::tree::Value;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Levels that differ from the rules' own.
    pub rules: BTreeMap<String, Level>,
    pub godot: GodotMapping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[serde(alias = "allow")]
    Off,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "deny")]
    Error,
}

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

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
pub enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl Default for OneOrMany {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl OneOrMany {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}

//! Numbers that depend on the game's parameters.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::scalar::{Expression, inline_schemas};
use crate::model::Id;
use crate::runtime::limits::MAX_AMOUNT;
use crate::tree::{Key, Value};

#[derive(Debug)]
pub enum Varying<T> {
    Fixed(T),
    Worked(Box<Working<T>>),
}

/// A `formula`, or a lookup `by` a parameter.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(bound = "T: for<'a> Deserialize<'a>")]
#[schemars(deny_unknown_fields, rename = "Varying{T}", bound = "T: JsonSchema")]
pub struct Working<T> {
    /// Such as `rate * (1 + magic_find / 100)`, over constants, number parameters and flags. `one_in(n)` is 100 / n.
    pub formula: Option<Expression>,
    /// The parameter whose value is looked up.
    pub by: Option<Id>,
    /// The number for each value. For a number parameter, each key holds from that value up.
    #[schemars(with = "Option<std::collections::BTreeMap<String, Varying<T>>>")]
    pub values: Option<Pairs<Varying<T>>>,
    /// The number for the values that are not listed.
    #[schemars(with = "Varying<T>", default, skip_serializing)]
    pub otherwise: Option<Varying<T>>,
}

/// A condition, not yet parsed.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct When(pub String);

/// An option's share of a pick.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Weight(pub f64);

/// What a patch multiplies by.
pub type Factor = Weight;

/// A count as a number, a band or dice, not yet parsed.
#[derive(Debug, Deserialize)]
pub struct Amount(pub Expression);

/// A mapping, in the order written.
#[derive(Debug)]
pub struct Pairs<T>(pub Vec<(Key, T)>);

impl<T> Default for Pairs<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Values for parameters, as typed.
#[derive(Debug, Default, Deserialize)]
pub struct Given(pub Pairs<Value>);

impl Given {
    /// Each name, with its value as `--given` would spell it.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.0.iter().map(|(name, value)| (name.as_str(), spelled(value)))
    }
}

/// A parameter's value as `--given` would spell it.
pub fn spelled(value: &Value) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => text.to_string(),
        number => number.as_number().map(|number| number.to_string()).unwrap_or_default(),
    }
}

impl<T> Varying<T> {
    pub fn fixed(&self) -> Option<&T> {
        match self {
            Self::Fixed(value) => Some(value),
            Self::Worked(_) => None,
        }
    }
}

impl<'de, T: for<'a> Deserialize<'a>> Deserialize<'de> for Varying<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let varying = match &Value::deserialize(deserializer)? {
            working @ Value::Map(_) => {
                Working::deserialize(working).map(|working| Self::Worked(Box::new(working)))
            }
            fixed => T::deserialize(fixed).map(Self::Fixed),
        };
        varying.map_err(D::Error::custom)
    }
}

impl<'de, T: for<'a> Deserialize<'a>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mapping = Value::deserialize(deserializer)?;
        let pairs = mapping
            .members()
            .iter()
            .map(|(key, value)| T::deserialize(value).map(|value| (key.clone(), value)));
        pairs.collect::<Result<_, _>>().map(Self).map_err(D::Error::custom)
    }
}

impl<T: JsonSchema> JsonSchema for Varying<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}OrVarying", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Working<T>>()] })
    }
}

inline_schemas! {
    Weight => { "type": "number", "minimum": 0 },
    Amount => { "type": ["integer", "string"], "minimum": 0, "maximum": MAX_AMOUNT },
    Given => { "type": "object", "additionalProperties": { "type": ["integer", "string", "boolean"] } },
}

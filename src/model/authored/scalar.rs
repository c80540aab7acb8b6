//! Values that can be typed in more than one way.

use std::borrow::Cow;
use std::fmt;

use compact_str::{CompactString, ToCompactString};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};

use crate::runtime::limits::MAX_AMOUNT;
use crate::tree::Value;

/// A percentage as a number, or text such as `"12,5 %"` or `"1/128"`.
#[derive(Clone, Debug)]
pub enum Chance {
    Number(f64),
    Text(CompactString),
}

/// A count, gold or XP.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Count(pub u32);

/// Free text, which may happen to look like a number.
#[derive(Clone, Debug)]
pub struct Label(pub Box<str>);

/// Dice or a formula, not yet parsed. A bare number is one too.
pub type Expression = Label;

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) if *number != 0.0 && !(1e-12..1e15).contains(number) => {
                write!(f, "{number:e} %")
            }
            Self::Number(number) => write!(f, "{number} %"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Value::deserialize(deserializer)? {
            Value::Text(text) => Self::Text(text),
            number => Self::Number(number.as_number().unwrap_or_default()),
        })
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::Text(text) => text,
            Value::Int(number) => number.to_compact_string(),
            Value::Huge(number) => number.to_compact_string(),
            number => number.as_number().unwrap_or_default().to_string().into(),
        };
        Ok(Self(text.into()))
    }
}

macro_rules! inline_schemas {
    ($($type:ident => $schema:tt,)*) => {$(
        impl JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

pub(super) use inline_schemas;

inline_schemas! {
    Chance => { "type": ["number", "string"], "minimum": 0 },
    Count => { "type": "integer", "minimum": 0, "maximum": MAX_AMOUNT },
    Label => { "type": ["string", "number"] },
}

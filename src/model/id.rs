use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;

use compact_str::{CompactString, ToCompactString};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::words::quoted;
use crate::tree::Value;

/// A name, in Unicode NFC so that both spellings of an accent are one id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Id(CompactString);

impl Id {
    pub fn new(text: &str) -> Self {
        Self(if text.is_ascii() { text.into() } else { text.nfc().collect() })
    }

    /// An id from compiled content, which must stay distinct from the others there.
    pub fn verbatim(text: &str) -> Self {
        Self(text.into())
    }

    pub fn of_value(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) if !text.is_empty() => Some(Self::new(text)),
            Value::Int(number) => Some(Self(number.to_compact_string())),
            _ => None,
        }
    }

    /// Whether it can stand in a condition or a formula.
    pub fn is_identifier(&self) -> bool {
        self.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && self.chars().all(is_identifier_letter)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn quoted(&self) -> String {
        quoted(self)
    }
}

/// Many scripts write their vowels as marks, which are not letters to Unicode.
pub fn is_identifier_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || unicode_normalization::char::is_combining_mark(letter)
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // `1.0` and `1e3` pass the schema as integers, but their spelling is already lost.
        Self::of_value(&Value::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("this name reads as a number, which changes how it is spelled"))
    }
}

impl JsonSchema for Id {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer"], "minLength": 1 })
    }
}

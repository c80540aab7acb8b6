//! A definition as plain nested values, whether it was read from a source or from compiled content.

use std::fmt;

use compact_str::ToCompactString;
use serde::{Serialize, Serializer};

use crate::tree::{Key, Value};

/// The keys that say which entry, option, outcome or attack a mapping is.
const NAMING_KEYS: [&str; 6] = ["item", "table", "id", "name", "pity", "currency"];
/// What a definition may hold that is never compiled.
const UNCOMPILED_KEYS: [&str; 4] = ["note", "allow", "expect", "$schema"];

/// How an edit to a field reaches players. That of a group holds for all within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    /// Figures show what it does, and they are what is gated.
    Measured,
    /// It is only told to players or to game code, as a name is.
    Told,
    /// Players feel it and no figure shows it, so the edit itself is gated.
    Felt,
    /// Felt, but worked out from other fields, and so not listed.
    Derived,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Scalar(Value),
    List(Vec<Shape>),
    Map(Vec<Field>),
    /// What is compiled past recognition, such as a formula. Two with the same words may still differ.
    Summary {
        words: Key,
        fingerprint: u64,
    },
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: Key,
    pub bearing: Bearing,
    pub shape: Shape,
}

impl Shape {
    /// A definition as the designer wrote it, less its id and whatever is not compiled.
    pub fn of_written(definition: &Value) -> Self {
        let mut shape = Self::of_content(definition);
        if let Self::Map(fields) = &mut shape {
            fields.retain(|field| field.key != "id");
        }
        shape
    }

    fn of_content(value: &Value) -> Self {
        let field = |(key, member): &(Key, Value)| match key.as_str() {
            "meta" => Field { key: key.clone(), bearing: Bearing::Told, shape: Self::verbatim(member) },
            _ => Field { key: key.clone(), bearing: Bearing::Measured, shape: Self::of_content(member) },
        };
        match value {
            Value::List(elements) => Self::List(elements.iter().map(Self::of_content).collect()),
            Value::Map(members) => {
                let compiled = members.iter().filter(|(key, _)| !UNCOMPILED_KEYS.contains(&key.as_str()));
                Self::Map(compiled.map(field).collect())
            }
            scalar => Self::Scalar(scalar.clone()),
        }
    }

    pub fn verbatim(value: &Value) -> Self {
        let field = |(key, member): &(Key, Value)| Field {
            key: key.clone(),
            bearing: Bearing::Measured,
            shape: Self::verbatim(member),
        };
        match value {
            Value::List(elements) => Self::List(elements.iter().map(Self::verbatim).collect()),
            Value::Map(members) => Self::Map(members.iter().map(field).collect()),
            scalar => Self::Scalar(scalar.clone()),
        }
    }

    pub fn fields(&self) -> &[Field] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|field| field.key == key).map(|field| &field.shape)
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Scalar(value) = self { value.as_number() } else { None }
    }

    /// What a designer would call this element of a list.
    pub fn name(&self) -> Option<Key> {
        match self {
            Self::Scalar(Value::Text(name)) => Some(name.clone()),
            Self::Scalar(Value::Int(number)) => Some(number.to_compact_string()),
            Self::Map(_) => {
                let named = NAMING_KEYS.iter().find_map(|key| self.get(key)?.name());
                named.or_else(|| self.get("nothing").map(|_| "nothing".into()))
            }
            Self::Scalar(_) | Self::List(_) | Self::Summary { .. } => None,
        }
    }

    /// Calls `visit` with every field, at any depth.
    pub fn each_field<'s>(&'s self, visit: &mut impl FnMut(&'s Field)) {
        match self {
            Self::Scalar(_) | Self::Summary { .. } => {}
            Self::List(elements) => elements.iter().for_each(|element| element.each_field(visit)),
            Self::Map(fields) => {
                for field in fields {
                    visit(field);
                    field.shape.each_field(visit);
                }
            }
        }
    }

    /// Its own name, and those of all within it.
    pub fn names(&self) -> Vec<Key> {
        let mut names = Vec::from_iter(self.name());
        self.each_field(&mut |field| {
            if NAMING_KEYS.contains(&field.key.as_str()) {
                names.extend(field.shape.name());
            }
        });
        names
    }

    pub fn holds_something_felt(&self) -> bool {
        let mut is_felt = false;
        self.each_field(&mut |field| is_felt |= field.bearing >= Bearing::Felt);
        is_felt
    }

    fn listed_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields().iter().filter(|field| field.bearing != Bearing::Derived)
    }
}

/// Apart from the order of keys and the spelling of numbers.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(Value::Int(ours)), Self::Scalar(Value::Int(theirs))) => ours == theirs,
            (Self::Scalar(ours), Self::Scalar(theirs)) => ours.means_the_same(theirs),
            (Self::List(ours), Self::List(theirs)) => ours == theirs,
            (Self::Map(ours), Self::Map(theirs)) => {
                ours.len() == theirs.len()
                    && ours.iter().all(|field| other.get(&field.key) == Some(&field.shape))
            }
            (
                Self::Summary { words, fingerprint: ours },
                Self::Summary { words: their_words, fingerprint: theirs },
            ) => words == their_words && ours == theirs,
            _ => false,
        }
    }
}

/// As YAML on one line.
impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(Value::Text(text)) | Self::Summary { words: text, .. } => formatter.write_str(text),
            Self::Scalar(Value::Int(number)) => write!(formatter, "{number}"),
            Self::Scalar(Value::Huge(number)) => write!(formatter, "{number}"),
            Self::Scalar(Value::Float(number)) => write!(formatter, "{number}"),
            Self::Scalar(Value::Bool(flag)) => write!(formatter, "{flag}"),
            Self::Scalar(_) => formatter.write_str("null"),
            Self::List(elements) => {
                let elements: Vec<_> = elements.iter().map(Self::to_string).collect();
                write!(formatter, "[{}]", elements.join(", "))
            }
            Self::Map(_) => {
                let fields = self.listed_fields().map(|field| format!("{}: {}", field.key, field.shape));
                write!(formatter, "{{ {} }}", fields.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Scalar(value) => value.serialize(serializer),
            Self::Summary { words, .. } => words.serialize(serializer),
            Self::List(elements) => elements.serialize(serializer),
            Self::Map(_) => {
                serializer.collect_map(self.listed_fields().map(|field| (&field.key, &field.shape)))
            }
        }
    }
}

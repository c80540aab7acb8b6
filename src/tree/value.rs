use compact_str::CompactString;
use serde::{Serialize, Serializer};

use super::pointer::Step;

pub type Key = CompactString;
type Member = (Key, Value);

/// Unlike a JSON value it keeps repeated keys and non-finite numbers, so that both can be reported.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    /// A whole number past `Int`, such as a 64-bit hash under `meta`, which must keep every digit.
    Huge(u64),
    Float(f64),
    Text(CompactString),
    List(Vec<Value>),
    Map(Vec<Member>),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// An integer when it is whole, so that it is written without `.0`.
    pub fn number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 9e15 {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }

    pub fn members(&self) -> &[(Key, Value)] {
        if let Self::Map(members) = self { members } else { &[] }
    }

    pub fn elements(&self) -> &[Value] {
        if let Self::List(elements) = self { elements } else { &[] }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Huge(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let Self::Map(members) = self else { return None };
        members.iter_mut().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// Replaces the member, or adds it at the end. Does nothing unless this is a mapping.
    pub fn set(&mut self, key: &str, value: Value) {
        if let Some(existing) = self.get_mut(key) {
            *existing = value;
        } else if let Self::Map(members) = self {
            members.push((key.into(), value));
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let Self::Map(members) = self else { return None };
        let index = members.iter().position(|(name, _)| name == key)?;
        Some(members.remove(index).1)
    }

    pub fn at(&self, steps: &[Step]) -> Option<&Value> {
        steps.iter().try_fold(self, |value, step| match (value, step) {
            (_, Step::Key(key)) => value.get(key),
            (Self::Map(members), Step::Index(index)) => members.get(*index).map(|(_, value)| value),
            (_, Step::Index(index)) => value.elements().get(*index),
        })
    }

    pub fn at_mut(&mut self, steps: &[Step]) -> Option<&mut Value> {
        steps.iter().try_fold(self, |value, step| match (value, step) {
            (value, Step::Key(key)) => value.get_mut(key),
            (Self::Map(members), Step::Index(index)) => members.get_mut(*index).map(|(_, value)| value),
            (Self::List(elements), Step::Index(index)) => elements.get_mut(*index),
            _ => None,
        })
    }

    /// How many values it holds at any depth, itself included.
    pub fn size(&self) -> usize {
        let members = self.members().iter().map(|(_, value)| value);
        1 + self.elements().iter().chain(members).map(Self::size).sum::<usize>()
    }

    /// Calls `visit` with every scalar that could be an id.
    pub fn each_name(&self, visit: &mut impl FnMut(&str)) {
        match self {
            Self::Text(text) => visit(text),
            Self::Int(number) => visit(&number.to_string()),
            Self::Huge(number) => visit(&number.to_string()),
            Self::Float(number) => visit(&number.to_string()),
            Self::List(elements) => elements.iter().for_each(|value| value.each_name(visit)),
            Self::Map(members) => members.iter().for_each(|(key, value)| {
                visit(key);
                value.each_name(visit);
            }),
            Self::Null | Self::Bool(_) => {}
        }
    }

    /// Equal apart from the order of keys and the spelling of numbers.
    pub fn means_the_same(&self, other: &Value) -> bool {
        match (self, other) {
            (Self::List(ours), Self::List(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.means_the_same(b))
            }
            (Self::Map(ours), Self::Map(theirs)) => {
                let mut pairs = sorted_by_key(ours).into_iter().zip(sorted_by_key(theirs));
                let are_alike = |(a, b): (&Member, &Member)| a.0 == b.0 && a.1.means_the_same(&b.1);
                ours.len() == theirs.len() && pairs.all(are_alike)
            }
            (Self::Int(_) | Self::Huge(_), Self::Int(_) | Self::Huge(_)) => self == other,
            _ => match (self.as_number(), other.as_number()) {
                (Some(a), Some(b)) => a == b || (a.is_nan() && b.is_nan()),
                _ => self == other,
            },
        }
    }
}

fn sorted_by_key(members: &[Member]) -> Vec<&Member> {
    let mut sorted: Vec<_> = members.iter().collect();
    sorted.sort_by_key(|(key, _)| key);
    sorted
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Int(value) => serializer.serialize_i64(*value),
            Self::Huge(value) => serializer.serialize_u64(*value),
            Self::Float(value) => serializer.serialize_f64(*value),
            Self::Text(value) => serializer.serialize_str(value),
            Self::List(elements) => serializer.collect_seq(elements),
            Self::Map(members) => serializer.collect_map(members.iter().map(|(key, value)| (key, value))),
        }
    }
}

//! Lets jsonschema validate our own value tree, with no copy.

use std::borrow::Cow;

use jsonschema::JsonType;
use jsonschema::json::{Array, Json, JsonNumber, Node, NodeIdentity, Object};

use crate::tree::{Key, Value};

pub struct Tree;

impl Json for Tree {
    type Node<'a> = &'a Value;
    type PreparedKey = Key;
    type StringBuffer = Value;

    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> Key {
        key.into()
    }

    fn with_string_node<T>(buffer: &mut Value, text: &str, use_node: impl FnOnce(&Value) -> T) -> T {
        *buffer = Value::text(text);
        use_node(buffer)
    }
}

pub struct Number(f64);

impl JsonNumber for Number {
    fn as_u64(&self) -> Option<u64> {
        self.as_i64()?.try_into().ok()
    }

    fn as_i64(&self) -> Option<i64> {
        Some(self.0 as i64).filter(|&whole| whole as f64 == self.0)
    }

    fn as_f64(&self) -> Option<f64> {
        Some(self.0)
    }

    fn as_str(&self) -> Cow<'_, str> {
        self.0.to_string().into()
    }

    fn to_number(&self) -> Cow<'_, serde_json::Number> {
        Cow::Owned(serde_json::Number::from_f64(self.0).unwrap_or(0.into()))
    }

    fn is_integer(&self) -> bool {
        self.as_i64().is_some() || self.0.fract() == 0.0
    }
}

impl<'a> Node<'a, Tree> for &'a Value {
    type Object = &'a [(Key, Value)];
    type Array = &'a [Value];
    type Number = Number;

    fn as_object(&self) -> Option<Self::Object> {
        matches!(self, Value::Map(_)).then(|| Value::members(self))
    }

    fn as_array(&self) -> Option<Self::Array> {
        matches!(self, Value::List(_)).then(|| Value::elements(self))
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        Value::as_text(self).map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<Number> {
        Value::as_number(self).map(Number)
    }

    fn as_boolean(&self) -> Option<bool> {
        if let Value::Bool(flag) = self { Some(*flag) } else { None }
    }

    fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    fn json_type(&self) -> JsonType {
        match self {
            Value::Null => JsonType::Null,
            Value::Bool(_) => JsonType::Boolean,
            Value::Int(_) | Value::Huge(_) | Value::Float(_) => JsonType::Number,
            Value::Text(_) => JsonType::String,
            Value::List(_) => JsonType::Array,
            Value::Map(_) => JsonType::Object,
        }
    }

    fn to_value(&self) -> Cow<'a, serde_json::Value> {
        Cow::Owned(serde_json::to_value(self).unwrap_or_default())
    }

    fn identity(&self) -> Option<NodeIdentity> {
        Some(NodeIdentity::new(std::ptr::from_ref::<Value>(self).addr()))
    }
}

type Member<'a> = (&'a str, &'a Value);

impl<'a> Object<'a, Tree> for &'a [(Key, Value)] {
    type Node = &'a Value;
    type MemberName = &'a str;
    type MembersIter = std::iter::Map<std::slice::Iter<'a, (Key, Value)>, fn(&'a (Key, Value)) -> Member<'a>>;

    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn get(&self, key: &Key) -> Option<&'a Value> {
        self.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn members(&self) -> Self::MembersIter {
        self.iter().map(|(key, value)| (key.as_str(), value))
    }
}

impl<'a> Array<'a, Tree> for &'a [Value] {
    type Node = &'a Value;
    type ElementsIter = std::slice::Iter<'a, Value>;

    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn elements(&self) -> Self::ElementsIter {
        self.iter()
    }
}

//! jsonschema, which changes fast and so is used only here. It validates our own value tree, with no copy.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use jsonschema::error::ValidationErrorKind;
use jsonschema::json::{Array, Json, JsonNumber, Node, NodeIdentity, Object};
use jsonschema::{JsonType, ValidationError, Validator};
use rustc_hash::FxHashMap;

use super::explain::{Fault, explain};
use crate::diagnostic::{Finding, Place};
use crate::model::Kind;
use crate::model::schema::{BARE_KINDS, SCHEMA};
use crate::tree::{Key, Pointer, Step, Value};

/// Which part of the schema a value must fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    File,
    Listed(Kind),
    Bare(Kind),
}

impl Shape {
    pub fn schema(self) -> &'static serde_json::Value {
        &SCHEMA["definitions"][match self {
            Self::File => "File".to_owned(),
            Self::Listed(kind) => kind.type_name().to_owned(),
            Self::Bare(kind) => format!("Bare{}", kind.type_name()),
        }]
    }

    /// Built on first use, so that a run pays only for the kinds it meets.
    fn validator(self) -> &'static Validator<Tree> {
        static VALIDATORS: LazyLock<FxHashMap<Shape, OnceLock<Validator<Tree>>>> = LazyLock::new(|| {
            let listed = Kind::ALL.iter().map(|&kind| Shape::Listed(kind));
            let shapes = listed.chain(BARE_KINDS.map(|(kind, _)| Shape::Bare(kind))).chain([Shape::File]);
            shapes.map(|shape| (shape, OnceLock::new())).collect()
        });
        VALIDATORS[&self].get_or_init(|| {
            let mut schema = self.schema().clone();
            // A bare layout's `anyOf` only tells layouts apart, which the caller has done.
            schema.as_object_mut().and_then(|schema| schema.remove("anyOf"));
            for key in ["$schema", "definitions"] {
                schema[key] = SCHEMA[key].clone();
            }
            jsonschema::options_for::<Tree>().build(&schema).expect("the derived schema is valid")
        })
    }
}

pub fn check(shape: Shape, value: &Value, place: &Place, findings: &mut Vec<Finding>) {
    let validator = shape.validator();
    if !validator.is_valid(value) {
        let mut faults = Vec::new();
        validator.iter_errors(value).for_each(|error| collect(&error, value, &mut faults));
        explain(shape, value, place, faults, findings);
    }
}

fn collect(error: &ValidationError<'_>, root: &Value, faults: &mut Vec<(Pointer, Fault)>) {
    let is_wrong_type = |inner: &ValidationError<'_>| {
        matches!(inner.kind(), ValidationErrorKind::Type { .. })
            && inner.instance_path() == error.instance_path()
    };
    let fault = match error.kind() {
        // "Matches none of these" is no help: report on the one branch of the value's own type.
        ValidationErrorKind::AnyOf { context } => {
            match context.iter().find(|branch| !branch.iter().any(is_wrong_type)) {
                Some(branch) => return branch.iter().for_each(|inner| collect(inner, root, faults)),
                None => Fault::WrongType,
            }
        }
        ValidationErrorKind::Type { .. } => Fault::WrongType,
        ValidationErrorKind::AdditionalProperties { .. } | ValidationErrorKind::Required { .. } => {
            Fault::Keys
        }
        ValidationErrorKind::Minimum { limit } => Fault::Below(limit.to_string()),
        ValidationErrorKind::Maximum { limit } => Fault::Above(limit.to_string()),
        ValidationErrorKind::MaxItems { limit } => Fault::TooMany(*limit),
        ValidationErrorKind::MinItems { .. } | ValidationErrorKind::MinLength { .. } => Fault::Empty,
        _ => Fault::NotAnOption,
    };
    let mut pointer = Pointer::new();
    for token in error.instance_path().as_str().split('/').skip(1) {
        pointer.push(match (root.at(&pointer), token.parse()) {
            (Some(Value::List(_)), Ok(index)) => Step::Index(index),
            _ => token.replace("~1", "/").replace("~0", "~").as_str().into(),
        });
    }
    faults.push((pointer, fault));
}

struct Tree;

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

struct Number(f64);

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
            Value::Int(_) | Value::Float(_) => JsonType::Number,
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

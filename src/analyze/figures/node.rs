//! One view of any struct of figures, which the JSON, `expect` and `diff` all walk.

use std::collections::BTreeMap;

use compact_str::{CompactString, ToCompactString};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::declaration::{Declaration, Presence};
use crate::model::Id;
use crate::model::authored::Period;
use crate::model::catalog::{ById, Reward};

/// Anything that a struct of figures can hold.
pub trait Figure {
    fn node(&self) -> Node<'_>;
}

/// A struct of figures; `figures!` implements it.
pub trait Record {
    fn declarations(&self) -> &'static [Declaration];

    /// In the order of the declarations.
    fn field(&self, position: usize) -> &dyn Figure;
}

#[derive(Clone)]
pub enum Node<'f> {
    Null,
    Flag(bool),
    Whole(i128),
    Number(f64),
    Text(CompactString),
    List(Vec<Node<'f>>),
    Map(Vec<(CompactString, Node<'f>)>),
    Record(&'f dyn Record),
}

impl<'f> Node<'f> {
    /// A record's field, unless it is left out of the tree.
    pub fn of_field(record: &'f dyn Record, position: usize, declaration: &Declaration) -> Option<Self> {
        match declaration.presence {
            Presence::Never => None,
            Presence::UnlessEmpty => Some(record.field(position).node()).filter(|node| !node.is_empty()),
            Presence::Always | Presence::Inline => Some(record.field(position).node()),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::List(elements) => elements.is_empty(),
            _ => false,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Whole(whole) => Some(*whole as f64),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// What a map or a record holds, by key.
    pub fn members(&self) -> Vec<(CompactString, Self)> {
        match self {
            Self::Map(members) => members.clone(),
            Self::Record(record) => members_of(*record),
            _ => Vec::new(),
        }
    }

    /// A part of the content that is repeated among the figures, as the export has it.
    fn of_content(content: &impl Serialize) -> Self {
        Self::of_json(serde_json::to_value(content).unwrap_or_default())
    }

    fn of_json(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Flag(flag),
            Value::Number(number) => match number.as_i128() {
                Some(whole) => Self::Whole(whole),
                None => number.as_f64().map_or(Self::Null, Self::Number),
            },
            Value::String(text) => Self::Text(text.into()),
            Value::Array(elements) => Self::List(elements.into_iter().map(Self::of_json).collect()),
            Value::Object(members) => Self::Map(
                members.into_iter().map(|(key, value)| (key.into(), Self::of_json(value))).collect(),
            ),
        }
    }
}

fn members_of(record: &dyn Record) -> Vec<(CompactString, Node<'_>)> {
    let declarations = record.declarations();
    let mut members = Vec::with_capacity(declarations.len());
    for (position, declaration) in declarations.iter().enumerate() {
        match Node::of_field(record, position, declaration) {
            Some(node) if declaration.presence == Presence::Inline => members.extend(node.members()),
            Some(node) => members.push((CompactString::const_new(declaration.name), node)),
            None => {}
        }
    }
    members
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Whole(whole) => whole.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(elements) => elements.serialize(serializer),
            Self::Map(members) => serializer.collect_map(members.iter().map(|(key, node)| (key, node))),
            Self::Record(record) => serializer.collect_map(members_of(*record)),
        }
    }
}

macro_rules! leaves {
    ($($($type:ty),+ => |$value:ident| $node:expr;)*) => {$($(
        impl Figure for $type {
            fn node(&self) -> Node<'_> {
                let $value = self;
                $node
            }
        }
    )+)*};
}

leaves! {
    bool => |flag| Node::Flag(*flag);
    u32, u64, i64 => |whole| Node::Whole((*whole).into());
    f64 => |number| if number.is_finite() { Node::Number(*number) } else { Node::Null };
    &'static str, String, Box<str>, Id => |text| Node::Text(CompactString::new(&text[..]));
    Period, Reward => |content| Node::of_content(content);
}

impl<F: Figure> Figure for Option<F> {
    fn node(&self) -> Node<'_> {
        self.as_ref().map_or(Node::Null, F::node)
    }
}

impl<F: Figure> Figure for Box<F> {
    fn node(&self) -> Node<'_> {
        F::node(self)
    }
}

impl<F: Figure> Figure for Vec<F> {
    fn node(&self) -> Node<'_> {
        Node::List(self.iter().map(F::node).collect())
    }
}

impl<F: Figure> Figure for ById<F> {
    fn node(&self) -> Node<'_> {
        Node::Map(self.iter().map(|(id, figure)| (id.as_str().into(), figure.node())).collect())
    }
}

impl<K: ToCompactString, F: Figure> Figure for BTreeMap<K, F> {
    fn node(&self) -> Node<'_> {
        Node::Map(self.iter().map(|(key, figure)| (key.to_compact_string(), figure.node())).collect())
    }
}

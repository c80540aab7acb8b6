//! A value together with the part of the schema that it should fit.

use serde_json::Value as Schema;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Finding, Place, RuleId};
use crate::model::Kind;
use crate::model::schema::SCHEMA;
use crate::tree::{Step, Value};

/// Which part of the schema a value must fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    File,
    Listed(Kind),
    Bare(Kind),
}

impl Shape {
    pub fn schema(self) -> &'static Schema {
        let name = match self {
            Self::File => "File".to_owned(),
            Self::Listed(kind) => kind.type_name().to_owned(),
            Self::Bare(kind) => format!("Bare{}", kind.type_name()),
        };
        &SCHEMA["definitions"][name]
    }
}

pub struct Field<'v> {
    pub value: &'v Value,
    pub place: Place,
    /// Such as `` `weight` `` or ``each element of `pool` ``.
    pub name: String,
    /// The alternatives, with references followed.
    pub branches: Vec<&'static Schema>,
    pub description: &'static str,
}

impl<'v> Field<'v> {
    pub fn at(shape: Shape, root: &'v Value, place: &Place, pointer: &[Step]) -> Self {
        let mut field = Self {
            value: root.at(pointer).unwrap_or(root),
            place: place.join(pointer.iter().cloned()),
            name: match shape {
                Shape::File => "a file".to_owned(),
                Shape::Listed(kind) | Shape::Bare(kind) => format!("each {}", kind.noun()),
            },
            branches: vec![shape.schema()],
            description: shape.schema()["description"].as_str().unwrap_or_default(),
        };
        for step in pointer {
            field.descend(step);
        }
        field
    }

    fn descend(&mut self, step: &Step) {
        let inner = self.branches.iter().find_map(|schema| match step {
            Step::Index(_) => schema.get("items"),
            Step::Key(key) => schema["properties"].get(key.as_str()).or(schema.get("additionalProperties")),
        });
        self.name = match step {
            Step::Key(key) => quoted(key),
            Step::Index(_) => format!("each element of {}", self.name),
        };
        if let Some(description) = inner.and_then(|inner| inner["description"].as_str()) {
            self.description = description;
        }
        self.branches = inner.map(branches).unwrap_or_default();
    }

    pub fn finding(&self, message: String, help: impl Into<String>) -> Finding {
        Finding::new(RuleId::Schema, self.place.clone(), message, help)
    }
}

fn branches(schema: &'static Schema) -> Vec<&'static Schema> {
    if let Some(target) = schema["$ref"].as_str().and_then(|reference| SCHEMA.pointer(&reference[1..])) {
        return branches(target);
    }
    match schema["anyOf"].as_array().or(schema["allOf"].as_array()) {
        Some(alternatives) if schema.get("type").is_none() => {
            alternatives.iter().flat_map(branches).collect()
        }
        _ => vec![schema],
    }
}

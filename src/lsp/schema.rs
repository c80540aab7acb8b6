//! What may stand under a chain of keys. Lists are passed through, so `tables`, `entries` leads to an entry.

use serde_json::Value;

use crate::model::Kind;
use crate::model::schema::SCHEMA;
use crate::tree::Step;

pub type Schema = &'static Value;

pub fn keys_of(pointer: &[Step]) -> Vec<&str> {
    let mut keys = Vec::new();
    for step in pointer {
        if let Step::Key(key) = step {
            keys.push(key.as_str());
        }
    }
    keys
}

/// One of the forms that a value may take.
#[derive(Clone, Copy)]
pub struct Form {
    pub schema: Schema,
    /// It is the form of a list's elements.
    pub is_element: bool,
}

impl Form {
    pub fn properties(self) -> impl Iterator<Item = (&'static str, Schema)> {
        self.schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, schema)| (key.as_str(), schema))
    }

    pub fn property(self, key: &str) -> Option<Schema> {
        self.schema["properties"].get(key)
    }

    pub fn allows(self, type_name: &str) -> bool {
        let types = &self.schema["type"];
        types == type_name
            || types.as_array().is_some_and(|types| types.iter().any(|known| known == type_name))
    }
}

pub fn forms_at(keys: &[&str]) -> Vec<Form> {
    let mut forms = Vec::new();
    spread(Form { schema: &SCHEMA, is_element: false }, &mut forms);
    for key in keys {
        for outer in std::mem::take(&mut forms) {
            let any_key = outer.schema.get("additionalProperties").filter(|schema| schema.is_object());
            if let Some(schema) = outer.property(key).or(any_key) {
                spread(Form { schema, is_element: false }, &mut forms);
            }
        }
    }
    forms
}

fn spread(form: Form, forms: &mut Vec<Form>) {
    let named = form.schema["$ref"].as_str().and_then(|name| SCHEMA.pointer(name.strip_prefix('#')?));
    let lists = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| form.schema[key].as_array());
    for schema in named.into_iter().chain(lists.flatten()) {
        spread(Form { schema, ..form }, forms);
    }
    if let Some(schema) = form.schema.get("items") {
        spread(Form { schema, is_element: true }, forms);
    }
    forms.push(form);
}

pub fn description(schema: Schema) -> Option<&'static str> {
    schema["description"].as_str()
}

/// The kind of definition that a value under these keys names.
pub fn kind_of_value(keys: &[&str]) -> Option<Kind> {
    if keys.contains(&"meta") {
        return None;
    }
    Some(match keys {
        [.., "given" | "want" | "requires" | "roll" | "against" | "values", _] => return None,
        [.., "item" | "currency" | "pool" | "fallback"] => Kind::Item,
        [.., "table" | "extends"] | ["patches", "tables"] => Kind::Table,
        [_, .., "pity" | "reset_by" | "advanced_by"] => Kind::Pity,
        [.., "cost" | "curve"] => Kind::Curve,
        [.., "ban_tokens" | "reroll_tokens"] => Kind::Track,
        [.., "scenario"] => Kind::Scenario,
        [.., "by"] => Kind::Param,
        _ => return None,
    })
}

/// The kind of definition that the keys of a mapping under these keys name.
pub fn kind_of_keys(keys: &[&str]) -> Option<Kind> {
    match keys {
        _ if keys.contains(&"meta") => None,
        [.., "given"] => Some(Kind::Param),
        [.., "want"] => Some(Kind::Item),
        [.., "requires"] => Some(Kind::Track),
        _ => None,
    }
}

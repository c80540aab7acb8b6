//! A label or id that was typed as a number keeps its text: `revision: 1.10` is not `1.1`.

use std::sync::LazyLock;

use serde_json::Value as Schema;

use crate::model::schema::SCHEMA;
use crate::parse::outline::Outlined;
use crate::tree::{Key, Pointer, Step, Value};

const LABEL_KEYS: [&str; 5] = ["name", "note", "rarity", "revision", "tags"];
/// Under these the keys are the designer's own, whatever they are called.
const FREE_FORM_KEYS: [&str; 3] = ["meta", "roll", "against"];

/// Whether the key holds an id, or a list of them, anywhere in the schema.
pub fn is_id_key(key: &str) -> bool {
    static ID_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let definitions = SCHEMA["definitions"].as_object().into_iter().flat_map(|all| all.values());
        let properties = definitions.filter_map(|definition| definition["properties"].as_object()).flatten();
        let mut keys: Vec<_> =
            properties.filter(|(_, schema)| takes_an_id(schema)).map(|(key, _)| key.as_str()).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    });
    ID_KEYS.contains(&key)
}

fn takes_an_id(schema: &Schema) -> bool {
    let mut alternatives = schema["anyOf"].as_array().into_iter().flatten().chain(schema.get("items"));
    schema.get("minLength").is_some() || alternatives.any(takes_an_id)
}

/// Parsers do not say how a number was spelled, so `outline` is called where that may matter.
pub fn keep_names_as_typed(
    documents: &mut [Value],
    text: &str,
    outline: impl FnOnce() -> Option<Vec<Outlined>>,
) {
    let mut search = Search { text, has_odd_integers: None, pointer: Pointer::new(), found: Vec::new() };
    for (index, document) in documents.iter().enumerate() {
        search.visit(index, document, None);
    }
    if search.found.is_empty() {
        return;
    }
    let spots = outline().unwrap_or_default();
    for pointer in search.found {
        let [Step::Index(document), steps @ ..] = &pointer[..] else { continue };
        let typed = spots.get(*document).and_then(|root| text.get(root.at(steps)?.span.clone()));
        if let Some(typed) = typed
            && let Some(value) = documents[*document].at_mut(steps)
            && is_respelled(value, typed)
        {
            *value = Value::text(typed);
        }
    }
}

fn is_respelled(number: &Value, typed: &str) -> bool {
    let mut is_same = false;
    number.each_name(&mut |name| is_same = name == typed);
    // Quotes around a number mean that it has a tag, which asks for a number.
    !is_same && !typed.is_empty() && !typed.starts_with(['"', '\''])
}

/// Finds the numbers that stand for text and may not be spelled as they would print.
struct Search<'t> {
    text: &'t str,
    /// Worked out on first use.
    has_odd_integers: Option<bool>,
    pointer: Pointer,
    found: Vec<Pointer>,
}

impl Search<'_> {
    /// `key` is that of the member, or of the list that the value is in.
    fn visit(&mut self, position: usize, value: &Value, key: Option<&str>) {
        self.pointer.push(position.into());
        match (value, key) {
            (Value::Map(members), _) => {
                for (index, (key, member)) in members.iter().enumerate() {
                    if may_have_lost_its_sign(&members[index..]) && self.has_odd_integers() {
                        self.found.push([&self.pointer[..], &[index.into()]].concat());
                    } else if !matches!(member, Value::Text(_)) && !FREE_FORM_KEYS.contains(&key.as_str()) {
                        self.visit(index, member, Some(key));
                    }
                }
            }
            (Value::List(elements), _) => {
                for (index, element) in elements.iter().enumerate() {
                    self.visit(index, element, key);
                }
            }
            // An id such as `1.5` is left for the schema to refuse.
            (Value::Huge(_) | Value::Float(_), Some(key)) if LABEL_KEYS.contains(&key) => {
                self.found.push(self.pointer.clone())
            }
            (Value::Int(_), Some(key))
                if (LABEL_KEYS.contains(&key) || is_id_key(key)) && self.has_odd_integers() =>
            {
                self.found.push(self.pointer.clone());
            }
            _ => {}
        }
        self.pointer.pop();
    }

    /// Such as `0x1F`, `+5`, `-0` or `1_000`. Many games number their items, and those files are not read twice.
    fn has_odd_integers(&mut self) -> bool {
        *self.has_odd_integers.get_or_insert_with(|| {
            let mut words =
                self.text.split(|letter: char| letter.is_whitespace() || ",:=[]{}#".contains(letter));
            words.any(is_odd_integer)
        })
    }
}

/// Between braces, `-0,5` is a zero with no sign, and then a key `5`.
fn may_have_lost_its_sign(members: &[(Key, Value)]) -> bool {
    matches!(members, [(_, Value::Int(0)), (next, Value::Null), ..] if next.starts_with(|first: char| first.is_ascii_digit()))
}

fn is_odd_integer(word: &str) -> bool {
    match word.as_bytes() {
        [b'+', b'0'..=b'9', ..] | [b'-', b'0', ..] | [b'0', b'x' | b'o' | b'b', ..] => !word.contains('.'),
        [b'-' | b'0'..=b'9', ..] => word.contains('_'),
        _ => false,
    }
}

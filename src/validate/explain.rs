//! Schema failures in a designer's words, one finding for each mistake.

use serde_json::Value as Schema;

use super::schema::Shape;
use super::scrub::HANDLED;
use super::wrong_type::{NON_BREAKING, wrong_type};
use crate::diagnostic::words::{grouped, listed, quoted};
use crate::diagnostic::{Finding, Part, Place, RuleId, closest, fold};
use crate::model::schema::SCHEMA;
use crate::tree::{Pointer, Step, Value};

/// Where one value has several, the first of these is the cause.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    WrongType,
    /// Unknown or missing ones, which are explained together since a typo makes one of each.
    Keys,
    Below(String),
    Above(String),
    TooMany(u64),
    Empty,
    NotAnOption,
}

/// Keys that other loot systems use, and ours for the same thing.
const SYNONYMS: [(&str, &[&str]); 7] = [
    ("chance_pct", &["chance", "probability", "percent", "pct", "rate", "droprate", "dropchance"]),
    ("count_min", &["min", "mincount", "minamount", "count", "amount", "quantity", "qty"]),
    ("count_max", &["max", "maxcount", "maxamount"]),
    ("gold_min", &["gold", "mingold"]),
    ("xp_base", &["xp"]),
    ("entries", &["drops", "loot"]),
    ("note", &["comment", "description"]),
];

/// A value, and the part of the schema that it should fit.
pub struct Field<'v> {
    pub value: &'v Value,
    pub place: Place,
    /// Such as `` `weight` `` or ``each element of `pool` ``.
    pub name: String,
    /// The alternatives, with references followed.
    pub branches: Vec<&'static Schema>,
    pub description: &'static str,
}

pub fn explain(
    shape: Shape,
    root: &Value,
    place: &Place,
    mut faults: Vec<(Pointer, Fault)>,
    findings: &mut Vec<Finding>,
) {
    faults.sort();
    faults.dedup_by(|next, first| next.0 == first.0);
    for (pointer, fault) in faults {
        let field = Field::at(shape, root, place, &pointer);
        let Field { name, description, .. } = &field;
        let finding =
            |rule, message: String, help: &str| Finding::new(rule, field.place.clone(), message, help);
        findings.push(match fault {
            Fault::Keys => {
                field.explain_keys(findings);
                continue;
            }
            Fault::WrongType => wrong_type(&field),
            Fault::Below(limit) if limit == "0" => {
                finding(RuleId::Schema, format!("{name} cannot be negative"), description)
            }
            Fault::Below(limit) => {
                finding(RuleId::Schema, format!("{name} must be at least {limit}"), description)
            }
            Fault::Above(limit) if pointer.last() == Some(&"version".into()) => finding(
                RuleId::Schema,
                format!("this lootc reads content up to version {limit}"),
                "upgrade lootc",
            ),
            Fault::Above(limit) => finding(
                RuleId::Limit,
                format!("{name} is over the limit of {}", grouped(limit)),
                "use a smaller number",
            ),
            Fault::TooMany(limit) => finding(
                RuleId::Limit,
                format!("{name} has over the limit of {} elements", grouped(limit)),
                "use fewer",
            ),
            Fault::Empty => finding(RuleId::Schema, format!("{name} cannot be empty"), description),
            Fault::NotAnOption => {
                let options = field.branches.iter().filter_map(|branch| branch["enum"].as_array()).flatten();
                let options = listed(options.filter_map(Schema::as_str).map(quoted), "or");
                finding(RuleId::Schema, format!("{name} must be {options}"), description)
            }
        });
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

impl<'v> Field<'v> {
    fn at(shape: Shape, root: &'v Value, place: &Place, pointer: &[Step]) -> Self {
        let mut name = match shape {
            Shape::File => "a file".to_owned(),
            Shape::Listed(kind) | Shape::Bare(kind) => format!("each {}", kind.noun()),
        };
        let (mut current, mut description) = (vec![shape.schema()], shape.schema()["description"].as_str());
        for step in pointer {
            let inner = current.iter().find_map(|schema| match step {
                Step::Index(_) => schema.get("items"),
                Step::Key(key) => {
                    schema["properties"].get(key.as_str()).or(schema.get("additionalProperties"))
                }
            });
            name = match step {
                Step::Key(key) => quoted(key),
                Step::Index(_) => format!("each element of {name}"),
            };
            description = inner.and_then(|inner| inner["description"].as_str()).or(description);
            current = inner.map(branches).unwrap_or_default();
        }
        let (value, place) = (root.at(pointer).unwrap_or(root), place.join(pointer.iter().cloned()));
        Self { value, place, name, branches: current, description: description.unwrap_or_default() }
    }

    fn explain_keys(&self, findings: &mut Vec<Finding>) {
        let Some((schema, known)) =
            self.branches.iter().find_map(|schema| Some((schema, schema["properties"].as_object()?)))
        else {
            return;
        };
        let is_current = |key: &&String| {
            !known[*key]["description"].as_str().is_some_and(|text| text.starts_with("Version 1"))
        };
        let absent: Vec<_> =
            known.keys().filter(|key| self.value.get(key).is_none()).map(String::as_str).collect();
        let mut meant = Vec::new();
        for (index, (key, value)) in self.value.members().iter().enumerate() {
            if known.contains_key(key.as_str()) || key == HANDLED {
                continue;
            }
            let synonym = SYNONYMS
                .iter()
                .find(|(ours, theirs)| absent.contains(ours) && theirs.contains(&fold(key).as_str()));
            let unspaced = key.split_once(':').filter(|(name, _)| absent.contains(name));
            let guess = synonym.map(|(ours, _)| *ours).or(unspaced.map(|(name, _)| name));
            let guess = guess.or_else(|| closest(key, absent.iter().copied()));
            let help = match (guess, unspaced) {
                (_, Some((_, rest))) if rest.starts_with('\u{a0}') => NON_BREAKING.into(),
                (_, Some((name, rest))) => format!("put a space after the colon: `{name}: {rest}`"),
                (Some("count_min"), _) if !fold(key).contains("min") => {
                    "did you mean `count_min` and `count_max`?".into()
                }
                (Some(guess), _) => format!("did you mean `{guess}`?"),
                (None, _) if *value == Value::Null && index > 0 => {
                    "if this continues the text before the comma, put quotes around that whole text".into()
                }
                (None, _) if known.contains_key("nothing") && fold(key).contains("chance") => {
                    "an option has a `weight`; the chance belongs on the entry that holds `one_of`".into()
                }
                (None, _) => {
                    let own =
                        if known.contains_key("meta") { "; data of your own goes under `meta`" } else { "" };
                    format!(
                        "the keys here are {}{own}",
                        listed(known.keys().filter(is_current).map(|key| quoted(key)), "and")
                    )
                }
            };
            let message = format!("there is no key {} here, so it would do nothing in the game", quoted(key));
            findings.push(Finding::new(
                RuleId::Schema,
                self.place.child(index).part(Part::Key),
                message,
                help,
            ));
            meant.extend(guess);
        }
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Schema::as_str);
        for key in required.filter(|key| absent.contains(key) && !meant.contains(key)) {
            let help = format!("add `{key}`. {}", known[key]["description"].as_str().unwrap_or_default());
            findings.push(Finding::new(
                RuleId::Schema,
                self.place.clone(),
                format!("{} needs `{key}`", self.name),
                help,
            ));
        }
    }
}

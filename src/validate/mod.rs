//! A file's values to authored definitions. Each is validated on its own, so a broken one hides
//! nothing in the others.

mod explain;
mod schema;
mod scrub;
mod wrong_type;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Cursor, FileId, Finding, Place, RuleId, closest};
use crate::model::authored::{Definitions, Item, Written};
use crate::model::schema::BARE_KINDS;
use crate::model::{Id, Kind};
use crate::parse::Decoded;
use crate::tree::{Step, Value};
use schema::Shape;

/// One name in an `allow` list, and the mapping that it covers.
#[derive(Debug)]
pub struct Allow {
    pub scope: Place,
    pub position: usize,
    pub rule: String,
}

#[derive(Debug, Default)]
pub struct Validated {
    pub definitions: Definitions,
    /// Items that yield to any other declaration of their id.
    pub borrowed_items: Vec<Written<Item>>,
    /// Definitions of which only the id could be read.
    pub broken: Vec<(Kind, Id, Place)>,
    /// Text that could not be read as definitions. A name in it is not reported as unknown.
    pub unread: Vec<String>,
    pub allows: Vec<Allow>,
    pub findings: Vec<Finding>,
}

impl Validated {
    pub fn merged(mut self, mut other: Self) -> Self {
        self.definitions.append(other.definitions);
        self.borrowed_items.append(&mut other.borrowed_items);
        self.broken.append(&mut other.broken);
        self.unread.append(&mut other.unread);
        self.allows.append(&mut other.allows);
        self.findings.append(&mut other.findings);
        self
    }

    fn shield(&mut self, value: &Value) {
        value.each_name(&mut |name| self.unread.push(name.to_owned()));
    }
}

/// `stem` is the id of a bare definition that has none.
pub fn validate(file: FileId, stem: &str, decoded: Decoded) -> Validated {
    let mut all = Validated { findings: decoded.findings, ..Validated::default() };
    for (index, value) in decoded.documents.into_iter().enumerate() {
        let mut validated = document(value, &Place::new(file, vec![index.into()]), stem);
        if decoded.borrowed_items == Some(index) {
            validated.borrowed_items = std::mem::take(&mut validated.definitions.items);
            validated.broken.drain(..).for_each(|(_, id, _)| validated.unread.push(id.to_string()));
        }
        all = all.merged(validated);
    }
    all
}

fn document(mut value: Value, place: &Place, stem: &str) -> Validated {
    let mut validated = Validated::default();
    let keys = || value.members().iter().map(|(key, _)| key.as_str());
    let sections = || Kind::ALL.iter().map(|kind| kind.section());
    let has_sections = keys().any(|key| Kind::of_section(key).is_some());
    let is_telling = |key: &str, telling: &[&str]| {
        telling.contains(&key) || (!has_sections && closest(key, telling.iter().copied()).is_some())
    };
    if let Some((kind, _)) =
        BARE_KINDS.into_iter().find(|(_, telling)| keys().any(|key| is_telling(key, telling)))
    {
        if value.get("id").is_none() {
            value.set("id", Value::text(stem));
        }
        validated.definition(Shape::Bare(kind), value, place, false);
        return validated;
    }
    let is_empty = matches!(value, Value::Null | Value::Map(_))
        && keys().all(|key| ["version", "$schema"].contains(&key));
    if !has_sections && !is_empty && !keys().any(|key| closest(key, sections()).is_some()) {
        let help = format!(
            "put definitions in a list under {}; if this file is not content, list it under `exclude` in lootc.toml",
            listed(sections().map(quoted), "or")
        );
        validated.findings.push(Finding::new(
            RuleId::Schema,
            place.clone(),
            "nothing here is a section of content",
            help,
        ));
        validated.shield(&value);
        return validated;
    }
    let Value::Map(members) = &mut value else { return validated };

    // What is left once the lists are taken out is the file's own shell.
    let (mut lists, mut seen) = (Vec::new(), Vec::new());
    for (index, (key, value)) in members.iter_mut().enumerate() {
        match (Kind::of_section(key), value) {
            (Some(kind), Value::List(list)) => {
                let step = if seen.contains(&kind) { Step::Index(index) } else { kind.section().into() };
                lists.push((kind, place.child(step), std::mem::take(list)));
                seen.push(kind);
            }
            (_, value) => validated.shield(value),
        }
    }
    scrub::scrub(&mut value, &Cursor::At(place), &mut validated);
    schema::check(Shape::File, &value, place, &mut validated.findings);
    if validated.findings.is_empty() {
        validated.unread.clear();
    }
    let legacy = value.get("version").and_then(Value::as_number) == Some(1.0);
    lists.into_iter().fold(validated, |validated, (kind, place, list)| {
        let definitions = list.into_par_iter().enumerate().with_min_len(64);
        let parts = definitions.fold(Validated::default, |mut part, (index, value)| {
            part.definition(Shape::Listed(kind), value, &place.child(index), legacy);
            part
        });
        parts.collect::<Vec<_>>().into_iter().fold(validated, Validated::merged)
    })
}

impl Validated {
    fn definition(&mut self, shape: Shape, mut value: Value, place: &Place, in_legacy_file: bool) {
        let (Shape::Listed(kind) | Shape::Bare(kind)) = shape else { return };
        if kind == Kind::Table {
            fill_null_entries(&mut value);
            if in_legacy_file && value.get("version").is_none() {
                value.set("version", Value::Int(1));
            }
        }
        let before = self.findings.len();
        scrub::scrub(&mut value, &Cursor::At(place), self);
        schema::check(shape, &value, place, &mut self.findings);
        let (whole, id) = (self.findings.len() == before, value.get("id").and_then(Id::of_value));
        if !whole && (id.is_none() || kind != Kind::Table) {
            return self.give_up(kind, id, &value, place);
        }
        if !whole {
            keep_sound_entries(&mut value, place, &self.findings[before..], &mut self.allows);
        }
        if let Err(error) = self.definitions.decode(kind, &value, place, whole) {
            self.findings.push(Finding::new(
                RuleId::Schema,
                place.join(error.pointer),
                error.message,
                "put quotes around it",
            ));
            self.give_up(kind, id, &value, place);
        }
    }

    fn give_up(&mut self, kind: Kind, id: Option<Id>, value: &Value, place: &Place) {
        match id {
            Some(id) => self.broken.push((kind, id, place.clone())),
            None => self.shield(value),
        }
    }
}

/// A bare `-` or `null` in a list of entries is a null entry, which has its own lint.
fn fill_null_entries(table: &mut Value) {
    match table.get_mut("entries") {
        Some(Value::List(entries)) => {
            entries
                .iter_mut()
                .filter(|entry| **entry == Value::Null)
                .for_each(|entry| *entry = Value::Map(Vec::new()));
        }
        Some(entries @ Value::Null) => *entries = Value::List(Vec::new()),
        _ => {}
    }
}

/// A table is long, so its sound entries are still checked. Broken ones keep their positions, empty.
fn keep_sound_entries(table: &mut Value, place: &Place, findings: &[Finding], allows: &mut Vec<Allow>) {
    let mut faulty_keys = FxHashSet::default();
    for finding in findings {
        match &finding.place.pointer[place.pointer.len()..] {
            steps @ [Step::Key(key), Step::Index(_), ..] if key == "entries" => {
                table.at_mut(&steps[..2]).into_iter().for_each(|entry| *entry = Value::Map(Vec::new()));
                allows.push(Allow {
                    scope: place.join(steps[..2].to_vec()),
                    position: 0,
                    rule: RuleId::NullItem.name().into(),
                });
            }
            [Step::Key(key), ..] if !key.starts_with("gold") => faulty_keys.extend([key.as_str()]),
            // An unknown key may be a misspelled end of the band, and half a band would look inverted.
            _ => faulty_keys.extend(["gold_min", "gold_max"]),
        }
    }
    if let Value::Map(members) = table {
        members.retain(|(key, _)| !faulty_keys.contains(key.as_str()));
    }
}

//! A file's values to authored definitions. Each is validated on its own, so a broken one hides
//! nothing in the others.

mod definition;
mod explain;
mod schema;
mod scrub;
mod split_number;
mod validated;

use rayon::prelude::*;

use self::schema::Shape;
use self::validated::MOST_LISTED;
pub use self::validated::{Allow, Validated};
use crate::diagnostic::words::{grouped, listed, quoted};
use crate::diagnostic::{Cursor, FileId, Finding, Place, RuleId, closest};
use crate::model::Kind;
use crate::model::schema::BARE_KINDS;
use crate::parse::Decoded;
use crate::tree::{Step, Value};

/// Fewer definitions than this are not worth handing to another thread.
const LEAST_BATCH: usize = 64;

/// `stem` is the id of a bare definition that has none.
pub fn validate(file: FileId, stem: &str, decoded: Decoded) -> Validated {
    let mut all = Validated::default();
    for (index, value) in decoded.documents.into_iter().enumerate() {
        let mut validated = document(value, &Place::new(file, vec![index.into()]), stem);
        if decoded.borrowed_items == Some(index) {
            validated.borrowed_items = std::mem::take(&mut validated.definitions.items);
            validated.unread.extend(validated.broken.drain(..).map(|broken| broken.id.to_string()));
        }
        let earlier_findings = all.findings.len();
        all.append(validated);
        all.thin_findings_from(earlier_findings);
    }
    if all.unlisted > 0 {
        all.findings.push(too_many_mistakes(file, all.unlisted));
    }
    all.findings.splice(0..0, decoded.findings);
    all
}

fn too_many_mistakes(file: FileId, unlisted: usize) -> Finding {
    let message = format!(
        "this file is over the limit of {} mistakes that are listed, by {}",
        grouped(MOST_LISTED),
        grouped(unlisted)
    );
    let help =
        "correct these and check again; if this file is not content, list it under `exclude` in lootc.toml";
    Finding::new(RuleId::Limit, Place::bytes(file, 0..0), message, help)
}

fn document(mut value: Value, place: &Place, stem: &str) -> Validated {
    let mut validated = Validated::default();
    if let Some(kind) = bare_kind(&value) {
        if value.get("id").is_none() {
            value.set("id", Value::text(stem));
        }
        definition::add(&mut validated, Shape::Bare(kind), value, place);
    } else if is_something_else(&value) {
        validated.findings.push(not_content(place));
        validated.keep_as_unread(&value);
    } else {
        validated = sections(value, place);
    }
    validated
}

fn keys(value: &Value) -> impl Iterator<Item = &str> {
    value.members().iter().map(|(key, _)| key.as_str())
}

fn section_names() -> impl Iterator<Item = &'static str> {
    Kind::ALL.iter().map(|kind| kind.section())
}

/// The kind of a document that is one definition, with no section around it.
fn bare_kind(document: &Value) -> Option<Kind> {
    let has_sections = keys(document).any(|key| Kind::of_section(key).is_some());
    let is_telling = |key: &str, telling: &[&str]| {
        telling.contains(&key) || (!has_sections && closest(key, telling.iter().copied()).is_some())
    };
    let mut kinds = BARE_KINDS.into_iter();
    kinds.find(|(_, telling)| keys(document).any(|key| is_telling(key, telling))).map(|(kind, _)| kind)
}

/// Whether the document holds something, and no key of it is even near a section's name.
fn is_something_else(document: &Value) -> bool {
    let is_empty = matches!(document, Value::Null | Value::Map(_))
        && keys(document).all(|key| ["version", "$schema"].contains(&key));
    let is_like_a_section = |key| Kind::of_section(key).is_some() || closest(key, section_names()).is_some();
    !is_empty && !keys(document).any(is_like_a_section)
}

fn not_content(place: &Place) -> Finding {
    let help = format!(
        "put definitions in a list under {}; if this file is not content, list it under `exclude` in lootc.toml",
        listed(section_names().map(quoted), "or")
    );
    Finding::new(RuleId::Schema, place.clone(), "nothing here is a section of content", help)
}

struct Section {
    kind: Kind,
    place: Place,
    definitions: Vec<Value>,
}

fn sections(mut document: Value, place: &Place) -> Validated {
    let mut validated = Validated::default();
    let Value::Map(members) = &mut document else { return validated };
    let mut sections = Vec::<Section>::new();
    for (index, (key, value)) in members.iter_mut().enumerate() {
        match (Kind::of_section(key), value) {
            (Some(kind), Value::List(list)) => {
                // Only its position tells a repeated key from the first.
                let is_repeated = sections.iter().any(|section| section.kind == kind);
                let step = if is_repeated { Step::Index(index) } else { kind.section().into() };
                sections.push(Section { kind, place: place.child(step), definitions: std::mem::take(list) });
            }
            (_, value) => validated.keep_as_unread(value),
        }
    }
    // What is left once the lists are taken out is the file's own shell.
    scrub::scrub(&mut document, &Cursor::At(place), &mut validated);
    schema::check(Shape::File, &document, place, &mut validated.findings);
    if validated.findings.is_empty() {
        validated.unread.clear();
    }
    let version = document.get("version").filter(|version| matches!(version.as_number(), Some(1.0 | 2.0)));
    for mut section in sections {
        if let Some(version) = version.filter(|_| section.kind == Kind::Table) {
            for table in section.definitions.iter_mut().filter(|table| table.get("version").is_none()) {
                table.set("version", version.clone());
            }
        }
        add_section(&mut validated, section);
    }
    validated
}

fn add_section(validated: &mut Validated, Section { kind, place, definitions }: Section) {
    let numbered = definitions.into_par_iter().enumerate().with_min_len(LEAST_BATCH);
    let batches = numbered.fold(Validated::default, |mut batch, (index, value)| {
        definition::add(&mut batch, Shape::Listed(kind), value, &place.child(index));
        batch
    });
    for batch in batches.collect::<Vec<_>>() {
        validated.append(batch);
    }
}

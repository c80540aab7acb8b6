//! Godot resources as content: tables, entries, items and profiles, found by their classes.
//!
//! `syntax` and `script` read single files, and `project`, `class` and `loader` put them together as
//! Godot would. A `Reading` turns the result into content under one mapping. Where that leaves a
//! problem, `cure` tries the mappings that `guess` suggests.

mod amendment;
mod audit;
mod class;
mod cure;
mod document;
mod entry;
mod evaluate;
mod fields;
mod getter;
mod guess;
mod identity;
mod loader;
mod mapping_text;
mod odds;
mod placed;
mod project;
mod reading;
mod record;
mod resource;
mod roles;
mod script;
mod side_effects;
mod slots;
pub mod syntax;
mod table;
mod vocabulary;

use std::sync::Arc;

use self::loader::Loader;
pub use self::project::Cache;
use self::reading::Reading;
use self::resource::ResourceFile;
pub use self::roles::{Role, check_mapping};
pub use self::slots::{Limits, Slots};
use super::outline::{Outline, Outlined};
use super::syntax_error::SyntaxError;
use super::{Decoded, Format, Reader, pitfalls};
use crate::diagnostic::{Finding, Place, RuleId};

pub fn decode(reader: Reader<'_>) -> Result<Decoded, SyntaxError> {
    let (text, _) = reader.sound_text()?;
    let (decoded, _) = read(reader, &text).map_err(|error| pitfalls::explain(error, &text, Format::Godot))?;
    Ok(decoded)
}

pub fn outline(reader: Reader<'_>) -> Outline {
    let (text, _) = reader.text();
    let (_, documents) = read(reader, &text).unwrap_or_default();
    Outline::new(text.into_owned(), documents)
}

fn read(reader: Reader<'_>, text: &str) -> Result<(Decoded, Vec<Outlined>), SyntaxError> {
    let file = Arc::new(ResourceFile::parse(&reader.source.path, text)?);
    let loader = Loader::new(reader);
    let records = loader.records(&file);
    let mut reading = Reading::new(&loader, &reader.settings.godot, reader.file);
    let [own, borrowed] = reading.documents(&records);
    let decoded = Decoded {
        documents: vec![own.value, borrowed.value],
        borrowed_items: Some(1),
        findings: cure::findings(reading, &records, reader.settings.weights),
    };
    Ok((decoded, vec![own.spot, borrowed.spot]))
}

/// A warning for each loot table in a `.tscn` file, which lootc does not read as content.
pub fn tables_in_scene(reader: Reader<'_>, text: &str) -> Vec<Finding> {
    let Ok(file) = ResourceFile::parse_scene(&reader.source.path, text) else { return Vec::new() };
    let loader = Loader::new(reader);
    let reading = Reading::new(&loader, &reader.settings.godot, reader.file);
    let mut tables = loader.records(&Arc::new(file));
    tables.retain(|record| reading.is(record, Role::Table) || guess::is_table(&loader, record));
    let message = "this loot table is inside a scene, so it is not checked or built";
    let help = "save it as a `.tres` file of its own, with Save As in the inspector; or list the scene under \
        `exclude` in lootc.toml";
    let places = tables.into_iter().map(|table| Place::bytes(reader.file, table.header));
    places.map(|place| Finding::new(RuleId::SkippedFile, place, message, help)).collect()
}

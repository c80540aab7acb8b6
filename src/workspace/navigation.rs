//! From names to the places that define and use them, and from a place in a file to what is there.

use std::path::Path;

use super::snapshot::Snapshot;
use crate::diagnostic::{Location, Place};
use crate::model::{Id, Kind};
use crate::tree::{Step, Value};

/// The innermost value at some offset of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValueAt {
    /// As a JSON Pointer whose first step picks the document, such as `/0/tables/2/entries/0/item`.
    pub pointer: String,
    /// The value as it was read.
    pub value: serde_json::Value,
    /// Where it starts.
    pub location: Location,
    /// The section and id of the definition that it names, if it is a reference.
    pub refers_to: Option<(&'static str, String)>,
}

impl Snapshot {
    /// Where a definition's id is written. `section` is its key in a file, such as `tables`.
    pub fn definition(&self, section: &str, id: &str) -> Option<Location> {
        let id = Id::new(id);
        let place = self.compilation.places().get(&(Kind::of_section(section)?, &id))?.child("id");
        self.compilation.locations(&[&place]).pop()
    }

    /// Every place that names a definition, in the order of the files. The definition need not exist.
    pub fn references(&self, section: &str, id: &str) -> Vec<Location> {
        let Some(kind) = Kind::of_section(section) else { return Vec::new() };
        let places: Vec<_> = self.reference_index().to(kind, &Id::new(id)).collect();
        self.compilation.locations(&places)
    }

    /// `path` is as findings give it, and `offset` counts the bytes of the file's text in UTF-8.
    pub fn value_at(&self, path: impl AsRef<Path>, offset: usize) -> Option<ValueAt> {
        let inputs = &self.compilation.inputs;
        let wanted = inputs.links.whole_path(path.as_ref());
        let file = inputs
            .sources
            .ids()
            .find(|&file| inputs.links.whole_path(&inputs.sources[file].path) == wanted)?;
        let place = Place::new(file, inputs.outline(file).pointer_at(offset)?);
        let documents = Value::List(inputs.reader(file).decode().ok()?.documents);
        let named = self.reference_index().at(&place);
        Some(ValueAt {
            pointer: place.pointer.iter().map(json_pointer_step).collect(),
            value: serde_json::to_value(documents.at(&place.pointer)?).ok()?,
            location: self.compilation.locations(&[&place]).pop()?,
            refers_to: named.map(|(kind, id)| (kind.section(), id.to_string())),
        })
    }
}

fn json_pointer_step(step: &Step) -> String {
    match step {
        Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Step::Index(index) => format!("/{index}"),
    }
}

//! Where an edit of a field goes, and which values that property can hold.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::loader::Loader;
use super::record::{Record, split_axis};
use super::resource::ResourceFile;
use super::roles::Role;
use super::script::Bounds;
use crate::model::settings::godot::GodotMapping;
use crate::parse::Reader;

/// What a script's declaration allows.
#[derive(Default)]
pub struct Limits {
    pub bounds: Option<Bounds>,
    pub is_whole: bool,
}

/// The resources of one file, by where each starts in its text.
pub struct Slots<'r> {
    mapping: &'r GodotMapping,
    records: FxHashMap<usize, Record>,
}

impl<'r> Slots<'r> {
    pub fn new(reader: Reader<'r>, text: &str) -> Option<Self> {
        let file = Arc::new(ResourceFile::parse(&reader.source.path, text).ok()?);
        let records = Loader::new(reader).records(&file).into_iter();
        let records = records.map(|record| (record.span.start, record)).collect();
        Some(Self { mapping: &reader.settings.godot, records })
    }

    /// Whether a resource starts here, as opposed to a dictionary, an element or a reference.
    pub fn is_resource(&self, start: usize) -> bool {
        self.records.contains_key(&start)
    }

    /// Of the properties that may hold the field, the one that this resource has, or else the first.
    pub fn property(&self, start: usize, role: Role, field: &'r str) -> Option<&'r str> {
        let record = self.records.get(&start);
        let names = || role.properties(self.mapping, field);
        names().find(|name| record.is_some_and(|record| record.has(split_axis(name).0))).or(names().next())
    }

    pub fn limits(&self, start: usize, property: &str) -> Limits {
        let variable = self.records.get(&start).and_then(|record| record.variable(property));
        variable.map_or_else(Limits::default, |variable| Limits {
            bounds: variable.bounds,
            is_whole: variable.is_whole(),
        })
    }
}

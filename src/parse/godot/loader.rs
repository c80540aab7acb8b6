//! Records, and what Godot would load into them.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::class::Class;
use super::getter::value_read;
use super::project::Project;
use super::record::{AT_POSITION, Held, KEY, Origin, Record, VALUE};
use super::resource::ResourceFile;
use super::syntax::Variant;
use crate::diagnostic::Source;
use crate::parse::Reader;

pub struct Loader<'r> {
    pub project: Project<'r>,
    /// By the file that names the script, and its id there.
    classes: RefCell<FxHashMap<(PathBuf, String), Arc<Class>>>,
}

/// What a reference leads to.
pub enum Target {
    Resource(Record),
    /// A scene, a binary resource or any other file whose properties lootc does not read.
    Opaque(PathBuf),
    /// With the path or id that leads nowhere.
    Missing(String),
}

impl<'r> Loader<'r> {
    pub fn new(reader: Reader<'r>) -> Self {
        Self { project: Project::around(reader), classes: RefCell::default() }
    }

    /// The resources in a file, and a scene's nodes.
    pub fn records(&self, file: &Arc<ResourceFile>) -> Vec<Record> {
        let sections = file.sections.iter().enumerate();
        let holders =
            sections.filter(|(_, section)| matches!(&*section.tag, "resource" | "sub_resource" | "node"));
        holders
            .map(|(index, _)| self.record(Origin { file: file.clone(), reached_at: None }, index))
            .collect()
    }

    fn record(&self, origin: Origin, index: usize) -> Record {
        let script = origin.file.sections[index].property("script");
        let class = script.and_then(|script| self.class(&origin.file, &script.node.variant));
        Record::of_section(origin, index, class)
    }

    fn class(&self, file: &ResourceFile, script: &Variant) -> Option<Arc<Class>> {
        match script {
            Variant::External(id) => {
                let link = file.external(id)?;
                let load = || Arc::new(Class::load(&self.project, &file.path, link));
                let mut classes = self.classes.borrow_mut();
                Some(classes.entry((file.path.clone(), id.clone())).or_insert_with(load).clone())
            }
            // A script that is built into the resource.
            Variant::Internal(id) => Some(Arc::new(Class::default().lacking(id))),
            _ => None,
        }
    }

    /// `None` unless the value is a reference.
    pub fn follow(&self, held: &Held) -> Option<Target> {
        let file = &held.origin.file;
        Some(match held.variant() {
            Variant::Internal(id) => match file.internal(id) {
                Some(index) => Target::Resource(self.record(held.origin.clone(), index)),
                None => Target::Missing(id.clone()),
            },
            Variant::External(id) => {
                let Some(link) = file.external(id) else { return Some(Target::Missing(id.clone())) };
                let found = self.project.locate(&file.path, link).and_then(|path| self.open(path, held));
                found.unwrap_or_else(|| Target::Missing(link.path.clone()))
            }
            Variant::Preloaded(path) => {
                let found = self.project.exists(path).then(|| self.open(path.clone(), held)).flatten();
                found.unwrap_or_else(|| Target::Missing(Source::name_of(path)))
            }
            _ => return None,
        })
    }

    fn open(&self, path: PathBuf, reference: &Held) -> Option<Target> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tres")) {
            return Some(Target::Opaque(path));
        }
        let file = self.project.resource(&path)?;
        let main = file.main()?;
        Some(Target::Resource(self.record(Origin { file, reached_at: Some(reference.span()) }, main)))
    }

    /// The property as written, or else as its script starts it, where that can be told.
    pub fn value(&self, record: &Record, property: &str) -> Option<Held> {
        record.written(property).cloned().or_else(|| Some(record.unwritten(self.initial(record, property)?)))
    }

    pub fn initial(&self, record: &Record, property: &str) -> Option<Variant> {
        value_read(&self.project, record.class.as_ref()?, property)
    }

    /// A record for each element of one of a table's lists, or each pair of its dictionary.
    pub fn entries(&self, table: &Record, list: &Held) -> Vec<Record> {
        let values: Vec<_> = match list.variant() {
            unset if unset.is_unset() => Vec::new(),
            Variant::List(elements) => elements.iter().map(|element| (None, list.inner(element))).collect(),
            Variant::Dictionary(pairs) => {
                pairs.iter().map(|(key, value)| (Some(list.inner(key)), list.inner(value))).collect()
            }
            _ => vec![(None, list.clone())],
        };
        let names = table.property_names().into_iter();
        let properties = names.filter_map(|name| Some((name, self.value(table, name)?)));
        let arrays: Vec<_> = properties.filter(|(_, array)| !array.elements().is_empty()).collect();
        let mut entries = Vec::new();
        for (position, (key, value)) in values.into_iter().enumerate() {
            let mut entry = match self.follow(&value) {
                Some(Target::Resource(record)) => record,
                _ => Record::of_value(&value),
            };
            entry.properties.extend(key.map(|key| (KEY.to_owned(), key)));
            entry.properties.push((VALUE.to_owned(), value));
            for (name, array) in &arrays {
                let element = array.elements().get(position);
                entry
                    .properties
                    .extend(element.map(|node| (format!("{name}{AT_POSITION}"), array.inner(node))));
            }
            entries.push(entry);
        }
        entries
    }
}

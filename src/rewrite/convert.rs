//! Any source, written afresh as one YAML or TOML file.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::refusal::Refusal;
use super::write;
use crate::diagnostic::{FileId, Source};
use crate::model::{Id, Kind};
use crate::parse::{Format, Reader};
use crate::pipeline::Compilation;
use crate::tree::Value;

/// The definitions written in `files`, with the items they borrow. Comments are not carried over.
pub fn convert(compilation: &Compilation, files: &[FileId], format: Format) -> Result<String, Refusal> {
    let content = sections(compilation, files);
    let text = write::document(&content, format);
    let source = Source::new("", text.as_str());
    let reader = Reader { format: Some(format), ..compilation.inputs.reader_of(FileId::default(), &source) };
    let read_back = reader.decode().unwrap_or_default().documents;
    if read_back.first().is_some_and(|read| read.means_the_same(&content)) {
        return Ok(text);
    }
    Err(Refusal::new(
        "the format cannot hold all of it, such as a null or a number of 20 digits under `meta` in TOML",
        "convert to YAML, or remove that value",
    ))
}

/// A mapping of each section to its list of definitions.
fn sections(compilation: &Compilation, files: &[FileId]) -> Value {
    let root_of = |file| Some(Value::List(compilation.inputs.reader(file).decode().ok()?.documents));
    let roots: FxHashMap<_, _> = files.par_iter().filter_map(|&file| Some((file, root_of(file)?))).collect();
    let legacy = compilation.content.definitions.tables.iter().filter(|table| table.body.is_legacy());
    let legacy: FxHashSet<&Id> = legacy.map(|table| &table.id).collect();

    let mut places: Vec<_> = compilation.places().into_iter().collect();
    places.sort_by_key(|((kind, _), place)| (*kind, compilation.content.position(place)));
    let mut sections = IndexMap::<_, Vec<_>>::new();
    for ((kind, id), place) in places {
        let Some(written) = roots.get(&place.file).and_then(|root| root.at(&place.pointer)) else { continue };
        let mut members = vec![("id".into(), Value::text(id))];
        if kind == Kind::Table && legacy.contains(id) {
            members.push(("version".into(), Value::Int(1)));
        }
        let is_own = |key: &str| !["id", "version", "$schema"].contains(&key);
        members.extend(written.members().iter().filter(|(key, _)| is_own(key)).cloned());
        sections.entry(kind.section()).or_default().push(without_nulls(Value::Map(members)));
    }
    Value::Map(sections.into_iter().map(|(section, list)| (section.into(), Value::List(list))).collect())
}

/// Whether a file is laid out exactly as [`convert`] would write it, so that it holds no comments.
pub fn is_as_converted(reader: Reader<'_>) -> bool {
    let Some(format @ (Format::Yaml | Format::Toml)) = reader.format else { return false };
    let documents = reader.decode().map(|decoded| decoded.documents).unwrap_or_default();
    let [content] = &documents[..] else { return false };
    write::document(content, format) == reader.text().0.replace("\r\n", "\n")
}

/// A null key means the same as a missing one, except under `meta`; a null entry is an empty one.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Null => Value::Map(Vec::new()),
        Value::List(elements) => Value::List(elements.into_iter().map(without_nulls).collect()),
        Value::Map(mut members) => {
            members.retain(|(_, member)| *member != Value::Null);
            for (_, member) in members.iter_mut().filter(|(key, _)| key != "meta") {
                *member = without_nulls(std::mem::take(member));
            }
            Value::Map(members)
        }
        scalar => scalar,
    }
}

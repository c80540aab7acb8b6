//! Any source, written afresh as one YAML or TOML file.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Refusal, write};
use crate::diagnostic::{FileId, Source};
use crate::model::{Id, Kind};
use crate::parse::{Format, Reader};
use crate::pipeline::Compilation;
use crate::tree::Value;

/// The definitions written in `files`, with the items they borrow. Comments are not carried over.
pub fn convert(compilation: &Compilation, files: &[FileId], format: Format) -> Result<String, Refusal> {
    let inputs = &compilation.inputs;
    let decoded = files
        .par_iter()
        .filter_map(|&file| Some((file, Value::List(inputs.reader(file).decode().ok()?.documents))));
    let roots: FxHashMap<_, _> = decoded.collect();
    let legacy = compilation.content.definitions.tables.iter().filter(|table| table.body.is_legacy());
    let legacy: FxHashSet<&Id> = legacy.map(|table| &table.id).collect();

    let mut places: Vec<_> = compilation.places().into_iter().collect();
    places.sort_by_key(|((kind, _), place)| (*kind, compilation.content.position(place)));
    let mut sections = IndexMap::<_, Vec<_>>::new();
    for ((kind, id), place) in places {
        let Some(written) = roots.get(&place.file).and_then(|root| root.at(&place.pointer)) else { continue };
        let own =
            written.members().iter().filter(|(key, _)| !["id", "version", "$schema"].contains(&key.as_str()));
        let version = (kind == Kind::Table && legacy.contains(id)).then(|| ("version".into(), Value::Int(1)));
        let members = std::iter::once(("id".into(), Value::text(id))).chain(version).chain(own.cloned());
        sections.entry(kind.section()).or_default().push(without_nulls(Value::Map(members.collect())));
    }
    let content = Value::Map(
        sections
            .into_iter()
            .map(|(section, definitions)| (section.into(), Value::List(definitions)))
            .collect(),
    );
    let text = write::document(&content, format);

    let source = Source::new("", text.as_str());
    let read_back =
        Reader { format: Some(format), ..inputs.reader_of(FileId::default(), &source) }.decode().ok();
    if read_back
        .is_some_and(|decoded| decoded.documents.first().is_some_and(|read| read.means_the_same(&content)))
    {
        return Ok(text);
    }
    Err(Refusal::new(
        "the format cannot hold all of it, such as a null under `meta` in TOML",
        "convert to YAML, or remove that value",
    ))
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
        Value::Map(members) => {
            let present = members.into_iter().filter(|(_, value)| *value != Value::Null);
            Value::Map(
                present
                    .map(
                        |(key, value)| if key == "meta" { (key, value) } else { (key, without_nulls(value)) },
                    )
                    .collect(),
            )
        }
        scalar => scalar,
    }
}

//! Migration, fixes and tuning as edits to a file's text, so that everything else in it survives.
//! Every result is parsed again and compared with what the edits should give before it is accepted.

mod aliases;
pub mod convert;
pub mod fix;
mod godot;
pub mod migrate;
mod sheet;
mod splice;
mod structured;
mod wrap;
mod write;

use self::splice::Splices;
use crate::diagnostic::Source;
use crate::parse::{Format, Reader};
use crate::tree::{Edit, Value};

/// Why a file cannot take its edits, and what to do about it.
#[derive(Debug)]
pub struct Refusal {
    pub reason: &'static str,
    pub help: &'static str,
}

const UNUSUAL: Refusal = Refusal {
    reason: "its layout is too unusual to edit safely",
    help: "make the change by hand, or write the file afresh with `lootc convert` and try again",
};

/// The file's new bytes, in its own encoding.
pub fn apply(reader: Reader<'_>, edits: &[Edit]) -> Result<Source, Refusal> {
    let wraps = edits.iter().any(|edit| matches!(edit, Edit::WrapInPick { .. }));
    match reader.format {
        Some(Format::Xlsx) => {
            return Err(Refusal {
                reason: "lootc does not write workbooks",
                help: "save it as CSV, or run `lootc convert` on it first",
            });
        }
        Some(Format::Csv | Format::Godot) if wraps => {
            return Err(Refusal {
                reason: "this format cannot hold a `one_of`",
                help: "leave out `--exact`, or run `lootc convert` on it first",
            });
        }
        _ => {}
    }
    let original = values(reader).ok_or(UNUSUAL)?;
    let mut expected = original.clone();
    Edit::apply_all(edits, &mut expected);
    let attempt = |start: &Source| {
        let edited = (0..Edit::STAGES).try_fold(start.clone(), |source, stage| {
            let edits: Vec<_> = edits.iter().filter(|edit| edit.stage() == stage).collect();
            if edits.is_empty() { Some(source) } else { splice(Reader { source: &source, ..reader }, &edits) }
        })?;
        values(Reader { source: &edited, ..reader })?.means_the_same(&expected).then_some(edited)
    };
    // Values shared through an anchor may need different edits in each place that uses them.
    let unshared = || {
        aliases::written_out(Some(reader).filter(|reader| reader.format == Some(Format::Yaml))?, &original)
    };
    attempt(reader.source).or_else(|| attempt(&unshared()?)).ok_or(UNUSUAL)
}

fn values(reader: Reader<'_>) -> Option<Value> {
    let mut decoded = reader.decode().ok()?;
    // These follow from the entries, and are another file's to define.
    decoded.documents.truncate(decoded.borrowed_items.unwrap_or(usize::MAX));
    Some(Value::List(decoded.documents))
}

fn splice(reader: Reader<'_>, edits: &[&Edit]) -> Option<Source> {
    let outline = reader.outline();
    let mut splices = Splices::new(&outline.text, reader.format?);
    match reader.format? {
        Format::Godot => godot::edit(&mut splices, &outline.root, edits, reader.godot),
        Format::Csv => sheet::edit(&mut splices, &outline.root, edits),
        _ => structured::edit(&mut splices, &outline.root, edits),
    }?;
    splices.finish(reader.source)
}

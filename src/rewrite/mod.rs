//! Migration, fixes and tuning as edits to a file's text, so that everything else in it survives.
//! Every result is parsed again and compared with what the edits should give before it is accepted.

mod aliases;
pub mod convert;
pub mod fix;
mod godot;
pub mod migrate;
pub mod obstacles;
mod refusal;
mod sheet;
mod splice;
mod structured;
mod wrap;
mod write;

pub use self::refusal::Refusal;
use self::splice::Splices;
use crate::diagnostic::{Finding, Source};
use crate::parse::{Format, Reader};
use crate::tree::{Edit, Value};

/// What the reader did not understand and could bear on the odds, whatever level its rule is set to.
/// A file with any must not be edited.
pub fn misreadings(reader: Reader<'_>) -> Vec<Finding> {
    let mut findings = reader.decode().map(|decoded| decoded.findings).unwrap_or_default();
    findings.retain(|finding| finding.bars_edits);
    findings
}

/// The file's new bytes, in its own encoding.
pub fn apply(reader: Reader<'_>, edits: &[Edit]) -> Result<Source, Refusal> {
    if reader.format == Some(Format::Xlsx) {
        return Err(Refusal::new(
            "lootc does not write workbooks",
            "save it as CSV, or run `lootc convert` on it first",
        ));
    }
    let original = values(reader).ok_or_else(Refusal::unusual_layout)?;
    let mut expected = original.clone();
    Edit::apply_all(edits, &mut expected);
    let attempt = |start: &Source| {
        let mut edited = start.clone();
        for stage in 0..Edit::STAGES {
            let edits: Vec<_> = edits.iter().filter(|edit| edit.stage() == stage).collect();
            if !edits.is_empty() {
                edited = splice(Reader { source: &edited, ..reader }, &edits)?;
            }
        }
        let read_back = values(Reader { source: &edited, ..reader });
        if read_back.is_some_and(|values| values.means_the_same(&expected)) {
            Ok(edited)
        } else {
            Err(Refusal::unusual_layout())
        }
    };
    attempt(reader.source).or_else(|refusal| {
        // Values shared through an anchor may need different edits in each place that uses them.
        let unshared = (reader.format == Some(Format::Yaml)).then(|| aliases::written_out(reader, &original));
        attempt(&unshared.flatten().ok_or(refusal)?)
    })
}

fn values(reader: Reader<'_>) -> Option<Value> {
    let mut decoded = reader.decode().ok()?;
    // These follow from the entries, and are another file's to define.
    decoded.documents.truncate(decoded.borrowed_items.unwrap_or(usize::MAX));
    Some(Value::List(decoded.documents))
}

fn splice(reader: Reader<'_>, edits: &[&Edit]) -> Result<Source, Refusal> {
    let format = reader.format.ok_or_else(Refusal::unusual_layout)?;
    let outline = reader.outline();
    let mut splices = Splices::new(&outline.text, format);
    match format {
        Format::Godot => godot::edit(&mut splices, &outline.root, edits, reader),
        Format::Csv => sheet::edit(&mut splices, &outline.root, edits, reader),
        _ => structured::edit(&mut splices, &outline.root, edits).ok_or_else(Refusal::unusual_layout),
    }?;
    splices.finish(reader).ok_or_else(Refusal::unusual_layout)
}

//! Edits to one file, in any format, checked by reading the result back.

use super::batch::Batch;
use super::refusal::{Refusal, found};
use super::splice::Splices;
use super::{aliases, godot, sheet, structured};
use crate::diagnostic::{Finding, Source};
use crate::parse::{Format, Reader};
use crate::tree::{Edit, Stage, Value};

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
    let original = found(values(reader))?;
    let mut expected = original.clone();
    Edit::apply_all(edits, &mut expected);
    let refusal = match apply_and_check(reader, edits, &expected) {
        Ok(edited) => return Ok(edited),
        Err(refusal) => refusal,
    };
    if reader.format != Some(Format::Yaml) {
        return Err(refusal);
    }
    // Values shared through an anchor may need different edits in each place that uses them.
    let unshared = aliases::written_out(reader, &original, edits).ok_or(refusal)?;
    apply_and_check(Reader { source: &unshared, ..reader }, edits, &expected)
}

fn apply_and_check(reader: Reader<'_>, edits: &[Edit], expected: &Value) -> Result<Source, Refusal> {
    let mut edited = reader.source.clone();
    for stage in Stage::IN_ORDER {
        let edits: Vec<_> = edits.iter().filter(|edit| edit.stage() == stage).collect();
        if !edits.is_empty() {
            edited = splice(Reader { source: &edited, ..reader }, edits)?;
        }
    }
    match values(Reader { source: &edited, ..reader }) {
        Some(read_back) if read_back.means_the_same(expected) => Ok(edited),
        _ => Err(Refusal::unusual_layout()),
    }
}

fn values(reader: Reader<'_>) -> Option<Value> {
    let mut decoded = reader.decode().ok()?;
    // These follow from the entries, and are another file's to define.
    if let Some(borrowed) = decoded.borrowed_items {
        decoded.documents.truncate(borrowed);
    }
    Some(Value::List(decoded.documents))
}

fn splice(reader: Reader<'_>, edits: Vec<&Edit>) -> Result<Source, Refusal> {
    let format = found(reader.format)?;
    let outline = reader.outline();
    let batch = Batch { reader, root: &outline.root, edits };
    let mut splices = Splices::new(&outline.text, format);
    match format {
        Format::Godot => godot::edit(&mut splices, batch)?,
        Format::Csv => sheet::edit(&mut splices, &batch)?,
        _ => found(structured::edit(&mut splices, &batch))?,
    }
    found(splices.finish(reader))
}

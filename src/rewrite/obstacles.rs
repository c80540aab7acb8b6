//! What stands in the way of a migration.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, FileId, Place, RuleId, Severity};
use crate::pipeline::Compilation;

/// Errors that leave a table with no odds to keep. Being version 1 is none, unless it is mixed with version 2.
pub fn obstacles(compilation: &Compilation, files: &[FileId]) -> Vec<Diagnostic> {
    let asked_for: FxHashSet<_> = files.iter().copied().collect();
    let tables = &compilation.content.definitions.tables;
    // The cause of that may be in any file.
    let lacks_a_table = tables.iter().any(|table| {
        asked_for.contains(&table.place.file) && !compilation.catalog.tables.contains_key(&table.id)
    });
    let mixed: Vec<_> =
        tables.iter().filter(|table| table.body.is_mixed()).map(|table| &table.place).collect();
    let is_in_a_mixed_table = |place: &Place| {
        mixed.iter().any(|table| table.file == place.file && place.pointer.starts_with(&table.pointer))
    };
    compilation.diagnostics(|severity, finding| match finding.rule {
        RuleId::LegacyTable => lacks_a_table && is_in_a_mixed_table(&finding.place),
        RuleId::MissedExpectation => false,
        _ => severity == Severity::Error && (lacks_a_table || asked_for.contains(&finding.place.file)),
    })
}

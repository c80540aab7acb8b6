//! The preview as small stable text files, one a definition.

use rustc_hash::FxHashMap;

use super::page::terminal;
use super::preview::Preview;
use crate::emit::{Output, file_names};
use crate::model::Kind;

/// Opens every snapshot, so that one left from a deleted definition can be told from other files.
pub const MARKER: &str = "# Approved preview. Update it with `lootc snapshot`.";

pub fn files(preview: &Preview<'_>) -> Vec<Output> {
    let names: FxHashMap<_, _> =
        Kind::ALL.iter().map(|&kind| (kind, file_names(&preview.analyzer.catalog.ids(kind)))).collect();
    preview.map_pages(|kind, id, page| {
        Output::new(
            format!("{}/{}.txt", kind.section(), names[&kind][id]),
            format!("{MARKER}\n{}", terminal::render(&page, false)),
        )
    })
}

//! The preview as small stable text files, one a definition.

use rustc_hash::FxHashMap;

use super::page::{Page, terminal};
use super::pages::each_page;
use super::style::Style;
use crate::analyze::Analyzer;
use crate::emit::{Output, file_names};
use crate::model::{Id, Kind};

/// Opens every snapshot, so that one left from a deleted definition can be told from other files.
pub const MARKER: &str = "# Approved preview. Update it with `lootc snapshot`.";

pub fn files(analyzer: &Analyzer<'_>) -> impl Iterator<Item = Output> {
    let names: FxHashMap<_, _> =
        Kind::ALL.iter().map(|&kind| (kind, file_names(&analyzer.catalog.ids(kind)))).collect();
    let file = move |kind: Kind, id: &Id, page: Page| {
        let path = format!("{}/{}.txt", kind.section(), names[&kind][id]);
        Output::new(path, format!("{MARKER}\n{}", terminal::render(&page, false)))
    };
    each_page(analyzer, Style::Snapshot, |_, _| true, file)
}

//! Weighted tables that a patch changes. Scaling or removing a weight moves every other share, which
//! it would not do to independent chances.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Finding, RuleId};
use crate::expand::Expander;
use crate::model::Id;
use crate::model::authored::Node;
use crate::pipeline::Compilation;
use crate::resolve;

/// For each such table, the finding that refuses it. The patch may reach it through a table that extends it.
pub fn refusals(compilation: &Compilation) -> FxHashMap<&Id, Finding> {
    let definitions = &compilation.content.definitions;
    let expander = Expander::new(definitions);
    let mut refusals = FxHashMap::default();
    for lineage in definitions.tables.iter().filter_map(|table| expander.lineage(table).ok()) {
        for patch in expander.patches_of(&lineage).into_iter().map(|position| expander.patches[position]) {
            let is_changed =
                |entry| resolve::changes(&patch.body, Node::Entry(entry).gives(), &compilation.catalog.items);
            for table in lineage.iter().filter(|table| table.body.is_legacy()) {
                let Some(position) = table.body.entries.iter().position(is_changed) else { continue };
                let message = format!(
                    "patch {} changes this weight, and with it every share, so they have no one chance each",
                    patch.id.quoted()
                );
                let place = table.at().nth("entries", position).place();
                refusals.insert(
                    &table.id,
                    Finding::new(RuleId::LegacyTable, place, message, "migrate it with `--exact`"),
                );
            }
        }
    }
    refusals
}

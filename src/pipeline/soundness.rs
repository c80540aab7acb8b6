//! Which definitions have figures that can be trusted while the content has errors.
//!
//! The catalog already lacks what is broken and what names it. It still holds what was only partly
//! understood, and what depends on a broken definition without naming it.

use rustc_hash::FxHashSet;

use crate::diagnostic::FileId;
use crate::model::catalog::{Catalog, Reference};
use crate::model::{Id, Kind};
use crate::validate::Validated;

/// The definitions in the catalog whose figures an error elsewhere may have falsified.
pub fn doubtful<'c>(content: &'c Validated, catalog: &'c Catalog) -> FxHashSet<Reference<'c>> {
    let mut doubtful = incomplete(content, catalog);
    let is_unread = |word: &str| content.unread.iter().any(|text| text.contains(word));
    let lacks = |doubtful: &FxHashSet<Reference<'_>>, kind: Kind| {
        is_unread(kind.section()) || doubtful.iter().any(|(doubted, _)| *doubted == kind)
    };
    if lacks(&doubtful, Kind::Profile) {
        let paying_xp = catalog.tables.iter().filter(|(_, table)| table.xp_base > 0);
        doubtful.extend(paying_xp.map(|(id, _)| (Kind::Table, id)));
    }
    if lacks(&doubtful, Kind::Patch) {
        doubtful.extend(catalog.tables.keys().map(|id| (Kind::Table, id)));
    }
    // A scenario has times for every track.
    if lacks(&doubtful, Kind::Track) {
        doubtful.extend(catalog.scenarios.keys().map(|id| (Kind::Scenario, id)));
    }
    let undeclared = catalog.items.iter().filter(|(_, item)| !item.declared);
    if is_unread(Kind::Item.section()) {
        doubtful.extend(undeclared.filter(|(id, _)| is_unread(id)).map(|(id, _)| (Kind::Item, id)));
    }
    catalog.with_users(doubtful)
}

/// The definitions that were written and did not reach the catalog as they were meant.
pub fn incomplete<'c>(content: &'c Validated, catalog: &Catalog) -> FxHashSet<Reference<'c>> {
    let misread: FxHashSet<&FileId> = content.misread.iter().collect();
    let mut seen = FxHashSet::<(Kind, &Id)>::default();
    let mut incomplete: FxHashSet<_> =
        content.broken.iter().map(|broken| (broken.kind, &broken.id)).collect();
    for header in content.definitions.headers() {
        let is_repeated = !seen.insert((header.kind, header.id));
        let is_left_out = catalog.get(header.kind, header.id).is_none();
        if is_repeated || is_left_out || misread.contains(&header.place.file) {
            incomplete.insert((header.kind, header.id));
        }
    }
    incomplete
}

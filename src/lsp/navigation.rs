//! Go to definition, and references.

use gen_lsp_types::{Location, Position, ReferenceContext};
use rustc_hash::{FxHashMap, FxHashSet};

use super::project::Project;
use super::symbols::{self, Occurrence, Role};
use super::view::View;

pub fn definition(project: &Project, view: &View<'_>, position: Position) -> Option<Vec<Location>> {
    let mut found = same_name(view, position)?;
    found.retain(|occurrence| occurrence.role == Role::Definition);
    Some(locations(project, view, &found)).filter(|locations| !locations.is_empty())
}

pub fn references(
    project: &Project,
    view: &View<'_>,
    position: Position,
    context: &ReferenceContext,
) -> Option<Vec<Location>> {
    let mut found = same_name(view, position)?;
    found.retain(|occurrence| context.include_declaration || occurrence.role != Role::Definition);
    Some(locations(project, view, &found))
}

fn same_name(view: &View<'_>, position: Position) -> Option<Vec<Occurrence>> {
    let here = symbols::occurrence_at(view, view.offset(position)?)?;
    Some(symbols::occurrences_of(view.checked, &here.symbol))
}

/// Each once, though an anchor's text is met again through its merges.
fn locations(project: &Project, asked: &View<'_>, occurrences: &[Occurrence]) -> Vec<Location> {
    let mut views = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let mut locations = Vec::new();
    for Occurrence { place, .. } in occurrences {
        let view = views.entry(place.file).or_insert_with(|| project.view(asked.checked, place.file));
        locations.extend(view.location(place).filter(|location| seen.insert((place.file, location.range))));
    }
    locations
}

//! Places to lines and columns. Only the files concerned are read a second time, for their spans.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, FileId, Finding, Lines, Location, Place, Severity};
use crate::parse::Outline;

/// A file's name, and where its values are.
pub type NamedOutline = (String, Outline);

/// In the order of `places`.
pub fn locations(places: &[&Place], outline: impl Fn(FileId) -> NamedOutline + Sync) -> Vec<Location> {
    let mut by_file = BTreeMap::<FileId, Vec<usize>>::new();
    for (position, place) in places.iter().enumerate() {
        by_file.entry(place.file).or_default().push(position);
    }
    let locate_in_file = |(file, positions): (FileId, Vec<usize>)| {
        let (name, outline) = outline(file);
        let lines = Lines::new(&outline.text);
        let locate = |position: usize| (position, outline.locate(&lines, &name, places[position]));
        positions.into_iter().map(locate).collect::<Vec<_>>()
    };
    let mut located: Vec<_> = by_file.into_par_iter().flat_map_iter(locate_in_file).collect();
    located.sort_unstable_by_key(|(position, _)| *position);
    located.into_iter().map(|(_, location)| location).collect()
}

/// Ordered by file and position.
pub fn diagnostics<'f>(
    findings: impl Iterator<Item = &'f (Severity, Finding)> + Clone,
    outline: impl Fn(FileId) -> NamedOutline + Sync,
) -> Vec<Diagnostic> {
    let places: Vec<_> = findings.clone().flat_map(|(_, finding)| finding.places()).collect();
    let mut located = locations(&places, outline).into_iter();
    let mut diagnostics = Vec::new();
    for (severity, finding) in findings {
        let location = located.next().unwrap_or_default();
        let notes = finding.related.iter().map(|(_, note)| note.clone());
        let related = notes.zip(&mut located).map(|(note, location)| Location { note, ..location });
        let mut help = finding.help.clone();
        help.extend(finding.settings.iter().flat_map(|line| ["\n", line]));
        diagnostics.push(Diagnostic {
            settings: finding.settings.clone(),
            fixable: !finding.fix.is_empty(),
            related: related.collect(),
            ..Diagnostic::new(finding.rule, *severity, finding.message.clone(), help, location)
        });
    }
    diagnostics.par_sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    // An anchor's mistake is met again through each of its aliases.
    diagnostics.dedup_by(|a, b| a.sort_key() == b.sort_key());
    diagnostics
}

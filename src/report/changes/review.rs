//! All that a diff has to tell, with lines and columns worked out.

use rustc_hash::FxHashMap;

use crate::analyze::compare::EditId;
use crate::diagnostic::{Diagnostic, Lines, Location};
use crate::lint::diff::{Revisions, Site, Verdict, Waiver};

pub struct Review<'r> {
    pub revisions: Revisions<'r>,
    pub diagnostics: Vec<Diagnostic>,
    pub waivers: Vec<(&'r Waiver, Option<Location>)>,
    /// An edit between two compiled files has none.
    pub edit_locations: FxHashMap<EditId, Location>,
}

impl<'r> Review<'r> {
    /// `locate` is called once, so that each file is read once. `against` names the old side.
    pub fn new(
        revisions: Revisions<'r>,
        verdicts: Vec<Verdict>,
        waivers: &'r [Waiver],
        against: &str,
        locate: impl FnOnce(&[Option<&Site>]) -> Vec<Option<Location>>,
    ) -> Self {
        let edits = revisions.comparison.edit_ids();
        let edit_sites: Vec<_> =
            edits.iter().map(|&edit| Site::of_edit(revisions.comparison, edit)).collect();
        let mut sites: Vec<_> = edit_sites.iter().map(Some).collect();
        sites.extend(waivers.iter().map(|waiver| waiver.site.as_ref()));
        sites.extend(verdicts.iter().map(|verdict| verdict.concern.site.as_ref()));
        let mut locations = locate(&sites).into_iter();
        let mut next = || locations.next().flatten();

        let edit_locations = edits.into_iter().filter_map(|edit| Some((edit, next()?))).collect();
        let waivers = waivers.iter().map(|waiver| (waiver, next())).collect();
        let mut diagnostics = Vec::new();
        for Verdict { rule, severity, concern } in verdicts {
            let location = next().unwrap_or_else(|| Lines::new("").locate(against, 0..0));
            diagnostics.push(Diagnostic::new(
                rule,
                severity,
                concern.message,
                concern.help.to_owned(),
                location,
            ));
        }
        diagnostics.sort_by(|one, other| one.sort_key().cmp(&other.sort_key()));
        Self { revisions, diagnostics, waivers, edit_locations }
    }
}

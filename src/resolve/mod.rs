//! Authored definitions to the catalog: names, loops and limits. This is the only phase that rounds.

mod attachments;
mod chance;
mod check;
mod curve;
mod damage;
mod declared;
mod definitions;
mod evaluate;
mod fraction;
mod goal;
mod graph;
mod item;
mod loops;
mod nesting;
mod offer;
mod params;
mod patch;
mod pity;
mod profile;
mod references;
mod requirements;
mod resolver;
mod scenario;
mod table;
mod track;
mod varying;
mod workload;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

pub use self::chance::read_chance;
pub use self::references::References;
use self::resolver::Resolution;
pub use self::table::{ReusableTables, WorkedChance, weighted_chances};
pub use self::varying::first_where;
use crate::diagnostic::Finding;
use crate::expand::Expander;
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub struct Resolved {
    pub catalog: Catalog,
    pub findings: Vec<Finding>,
    pub worked_chances: Vec<WorkedChance>,
    /// To pass as `earlier` the next time.
    pub reusable: ReusableTables,
}

pub fn resolve(content: &Validated, earlier: &ReusableTables) -> Resolved {
    let definitions = &content.definitions;
    let expander = Expander::new(definitions);
    let mut resolution = Resolution::default();
    let mut catalog = definitions::resolve_all(content, &expander, earlier, &mut resolution);

    track::check_keys(&definitions.tracks, &mut resolution);
    requirements::check_for_loops(&definitions.tracks, &catalog, &mut resolution);
    check::check_pairing_ids(&definitions.checks, &catalog, &mut resolution);
    nesting::check(content, &expander, &catalog, &mut resolution);
    attachments::check(&catalog, &mut resolution);
    if !resolution.failed.is_empty() || !content.findings.is_empty() {
        leave_out_broken(&mut catalog, &resolution.failed);
    }
    Resolved {
        catalog,
        findings: resolution.findings,
        worked_chances: resolution.notes.worked_chances,
        reusable: resolution.notes.reusable.into_iter().collect(),
    }
}

/// Resolves the content again, this time keeping where each name stands.
pub fn references(content: &Validated) -> References {
    let mut resolution = Resolution { keeps_mentions: true, ..Resolution::default() };
    definitions::resolve_all(
        content,
        &Expander::new(&content.definitions),
        &ReusableTables::default(),
        &mut resolution,
    );
    // An inherited entry is met again in each table that has it.
    let mut mentions: IndexSet<_> = resolution.notes.mentions.into_iter().collect();
    mentions.sort_by(|a, b| content.position(&a.place).cmp(&content.position(&b.place)));
    References(mentions.into_iter().collect())
}

/// Removes what failed, and whatever depends on it, so that later phases set off no follow-on findings.
fn leave_out_broken(catalog: &mut Catalog, failed: &FxHashSet<(Kind, Id)>) {
    let failed = failed.iter().map(|(kind, id)| (*kind, id));
    let named = catalog.all().flat_map(|user| catalog.references(user));
    let missing = named.filter(|(kind, id)| *kind != Kind::Item && catalog.get(*kind, id).is_none());
    let causes = failed.filter(|(kind, _)| *kind != Kind::Item).chain(missing).collect();
    let broken: FxHashSet<_> =
        catalog.with_users(causes).into_iter().map(|(kind, id)| (kind, id.clone())).collect();
    catalog.retain(|kind, id| !broken.contains(&(kind, id.clone())));
}

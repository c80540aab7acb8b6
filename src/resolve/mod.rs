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
use rustc_hash::{FxHashMap, FxHashSet};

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
    let reusable: ReusableTables = std::mem::take(&mut resolution.notes.reusable).into_iter().collect();
    nesting::check(content, &expander, &catalog, &reusable, &mut resolution);
    attachments::check(&catalog, &mut resolution);
    if !resolution.failed.is_empty() || !content.findings.is_empty() {
        leave_out_broken(&mut catalog, &resolution.failed, &reusable);
    }
    Resolved {
        catalog,
        findings: resolution.findings,
        worked_chances: resolution.notes.worked_chances,
        reusable,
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
fn leave_out_broken(catalog: &mut Catalog, failed: &FxHashSet<(Kind, Id)>, reusable: &ReusableTables) {
    let mut users = FxHashMap::<_, Vec<_>>::default();
    for user in catalog.all() {
        reusable.each_dependency(catalog, user, &mut |used| users.entry(used).or_default().push(user));
    }
    let failed = failed.iter().map(|(kind, id)| (*kind, id)).filter(|(kind, _)| *kind != Kind::Item);
    let missing = users.keys().copied().filter(|(kind, id)| catalog.get(*kind, id).is_none());
    let mut pending: Vec<_> = failed.chain(missing).collect();
    let mut broken = FxHashSet::default();
    while let Some((kind, id)) = pending.pop() {
        if broken.insert((kind, id.clone())) {
            pending.extend(users.get(&(kind, id)).into_iter().flatten());
        }
    }
    catalog.retain(|kind, id| !broken.contains(&(kind, id.clone())));
}

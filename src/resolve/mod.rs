//! Authored definitions to the catalog: names, loops and limits. This is the only phase that rounds.

mod attachments;
mod canonical;
mod chance;
mod check;
mod curve;
mod damage;
mod declared;
mod definitions;
mod dependencies;
mod evaluate;
mod fraction;
mod goal;
mod graph;
mod item;
mod kept;
mod log;
mod loops;
mod names;
mod nesting;
mod offer;
mod params;
mod patch;
mod pity;
mod profile;
mod references;
mod requirements;
mod resolution;
mod resolver;
mod scenario;
mod table;
mod track;
mod varying;
mod workload;

use std::sync::Arc;

use indexmap::IndexSet;

pub use self::chance::read_chance;
use self::definitions::{Draft, resolve_all};
pub use self::dependencies::Dependencies;
pub use self::kept::Kept;
use self::log::Recording;
pub use self::log::WorkedChance;
pub use self::patch::changes;
pub use self::references::References;
pub use self::table::weighted_chances;
pub use self::varying::first_where;
use crate::diagnostic::Finding;
use crate::expand::Expander;
use crate::model::catalog::Catalog;
use crate::validate::Validated;

pub struct Resolved {
    pub catalog: Catalog,
    pub findings: Vec<Finding>,
    /// How many definitions have a mistake, or depend on one that has.
    pub failures: usize,
    pub worked_chances: Vec<Arc<WorkedChance>>,
    /// Those of the definitions that were left out are among them.
    pub dependencies: Dependencies,
    /// To pass as `earlier` the next time.
    pub kept: Option<Arc<Kept>>,
}

/// With no `earlier`, nothing is kept for a next time either.
pub fn resolve(content: &Validated, earlier: Option<&Kept>) -> Resolved {
    let definitions = &content.definitions;
    let expander = Expander::new(definitions);
    let Draft { mut catalog, mut resolution, kept } = match earlier {
        Some(earlier) => resolve_all(content, &expander, earlier, Recording::Names),
        None => resolve_all(content, &expander, &Kept::default(), Recording::Nothing),
    };
    track::check_keys(&definitions.tracks, &mut resolution);
    requirements::check_for_loops(&definitions.tracks, &catalog, &mut resolution);
    check::check_pairing_ids(&definitions.checks, &catalog, &mut resolution);
    nesting::check(content, &expander, &catalog, &kept.tables, &mut resolution);
    attachments::check(&catalog, &mut resolution);
    let dependencies = Dependencies::new(&catalog, &kept.tables);
    dependencies.leave_out_broken(&mut catalog, &mut resolution.failed);
    Resolved {
        catalog,
        findings: resolution.findings,
        failures: resolution.failed.len(),
        worked_chances: resolution.notes.worked_chances,
        dependencies,
        kept: earlier.map(|_| Arc::new(kept)),
    }
}

/// Resolves the content again, this time keeping where each name stands.
pub fn references(content: &Validated) -> References {
    let expander = Expander::new(&content.definitions);
    let draft = resolve_all(content, &expander, &Kept::default(), Recording::Mentions);
    // An inherited entry is met in its own table too.
    let mut mentions: IndexSet<_> = draft.resolution.notes.mentions.into_iter().collect();
    mentions.sort_by(|a, b| content.position(&a.place).cmp(&content.position(&b.place)));
    References(mentions.into_iter().collect())
}

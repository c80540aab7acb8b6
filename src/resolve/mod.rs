//! Authored definitions to the catalog: names, loops and limits. This is the only phase that rounds.

mod chance;
mod check;
mod curve;
mod damage;
mod declared;
mod evaluate;
mod fraction;
mod graph;
mod item;
mod loops;
mod nesting;
mod offer;
mod pick;
mod pity;
mod profile;
mod references;
mod resolver;
mod scenario;
mod table;
mod track;
mod workload;

use rustc_hash::FxHashSet;

pub use self::chance::read_chance;
use self::declared::Declared;
use self::item::item;
pub use self::pick::weighted_chances;
pub use self::references::References;
use self::resolver::{Resolution, Resolver};
use crate::diagnostic::Finding;
use crate::model::authored::Definitions;
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub fn resolve(content: &Validated) -> (Catalog, Vec<Finding>) {
    let definitions = &content.definitions;
    let declared = Declared::new(content);
    let mut resolution = Resolution::default();
    for &repeat in &declared.repeated {
        resolution.fail(repeat.kind, repeat.id, declared.defined_twice(repeat));
    }
    let mut catalog = each_definition(definitions, &declared, &mut resolution);
    add_undeclared_items(&mut catalog, content, &mut resolution);

    track::check_keys(&definitions.tracks, &mut resolution);
    check::check_pairing_ids(&definitions.checks, &catalog, &mut resolution);
    nesting::check(content, &catalog, &mut resolution);
    if !resolution.failed.is_empty() || !content.findings.is_empty() {
        leave_out_broken(&mut catalog, &resolution.failed);
    }
    (catalog, resolution.findings)
}

/// Resolves the content again, this time keeping where each name stands.
pub fn references(content: &Validated) -> References {
    let mut resolution = Resolution { mentions: Some(Vec::new()), ..Resolution::default() };
    each_definition(&content.definitions, &Declared::new(content), &mut resolution);
    let mut mentions = resolution.mentions.unwrap_or_default();
    mentions.sort_by(|a, b| content.position(&a.place).cmp(&content.position(&b.place)));
    References(mentions)
}

fn each_definition<'d>(
    written: &Definitions,
    declared: &'d Declared<'d>,
    resolution: &mut Resolution,
) -> Catalog {
    // Tracks and scenarios copy numbers out of curves, so those come first.
    let highest_levels = curve::highest_levels_used(written);
    let mut curves = resolution.each(declared, Kind::Curve, &written.curves, |resolver, curve| {
        resolver.named_curve(curve, highest_levels.get(&curve.id).copied())
    });
    curves.retain(|id, _| !resolution.has_failed(Kind::Curve, id));
    Catalog {
        items: resolution.each(declared, Kind::Item, &written.items, |_, written| item(&written.body)),
        tables: resolution.each(declared, Kind::Table, &written.tables, Resolver::table),
        profiles: resolution.each(declared, Kind::Profile, &written.profiles, Resolver::profile),
        pity: resolution.each(declared, Kind::Pity, &written.pity, Resolver::pity),
        offers: resolution.each(declared, Kind::Offer, &written.offers, Resolver::offer),
        checks: resolution.each(declared, Kind::Check, &written.checks, Resolver::check),
        damage: resolution.each(declared, Kind::Damage, &written.damage, Resolver::damage),
        tracks: resolution
            .each(declared, Kind::Track, &written.tracks, |resolver, track| resolver.track(track, &curves)),
        scenarios: resolution.each(declared, Kind::Scenario, &written.scenarios, |resolver, scenario| {
            resolver.scenario(scenario, &curves)
        }),
        curves,
    }
}

/// A broken item stays as a bare name, so that the tables which drop it are still checked.
fn add_undeclared_items(catalog: &mut Catalog, content: &Validated, resolution: &mut Resolution) {
    for borrowed in &content.borrowed_items {
        catalog.items.entry(borrowed.id.clone()).or_insert_with(|| item(&borrowed.body));
    }
    let broken = content.broken.iter().filter(|broken| broken.kind == Kind::Item);
    for id in resolution.free_items.drain().chain(broken.map(|broken| broken.id.clone())) {
        catalog.items.entry(id).or_default();
    }
    catalog.items.sort_unstable_keys();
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

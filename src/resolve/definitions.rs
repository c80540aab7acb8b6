//! Resolves each kind, after those whose contents it needs.

use super::curve::highest_levels_used;
use super::declared::Declared;
use super::item::item;
use super::patch::Rules;
use super::resolver::{Resolution, Resolver, Scope, Surroundings};
use super::table::{Patching, ReusableTables, SharedEntries};
use crate::diagnostic::{Cursor, once_a_place};
use crate::expand::Expander;
use crate::model::authored::Definitions;
use crate::model::catalog::{ById, Catalog, Given, Item, Patch, Table};
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub fn resolve_all(
    content: &Validated,
    expander: &Expander<'_>,
    earlier: &ReusableTables,
    resolution: &mut Resolution,
) -> Catalog {
    let written = &content.definitions;
    let declared = Declared::new(content);
    for &repeat in &declared.repeated {
        resolution.fail(repeat.kind, repeat.id, declared.defined_twice(repeat));
    }
    let empty = Scope::default();
    let scope = scope(written, Surroundings { declared: &declared, scope: &empty }, resolution);
    let around = Surroundings { declared: &declared, scope: &scope };

    let highest_levels = highest_levels_used(written);
    let curves = resolution.each_sound(around, Kind::Curve, &written.curves, |resolver, curve| {
        resolver.named_curve(curve, highest_levels.get(&curve.id).copied())
    });
    let items = items(content, around, resolution);
    let rules = resolution.each(around, Kind::Patch, &written.patches, Resolver::patch);
    let patching = Patching { expander, rules: rules.values().collect(), items: &items };
    let tables = tables(written, around, &patching, earlier, resolution);
    let mut catalog = Catalog {
        tables,
        patches: patches(content, expander, &rules, resolution),
        profiles: resolution.each(around, Kind::Profile, &written.profiles, Resolver::profile),
        pity: resolution.each(around, Kind::Pity, &written.pity, Resolver::pity),
        offers: resolution.each(around, Kind::Offer, &written.offers, Resolver::offer),
        checks: resolution.each(around, Kind::Check, &written.checks, Resolver::check),
        damage: resolution.each(around, Kind::Damage, &written.damage, Resolver::damage),
        goals: resolution.each(around, Kind::Goal, &written.goals, Resolver::goal),
        tracks: resolution
            .each(around, Kind::Track, &written.tracks, |resolver, track| resolver.track(track, &curves)),
        scenarios: resolution.each(around, Kind::Scenario, &written.scenarios, |resolver, scenario| {
            resolver.scenario(scenario, &curves)
        }),
        params: scope.params.clone(),
        constants: scope.constants.clone(),
        values: scope.defaults.clone(),
        items: items.clone(),
        curves,
    };
    check_expectations(written, around, resolution);
    for id in resolution.notes.free_items.drain() {
        catalog.items.entry(id).or_default();
    }
    catalog.items.sort_unstable_keys();
    catalog
}

fn scope<'d>(written: &'d Definitions, around: Surroundings<'d>, resolution: &mut Resolution) -> Scope {
    let params = resolution.each_sound(around, Kind::Param, &written.params, Resolver::param);
    let constants = resolution.each_sound(around, Kind::Constant, &written.constants, Resolver::constant);
    Scope { defaults: Given::defaults(&params), params, constants, ..Scope::default() }
}

/// A broken item stays as a bare name, so that the tables which drop it are still checked.
fn items<'d>(content: &'d Validated, around: Surroundings<'d>, resolution: &mut Resolution) -> ById<Item> {
    let mut items =
        resolution.each(around, Kind::Item, &content.definitions.items, |_, written| item(&written.body));
    for borrowed in &content.borrowed_items {
        items.entry(borrowed.id.clone()).or_insert_with(|| item(&borrowed.body));
    }
    for broken in content.broken.iter().filter(|broken| broken.kind == Kind::Item) {
        items.entry(broken.id.clone()).or_default();
    }
    items
}

fn tables<'d>(
    written: &'d Definitions,
    around: Surroundings<'d>,
    patching: &Patching<'d>,
    earlier: &ReusableTables,
    resolution: &mut Resolution,
) -> ById<Table> {
    let shared = SharedEntries::default();
    let earlier_findings = resolution.findings.len();
    let tables = resolution.each(around, Kind::Table, &written.tables, |resolver, table| {
        resolver.table(table, patching, &shared, earlier)
    });
    let own_findings = resolution.findings.split_off(earlier_findings);
    resolution.findings.extend(once_a_place(own_findings));
    tables
}

/// For after the tables, which show what each patch matches.
fn patches(
    content: &Validated,
    expander: &Expander<'_>,
    rules: &ById<Rules>,
    resolution: &mut Resolution,
) -> ById<Patch> {
    let mut patched = vec![Vec::<Id>::new(); rules.len()];
    for table in content.definitions.tables.iter().filter(|_| !rules.is_empty()) {
        for patch in expander.patches_of(&expander.lineage(table).unwrap_or_else(|_| vec![table])) {
            patched[patch].push(table.id.clone());
        }
    }
    // What could not be read may be just what a patch was meant for.
    let has_seen_all = resolution.failed.is_empty() && content.broken.is_empty() && content.unread.is_empty();
    let mut patches = ById::default();
    for ((written, rules), mut tables) in expander.patches.iter().zip(rules.values()).zip(patched) {
        tables.sort();
        if has_seen_all {
            resolution.findings.extend(rules.idle_parts(written, &tables));
        }
        let meta = written.body.common.notes.meta.clone();
        patches.insert(written.id.clone(), Patch { when: rules.when.clone(), tables, meta });
    }
    patches
}

/// A mistake in an `expect` leaves its definition sound.
fn check_expectations(written: &Definitions, around: Surroundings<'_>, resolution: &mut Resolution) {
    let mut resolver = resolution.resolver(around);
    for header in written.headers() {
        for (position, expectation) in header.common.expect.iter().enumerate() {
            resolver
                .given(&expectation.given, &Cursor::At(header.place).nth("expect", position).key("given"));
        }
    }
    resolution.absorb(resolver);
}

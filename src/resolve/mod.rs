//! Authored definitions to the catalog: names, loops and limits. This is the only phase that rounds.

mod chance;
mod check;
mod curve;
mod damage;
mod evaluate;
mod fraction;
mod names;
mod nesting;
mod offer;
mod pick;
mod pity;
mod profile;
mod scenario;
mod table;
mod track;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::chance::read_chance;
use self::names::Declared;
pub use self::pick::weighted_chances;
use crate::diagnostic::{Cursor, Finding, Place, RuleId};
use crate::model::authored::{self, Label, Written};
use crate::model::catalog::{ById, Catalog, Item};
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub fn resolve(content: &Validated) -> (Catalog, Vec<Finding>) {
    let (declared, definitions) = (Declared::new(content), &content.definitions);
    let mut outcome = Outcome::default();
    declared.report_duplicates(&mut outcome);

    let mut catalog = Catalog {
        items: outcome.each(&declared, Kind::Item, &definitions.items, |_, written| item(&written.body)),
        tables: outcome.each(&declared, Kind::Table, &definitions.tables, Resolver::table),
        profiles: outcome.each(&declared, Kind::Profile, &definitions.profiles, Resolver::profile),
        pity: outcome.each(&declared, Kind::Pity, &definitions.pity, Resolver::pity),
        offers: outcome.each(&declared, Kind::Offer, &definitions.offers, Resolver::offer),
        checks: outcome.each(&declared, Kind::Check, &definitions.checks, Resolver::check),
        damage: outcome.each(&declared, Kind::Damage, &definitions.damage, Resolver::damage),
        ..Catalog::default()
    };
    let used = curve::highest_levels_used(definitions);
    let mut curves = outcome.each(&declared, Kind::Curve, &definitions.curves, |resolver, written| {
        resolver
            .curve(&written.body.shape, used.get(&written.id).copied(), &written.at())
            .with_meta(&written.body.common)
    });
    curves.retain(|id, _| !outcome.failed.contains(&(Kind::Curve, id.clone())));
    catalog.tracks = outcome
        .each(&declared, Kind::Track, &definitions.tracks, |resolver, track| resolver.track(track, &curves));
    catalog.scenarios =
        outcome.each(&declared, Kind::Scenario, &definitions.scenarios, |resolver, scenario| {
            resolver.scenario(scenario, &curves)
        });
    catalog.curves = curves;

    for borrowed in &content.borrowed_items {
        catalog.items.entry(borrowed.id.clone()).or_insert_with(|| item(&borrowed.body));
    }
    let broken_items =
        content.broken.iter().filter(|(kind, ..)| *kind == Kind::Item).map(|(_, id, _)| id.clone());
    for id in outcome.free_items.drain(..).chain(broken_items) {
        catalog.items.entry(id).or_default();
    }
    catalog.items.sort_unstable_keys();

    track::check_keys(&definitions.tracks, &mut outcome);
    check::check_pairing_ids(&definitions.checks, &catalog, &mut outcome);
    nesting::check(&definitions.tables, &catalog, &mut outcome);
    if !outcome.failed.is_empty() || !content.findings.is_empty() {
        leave_out_broken(&mut catalog, &outcome.failed);
    }
    (catalog, outcome.findings)
}

fn item(written: &authored::Item) -> Item {
    let text = |label: &Label| label.0.clone();
    Item {
        declared: true,
        name: written.name.as_ref().map(text).filter(|name| !name.is_empty()),
        rarity: written.rarity.as_ref().map(text).filter(|rarity| !rarity.is_empty()),
        tags: written.tags.iter().map(text).collect(),
        value: written.value.map(|value| value + 0.0),
        meta: written.common.notes.meta.clone(),
    }
}

#[derive(Default)]
struct Outcome {
    findings: Vec<Finding>,
    failed: FxHashSet<(Kind, Id)>,
    /// Items that are used without being declared, where that is allowed.
    free_items: Vec<Id>,
}

impl Outcome {
    /// Resolves every definition of a kind as far as it goes, on all cores.
    fn each<'d, W: Sync, R: Send>(
        &mut self,
        declared: &'d Declared<'d>,
        kind: Kind,
        written: &[Written<W>],
        resolve: impl Fn(&mut Resolver<'d>, &Written<W>) -> R + Sync,
    ) -> ById<R> {
        let results = written.par_iter().map(|definition| {
            let mut resolver = Resolver {
                declared,
                findings: Vec::new(),
                free_items: Vec::new(),
                failed: !definition.whole,
            };
            (resolve(&mut resolver, definition), resolver)
        });
        let mut resolved = ById::default();
        for (definition, (result, mut resolver)) in written.iter().zip(results.collect::<Vec<_>>()) {
            self.findings.append(&mut resolver.findings);
            self.free_items.append(&mut resolver.free_items);
            self.failed.extend(resolver.failed.then(|| (kind, definition.id.clone())));
            resolved.entry(definition.id.clone()).or_insert(result);
        }
        resolved.par_sort_unstable_keys();
        resolved
    }

    fn fail(&mut self, kind: Kind, id: &Id, finding: Finding) {
        self.failed.insert((kind, id.clone()));
        self.findings.push(finding);
    }
}

/// Resolves one definition. After a mistake it carries on with a stand-in, to find the rest.
struct Resolver<'d> {
    declared: &'d Declared<'d>,
    findings: Vec<Finding>,
    free_items: Vec<Id>,
    failed: bool,
}

impl Resolver<'_> {
    fn fail(&mut self, rule: RuleId, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.fail_with(Finding::new(rule, place, message, help));
    }

    fn fail_with(&mut self, finding: Finding) {
        self.failed = true;
        self.findings.push(finding);
    }

    /// Reports the second of keys that exclude each other, and returns whether there was none.
    fn at_most_one(&mut self, at: &Cursor<'_>, keys: &[(&str, bool)], help: &str) -> bool {
        let mut given = keys.iter().filter(|(_, given)| *given).map(|(key, _)| key);
        let Some((first, second)) = given.next().zip(given.next()) else { return true };
        let place = at.value_of(second).part(crate::diagnostic::Part::Key);
        self.fail(RuleId::Schema, place, format!("`{first}` and `{second}` cannot go together"), help);
        false
    }
}

/// Removes what failed, and whatever depends on it, so that later phases set off no follow-on findings.
fn leave_out_broken(catalog: &mut Catalog, failed: &FxHashSet<(Kind, Id)>) {
    let (mut users, mut pending) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
    for user in catalog.all() {
        for used in catalog.references(user).into_iter().filter(|(kind, _)| *kind != Kind::Item) {
            users.entry(used).or_default().push(user);
            pending.extend(catalog.get(used.0, used.1).is_none().then_some(user));
        }
    }
    pending.extend(failed.iter().filter(|(kind, _)| *kind != Kind::Item).map(|(kind, id)| (*kind, id)));
    let mut broken = FxHashSet::default();
    while let Some(next) = pending.pop() {
        if broken.insert((next.0, next.1.clone())) {
            pending.extend(users.get(&next).into_iter().flatten());
        }
    }
    catalog.retain(|kind, id| !broken.contains(&(kind, id.clone())));
}

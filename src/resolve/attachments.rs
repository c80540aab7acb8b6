//! Tables that are rolled as attachments, and so must not depend on the player or attach anything themselves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolution::Resolution;
use crate::diagnostic::{Finding, RuleId, once_a_place};
use crate::model::catalog::{Catalog, Part, Refers, Table, Trigger};
use crate::model::{Id, Kind};

pub fn check(catalog: &Catalog, resolution: &mut Resolution) {
    let mut findings = Vec::new();
    let mut problems = FxHashMap::default();
    for (table, place) in &resolution.notes.attached_tables {
        let Some((culprit, key)) = *problems.entry(table).or_insert_with(|| forbidden_within(catalog, table))
        else {
            continue;
        };
        let message = format!("table {} uses `{key}`, which cannot be inside a `with`", culprit.quoted());
        let help = "attach a table that only gives items; attachments have none of their own, and do not depend on the player";
        findings.push(Finding::new(RuleId::Schema, place.clone(), message, help));
    }
    resolution.findings.extend(once_a_place(findings));
    let unfit: FxHashSet<_> =
        problems.into_iter().filter_map(|(table, problem)| problem.and(Some(table))).collect();
    if unfit.is_empty() {
        return;
    }
    // An inherited entry is noted once, so the tables that hold one are looked for.
    let users = catalog.tables.iter().filter(|(_, table)| attaches_one_of(table, &unfit));
    resolution.failed.extend(users.map(|(id, _)| (Kind::Table, id.clone())));
}

/// A table that this one rolls, or itself, and the key there.
fn forbidden_within<'c>(catalog: &'c Catalog, table: &'c Id) -> Option<(&'c Id, &'static str)> {
    let reached = catalog.reached_from([(Kind::Table, table)]);
    let mut tables = reached.into_iter().filter(|(kind, _)| *kind == Kind::Table);
    tables.find_map(|(_, id)| {
        let mut found = None;
        catalog.tables.get(id)?.as_shipped().walk(&mut |part| found = found.or(forbidden_key(part)));
        found.map(|key| (id, key))
    })
}

fn forbidden_key(part: Part<'_>) -> Option<&'static str> {
    match part {
        Part::Entry(entry) if matches!(entry.trigger, Trigger::Pity(_)) => Some("pity"),
        _ if part.prefers_unowned() => Some("prefer_unowned"),
        _ => (!part.with().is_empty()).then_some("with"),
    }
}

fn attaches_one_of(table: &Table, tables: &FxHashSet<&Id>) -> bool {
    let mut does = false;
    table.as_shipped().walk(&mut |part| {
        for attachment in part.with() {
            attachment.each_reference(&mut |(kind, id)| does |= kind == Kind::Table && tables.contains(id));
        }
    });
    does
}

//! Tables that roll tables: loops, depth, and the size of the worst roll. Nothing here recurses
//! between tables, since a chain of them may be any length.

use rayon::prelude::*;

use super::graph::Graph;
use super::loops;
use super::resolver::Resolution;
use super::table::ReusableTables;
use super::workload::Measure;
use crate::expand::Expander;
use crate::model::catalog::{Catalog, Reference, Refers};
use crate::model::{Id, Kind};
use crate::validate::Validated;

pub fn check(
    content: &Validated,
    expander: &Expander<'_>,
    catalog: &Catalog,
    reusable: &ReusableTables,
    resolution: &mut Resolution,
) {
    let graph =
        Graph::new(catalog.tables.par_keys().map(|table| rolled_by(table, catalog, reusable)).collect());
    let written = |table: usize| expander.written(&catalog.tables.keys()[table]);

    let mut measure = Measure::new(catalog, reusable, |table| graph.successors(table).is_empty());
    let mut is_unbounded = vec![false; catalog.tables.len()];
    for group in graph.strong_components() {
        let table = group[0];
        let finding = if graph.has_a_loop(&group) {
            let first = group.iter().copied().min_by_key(|&member| content.position(&written(member).place));
            let path: Vec<_> =
                graph.shortest_loop(&group, first.unwrap_or(table)).into_iter().map(written).collect();
            Some((path[0], loops::finding(&path, expander)))
        } else if graph.successors(table).iter().any(|&inner| is_unbounded[inner]) {
            None
        } else if measure.is_within_limits(table) {
            continue;
        } else {
            Some((written(table), measure.finding(table, expander)))
        };
        if let Some((culprit, finding)) = finding {
            resolution.fail(Kind::Table, &culprit.id, finding);
        }
        for member in group {
            is_unbounded[member] = true;
        }
    }
}

/// The positions of the tables that this one rolls, itself or through a pity rule's cap.
fn rolled_by(table: &Id, catalog: &Catalog, reusable: &ReusableTables) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut add = |(kind, id): Reference<'_>| {
        if kind == Kind::Table {
            positions.extend(catalog.tables.get_index_of(id));
        }
    };
    reusable.each_dependency(catalog, (Kind::Table, table), &mut |(kind, id)| {
        if kind == Kind::Pity
            && let Some(rule) = catalog.pity.get(id)
        {
            rule.each_reference(&mut add);
        }
        add((kind, id));
    });
    positions
}

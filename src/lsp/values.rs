//! The values of parameters that a figure is for.

use std::collections::BTreeSet;

use crate::model::catalog::{Catalog, Domain, Given};
use crate::model::{Id, Kind};

/// Each is an analysis of the table, made while the user waits.
const MOST_CASES: usize = 16;

/// By the definition or by anything that it rolls, ordered by id.
pub fn params_read<'c>(catalog: &'c Catalog, kind: Kind, id: &'c Id) -> Vec<&'c Id> {
    let reached = catalog.reached_from([(kind, id)]);
    let mut params: Vec<_> =
        reached.into_iter().filter_map(|(kind, id)| (kind == Kind::Param).then_some(id)).collect();
    params.sort_unstable();
    params
}

/// Such as `difficulty=hell, level=20`.
pub fn spell(catalog: &Catalog, values: &Given, params: &[&Id]) -> String {
    let pair = |&id: &&Id| format!("{id}={}", catalog.params[id].domain.spell(values.value(id)));
    params.iter().map(pair).collect::<Vec<_>>().join(", ")
}

/// Those that differ from `values` in one parameter, each beside that parameter.
pub fn other_cases<'c>(
    catalog: &Catalog,
    table: &Id,
    values: &Given,
    params: &[&'c Id],
) -> Vec<(&'c Id, Given)> {
    let mut cases = Vec::new();
    for &param in params {
        for value in telling_values(catalog, table, param) {
            if value != values.value(param) {
                let mut case = values.clone();
                case.set(param, value);
                cases.push((param, case));
            }
        }
    }
    cases.truncate(MOST_CASES);
    cases
}

/// Every choice; for a number, its ends and each value from which a `when` changes its answer.
fn telling_values(catalog: &Catalog, table: &Id, param: &Id) -> BTreeSet<i32> {
    let domain = &catalog.params[param].domain;
    let Domain::Number { min, max } = *domain else { return domain.range().collect() };
    let mut values = BTreeSet::from([min, max]);
    catalog.tables[table].as_shipped().walk(&mut |part| {
        let thresholds = part.when().into_iter().flat_map(|when| when.thresholds());
        values.extend(thresholds.filter(|(read, _)| *read == param).map(|(_, value)| value));
    });
    values.retain(|value| domain.range().contains(value));
    values
}

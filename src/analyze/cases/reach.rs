//! Under which values a roll gets to each part of a table.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::peak::{self, Factor};
use super::reads::nested_in;
use crate::model::Id;
use crate::model::catalog::{ById, Catalog, Condition, Entry, Given, Param, Part, Search, Table};

/// A table is followed under this many different conditions, and after that as if under none.
const MOST_ROUTES: usize = 4_096;

pub struct Reached<'c> {
    pub part: Part<'c>,
    /// Its own `when` and those around it; `None` for all values.
    pub when: Option<Condition>,
    /// Its own and those around it. It gives nothing where one is 0.
    pub factors: Vec<Factor<'c>>,
}

impl Reached<'_> {
    pub fn gives_at(&self, values: &Given) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(values))
            && self.factors.iter().all(|factor| factor.at(values) > 0)
    }

    /// Values at which it gives something, with each factor in turn as large as can be.
    pub fn peak(&self, params: &ById<Param>) -> Option<Given> {
        peak::find(params, self.when.as_ref(), &self.factors)
    }

    /// As it is reached through the part that rolls its table.
    pub fn under(mut self, outer: &Self) -> Self {
        self.factors.extend(&outer.factors);
        Self { when: Condition::both(outer.when.clone(), self.when), ..self }
    }
}

/// Every part of a template. Nested tables are not entered.
pub fn reached_parts(template: &Table) -> Vec<Reached<'_>> {
    let mut parts = Vec::new();
    for entry in template.entries.iter() {
        add_part(&mut parts, Part::Entry(entry), None, &[]);
    }
    parts
}

fn add_part<'c>(
    parts: &mut Vec<Reached<'c>>,
    part: Part<'c>,
    around: Option<&Condition>,
    factors_around: &[Factor<'c>],
) {
    let when = Condition::both(around.cloned(), part.when().cloned());
    let most_count = part.reward().varying_count.as_ref().and_then(|count| count.max.lookup());
    let own_factors = part.varying_share().into_iter().chain(most_count.map(|lookup| &**lookup));
    let factors: Vec<_> = own_factors.map(Factor::Number).chain(factors_around.iter().copied()).collect();
    parts.push(Reached { part, when: when.clone(), factors: factors.clone() });
    let options = part.picks().flat_map(|pick| &pick.options).map(Part::Choice);
    for inner in options.chain(part.with().iter().map(Part::Entry)) {
        add_part(parts, inner, when.as_ref(), &factors);
    }
    if let Part::Entry(entry @ Entry { otherwise: Some(next), .. }) = part {
        let around = Condition::both(around.cloned(), passed_over_when(entry));
        let miss = part.varying_share().map(Factor::MissOf);
        let factors: Vec<_> = miss.into_iter().chain(factors_around.iter().copied()).collect();
        add_part(parts, Part::Entry(next), around.as_ref(), &factors);
    }
}

/// An entry that is certain leaves its `else` only the values under which it does not hold.
fn passed_over_when(entry: &Entry) -> Option<Condition> {
    let when = entry.when.as_deref().filter(|when| entry.is_certain() && !when.tests.is_empty())?;
    Some(when.clone().negated())
}

/// Each `when` that a roll of the table can meet, joined with those on the way to it.
pub fn conditions_within(catalog: &Catalog, top: &Id) -> IndexSet<Condition> {
    let mut conditions = IndexSet::new();
    let mut routes = FxHashSet::default();
    let mut pending = vec![(top, None)];
    while let Some((table, around)) = pending.pop() {
        for Reached { part, when, .. } in reached_parts(catalog.tables[table].as_shipped()) {
            let when = Condition::both(Option::clone(&around), when);
            for nested in nested_in(catalog, part) {
                let route = (nested, when.clone().filter(|_| routes.len() < MOST_ROUTES));
                if routes.insert(route.clone()) {
                    pending.push(route);
                }
            }
            conditions.extend(when);
        }
    }
    conditions
}

/// Values that agree with `fixed` and under which it holds, as near the defaults as can be.
pub fn values_where(when: &Condition, params: &ById<Param>, fixed: &Given) -> Option<Given> {
    let region = fixed.iter().map(|(param, value)| (param.clone(), value..=value)).collect();
    match when.search(params, region) {
        Search::Found(given) => Some(given),
        Search::Never | Search::Unknown => None,
    }
}

//! Conditions, lookups and given values, whose numbers mean something only beside the parameters.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Fields, Form};
use crate::analyze::compare::shape::Shape;
use crate::model::catalog::{Axis, ById, Condition, Domain, Given, Lookup, Number, Param};

/// A lookup with more values than this is told in brief.
const MOST_LISTED: usize = 256;

/// A value, with the parameters of its catalog.
pub struct In<'c, T>(pub &'c ById<Param>, pub &'c T);

impl Form for Condition {
    fn form(&self) -> Option<Shape> {
        let Self { text, tests } = self;
        Some(summary(text, tests))
    }
}

impl Form for In<'_, Given> {
    fn form(&self) -> Option<Shape> {
        let Self(params, given) = *self;
        let mut fields = Fields::default();
        for (param, value) in given.iter() {
            fields = fields.measured(param, &*params[param].domain.spell(value));
        }
        fields.done().filter(|_| !given.is_empty())
    }
}

fn summary(words: &str, exact: impl std::hash::Hash) -> Shape {
    Shape::Summary { words: words.into(), fingerprint: FxBuildHasher.hash_one(exact) }
}

/// `spell` gives one of the number's values as it would be written.
pub fn number<F: Form>(params: &ById<Param>, number: &Number, spell: impl Fn(u64) -> F) -> Option<Shape> {
    match number {
        Number::Fixed(value) => spell(*value).form(),
        Number::Varying(varying) => lookup(params, varying, spell),
    }
}

pub fn lookup<F: Form>(params: &ById<Param>, lookup: &Lookup, spell: impl Fn(u64) -> F) -> Option<Shape> {
    let keys = |axis: &Axis| keys(axis, &params[&axis.param].domain).len();
    let is_formula = lookup.axes.iter().any(|axis| axis.each_value);
    if !is_formula && lookup.axes.iter().map(keys).fold(1, usize::saturating_mul) <= MOST_LISTED {
        return listed(params, &lookup.axes, Given::default(), &|given| spell(lookup.at(given)).form());
    }
    let least = spell(lookup.values.iter().copied().min()?).form()?;
    let most = spell(lookup.largest()).form()?;
    let read: Vec<_> = lookup.axes.iter().map(|axis| axis.param.as_str()).collect();
    Some(summary(&format!("{least} to {most} by {}", read.join(" and ")), lookup))
}

/// Every choice is listed, so that putting them in another order is no edit here.
fn keys(axis: &Axis, domain: &Domain) -> Vec<i32> {
    match domain {
        Domain::Number { .. } => axis.starts.clone(),
        Domain::Choice { .. } | Domain::Flag => domain.range().collect(),
    }
}

fn listed(
    params: &ById<Param>,
    axes: &[Axis],
    given: Given,
    value: &dyn Fn(&Given) -> Option<Shape>,
) -> Option<Shape> {
    let Some((axis, inner)) = axes.split_first() else { return value(&given) };
    let domain = &params[&axis.param].domain;
    let mut values = Fields::default();
    for key in keys(axis, domain) {
        let mut narrowed = given.clone();
        narrowed.set(&axis.param, key);
        values = values.measured(&domain.spell(key), listed(params, inner, narrowed, value));
    }
    Fields::default().measured("by", &axis.param).measured("values", values).done()
}

//! The parameters of both sides of a diff as one set. Choices are matched by name.

use crate::model::catalog::{ById, Catalog, Domain, Given, Param};

pub struct SharedParams {
    /// Each with the values that both sides take, or with those of the one side that has it.
    pub params: ById<Param>,
    /// The new defaults, where both sides take them.
    pub usual: Given,
}

impl SharedParams {
    pub fn new(old: &Catalog, new: &Catalog) -> Self {
        let mut params = old.params.clone();
        for (id, param) in &new.params {
            let common = old.params.get(id).and_then(|earlier| overlap(&earlier.domain, &param.domain));
            let domain = common.unwrap_or_else(|| param.domain.clone());
            let default =
                domain.read(id, &param.domain.spell(param.default)).unwrap_or(*domain.range().start());
            params.insert(id.clone(), Param { domain, default, meta: None });
        }
        Self { usual: Given::defaults(&params), params }
    }

    /// A value for each of a side's parameters: its own default where it has no such value.
    pub fn on_side(&self, given: &Given, side: &Catalog) -> Given {
        translated(&given.over(&self.usual), &self.params, &side.params).over(&side.values)
    }

    /// A side's values, less those that the other side does not take.
    pub fn of_side(&self, given: &Given, side: &Catalog) -> Given {
        translated(given, &side.params, &self.params)
    }
}

fn overlap(old: &Domain, new: &Domain) -> Option<Domain> {
    let common = match (old, new) {
        (Domain::Number { min: old_min, max: old_max }, Domain::Number { min, max }) => {
            Domain::Number { min: *old_min.max(min), max: *old_max.min(max) }
        }
        (Domain::Choice { values: earlier }, Domain::Choice { values }) if earlier != values => {
            Domain::Choice {
                values: values.iter().filter(|value| earlier.contains(value)).cloned().collect(),
            }
        }
        _ => return None,
    };
    (!common.range().is_empty()).then_some(common)
}

fn translated(given: &Given, from: &ById<Param>, to: &ById<Param>) -> Given {
    let values = given.iter().filter_map(|(id, value)| {
        let value = to.get(id)?.domain.read(id, &from[id].domain.spell(value)).ok()?;
        Some((id.clone(), value))
    });
    values.collect()
}

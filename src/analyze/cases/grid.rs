//! Every combination of some values of some parameters, and names for parts of that.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::reads::{Reads, Split};
use crate::model::Id;
use crate::model::catalog::{ById, Domain, Given, Param};

/// In its cells, the last side changes fastest.
pub struct Grid {
    sides: Vec<Side>,
}

/// The values of one parameter that are tried.
struct Side {
    param: Id,
    is_number: bool,
    /// Ascending. All values within one give the same tables.
    steps: Vec<RangeInclusive<i32>>,
    /// How many ends, defaults and sides of thresholds the steps stand for.
    values: usize,
}

/// Cases that are alike.
pub struct Group {
    /// Such as `level 20–39, hell`; empty if they are all of a grid.
    pub name: String,
    pub cases: Vec<usize>,
}

impl Side {
    fn new(param: &Id, domain: &Domain, split: &Split, usual: i32) -> Self {
        let is_number = matches!(domain, Domain::Number { .. });
        let (min, max) = domain.range().into_inner();
        let inner = split.thresholds.iter().copied().filter(|&start| min < start && start <= max);
        let starts: Vec<_> =
            if is_number { [min].into_iter().chain(inner).collect() } else { domain.range().collect() };
        let ends = starts[1..].iter().map(|next| next - 1).chain([max]);
        let bands: Vec<_> = starts.iter().zip(ends).map(|(&start, end)| start..=end).collect();
        let values: BTreeSet<_> =
            bands.iter().flat_map(|band| [*band.start(), *band.end()]).chain([usual]).collect();
        let steps =
            if split.has_formula { values.iter().map(|&value| value..=value).collect() } else { bands };
        Self { param: param.clone(), is_number, steps, values: values.len() }
    }

    /// `None` if the steps at these positions are all of the parameter's values.
    fn name(&self, steps: &[usize], params: &ById<Param>) -> Option<String> {
        let domain = &params[&self.param].domain;
        let span = *self.steps[steps[0]].start()..=*self.steps[steps[steps.len() - 1]].end();
        if self.is_number {
            return (span != domain.range()).then(|| name_numbers(&self.param, span));
        }
        let values: Vec<_> = steps.iter().map(|&step| *self.steps[step].start()).collect();
        (values.len() < domain.range().count()).then(|| name_values(&self.param, &values, params))
    }
}

fn name_numbers(param: &Id, span: RangeInclusive<i32>) -> String {
    match span.into_inner() {
        (min, max) if min == max => format!("{param} {min}"),
        (min, max) if min < 0 => format!("{param} {min} to {max}"),
        (min, max) => format!("{param} {min}–{max}"),
    }
}

/// A choice speaks for itself, unless its name is also that of another parameter's choice or of a flag.
fn name_values(param: &Id, values: &[i32], params: &ById<Param>) -> String {
    let choices = match &params[param].domain {
        Domain::Number { .. } => return name_numbers(param, values[0]..=values[0]),
        Domain::Flag if values[0] == 0 => return format!("not {param}"),
        Domain::Flag => return param.to_string(),
        Domain::Choice { values } => values,
    };
    let is_ambiguous = |choice: &Id| {
        let has_it =
            |other: &&Param| matches!(&other.domain, Domain::Choice { values } if values.contains(choice));
        params.contains_key(choice) || params.values().filter(has_it).count() > 1
    };
    let chosen = || values.iter().map(|&value| &choices[value as usize]);
    let names = chosen().map(Id::as_str).collect::<Vec<_>>().join(" or ");
    if chosen().any(is_ambiguous) { format!("{param} {names}") } else { names }
}

/// Such as `level 20, hell, not on_quest`.
pub fn name_case(given: &Given, params: &ById<Param>) -> String {
    let mut values: Vec<_> = given.iter().collect();
    values.sort_by_key(|(param, _)| !matches!(params[*param].domain, Domain::Number { .. }));
    values
        .into_iter()
        .map(|(param, value)| name_values(param, &[value], params))
        .collect::<Vec<_>>()
        .join(", ")
}

impl Grid {
    pub fn new(reads: &Reads<'_>, params: &ById<Param>, usual: &Given) -> Self {
        let side =
            |(&param, split): (&&Id, _)| Side::new(param, &params[param].domain, split, usual.value(param));
        let mut sides: Vec<_> = reads.splits.iter().map(side).collect();
        // Groups are split side by side, and a number's bands mostly depend on the choices.
        sides.sort_by_key(|side| side.is_number);
        Self { sides }
    }

    /// The one case with these values.
    pub fn point(given: &Given, params: &ById<Param>) -> Self {
        let side = |(param, value): (&Id, i32)| Side {
            param: param.clone(),
            is_number: matches!(params[param].domain, Domain::Number { .. }),
            steps: vec![value..=value],
            values: 1,
        };
        Self { sides: given.iter().map(side).collect() }
    }

    pub fn one_at_a_time(self) -> impl Iterator<Item = Self> {
        self.sides.into_iter().map(|side| Self { sides: vec![side] })
    }

    pub fn params(&self) -> impl Iterator<Item = &Id> {
        self.sides.iter().map(|side| &side.param)
    }

    pub fn combinations(&self) -> usize {
        self.sides.iter().map(|side| side.values).fold(1, usize::saturating_mul)
    }

    pub fn size(&self) -> usize {
        self.sides.iter().map(|side| side.steps.len()).product()
    }

    /// In each, the values nearest to the usual ones.
    pub fn cells(&self, usual: &Given) -> impl Iterator<Item = Given> {
        (0..self.size()).map(|mut cell| {
            let mut given = Given::default();
            for side in self.sides.iter().rev() {
                let step = &side.steps[cell % side.steps.len()];
                given.set(&side.param, usual.value(&side.param).clamp(*step.start(), *step.end()));
                cell /= side.steps.len();
            }
            given
        })
    }

    /// Whether one of its cells stands for these values.
    pub fn covers(&self, values: &Given, usual: &Given) -> bool {
        values.iter().all(|(param, value)| match self.sides.iter().find(|side| side.param == *param) {
            Some(side) => side.steps.iter().any(|step| step.contains(&value)),
            None => value == usual.value(param),
        })
    }

    /// Its cells are the cases from `first` on.
    pub fn groups(
        &self,
        first: usize,
        params: &ById<Param>,
        are_alike: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Group> {
        // The cases of a group are where its blocks of cells start, until the blocks are single cells.
        let mut groups = vec![Group { name: String::new(), cases: vec![first] }];
        let mut block = self.size();
        for side in &self.sides {
            block /= side.steps.len();
            let mut narrower = Vec::new();
            for group in groups {
                let start = |step: usize| group.cases[0] + step * block;
                let blocks_are_alike =
                    |one, other| (0..block).all(|cell| are_alike(start(one) + cell, start(other) + cell));
                for steps in merged_steps(side, blocks_are_alike) {
                    let starts = group
                        .cases
                        .iter()
                        .flat_map(|start| steps.iter().map(move |step| start + step * block));
                    let name = joined(side, side.name(&steps, params), &group.name);
                    narrower.push(Group { name, cases: starts.collect() });
                }
            }
            groups = narrower;
        }
        groups
    }
}

/// A number's steps merge only with their neighbours, so that they can be named as a range.
fn merged_steps(side: &Side, are_alike: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut merged: Vec<Vec<usize>> = Vec::new();
    for step in 0..side.steps.len() {
        let first_candidate = if side.is_number { merged.len().saturating_sub(1) } else { 0 };
        match merged[first_candidate..].iter_mut().find(|steps| are_alike(steps[0], step)) {
            Some(steps) => steps.push(step),
            None => merged.push(vec![step]),
        }
    }
    merged
}

/// Numbers are named first.
fn joined(side: &Side, own: Option<String>, earlier: &str) -> String {
    match own {
        None => earlier.to_owned(),
        Some(own) if earlier.is_empty() => own,
        Some(own) if side.is_number => format!("{own}, {earlier}"),
        Some(own) => format!("{earlier}, {own}"),
    }
}

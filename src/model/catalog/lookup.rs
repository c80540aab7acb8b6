//! A number that varies, worked out for every case so that a runtime only looks it up.

use std::sync::Arc;

use serde::Serialize;

use super::condition::Region;
use super::params::Given;
use super::{Reference, Refers};
use crate::model::{Id, Kind};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Number {
    Fixed(u64),
    Varying(Arc<Lookup>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Lookup {
    /// At least one, ordered by parameter.
    pub axes: Vec<Axis>,
    /// One for each case. The last axis changes fastest.
    pub values: Vec<u64>,
    #[serde(skip)]
    largest: u64,
}

/// How one parameter's values fall into cases.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Axis {
    pub param: Id,
    /// Ascending, from the parameter's lowest value: where the content's lookups and conditions change.
    pub starts: Vec<i32>,
    /// The parameter's highest value.
    pub max: i32,
    /// A formula reads the parameter, so each value is a case. Otherwise each of `starts` begins one.
    pub each_value: bool,
}

impl Axis {
    pub fn cases(&self) -> usize {
        if self.each_value { self.max.abs_diff(self.starts[0]) as usize + 1 } else { self.starts.len() }
    }

    fn case_of(&self, value: i32) -> usize {
        if self.each_value {
            value.abs_diff(self.starts[0]) as usize
        } else {
            self.starts.partition_point(|&start| start <= value) - 1
        }
    }

    pub fn values_of(&self, case: usize) -> std::ops::RangeInclusive<i32> {
        if self.each_value {
            let value = self.starts[0] + case as i32;
            return value..=value;
        }
        self.starts[case]..=self.starts.get(case + 1).map_or(self.max, |next| next - 1)
    }
}

/// The parameters' values in one case of these axes.
pub fn region_of(axes: &[Axis], mut case: usize) -> Region {
    let mut region = Region::new();
    for axis in axes.iter().rev() {
        region.insert(axis.param.clone(), axis.values_of(case % axis.cases()));
        case /= axis.cases();
    }
    region
}

impl Lookup {
    pub fn new(axes: Vec<Axis>, values: Vec<u64>) -> Self {
        Self { axes, largest: values.iter().copied().max().unwrap_or(0), values }
    }

    pub fn largest(&self) -> u64 {
        self.largest
    }

    pub fn at(&self, values: &Given) -> u64 {
        let case = self
            .axes
            .iter()
            .fold(0, |case, axis| case * axis.cases() + axis.case_of(values.value(&axis.param)));
        self.values[case]
    }

    /// The cases whose value `wanted` accepts.
    pub fn regions_where(&self, wanted: impl Fn(u64) -> bool) -> impl Iterator<Item = Region> {
        let cases = self.values.iter().enumerate().filter(move |(_, value)| wanted(**value));
        cases.map(|(case, _)| region_of(&self.axes, case))
    }
}

impl Number {
    /// Fixed, if there are no axes.
    pub fn of(axes: Vec<Axis>, values: Vec<u64>) -> Self {
        if axes.is_empty() {
            Self::Fixed(values[0])
        } else {
            Self::Varying(Arc::new(Lookup::new(axes, values)))
        }
    }

    pub fn at(&self, values: &Given) -> u64 {
        match self {
            Self::Fixed(value) => *value,
            Self::Varying(lookup) => lookup.at(values),
        }
    }

    pub fn largest(&self) -> u64 {
        match self {
            Self::Fixed(value) => *value,
            Self::Varying(lookup) => lookup.largest,
        }
    }

    pub fn lookup(&self) -> Option<&Arc<Lookup>> {
        match self {
            Self::Fixed(_) => None,
            Self::Varying(lookup) => Some(lookup),
        }
    }
}

impl Refers for Lookup {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.axes.iter().for_each(|axis| visit((Kind::Param, &axis.param)));
    }
}

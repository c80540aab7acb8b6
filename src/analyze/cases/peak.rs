//! The values at which several varying numbers are all above 0, and as large as can be.

use std::collections::BinaryHeap;

use crate::model::catalog::{
    ById, Condition, Given, Lookup, Param, Region, Search, nearest_defaults, region_of,
};
use crate::runtime::limits::CERTAIN;

/// The search gives up once it has looked at so many of the lookups' cases.
const MOST_CASES: usize = 1_000_000;

/// Something that varies, and that scales what a part gives.
#[derive(Clone, Copy)]
pub enum Factor<'c> {
    /// A chance, a weight or a count.
    Number(&'c Lookup),
    /// What this chance leaves to an `else`.
    MissOf(&'c Lookup),
}

impl<'c> Factor<'c> {
    pub fn at(self, values: &Given) -> u64 {
        self.size_of(self.lookup().at(values))
    }

    fn lookup(self) -> &'c Lookup {
        let (Self::Number(lookup) | Self::MissOf(lookup)) = self;
        lookup
    }

    fn size_of(self, value: u64) -> u64 {
        match self {
            Self::Number(_) => value,
            Self::MissOf(_) => u64::from(CERTAIN).saturating_sub(value),
        }
    }

    /// Where it is not 0, the largest first. A heap, since the first mostly does.
    fn falling_regions(self) -> impl Iterator<Item = Region> {
        let sizes = self.lookup().values.iter().map(|&value| self.size_of(value));
        let mut cases: BinaryHeap<_> = sizes.zip(0..).filter(|(size, _)| *size > 0).collect();
        std::iter::from_fn(move || Some(region_of(&self.lookup().axes, cases.pop()?.1)))
    }
}

/// An earlier factor has the first say.
pub fn find(params: &ById<Param>, when: Option<&Condition>, factors: &[Factor<'_>]) -> Option<Given> {
    Finder { params, when, cases_seen: 0 }.within(Region::new(), factors)
}

struct Finder<'f> {
    params: &'f ById<Param>,
    when: Option<&'f Condition>,
    cases_seen: usize,
}

impl Finder<'_> {
    fn within(&mut self, region: Region, factors: &[Factor<'_>]) -> Option<Given> {
        let [factor, further @ ..] = factors else { return self.where_it_holds(region) };
        self.cases_seen += factor.lookup().values.len();
        if self.cases_seen > MOST_CASES {
            return None;
        }
        let mut narrower = factor.falling_regions().filter_map(|case| overlap(&region, case));
        narrower.find_map(|region| self.within(region, further))
    }

    fn where_it_holds(&self, region: Region) -> Option<Given> {
        let Some(when) = self.when else { return Some(nearest_defaults(self.params, &region)) };
        match when.search(self.params, region) {
            Search::Found(given) => Some(given),
            Search::Never | Search::Unknown => None,
        }
    }
}

fn overlap(one: &Region, mut other: Region) -> Option<Region> {
    for (param, open) in one {
        let common = other.entry(param.clone()).or_insert_with(|| open.clone());
        *common = *common.start().max(open.start())..=*common.end().min(open.end());
    }
    other.values().all(|open| !open.is_empty()).then_some(other)
}

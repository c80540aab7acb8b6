//! A `when`, as the comparisons that a runtime makes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::params::{Given, Param};
use super::{ById, Reference, Refers};
use crate::model::{Id, Kind};

/// It starts at its first test. With no tests it never holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Condition {
    /// For people to read.
    pub text: Box<str>,
    pub tests: Vec<Test>,
}

/// Whether a parameter is from `min` to `max`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Test {
    pub param: Id,
    pub min: i32,
    pub max: i32,
    pub inside: Next,
    pub outside: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Next {
    Holds,
    Fails,
    /// Always a later one.
    #[serde(untagged)]
    Test(usize),
}

/// For each parameter, the values still open to it. One that is not listed may have any.
pub type Region = BTreeMap<Id, RangeInclusive<i32>>;

#[derive(Debug, PartialEq, Eq)]
pub enum Search {
    /// Values under which it holds, as near the defaults as can be, for the parameters that decide it.
    Found(Given),
    Never,
    /// It is too tangled to tell within the budget.
    Unknown,
}

const SEARCH_STEPS: usize = 100_000;

impl Condition {
    pub fn never() -> Self {
        Self { text: "never".into(), tests: Vec::new() }
    }

    pub fn within(param: &Id, range: RangeInclusive<i32>) -> Self {
        let (min, max) = range.into_inner();
        let test = Test { param: param.clone(), min, max, inside: Next::Holds, outside: Next::Fails };
        Self { text: "".into(), tests: vec![test] }
    }

    pub fn spelled(self, text: &str) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Of a condition that has tests.
    pub fn negated(mut self) -> Self {
        self.redirect(|next| match next {
            Next::Holds => Next::Fails,
            Next::Fails => Next::Holds,
            test => test,
        });
        let text = format!("not {}", self.bracketed());
        self.spelled(&text)
    }

    pub fn and(self, other: &Self) -> Self {
        if self.tests.is_empty() || other.tests.is_empty() {
            return Self::never();
        }
        let text = format!("{} and {}", self.bracketed(), other.bracketed());
        self.followed_by(Next::Holds, other).spelled(&text)
    }

    /// `None` is a condition that always holds.
    pub fn both(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(first), Some(second)) => Some(first.and(&second)),
            (first, second) => first.or(second),
        }
    }

    /// Of two conditions that have tests.
    pub fn or(self, other: &Self) -> Self {
        let text = format!("{} or {}", self.text, other.text);
        self.followed_by(Next::Fails, other).spelled(&text)
    }

    fn bracketed(&self) -> String {
        let is_compound = self.text.contains(" or ") || self.text.contains(" and ");
        if is_compound { format!("({})", self.text) } else { self.text.to_string() }
    }

    /// Goes on to `other` wherever this one ends in `end`.
    fn followed_by(mut self, end: Next, other: &Self) -> Self {
        let start = self.tests.len();
        self.redirect(|next| if next == end { Next::Test(start) } else { next });
        let mut other = other.clone();
        other.redirect(
            |next| if let Next::Test(position) = next { Next::Test(start + position) } else { next },
        );
        self.tests.append(&mut other.tests);
        self
    }

    fn redirect(&mut self, change: impl Fn(Next) -> Next) {
        for test in &mut self.tests {
            test.inside = change(test.inside);
            test.outside = change(test.outside);
        }
    }

    fn start(&self) -> Next {
        if self.tests.is_empty() { Next::Fails } else { Next::Test(0) }
    }

    pub fn holds(&self, values: &Given) -> bool {
        let mut next = self.start();
        while let Next::Test(position) = next {
            let test = &self.tests[position];
            let is_inside = (test.min..=test.max).contains(&values.value(&test.param));
            next = if is_inside { test.inside } else { test.outside };
        }
        next == Next::Holds
    }

    /// Each value at which a test's answer differs from that for the value below, whatever the parameter's range.
    pub fn thresholds(&self) -> impl Iterator<Item = (&Id, i32)> {
        self.tests
            .iter()
            .flat_map(|test| [test.min, test.max.saturating_add(1)].map(|start| (&test.param, start)))
    }

    /// Looks within a region for values under which it holds.
    pub fn search(&self, params: &ById<Param>, region: Region) -> Search {
        let mut pending = vec![(self.start(), region)];
        for _ in 0..SEARCH_STEPS {
            let test = match pending.pop() {
                None => return Search::Never,
                Some((Next::Fails, _)) => continue,
                Some((Next::Holds, region)) => return Search::Found(nearest_defaults(params, &region)),
                Some((Next::Test(position), region)) => (&self.tests[position], region),
            };
            pending.extend(branches(params, test));
        }
        Search::Unknown
    }
}

/// The parts into which a test splits a region, each with where it leads.
fn branches(params: &ById<Param>, (test, region): (&Test, Region)) -> impl Iterator<Item = (Next, Region)> {
    let open = region.get(&test.param).cloned().unwrap_or_else(|| params[&test.param].domain.range());
    let (low, high) = open.into_inner();
    let below = low..=high.min(test.min.saturating_sub(1));
    let above = low.max(test.max.saturating_add(1))..=high;
    let inside = low.max(test.min)..=high.min(test.max);
    let parts = [(test.outside, above), (test.outside, below), (test.inside, inside)];
    parts.into_iter().filter(|(next, part)| *next != Next::Fails && !part.is_empty()).map(
        move |(next, part)| {
            let mut narrowed = region.clone();
            narrowed.insert(test.param.clone(), part);
            (next, narrowed)
        },
    )
}

pub fn nearest_defaults(params: &ById<Param>, region: &Region) -> Given {
    region
        .iter()
        .map(|(id, open)| (id.clone(), params[id].default.clamp(*open.start(), *open.end())))
        .collect()
}

impl Refers for Condition {
    fn each_reference<'c>(&'c self, visit: &mut dyn FnMut(Reference<'c>)) {
        self.tests.iter().for_each(|test| visit((Kind::Param, &test.param)));
    }
}

//! One pass over all the changes, which finds those over the limit and lets a listener hear each.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::in_cases::InCases;
use super::{Change, Comparison, Edit, EditId, Status};
use crate::analyze::cases::NEIGHBOURS;
use crate::analyze::figures::declaration::Importance;
use crate::model::catalog::Reference;

/// How many listeners are filled at once, which bounds memory however many cores there are.
const LISTENERS_AT_ONCE: usize = 8;

/// Hears the changes of a few neighbouring definitions, on one core.
pub trait Listener: Send {
    /// How many definitions one listener hears.
    const DEFINITIONS: usize;

    fn hear(&mut self, comparison: &Comparison<'_>, change: &Change<'_>);
}

pub struct Limit<'c> {
    pub max_change_pct: f64,
    /// The definitions that may move as far as they like.
    pub exempt: FxHashSet<Reference<'c>>,
}

impl Limit<'_> {
    fn is_passed_by(&self, size: f64) -> bool {
        size * 100.0 > self.max_change_pct * (1.0 + 1e-9)
    }
}

#[derive(Clone, Debug)]
pub enum Excess {
    Figure(Change<'static>),
    /// An edit that players feel and no figure shows.
    Edit(Edit),
}

/// What one edit takes over the limit.
#[derive(Clone, Debug)]
pub struct Breach {
    pub largest: Excess,
    size: f64,
    /// The definitions that go over, as positions among the touched.
    pub definitions: Vec<usize>,
}

/// How much an excess tells a reviewer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    UnknownFigure,
    BareEdit,
    KnownFigure,
}

impl Breach {
    fn rank(&self) -> Rank {
        match &self.largest {
            Excess::Figure(change) if change.unknown_because().is_some() => Rank::UnknownFigure,
            Excess::Edit(_) => Rank::BareEdit,
            Excess::Figure(_) => Rank::KnownFigure,
        }
    }

    /// Whether it is the one to tell of the two. Rounding does not put a later one first.
    pub fn outdoes(&self, other: &Self) -> bool {
        self.rank() > other.rank() || (self.rank() == other.rank() && self.size / (1.0 + 1e-6) > other.size)
    }

    fn absorb(&mut self, mut later: Self) {
        if later.outdoes(self) {
            self.largest = later.largest;
            self.size = later.size;
        }
        self.definitions.append(&mut later.definitions);
        self.definitions.dedup();
    }
}

#[derive(Default)]
pub struct Survey {
    /// The definitions in which a figure moved though they were not edited.
    pub knock_ons: usize,
    pub breaches: IndexMap<EditId, Breach, FxBuildHasher>,
}

impl Survey {
    /// `take` gets the listeners in the order of the definitions.
    pub fn run<L: Listener, E>(
        comparison: &Comparison<'_>,
        limit: Option<&Limit<'_>>,
        new_listener: impl Fn() -> L + Sync,
        mut take: impl FnMut(L) -> Result<(), E>,
    ) -> (Self, Result<(), E>) {
        let definitions: Vec<_> = (0..comparison.touched.len()).collect();
        let survey_some = |some: &[usize]| {
            let mut part = Self::default();
            let mut listener = new_listener();
            for batch in some.chunks(NEIGHBOURS) {
                for (&definition, in_cases) in batch.iter().zip(comparison.in_cases(batch, comparison.least))
                {
                    part.survey_one(comparison, definition, &in_cases, limit, &mut listener);
                }
            }
            (part, listener)
        };
        let mut survey = Self::default();
        // The verdict must stand even if the changes can no longer be taken, as when a pipe has closed.
        let mut taken = Ok(());
        for batch in definitions.chunks(L::DEFINITIONS * LISTENERS_AT_ONCE) {
            let parts: Vec<_> = batch.par_chunks(L::DEFINITIONS).map(survey_some).collect();
            for (part, listener) in parts {
                survey.knock_ons += part.knock_ons;
                for (edit, breach) in part.breaches {
                    survey.add(edit, breach);
                }
                taken = taken.and_then(|()| take(listener));
            }
        }
        (survey, taken)
    }

    fn survey_one<L: Listener>(
        &mut self,
        comparison: &Comparison<'_>,
        definition: usize,
        in_cases: &InCases,
        limit: Option<&Limit<'_>>,
        listener: &mut L,
    ) {
        let touched = &comparison.touched[definition];
        // All the figures of a definition that came or went are mere details of that.
        if !touched.is_on_both_sides() && comparison.least > Importance::Detail {
            return;
        }
        let limit = limit.filter(|limit| !limit.exempt.contains(&touched.reference()));
        let mut has_moved = false;
        comparison.each_change(definition, in_cases, comparison.least, &mut |change| {
            has_moved |= change.has_value();
            listener.hear(comparison, change);
            if let Some(limit) = limit.filter(|_| change.importance == Importance::Gated) {
                self.judge(comparison, limit, change);
            }
        });
        self.knock_ons += usize::from(has_moved && touched.status == Status::KnockOn);
        let Some(limit) = limit else { return };
        for edit in touched.felt.iter().filter(|edit| limit.is_passed_by(edit.size())) {
            let breach = Breach {
                largest: Excess::Edit(edit.clone()),
                size: edit.size(),
                definitions: vec![definition],
            };
            self.add(comparison.edit_behind_felt(definition, edit), breach);
        }
    }

    fn judge(&mut self, comparison: &Comparison<'_>, limit: &Limit<'_>, change: &Change<'_>) {
        let relative = change.relative().abs();
        if !limit.is_passed_by(relative) || comparison.relabelled.has_group_of(&change.trail) {
            return;
        }
        let size = relative.min(f64::MAX) * change.precedence();
        let edit = comparison.blame(change);
        let is_no_news = |known: &Breach| {
            known.definitions.last() == Some(&change.definition)
                && known.rank() == Rank::KnownFigure
                && known.size >= size
        };
        if !self.breaches.get(&edit).is_some_and(is_no_news) {
            self.add(
                edit,
                Breach { largest: Excess::Figure(change.kept()), size, definitions: vec![change.definition] },
            );
        }
    }

    fn add(&mut self, edit: EditId, breach: Breach) {
        match self.breaches.get_mut(&edit) {
            Some(known) => known.absorb(breach),
            None => drop(self.breaches.insert(edit, breach)),
        }
    }
}

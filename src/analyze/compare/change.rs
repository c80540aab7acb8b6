//! A figure that moved, and by how much.

use std::borrow::Cow;

use crate::analyze::figures::declaration::{Absence, Importance, Role};
use crate::analyze::figures::differences::Reading;
use crate::analyze::figures::trail::Trail;
use crate::model::Id;

/// It borrows from the walk that found it, since a large change has millions and few are kept.
#[derive(Clone, Debug)]
pub struct Change<'w> {
    /// A position among the touched definitions.
    pub definition: usize,
    /// A position among the cases.
    pub case: usize,
    /// The id in the figures, which for a ladder is a pairing's.
    pub branch: Cow<'w, Id>,
    pub trail: Cow<'w, Trail>,
    pub before: Reading,
    pub after: Reading,
    pub importance: Importance,
    /// How far the same figure moved in the baseline; 0 for the baseline's own changes.
    pub baseline_relative: f64,
}

impl Change<'_> {
    pub fn kept(&self) -> Change<'static> {
        Change {
            branch: Cow::Owned(self.branch.as_ref().clone()),
            trail: Cow::Owned(self.trail.as_ref().clone()),
            before: self.before.clone(),
            after: self.after.clone(),
            ..*self
        }
    }

    /// Why a side's figure is not known.
    pub fn unknown_because(&self) -> Option<&str> {
        match (&self.before, &self.after) {
            (_, Reading::Unknown(reason)) | (Reading::Unknown(reason), _) => Some(reason),
            _ => None,
        }
    }

    /// False where neither side knows the figure, so that it may not have moved at all.
    pub fn has_value(&self) -> bool {
        self.before.has_value() || self.after.has_value()
    }

    /// After over before, less 1. It is infinite for what appears, has no bound or is not known.
    pub fn relative(&self) -> f64 {
        let felt = |reading: &Reading| match reading.as_number() {
            Some(pct) if self.trail.role() == Role::Complement => Some(100.0 - pct),
            None if *reading == Reading::Absent && self.trail.absence() == Absence::Zero => Some(0.0),
            number => number,
        };
        match felt(&self.before).zip(felt(&self.after)) {
            Some((before, after)) if before == after => 0.0,
            Some((before, after)) => (after - before) / before.abs(),
            None => f64::INFINITY,
        }
    }

    /// A factor for ranking. Where an item and the chance of any item move alike, the item says more.
    pub fn precedence(&self) -> f64 {
        if self.trail.role() == Role::Complement { 0.999 } else { 1.0 }
    }

    /// Whether it moved the other way from the baseline's figure, or further by this factor.
    pub fn goes_beyond_baseline(&self, factor: f64) -> bool {
        let relative = self.relative();
        relative * self.baseline_relative < 0.0 || relative.abs() > self.baseline_relative.abs() * factor
    }
}

//! A figure that moved, and by how much.

use serde::Serialize;

use crate::analyze::figures::declaration::{Absence, Importance, Role};
use crate::analyze::figures::differences::Reading;
use crate::analyze::figures::trail::Trail;
use crate::analyze::stat_path;
use crate::model::{Id, Kind};

#[derive(Debug, Serialize)]
pub struct Change {
    pub stat: String,
    pub before: Reading,
    pub after: Reading,
    /// The edited definitions that moved it, when its own definition was not edited.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_paths")]
    pub through: Vec<(Kind, Id)>,
    #[serde(skip)]
    pub trail: Trail,
    /// The id in the figures, which for a ladder is a pairing's.
    #[serde(skip)]
    pub branch: Id,
}

fn as_paths<S: serde::Serializer>(causes: &[(Kind, Id)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        causes.iter().map(|(kind, id)| stat_path::spell(&[kind.section().into(), id.as_str().into()])),
    )
}

impl Change {
    pub fn importance(&self) -> Importance {
        let on_both_sides = self.before.has_value() && self.after.has_value();
        match self.trail.absence() {
            Absence::Incomparable if !on_both_sides => self.trail.importance().min(Importance::Shown),
            _ => self.trail.importance(),
        }
    }

    /// After over before, less 1. It is infinite for what appears.
    pub fn relative(&self) -> f64 {
        let felt = |reading: &Reading| match reading.as_number() {
            Some(pct) if self.trail.role() == Role::Complement => Some(100.0 - pct),
            None if self.trail.absence() == Absence::Zero => Some(0.0),
            number => number,
        };
        match felt(&self.before).zip(felt(&self.after)) {
            Some((before, after)) if before == after => 0.0,
            Some((before, after)) => (after - before) / before.abs(),
            None => f64::INFINITY,
        }
    }
}

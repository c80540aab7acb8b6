//! Dice checks.

use super::content::Content;
use super::dice::roll_dice;
use super::draw::Generator;
use super::rows::{OutcomeRow, PairingRow};

/// A dice check, or one pairing of a ladder.
#[derive(Clone, Copy, Debug)]
pub struct Check<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c PairingRow,
}

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckResult<'c> {
    /// The name of the first outcome that matched.
    pub outcome: &'c str,
    /// The total rolled.
    pub roll: i64,
    /// The total it was against.
    pub against: i64,
    /// `roll − against`.
    pub margin: i64,
}

impl<'c> Check<'c> {
    /// Its id.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// Rolls `roll`, then `against`.
    pub fn roll(self, rng: &mut impl Generator) -> CheckResult<'c> {
        let rows = &self.content.rows;
        let [roll, against] = [self.row.roll, self.row.against]
            .map(|dice| roll_dice(self.content, &rows.dice[dice.get() as usize], rng));
        let margin = roll - against;
        let matches = |outcome: &&OutcomeRow| {
            (outcome.margin_min.get()..=outcome.margin_max.get()).contains(&margin)
                && (outcome.roll_min.get()..=outcome.roll_max.get()).contains(&roll)
        };
        let outcomes = &rows.outcomes[rows.checks[self.row.check.get() as usize].outcomes.range()];
        // The compiler refuses a check that leaves a roll uncovered, so one always matches.
        let outcome = outcomes.iter().find(matches).unwrap_or(&outcomes[outcomes.len() - 1]);
        CheckResult { outcome: self.content.text(outcome.name), roll, against, margin }
    }
}

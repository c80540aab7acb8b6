//! Dice, checks and damage models.

use std::sync::Arc;

use super::writer::{Writer, append, flags, word};
use crate::model::Id;
use crate::model::catalog::{Check, Outcome, Rung};
use crate::model::dice::{Dice, Term};
use crate::runtime::rows::{CheckRow, DamageRow, DiceRow, OutcomeRow, PairingRow, Slice, TermRow};

impl<'c> Writer<'c> {
    /// The dice that a count can roll.
    pub fn count_dice(&mut self, list: &'c [Arc<Dice>]) -> Slice {
        if list.is_empty() {
            return Slice::default();
        }
        if let Some(known) = self.dice_lists.find(list) {
            return known;
        }
        let rows = self.dice_rows(list.iter().map(|dice| (None, &**dice)));
        self.dice_lists.keep(list, rows)
    }

    fn dice_rows<'d>(&mut self, named: impl Iterator<Item = (Option<&'d str>, &'d Dice)>) -> Slice {
        let mut rows = Vec::new();
        for (name, dice) in named {
            rows.push(DiceRow {
                name: self.optional_text(name),
                terms: append(&mut self.rows.terms, dice.terms.iter().map(term_row)),
                constant: dice.constant.into(),
            });
        }
        append(&mut self.rows.dice, rows)
    }

    pub fn checks(&mut self) {
        let mut pairings = Vec::new();
        for (index, (id, check)) in self.catalog.checks.iter().enumerate() {
            let row = self.check(id, check);
            self.rows.checks.push(row);
            for pairing in check.pairings(id) {
                let roll = word(row.rolls.range().start + pairing.roll);
                let against = word(row.againsts.range().start + pairing.against);
                pairings.push((
                    pairing.id,
                    PairingRow { check: word(index), roll, against, ..PairingRow::default() },
                ));
            }
        }
        pairings.sort_by(|(first, _), (second, _)| first.cmp(second));
        for (id, pairing) in pairings {
            let row = PairingRow { id: self.text(&id), ..pairing };
            self.rows.pairings.push(row);
        }
    }

    fn check(&mut self, id: &Id, check: &Check) -> CheckRow {
        let rolls = self.rungs(&check.rolls);
        let againsts = self.rungs(&check.againsts);
        let outcomes: Vec<_> = check.outcomes.iter().map(|outcome| self.outcome(outcome)).collect();
        CheckRow { id: self.text(id), rolls, againsts, outcomes: append(&mut self.rows.outcomes, outcomes) }
    }

    fn rungs(&mut self, rungs: &[Rung]) -> Slice {
        self.dice_rows(rungs.iter().map(|rung| (rung.name.as_deref(), &rung.dice)))
    }

    fn outcome(&mut self, outcome: &Outcome) -> OutcomeRow {
        OutcomeRow {
            name: self.text(&outcome.name),
            margin_min: outcome.margin_min.unwrap_or(i64::MIN).into(),
            margin_max: outcome.margin_max.unwrap_or(i64::MAX).into(),
            roll_min: outcome.roll_min.unwrap_or(i64::MIN).into(),
            roll_max: outcome.roll_max.unwrap_or(i64::MAX).into(),
        }
    }

    pub fn damage(&mut self) {
        for (id, target) in &self.catalog.damage {
            let attacks = target.attacks.iter().map(|attack| (Some(attack.id.as_str()), &attack.damage));
            let row = DamageRow {
                id: self.text(id),
                stamina: target.stamina.into(),
                hit_points: target.hit_points.into(),
                threshold: target.threshold.into(),
                attacks: self.dice_rows(attacks),
            };
            self.rows.damage.push(row);
        }
    }
}

fn term_row(term: &Term) -> TermRow {
    TermRow {
        count: term.count.into(),
        sides: term.sides.into(),
        keep: term.keep.into(),
        flags: flags([
            (TermRow::SUBTRACT, term.subtract),
            (TermRow::FUDGE, term.fudge),
            (TermRow::KEEP_LOWEST, term.keep_lowest),
        ]),
    }
}

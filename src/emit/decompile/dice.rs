//! Dice, checks and damage models.

use zerocopy::little_endian::I64;

use super::reader::Reader;
use crate::model::catalog::{Attack, ById, Check, Damage, Outcome, Rung};
use crate::model::dice::{Dice, Term};
use crate::runtime::rows::{CheckRow, DamageRow, DiceRow, OutcomeRow, Slice, TermRow, has};

impl Reader<'_> {
    pub fn dice(self, row: &DiceRow) -> Dice {
        let terms = self.rows.terms[row.terms.range()].iter().map(|term| Term {
            count: term.count.get(),
            sides: term.sides.get(),
            fudge: has(term.flags, TermRow::FUDGE),
            keep: term.keep.get(),
            keep_lowest: has(term.flags, TermRow::KEEP_LOWEST),
            subtract: has(term.flags, TermRow::SUBTRACT),
        });
        Dice { terms: terms.collect(), constant: row.constant.get() }
    }

    pub fn checks(self) -> ById<Check> {
        self.by_id(self.rows.checks, |row| row.id, |row, _| self.check(row))
    }

    fn check(self, row: &CheckRow) -> Check {
        let outcomes = self.rows.outcomes[row.outcomes.range()].iter().map(|outcome| self.outcome(outcome));
        Check {
            rolls: self.rungs(row.rolls),
            againsts: self.rungs(row.againsts),
            outcomes: outcomes.collect(),
            meta: None,
        }
    }

    fn rungs(self, side: Slice) -> Vec<Rung> {
        let rung = |dice: &DiceRow| Rung { name: self.optional_id(dice.name), dice: self.dice(dice) };
        self.rows.dice[side.range()].iter().map(rung).collect()
    }

    fn outcome(self, row: &OutcomeRow) -> Outcome {
        let bound = |bound: I64, open: i64| (bound != open).then(|| Outcome::within_reach(bound.get()));
        Outcome {
            name: self.id(row.name),
            margin_min: bound(row.margin_min, i64::MIN),
            margin_max: bound(row.margin_max, i64::MAX),
            roll_min: bound(row.roll_min, i64::MIN),
            roll_max: bound(row.roll_max, i64::MAX),
            meta: None,
        }
    }

    pub fn damage(self) -> ById<Damage> {
        self.by_id(self.rows.damage, |row| row.id, |row, _| self.damage_model(row))
    }

    fn damage_model(self, row: &DamageRow) -> Damage {
        let attack = |dice: &DiceRow| Attack { id: self.id(dice.name), damage: self.dice(dice), meta: None };
        Damage {
            stamina: row.stamina.get(),
            hit_points: row.hit_points.get(),
            threshold: row.threshold.get(),
            attacks: self.rows.dice[row.attacks.range()].iter().map(attack).collect(),
            meta: None,
        }
    }
}

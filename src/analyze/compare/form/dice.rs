//! Checks, damage and their dice.

use super::{Fields, Form};
use crate::analyze::compare::shape::Shape;
use crate::model::catalog::{Attack, Check, Damage, Outcome, Rung};
use crate::model::dice::{Dice, Term};

impl Form for Check {
    fn form(&self) -> Option<Shape> {
        let Self { rolls, againsts, outcomes, meta } = self;
        Fields::default()
            .measured("roll", Ladder(rolls))
            .measured("against", Ladder(againsts))
            .measured("outcomes", outcomes)
            .told("meta", meta)
            .done()
    }
}

struct Ladder<'r>(&'r [Rung]);

impl Form for Ladder<'_> {
    fn form(&self) -> Option<Shape> {
        let rung =
            |Rung { name, dice }: &Rung| Fields::default().measured("name", name).measured("dice", dice);
        match self.0 {
            [Rung { name: None, dice }] => dice.form(),
            rungs => rungs.iter().map(rung).collect::<Vec<_>>().form(),
        }
    }
}

impl Form for Outcome {
    fn form(&self) -> Option<Shape> {
        let Self { name, margin_min, margin_max, roll_min, roll_max, meta } = self;
        Fields::default()
            .felt("name", name)
            .measured("margin_min", margin_min)
            .measured("margin_max", margin_max)
            .measured("roll_min", roll_min)
            .measured("roll_max", roll_max)
            .told("meta", meta)
            .done()
    }
}

impl Form for Damage {
    fn form(&self) -> Option<Shape> {
        let Self { stamina, hit_points, threshold, attacks, meta } = self;
        Fields::default()
            .measured("stamina", stamina)
            .measured("hit_points", hit_points)
            .measured("threshold", threshold)
            .measured("attacks", attacks)
            .told("meta", meta)
            .done()
    }
}

impl Form for Attack {
    fn form(&self) -> Option<Shape> {
        let Self { id, damage, meta } = self;
        Fields::default().measured("id", id).measured("damage", damage).told("meta", meta).done()
    }
}

impl Form for Dice {
    fn form(&self) -> Option<Shape> {
        // Dice are spelled with all their fields, but for which end is kept when all dice are.
        let Self { terms, constant: _ } = self;
        let mut text = self.to_string();
        for (position, term) in terms.iter().enumerate() {
            let Term { count, keep, keep_lowest, sides: _, fudge: _, subtract: _ } = term;
            if *keep_lowest && keep == count {
                text.push_str(&format!(" (term {} keeps its lowest {keep})", position + 1));
            }
        }
        text.as_str().form()
    }
}

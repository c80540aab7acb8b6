//! The totals that dice come to.

use crate::model::dice::{Dice, Term};
use crate::probability::Distribution;

pub fn distribution(dice: &Dice) -> Distribution {
    dice.terms.iter().fold(Distribution::constant(dice.constant), plus_term)
}

fn plus_term(sum: Distribution, term: &Term) -> Distribution {
    let keep = i64::from(term.keep);
    let top_face = i64::from(term.sides - 1);
    // Faces count from 0 here, and a subtracted die is an added one seen from its other end.
    let lowest_total =
        if term.subtract { -keep * (term.lowest_face() + top_face) } else { keep * term.lowest_face() };
    if term.keep == term.count {
        return sum.plus_dice(term.count, term.sides as usize).shifted(lowest_total);
    }
    let highest = Distribution::highest(term.count, term.sides, term.keep);
    let kept =
        if term.keep_lowest == term.subtract { highest } else { highest.negated().shifted(keep * top_face) };
    sum.plus(&kept).shifted(lowest_total)
}

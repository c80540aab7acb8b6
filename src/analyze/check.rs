use super::figures::declaration::figures;
use super::{Analyzer, Bar, histogram, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, Check, Pairing};
use crate::model::dice::Dice;
use crate::probability::{Distribution, Ranges};

figures! {
    #[derive(Debug)]
    pub struct CheckFigures {
        /// In the order written.
        pub outcomes_pct: ById<f64> => gated(Percent, "{key} in {id}").absent(Absence::Zero),
        pub entropy_bits: f64 => detail(Ratio, "entropy of {id} in bits"),
        pub roll: DiceFigures => group("roll of {id}"),
        pub against: DiceFigures => group("what {id} is against"),
        /// Of the roll. Left out for the pairings of a ladder.
        pub histogram: Vec<Bar> => chart("totals of {id}").unless_empty(),
    }

    #[derive(Clone, Debug)]
    pub struct DiceFigures {
        pub dice: String => shown(Text, "{group}"),
        pub min: i64 => detail(Count, "{group}, min"),
        pub max: i64 => detail(Count, "{group}, max"),
        pub mean: f64 => detail(Count, "{group}, mean"),
        pub stdev: f64 => detail(Count, "{group}, standard deviation"),
        /// The likeliest single total, which is the most that +1 can add.
        pub max_step_pct: f64 => detail(Percent, "{group}, likeliest total"),
    }
}

pub fn distribution(dice: &Dice) -> Distribution {
    dice.terms.iter().fold(Distribution::constant(dice.constant), |sum, term| {
        let keep = i64::from(term.keep);
        let top_face = i64::from(term.sides - 1);
        // Faces count from 0 here, and a subtracted die is an added one seen from its other end.
        let lowest_total =
            if term.subtract { -keep * (term.lowest_face() + top_face) } else { keep * term.lowest_face() };
        let added = if term.keep == term.count {
            sum.plus_dice(term.count, term.sides as usize)
        } else {
            let highest = Distribution::highest(term.count, term.sides, term.keep);
            sum.plus(&if term.keep_lowest == term.subtract {
                highest
            } else {
                highest.negated().shifted(keep * top_face)
            })
        };
        added.shifted(lowest_total)
    })
}

impl DiceFigures {
    pub fn new(dice: &Dice, distribution: &Distribution) -> Self {
        let (min, max) = dice.range();
        let keeps_all = dice.terms.iter().all(|term| term.keep == term.count);
        Self {
            dice: dice.to_string(),
            min,
            max,
            mean: if keeps_all { (min + max) as f64 / 2.0 } else { tidy(distribution.mean()) },
            stdev: tidy(distribution.standard_deviation()),
            max_step_pct: pct(distribution.chances.iter().copied().fold(0.0, f64::max)),
        }
    }
}

/// Both ends included.
type Span = (i64, i64);

/// Rolls and margins that all come to one outcome, or to none.
pub struct Region {
    pub rolls: Span,
    pub margins: Span,
    pub outcome: Option<usize>,
}

/// `whole`, cut wherever one of the bounds starts or stops holding.
fn segments(whole: Span, bounds: impl Iterator<Item = (Option<i64>, Option<i64>)>) -> Vec<Span> {
    let cuts = bounds.flat_map(|(min, max)| [min, max.map(|max| max + 1)]).flatten();
    let mut starts: Vec<_> =
        cuts.filter(|&cut| whole.0 < cut && cut <= whole.1).chain([whole.0, whole.1 + 1]).collect();
    starts.sort_unstable();
    starts.dedup();
    starts.windows(2).map(|pair| (pair[0], pair[1] - 1)).collect()
}

fn within(value: i64, min: Option<i64>, max: Option<i64>) -> bool {
    min.is_none_or(|min| min <= value) && max.is_none_or(|max| value <= max)
}

/// Every region can be rolled, however small its chance, since dice leave no gaps in their totals.
pub fn regions(check: &Check, pairing: &Pairing) -> Vec<Region> {
    let outcomes = &check.outcomes;
    let roll = &check.rolls[pairing.roll].dice;
    let (against_min, against_max) = check.againsts[pairing.against].dice.range();
    let mut regions = Vec::new();
    for rolls in segments(roll.range(), outcomes.iter().map(|outcome| (outcome.roll_min, outcome.roll_max))) {
        let open = outcomes
            .iter()
            .enumerate()
            .filter(|(_, outcome)| within(rolls.0, outcome.roll_min, outcome.roll_max));
        let open: Vec<_> = open.collect();
        let bounds = open.iter().map(|(_, outcome)| (outcome.margin_min, outcome.margin_max));
        for margins in segments((rolls.0 - against_max, rolls.1 - against_min), bounds) {
            let first =
                open.iter().find(|(_, outcome)| within(margins.0, outcome.margin_min, outcome.margin_max));
            regions.push(Region { rolls, margins, outcome: first.map(|(index, _)| *index) });
        }
    }
    regions
}

impl Analyzer<'_> {
    pub fn check(&self, id: &Id) -> Vec<(Id, CheckFigures)> {
        check_figures(id, &self.catalog.checks[id])
    }
}

pub fn check_figures(id: &Id, check: &Check) -> Vec<(Id, CheckFigures)> {
    let [rolls, againsts] = [&check.rolls, &check.againsts].map(|side| {
        let rungs = side.iter().map(|rung| (&rung.dice, distribution(&rung.dice)));
        rungs
            .map(|(dice, chances)| (DiceFigures::new(dice, &chances), Ranges::new(&chances), chances))
            .collect::<Vec<_>>()
    });
    let pairings = check.pairings(id).map(|pairing| {
        let (roll, _, totals) = &rolls[pairing.roll];
        let (against, opposing, _) = &againsts[pairing.against];
        let mut chances: ById<f64> =
            check.outcomes.iter().map(|outcome| (outcome.name.clone(), 0.0)).collect();
        for Region { rolls: (low, high), margins, outcome } in regions(check, &pairing) {
            let Some(outcome) = outcome else { continue };
            let totals = totals
                .iter()
                .skip((low - totals.first).max(0) as usize)
                .take_while(|(total, _)| *total <= high);
            let chance: f64 = totals
                .map(|(total, chance)| chance * opposing.between(total - margins.1, total - margins.0))
                .sum();
            chances[&check.outcomes[outcome].name] += chance;
        }
        let figures = CheckFigures {
            entropy_bits: tidy(entropy(&chances.values().copied().collect::<Vec<_>>())),
            outcomes_pct: chances.into_iter().map(|(name, chance)| (name, pct(chance.min(1.0)))).collect(),
            roll: roll.clone(),
            against: against.clone(),
            histogram: if check.is_ladder() { Vec::new() } else { histogram(totals) },
        };
        (pairing.id, figures)
    });
    pairings.collect()
}

fn entropy(chances: &[f64]) -> f64 {
    // The logarithm of a chance near 1 is taken from what the others leave, which has kept its digits.
    let others: f64 = chances.iter().filter(|&&chance| chance <= 0.75).sum();
    let ln = |chance: f64| if chance > 0.75 { libm::log1p(-others) } else { libm::log(chance) };
    chances.iter().filter(|&&chance| chance > 0.0).map(|&chance| -chance * ln(chance)).sum::<f64>()
        / std::f64::consts::LN_2
}

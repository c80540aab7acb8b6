//! Solving for the costs at which a scenario takes a given time to pay for a track.

use crate::analyze::figures::scenario::Income;
use crate::analyze::scenario::Bill;
use crate::analyze::{Analyzer, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, Catalog, Scenario, Track};
use crate::probability::first_where;
use crate::runtime::limits::MAX_COST;

/// A way to turn one number into the track's costs.
#[derive(Clone, Copy)]
pub enum Knob {
    /// Every price of the track, multiplied by it.
    Scale,
    /// Its first price as a geometric curve with that ratio.
    Ratio { base: f64, first_level: u32 },
}

pub enum CostTrouble {
    /// The scenario never pays this currency, or it is not known how much.
    NotEarned(Id),
    /// The nearest time that can be had, in hours.
    OutOfReach(f64),
}

pub struct CostProblem<'c> {
    scenario: &'c Scenario,
    incomes: ById<Income>,
    track: &'c Id,
    /// Only the tracks.
    tracks: Catalog,
}

impl Analyzer<'_> {
    pub fn cost_problem<'a>(&self, scenario: &'a Scenario, track: &'a Id) -> CostProblem<'a> {
        let incomes = self.incomes(scenario, &mut self.newcomer_in(scenario)).items;
        let tracks = Catalog { tracks: self.catalog.tracks.clone(), ..Catalog::default() };
        CostProblem { scenario, incomes, track, tracks }
    }
}

impl CostProblem<'_> {
    /// To the highest level, with what the track requires, at mean income.
    pub fn hours(&self, catalog: &Catalog) -> Result<f64, CostTrouble> {
        let bill = Bill::to_max(catalog, &catalog.tracks[self.track]);
        let runs = bill.runs(&self.incomes).ok_or_else(|| {
            let is_earned = |currency: &&Id| {
                self.incomes.get(*currency).is_some_and(|income| income.expected_count > Some(0.0))
            };
            CostTrouble::NotEarned(
                bill.currencies().find(|currency| !is_earned(currency)).cloned().unwrap_or_default(),
            )
        })?;
        Ok(tidy(runs * self.scenario.minutes / 60.0))
    }

    /// The value with the fewest digits that comes within a thousandth of the target, or else the nearest.
    pub fn solve(&self, knob: Knob, target_hours: f64) -> Result<f64, CostTrouble> {
        const LOWEST: f64 = 1e-16;
        const HIGHEST: f64 = 1e16;
        const NEAR: f64 = 1e-3;
        let hours_at = |value: f64| self.hours(&self.turned(knob, value));
        let shortest = hours_at(LOWEST)?;
        let longest = hours_at(HIGHEST)?;
        if !(shortest..=longest).contains(&target_hours) {
            return Err(CostTrouble::OutOfReach(target_hours.clamp(shortest, longest)));
        }
        // Positive doubles are ordered as their bits are.
        let first_at = |hours: f64| {
            let reaches = |bits| hours_at(f64::from_bits(bits)).is_ok_and(|reached| reached >= hours);
            f64::from_bits(first_where(LOWEST.to_bits(), HIGHEST.to_bits(), reaches))
        };
        let exact = first_at(target_hours);
        let miss = |value: f64| hours_at(value).map_or(f64::INFINITY, |hours| (hours - target_hours).abs());
        let least_miss = miss(exact).min(miss(exact.next_down()));
        let mut candidates = (1..=12).flat_map(|digits| either_side(exact, digits));
        Ok(candidates.find(|&value| miss(value) <= least_miss.max(target_hours * NEAR)).unwrap_or(exact))
    }

    /// The tracks with the knob at this value. A named curve moves for all tracks that use it.
    pub fn turned(&self, knob: Knob, value: f64) -> Catalog {
        let own = &self.tracks.tracks[self.track];
        let moved_prices = if let Knob::Scale = knob { 1 + own.also.len() } else { 1 };
        let own_curves = std::iter::once(&own.curve).chain(own.also.iter().map(|price| &price.curve));
        let moved_curves: Vec<_> = own_curves.take(moved_prices).flatten().collect();
        let mut turned = self.tracks.clone();
        for (id, track) in &mut turned.tracks {
            for (position, (curve, costs)) in prices_mut(track).enumerate() {
                let is_own = id == self.track && position < moved_prices;
                if is_own || curve.is_some_and(|curve| moved_curves.contains(&curve)) {
                    knob.turn(costs, value);
                }
            }
        }
        turned
    }
}

impl Knob {
    fn turn(self, costs: &mut [u64], value: f64) {
        for (level, cost) in (1_u32..).zip(costs) {
            let exact = match self {
                Self::Scale => *cost as f64 * value,
                Self::Ratio { base, first_level } => base * libm::pow(value, (level - first_level).into()),
            };
            *cost = (tidy(exact).round() as u64).min(MAX_COST);
        }
    }
}

fn prices_mut(track: &mut Track) -> impl Iterator<Item = (Option<&Id>, &mut [u64])> {
    let further = track.also.iter_mut().map(|price| (price.curve.as_ref(), &mut price.costs[..]));
    std::iter::once((track.curve.as_ref(), &mut track.costs[..])).chain(further)
}

/// The numbers with so many significant digits just above and just below.
fn either_side(number: f64, digits: i32) -> [f64; 2] {
    let exponent = libm::log10(number).floor() as i32 + 1 - digits;
    let units = number / libm::exp10(exponent.into());
    [units.ceil(), units.floor()].map(|units| format!("{units}e{exponent}").parse().unwrap_or(number))
}

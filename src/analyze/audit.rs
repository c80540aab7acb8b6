//! A live game's counts against theory.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::roll::{Event, Tracer, Trial, Yield};
use super::{Analyzer, pct};
use crate::model::Id;
use crate::plan::BoostedRamp;
use crate::probability::chain::Chain;
use crate::probability::significance::{binomial_test, normal_test, rate_interval, renewal_test};
use crate::probability::waiting::wait;
use crate::probability::{Odds, TooCostly};

/// How often honest data fails an audit, however many rows it has.
pub const FALSE_ALARMS: f64 = 0.01;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Subject {
    Drop { table: Id, item: Id },
    Pity { pity: Id },
}

#[derive(Clone, Debug, Serialize)]
pub struct Observation {
    #[serde(flatten)]
    pub subject: Subject,
    /// At least 1, and no fewer than `hits`.
    pub trials: u64,
    pub hits: u64,
    /// How many counters the trials are spread over.
    pub players: u64,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    pub observation: Observation,
    pub expected_pct: f64,
    pub observed_pct: f64,
    /// The 95 % interval of the observed rate.
    pub low_pct: f64,
    pub high_pct: f64,
    pub p_value: f64,
    /// After Bonferroni's correction for the number of rows.
    pub significant: bool,
    /// So few were expected that half the rate would pass too.
    pub too_few_to_tell: bool,
}

/// The count's mean and variance per trial, and its p-value.
struct Fit {
    rate: f64,
    variance: f64,
    p_value: f64,
}

impl Analyzer<'_> {
    pub fn audit(&self, observations: &[Observation]) -> Vec<Verdict> {
        let threshold = FALSE_ALARMS / observations.len() as f64;
        let mut yields = FxHashMap::default();
        let verdict = |seen: &Observation| {
            let event = self.audited_event(&seen.subject, &mut yields);
            let Fit { rate, variance, p_value } = fit(&event, seen);
            let dispersion = if rate > 0.0 && rate < 1.0 { variance / (rate * (1.0 - rate)) } else { 1.0 };
            let (low, high) = rate_interval(seen.trials, seen.hits, dispersion);
            let halved =
                Observation { hits: (seen.trials as f64 * rate / 2.0).round() as u64, ..seen.clone() };
            Verdict {
                observation: seen.clone(),
                expected_pct: pct(rate),
                observed_pct: pct(seen.hits as f64 / seen.trials as f64),
                low_pct: pct(low),
                high_pct: pct(high),
                p_value,
                significant: p_value < threshold,
                too_few_to_tell: rate > 0.0 && fit(&event, &halved).p_value >= threshold,
            }
        };
        observations.iter().map(verdict).collect()
    }

    /// The event, and the averaged odds to fall back on if its chain costs too much.
    fn audited_event(&self, subject: &Subject, yields: &mut FxHashMap<Id, Yield>) -> (Event, Odds) {
        let bonus = self.conditions.drop_bonus;
        let (id, item) = match subject {
            Subject::Drop { table, item } => (table, self.catalog.items.get_index_of(item)),
            Subject::Pity { pity } => {
                let schedule = BoostedRamp { ramp: self.catalog.pity[pity].ramp, bonus };
                return (
                    Event::attempt(0, schedule, Event::ONCE, Event::NEVER).simplified(),
                    Odds::of(schedule.rate()),
                );
            }
        };
        let trial = Trial::Roll { table: id, bonus };
        let given = yields.entry(id.clone()).or_insert_with(|| self.rolls.averages.of(&trial));
        let Some(share) = item.and_then(|item| given.share(item)) else { return (Event::NEVER, Odds::NEVER) };
        let traced = share
            .behind
            .pity
            .then(|| Tracer::new(&self.rolls.averages, &trial).trace(share.item).ok())
            .flatten();
        (traced.map_or(Event::Fixed(share.gain), |event| event.simplified()), share.gain.odds)
    }
}

fn fit((event, averaged): &(Event, Odds), seen: &Observation) -> Fit {
    let binomial = |rate: f64| Fit {
        rate,
        variance: rate * (1.0 - rate),
        p_value: binomial_test(seen.trials, seen.hits, rate),
    };
    let (trials, players) = (seen.trials as f64, seen.players as f64);
    if let Some((schedule, wait)) =
        event.lone_schedule().and_then(|schedule| Some((schedule, wait(&schedule)?)))
    {
        let (rate, variance) = (1.0 / wait.mean, wait.variance / (wait.mean * wait.mean * wait.mean));
        // Each player stops partway to a win, which costs up to one win each, and adds its own noise.
        let p_value = match seen.players {
            1 => renewal_test(&schedule, seen.trials, seen.hits),
            _ => stopped_short_test(seen, trials * rate, players, trials * variance + players / 4.0),
        };
        return Fit { rate, variance, p_value };
    }
    let long_run =
        || Ok::<_, TooCostly>((Chain::new(event)?.long_run_rate()?, Chain::new(event)?.long_run_variance()?));
    match (!matches!(event, Event::Fixed(_))).then(long_run) {
        Some(Ok((rate, variance))) if trials * rate.min(1.0 - rate) >= 30.0 => {
            let shortfall = if seen.players > 1 { players } else { 0.0 };
            Fit {
                rate,
                variance,
                p_value: stopped_short_test(
                    seen,
                    trials * rate,
                    shortfall,
                    trials * variance + players / 4.0,
                ),
            }
        }
        Some(Ok((rate, _))) => binomial(rate.min(1.0)),
        _ => binomial(averaged.hit),
    }
}

/// Against the nearest mean from `mean − shortfall` to `mean`.
fn stopped_short_test(seen: &Observation, mean: f64, shortfall: f64, variance: f64) -> f64 {
    let hits = seen.hits as f64;
    normal_test(hits, hits.clamp(mean - shortfall, mean), variance)
}

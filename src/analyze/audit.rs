//! A live game's counts against theory.

use rustc_hash::FxHashMap;
use serde::Serialize;

pub use super::roll::TOO_COSTLY;
use super::roll::{Event, Rates, TOO_LARGE, Tracer, Wanted, Yield};
use super::{Analyzer, hit_pct, pct};
use crate::model::{Id, Kind};
use crate::plan::BoostedRamp;
use crate::probability::chain::Chain;
use crate::probability::significance::{binomial_test, normal_test, rate_interval, renewal_test};
use crate::probability::waiting::{FirstWin, wait};
use crate::probability::{Odds, TooCostly, Work};

/// How often honest data fails an audit, however many rows it has.
pub const FALSE_ALARMS: f64 = 0.01;

pub const DEPENDS_ON_TABLE: &str =
    "the wins of another rule move its counter, so that its rate depends on what was rolled";

const DEPENDS_ON_OWNERSHIP: &str =
    "`prefer_unowned` moves its rate until a player owns the pick's items, which may explain this count";

/// A theory, or why there is none.
type Expectation = Result<Theory, &'static str>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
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
    /// Null, like `p_value`, when the row cannot be judged.
    pub expected_pct: Option<f64>,
    pub observed_pct: f64,
    /// The 95 % interval of the observed rate.
    pub low_pct: f64,
    pub high_pct: f64,
    pub p_value: Option<f64>,
    /// After Bonferroni's correction for the number of rows.
    pub significant: bool,
    /// So few were expected that half the rate would pass too.
    pub too_few_to_tell: bool,
    /// Why the row cannot be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

impl Verdict {
    /// A row that cannot be judged does not fit.
    pub fn fits(&self) -> bool {
        !self.significant && self.reason.is_none()
    }

    fn new(seen: &Observation, expectation: Expectation, threshold: f64) -> Self {
        let theory = expectation.ok();
        let dispersion = theory.map_or(1.0, |theory| theory.dispersion(seen));
        let [low, high] = rate_interval(seen.trials, seen.hits, dispersion);
        let p_value = theory.map(|theory| theory.p_value(seen));
        let half_would_pass = |theory: Theory| {
            let hits = (seen.trials as f64 * theory.odds.hit / 2.0).round() as u64;
            theory.odds.hit > 0.0 && theory.p_value(&Observation { hits, ..seen.clone() }) >= threshold
        };
        Self {
            observation: seen.clone(),
            expected_pct: theory.map(|theory| hit_pct(theory.odds)),
            observed_pct: pct(seen.hits as f64 / seen.trials as f64),
            low_pct: pct(low),
            high_pct: pct(high),
            p_value,
            significant: p_value.is_some_and(|p_value| p_value < threshold),
            too_few_to_tell: theory.is_some_and(half_would_pass),
            reason: expectation.err(),
        }
    }
}

impl Analyzer<'_> {
    pub fn audit(&self, observations: &[Observation]) -> Vec<Verdict> {
        let threshold = FALSE_ALARMS / observations.len() as f64;
        let mut yields = FxHashMap::default();
        let mut theories = FxHashMap::default();
        let mut verdicts = Vec::new();
        for seen in observations {
            let theory = theories.entry(&seen.subject).or_insert_with(|| match &seen.subject {
                Subject::Pity { pity } => self.rule_theory(pity),
                Subject::Drop { table, item } => {
                    let yielded =
                        yields.entry(table).or_insert_with(|| self.rolls.averages.of(&self.roll_of(table)));
                    self.drop_theory(table, item, yielded)
                }
            });
            let mut expectation = *theory;
            if let (Subject::Drop { table, item }, Ok(theory)) = (&seen.subject, expectation)
                && theory.fits_only_by_ownership(seen, self.unowned_picks(item, &yields[table]), threshold)
            {
                expectation = Err(DEPENDS_ON_OWNERSHIP);
            }
            verdicts.push(Verdict::new(seen, expectation, threshold));
        }
        verdicts
    }

    /// How many of a player's picks `prefer_unowned` can turn to or from the item: one for each item to be owned.
    fn unowned_picks(&self, item: &Id, yielded: &Yield) -> u64 {
        let share = self.catalog.items.get_index_of(item).and_then(|item| yielded.share(item));
        if !share.is_some_and(|share| share.behind.ownership) {
            return 0;
        }
        yielded.shares.iter().filter(|share| share.behind.ownership).count() as u64
    }

    fn rule_theory(&self, rule: &Id) -> Expectation {
        if self.catalog.pity[rule].moved_by().next().is_some() {
            return self.linked_theory(rule).ok_or(DEPENDS_ON_TABLE);
        }
        let schedule = BoostedRamp { ramp: self.catalog.pity[rule].ramp, bonus: self.conditions.drop_bonus };
        let attempt = Event::attempt(0, schedule, Event::ONCE, Event::NEVER);
        Ok(Theory { odds: Odds::of(schedule.rate()), spacing: Spacing::of(&attempt) })
    }

    /// `None` unless the rules are only ever attempted together, and at one rate.
    fn linked_theory(&self, rule: &Id) -> Option<Theory> {
        let rates = self.linked_rates(rule);
        let rate = rates.first()?.per_attempt?;
        let is_one_rate = rates.iter().all(|other| other.per_attempt.map(pct) == Some(pct(rate)));
        let together = self.catalog.reached_from(rates.iter().map(|rate| (Kind::Table, rate.table)));
        let mut uses = self.catalog.pity[rule].moved_by().chain([rule]).flat_map(|rule| self.uses_of(rule));
        let is_always_together = uses.all(|used| together.contains(&(Kind::Table, used.table)));
        // Pity evens a count out, so a binomial's variance errs towards passing.
        let spacing = Spacing::Counters { variance_per_trial: rate * (1.0 - rate) };
        (is_one_rate && is_always_together).then_some(Theory { odds: Odds::of(rate), spacing })
    }

    fn drop_theory(&self, table: &Id, item: &Id, yielded: &Yield) -> Expectation {
        let Some(share) = self.catalog.items.get_index_of(item).and_then(|item| yielded.share(item)) else {
            return Ok(Theory { odds: Odds::NEVER, spacing: Spacing::Independent });
        };
        if share.behind.unknown {
            return Err(TOO_LARGE);
        }
        if !share.behind.pity {
            return Ok(Theory { odds: share.gain.odds, spacing: Spacing::Independent });
        }
        let roll = self.roll_of(table);
        let odds = Rates::new(&self.rolls.averages, &roll, yielded).item(share).odds.ok_or(TOO_COSTLY)?;
        let event = Tracer::new(&self.rolls.averages, &roll).trace(Wanted::Item(share.item));
        Ok(Theory { odds, spacing: event.map_or(Spacing::Independent, |event| Spacing::of(&event)) })
    }
}

/// What the content says of a row's count.
#[derive(Clone, Copy)]
struct Theory {
    odds: Odds,
    spacing: Spacing,
}

/// How evenly the hits come.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "there is one for a row, and a box would cost `Copy`")]
enum Spacing {
    /// Also stands in where the counters' variance would take too long to find.
    Independent,
    /// Each hit is a win of one rule.
    Rule(BoostedRamp, FirstWin),
    Counters {
        variance_per_trial: f64,
    },
}

impl Spacing {
    fn of(event: &Event) -> Self {
        let event = event.simplified();
        if matches!(event, Event::Fixed(_)) {
            return Self::Independent;
        }
        if let Some(schedule) = event.lone_schedule() {
            return wait(&schedule).map_or(Self::Independent, |wait| Self::Rule(schedule, wait));
        }
        variance(&event).map_or(Self::Independent, |variance_per_trial| Self::Counters { variance_per_trial })
    }
}

fn variance(event: &Event) -> Result<f64, TooCostly> {
    let chain = Chain::trimmed(event)?;
    let mut work = Work::default();
    let settled = work.ask(|budget| chain.settle(budget))?;
    work.ask(|budget| chain.long_run_variance(&settled, budget))
}

impl Theory {
    /// Of the count, per trial; `None` where the binomial test applies.
    fn variance(self, seen: &Observation) -> Option<f64> {
        // With fewer hits or misses than this, the count is far from a normal curve.
        const ENOUGH: f64 = 30.0;
        match self.spacing {
            Spacing::Independent => None,
            Spacing::Rule(_, wait) => Some(wait.variance / (wait.mean * wait.mean * wait.mean)),
            Spacing::Counters { variance_per_trial } => {
                (seen.trials as f64 * self.odds.hit.min(self.odds.miss) >= ENOUGH)
                    .then_some(variance_per_trial)
            }
        }
    }

    /// The count's variance over a binomial's.
    fn dispersion(self, seen: &Observation) -> f64 {
        let binomial = self.odds.hit * self.odds.miss;
        self.variance(seen).filter(|_| binomial > 0.0).map_or(1.0, |variance| variance / binomial)
    }

    /// Whether the count fails as it is, and would pass if so many of each player's rolls had gone otherwise.
    fn fits_only_by_ownership(self, seen: &Observation, unowned_picks: u64, threshold: f64) -> bool {
        let slack = seen.players.saturating_mul(unowned_picks);
        let expected = (seen.trials as f64 * self.odds.hit).round() as u64;
        let hits = expected.clamp(seen.hits.saturating_sub(slack), seen.hits.saturating_add(slack));
        slack > 0
            && self.p_value(seen) < threshold
            && self.p_value(&Observation { hits, ..seen.clone() }) >= threshold
    }

    fn p_value(self, seen: &Observation) -> f64 {
        if let Spacing::Rule(schedule, _) = self.spacing
            && seen.players == 1
        {
            return renewal_test(&schedule, seen.trials, seen.hits);
        }
        let Some(variance) = self.variance(seen) else {
            return binomial_test(seen.trials, seen.hits, self.odds.hit.min(1.0));
        };
        // Each player stops partway to a win, which costs up to one win each, and adds its own noise.
        let trials = seen.trials as f64;
        let players = seen.players as f64;
        let shortfall = if seen.players > 1 { players } else { 0.0 };
        stopped_short_test(seen, trials * self.odds.hit, shortfall, trials * variance + players / 4.0)
    }
}

/// Against the nearest mean from `mean − shortfall` to `mean`.
fn stopped_short_test(seen: &Observation, mean: f64, shortfall: f64, variance: f64) -> f64 {
    let hits = seen.hits as f64;
    normal_test(hits, hits.clamp(mean - shortfall, mean), variance)
}

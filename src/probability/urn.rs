//! Drawing several options by weight, without putting any back.
//!
//! Give each option a clock that rings after an exponential time, at its weight's rate: they ring in
//! just the order of such a draw. At any one moment the clocks are independent, so a chance is an
//! integral over time of a short recurrence, however many different weights there are. The integrand is
//! smooth and dies away at both ends, and for such a function an evenly spaced sum is right to the last
//! digits of a double.

use rustc_hash::FxHashMap;

use super::{Count, Gain, Mixture, Odds, TooCostly};

/// Steps of the recurrence for one question: about a second.
const MOST_STEPS: usize = 200_000_000;

#[derive(Debug)]
pub struct Urn {
    /// Each is above zero.
    weights: Vec<f64>,
    /// Never more than there are options.
    draws: Count,
    /// For each option, the odds that it is among those drawn.
    drawn: Result<Vec<Odds>, TooCostly>,
}

/// One point of an integral over time.
struct Moment {
    time: f64,
    width: f64,
}

/// An option's clock at one moment.
#[derive(Clone, Copy)]
struct Clock {
    has_rung: f64,
    is_silent: f64,
    /// The density of ringing just now.
    rings: f64,
}

impl Clock {
    fn at(weight: f64, time: f64) -> Self {
        let is_silent = libm::exp(-weight * time);
        Self { has_rung: -libm::expm1(-weight * time), is_silent, rings: weight * is_silent }
    }
}

impl Urn {
    pub fn new(weights: Vec<f64>, draws: &Count) -> Self {
        let draws = draws.at_most(weights.len() as u64);
        let mut urn = Self { weights, draws, drawn: Err(TooCostly) };
        urn.drawn = urn.odds_of_each();
        urn
    }

    pub fn draws(&self) -> &Count {
        &self.draws
    }

    pub fn takes_all(&self) -> bool {
        self.draws.min() == self.weights.len() as u64
    }

    /// The odds that this option is among those drawn.
    pub fn drawn(&self, option: usize) -> Result<Odds, TooCostly> {
        self.drawn.as_ref().map(|drawn| drawn[option]).map_err(|&costly| costly)
    }

    /// The total of independent gains, each of which comes if its option is drawn. The options not listed give nothing.
    pub fn gain(&self, gains: &[(usize, Gain)], steps_left: &mut usize) -> Result<Gain, TooCostly> {
        let gaining: Vec<_> = gains.iter().copied().filter(|(_, gain)| gain.odds.hit > 0.0).collect();
        let mut mean = 0.0;
        for (option, gain) in &gaining {
            mean += self.drawn(*option)?.hit * gain.mean;
        }
        let odds = match gaining[..] {
            [] => Odds::NEVER,
            [(option, gain)] => {
                let drawn = self.drawn(option)?;
                Mixture::of(drawn.hit, gain).or(Mixture::of(drawn.miss, Gain::NONE)).odds()
            }
            _ => self.odds_of_any(&gaining, steps_left)?,
        };
        Ok(Gain { odds, mean, max: self.most(gains) })
    }

    /// The `max` of [`Self::gain`], which is always known.
    pub fn most(&self, gains: &[(usize, Gain)]) -> u64 {
        let mut amounts: Vec<u64> = gains.iter().map(|(_, gain)| gain.max).collect();
        amounts.sort_unstable();
        amounts.into_iter().rev().take(self.draws.max() as usize).fold(0, u64::saturating_add)
    }

    /// Spaced ever more widely in time, and more closely the more draws there are, as the last one's time is then sharper.
    fn moments(&self) -> impl Iterator<Item = Moment> {
        let total: f64 = self.weights.iter().sum();
        let lightest = self.weights.iter().copied().fold(total, f64::min);
        let step = std::f64::consts::TAU / (36.0 + 12.0 * libm::sqrt(self.draws.max() as f64));
        let moment = move |index: i32| {
            let place = f64::from(index) * step - 3.75;
            let squeeze = libm::exp(-place);
            let time = libm::exp(place - squeeze) / total;
            Moment { time, width: time * (1.0 + squeeze) * step }
        };
        (0..).map(moment).take_while(move |moment| moment.time * lightest < 60.0)
    }

    /// The steps of one integral, unless they are too many.
    fn steps(&self) -> Result<usize, TooCostly> {
        const FOR_A_CLOCK: usize = 8;
        let steps = self.moments().count() * self.weights.len() * (self.draws.max() as usize + FOR_A_CLOCK);
        if steps > MOST_STEPS { Err(TooCostly) } else { Ok(steps) }
    }

    fn odds_of_each(&self) -> Result<Vec<Odds>, TooCostly> {
        let options = self.weights.len();
        if self.takes_all() || self.weights.iter().all(|&weight| weight == self.weights[0]) {
            let mean = self.draws.mean();
            return Ok(vec![Odds { hit: mean, miss: options as f64 - mean }.normalized(); options]);
        }
        self.steps()?;
        let mut sums = vec![Odds::ZERO; options];
        for moment in self.moments() {
            self.add_each_at(&moment, &mut sums);
        }
        // Options of one weight get the very same digits.
        let mut by_weight = FxHashMap::default();
        let odds =
            self.weights.iter().zip(sums).map(|(weight, sum)| {
                *by_weight.entry(weight.to_bits()).or_insert_with(|| possible_miss(sum))
            });
        Ok(odds.collect())
    }

    /// An option that rings now is drawn if fewer others have rung than there are draws.
    fn add_each_at(&self, moment: &Moment, sums: &mut [Odds]) {
        let most = self.draws.max() as usize;
        let clocks: Vec<_> = self.weights.iter().map(|&weight| Clock::at(weight, moment.time)).collect();

        // For each option, how many of those before it have rung. The last count stands for all higher ones.
        let mut before = vec![0.0; clocks.len() * (most + 1)];
        before[0] = 1.0;
        for (option, clock) in clocks[..clocks.len() - 1].iter().enumerate() {
            let (own, next) = before[option * (most + 1)..].split_at_mut(most + 1);
            for (rung, chance) in own.iter().enumerate() {
                next[rung] += chance * clock.is_silent;
                next[(rung + 1).min(most)] += chance * clock.has_rung;
            }
        }

        // For each such count, the odds of a draw to spare once the later options are counted too.
        let mut spare = Vec::new();
        let mut too_few = 0.0;
        for rung in 0..=most as u64 {
            too_few += self.draws.chance_of(rung);
            spare.push(Odds { hit: self.draws.chance_of_at_least(rung + 1), miss: too_few });
        }
        for ((clock, before), sum) in clocks.iter().zip(before.chunks(most + 1)).zip(sums).rev() {
            for (chance, spare) in before.iter().zip(&spare) {
                *sum = mixed(1.0, *sum, moment.width * clock.rings * chance, *spare);
            }
            for rung in 0..most {
                spare[rung] = mixed(clock.is_silent, spare[rung], clock.has_rung, spare[rung + 1]);
            }
        }
    }

    fn odds_of_any(&self, gains: &[(usize, Gain)], steps_left: &mut usize) -> Result<Odds, TooCostly> {
        let mut odds = vec![Odds::NEVER; self.weights.len()];
        for (option, gain) in gains {
            odds[*option] = gain.odds;
        }
        let can_miss = odds.iter().filter(|odds| odds.miss > 0.0).count();
        if self.draws.min() > can_miss as u64 {
            return Ok(Odds::ALWAYS);
        }
        if self.takes_all() {
            return Ok(odds.into_iter().fold(Odds::NEVER, Odds::or));
        }
        if gains.len() == odds.len() && odds.iter().all(|each| *each == odds[0]) {
            return Ok(self.draws.tries(odds[0]));
        }
        *steps_left = steps_left.checked_sub(self.steps()?).ok_or(TooCostly)?;
        let mut sum = Odds { hit: 0.0, miss: self.draws.chance_of(0) };
        for moment in self.moments() {
            sum = mixed(1.0, sum, moment.width, self.any_ending_at(moment.time, &odds));
        }
        Ok(possible_miss(sum))
    }

    /// The density of the last draw coming at this time, split by whether any drawn option hits.
    fn any_ending_at(&self, time: f64, odds: &[Odds]) -> Odds {
        let most = self.draws.max() as usize;
        // By how many have rung already: with none of the options so far ringing just now, and with one.
        let mut open = vec![Odds::ZERO; most];
        let mut ended = vec![Odds::ZERO; most];
        open[0] = Odds::NEVER;
        for (&weight, option) in self.weights.iter().zip(odds) {
            let clock = Clock::at(weight, time);
            let drawing =
                |sum: Odds| Odds { hit: sum.hit + sum.miss * option.hit, miss: sum.miss * option.miss };
            for rung in (0..most).rev() {
                ended[rung] = mixed(clock.is_silent, ended[rung], clock.rings, drawing(open[rung]));
                open[rung] = mixed(clock.is_silent, open[rung], 0.0, Odds::ZERO);
                if rung > 0 {
                    ended[rung] = mixed(1.0, ended[rung], clock.has_rung, drawing(ended[rung - 1]));
                    open[rung] = mixed(1.0, open[rung], clock.has_rung, drawing(open[rung - 1]));
                }
            }
        }
        (1..)
            .zip(ended)
            .fold(Odds::ZERO, |sum, (draws, ended)| mixed(1.0, sum, self.draws.chance_of(draws), ended))
    }
}

/// A weighted sum of two.
fn mixed(weight: f64, odds: Odds, other_weight: f64, other: Odds) -> Odds {
    Odds {
        hit: weight * odds.hit + other_weight * other.hit,
        miss: weight * odds.miss + other_weight * other.miss,
    }
}

/// A sum as odds, where a miss is known to be possible however small it came out.
fn possible_miss(sum: Odds) -> Odds {
    Odds { miss: sum.miss.max(f64::MIN_POSITIVE), ..sum }.normalized()
}

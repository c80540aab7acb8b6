//! Ways to describe the players who go through an event together. A *state* is one combination of
//! the counters' values, as a single number.

use crate::probability::event::Effect;
use crate::probability::{Gain, Odds};

/// One counter's digit in the number of a state.
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    /// How many values it has. The last also stands for all higher ones.
    pub size: usize,
    /// What one step of it adds to the state.
    pub stride: usize,
}

impl Digit {
    fn after(self, effect: Effect, state: usize) -> usize {
        let value = state / self.stride % self.size;
        match effect {
            Effect::Reset => state - value * self.stride,
            Effect::Advance if value + 1 < self.size => state + self.stride,
            Effect::Advance => state,
        }
    }
}

pub trait Crowd: Sized {
    /// What one step with this crowd costs.
    fn work(&self) -> usize;
    /// A share of them, above zero, chosen at random.
    fn part(&self, share: f64) -> Self;
    fn join(self, other: Self) -> Self;
    fn receive(&mut self, gain: Gain);
    /// The winners and the losers of an attempt, given the odds for each value of its counter.
    fn attempt(self, digit: Digit, odds: &[Odds]) -> (Self, Self);
    fn touch(self, digit: Digit, effect: Effect) -> Self;
}

/// What a [`Dense`] crowd adds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tallying {
    /// The share of players who hit. They then leave the crowd.
    FirstHits,
    /// The mean gain. Everyone stays.
    Amounts,
}

/// A share of players for every state.
pub struct Dense {
    pub shares: Vec<f64>,
    pub tallying: Tallying,
    pub tally: f64,
}

impl Crowd for Dense {
    fn work(&self) -> usize {
        self.shares.len()
    }

    fn part(&self, share: f64) -> Self {
        let shares = self.shares.iter().map(|all| all * share).collect();
        Self { shares, tallying: self.tallying, tally: self.tally * share }
    }

    fn join(mut self, other: Self) -> Self {
        for (share, more) in self.shares.iter_mut().zip(&other.shares) {
            *share += more;
        }
        self.tally += other.tally;
        self
    }

    fn receive(&mut self, gain: Gain) {
        let present: f64 = self.shares.iter().sum();
        match self.tallying {
            Tallying::Amounts => self.tally += present * gain.mean,
            Tallying::FirstHits => {
                self.tally += present * gain.odds.hit;
                self.shares.iter_mut().for_each(|share| *share *= gain.odds.miss);
            }
        }
    }

    fn attempt(self, Digit { size, stride }: Digit, odds: &[Odds]) -> (Self, Self) {
        let mut winners = vec![0.0; self.shares.len()];
        let mut losers = vec![0.0; self.shares.len()];
        for block in (0..self.shares.len()).step_by(size * stride) {
            for (failures, odds) in odds.iter().enumerate() {
                let after_loss = (failures + 1).min(size - 1);
                for reset in block..block + stride {
                    let share = self.shares[reset + failures * stride];
                    winners[reset] += share * odds.hit;
                    losers[reset + after_loss * stride] += share * odds.miss;
                }
            }
        }
        // The two are joined again later, so either may carry the tally.
        (Self { shares: winners, ..self }, Self { shares: losers, tally: 0.0, ..self })
    }

    fn touch(self, digit: Digit, effect: Effect) -> Self {
        let mut shares = vec![0.0; self.shares.len()];
        for (state, share) in self.shares.iter().enumerate() {
            shares[digit.after(effect, state)] += share;
        }
        Self { shares, ..self }
    }
}

/// Only the states that somebody can be in, in order.
pub struct Sparse(pub Vec<Group>);

#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub state: usize,
    pub share: f64,
    /// The most that any of them has gained.
    pub most: u64,
}

impl Sparse {
    pub fn at(states: impl IntoIterator<Item = usize>) -> Self {
        Self(states.into_iter().map(|state| Group { state, share: 1.0, most: 0 }).collect())
    }

    fn gathered(mut groups: Vec<Group>) -> Self {
        groups.sort_by_key(|group| group.state);
        groups.dedup_by(|next, sum| {
            let same = next.state == sum.state;
            if same {
                sum.share += next.share;
                sum.most = sum.most.max(next.most);
            }
            same
        });
        Self(groups)
    }
}

impl Crowd for Sparse {
    fn work(&self) -> usize {
        const SORTING: usize = 4;
        SORTING * self.0.len()
    }

    fn part(&self, share: f64) -> Self {
        Self(self.0.iter().map(|group| Group { share: group.share * share, ..*group }).collect())
    }

    fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        Self::gathered(self.0)
    }

    fn receive(&mut self, gain: Gain) {
        for group in &mut self.0 {
            group.most = group.most.saturating_add(gain.max);
        }
    }

    fn attempt(self, Digit { size, stride }: Digit, odds: &[Odds]) -> (Self, Self) {
        let mut winners = Vec::new();
        let mut losers = Vec::new();
        for group in self.0 {
            let failures = group.state / stride % size;
            let Odds { hit, miss } = odds[failures];
            if hit > 0.0 {
                winners.push(Group {
                    state: group.state - failures * stride,
                    share: group.share * hit,
                    ..group
                });
            }
            if miss > 0.0 {
                let state = if failures + 1 < size { group.state + stride } else { group.state };
                losers.push(Group { state, share: group.share * miss, ..group });
            }
        }
        (Self::gathered(winners), Self::gathered(losers))
    }

    fn touch(mut self, digit: Digit, effect: Effect) -> Self {
        for group in &mut self.0 {
            group.state = digit.after(effect, group.state);
        }
        Self::gathered(self.0)
    }
}

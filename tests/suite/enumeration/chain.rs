//! The chain of a player's states, solved in the plainest way.

use super::rolls::{Drops, Enumerator, Outcomes, TooLarge};

/// A wait is followed for this many trials.
pub const LONGEST_WAIT: u64 = 300;

pub struct Chain {
    /// What one trial does from each state; nothing from a state that this trial never reaches.
    outcomes: Vec<Outcomes>,
    /// The share of a new player's trials that start in each state, over a very long time.
    long_run: Vec<f64>,
}

impl Chain {
    /// For a trial that rolls each table so many times, a fraction being the chance of one more.
    pub fn new(enumerator: &mut Enumerator<'_>, sources: &[(&str, f64)]) -> Result<Self, TooLarge> {
        let mut outcomes = Vec::new();
        let mut pending = vec![0];
        while let Some(state) = pending.pop() {
            outcomes.resize(enumerator.states.len(), Outcomes::new());
            if outcomes[state].is_empty() {
                outcomes[state] = trial(enumerator, sources, state)?;
                pending.extend(outcomes[state].keys().map(|(next, _)| *next));
            }
        }
        let long_run = long_run(&outcomes);
        Ok(Self { outcomes, long_run })
    }

    pub fn long_run_mean(&self, of: impl Fn(&Drops) -> f64) -> f64 {
        let from_each = self.outcomes.iter().map(|outcomes| mean(outcomes, &of));
        from_each.zip(&self.long_run).map(|(mean, share)| mean * share).sum()
    }

    pub fn first_mean(&self, of: impl Fn(&Drops) -> f64) -> f64 {
        mean(&self.outcomes[0], of)
    }

    /// Of any trial that a player can ever have.
    pub fn all_drops(&self) -> impl Iterator<Item = &Drops> {
        self.outcomes.iter().flat_map(Outcomes::keys).map(|(_, drops)| drops)
    }

    /// The share of new players who have had no hit after each number of trials, from 0.
    pub fn still_waiting(&self, is_hit: impl Fn(&Drops) -> bool) -> Vec<f64> {
        let misses = steps(&self.outcomes, |drops| !is_hit(drops));
        let mut shares = vec![0.0; misses.len()];
        shares[0] = 1.0;
        let mut waiting = vec![1.0];
        while waiting.len() <= LONGEST_WAIT as usize && waiting[waiting.len() - 1] > 0.009 {
            shares = after_step(&shares, &misses);
            waiting.push(shares.iter().sum());
        }
        waiting
    }
}

fn trial(
    enumerator: &mut Enumerator<'_>,
    sources: &[(&str, f64)],
    state: usize,
) -> Result<Outcomes, TooLarge> {
    const MOST_OUTCOMES: usize = 300;
    let mut so_far = Outcomes::from([((state, Drops::new()), 1.0)]);
    for &(table, times) in sources {
        for done in 0..times.ceil() as u32 {
            let rolled = (times - f64::from(done)).min(1.0);
            let mut next = Outcomes::new();
            for ((state, drops), chance) in so_far {
                for ((after, mut more), then) in enumerator.roll(table, state)? {
                    for (item, count) in &drops {
                        *more.entry(item.clone()).or_default() += count;
                    }
                    *next.entry((after, more)).or_default() += chance * rolled * then;
                }
                if rolled < 1.0 {
                    *next.entry((state, drops)).or_default() += chance * (1.0 - rolled);
                }
            }
            if next.len() > MOST_OUTCOMES {
                return Err(TooLarge);
            }
            so_far = next;
        }
    }
    Ok(so_far)
}

fn mean(outcomes: &Outcomes, of: impl Fn(&Drops) -> f64) -> f64 {
    outcomes.iter().map(|((_, drops), chance)| chance * of(drops)).sum()
}

/// From each state to each, counting only the trials whose drops are `wanted`.
fn steps(outcomes: &[Outcomes], wanted: impl Fn(&Drops) -> bool) -> Vec<Vec<f64>> {
    let mut steps = vec![vec![0.0; outcomes.len()]; outcomes.len()];
    for (state, outcomes) in outcomes.iter().enumerate() {
        for ((next, _), chance) in outcomes.iter().filter(|((_, drops), _)| wanted(drops)) {
            steps[state][*next] += chance;
        }
    }
    steps
}

fn after_step(shares: &[f64], steps: &[Vec<f64>]) -> Vec<f64> {
    let mut after = vec![0.0; shares.len()];
    for (share, row) in shares.iter().zip(steps).filter(|(share, _)| **share > 0.0) {
        for (after, chance) in after.iter_mut().zip(row) {
            *after += share * chance;
        }
    }
    after
}

/// Sixteen million trials by repeated squaring. Standing still half the time averages out any cycle.
fn long_run(outcomes: &[Outcomes]) -> Vec<f64> {
    let mut steps = steps(outcomes, |_| true);
    for (state, row) in steps.iter_mut().enumerate() {
        row[state] += 1.0;
    }
    for _ in 0..24 {
        steps = steps.iter().map(|row| normalized(after_step(row, &steps))).collect();
    }
    steps.swap_remove(0)
}

fn normalized(row: Vec<f64>) -> Vec<f64> {
    let total: f64 = row.iter().sum();
    row.into_iter().map(|chance| chance / total).collect()
}

//! What a trial gains on average, for a player who has been at it a long time.

use super::crowd::{Crowd, merged, scaled};
use super::mover::Mover;
use super::quest::Quest;
use crate::probability::{Budget, TooCostly};

/// Of the quest's one need, which nothing may depend on. The counters come round after `period` trials.
pub fn long_run_income(quest: &Quest, period: u64, budget: &mut Budget) -> Result<f64, TooCostly> {
    /// Stays behind in each round, so that counters that go round in a fixed cycle settle too.
    const LAGGING: f64 = 0.25;
    const SETTLED: f64 = 1e-13;
    let quest = quest.only(&quest.needs, budget)?;
    let mut mover = Mover::new(&quest)?;
    mover.metered = Some(quest.needs[0]);
    let mut crowd = vec![(0, 1.0)];
    loop {
        mover.income = 0.0;
        let mut after = crowd.clone();
        for _ in 0..period {
            after = mover.run(&quest.step, after, budget)?;
        }
        let total: f64 = after.iter().map(|(_, share)| share).sum();
        let moved: f64 =
            blended(&crowd, -1.0, &after, 1.0 / total).iter().map(|(_, change)| change.abs()).sum();
        if moved < SETTLED {
            return Ok(mover.income / period as f64);
        }
        crowd = blended(&crowd, LAGGING, &after, (1.0 - LAGGING) / total);
    }
}

fn blended(one: &Crowd, its_weight: f64, other: &Crowd, others_weight: f64) -> Crowd {
    merged([scaled(one, its_weight), scaled(other, others_weight)].concat())
}

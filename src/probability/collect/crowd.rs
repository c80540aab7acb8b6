//! Players, spread over states.

use std::collections::BTreeMap;

use super::amount::Amount;
use crate::probability::Odds;

/// Every slot's value, each in bits of its own. A new player's is 0.
pub type State = u128;
/// The share of players in each state. A state that is possible is listed even if its share rounds to 0.
pub type Crowd = Vec<(State, f64)>;

/// Bounds the memory of a crowd or a graph.
pub const MOST_STATES: usize = 1_500_000;

/// What happens before one more repeat, to those who have got that far.
#[derive(Clone, Copy)]
pub enum Stopping {
    Nobody,
    /// A hit is a stop.
    Some(Odds),
    Everyone,
}

impl Stopping {
    /// Moves those who stop, and returns whether any go on.
    pub fn split(self, crowd: &mut Crowd, stopped: &mut Crowd) -> bool {
        match self {
            Self::Nobody => {}
            Self::Some(odds) => {
                stopped.extend(scaled(crowd, odds.hit));
                *crowd = scaled(crowd, odds.miss);
            }
            Self::Everyone => stopped.append(crowd),
        }
        !crowd.is_empty()
    }
}

/// After each number of repeats, from 0.
pub fn stopping_chances(times: &Amount) -> impl Iterator<Item = Stopping> {
    let mut stops = BTreeMap::new();
    let mut later = 0.0;
    for (count, chance) in times.outcomes().collect::<Vec<_>>().into_iter().rev() {
        let odds = Odds { hit: chance, miss: later }.normalized();
        stops.insert(count, if later == 0.0 { Stopping::Everyone } else { Stopping::Some(odds) });
        later += chance;
    }
    (0..=times.greatest()).map(move |count| stops.get(&count).copied().unwrap_or(Stopping::Nobody))
}

pub fn scaled(crowd: &Crowd, factor: f64) -> Crowd {
    crowd.iter().map(|&(state, share)| (state, share * factor)).collect()
}

/// In order of state, with each state once.
pub fn merged(mut crowd: Crowd) -> Crowd {
    crowd.sort_by_key(|&(state, _)| state);
    crowd.dedup_by(|(state, share), (kept, total)| {
        if state == kept {
            *total += *share;
        }
        state == kept
    });
    crowd
}

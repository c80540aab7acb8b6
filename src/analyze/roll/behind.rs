//! What, beside plain draws, decides whether something comes.

/// Counters by number, one bit for each 64th. It may seem to hold more than was put in, which only
/// sends a figure the slower way.
#[derive(Clone, Copy, Debug)]
pub struct CounterSet(u64);

impl CounterSet {
    pub fn of(counters: impl IntoIterator<Item = usize>) -> Self {
        Self(counters.into_iter().fold(0, |bits, counter| bits | 1 << (counter % 64)))
    }

    pub fn shared_with(self, other: Self) -> u32 {
        (self.0 & other.0).count_ones()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Behind {
    pub pity: bool,
    pub ownership: bool,
    /// Those that are tried on some way to it.
    pub counters: CounterSet,
    /// Whether one trial may try one of them twice on its ways to it.
    pub retries: bool,
    /// Whether a part was too large to work out. Of its gain, only `max` and whether it can hit are then right.
    pub unknown: bool,
}

impl Behind {
    pub const NOTHING: Self =
        Self { pity: false, ownership: false, counters: CounterSet(0), retries: false, unknown: false };

    /// Of two ways, of which a trial takes at most one.
    pub fn or(self, other: Self) -> Self {
        Self {
            pity: self.pity || other.pity,
            ownership: self.ownership || other.ownership,
            counters: CounterSet(self.counters.0 | other.counters.0),
            retries: self.retries || other.retries,
            unknown: self.unknown || other.unknown,
        }
    }

    /// Of two ways that a trial may both take.
    pub fn and(self, other: Self) -> Self {
        let mut both = self.or(other);
        both.retries |= self.counters.shared_with(other.counters) > 0;
        both
    }
}

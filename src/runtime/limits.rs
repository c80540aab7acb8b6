//! Bounds that the compiler enforces and the loader checks again, so that a roll always ends quickly.

/// 100 % as a whole number. Every chance is stored in these billionths.
pub const CERTAIN: u32 = 1_000_000_000;
/// The largest count, gold or XP. It fits the signed 32-bit integers of any engine.
pub const MAX_AMOUNT: u32 = 2_000_000_000;
/// The largest cost that a double still holds exactly.
pub const MAX_COST: u64 = (1 << 53) - 1;
pub const MAX_DEPTH: u32 = 64;
pub const MAX_WORK: u64 = 100_000;
pub const MAX_LEVELS: u32 = 10_000;
/// For one number that varies with the parameters.
pub const MAX_CASES: usize = 65_536;
/// For one pity rule.
pub const MAX_SLOPES: usize = 16;
pub const MAX_DICE: u64 = 20_000;
pub const MAX_DICE_SPAN: u64 = 20_000;

/// The most that one roll can do, with no bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workload {
    pub stacks: u64,
    pub rolls: u64,
    pub picks: u64,
    /// Levels of tables below this point.
    pub depth: u32,
}

impl Workload {
    pub const STACK: Self = Self { stacks: 1, rolls: 0, picks: 0, depth: 0 };

    /// This table's work, as seen from the table that rolls it.
    pub fn nested(self) -> Self {
        Self { rolls: self.rolls.saturating_add(1), depth: self.depth + 1, ..self }
    }

    /// The heaviest option's work, as seen from whatever picks it.
    pub fn picked(self) -> Self {
        Self { picks: self.picks.saturating_add(1), ..self }
    }

    /// At least one copy is counted, because a bonus or a pity counter can make one happen.
    pub fn times(self, copies: u64) -> Self {
        self.combine(self, |work, _| work.saturating_mul(copies.max(1)))
    }

    /// A list of attachments is rolled for each stack that this gives.
    pub fn attaching(self, list: Self) -> Self {
        self.and(list.times(self.stacks))
    }

    pub fn and(self, other: Self) -> Self {
        self.combine(other, u64::saturating_add)
    }

    pub fn or(self, other: Self) -> Self {
        self.combine(other, u64::max)
    }

    pub fn most(self) -> u64 {
        self.stacks.max(self.rolls).max(self.picks)
    }

    fn combine(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            stacks: join(self.stacks, other.stacks),
            rolls: join(self.rolls, other.rolls),
            picks: join(self.picks, other.picks),
            depth: self.depth.max(other.depth),
        }
    }
}

//! Bounds on work. They count steps and not time, so the same figures are given on every machine.

/// The work to compute something exactly is past its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooCostly;

/// For one question. A step is about one pass of an inner loop.
#[derive(Debug)]
pub struct Budget {
    spent: u64,
}

impl Budget {
    /// About a second.
    const LIMIT: u64 = 300_000_000;

    pub fn spend(&mut self, steps: usize) -> Result<(), TooCostly> {
        self.spent += steps as u64;
        if self.spent > Self::LIMIT { Err(TooCostly) } else { Ok(()) }
    }
}

/// Adds up the work of many questions, each with a budget of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work(pub u64);

impl Work {
    pub fn ask<T>(&mut self, question: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = Budget { spent: 0 };
        let answer = question(&mut budget);
        self.0 += budget.spent;
        answer
    }
}

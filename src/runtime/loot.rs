//! What a roll gives.

/// Some of one item, dropped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Stack<'c> {
    /// The item's id.
    pub item: &'c str,
    /// How many; at least 1.
    pub count: u32,
}

/// One attempt at a pity rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PityAttempt<'c> {
    /// The rule's id.
    pub rule: &'c str,
    /// The player's failures in a row before it.
    pub failures: u32,
    /// How it came out.
    pub outcome: PityOutcome,
}

/// How an attempt at a pity rule came out. All but `Lost` are wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PityOutcome {
    /// The entry gave nothing.
    Lost,
    /// The entry gave its own reward.
    Won,
    /// The entry gave one of its featured options.
    Featured,
    /// The rule's cap had been reached, so its substitute was given.
    Capped,
}

/// What one roll gave. Each roll replaces the contents and keeps the room, so reuse one.
#[derive(Clone, Debug, Default)]
pub struct Loot<'c> {
    pub(crate) drops: Vec<Stack<'c>>,
    pub(crate) details: Details<'c>,
}

impl<'c> Loot<'c> {
    /// The stacks, in the order that they dropped.
    pub fn drops(&self) -> &[Stack<'c>] {
        &self.drops
    }

    /// What is attached to the stack at this position in [`Loot::drops`], in the order rolled.
    pub fn attached_to(&self, position: usize) -> impl Iterator<Item = Stack<'c>> {
        let all = &self.details.attachments;
        let first = all.partition_point(|attachment| attachment.owner < position);
        let own = all[first..].iter().take_while(move |attachment| attachment.owner == position);
        own.map(|attachment| attachment.stack)
    }

    /// Every pity attempt of the roll, in order.
    pub fn pity_attempts(&self) -> &[PityAttempt<'c>] {
        &self.details.attempts
    }

    pub(crate) fn clear(&mut self) {
        self.drops.clear();
        self.details.attachments.clear();
        self.details.attempts.clear();
    }
}

/// All of a [`Loot`] but its drops.
#[derive(Clone, Debug, Default)]
pub struct Details<'c> {
    attachments: Vec<Attachment<'c>>,
    pub attempts: Vec<PityAttempt<'c>>,
    /// Room that `unique` picks among very many options borrow and give back.
    pub spare_bits: Vec<Vec<u64>>,
}

#[derive(Clone, Copy, Debug)]
struct Attachment<'c> {
    /// A position in the drops.
    owner: usize,
    /// How many attachments the roll made before this one.
    order: usize,
    stack: Stack<'c>,
}

impl<'c> Details<'c> {
    pub fn attach(&mut self, owner: usize, stack: Stack<'c>) {
        self.attachments.push(Attachment { owner, order: self.attachments.len(), stack });
    }

    /// An outer `with` returns to stacks that an inner one has passed. A stable sort would allocate.
    pub fn group_attachments(&mut self) {
        self.attachments.sort_unstable_by_key(|attachment| (attachment.owner, attachment.order));
    }
}

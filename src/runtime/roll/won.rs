//! An index of the items that a long roll has dropped so far, which `prefer_unowned` counts as owned.

use std::collections::BTreeSet;

use crate::runtime::loot::Stack;

/// Up to this many stacks are searched one by one for an item.
pub const SHORT_ROLL: usize = 64;

#[derive(Default)]
pub struct Won<'c> {
    items: BTreeSet<&'c str>,
    stacks_indexed: usize,
}

impl<'c> Won<'c> {
    pub fn catch_up(&mut self, drops: &[Stack<'c>]) {
        self.items.extend(drops[self.stacks_indexed..].iter().map(|stack| stack.item));
        self.stacks_indexed = drops.len();
    }

    pub fn contains(&self, item: &str) -> bool {
        self.items.contains(item)
    }
}

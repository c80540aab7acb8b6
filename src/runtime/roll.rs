//! One roll of a table. The order of draws here is a contract: see `docs/runtime.md`.

use std::collections::BTreeSet;

use super::bonus::Bonus;
use super::content::Content;
use super::draw::{Generator, between, succeeds};
use super::limits::CERTAIN;
use super::pity::{Attempt, Pity};
use super::player::Player;
use super::rows::{EntryRow, NONE, OptionRow, PickRow, Reward, TableRow, has};
use super::table::Stack;

pub struct Roll<'r, 'c, 'p, G> {
    pub content: &'c Content<'c>,
    pub rng: &'r mut G,
    pub drops: &'r mut Vec<Stack<'c>>,
    /// Present whenever the table needs one.
    pub player: Option<&'r mut Player<'p>>,
    /// The items of the first so many stacks. Only a long roll with `prefer_unowned` fills it, as it allocates.
    pub won: (BTreeSet<&'c str>, usize),
}

/// Up to this many stacks are searched one by one for an item.
const SHORT_ROLL: usize = 64;

impl EntryRow {
    /// The part of the player's bonus that this entry takes.
    #[inline]
    pub fn bonus(&self, bonus: Bonus) -> Bonus {
        if has(self.flags, Self::IGNORES_BONUS) { Bonus::NONE } else { bonus }
    }

    /// The chance after the bonus, if one draw and nothing else decides the entry. Most are so.
    #[inline]
    fn plain_chance(&self, bonus: Bonus) -> Option<u32> {
        let chance = u64::from(self.leftover.get()) * bonus.multiplier() / Bonus::UNIT;
        let is_plain = (self.copies.get() | self.flags.get() | (self.pity.get() ^ NONE)) == 0;
        (is_plain && (1..CERTAIN.into()).contains(&chance)).then_some(chance as u32)
    }
}

impl<G: Generator> Roll<'_, '_, '_, G> {
    pub fn table(&mut self, table: &TableRow, bonus: Bonus) {
        let mut chain_settled = false;
        for entry in &self.content.rows.entries[table.entries.range()] {
            if let Some(chance) = entry.plain_chance(bonus) {
                chain_settled = succeeds(self.rng, chance);
                if chain_settled {
                    self.give(&entry.reward);
                }
            } else if !(has(entry.flags, EntryRow::ELSE) && chain_settled) {
                let bonus = entry.bonus(bonus);
                chain_settled =
                    if entry.pity == NONE { self.flat(entry, bonus) } else { self.attempt(entry, bonus) };
            }
        }
    }

    /// Returns whether the entry gave a copy.
    #[inline(never)]
    fn flat(&mut self, entry: &EntryRow, bonus: Bonus) -> bool {
        let chance = bonus.scale(entry.chance());
        let (guaranteed, leftover) =
            ((chance / u64::from(CERTAIN)) as u32, (chance % u64::from(CERTAIN)) as u32);
        let copies = guaranteed + u32::from(succeeds(self.rng, leftover));
        for _ in 0..copies {
            self.give(&entry.reward);
        }
        copies > 0
    }

    /// Returns whether the attempt won.
    #[inline(never)]
    fn attempt(&mut self, entry: &EntryRow, bonus: Bonus) -> bool {
        let Some(player) = self.player.as_deref_mut() else { return false };
        let rule = Pity { content: self.content, row: &self.content.rows.pity[entry.pity.get() as usize] };
        match rule.attempt(player, self.rng, bonus, entry.featured != NONE) {
            Attempt::Lost => return false,
            Attempt::Won => self.give(&entry.reward),
            Attempt::Featured => self.pick(entry.featured.get()),
            Attempt::Capped => self.give(&rule.row.instead),
        }
        true
    }

    #[inline(always)]
    fn give(&mut self, reward: &Reward) {
        let count = between(self.rng, reward.count_min.get(), reward.count_max.get());
        if reward.kind != Reward::ITEM {
            self.nest(reward, count);
        } else if count > 0 {
            self.drops.push(Stack { item: self.content.item_id(reward.target.get()), count });
        }
    }

    #[inline(never)]
    fn nest(&mut self, reward: &Reward, times: u32) {
        let (tables, target) = (self.content.rows.tables, reward.target.get());
        match reward.kind.get() {
            Reward::TABLE => (0..times).for_each(|_| self.table(&tables[target as usize], Bonus::NONE)),
            Reward::PICK => (0..times).for_each(|_| self.pick(target)),
            _ => {}
        }
    }

    fn pick(&mut self, pick: u32) {
        let pick = &self.content.rows.picks[pick as usize];
        let options = &self.content.rows.options[pick.options.range()];
        let preferred =
            has(pick.flags, PickRow::PREFER_UNOWNED).then(|| self.pick_unowned(options)).flatten();
        let chosen = preferred.unwrap_or_else(|| {
            let total = options[options.len() - 1].running_total.get();
            let drawn = between(self.rng, 0, total - 1);
            options.partition_point(|option| option.running_total <= drawn)
        });
        self.give(&options[chosen].reward);
    }

    /// `None`, with no draw, when the player owns all of the items or none: the plain pick applies.
    #[inline(never)]
    fn pick_unowned(&mut self, options: &[OptionRow]) -> Option<usize> {
        let (player, content, (won, indexed)) = (self.player.as_deref()?, self.content, &mut self.won);
        if self.drops.len() > SHORT_ROLL {
            won.extend(self.drops[*indexed..].iter().map(|stack| stack.item));
            *indexed = self.drops.len();
        }
        let (won, recent) = (&*won, &self.drops[*indexed..]);
        let is_item = |index: usize| options[index].reward.kind == Reward::ITEM;
        let owned = |index: usize| {
            let item = content.item_id(options[index].reward.target.get());
            player.owns(item) || won.contains(item) || recent.iter().any(|stack| stack.item == item)
        };
        let weights = || {
            let before = |index: usize| index.checked_sub(1).map_or(0, |at| options[at].running_total.get());
            (0..options.len())
                .map(move |index| (index, options[index].running_total.get() - before(index)))
                .filter(|&(index, weight)| weight > 0 && !(is_item(index) && owned(index)))
        };
        let (mut total, mut divisor, mut lacks_an_item) = (0, 0, false);
        for (index, weight) in weights() {
            total += weight;
            divisor = greatest_common_divisor(divisor, weight);
            lacks_an_item |= is_item(index);
        }
        if !lacks_an_item || total == options[options.len() - 1].running_total.get() {
            return None;
        }
        let drawn = between(self.rng, 0, total / divisor - 1);
        let mut running_total = 0;
        let chosen = weights().find(|&(_, weight)| {
            running_total += weight / divisor;
            drawn < running_total
        });
        chosen.map(|(index, _)| index)
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

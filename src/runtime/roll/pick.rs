//! Choosing among a pick's options.

use super::Roll;
use super::set_aside::SetAside;
use super::won::SHORT_ROLL;
use crate::runtime::draw::{Generator, between};
use crate::runtime::rows::{OptionRow, PickRow, Reward, extras_of, has, weight_of};

/// The options of a pick that are still in it.
#[derive(Clone, Copy)]
struct Field<'f> {
    pick: &'f PickRow,
    options: &'f [OptionRow],
    /// Absent until there is one.
    set_aside: Option<&'f SetAside>,
    leaves_out_owned: bool,
}

/// Of the weights in a field.
#[derive(Clone, Copy, Default)]
struct Sum {
    total: u32,
    divisor: u32,
    has_an_item: bool,
}

impl<G: Generator> Roll<'_, '_, '_, G> {
    /// The picks of one copy.
    pub(super) fn picks(&mut self, pick: usize, times: u32) {
        let pick = &self.content.rows.picks[pick];
        let options = &self.content.rows.options[pick.options.range()];
        let field = Field { pick, options, set_aside: None, leaves_out_owned: false };
        if has(pick.flags, PickRow::UNIQUE) {
            return self.unique_picks(field, times);
        }
        for _ in 0..times {
            let Some(chosen) = self.choose(field) else { return };
            self.give_option(field, chosen);
        }
    }

    #[inline(never)]
    fn unique_picks(&mut self, field: Field<'_>, times: u32) {
        let spare_room =
            || self.details.as_mut().and_then(|details| details.spare_bits.pop()).unwrap_or_default();
        let mut set_aside = SetAside::new(field.options.len(), spare_room);
        for picked in 0..times {
            let left = Field { set_aside: (picked > 0).then_some(&set_aside), ..field };
            let Some(chosen) = self.choose(left) else { break };
            set_aside.insert(chosen);
            self.give_option(field, chosen);
        }
        if let Some(details) = &mut self.details {
            details.spare_bits.extend(set_aside.into_borrowed());
        }
    }

    #[inline]
    fn give_option(&mut self, field: Field<'_>, position: usize) {
        let reward = &field.options[position].reward;
        match self.content.rows.option_extras.get(field.pick.options.range().start + position) {
            Some(extras) => self.give(reward, extras),
            None => self.give_plainly(reward),
        }
    }

    /// `None`, with no draw, when no weight is left.
    #[inline]
    fn choose(&mut self, field: Field<'_>) -> Option<usize> {
        if has(field.pick.flags, PickRow::PREFER_UNOWNED)
            && let Some(chosen) = self.choose_unowned(field)
        {
            return Some(chosen);
        }
        if has(field.pick.flags, PickRow::VARIES) || field.set_aside.is_some() {
            return self.draw_reduced(field, self.sum(field));
        }
        let total = field.options[field.options.len() - 1].running_total.get();
        let drawn = between(self.rng, 0, total - 1);
        Some(field.options.partition_point(|option| option.running_total <= drawn))
    }

    /// `None`, with no draw, when the player owns all of the items or none: the plain pick applies.
    #[inline(never)]
    fn choose_unowned(&mut self, field: Field<'_>) -> Option<usize> {
        if self.drops.len() > SHORT_ROLL {
            self.won.get_or_insert_default().catch_up(self.drops);
        }
        let unowned = Field { leaves_out_owned: true, ..field };
        let sum = self.sum(unowned);
        if !sum.has_an_item || sum.total == self.sum(field).total {
            return None;
        }
        self.draw_reduced(unowned, sum)
    }

    /// The weights are divided by their greatest common divisor first, as the compiler does with fixed ones.
    #[inline(never)]
    fn draw_reduced(&mut self, field: Field<'_>, sum: Sum) -> Option<usize> {
        let reduced_total = sum.total.checked_div(sum.divisor)?;
        let drawn = between(self.rng, 0, reduced_total - 1) * sum.divisor;
        let mut running_total = 0;
        (0..field.options.len()).find(|&position| {
            running_total += self.weight(field, position);
            drawn < running_total
        })
    }

    fn sum(&self, field: Field<'_>) -> Sum {
        let mut sum = Sum::default();
        for (position, option) in field.options.iter().enumerate() {
            let weight = self.weight(field, position);
            sum.total += weight;
            sum.has_an_item |= weight > 0 && option.reward.kind == Reward::ITEM;
            if sum.divisor != 1 {
                sum.divisor = greatest_common_divisor(weight, sum.divisor);
            }
        }
        sum
    }

    /// 0 for an option that is not in the field.
    #[inline]
    fn weight(&self, field: Field<'_>, position: usize) -> u32 {
        let extras = extras_of(self.content.rows.option_extras, field.pick.options.range().start + position);
        let is_out = field.set_aside.is_some_and(|set_aside| set_aside.contains(position))
            || !self.values().holds(extras.when)
            || (field.leaves_out_owned && self.is_owned(&field.options[position].reward));
        if is_out {
            return 0;
        }
        let varying = self.values().look_up(extras.share);
        varying.map_or_else(|| weight_of(field.options, position), |weight| weight as u32)
    }

    /// What this roll has dropped counts too.
    fn is_owned(&self, reward: &Reward) -> bool {
        if reward.kind != Reward::ITEM {
            return false;
        }
        let item = self.content.item_id(reward.target.get());
        let has_dropped = match &self.won {
            Some(won) => won.contains(item),
            None => self.drops.iter().any(|stack| stack.item == item),
        };
        has_dropped || self.player.as_ref().is_some_and(|player| player.owns(item))
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

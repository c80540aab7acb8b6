//! Recognising a set that comes from one pick, wherever and however often a trial makes that pick.

use super::amount::Amount;
use super::coupons::{self, Card};
use super::quest::Quest;
use super::step::{Draw, Slot, Step};
use super::wait::Wait;
use super::{accumulate, unowned};
use crate::probability::{Budget, TooCostly};

pub struct Split {
    /// Its one need counts the picks.
    pub picking: Quest,
    pub picks_needed: Wait,
}

/// `None` if the quest is of another shape.
pub fn split(quest: &Quest, budget: &mut Budget) -> Result<Option<Split>, TooCostly> {
    let count = quest.most.len();
    let mut finder = Finder { quest, count, pick: None, budget };
    let mut step = quest.step.clone();
    if !finder.count_picks(&mut step)? {
        return Ok(None);
    }
    let picks_needed = match finder.pick {
        Some(Pick::Plain(options)) => plain_picks_needed(quest, &options, budget)?,
        Some(Pick::Unowned(draw)) => match unowned::picks_needed(quest, &draw, &step.slots(), budget)? {
            Some(picks) => picks,
            None => return Ok(None),
        },
        None => return Ok(None),
    };
    if picks_needed.never_ends() {
        return Ok(None);
    }
    let most = quest.most.iter().copied().chain([picks_needed.horizon]).collect();
    let picking = Quest { step, most, needs: vec![count], shops: Vec::new() }.only(&[count], budget)?;
    Ok(Some(Split { picking, picks_needed }))
}

/// A plain pick's option that gives something needed.
struct Gift {
    /// Among such options.
    share: f64,
    slot: Slot,
    amount: Amount,
}

enum Pick {
    Plain(Vec<Gift>),
    /// Made once.
    Unowned(Draw),
}

impl Pick {
    fn is_like(&self, other: &Self) -> bool {
        let same_gift = |(a, b): (&Gift, &Gift)| {
            a.slot == b.slot && a.amount == b.amount && (a.share - b.share).abs() <= a.share * 1e-14
        };
        match (self, other) {
            (Self::Plain(a), Self::Plain(b)) => a.len() == b.len() && a.iter().zip(b).all(same_gift),
            (Self::Unowned(a), Self::Unowned(b)) => a == b,
            _ => false,
        }
    }
}

struct Finder<'f> {
    quest: &'f Quest,
    /// The slot that counts picks.
    count: Slot,
    pick: Option<Pick>,
    budget: &'f mut Budget,
}

impl Finder<'_> {
    /// Replaces each pick with a count of it. Returns whether that one pick was all that gave anything needed.
    fn count_picks(&mut self, step: &mut Step) -> Result<bool, TooCostly> {
        self.budget.spend(50)?;
        match step {
            Step::Add(slot, _) => return Ok(!self.quest.needs.contains(slot)),
            Step::Draw(draw) => {
                // While some item is lacking, a pick that prefers it repeats no option anyway.
                let repeats_nothing = draw.options.iter().all(|option| option.unless_held.is_some());
                if draw.unique && !repeats_nothing {
                    return Ok(false);
                }
                let once = Draw { options: draw.options.clone(), times: Amount::exactly(1), unique: false };
                *step = Step::Add(self.count, draw.times.clone());
                return Ok(self.accept(Pick::Unowned(once)));
            }
            Step::OneOf(branches) => {
                let gifts = self.take_gifts(branches);
                if !gifts.is_empty() && !self.accept(Pick::Plain(gifts)) {
                    return Ok(false);
                }
            }
            _ => {}
        }
        for part in step.parts_mut() {
            if !self.count_picks(part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn take_gifts(&self, branches: &mut [(f64, Step)]) -> Vec<Gift> {
        let mut gifts = Vec::new();
        for (chance, branch) in branches {
            if let Step::Add(slot, amount) = branch
                && self.quest.needs.contains(slot)
            {
                gifts.push(Gift { share: *chance, slot: *slot, amount: amount.clone() });
                *branch = Step::Add(self.count, Amount::exactly(1));
            }
        }
        let total: f64 = gifts.iter().map(|gift| gift.share).sum();
        gifts.iter_mut().for_each(|gift| gift.share /= total);
        gifts
    }

    fn accept(&mut self, pick: Pick) -> bool {
        let is_the_same = self.pick.as_ref().is_none_or(|known| known.is_like(&pick));
        self.pick = Some(pick);
        is_the_same
    }
}

fn plain_picks_needed(quest: &Quest, gifts: &[Gift], budget: &mut Budget) -> Result<Wait, TooCostly> {
    if gifts.len() < quest.needs.len() {
        return Ok(Wait::never());
    }
    let mut cards = Vec::new();
    for gift in gifts {
        let hits = accumulate::without_state(&gift.amount, Wait::exactly(quest.most[gift.slot]), budget)?;
        cards.push(Card { share: gift.share, hits });
    }
    coupons::picks_needed(cards, budget)
}

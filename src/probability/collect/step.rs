//! One trial, as what it does to a few whole numbers.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::amount::Amount;
use crate::probability::Odds;

/// The position of one number in the state: an amount held, a counter or a tally. Each starts at 0.
pub type Slot = usize;
pub type Slots = BTreeSet<Slot>;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Nothing,
    Add(Slot, Amount),
    Reset(Slot),
    /// In order.
    Each(Vec<Step>),
    /// By chances above 0 that add up to 1.
    OneOf(Vec<(f64, Step)>),
    Repeat(Amount, Box<Step>),
    Attempt(Box<Attempt>),
    Quota(Box<Quota>),
    Draw(Box<Draw>),
}

/// A win resets the counter, and a loss adds one to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub counter: Slot,
    /// At each value of the counter. The last holds from there on.
    pub odds: Rc<[Odds]>,
    pub won: Step,
    pub lost: Step,
}

/// While the tally is below `limit`, it rises by one and `within` follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Quota {
    pub tally: Slot,
    pub limit: u64,
    pub within: Step,
    pub beyond: Step,
}

/// Picks whose chances depend on what is held, or on the picks before.
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub options: Vec<DrawOption>,
    pub times: Amount,
    /// Whether an option is set aside once it is picked.
    pub unique: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawOption {
    /// Above 0.
    pub weight: f64,
    /// While some option's slot is at 0, the options whose slot is not are passed over.
    pub unless_held: Option<Slot>,
    pub step: Step,
}

impl Step {
    pub fn each(steps: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for step in steps {
            match step {
                Self::Nothing => {}
                Self::Each(inner) => parts.extend(inner),
                step => parts.push(step),
            }
        }
        if parts.len() > 1 { Self::Each(parts) } else { parts.pop().unwrap_or(Self::Nothing) }
    }

    /// By weights on any scale.
    pub fn one_of(branches: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut branches: Vec<_> = branches.into_iter().filter(|(weight, _)| *weight > 0.0).collect();
        if branches.len() == 1 || branches.iter().all(|(_, step)| *step == Self::Nothing) {
            return branches.pop().map_or(Self::Nothing, |(_, step)| step);
        }
        let total: f64 = branches.iter().map(|(weight, _)| weight).sum();
        branches.iter_mut().for_each(|(weight, _)| *weight /= total);
        Self::OneOf(branches)
    }

    pub fn repeat(self, times: Amount) -> Self {
        match (self, times.as_fixed()) {
            (Self::Nothing, _) | (_, Some(0)) => Self::Nothing,
            (step, Some(1)) => step,
            (step, _) => Self::Repeat(times, Box::new(step)),
        }
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Nothing | Self::Add(..) | Self::Reset(_) => Vec::new(),
            Self::Each(steps) => steps.iter().collect(),
            Self::OneOf(branches) => branches.iter().map(|(_, step)| step).collect(),
            Self::Repeat(_, body) => vec![body],
            Self::Attempt(attempt) => vec![&attempt.won, &attempt.lost],
            Self::Quota(quota) => vec![&quota.within, &quota.beyond],
            Self::Draw(draw) => draw.options.iter().map(|option| &option.step).collect(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Nothing | Self::Add(..) | Self::Reset(_) => Vec::new(),
            Self::Each(steps) => steps.iter_mut().collect(),
            Self::OneOf(branches) => branches.iter_mut().map(|(_, step)| step).collect(),
            Self::Repeat(_, body) => vec![body],
            Self::Attempt(attempt) => vec![&mut attempt.won, &mut attempt.lost],
            Self::Quota(quota) => vec![&mut quota.within, &mut quota.beyond],
            Self::Draw(draw) => draw.options.iter_mut().map(|option| &mut option.step).collect(),
        }
    }

    /// Itself and every step within it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.parts().into_iter().for_each(|part| part.walk(visit));
    }

    /// About the work to copy it.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.walk(&mut |step| {
            size += if let Self::Add(_, amount) = step { 50 + amount.chances.chances.len() } else { 50 };
        });
        size
    }

    /// The slots that decide which of its own parts is taken.
    pub fn reads(&self) -> Vec<Slot> {
        match self {
            Self::Attempt(attempt) => vec![attempt.counter],
            Self::Quota(quota) => vec![quota.tally],
            Self::Draw(draw) => draw.options.iter().filter_map(|option| option.unless_held).collect(),
            _ => Vec::new(),
        }
    }

    /// The slot that it changes itself, apart from its parts.
    pub fn writes(&self) -> Option<Slot> {
        match self {
            Self::Add(slot, _) | Self::Reset(slot) => Some(*slot),
            Self::Attempt(attempt) => Some(attempt.counter),
            Self::Quota(quota) => Some(quota.tally),
            _ => None,
        }
    }

    pub fn slots_read(&self) -> Slots {
        let mut slots = Slots::new();
        self.walk(&mut |step| slots.extend(step.reads()));
        slots
    }

    pub fn slots(&self) -> Slots {
        let mut slots = Slots::new();
        self.walk(&mut |step| slots.extend(step.reads().into_iter().chain(step.writes())));
        slots
    }

    /// These slots, and all whose changes depend on one of them however indirectly.
    pub fn affected_by(&self, mut slots: Slots) -> Slots {
        loop {
            let before = slots.len();
            self.walk(&mut |step| {
                if step.reads().iter().any(|slot| slots.contains(slot)) {
                    slots.extend(step.slots());
                }
            });
            if slots.len() == before {
                return slots;
            }
        }
    }

    /// A bound on how often one trial comes to a quota on this tally.
    pub fn most_uses_of(&self, tally: Slot) -> u64 {
        let parts = self.parts().into_iter().map(|part| part.most_uses_of(tally));
        if let Self::Each(_) = self {
            return parts.fold(0, u64::saturating_add);
        }
        let in_one_part = parts.max().unwrap_or(0);
        match self {
            Self::Repeat(times, _) => in_one_part.saturating_mul(times.greatest()),
            Self::Draw(draw) => in_one_part.saturating_mul(draw.times.greatest()),
            Self::Quota(quota) if quota.tally == tally => in_one_part.saturating_add(1),
            _ => in_one_part,
        }
    }

    /// What the top of a simplified step adds to the slot whatever else happens, and the rest of the step.
    pub fn split_off_gain(&self, slot: Slot) -> (Self, Amount) {
        let parts = if let Self::Each(parts) = self { &parts[..] } else { std::slice::from_ref(self) };
        let mut gain = Amount::exactly(0);
        let mut rest = Vec::new();
        for part in parts {
            match part {
                Self::Add(added_to, amount) if *added_to == slot => gain = amount.clone(),
                part => rest.push(part.clone()),
            }
        }
        (Self::each(rest), gain)
    }

    /// The rest of the step and the amount, if every trial adds the same amount above 0 to the slot.
    pub fn without_steady_gain(&self, slot: Slot) -> Option<(Self, u64)> {
        let (rest, gain) = self.split_off_gain(slot);
        let pace = gain.as_fixed().filter(|&pace| pace > 0 && !rest.slots().contains(&slot))?;
        Some((rest, pace))
    }
}

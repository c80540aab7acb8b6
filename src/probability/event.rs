//! One trial whose chances depend on counters that it moves itself, seen only as what it gains.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use super::count::{Copies, Count};
use super::gain::{Gain, Mixture};
use super::odds::Odds;
use super::waiting::{Schedule, is_constant};

/// The constructors fold whatever no counter touches into `Fixed`, so a chain only walks the rest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event<S> {
    Fixed(Gain),
    Each(Vec<Event<S>>),
    /// Exactly one, by weight.
    OneOf(Vec<(Weight, Event<S>)>),
    Repeat(Count, Box<Event<S>>),
    Attempt(Box<Attempt<S>>),
    Touch(Touch),
}

/// Moves a counter with no attempt on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Touch<C = usize> {
    pub counter: C,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// As a win does.
    Reset,
    /// As a loss does.
    Advance,
}

/// A win resets the counter, and a loss adds one to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attempt<S> {
    pub counter: usize,
    pub schedule: S,
    pub won: Event<S>,
    pub lost: Event<S>,
}

/// Above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight(pub f64);

impl Eq for Weight {}

impl Hash for Weight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

pub type Counters = BTreeSet<usize>;

impl<S: Schedule> Event<S> {
    pub const NEVER: Self = Self::Fixed(Gain::NONE);
    pub const ONCE: Self = Self::Fixed(Gain::ONE);

    pub fn each(events: impl IntoIterator<Item = Self>) -> Self {
        let mut fixed = Gain::NONE;
        let mut moving = Vec::new();
        for event in events {
            match event {
                Self::Fixed(gain) => fixed = fixed.plus(gain),
                Self::Each(parts) => moving.extend(parts),
                event => moving.push(event),
            }
        }
        if fixed.odds.hit > 0.0 || moving.is_empty() {
            moving.push(Self::Fixed(fixed));
        }
        if moving.len() == 1 { moving.remove(0) } else { Self::Each(moving) }
    }

    pub fn one_of(branches: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut fixed = Mixture::EMPTY;
        let mut moving = Vec::new();
        for (weight, event) in branches.into_iter().filter(|(weight, _)| *weight > 0.0) {
            match event {
                Self::Fixed(gain) => fixed = fixed.or(Mixture::of(weight, gain)),
                event => moving.push((Weight(weight), event)),
            }
        }
        if fixed.weight > 0.0 {
            moving.push((Weight(fixed.weight), Self::Fixed(fixed.out_of(fixed.weight))));
        }
        if moving.len() == 1 { moving.remove(0).1 } else { Self::OneOf(moving) }
    }

    pub fn either(odds: Odds, won: Self, lost: Self) -> Self {
        Self::one_of([(odds.hit, won), (odds.miss, lost)])
    }

    pub fn repeat(self, times: Count) -> Self {
        match self {
            Self::Fixed(gain) => Self::Fixed(gain.repeated(&times)),
            _ if times.max() == 0 => Self::NEVER,
            event if times == Count::ONE => event,
            event => Self::Repeat(times, Box::new(event)),
        }
    }

    /// With no copy at all, `otherwise` happens.
    pub fn copies(self, copies: Copies, otherwise: Self) -> Self {
        if copies.sure == 0 {
            return Self::either(copies.one_more, self, otherwise);
        }
        let sure = self.clone().repeat(Count::exactly(copies.sure));
        Self::each([sure, Self::either(copies.one_more, self, Self::NEVER)])
    }

    pub fn attempt(counter: usize, schedule: S, won: Self, lost: Self) -> Self {
        Self::Attempt(Box::new(Attempt { counter, schedule, won, lost }))
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Fixed(_) | Self::Touch(_) => Vec::new(),
            Self::Each(events) => events.iter().collect(),
            Self::OneOf(branches) => branches.iter().map(|(_, event)| event).collect(),
            Self::Repeat(_, event) => vec![event],
            Self::Attempt(attempt) => vec![&attempt.won, &attempt.lost],
        }
    }

    /// Itself and every event within it.
    pub fn size(&self) -> usize {
        1 + self.parts().into_iter().map(Self::size).sum::<usize>()
    }

    pub fn attempts(&self) -> Vec<&Attempt<S>> {
        let mut attempts = Vec::new();
        let mut pending = vec![self];
        while let Some(event) = pending.pop() {
            if let Self::Attempt(attempt) = event {
                attempts.push(&**attempt);
            }
            pending.extend(event.parts());
        }
        attempts
    }

    pub fn touches(&self) -> Vec<Touch> {
        match self {
            Self::Touch(touch) => vec![*touch],
            _ => self.parts().into_iter().flat_map(Self::touches).collect(),
        }
    }

    /// The schedule, if the event is just one attempt that hits when it wins. That has closed forms.
    pub fn lone_schedule(&self) -> Option<S> {
        let Self::Attempt(attempt) = self else { return None };
        let win_hits = matches!(attempt.won, Self::Fixed(gain) if gain.odds == Odds::ALWAYS);
        (win_hits && attempt.lost == Self::NEVER).then_some(attempt.schedule)
    }

    /// What decides whether it hits: less the amounts, the counters that cannot affect a hit, and
    /// those whose chance never moves.
    pub fn simplified(&self) -> Self {
        let relevant = self.deciding(Counters::new(), |gain| gain.odds.hit > 0.0);
        let moving = self
            .attempts()
            .into_iter()
            .filter(|attempt| relevant.contains(&attempt.counter) && !is_constant(&attempt.schedule));
        let kept: Counters = moving.map(|attempt| attempt.counter).collect();
        let event = self.keeping(&kept, &|schedule| schedule.odds(0));
        // Numbered from 0, events that differ only in which rules they name are equal.
        let in_order: Vec<usize> = kept.into_iter().collect();
        let renumbered = |counter: usize| in_order.partition_point(|&other| other < counter);
        event.rebuilt(
            &|gain| Gain::one_at(gain.odds),
            &|attempt, won, lost| Self::attempt(renumbered(attempt.counter), attempt.schedule, won, lost),
            &|touch| Self::Touch(Touch { counter: renumbered(touch.counter), ..touch }),
        )
    }

    /// `counters`, and all others that decide whether one of them is moved or a gain that `matters` is reached.
    pub fn deciding(&self, mut counters: Counters, matters: fn(&Gain) -> bool) -> Counters {
        loop {
            let before = counters.len();
            self.add_deciding(&mut counters, matters);
            if counters.len() == before {
                return counters;
            }
        }
    }

    /// Returns whether the event holds one of the counters, or a gain that matters.
    fn add_deciding(&self, counters: &mut Counters, matters: fn(&Gain) -> bool) -> bool {
        let mut holds_one = false;
        for part in self.parts() {
            holds_one |= part.add_deciding(counters, matters);
        }
        match self {
            Self::Fixed(gain) => matters(gain),
            Self::Touch(touch) => counters.contains(&touch.counter),
            Self::Attempt(attempt) => {
                if holds_one {
                    counters.insert(attempt.counter);
                }
                counters.contains(&attempt.counter)
            }
            _ => holds_one,
        }
    }

    /// Attempts on any other counter become plain draws at `fixed_odds`.
    pub fn keeping(&self, counters: &Counters, fixed_odds: &impl Fn(&S) -> Odds) -> Self {
        let attempt = |attempt: &Attempt<S>, won, lost| {
            if counters.contains(&attempt.counter) {
                Self::attempt(attempt.counter, attempt.schedule, won, lost)
            } else {
                Self::either(fixed_odds(&attempt.schedule), won, lost)
            }
        };
        let touch =
            |touch: Touch| if counters.contains(&touch.counter) { Self::Touch(touch) } else { Self::NEVER };
        self.rebuilt(&|gain| gain, &attempt, &touch)
    }

    pub fn with_gains(&self, change: &impl Fn(Gain) -> Gain) -> Self {
        let same =
            |attempt: &Attempt<S>, won, lost| Self::attempt(attempt.counter, attempt.schedule, won, lost);
        self.rebuilt(change, &same, &Self::Touch)
    }

    fn rebuilt(
        &self,
        gain: &impl Fn(Gain) -> Gain,
        attempt: &impl Fn(&Attempt<S>, Self, Self) -> Self,
        touch: &impl Fn(Touch) -> Self,
    ) -> Self {
        let rebuilt = |event: &Self| event.rebuilt(gain, attempt, touch);
        match self {
            Self::Fixed(fixed) => Self::Fixed(gain(*fixed)),
            Self::Each(events) => Self::each(events.iter().map(rebuilt)),
            Self::OneOf(branches) => {
                Self::one_of(branches.iter().map(|(weight, event)| (weight.0, rebuilt(event))))
            }
            Self::Repeat(times, event) => rebuilt(event).repeat(times.clone()),
            Self::Touch(touched) => touch(*touched),
            Self::Attempt(tried) => attempt(tried, rebuilt(&tried.won), rebuilt(&tried.lost)),
        }
    }

    /// Whether one trial might attempt a counter that it has already moved.
    pub fn retries_a_counter(&self) -> bool {
        let attempts = self.attempts();
        let counters: Counters = attempts.iter().map(|attempt| attempt.counter).collect();
        counters.len() < attempts.len() || self.repeats() || !self.touches().is_empty()
    }

    fn repeats(&self) -> bool {
        matches!(self, Self::Repeat(times, _) if times.max() > 1)
            || self.parts().into_iter().any(Self::repeats)
    }
}

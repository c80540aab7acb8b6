//! The kinds of step that a roll is made of.

use super::counter::{BoostedRamp, Counter};
use crate::model::Id;
use crate::probability::{Copies, Count};
use crate::runtime::bonus::Bonus;
use crate::runtime::limits::CERTAIN;
use crate::runtime::pity::Ramp;

#[derive(Debug)]
pub enum Node {
    Nothing,
    /// One stack.
    Item {
        item: Id,
        count: Count,
    },
    /// A roll of another table, with no bonus. It is only named, so a shared table stays shared.
    Table(Id),
    /// Each in turn.
    All(Vec<Node>),
    Chance(Box<Chance>),
    Pity(Box<Attempt>),
    Pick(Box<Pick>),
    Repeat {
        times: Count,
        body: Box<Node>,
    },
}

/// `won` once for each whole 100 %, and once more at the chance that is left. With no copy, `lost`.
#[derive(Debug)]
pub struct Chance {
    pub billionths: u64,
    pub takes_bonus: bool,
    pub won: Node,
    pub lost: Node,
}

/// One try at a chance that a counter decides. A win resets the counter, and a loss adds one to it.
#[derive(Debug)]
pub struct Attempt {
    pub rule: Id,
    pub counter: Counter,
    pub ramp: Ramp,
    pub takes_bonus: bool,
    pub won: Node,
    pub lost: Node,
}

/// Exactly one option, by weight.
#[derive(Debug)]
pub struct Pick {
    pub options: Vec<Weighted>,
    /// For players.
    pub name: Option<Box<str>>,
    pub prefer_unowned: bool,
}

#[derive(Debug)]
pub struct Weighted {
    pub weight: u32,
    pub node: Node,
}

impl Node {
    /// The entries of a table's plan, in the order written.
    pub fn entries(&self) -> &[Self] {
        match self {
            Self::All(entries) => entries,
            only => std::slice::from_ref(only),
        }
    }

    /// This entry, then each `else` in turn.
    pub fn links(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |link| link.otherwise())
    }

    /// What a success of this link gives.
    pub fn won(&self) -> &Self {
        match self {
            Self::Chance(chance) => &chance.won,
            Self::Pity(attempt) => &attempt.won,
            certain => certain,
        }
    }

    /// The link that is rolled when this one gives no copy.
    pub fn otherwise(&self) -> Option<&Self> {
        let lost = match self {
            Self::Chance(chance) => &chance.lost,
            Self::Pity(attempt) => &attempt.lost,
            _ => return None,
        };
        (!matches!(lost, Self::Nothing)).then_some(lost)
    }
}

impl Chance {
    /// The part of the player's bonus that applies here.
    pub fn bonus(&self, player: Bonus) -> Bonus {
        if self.takes_bonus { player } else { Bonus::NONE }
    }

    pub fn copies(&self, player: Bonus) -> Copies {
        Copies::of_ratio(self.bonus(player).scale(self.billionths), CERTAIN.into())
    }
}

impl Attempt {
    pub fn schedule(&self, player: Bonus) -> BoostedRamp {
        let bonus = if self.takes_bonus { player } else { Bonus::NONE };
        BoostedRamp { ramp: self.ramp, bonus }
    }
}

impl Pick {
    pub fn total_weight(&self) -> f64 {
        self.options.iter().map(|option| f64::from(option.weight)).sum()
    }

    /// Whether what the player owns can change the result.
    pub fn depends_on_ownership(&self) -> bool {
        self.prefer_unowned && self.options.iter().filter(|option| option.weight > 0).count() > 1
    }
}

//! The kinds of step that a roll is made of.

use std::sync::OnceLock;

use super::counter::{BoostedRamp, Counter, Touch};
use crate::model::Id;
use crate::probability::{Copies, Count, Urn};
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
    Unique(Box<Unique>),
    With(Box<With>),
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
    /// What a win does first, whether or not it is over a cap.
    pub touches: Vec<Touch>,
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

/// Several picks that never repeat an option. They stop when none is left.
#[derive(Debug)]
pub struct Unique {
    pub pick: Pick,
    pub times: Count,
    urn: OnceLock<Urn>,
}

/// `body`, and then `list` for each stack that it gave, with no bonus. What the list gives is attached to
/// that stack, and is no drop.
#[derive(Debug)]
pub struct With {
    pub body: Node,
    pub list: Node,
}

impl Node {
    /// Without its own attachments.
    pub fn bare(&self) -> &Self {
        match self {
            Self::With(with) => &with.body,
            bare => bare,
        }
    }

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
    /// The draw that decides whether a win is featured.
    pub fn featured(&self) -> Option<&Self> {
        match self.won.bare() {
            Node::Pity(featured) => Some(featured),
            _ => None,
        }
    }

    pub fn schedule(&self, player: Bonus) -> BoostedRamp {
        let bonus = if self.takes_bonus { player } else { Bonus::NONE };
        BoostedRamp { ramp: self.ramp, bonus }
    }
}

impl Unique {
    pub fn new(pick: Pick, times: Count) -> Self {
        Self { pick, times, urn: OnceLock::new() }
    }

    /// Its options are those of [`Pick::possible`].
    pub fn urn(&self) -> &Urn {
        let weights = || self.pick.possible().map(|option| option.weight.into()).collect();
        self.urn.get_or_init(|| Urn::new(weights(), &self.times))
    }

    pub fn depends_on_ownership(&self) -> bool {
        self.pick.depends_on_ownership() && !self.urn().takes_all()
    }
}

impl Pick {
    /// The options that have a weight.
    pub fn possible(&self) -> impl Iterator<Item = &Weighted> {
        self.options.iter().filter(|option| option.weight > 0)
    }

    pub fn total_weight(&self) -> f64 {
        self.options.iter().map(|option| f64::from(option.weight)).sum()
    }

    /// Whether what the player owns can change the result.
    pub fn depends_on_ownership(&self) -> bool {
        self.prefer_unowned && self.possible().count() > 1
    }
}

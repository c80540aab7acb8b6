//! Pity rules: the rising chance, caps, the featured pick and tokens.

use std::fmt;

use super::bonus::{Bonus, percent};
use super::content::Content;
use super::draw::{Generator, succeeds};
use super::limits::CERTAIN;
use super::player::{Counters, Player, PlayerState};
pub use super::ramp::Ramp;
use super::rows::{PityRow, optional};

pub enum Attempt {
    Lost,
    Won,
    Featured,
    Capped,
}

/// Why tokens could not buy an item. Nothing was spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RedeemError {
    /// The rule has no `tokens_to_choose`.
    NoTokenShop,
    /// None of the rule's entries can give that item.
    NotAChoice,
    /// The player has too few tokens.
    TooFewTokens {
        /// How many more are needed.
        missing: u64,
    },
}

impl fmt::Display for RedeemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTokenShop => write!(f, "this pity rule gives no tokens"),
            Self::NotAChoice => write!(f, "this pity rule cannot give that item"),
            Self::TooFewTokens { missing } => write!(f, "{missing} more tokens are needed"),
        }
    }
}

impl std::error::Error for RedeemError {}

/// A pity rule, to ask where a player stands and to spend their tokens.
#[derive(Clone, Copy, Debug)]
pub struct Pity<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c PityRow,
}

impl<'c> Pity<'c> {
    /// Its id.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// The true chance that the player's next attempt wins. See also [`Pity::wins_left`].
    pub fn chance_pct(self, state: &PlayerState, drop_bonus_pct: f64) -> f64 {
        let failures = self.failures(state).into();
        percent(Ramp::from_row(self.row).chance(failures, Bonus::from_pct(drop_bonus_pct)).into())
    }

    /// The chance that the player's next win is a featured one, if the rule has `featured`.
    pub fn featured_chance_pct(self, state: &PlayerState) -> Option<f64> {
        self.featured_chance(&state.counters(self.id())).map(|chance| percent(chance.into()))
    }

    /// Failures since the player's last win.
    pub fn failures(self, state: &PlayerState) -> u32 {
        state.counters(self.id()).failures
    }

    /// Wins the player may still have in this day or session, if the rule has a cap.
    pub fn wins_left(self, player: &Player<'_>) -> Option<u32> {
        let mut counters = player.state.counters(self.id());
        self.enter_period(&mut counters, player).map(|max| max.saturating_sub(counters.cap_wins))
    }

    /// The player's unspent tokens.
    pub fn tokens(self, state: &PlayerState) -> u64 {
        state.counters(self.id()).tokens
    }

    /// How many tokens buy an item, if the rule gives tokens.
    pub fn tokens_to_choose(self) -> Option<u32> {
        Some(self.row.tokens_to_choose.get()).filter(|&price| price > 0)
    }

    /// The ids of the items that tokens can buy, in id order.
    pub fn choices(self) -> impl Iterator<Item = &'c str> {
        self.content.item_list(self.row.choices)
    }

    /// Spends tokens on one item, which the game then grants. The counter and the cap are untouched.
    pub fn redeem(self, state: &mut PlayerState, item: &str) -> Result<(), RedeemError> {
        let price = u64::from(self.tokens_to_choose().ok_or(RedeemError::NoTokenShop)?);
        if !self.choices().any(|choice| choice == item) {
            return Err(RedeemError::NotAChoice);
        }
        let counters = state.counters(self.id());
        if counters.tokens < price {
            return Err(RedeemError::TooFewTokens { missing: price - counters.tokens });
        }
        state.store(self.id(), Counters { tokens: counters.tokens - price, ..counters });
        Ok(())
    }

    pub(crate) fn attempt(
        self,
        player: &mut Player<'_>,
        rng: &mut impl Generator,
        bonus: Bonus,
        has_featured_options: bool,
    ) -> Attempt {
        let mut counters = player.state.counters(self.id());
        counters.tokens = counters.tokens.saturating_add(self.tokens_to_choose().is_some().into());
        let cap = self.enter_period(&mut counters, player);
        let won = succeeds(rng, Ramp::from_row(self.row).chance(counters.failures.into(), bonus));
        counters.failures = if won { 0 } else { counters.failures.saturating_add(1) };
        let result = if !won {
            Attempt::Lost
        } else if cap.is_some_and(|max| counters.cap_wins >= max) {
            Attempt::Capped
        } else {
            counters.cap_wins += u32::from(cap.is_some());
            match self.featured_chance(&counters).filter(|_| has_featured_options) {
                Some(chance) if succeeds(rng, chance) => {
                    counters.featured_misses = 0;
                    Attempt::Featured
                }
                Some(_) => {
                    counters.featured_misses = counters.featured_misses.saturating_add(1);
                    Attempt::Won
                }
                None => Attempt::Won,
            }
        };
        player.state.store(self.id(), counters);
        result
    }

    fn featured_chance(self, counters: &Counters) -> Option<u32> {
        let guaranteed =
            optional(self.row.guarantee_after).is_some_and(|after| counters.featured_misses >= after);
        optional(self.row.featured_chance).map(|chance| if guaranteed { CERTAIN } else { chance })
    }

    /// Starts a new tally when the period has moved on, and returns the cap. Days only move forward.
    fn enter_period(self, counters: &mut Counters, player: &Player<'_>) -> Option<u32> {
        let period = match self.row.cap_period.get() {
            PityRow::PER_DAY => (counters.cap_day.max(Some(player.day)), None),
            PityRow::PER_SESSION => (None, Some(player.session)),
            _ => return None,
        };
        if period != (counters.cap_day, counters.cap_session) {
            (counters.cap_day, counters.cap_session) = period;
            counters.cap_wins = 0;
        }
        Some(self.row.cap_max.get())
    }
}

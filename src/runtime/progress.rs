//! One player's balances and upgrade levels.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::content::Content;
use super::track::Track;

/// A player's balances and levels. It serializes as `{<currency id>: n, tracks: {<track id>: level}}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    #[serde(flatten)]
    pub(crate) balances: BTreeMap<String, u64>,
    #[serde(default)]
    pub(crate) tracks: BTreeMap<String, u32>,
}

/// The key that holds the levels, which therefore cannot name a currency.
pub const TRACKS_KEY: &str = "tracks";

/// What the store writes around each player's progress, and `lootc check --save` reads.
#[cfg(any(feature = "store", feature = "compiler"))]
pub mod save_file {
    pub const PLAYERS_KEY: &str = "players";
    pub const FORMAT_KEY: &str = "lootc_format";
    pub const FORMAT: u64 = 1;
}

/// Where a player stands on one track: what a shop row shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The level bought so far.
    pub level: u32,
    /// The effect now, if the track has one.
    pub effect: Option<f64>,
    /// The next level's cost; `None` at the highest level.
    pub next_cost: Option<u64>,
    /// The next level's effect; `None` at the highest level.
    pub next_effect: Option<f64>,
}

/// A completed purchase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Purchase {
    /// The level now held.
    pub level: u32,
    /// What it cost.
    pub cost: u64,
    /// What is left of the currency.
    pub balance: u64,
}

/// Why a purchase was refused. Nothing was spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PurchaseError {
    /// No track has that id or key.
    UnknownTrack,
    /// The track is at its highest level.
    Maxed,
    /// The player cannot pay.
    TooPoor {
        /// The next level's cost.
        cost: u64,
        /// What the player has.
        balance: u64,
    },
}

impl fmt::Display for PurchaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownTrack => write!(f, "there is no such upgrade"),
            Self::Maxed => write!(f, "the upgrade is already at its highest level"),
            Self::TooPoor { cost, balance } => {
                write!(f, "the upgrade costs {cost} and the balance is {balance}")
            }
        }
    }
}

impl std::error::Error for PurchaseError {}

impl Progress {
    /// How much of a currency the player has.
    pub fn balance(&self, currency: &str) -> u64 {
        self.balances.get(currency).copied().unwrap_or(0)
    }

    /// Adds to a balance and returns it. `tracks` is not a currency: its balance stays 0.
    pub fn earn(&mut self, currency: &str, amount: u64) -> u64 {
        if currency == TRACKS_KEY {
            return 0;
        }
        let balance = self.balances.entry(currency.to_owned()).or_default();
        *balance = balance.saturating_add(amount);
        *balance
    }

    /// The live level, effect and next step. Use it for limits, such as slots, that a purchase
    /// should raise in the middle of a run.
    pub fn standing(&self, track: Track<'_>) -> Standing {
        let level = self.tracks.get(track.id()).copied().unwrap_or(0);
        let next_cost = track.cost(level.saturating_add(1));
        let next_effect = next_cost.and_then(|_| track.effect(level + 1));
        Standing { level, effect: track.effect(level), next_cost, next_effect }
    }

    /// Takes the next level's cost and raises the level, both or neither.
    pub fn purchase(&mut self, content: &Content<'_>, id_or_key: &str) -> Result<Purchase, PurchaseError> {
        let track = content.track(id_or_key).ok_or(PurchaseError::UnknownTrack)?;
        let standing = self.standing(track);
        let cost = standing.next_cost.ok_or(PurchaseError::Maxed)?;
        let balance = self.balance(track.currency());
        let left = balance.checked_sub(cost).ok_or(PurchaseError::TooPoor { cost, balance })?;
        self.balances.insert(track.currency().to_owned(), left);
        self.tracks.insert(track.id().to_owned(), standing.level + 1);
        Ok(Purchase { level: standing.level + 1, cost, balance: left })
    }
}

//! Reward screens, and the run whose bans and tokens they use.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::content::Content;
use super::draw::{Generator, between};
use super::progress::Progress;
use super::rows::{OfferRow, Slice, Tokens, optional};
use super::track::Track;

/// One run: the effects it started with, its bans, and the tokens spent. Purchases made during it
/// change none of these. Serialize it to resume a run later.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    effects: BTreeMap<String, f64>,
    banned: BTreeSet<String>,
    spent: BTreeMap<String, u32>,
}

impl Run {
    /// Copies every track's current effect, which also fills the ban and reroll tokens.
    pub fn start(content: &Content<'_>, progress: &Progress) -> Self {
        let effect = |track: Track<'_>| Some((track.id().to_owned(), progress.standing(track).effect?));
        Self { effects: content.tracks().filter_map(effect).collect(), ..Self::default() }
    }

    /// The track's effect when the run started.
    pub fn starting_effect(&self, track: Track<'_>) -> Option<f64> {
        self.effects.get(track.id()).copied()
    }

    /// Whether the item was banned in this run.
    pub fn is_banned(&self, item: &str) -> bool {
        self.banned.contains(item)
    }
}

/// Why a ban or a reroll was refused. No token was spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OfferError {
    /// No token of that kind is left in this run.
    NoTokens,
    /// The item is in neither the offer's pool nor its fallback.
    NotOffered,
    /// The item is already banned.
    AlreadyBanned,
}

impl fmt::Display for OfferError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoTokens => "no tokens are left in this run",
            Self::NotOffered => "this offer does not hold that item",
            Self::AlreadyBanned => "that item is already banned",
        })
    }
}

impl std::error::Error for OfferError {}

/// A reward screen. Offers that name the same track share its tokens; a plain number is the offer's own.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c OfferRow,
}

impl<'c> Offer<'c> {
    /// Its id.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// Draws the distinct items to show: as many as `choices`, or all that are left.
    pub fn draw(self, run: &Run, rng: &mut impl Generator) -> Vec<&'c str> {
        let OfferRow { pool, fallback, .. } = *self.row;
        let allowed =
            |list: Slice| self.content.item_list(list).filter(|item| !run.is_banned(item)).collect();
        let last_resort = if fallback.count == 0 { pool } else { fallback };
        let mut items = [pool, fallback]
            .into_iter()
            .map(allowed)
            .find(|items: &Vec<_>| !items.is_empty())
            .unwrap_or_else(|| self.content.item_list(last_resort).collect());
        let last = items.len() as u32 - 1;
        let shown = self.row.choices.get().min(last + 1);
        for slot in 0..shown {
            items.swap(slot as usize, between(rng, slot, last) as usize);
        }
        items.truncate(shown as usize);
        items
    }

    /// Spends a reroll token and draws again.
    pub fn reroll(self, run: &mut Run, rng: &mut impl Generator) -> Result<Vec<&'c str>, OfferError> {
        self.spend(run, "reroll", self.row.rerolls)?;
        Ok(self.draw(run, rng))
    }

    /// Spends a ban token to remove an item from every offer for the rest of the run.
    pub fn ban(self, run: &mut Run, item: &str) -> Result<(), OfferError> {
        let mut offered =
            self.content.item_list(self.row.pool).chain(self.content.item_list(self.row.fallback));
        if !offered.any(|candidate| candidate == item) {
            return Err(OfferError::NotOffered);
        }
        if run.is_banned(item) {
            return Err(OfferError::AlreadyBanned);
        }
        self.spend(run, "ban", self.row.bans)?;
        run.banned.insert(item.to_owned());
        Ok(())
    }

    /// Ban tokens left in this run.
    pub fn bans_left(self, run: &Run) -> u32 {
        self.purse(run, "ban", self.row.bans).1
    }

    /// Reroll tokens left in this run.
    pub fn rerolls_left(self, run: &Run) -> u32 {
        self.purse(run, "reroll", self.row.rerolls).1
    }

    /// The key that spending is tallied under, and the tokens left.
    fn purse(self, run: &Run, purpose: &str, tokens: Tokens) -> (String, u32) {
        let (key, granted) = match optional(tokens.track) {
            Some(index) => {
                let track = Track::at(self.content, index as usize);
                (format!("{purpose}:track:{}", track.id()), run.starting_effect(track).unwrap_or(0.0) as u32)
            }
            None => (format!("{purpose}:offer:{}", self.id()), tokens.count.get()),
        };
        let left = granted.saturating_sub(run.spent.get(&key).copied().unwrap_or(0));
        (key, left)
    }

    fn spend(self, run: &mut Run, purpose: &str, tokens: Tokens) -> Result<(), OfferError> {
        let (key, left) = self.purse(run, purpose, tokens);
        if left == 0 {
            return Err(OfferError::NoTokens);
        }
        *run.spent.entry(key).or_default() += 1;
        Ok(())
    }
}

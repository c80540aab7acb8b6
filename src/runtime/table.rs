//! Loot tables, as a game calls them.

use std::fmt;

use super::bonus::{Bonus, percent};
use super::content::Content;
use super::draw::{Generator, between};
use super::player::Player;
use super::roll::Roll;
use super::rows::{EntryRow, TableRow, has};

/// Some of one item, dropped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Stack<'c> {
    /// The item's id.
    pub item: &'c str,
    /// How many; at least 1.
    pub count: u32,
}

/// The table uses pity or `prefer_unowned`, so it must be rolled with [`Table::roll_drops_for`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeedsPlayer;

impl fmt::Display for NeedsPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this table depends on who rolls it; use `roll_drops_for` with a player")
    }
}

impl std::error::Error for NeedsPlayer {}

/// A loot table. Bonuses are percentages, taken as given: apply
/// [`Profile::cap_drop_bonus`](crate::Profile::cap_drop_bonus) first.
#[derive(Clone, Copy, Debug)]
pub struct Table<'c> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c TableRow,
}

impl<'c> Table<'c> {
    /// Its id.
    pub fn id(self) -> &'c str {
        self.content.text(self.row.id)
    }

    /// Whether it, or a table it rolls, uses pity or `prefer_unowned`.
    #[inline]
    pub fn needs_player(self) -> bool {
        has(self.row.flags, TableRow::NEEDS_PLAYER)
    }

    /// Rolls once and replaces the contents of `drops`. Allocates nothing when `drops` has room.
    #[inline]
    pub fn roll_drops(
        self,
        rng: &mut impl Generator,
        drop_bonus_pct: f64,
        drops: &mut Vec<Stack<'c>>,
    ) -> Result<(), NeedsPlayer> {
        drops.clear();
        if self.needs_player() {
            return Err(NeedsPlayer);
        }
        Roll { content: self.content, rng, drops, player: None, won: Default::default() }
            .table(self.row, Bonus::from_pct(drop_bonus_pct));
        Ok(())
    }

    /// Like [`Table::roll_drops`], for any table. Updates the player's counters, caps and tokens.
    pub fn roll_drops_for(
        self,
        player: &mut Player<'_>,
        rng: &mut impl Generator,
        drop_bonus_pct: f64,
        drops: &mut Vec<Stack<'c>>,
    ) {
        drops.clear();
        Roll { content: self.content, rng, drops, player: Some(player), won: Default::default() }
            .table(self.row, Bonus::from_pct(drop_bonus_pct));
    }

    /// Rolls the table's own gold.
    pub fn roll_gold(self, rng: &mut impl Generator) -> u32 {
        between(rng, self.row.gold_min.get(), self.row.gold_max.get())
    }

    /// The base to pass to [`Profile::roll_xp`](crate::Profile::roll_xp); 0 when the table pays no XP.
    pub fn xp_base(self) -> u32 {
        self.row.xp_base.get()
    }

    /// The chance of the entry at this position after the bonus; 250 is two copies and an even chance of a third.
    ///
    /// `None` past the last entry, and for a pity entry: ask [`Pity::chance_pct`](crate::Pity::chance_pct).
    pub fn final_chance_pct(self, entry: usize, drop_bonus_pct: f64) -> Option<f64> {
        let entries = &self.content.rows.entries[self.row.entries.range()];
        let row = entries.iter().filter(|row| !has(row.flags, EntryRow::ELSE)).nth(entry)?;
        let chance = row.bonus(Bonus::from_pct(drop_bonus_pct)).scale(row.chance());
        (row.pity == super::rows::NONE).then(|| percent(chance))
    }

    /// How many copies that entry gives on average.
    pub fn expected_copies(self, entry: usize, drop_bonus_pct: f64) -> Option<f64> {
        self.final_chance_pct(entry, drop_bonus_pct).map(|pct| pct / 100.0)
    }
}

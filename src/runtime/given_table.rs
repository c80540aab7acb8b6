//! A loot table under given values of the parameters.

use std::fmt;

use super::bonus::{Bonus, percent};
use super::content::Content;
use super::draw::{Generator, between};
use super::loot::{Details, Loot, Stack};
use super::player::Player;
use super::roll::Roll;
use super::rows::{EntryRow, NONE, TableExtras, TableRow, extras_of, has};
use super::values::Values;

/// The table uses pity or `prefer_unowned`, so it must be rolled for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeedsPlayer;

impl fmt::Display for NeedsPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this table depends on who rolls it; use `roll_drops_for` or `roll_for` with a player")
    }
}

impl std::error::Error for NeedsPlayer {}

/// A table under the values of a [`Context`](crate::Context), from [`Table::given`](crate::Table::given).
#[derive(Clone, Copy, Debug)]
pub struct GivenTable<'c, 'v> {
    pub(crate) content: &'c Content<'c>,
    pub(crate) row: &'c TableRow,
    pub(crate) index: usize,
    /// In the order of the parameters. Empty for the defaults.
    pub(crate) given: &'v [i32],
}

impl<'c> GivenTable<'c, '_> {
    /// Rolls once and replaces the contents of `loot`. Allocates nothing once `loot` has room.
    #[inline]
    pub fn roll(
        self,
        rng: &mut impl Generator,
        drop_bonus_pct: f64,
        loot: &mut Loot<'c>,
    ) -> Result<(), NeedsPlayer> {
        loot.clear();
        if has(self.row.flags, TableRow::NEEDS_PLAYER) {
            return Err(NeedsPlayer);
        }
        self.roll_into(None, rng, drop_bonus_pct, &mut loot.drops, Some(&mut loot.details));
        loot.details.group_attachments();
        Ok(())
    }

    /// Like [`GivenTable::roll`], for any table. Updates the player's counters, caps and tokens.
    pub fn roll_for(
        self,
        player: &mut Player<'_>,
        rng: &mut impl Generator,
        drop_bonus_pct: f64,
        loot: &mut Loot<'c>,
    ) {
        loot.clear();
        self.roll_into(Some(player), rng, drop_bonus_pct, &mut loot.drops, Some(&mut loot.details));
        loot.details.group_attachments();
    }

    /// Rolls the table's own gold.
    pub fn roll_gold(self, rng: &mut impl Generator) -> u32 {
        let Some(pay) = self.varying_pay() else {
            return between(rng, self.row.gold_min.get(), self.row.gold_max.get());
        };
        let min = self.values().number(pay.gold_min);
        let max = self.values().number(pay.gold_max);
        between(rng, min, max.max(min))
    }

    /// The base to pass to [`Profile::roll_xp`](crate::Profile::roll_xp); 0 when the table pays no XP.
    pub fn xp_base(self) -> u32 {
        self.varying_pay().map_or(self.row.xp_base.get(), |pay| self.values().number(pay.xp_base))
    }

    /// Like [`Table::final_chance_pct`](crate::Table::final_chance_pct). Positions count only the entries that hold.
    pub fn final_chance_pct(self, entry: usize, drop_bonus_pct: f64) -> Option<f64> {
        let index = self.holding_entries().nth(entry)?;
        let row = &self.content.rows.entries[index];
        let extras = extras_of(self.content.rows.entry_extras, index);
        let chance = self.values().look_up(extras.share).unwrap_or(row.chance());
        (row.pity == NONE).then(|| percent(row.bonus(Bonus::from_pct(drop_bonus_pct)).scale(chance)))
    }

    #[inline]
    pub(crate) fn roll_into(
        self,
        player: Option<&mut Player<'_>>,
        rng: &mut impl Generator,
        drop_bonus_pct: f64,
        drops: &mut Vec<Stack<'c>>,
        details: Option<&mut Details<'c>>,
    ) {
        let mut roll =
            Roll { content: self.content, given: self.given, rng, drops, details, player, won: None };
        roll.entries(self.row.entries, Bonus::from_pct(drop_bonus_pct));
    }

    fn values(&self) -> Values<'_> {
        Values::new(&self.content.rows, self.given)
    }

    fn varying_pay(self) -> Option<&'c TableExtras> {
        has(self.row.flags, TableRow::VARYING_PAY).then(|| &self.content.rows.table_extras[self.index])
    }

    /// Of each chain of `else`, the first link that holds.
    fn holding_entries(&self) -> impl Iterator<Item = usize> {
        let rows = &self.content.rows;
        let mut chain_is_listed = false;
        self.row.entries.range().filter(move |&index| {
            if chain_is_listed && has(rows.entries[index].flags, EntryRow::ELSE) {
                return false;
            }
            chain_is_listed = self.values().holds(extras_of(rows.entry_extras, index).when);
            chain_is_listed
        })
    }
}

//! The rows of each section, exactly as they lie in the file. `docs/format.md` describes every field.

use zerocopy::little_endian::{F64, I32, I64, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::limits::CERTAIN;

/// Stands for "absent" in a field that holds an index or a chance.
pub const NONE: u32 = u32::MAX;

pub fn optional(field: U32) -> Option<u32> {
    Some(field.get()).filter(|&value| value != NONE)
}

macro_rules! rows {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
        #[repr(C)]
        pub struct $name { $(pub $field: $type),* }
    )*};
}

rows! {
    Header { magic: [u8; 8], version: U32, sha256: [u8; 32], length: U32, features: U32, sections: U32 }
    DirectoryRow { tag: [u8; 4], offset: U32, rows: U32, stride: U32 }
    /// Bytes of the string pool.
    Text { offset: U32, length: U32 }
    /// Consecutive rows of another section.
    Slice { first: U32, count: U32 }
    Reward { kind: U32, target: U32, count_min: U32, count_max: U32 }
    /// A number of tokens, or the track whose effect grants them.
    Tokens { count: U32, track: U32 }

    ItemRow { id: Text, name: Text, rarity: Text, tags: Slice, value: F64, flags: U32 }
    TableRow { id: Text, entries: Slice, gold_min: U32, gold_max: U32, xp_base: U32, flags: U32 }
    EntryRow { copies: U32, leftover: U32, flags: U32, pity: U32, featured: U32, reward: Reward }
    PickRow { options: Slice, flags: U32 }
    OptionRow { running_total: U32, reward: Reward }
    ProfileRow {
        id: Text, revision: Text, xp_min: [U32; 4], xp_max: [U32; 4], drop_bonus_cap: I32, chance_cap: U64,
    }
    PityRow {
        id: Text, base: U32, step: U32, after_failures: U32, hard_at: U32, advertised: U32,
        cap_period: U32, cap_max: U32, instead: Reward, tokens_to_choose: U32, choices: Slice,
        featured_chance: U32, guarantee_after: U32,
    }
    CurveRow { id: Text, first_level: U32, values: Slice }
    TrackRow { id: Text, key: Text, curve: Text, currency: U32, costs: Slice, effects: Slice }
    ScenarioRow { id: Text, minutes: F64, drop_bonus: I32, sources: Slice }
    SourceRow { kind: U32, target: U32, times: F64, amount: U64, curve: Text }
    OfferRow { id: Text, choices: U32, pool: Slice, fallback: Slice, bans: Tokens, rerolls: Tokens }
    CheckRow { id: Text, rolls: Slice, againsts: Slice, outcomes: Slice }
    PairingRow { id: Text, check: U32, roll: U32, against: U32 }
    OutcomeRow { name: Text, margin_min: I64, margin_max: I64, roll_min: I64, roll_max: I64 }
    DiceRow { name: Text, terms: Slice, constant: I64 }
    TermRow { count: U32, sides: U32, keep: U32, flags: U32 }
    /// What players see for a table, a pick or a pity rule. The rows are ordered by kind and then by index.
    NameRow { kind: U32, index: U32, name: Text }
    DamageRow { id: Text, stamina: U32, hit_points: U32, threshold: U32, attacks: Slice }

    ParamRow { id: Text, kind: U32, min: I32, max: I32, default: I32, choices: Slice }
    ConditionRow { text: Text, tests: Slice }
    /// `inside` and `outside` say where to go on: to a later test of the condition, or to its end.
    TestRow { param: U32, min: I32, max: I32, inside: U32, outside: U32 }
    LookupRow { axes: Slice, values: Slice }
    AxisRow { param: U32, starts: Slice, flags: U32 }
    /// A fixed number, or the lookup that gives it instead.
    Number { fixed: U32, lookup: OptionalRow }
    /// `which_dice` is 0 where the count is the band, and otherwise a position in `dice`, from 1.
    CountRow { min: Number, max: Number, which_dice: Number, dice: Slice }
    SlopeRow { after_failures: U32, step: U32 }
    PriceRow { currency: U32, curve: Text, costs: Slice }
    RequirementRow { track: U32, level: U32 }
    GivenRow { param: U32, value: I32 }
    GoalRow { id: Text, flags: U32, target: U32, wants: Slice, price: F64, drop_bonus: I32, given: Slice }
    WantRow { item: U32, amount: U32 }
    ConstantRow { id: Text, value: F64 }
    PatchRow { id: Text, when: OptionalRow, tables: Slice }

    // A section of extras is either left out, or has a row for each row of the section that it extends.

    /// Of an entry or an option. `share` is the lookup of its chance or weight.
    Extras { when: OptionalRow, share: OptionalRow, count: OptionalRow, with: Slice }
    TableExtras { gold_min: Number, gold_max: Number, xp_base: Number }
    /// `resets` and `advances` are the other rules that a win of this one acts on.
    PityExtras { later_slopes: Slice, resets: Slice, advances: Slice }
    TrackExtras { also: Slice, requires: Slice }
    ScenarioExtras { given: Slice, runs_per_day: U32 }
}

/// A row of another section, or [`NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(transparent)]
pub struct OptionalRow(U32);

impl OptionalRow {
    #[inline]
    pub fn get(self) -> Option<usize> {
        optional(self.0).map(|row| row as usize)
    }
}

impl Default for OptionalRow {
    fn default() -> Self {
        Self(NONE.into())
    }
}

impl From<Option<U32>> for OptionalRow {
    fn from(row: Option<U32>) -> Self {
        row.map(Self).unwrap_or_default()
    }
}

/// The extras of a row, which are blank when their section is left out.
#[inline]
pub fn extras_of<X: Copy + Default>(section: &[X], row: usize) -> X {
    section.get(row).copied().unwrap_or_default()
}

impl Extras {
    pub fn is_blank(&self) -> bool {
        !self.varies_share() && self.count.get().is_none() && self.with.is_empty()
    }

    /// Whether the chance or weight, or whether there is one, depends on the parameters.
    pub fn varies_share(&self) -> bool {
        self.when.get().is_some() || self.share.get().is_some()
    }
}

impl ParamRow {
    pub const NUMBER: u32 = 0;
    pub const CHOICE: u32 = 1;
    pub const FLAG: u32 = 2;

    pub fn range(&self) -> std::ops::RangeInclusive<i32> {
        self.min.get()..=self.max.get()
    }
}

impl TestRow {
    pub const HOLDS: u32 = NONE;
    pub const FAILS: u32 = NONE - 1;
}

impl AxisRow {
    /// Each value of the parameter is a case. Otherwise each start begins one.
    pub const EACH_VALUE: u32 = 1;
}

impl GoalRow {
    /// The target is a scenario, and not a table.
    pub const IN_SCENARIO: u32 = 1;
    #[cfg(feature = "compiler")]
    pub const HAS_PRICE: u32 = 2;
}

impl Slice {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        let first = self.first.get() as usize;
        first..first.saturating_add(self.count.get() as usize)
    }
}

impl Reward {
    pub const NOTHING: u32 = 0;
    pub const ITEM: u32 = 1;
    pub const TABLE: u32 = 2;
    pub const PICK: u32 = 3;
}

#[cfg(feature = "compiler")]
impl NameRow {
    pub const TABLE: u32 = 0;
    pub const PICK: u32 = 1;
    pub const PITY: u32 = 2;
}

impl ItemRow {
    #[cfg(feature = "compiler")]
    pub const DECLARED: u32 = 1;
    pub const HAS_VALUE: u32 = 2;
}

impl TableRow {
    pub const NEEDS_PLAYER: u32 = 1;
    /// Its extras give its gold and XP.
    pub const VARYING_PAY: u32 = 2;
}

impl EntryRow {
    /// Rolled only when the row before it was reached and gave no copy.
    pub const ELSE: u32 = 1;
    pub const IGNORES_BONUS: u32 = 2;
    /// Its extras are not blank.
    pub const HAS_EXTRAS: u32 = 4;

    /// In billionths, before any bonus.
    #[inline]
    pub fn chance(&self) -> u64 {
        u64::from(self.copies.get()) * u64::from(CERTAIN) + u64::from(self.leftover.get())
    }
}

impl PickRow {
    pub const PREFER_UNOWNED: u32 = 1;
    pub const UNIQUE: u32 = 2;
    /// One of its options has a condition or a weight that varies.
    pub const VARIES: u32 = 4;
}

impl PityRow {
    #[cfg(feature = "compiler")]
    pub const UNCAPPED: u32 = 0;
    pub const PER_DAY: u32 = 1;
    pub const PER_SESSION: u32 = 2;
}

/// Stands for "absent" in a field that holds a bonus.
pub const NO_BONUS: i32 = i32::MIN;

impl TermRow {
    pub const SUBTRACT: u32 = 1;
    pub const FUDGE: u32 = 2;
    pub const KEEP_LOWEST: u32 = 4;
}

/// The weight of an option; its largest, if it varies.
#[inline]
pub fn weight_of(options: &[OptionRow], position: usize) -> u32 {
    let before = position.checked_sub(1).map_or(0, |previous| options[previous].running_total.get());
    options[position].running_total.get() - before
}

#[inline]
pub fn has(flags: U32, flag: u32) -> bool {
    flags.get() & flag != 0
}

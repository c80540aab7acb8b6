//! The names of the rules. Each rule's level, page and check are in its file under `lint/rules`.

use std::fmt;

/// Calls a macro with every rule, in the order that `lootc explain` lists them: its variant, its module
/// and the name that users type.
macro_rules! with_rules {
    ($callback:ident) => {
        $callback! {
            Syntax syntax "syntax",
            Schema schema "schema",
            DuplicateKey duplicate_key "duplicate-key",
            Limit limit "limit",
            UnknownMapping unknown_mapping "unknown-mapping",
            NotUnderstood not_understood "not-understood",
            DuplicateId duplicate_id "duplicate-id",
            UnknownReference unknown_reference "unknown-reference",
            Cycle cycle "cycle",
            LegacyTable legacy_table "legacy-table",
            ZeroWeights zero_weights "zero-weights",
            ChanceTooSmall chance_too_small "chance-too-small",
            MissedExpectation missed_expectation "missed-expectation",
            CurveTooShort curve_too_short "curve-too-short",
            CurveOverflow curve_overflow "curve-overflow",
            InvalidCost invalid_cost "invalid-cost",
            InvalidNumber invalid_number "invalid-number",
            UncoveredOutcome uncovered_outcome "uncovered-outcome",
            SaveMismatch save_mismatch "save-mismatch",
            NullItem null_item "null-item",
            InvertedBand inverted_band "inverted-band",
            OverCap over_cap "over-cap",
            NeverDrops never_drops "never-drops",
            NeverHolds never_holds "never-holds",
            UnusedParam unused_param "unused-param",
            FractionInFormula fraction_in_formula "fraction-in-formula",
            EmptyTable empty_table "empty-table",
            ChanceRounded chance_rounded "chance-rounded",
            NestedGold nested_gold "nested-gold",
            UnknownColumn unknown_column "unknown-column",
            SplitTable split_table "split-table",
            UnreadOdds unread_odds "unread-odds",
            FractionalChances fractional_chances "fractional-chances",
            SkippedSheet skipped_sheet "skipped-sheet",
            SkippedFile skipped_file "skipped-file",
            AssumedEncoding assumed_encoding "assumed-encoding",
            PityInflation pity_inflation "pity-inflation",
            PityNeverStarts pity_never_starts "pity-never-starts",
            MisleadingOdds misleading_odds "misleading-odds",
            FallingCost falling_cost "falling-cost",
            ExceedsInt32 exceeds_int32 "exceeds-int32",
            UnaffordableTrack unaffordable_track "unaffordable-track",
            PoolExhaustible pool_exhaustible "pool-exhaustible",
            UnreachableOutcome unreachable_outcome "unreachable-outcome",
            ForegoneCheck foregone_check "foregone-check",
            RepeatedItem repeated_item "repeated-item",
            UnusedItem unused_item "unused-item",
            LongDryStreak long_dry_streak "long-dry-streak",
            LooksLikeFraction looks_like_fraction "looks-like-fraction",
            LooksLikeOneOf looks_like_one_of "looks-like-one-of",
            FreeLevel free_level "free-level",
            UnusedTable unused_table "unused-table",
            RemovedId removed_id "removed-id",
            LoweredMaxLevel lowered_max_level "lowered-max-level",
            MaxChange max_change "max-change",
            EntryOrderChanged entry_order_changed "entry-order-changed",
        }
    };
}
pub(crate) use with_rules;

macro_rules! rule_id_enum {
    ($($variant:ident $module:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum RuleId { $($variant,)* }

        impl RuleId {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}
with_rules!(rule_id_enum);

impl RuleId {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|id| id.name() == name)
    }
}

impl fmt::Display for RuleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

//! One file a rule.

mod assumed_encoding;
mod chance_rounded;
mod chance_too_small;
mod curve_overflow;
mod curve_too_short;
mod cycle;
mod duplicate_id;
mod duplicate_key;
mod empty_table;
mod entry_order_changed;
mod exceeds_int32;
mod falling_cost;
mod foregone_check;
mod fraction_in_formula;
mod fractional_chances;
mod free_level;
mod invalid_cost;
mod invalid_number;
mod inverted_band;
mod legacy_table;
mod limit;
mod long_dry_streak;
mod looks_like_fraction;
mod looks_like_one_of;
mod lowered_max_level;
mod max_change;
mod misleading_odds;
mod missed_expectation;
mod nested_gold;
mod never_drops;
mod never_holds;
mod not_understood;
mod null_item;
mod over_cap;
mod pity_inflation;
mod pity_never_starts;
mod pool_exhaustible;
mod removed_id;
mod repeated_item;
pub mod save_mismatch;
mod schema;
mod skipped_file;
mod skipped_sheet;
mod split_table;
mod syntax;
mod unaffordable_track;
mod uncovered_outcome;
mod unknown_column;
mod unknown_mapping;
mod unknown_reference;
mod unreachable_outcome;
mod unread_odds;
mod unused_item;
mod unused_param;
mod unused_table;
mod zero_weights;

macro_rules! rule_list {
    ($($variant:ident $module:ident $name:literal,)*) => {
        /// In the order of `RuleId::ALL`.
        pub const RULES: &[super::Rule] = &[$($module::RULE,)*];

        // A file copied from another rule's does not compile until it has its own id.
        $(const _: () = assert!(matches!($module::RULE.id, crate::diagnostic::RuleId::$variant));)*
    };
}
crate::diagnostic::with_rules!(rule_list);

//! One file a rule.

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
mod invalid_cost;
mod inverted_band;
mod legacy_table;
mod limit;
mod long_dry_streak;
mod looks_like_fraction;
mod lowered_max_level;
mod max_change;
mod misleading_odds;
mod missed_expectation;
mod nested_gold;
mod never_drops;
mod null_item;
mod over_cap;
mod pity_inflation;
mod pity_never_starts;
mod pool_exhaustible;
mod removed_id;
mod repeated_item;
pub mod save_mismatch;
mod schema;
mod split_table;
mod syntax;
mod unaffordable_track;
mod uncovered_outcome;
mod unknown_column;
mod unknown_reference;
mod unreachable_outcome;
mod unused_item;
mod zero_weights;

/// In the order that `lootc explain` lists them.
pub const RULES: &[super::Rule] = &[
    syntax::RULE,
    schema::RULE,
    duplicate_key::RULE,
    limit::RULE,
    duplicate_id::RULE,
    unknown_reference::RULE,
    cycle::RULE,
    legacy_table::RULE,
    zero_weights::RULE,
    chance_too_small::RULE,
    missed_expectation::RULE,
    curve_too_short::RULE,
    curve_overflow::RULE,
    invalid_cost::RULE,
    uncovered_outcome::RULE,
    save_mismatch::RULE,
    null_item::RULE,
    inverted_band::RULE,
    over_cap::RULE,
    never_drops::RULE,
    empty_table::RULE,
    chance_rounded::RULE,
    nested_gold::RULE,
    unknown_column::RULE,
    split_table::RULE,
    pity_inflation::RULE,
    pity_never_starts::RULE,
    misleading_odds::RULE,
    falling_cost::RULE,
    exceeds_int32::RULE,
    unaffordable_track::RULE,
    pool_exhaustible::RULE,
    unreachable_outcome::RULE,
    foregone_check::RULE,
    repeated_item::RULE,
    unused_item::RULE,
    long_dry_streak::RULE,
    looks_like_fraction::RULE,
    removed_id::RULE,
    lowered_max_level::RULE,
    max_change::RULE,
    entry_order_changed::RULE,
];

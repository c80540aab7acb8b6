//! What lootc may replace or delete.

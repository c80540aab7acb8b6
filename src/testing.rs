//! What the unit tests share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The same cases on every run. `LOOTC_FUZZ=N` runs N times as many, from another seed.
pub fn seeded(cases: u32) -> ProptestConfig {
    let scale = std::env::var("LOOTC_FUZZ").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1);
    let rng_seed = RngSeed::Fixed(u64::from(scale));
    ProptestConfig { cases: cases * scale, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A sample with a few of its characters replaced by pieces of syntax, which reaches further into a
/// parser than random text does.
pub fn mutations(
    samples: &[&'static str],
    pieces: &'static [&'static str],
) -> impl Strategy<Value = String> + use<> {
    let change = (any::<Index>(), 0..4_usize, prop::option::weighted(0.8, select(pieces)));
    (select(samples.to_vec()), prop::collection::vec(change, 1..5)).prop_map(|(sample, changes)| {
        let mut text = sample.to_owned();
        for (at, removed, piece) in changes {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            let end = text.ceil_char_boundary(start + removed);
            text.replace_range(start..end, piece.unwrap_or_default());
        }
        text
    })
}

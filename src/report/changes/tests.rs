//! What a diff reports, and what it may leave out.

use proptest::prelude::*;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::analyze::compare::{Comparison, Depth, Version};
use crate::analyze::figures::declaration::Importance;
use crate::compiler::{Compiled, Source};
use crate::emit::decompile::decompile;
use crate::model::catalog::Catalog;
use crate::runtime::content::Content;
use crate::testing::seeded;

/// It is written to reach every branch of a runtime, and so has every field.
const CONTENT: &str = include_str!("../../../tests/vectors/content.yaml");
const CHECKSUM: std::ops::Range<usize> = 12..44;

fn load(mut bytes: Vec<u8>) -> Option<Catalog> {
    let checksum = Sha256::digest(&bytes[CHECKSUM.end..]);
    bytes[CHECKSUM].copy_from_slice(&checksum);
    Content::load(&bytes).ok().map(|content| decompile(&content))
}

/// The catalog's own equality is the judge, since that is derived and so covers every field.
#[test]
fn a_mutation_of_any_compiled_field_is_listed_as_an_edit() {
    let bytes = Compiled::new(vec![Source::new("content.yaml", CONTENT)]).lootb().unwrap();
    let original = load(bytes.clone()).unwrap();
    let changed = std::cell::Cell::new(0);
    // Fields are little-endian words, so the low bits of each are its likeliest valid changes.
    proptest!(seeded(3_000), |(word in CHECKSUM.end / 4..bytes.len() / 4, bit in 0..3_u8)| {
        let mut mutated = bytes.clone();
        mutated[4 * word] ^= 1 << bit;
        if let Some(mutated) = load(mutated).filter(|mutated| *mutated != original) {
            changed.set(changed.get() + 1);
            let [old, new] = [&original, &mutated].map(|catalog| Version { catalog, written: FxHashMap::default(), resolved: None });
            prop_assert!(!Comparison::new(&old, &new, Depth::Shown).edit_ids().is_empty());
        }
    });
    assert!(changed.get() > 500, "only {} mutations were valid", changed.get());
}

#[test]
fn details_are_left_out_only_when_there_are_millions_and_not_all_were_asked_for() {
    let world = |monsters: usize, chance: u32| {
        let items: String = (0..1_000).map(|number| format!("{{ item: w{number} }}, ")).collect();
        let mut text =
            format!("tables:\n- {{ id: world, entries: [{{ chance_pct: {chance}, one_of: [{items}] }}] }}\n");
        text.extend(
            (0..monsters).map(|number| format!("- {{ id: m{number}, entries: [{{ table: world }}] }}\n")),
        );
        load(Compiled::new(vec![Source::new("world.yaml", text)]).lootb().unwrap()).unwrap()
    };
    for (monsters, by_default) in [(1_000, Importance::Detail), (1_001, Importance::Shown)] {
        let catalogs = [world(monsters, 5), world(monsters, 6)];
        let [old, new] = catalogs.each_ref().map(|catalog| Version {
            catalog,
            written: FxHashMap::default(),
            resolved: None,
        });
        assert_eq!(Comparison::new(&old, &new, Depth::DetailsIfFew).least, by_default);
        assert_eq!(Comparison::new(&old, &new, Depth::Details).least, Importance::Detail);
    }
}

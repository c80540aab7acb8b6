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
const WITH_PARAMETERS: &str = "
params: [{ id: level, min: 1, max: 9 }, { id: mode, values: [easy, hard, hell] }, { id: night }]
pity:
  - { id: five, base_pct: 1, hard_at: 4, steps: [{ after_failures: 0, step_pct: 2 }, { after_failures: 2, step_pct: 8 }] }
  - { id: four, base_pct: 5, hard_at: 2, reset_by: [five] }
  - { id: three, base_pct: 5, hard_at: 2, advanced_by: [five] }
tables:
  - id: wolf
    gold_max: { by: level, values: { 1: 5, 4: 12 } }
    entries:
      - { item: fang, when: level >= 3 and not night, chance_pct: { formula: 2 * level }, count: 2d4 - 1 }
      - { item: fur, count: { by: mode, values: { easy: 1d4, hard: 2, hell: 2-5 } }, with: [{ item: flea }] }
      - { unique: true, count: 2, one_of: [{ item: axe, weight: { formula: level } }, { item: bow, when: mode == hell }] }
      - { item: star, pity: five, else: { item: moon, pity: four, else: { item: sun, pity: three } } }
tracks:
  - { id: forge, currency: gold, max_level: 3, cost: { values: [1, 2, 3] } }
  - { id: blade, currency: gold, max_level: 2, cost: { values: [1, 2] }, requires: { forge: 2 },
      also: [{ currency: fang, cost: { values: [2, 5] } }] }
scenarios: [{ id: hunt, minutes: 5, given: { level: 4 }, sources: [{ table: wolf, given: { mode: hard } }] }]
";
const CHECKSUM: std::ops::Range<usize> = 12..44;

fn load(mut bytes: Vec<u8>) -> Option<Catalog> {
    let checksum = Sha256::digest(&bytes[CHECKSUM.end..]);
    bytes[CHECKSUM].copy_from_slice(&checksum);
    Content::load(&bytes).ok().map(|content| decompile(&content))
}

/// The catalog's own equality is the judge, since that is derived and so covers every field.
#[test]
fn a_mutation_of_any_compiled_field_is_listed_as_an_edit() {
    assert_mutations_are_listed(CONTENT, 500);
}

#[test]
fn so_is_one_of_a_condition_a_lookup_or_a_requirement() {
    assert_mutations_are_listed(WITH_PARAMETERS, 200);
}

fn assert_mutations_are_listed(content: &str, fewest_valid: usize) {
    let bytes = Compiled::new(vec![Source::new("content.yaml", content)]).lootb().unwrap();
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
    assert!(changed.get() > fewest_valid, "only {} mutations were valid", changed.get());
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

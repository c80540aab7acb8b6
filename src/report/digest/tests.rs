//! The rolls of nested tables, against the figures of content in which each table drops a mark of its own.

use proptest::prelude::*;

use crate::analyze::Analyzer;
use crate::analyze::nesting::Nesting;
use crate::compiler::{Compiled, Source};
use crate::emit::decompile::decompile;
use crate::model::catalog::Catalog;
use crate::runtime::content::Content;
use crate::testing::seeded;

const TABLES: usize = 8;
/// `A` and `B` stand for two tables beneath the one that has the entry.
const ENTRIES: [&str; 7] = [
    "{ table: A, chance_pct: 30 }",
    "{ table: A, count: 1-2 }",
    "{ table: A, chance_pct: 50, else: { table: B } }",
    "{ one_of: [{ table: A, weight: 3 }, { table: B }, { item: coin }] }",
    "{ table: A, pity: second }",
    "{ item: gem, pity: second }",
    "{ item: coin }",
];

/// A position in [`ENTRIES`], and numbers that choose `A` and `B`.
type Entry = (usize, usize, usize);

fn catalog(tables: &[Vec<Entry>], has_marks: bool) -> Catalog {
    let mut text = "pity: [{ id: second, base_pct: 0, hard_at: 2 }]\ntables:\n".to_owned();
    for (number, entries) in tables.iter().enumerate() {
        text += &format!("- id: t{number}\n  entries:\n  - {{ item: dust }}\n");
        if has_marks {
            text += &format!("  - {{ item: mark_t{number} }}\n");
        }
        for &(form, a, b) in entries.iter().filter(|_| number > 0) {
            let beneath = |choice| format!("t{}", choice % number);
            text += &format!("  - {}\n", ENTRIES[form].replace('A', &beneath(a)).replace('B', &beneath(b)));
        }
    }
    let bytes = Compiled::new(vec![Source::new("loot.yaml", text)]).lootb().unwrap();
    decompile(&Content::load(&bytes).unwrap())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_route_to_a_nested_table_counts_whichever_others_are_asked_for(
        tables in prop::collection::vec(prop::collection::vec((0..ENTRIES.len(), 0..99_usize, 0..99_usize), 1..3), TABLES),
        is_asked in prop::collection::vec(any::<bool>(), TABLES * TABLES),
    ) {
        let plain = catalog(&tables, false);
        let marked = catalog(&tables, true);
        let marked = Analyzer::plain(&marked).without_waits();
        let ids = || plain.tables.keys();
        let pairs = ids().flat_map(|outer| ids().map(move |inner| Nesting { outer, inner }));
        let mut wanted = Vec::new();
        let mut expected = Vec::new();
        for (nesting, is_asked) in pairs.zip(is_asked) {
            let mark = marked.table(nesting.outer).items.swap_remove(format!("mark_{}", nesting.inner).as_str());
            if let Some(mark) = mark.filter(|_| is_asked && nesting.outer != nesting.inner) {
                wanted.push(nesting);
                expected.push((nesting.outer, nesting.inner, mark.chance_pct, mark.expected_count));
            }
        }
        let measured = Analyzer::plain(&plain).nested_rolls(&wanted).into_iter();
        let found = measured.map(|(nesting, rolls)| (nesting.outer, nesting.inner, rolls.chance_pct, rolls.expected_count));
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

//! Weighted tables that are compiled where they stand.

use crate::support::{Sandbox, assert_close};

const TABLES: &str = "tables:
  - id: wolf
    rolls: 2
    gold_max: 9
    entries:
      - { item: pelt, weight: 6, count_max: 3 }
      - { table: gems, weight: 0.5 }
      - { item: null, weight: 3.5 }
  - { id: gems, version: 1, chance_pct: 40, entries: [{ item: ruby }, { item: opal }] }
";

#[test]
fn they_compile_to_the_bytes_of_their_exact_migration() {
    let in_place = Sandbox::with("content/c.yaml", TABLES);
    in_place.write("lootc.toml", "weights = \"pick\"").ok("check --fix --deny-warnings");
    in_place.ok("build");
    assert_eq!(in_place.read("content/c.yaml"), TABLES);
    assert_close(&in_place.json("stats")["tables"]["gems"]["items"]["ruby"]["chance_pct"], 20.0);

    let migrated = Sandbox::with("content/c.yaml", TABLES);
    migrated.ok("migrate content --exact --write");
    migrated.ok("build");
    assert_eq!(in_place.bytes("build/content.lootb"), migrated.bytes("build/content.lootb"));
}

#[test]
fn the_help_gives_both_ways_on() {
    let sandbox = Sandbox::with("content/c.yaml", TABLES);
    sandbox.run("check").exits(1).says("lootc migrate content/c.yaml --write").says("\nweights = \"pick\"\n");
}

#[test]
fn the_setting_does_not_excuse_a_mixed_table() {
    let sandbox = Sandbox::with("lootc.toml", "weights = \"pick\"");
    sandbox.write("a.yaml", "entries: [{ item: a, weight: 2 }, { item: b, chance_pct: 5 }]");
    sandbox.write("b.yaml", "chance_pct: 5\nentries: [{ item: a }]");
    assert_eq!(sandbox.findings(""), ["1:22 legacy-table", "1:1 schema"]);
}

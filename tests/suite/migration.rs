use proptest::prelude::*;
use serde_json::Value;

use crate::support::{Sandbox, assert_close, snapshot};
use crate::testing::seeded;

const SAMPLES: [(&str, &str); 5] = [
    (
        "block.yaml",
        "# Cave.\nversion: 1\ntables:\n- rolls: 2  # twice\n  id: bat\n  entries:\n  # common\n  - weight: 3\n    item: wing\n  - item: ~   # a miss\n    # rare enough\n    weight: 2\n\n  - item: \"#1 fang\"\n- id: rat\n  entries: [{item: null}, {item: tail, weight: 2}, {weight: 1}]\n",
    ),
    (
        "anchors.yaml",
        "tables:\n  - id: a\n    entries:\n      - &gem { item: gem, weight: 1 }  # shared\n      - { item: rock, weight: 3 }\n  - id: b\n    entries:\n      - *gem\n      - <<: *gem\n        item: opal\n",
    ),
    (
        "sections.toml",
        "# Cave.\n[[tables]]\nid = \"bat\"\nrolls = 2  # twice\n\n[[tables.entries]]\nitem = \"wing\"\nweight = 3  # common\n\n[[tables.entries]]  # a miss\nweight = 2\n\n[[tables.entries]]\nitem = \"fang\"\n[tables.entries.meta]\nart = 1\n",
    ),
    (
        "inline.toml",
        "rolls = 1\nentries = [\n  { item = \"wing\", weight = 3 },  # common\n  { weight = 1 },  # a miss\n]\n",
    ),
    (
        "pretty.json",
        "{\n  \"id\": \"bat\",\n  \"entries\": [\n    {\n      \"item\": \"wing\"\n    },\n    {\n      \"item\": null,\n      \"weight\": 2\n    }\n  ],\n  \"rolls\": 2\n}\n",
    ),
];

#[test]
fn every_layout_migrates_cleanly_and_only_once() {
    for (file, text) in SAMPLES {
        let mut shown = text.to_owned();
        for flag in ["", "--exact"] {
            let sandbox = Sandbox::with(file, text);
            let printed = sandbox.ok(&format!("migrate {file} {flag}"));
            assert_eq!(sandbox.read(file), text);
            sandbox.ok(&format!("migrate {file} {flag} --write"));
            sandbox.ok(&format!("check {file} --deny-warnings"));
            sandbox.ok(&format!("migrate {file} {flag} --from 1 --write")).says("Nothing to migrate");
            assert_eq!(sandbox.read(file), printed.out);
            shown += &format!(
                "\n======== migrate {flag}\n{}{}",
                printed.out,
                if file == "block.yaml" { &printed.err } else { "" }
            );
        }
        snapshot(&format!("migration_{}", file.replace('.', "_")), &shown);
    }
}

#[test]
fn byte_order_marks_line_ends_and_utf_16_survive() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 2] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for ((file, text), encode) in
        SAMPLES.into_iter().flat_map(|sample| encodings.map(|encode| (sample, encode)))
    {
        let plain = Sandbox::with(file, text).ok(&format!("migrate {file} --exact")).out;
        let sandbox = Sandbox::with(file, encode(text));
        sandbox.ok(&format!("migrate {file} --exact --write"));
        assert_eq!(sandbox.bytes(file), encode(&plain), "{file}");
    }
}

#[test]
fn one_bad_file_leaves_the_whole_folder_untouched() {
    for (bad, rule) in [
        ("entries: [{ item: a, weight: 0 }]", "zero-weights"),
        ("entries: [{ item: a, weight: 2 }, { item: b, chance_pct: 5 }]", "legacy-table"),
        ("entries: [{ item: a, weight: -1 }]", "schema"),
        ("entries: [{ item: a, weight: 1 }, { item: b, weight: 1e12 }]", "chance-too-small"),
    ] {
        let sandbox = Sandbox::with("old/good.yaml", SAMPLES[0].1);
        sandbox
            .write("old/bad.yaml", bad)
            .run("migrate old --write")
            .exits(1)
            .says(rule)
            .says("old/bad.yaml:1:");
        assert_eq!([sandbox.read("old/good.yaml"), sandbox.read("old/bad.yaml")], [SAMPLES[0].1, bad]);
    }
}

#[test]
fn entries_may_end_in_a_block_of_text() {
    let text = "tables:\n  - id: t\n    entries:\n      - item: ~\n        note: |\n          # gone\n      - item: a\n        weight: 3\n        note: |\n          hi\n    gold_max: 3\n";
    for flag in ["", "--exact"] {
        let sandbox = Sandbox::with("t.yaml", text);
        sandbox.ok(&format!("migrate t.yaml --write {flag}"));
        assert_close(&sandbox.json("stats t.yaml")["tables"]["t"]["items"]["a"]["chance_pct"], 75.0);
    }
}

#[test]
fn a_table_of_defaults_needs_to_be_called_version_1() {
    let sandbox = Sandbox::with("t.yaml", "entries: [{ item: a }, { item: b }, { item: c }, { item: d }]");
    sandbox.ok("migrate t.yaml").says("--from 1");
    sandbox.ok("migrate t.yaml --from 1").says("changed from 0 % to 31.64 %").says("`--exact` would keep it");
}

#[test]
fn a_table_that_says_version_2_is_never_taken_for_version_1() {
    const ENTRIES: &str = "entries: [{ item: a }, { item: b }]";
    for text in [format!("version: 2\n{ENTRIES}"), format!("version: 2\ntables: [{{ id: t, {ENTRIES} }}]")] {
        Sandbox::with("t.yaml", text).ok("migrate t.yaml --from 1").says("Nothing to migrate");
    }
}

#[test]
fn weights_that_a_patch_changes_migrate_only_exactly() {
    let patched = |patch: &str| {
        let text = format!(
            "params: [{{ id: fair }}]\npatches: [{{ id: p, when: fair, {patch} }}]\ntables:
- {{ id: t, entries: [{{ item: a, weight: 1 }}, {{ item: b }}] }}
- {{ id: heir, extends: t, entries: [{{ item: c }}] }}"
        );
        Sandbox::with("t.yaml", text)
    };
    for (patch, mean) in
        [("scale: [{ item: a, factor: 3 }]", 0.25), ("tables: [heir], remove: [{ item: a }]", 1.0)]
    {
        let sandbox = patched(patch);
        sandbox.run("migrate t.yaml --write").exits(1).says("patch `p`").says("t.yaml:4:");
        sandbox.ok("migrate t.yaml --write --exact");
        assert_close(
            &sandbox.json("stats t.yaml --given fair")["tables"]["heir"]["items"]["b"]["expected_count"],
            mean,
        );
    }
    patched("scale: [{ item: c, factor: 3 }]").ok("migrate t.yaml --write");
}

#[test]
fn only_the_aliases_of_what_is_edited_are_written_out() {
    let untouched = "- { id: c, entries: &c [{ item: q, chance_pct: 5 }] }
- { id: d, entries: *c }
- { id: e, entries: [&pair { item: r, count_max: 2 }, { <<: *pair, item: s }] }\n";
    let text = format!(
        "tables:\n{untouched}- {{ id: a, entries: [&x {{ item: x, weight: 1 }}, {{ item: y }}] }}
- {{ id: alone, entries: [*x] }}
- id: b
  entries:
  - <<: # as in a
      - *x
    count_max: 3\n"
    );
    let migrated = Sandbox::with("t.yaml", text).ok("migrate t.yaml").out;
    assert!(migrated.contains(untouched), "{migrated}");
    assert!(
        migrated.ends_with("  - # as in a\n    item: x\n    chance_pct: 100\n    count_max: 3\n"),
        "{migrated}"
    );
}

#[test]
fn a_table_may_open_with_every_key_that_goes() {
    for (keys, left) in
        [("rolls: 2\n  chance_pct: 25", "id: t"), ("chance_pct: 25\n  rolls: 2 # two", "# two\n  id: t")]
    {
        let sandbox =
            Sandbox::with("t.yaml", format!("tables:\n- {keys}\n  id: t\n  entries: [{{ item: a }}]\n"));
        let expected = format!("tables:\n- {left}\n  entries: [{{ item: a, chance_pct: 50 }}]\n");
        assert_eq!(sandbox.ok("migrate t.yaml").out, expected);
    }
}

#[test]
fn a_bare_null_becomes_the_empty_option() {
    for (file, text) in [
        ("t.yaml", "entries: [{ item: a, weight: 3 }, null]"),
        ("t.yaml", "entries:\n- item :\n  weight : 1\n- { item: a, weight: 3 }\n"),
        ("t.yaml", "entries:\n- ~\n- { item: a, weight: 3 }\n"),
        ("t.yaml", "entries:\n- # a miss\n- { item: a, weight: 3 }\n"),
        ("t.yaml", "entries:\n  - { item: a, weight: 3 }\n  -\ngold_max: 2\n"),
        ("t.json", r#"{ "entries": [null, { "item": "a", "weight": 3 }] }"#),
    ] {
        let sandbox = Sandbox::with(file, text);
        sandbox.ok(&format!("migrate {file} --exact --write"));
        sandbox.ok(&format!("check {file} --deny-warnings"));
        assert_close(
            &sandbox.json(&format!("stats {file}"))["tables"]["t"]["items"]["a"]["chance_pct"],
            75.0,
        );
    }
}

#[test]
fn a_note_that_goes_with_a_null_entry_is_remarked() {
    let sandbox = Sandbox::with("t.yaml", "entries: [{ item: a }, { weight: 3, note: misses }]");
    sandbox.ok("migrate t.yaml").says("null entry of `t` goes with its `note`");
    assert!(!sandbox.ok("migrate t.yaml --exact").err.contains("null entry"));
}

#[test]
fn an_output_that_names_a_folder_is_refused() {
    let sandbox = Sandbox::with("t.yaml", "entries: [{ item: a, weight: 3 }]");
    sandbox.run("migrate t.yaml -o new/").exits(2).says("cannot write");
    assert!(!sandbox.path("new").exists());
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn expected_counts_are_kept_and_exact_keeps_the_odds(entries in prop::collection::vec((0..4_usize, 1..500_u32, 1..4_u32), 1..7), rolls in 1..5_i32) {
        let names = ["a", "b", "c", "null"];
        let lines: String = entries.iter().map(|(item, weight, most)| format!("  - {{ item: {}, weight: {}, count_max: {most} }}\n", names[*item], f64::from(*weight) / 10.0)).collect();
        let sandbox = Sandbox::with("t.yaml", format!("rolls: {rolls}\nentries:\n{lines}"));
        let [plain, exact]: [Value; 2] = ["", "--exact"].map(|flag| {
            sandbox.ok(&format!("migrate t.yaml {flag} -o new/t.yaml"));
            sandbox.json("stats new")["tables"]["t"]["items"].take()
        });
        let total = f64::from(entries.iter().map(|entry| entry.1).sum::<u32>());
        for (item, name) in names[..3].iter().enumerate().filter(|(item, _)| entries.iter().any(|entry| entry.0 == *item)) {
            let own = || entries.iter().filter(|entry| entry.0 == item).map(|(_, weight, most)| (f64::from(*weight) / total, f64::from(1 + most) / 2.0));
            let mean = f64::from(rolls) * own().map(|(share, count)| share * count).sum::<f64>();
            prop_assert!((plain[name]["expected_count"].as_f64().unwrap() - mean).abs() < 1e-8);
            assert_close(&exact[name]["expected_count"], mean);
            assert_close(&exact[name]["chance_pct"], 100.0 * (1.0 - (1.0 - own().map(|(share, _)| share).sum::<f64>()).powi(rolls)));
        }
    }
}

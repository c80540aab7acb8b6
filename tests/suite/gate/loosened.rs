//! A change that switches its own checks off.

use super::{Edited, each, places};
use crate::support::Sandbox;

const WOLF: &str = "\
tables:
  - id: gems
    entries:
      - { item: opal, chance_pct: 0, allow: [never-drops] }
      - { item: ruby, chance_pct: 1 }
";

#[test]
fn an_allow_that_the_change_adds_is_shown() {
    let edited = Edited::new(WOLF, "pct: 1 ", "pct: 90 ");
    edited.0.edit("new.yaml", "    entries", "    allow: [max-change]\n    entries");
    edited.diff("--max-change 40").exits(0).says("table gems gains allow: [max-change]");
    edited.diff("--max-change 40 --format markdown").exits(0).says("table gems gains allow");
    assert_eq!(places(&edited.json(""), "loosened"), ["new.yaml:3"]);

    edited.0.ok("build old.yaml -o built");
    edited
        .0
        .ok("diff new.yaml --against built/content.lootb --max-change 40")
        .says("has allow: [max-change]");
}

#[test]
fn an_allow_is_known_by_its_entry_and_not_its_position() {
    let inserted = "    entries:\n      - { item: jade, chance_pct: 0, allow: [never-drops] }\n";
    assert_eq!(places(&Edited::new(WOLF, "    entries:\n", inserted).json(""), "loosened"), ["new.yaml:4"]);
}

#[test]
fn an_edited_table_allows_only_its_own_figures() {
    let text = format!("{WOLF}    allow: [max-change]\n  - {{ id: wolf, entries: [{{ table: gems }}] }}\n");
    let edited = Edited::new(&text, "pct: 1 ", "pct: 90 ");
    let report = edited.json("--max-change 40");
    assert!(each(&report, "diagnostics", "message")[0].starts_with("`tables.wolf.items.ruby"));
    assert!(places(&report, "loosened").is_empty());
    edited.0.edit("new.yaml", "id: wolf,", "id: wolf, allow: [max-change],");
    edited.diff("--max-change 40").exits(0);
}

#[test]
fn a_lowered_level_is_shown_and_a_raised_one_is_not() {
    let sandbox = Sandbox::with("content/gems.yaml", WOLF);
    sandbox.write("lootc.toml", "").commit().edit("content/gems.yaml", "pct: 1 ", "pct: 90 ");
    sandbox.write("lootc.toml", "[rules]\nmax-change = \"off\"\nnever-drops = \"error\"");
    let report = sandbox.json("diff --against HEAD --max-change 40");
    assert_eq!(each(&report, "loosened", "message"), ["[rules] lowers max-change from error to off"]);
}

#[test]
fn a_widened_or_deleted_expectation_is_shown() {
    let expectation = "{ stat: items.ruby.chance_pct, min: 0.5, max: 2 }";
    let text = format!("{WOLF}    expect: [{expectation}]\n");
    let loosened = |old, new| each(&Edited::new(&text, old, new).json(""), "loosened", "message").concat();
    assert!(loosened("max: 2", "max: 95").ends_with("min 0.5, max 2 → min 0.5, max 95"));
    assert!(loosened("min: 0.5, ", "").ends_with("→ max 2"));
    assert!(loosened(expectation, "").ends_with("→ none"));
    assert_eq!(loosened("max: 2", "max: 1.5"), "");
}

#[test]
fn an_expectation_at_other_values_does_not_stand_in_for_one_that_is_loosened() {
    let at_60 = "{ stat: items.a.chance_pct, max: 6, given: { level: 60 } }";
    let text = format!(
        "params: [{{ id: level, min: 1, max: 60 }}]
tables:
  - id: t
    entries: [{{ item: a, chance_pct: {{ formula: level / 10 }} }}]
    expect: [{{ stat: items.a.chance_pct, max: 1 }}, {at_60}]"
    );
    let loosened = |old, new| each(&Edited::new(&text, old, new).json(""), "loosened", "message").concat();
    assert!(loosened("max: 6,", "max: 600,").ends_with("given level=60: max 6 → max 600"));
    assert!(loosened(at_60, "").ends_with("given level=60: max 6 → none"));
    assert!(loosened("level: 60", "level: 1").ends_with("given level=60: max 6 → none"));
}

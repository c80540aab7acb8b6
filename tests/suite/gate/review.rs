//! A designer's commit, in a real git repository.

use serde_json::json;

use super::change;
use crate::support::{Sandbox, snapshot};

#[test]
fn an_edit_fails_the_gate_until_its_snapshot_is_approved() {
    let sandbox = Sandbox::example();
    sandbox.ok("snapshot --check");
    sandbox.ok("diff --against HEAD --max-change 0").says("No figure has moved");

    sandbox
        .edit(
            "content/forest.yaml",
            "item: ruby\n        chance_pct: 2",
            "item: ruby\n        chance_pct: 20",
        )
        .commit();
    sandbox.ok("check --deny-warnings");
    sandbox.run("snapshot --check").exits(1).says("snapshots/tables/barrow_king.txt");
    let failed = sandbox.run("diff --against HEAD~1 --max-change 50 --format markdown").exits(1);
    snapshot("diff", &format!("{}\n{}", sandbox.ok("diff --against HEAD~1").out, failed.out));
    let ruby = json!({ "stat": "tables.barrow_king.items.ruby.chance_pct", "before": 0.5, "after": 5.0, "through": ["tables.gems"] });
    assert_eq!(
        change(&sandbox.json("diff --against HEAD~1"), "tables.barrow_king.items.ruby.chance_pct"),
        &ruby
    );
    assert_eq!(sandbox.git("status --porcelain"), "");

    sandbox.ok("snapshot");
    sandbox.commit().ok("snapshot --check");
    sandbox.ok("diff --against HEAD~2 --max-change 900");
}

#[test]
fn every_kind_is_compared_against_a_build_or_a_folder() {
    let sandbox = Sandbox::example();
    sandbox.ok("build");
    sandbox.ok("convert -o old/all.yaml");
    for (file, old, new) in [
        ("profiles.toml", "max_pct = 1.2", "max_pct = 1.4"),
        ("summon.yaml", "hard_at: 10", "hard_at: 9"),
        ("shrine.yaml", "base: 20, ratio", "base: 21, ratio"),
        ("shrine.yaml", "fury, fortune]", "fury, fortune, herb]"),
        ("dice.yaml", "against: 12", "against: 13"),
        ("dice.yaml", "1d6 + 3 }", "1d8 + 2 }"),
        ("items.yaml", "value: 400", "value: 500"),
    ] {
        sandbox.edit(&format!("content/{file}"), old, new);
    }
    let report = sandbox.json("diff --against HEAD");
    for (stat, cause) in [
        ("tables.wolf.xp.mean", Some("profiles.default")),
        ("tables.summon.items.fox.chance_pct", Some("pity.rare_companion")),
        ("tables.gems.expected_value", Some("items.ruby")),
        ("curves.standard.values.1", None),
        ("tracks.might.costs[0]", Some("curves.standard")),
        ("offers.boon.seen_pct[0][0]", None),
        ("checks.lockpick.outcomes_pct.open", None),
        ("damage.soldier.attacks.knife.mean_hits", None),
    ] {
        assert!(
            cause.is_none_or(|cause| change(&report, stat)["through"] == json!([cause])),
            "{}",
            change(&report, stat)
        );
        assert_ne!(change(&report, stat)["before"], change(&report, stat)["after"]);
    }

    assert_eq!(sandbox.json("diff --against build/content.lootb")["changes"], report["changes"]);
    assert_eq!(sandbox.json("diff --against old"), report);
}

#[test]
fn changes_that_break_saves_fail_unless_allowed() {
    let sandbox = Sandbox::example();
    sandbox.edit("content/shrine.yaml", "id: stride", "id: pace").edit(
        "content/shrine.yaml",
        "atk, currency: ember, max_level: 5",
        "atk, currency: ember, max_level: 4",
    );
    sandbox
        .run("diff --against HEAD")
        .exits(1)
        .says("removed-id")
        .says("HEAD:content/shrine.yaml:10")
        .says("lowered-max-level");
    sandbox.ok("diff --against HEAD --allow-breaking").says("0 errors, 2 warnings");
}

#[test]
fn a_migration_commit_is_compared_by_its_exact_odds() {
    let sandbox =
        Sandbox::with("game/loot.yaml", "entries: [{ item: a, weight: 1 }, { item: b, weight: 1 }]");
    sandbox.commit().ok("migrate game --exact --write");
    sandbox.ok("diff game --against HEAD --max-change 0");
    sandbox.git("checkout -q .");
    sandbox.ok("migrate game --write");
    assert_eq!(change(&sandbox.json("diff game --against HEAD"), "tables.loot.empty_pct")["after"], 25.0);
    sandbox.run("diff game --against HEAD --max-change 20").exits(1);
}

#[test]
fn five_hundred_moved_tables_stay_readable() {
    let mobs: String = (0..500)
        .map(|mob| format!("  - {{ id: mob{mob}, entries: [{{ table: gems, chance_pct: 10 }}] }}\n"))
        .collect();
    let sandbox = Sandbox::with(
        "content/c.yaml",
        format!("tables:\n  - {{ id: gems, entries: [{{ item: ruby, chance_pct: 5 }}] }}\n{mobs}"),
    );
    sandbox.commit().edit("content/c.yaml", "chance_pct: 5 ", "chance_pct: 50 ");
    let comment = sandbox
        .run("diff --against HEAD --max-change 10 --format markdown")
        .exits(1)
        .says("through gems")
        .says("500 moved")
        .out;
    assert!(comment.lines().count() < 60, "{comment}");
}

#[test]
fn a_missing_revision_cannot_run_and_says_what_to_do() {
    let sandbox = Sandbox::example();
    sandbox.run("diff --against mian").exits(2).says("git fetch origin");
    sandbox.write("note.txt", "").commit().git("clone -q --no-local --depth 1 . shallow");
    sandbox
        .run("diff shallow/content --against HEAD~1")
        .exits(2)
        .says("shallow clone")
        .says("fetch-depth: 0");
}

//! Wherever the old side of a diff is kept, the gate reads it or fails.

use std::process::Command;

use crate::support::{Ran, Sandbox};

const WOLF: &str = "tables: [{ id: wolf, entries: [{ item: ruby, chance_pct: 1 }] }]\n";
const RAT: &str = "tables: [{ id: rat, entries: [{ item: tail }] }]\n";
const GATE: &str = "diff --against HEAD --max-change 40";

fn project() -> Sandbox {
    let sandbox = Sandbox::with("content/rat.yaml", RAT);
    sandbox.write("lootc.toml", "");
    sandbox
}

fn raise(sandbox: &Sandbox, path: &str) {
    sandbox.edit(path, "chance_pct: 1", "chance_pct: 90");
}

/// The gate is stopped by the figure itself, and not for being blind.
#[track_caller]
fn assert_sees_the_rise(sandbox: &Sandbox, gate: &str) {
    let report = sandbox.run(&format!("{gate} --allow-unread --format json")).exits(1).json();
    let changes = report["changes"].as_array().unwrap();
    let ruby = changes.iter().find(|change| change["stat"] == "tables.wolf.items.ruby.chance_pct").unwrap();
    assert_eq!((ruby["before"].as_f64(), ruby["after"].as_f64()), (Some(1.0), Some(90.0)));
}

#[track_caller]
fn assert_blind(sandbox: &Sandbox, cause: &str) {
    sandbox.run(GATE).exits(1).says(cause).says("--allow-unread");
    assert!(sandbox.ok(&format!("{GATE} --allow-unread --format markdown")).out.contains(cause));
    sandbox.ok("diff --against HEAD").says(cause);
}

fn with_submodule(part: &Sandbox) -> Sandbox {
    let sandbox = project();
    sandbox.commit();
    sandbox.git(&format!(
        "-c protocol.file.allow=always submodule -q add {} content/part",
        part.path("").display()
    ));
    sandbox.commit();
    sandbox
}

#[test]
fn a_submodule_is_read_at_the_commit_it_then_had() {
    let part = Sandbox::with("wolf.yaml", WOLF);
    let sandbox = with_submodule(part.commit());
    sandbox.ok(GATE);
    raise(&sandbox, "content/part/wolf.yaml");
    sandbox.git("-C content/part commit -qam raise");
    assert_sees_the_rise(&sandbox, GATE);
    sandbox.git("mv content/part content/moved");
    assert_sees_the_rise(&sandbox, GATE);
}

#[test]
fn a_submodule_commit_that_the_clone_lacks_fails_the_gate() {
    let part = Sandbox::with("wolf.yaml", WOLF);
    let sandbox = with_submodule(part.commit());
    sandbox.git(&format!("update-index --cacheinfo 160000,{},content/part", "1".repeat(40)));
    sandbox.git("commit -qm elsewhere");
    assert_blind(&sandbox, "submodule content/part");
}

#[cfg(unix)]
#[test]
fn links_are_followed_as_they_then_were() {
    use std::os::unix::fs::symlink;
    let sandbox = project();
    sandbox.write("easy/wolf.yaml", WOLF).write("hard/wolf.yaml", WOLF);
    raise(&sandbox, "hard/wolf.yaml");
    symlink("../easy", sandbox.path("content/linked")).unwrap();
    sandbox.commit().ok(GATE);
    std::fs::remove_file(sandbox.path("content/linked")).unwrap();
    symlink("../hard", sandbox.path("content/linked")).unwrap();
    assert_sees_the_rise(&sandbox, GATE);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_repository_fails_the_gate() {
    let elsewhere = Sandbox::with("wolf.yaml", WOLF);
    let sandbox = project();
    std::os::unix::fs::symlink(elsewhere.path(""), sandbox.path("content/linked")).unwrap();
    assert_blind(sandbox.commit(), "outside the repository");
}

#[test]
fn moved_content_is_found_by_its_ids() {
    let moves = [
        ("old/wolf.yaml", "content/wolf.yaml", "content"),
        ("drafts/w.yaml", "content/beasts/wolves.yaml", "content"),
        ("a/data/wolf.yaml", "b/data/wolf.yaml", "b/data"),
    ];
    for (from, to, asked) in moves {
        let sandbox = Sandbox::with(from, WOLF);
        sandbox.write("package.json", "{}").commit();
        std::fs::remove_dir_all(sandbox.path(from.split('/').next().unwrap())).unwrap();
        raise(sandbox.write(to, WOLF), to);
        assert_sees_the_rise(&sandbox, &format!("{GATE} {asked}"));
    }
}

#[test]
fn a_moved_project_is_read_under_its_own_settings_with_what_it_lost() {
    let sandbox = Sandbox::with("game/lootc.toml", "content = \"loot\"");
    sandbox
        .write("game/loot/wolf.yaml", WOLF)
        .write("game/loot/rat.yaml", RAT)
        .write("game/ui.json", "[1]")
        .commit();
    sandbox.git("mv game client");
    sandbox.ok(&format!("{GATE} client"));
    raise(&sandbox, "client/loot/wolf.yaml");
    assert_sees_the_rise(&sandbox, &format!("{GATE} client"));
    std::fs::remove_file(sandbox.path("client/loot/rat.yaml")).unwrap();
    sandbox.run("diff client --against HEAD").exits(1).says("HEAD:game/loot/rat.yaml");
}

#[test]
fn content_that_is_really_new_passes() {
    let sandbox = project();
    sandbox.write("notes/todo.yaml", "- buy milk").commit().git("rm -qr notes");
    sandbox.write("content/wolf.yaml", WOLF).ok(GATE);
}

#[test]
fn an_old_side_with_an_error_fails_the_gate_unless_it_has_all_its_figures() {
    let sandbox = project();
    sandbox.write("content/wolf.yaml", WOLF.replace("chance", "chanse")).commit();
    assert_blind(sandbox.write("content/wolf.yaml", WOLF), "content/wolf.yaml:1");

    sandbox.write("lootc.toml", "rules = [").commit();
    assert_blind(sandbox.write("lootc.toml", ""), "lootc.toml:1");

    let missed = WOLF.replace("entries", "expect: [{ stat: empty_pct, max: 1 }], entries");
    sandbox.write("content/wolf.yaml", missed).commit().write("content/wolf.yaml", WOLF).ok(GATE);
}

#[test]
fn a_name_that_is_a_folder_and_a_revision_is_refused() {
    let sandbox = project();
    sandbox.write("content/wolf.yaml", WOLF).commit().git("branch release");
    raise(&sandbox, "content/wolf.yaml");
    sandbox.write("release/wolf.yaml", sandbox.read("content/wolf.yaml"));
    sandbox.run("diff --against release").exits(2).says("`./release`").says("`release~0`");
    sandbox.ok("diff --against ./release --max-change 40");
    assert_sees_the_rise(&sandbox, "diff --against release~0 --max-change 40");
}

#[test]
fn a_large_file_that_cannot_be_had_fails_the_gate() {
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 70\n", "a".repeat(64));
    let sandbox = project();
    sandbox.write("content/wolf.yaml", pointer).commit();
    assert_blind(sandbox.write("content/wolf.yaml", WOLF), "Git LFS");
}

/// `.ci/run` installs git-lfs; without it there is nothing to try.
#[test]
fn a_large_file_is_read_through_git_lfs() {
    if Ran::of(Command::new("git").args(["lfs", "version"])).code != Some(0) {
        assert!(std::env::var_os("CI").is_none(), "git-lfs is not installed");
        return;
    }
    let sandbox = project();
    sandbox.commit().git("lfs install --local");
    sandbox.git("lfs track content/wolf.yaml");
    sandbox.write("content/wolf.yaml", WOLF).commit();
    assert!(sandbox.git("show HEAD:content/wolf.yaml").starts_with("version "));
    raise(&sandbox, "content/wolf.yaml");
    assert_sees_the_rise(&sandbox, GATE);
}

//! Published odds and approved snapshots go stale with the content.

use crate::support::Sandbox;

#[test]
fn a_published_disclosure_goes_stale_with_the_odds() {
    let sandbox = Sandbox::example();
    sandbox.ok("odds summon -o odds.html");
    sandbox.ok("odds summon --check odds.html");
    sandbox
        .edit("content/summon.yaml", "hard_at: 10", "hard_at: 11")
        .run("odds summon --check odds.html")
        .exits(1)
        .says("stale");
    sandbox.write(
        "thirds.yaml",
        "entries: [{ chance_pct: 0.00123456, one_of: [{ item: a }, { item: b }, { item: c }] }]",
    );
    sandbox
        .ok("odds thirds thirds.yaml")
        .says("0.0012346 %")
        .says("add up to 99.9999 %")
        .says("independent chance");
}

#[test]
fn a_file_outside_the_content_cannot_replace_the_projects_snapshots() {
    let sandbox = Sandbox::example();
    sandbox.write("draft.yaml", "entries: [{ item: a }]").run("snapshot draft.yaml").exits(2).says("--dir");
    sandbox.ok("snapshot content/forest.yaml");
    sandbox.ok("snapshot --check");
}

#[test]
fn a_deleted_definitions_snapshot_goes_and_other_files_stay() {
    let sandbox = Sandbox::with(
        "content/c.yaml",
        "tables: [{ id: a, entries: [{ item: x }] }, { id: A, entries: [{ item: x }] }, { id: ../b, entries: [{ item: x }] }]",
    );
    sandbox.run("snapshot --check").exits(1);
    sandbox.write("snapshots/tables/notes.txt", "mine").ok("snapshot");
    sandbox
        .write("snapshots/tables/a.txt", sandbox.read("snapshots/tables/a.txt").replace('\n', "\r\n"))
        .ok("snapshot --check");
    sandbox
        .write("content/c.yaml", "id: a\nentries: [{ item: x }]")
        .run("snapshot --check")
        .exits(1)
        .says("2 snapshots");
    sandbox.ok("snapshot");
    assert_eq!(
        crate::support::files_under(&sandbox.path("snapshots")),
        ["a", "notes"].map(|name| sandbox.path(format!("snapshots/tables/{name}.txt")))
    );
}

//! Whatever goes wrong, every file is whole: old or new.

use std::process::Stdio;

use crate::support::{Sandbox, files_under};

fn weighted(tables: usize) -> String {
    let tables: String = (0..tables)
        .map(|table| {
            format!("  - {{ id: t{table}, entries: [{{ item: a, weight: 3 }}, {{ item: null }}] }}\n")
        })
        .collect();
    format!("tables:\n{tables}")
}

#[test]
fn a_failed_build_leaves_the_last_one_alone() {
    let sandbox = Sandbox::with("content/c.yaml", "entries: [{ item: a }]");
    sandbox.ok("build");
    let built = sandbox.bytes("build/content.lootb");
    sandbox
        .write("content/c.yaml", "entries: [{ item: a, chance_pct: -1 }]")
        .run("build")
        .exits(1)
        .says("content/c.yaml:1:34");

    std::fs::remove_file(sandbox.path("build/stats.md")).unwrap();
    sandbox
        .write("build/stats.md/in-the-way", "")
        .write("content/c.yaml", "entries: [{ item: b }]")
        .run("build")
        .exits(2)
        .says("stats.md");
    assert_eq!(sandbox.bytes("build/content.lootb"), built);
    assert_eq!(files_under(&sandbox.path("build")).len(), 3);
}

#[test]
fn a_read_only_file_stops_a_migration_before_any_file_changes() {
    let sandbox = Sandbox::with("content/a.yaml", weighted(1));
    sandbox.write("content/b.yaml", "entries: [{ item: a, weight: 2 }]");
    let mut permissions = sandbox.path("content/b.yaml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("content/b.yaml"), permissions).unwrap();
    sandbox.run("migrate content --write").exits(2).says("read-only");
    assert_eq!(sandbox.read("content/a.yaml"), weighted(1));
}

#[test]
fn a_kill_while_writing_leaves_each_file_old_or_new() {
    let sandbox = Sandbox::new();
    let files: Vec<_> = (0..40)
        .map(|file| (format!("content/{file}.yaml"), weighted(5).replace("id: t", &format!("id: f{file}t"))))
        .collect();
    for (file, text) in &files {
        sandbox.write(file, text);
    }
    let mut child = sandbox.command("migrate content --write").stderr(Stdio::null()).spawn().unwrap();
    // The first file beyond the sources shows that writing has begun.
    while child.try_wait().unwrap().is_none()
        && sandbox.path("content").read_dir().unwrap().count() == files.len()
    {}
    child.kill().and_then(|()| child.wait()).unwrap();
    let left: Vec<_> = files.iter().map(|(file, _)| sandbox.read(file)).collect();
    sandbox.ok("migrate content --write");
    for ((file, old), left) in files.iter().zip(left) {
        assert!(left == *old || left == sandbox.read(file), "{left}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with("c.yaml", "entries: [{ item: a }]");
    let mut child = sandbox
        .command("roll c c.yaml --times 1000000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;
    use crate::support::Ran;

    /// Runs the command under a shell's `ulimit`, with the signal for an oversized file ignored.
    fn limited(sandbox: &Sandbox, limit: &str, arguments: &str) -> Ran {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
        Ran::of(
            std::process::Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_lootc")])
                .current_dir(sandbox.path("")),
        )
    }

    #[test]
    fn a_full_disk_changes_nothing_and_leaves_nothing() {
        let fixable = weighted(100).replace(", weight: 3", "");
        for (text, arguments) in [
            (weighted(100), "migrate content --write"),
            (fixable.clone(), "check --fix"),
            (fixable, "build -o content"),
        ] {
            let sandbox = Sandbox::with("content/c.yaml", &text);
            limited(&sandbox, "-f 1", arguments).exits(2).says("cannot write");
            assert_eq!((sandbox.read("content/c.yaml"), files_under(&sandbox.path("")).len()), (text, 1));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_alias_bomb_is_refused_within_a_gigabyte() {
        let aliases = format!(
            "entries: []\nnote: &a {}\nmeta: {{ a: [{}] }}",
            "x".repeat(1 << 20),
            "*a,".repeat(5_000)
        );
        limited(&Sandbox::with("c.yaml", aliases), "-v 1048576", "check c.yaml")
            .exits(1)
            .says("error[limit]");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_flat_file_of_tiny_values_is_refused_within_a_gigabyte() {
        let values = "1,".repeat(30 << 20);
        for (file, start) in [("c.yaml", "items: ["), ("c.json", "{ \"items\": ["), ("c.toml", "items = [")] {
            let sandbox = Sandbox::with(file, format!("{start}{values}1]"));
            limited(&sandbox, "-v 1048576", &format!("check {file}")).exits(1).says("limit of 250,000");
        }
    }

    #[test]
    fn links_and_permissions_survive_and_a_loop_is_walked_once() {
        let sandbox = Sandbox::with("real/c.yaml", weighted(1));
        std::fs::set_permissions(sandbox.path("real/c.yaml"), PermissionsExt::from_mode(0o640)).unwrap();
        std::fs::create_dir(sandbox.path("content")).unwrap();
        for (target, link) in
            [("../real/c.yaml", "a.yaml"), ("../real/c.yaml", "again.yaml"), (".", "loop"), ("self", "self")]
        {
            symlink(target, sandbox.path("content").join(link)).unwrap();
        }
        // This works only under root; for anyone else, the owner is already whoever writes.
        chown(sandbox.path("real/c.yaml"), Some(1234), None).ok();
        let owner = || sandbox.path("real/c.yaml").metadata().unwrap().uid();
        let first_owner = owner();
        sandbox.ok("migrate content --write");
        assert_eq!(owner(), first_owner);
        assert!(
            sandbox.path("content/a.yaml").is_symlink()
                && sandbox.read("real/c.yaml").contains("chance_pct: 75")
        );
        assert_eq!(sandbox.path("real/c.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o640);
        sandbox.run("build -o content/self").exits(2);
    }
}

//! CSV, TSV and workbooks as content.

mod context;
mod cures;
mod edits;
mod limits;
mod mappings;
mod plain;
mod rows;
mod workbooks;

use serde_json::Value;

use crate::support::{Sandbox, lootb};

const SHEET: &str = "content/drops.csv";

fn project(sheet: impl AsRef<[u8]>, settings: &str) -> Sandbox {
    let sandbox = Sandbox::with(SHEET, sheet);
    sandbox.write("lootc.toml", settings);
    sandbox
}

/// The project has no findings, and builds to the same bytes as these tables.
#[track_caller]
fn assert_means(sandbox: &Sandbox, tables: &str) {
    sandbox.ok("check --deny-warnings");
    sandbox.ok("build");
    let converted = || sandbox.ok("convert content").out;
    assert!(sandbox.bytes("build/content.lootb") == lootb(&format!("tables: [{tables}]")), "{}", converted());
}

fn diagnostics(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run("check --format json").json()["diagnostics"].as_array().unwrap().clone()
}

fn rules(sandbox: &Sandbox) -> Vec<String> {
    diagnostics(sandbox).iter().map(|found| found["rule"].as_str().unwrap().to_owned()).collect()
}

/// Adds every block that `check` prints to the end of `lootc.toml`.
#[track_caller]
fn paste(sandbox: &Sandbox) {
    let mut settings = sandbox.read("lootc.toml");
    let found = diagnostics(sandbox);
    let lines: Vec<_> = found.iter().filter_map(|it| it["settings"].as_array()).flatten().collect();
    assert!(!lines.is_empty(), "nothing to paste: {found:#?}");
    for line in lines {
        settings = format!("{settings}\n{}", line.as_str().unwrap());
    }
    sandbox.write("lootc.toml", settings);
}

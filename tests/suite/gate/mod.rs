//! `lootc diff`, and the other commands that gate a change.

mod approvals;
mod cases;
mod crowds;
mod edits;
mod limit;
mod loosened;
mod review;

use serde_json::Value;

use crate::support::{Ran, Sandbox};

/// A text before and after one replacement, as `old.yaml` and `new.yaml`.
struct Edited(Sandbox);

impl Edited {
    #[track_caller]
    fn new(text: &str, old: &str, new: &str) -> Self {
        let sandbox = Sandbox::with("old.yaml", text);
        sandbox.write("new.yaml", text).edit("new.yaml", old, new);
        Self(sandbox)
    }

    fn between(old: &str, new: &str) -> Self {
        Self::new(old, old, new)
    }

    fn diff(&self, flags: &str) -> Ran {
        self.0.run(&format!("diff new.yaml --against old.yaml {flags}"))
    }

    fn json(&self, flags: &str) -> Value {
        self.diff(&format!("--format json {flags}")).json()
    }
}

#[track_caller]
fn change<'v>(report: &'v Value, stat: &str) -> &'v Value {
    let changes = report["changes"].as_array().unwrap();
    changes
        .iter()
        .find(|change| change["stat"] == stat)
        .unwrap_or_else(|| panic!("{stat} is not in {report}"))
}

/// The text under one key of each element of one of a report's lists.
fn each<'v>(report: &'v Value, list: &str, key: &str) -> Vec<&'v str> {
    report[list].as_array().unwrap().iter().map(|element| element[key].as_str().unwrap_or_default()).collect()
}

/// Each element of one of a report's lists as `file:line`.
fn places(report: &Value, list: &str) -> Vec<String> {
    let place = |element: &Value| format!("{}:{}", element["file"].as_str().unwrap(), element["line"]);
    report[list].as_array().unwrap().iter().map(place).collect()
}

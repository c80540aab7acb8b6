//! Holds the Rust runtime to `vectors.json`, and the compiler to `content.lootb`.
//!
//! `LOOTC_BLESS=1` rewrites the compiled file and every `expect`. To add a step, write it without one.
#![cfg(feature = "compiler")]

mod machine;

use std::fs;
use std::path::{Path, PathBuf};

use lootc::Content;
use lootc::compiler::{Compiled, Source};
use serde_json::Value;

use crate::machine::Machine;

/// Each has content and vectors of its own.
const SETS: [&str; 2] = ["tests/vectors", "tests/vectors/context"];

fn path(set: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(set).join(name)
}

fn blessing() -> bool {
    std::env::var_os("LOOTC_BLESS").is_some_and(|value| value == "1")
}

fn compile(set: &str) -> Vec<u8> {
    let compiled = Compiled::new(vec![Source::new(
        "content.yaml",
        fs::read_to_string(path(set, "content.yaml")).unwrap(),
    )]);
    compiled.lootb().unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics()))
}

/// One step a line, so that a changed result is a one-line difference.
fn layout(vectors: &Value) -> String {
    let case = |case: &Value| {
        let steps: Vec<_> =
            case["steps"].as_array().unwrap().iter().map(|step| format!("      {step}")).collect();
        let (name, rng, seed, steps) = (&case["name"], &case["rng"], &case["seed"], steps.join(",\n"));
        format!("    {{\"name\": {name}, \"rng\": {rng}, \"seed\": {seed}, \"steps\": [\n{steps}\n    ]}}")
    };
    let cases: Vec<_> = vectors["cases"].as_array().unwrap().iter().map(case).collect();
    format!("{{\n  \"about\": {},\n  \"cases\": [\n{}\n  ]\n}}\n", vectors["about"], cases.join(",\n"))
}

#[test]
fn the_content_compiles_to_the_committed_bytes() {
    SETS.into_iter().for_each(check_bytes);
}

fn check_bytes(set: &str) {
    let bytes = compile(set);
    if blessing() {
        fs::write(path(set, "content.lootb"), &bytes).unwrap();
    }
    let same = bytes == fs::read(path(set, "content.lootb")).unwrap();
    assert!(same, "{set}/content.lootb is stale; if that is intended, run this test with LOOTC_BLESS=1");
}

#[test]
fn the_runtime_gives_every_expected_result() {
    SETS.into_iter().for_each(check_results);
}

fn check_results(set: &str) {
    let bytes = if blessing() { compile(set) } else { fs::read(path(set, "content.lootb")).unwrap() };
    let content = Content::load(&bytes).unwrap();
    let mut vectors: Value = serde_json::from_slice(&fs::read(path(set, "vectors.json")).unwrap()).unwrap();
    for case in vectors["cases"].as_array_mut().unwrap() {
        let name = case["name"].clone();
        let seed = case["seed"].as_str().unwrap().parse().unwrap();
        let mut machine = Machine::new(&content, case["rng"].as_str().unwrap(), seed);
        for step in case["steps"].as_array_mut().unwrap() {
            let result = machine.step(step);
            if blessing() {
                step["expect"] = result.clone();
            }
            assert_eq!(Some(&result), step.get("expect"), "in {name}: {step}");
        }
    }
    if blessing() {
        fs::write(path(set, "vectors.json"), layout(&vectors)).unwrap();
    }
}

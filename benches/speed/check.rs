//! A whole `check` beside two peers that do only a part of its work.

use std::fs;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::corpus;
use crate::measure::{best_of, lootc, verdict};

pub fn run() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = corpus::reference(scratch.path());
    let files = fs::read_dir(&folder).expect("the corpus").map(|file| fs::read_to_string(file?.path()));
    let texts: Vec<_> = files.collect::<Result<_, _>>().expect("the corpus is text");
    let ours = lootc(scratch.path(), &format!("check {}", folder.display()), 0);
    println!("{} files, {:.1} MB", texts.len(), texts.iter().map(String::len).sum::<usize>() as f64 / 1e6);
    println!(
        "lootc check: {:.3} s, {:.0} MB (under 300: {})",
        ours.seconds,
        ours.megabytes,
        verdict(ours.megabytes < 300.0)
    );

    // Into nothing, which is the least that serde_yaml can do.
    let parse = |text: &String| {
        serde::de::IgnoredAny::deserialize(serde_yaml::Deserializer::from_str(text)).expect("valid YAML");
    };
    let parsing = best_of(3, || texts.iter().for_each(parse));
    println!("serde_yaml, parse only, one thread: {parsing:.3} s, {:.1}× ours", parsing / ours.seconds);

    let mut ajv = Command::new("ajv");
    ajv.args([
        "validate",
        "--strict=false",
        "-s",
        concat!(env!("CARGO_MANIFEST_DIR"), "/schema/content.schema.json"),
        "-d",
    ]);
    ajv.arg(folder.join("*.yaml")).stdout(Stdio::null());
    if ajv.status().is_err() {
        return println!("ajv-cli: skipped, since `ajv` is not on PATH");
    }
    let validating = best_of(3, || assert!(ajv.status().is_ok_and(|status| status.success())));
    let ratio = validating / ours.seconds;
    println!(
        "ajv-cli, schema only: {validating:.3} s, {ratio:.1}× ours (at least 3: {})",
        verdict(ratio >= 3.0)
    );
}

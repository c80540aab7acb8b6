//! What `LootcContent.open` accepts and refuses.

use std::fs;

use lootc::Content;
use lootc::compiler::{Compiled, Source};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::project::{Project, in_repository};

// Positions from docs/format.md. The last three are in the first row of the directory.
const VERSION: usize = 8;
const SHA256: usize = 12;
const LENGTH: usize = 44;
const FEATURES: usize = 48;
const SECTIONS: usize = 52;
const OFFSET: usize = 60;
const ROWS: usize = 64;
const STRIDE: usize = 68;

/// With a checksum to match, so that the check behind it is reached.
fn with_word(file: &[u8], at: usize, word: u32) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    let checksum = Sha256::digest(&file[LENGTH..]);
    file[SHA256..LENGTH].copy_from_slice(&checksum);
    file
}

#[test]
fn missing_damaged_and_newer_files_are_refused() {
    let Some(project) = Project::new("damaged and newer files in GDScript").map(Project::with_addon) else {
        return;
    };
    let good = fs::read(in_repository("tests/vectors/content.lootb")).unwrap();
    let mut flipped = good.clone();
    *flipped.last_mut().unwrap() ^= 1;
    let files = [
        (Vec::new(), "not a .lootb file"),
        (b"tables: []\n".to_vec(), "not a .lootb file"),
        (good[..10].to_vec(), "it ends too early"),
        (good[..55].to_vec(), "it ends too early"),
        (good[..good.len() - 1].to_vec(), "its length is not the one in its header"),
        ([&good[..], b"\n"].concat(), "its length is not the one in its header"),
        (flipped, "the checksum does not match"),
        (with_word(&good, VERSION, 0), "format version 0"),
        (with_word(&good, VERSION, 2), "is in format 2"),
        (with_word(&good, VERSION, u32::MAX)[..12].to_vec(), "is in format 4294967295"),
        (with_word(&good, FEATURES, 1 << 31 | 1 << 17 | 1), "(bits 0x80020000)"),
        (with_word(&good, SECTIONS, u32::MAX), "it ends too early"),
        (with_word(&good, OFFSET, good.len() as u32), "it ends too early"),
        (with_word(&good, ROWS, u32::MAX), "it ends too early"),
        (with_word(&good, STRIDE, 48), "a section's rows are the wrong size"),
    ];
    let mut expected = vec![("res://missing.lootb".to_owned(), "cannot be read (File not found)")];
    for (index, (bytes, reason)) in files.into_iter().enumerate() {
        assert!(Content::load(&bytes).unwrap_err().to_string().contains(reason), "Rust: {reason}");
        project.write(&format!("{index}.lootb"), bytes);
        expected.push((format!("res://{index}.lootb"), reason));
    }

    let probed = project.probe("open.gd", &expected.iter().map(|(path, _)| path.as_str()).collect());
    assert_eq!(probed.errors.len(), expected.len(), "{:#?}", probed.errors);
    for (index, (path, reason)) in expected.iter().enumerate() {
        let message = probed.result[index].as_str().unwrap_or("it opened");
        assert!(message.starts_with(path) && message.contains(reason), "{path}: {message}");
        assert_eq!(probed.errors[index], format!("lootc: {message}"));
    }
}

#[test]
fn content_with_few_sections_opens_with_the_right_profile() {
    let Some(project) = Project::new("small files in GDScript").map(Project::with_addon) else { return };
    let hard = "{ id: hard, xp_band_min_pct: 0.5, xp_band_max_pct: 0.7 }";
    let sources = [
        ("plain", "entries: [{ item: pelt }]".to_owned()),
        ("only", format!("profiles: [{hard}]")),
        ("several", format!("profiles: [{hard}, {{ id: easy, xp_band_max_pct: 2 }}]")),
    ];
    for (name, text) in sources {
        project.write(name, Compiled::new(vec![Source::new("wolf.yaml", text)]).lootb().unwrap());
    }
    let probed = project.probe("open.gd", &json!(["missing", "plain", "only", "several"]));
    let opened = |band: [u32; 2], tables: u32| json!({ "xp_band": band, "tables": tables, "error": "" });
    let results: &[Value] = probed.result.as_array().unwrap();
    assert_eq!(results[1..], [opened([100, 100], 1), opened([50, 70], 0), opened([100, 100], 0)]);
}

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::Formatted;
use crate::cli::console;
use crate::cli::failure::Outcome;
use crate::cli::project::{load_compiled, read_compiled};
use crate::diagnostic::Source;
use crate::diagnostic::words::grouped;
use crate::emit::hexadecimal;
use crate::report::page::{Column, Page, row};
use crate::runtime::format::{FEATURES, SECTION_NAMES};

#[derive(clap::Args)]
pub struct Args {
    /// The compiled file
    #[arg(value_name = "FILE.lootb")]
    file: PathBuf,
    #[command(flatten)]
    output: Formatted,
}

#[derive(Serialize)]
struct Section {
    tag: String,
    name: &'static str,
    rows: u32,
    bytes: u64,
}

pub fn run(args: Args) -> Outcome {
    let bytes = read_compiled(&args.file)?;
    let content = load_compiled(&args.file, &bytes)?;
    let header = content.container.header;
    let hash = hexadecimal(&content.hash());
    let features: Vec<_> = FEATURES
        .into_iter()
        .enumerate()
        .filter(|(bit, _)| header.features.get() >> bit & 1 == 1)
        .map(|(_, name)| name)
        .collect();
    let sections = content.container.directory.iter().map(|place| Section {
        tag: String::from_utf8_lossy(&place.tag).into_owned(),
        name: SECTION_NAMES.iter().find(|(tag, _)| **tag == place.tag).map_or("unknown", |(_, name)| name),
        rows: place.rows.get(),
        bytes: u64::from(place.rows.get()) * u64::from(place.stride.get()),
    });
    let sections: Vec<_> = sections.collect();
    if args.output.is_json() {
        return console::json(
            &json!({ "version": header.version.get(), "hash": hash, "bytes": bytes.len(), "features": features, "sections": sections }),
        );
    }
    let mut page = Page::default();
    page.title(Source::name_of(&args.file));
    page.text(format!("format version {} · {} bytes", header.version, grouped(bytes.len())));
    page.text(format!("content hash {hash}"));
    page.text(format!(
        "features needed: {}",
        if features.is_empty() { "none".to_owned() } else { features.join(", ") }
    ));
    page.grid(
        [Column::text("section"), Column::text("holds"), Column::number("rows"), Column::number("bytes")],
        sections
            .iter()
            .map(|section| row![&section.tag, section.name, grouped(section.rows), grouped(section.bytes)]),
    );
    console::page(&page)
}

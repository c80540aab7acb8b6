//! `content.json`, for engines with no loader: the catalog as it ships, with the designers' `meta`.

use std::io::{self, Write};

use serde::Serialize;

use super::{Output, hexadecimal};
use crate::model::catalog::Catalog;
use crate::runtime::format::VERSION;

pub const FILE_NAME: &str = "content.json";

#[derive(Serialize)]
struct Export<'c> {
    format: u32,
    /// That of `content.lootb`.
    hash: String,
    #[serde(flatten)]
    catalog: &'c Catalog,
}

pub fn export(catalog: &Catalog, hash: &[u8]) -> Output {
    Output::new(FILE_NAME, pretty(&Export { format: VERSION, hash: hexadecimal(hash), catalog }))
}

/// Writes what [`pretty`] returns, without holding it in memory.
pub fn write_pretty(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    out.write_all(b"\n")
}

pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is text or a number") + "\n"
}

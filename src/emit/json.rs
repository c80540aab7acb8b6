//! `content.json`, for engines with no loader: the catalog as it ships, with the designers' `meta`.

use serde::Serialize;

use super::{Output, hexadecimal};
use crate::model::catalog::Catalog;
use crate::runtime::format::VERSION;

#[derive(Serialize)]
struct Export<'c> {
    format: u32,
    /// That of `content.lootb`.
    hash: String,
    #[serde(flatten)]
    catalog: &'c Catalog,
}

pub fn export(catalog: &Catalog, hash: &[u8]) -> Output {
    Output::new("content.json", pretty(&Export { format: VERSION, hash: hexadecimal(hash), catalog }))
}

pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is text or a number") + "\n"
}

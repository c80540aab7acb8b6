//! `content.lootb`. Rows follow the catalog's order, so the same content gives the same bytes.

mod container;
mod dice;
mod items;
mod params;
mod pity;
mod pool;
mod scenarios;
mod tables;
mod tracks;
mod writer;

use self::writer::Writer;
use crate::model::catalog::Catalog;

/// Tables ship as their templates, so the catalog's own values of the parameters make no difference.
pub fn compile(catalog: &Catalog) -> Vec<u8> {
    // The order of these decides that of the text, and so the content's hash.
    let mut writer = Writer::new(catalog);
    writer.items();
    writer.tables();
    writer.profiles();
    writer.pity();
    writer.curves();
    writer.tracks();
    writer.scenarios();
    writer.offers();
    writer.checks();
    writer.damage();
    writer.params();
    writer.constants();
    writer.patches();
    writer.goals();
    container::assemble(writer.rows)
}

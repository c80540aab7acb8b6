//! Migration, fixes and tuning as edits to a file's text, so that everything else in it survives.
//! Every result is parsed again and compared with what the edits should give before it is accepted.

mod aliases;
mod apply;
mod batch;
mod cell_text;
pub mod convert;
mod delete;
pub mod fix;
mod godot;
pub mod migrate;
pub mod obstacles;
mod patched;
mod refusal;
mod sheet;
mod splice;
mod structured;
mod wrap;
mod write;

pub use self::apply::{apply, misreadings};

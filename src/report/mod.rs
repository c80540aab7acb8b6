//! Findings and figures for people and for CI. Figures become a [`page::Page`], which is rendered
//! for a terminal, as Markdown or as HTML; users' text is escaped there and nowhere else.

pub mod audit;
pub mod changes;
pub mod digest;
pub mod disclosure;
pub mod findings;
pub mod migration;
pub mod page;
pub mod pages;
pub mod preview;
pub mod rules;
pub mod simulation;
pub mod site;
pub mod snapshot;
mod style;

pub use style::{Style, one_in};

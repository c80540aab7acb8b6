//! The thing that a player does again and again.

use super::yields::Yield;
use crate::model::Id;
use crate::probability::Copies;
use crate::runtime::bonus::Bonus;

pub enum Trial<'a> {
    /// One roll of a table.
    Roll { table: &'a Id, bonus: Bonus },
    /// One run of a scenario.
    Run { sources: Vec<Source<'a>>, bonus: Bonus },
}

pub struct Source<'a> {
    pub table: Option<&'a Id>,
    /// What one go pays apart from the table's drops.
    pub pay: Yield,
    pub times: Copies,
}

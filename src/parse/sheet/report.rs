//! One sheet's findings, and the settings that would settle them.

use std::ops::Range;

use super::grid::Cell;
use crate::diagnostic::{FileId, Finding, Place, RuleId};
use crate::model::settings::sheets::{BlankChance, ChanceUnit, DecimalMark};

/// A change to the sheet's `[[sheets]]` block.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Work out `columns` and `ignore` from the header.
    Columns,
    Ignore(String),
    Chances(ChanceUnit),
    BlankChance(BlankChance),
    Decimal(DecimalMark),
    SkipRow(String),
    Encoding,
    Skip,
}

pub struct Report {
    file: FileId,
    pub findings: Vec<Finding>,
    /// Each with the position of the first finding that it settles.
    pub remedies: Vec<(usize, Remedy)>,
}

impl Report {
    /// Past this, a sheet's findings all have one cause, and only cost memory.
    const MAX_FINDINGS: usize = 1000;

    pub fn new(file: FileId) -> Self {
        Self { file, findings: Vec::new(), remedies: Vec::new() }
    }

    /// Something that bears on the odds was not understood.
    pub fn doubt(&mut self, rule: RuleId, span: &Range<usize>, message: String, help: &str) -> &mut Self {
        let finding = Finding::new(rule, Place::bytes(self.file, span.clone()), message, help);
        self.add(finding.barring_edits())
    }

    /// Something that leaves the file safe to edit.
    pub fn remark(&mut self, rule: RuleId, span: &Range<usize>, message: String, help: &str) -> &mut Self {
        self.add(Finding::new(rule, Place::bytes(self.file, span.clone()), message, help))
    }

    /// A cell is read as an item, but looks like something else.
    pub fn doubt_item(&mut self, cell: &Cell, message: String, help: &str) -> &mut Self {
        let place = Place::bytes(self.file, cell.span.clone());
        let finding = Finding::new(RuleId::UnreadOdds, place, message, help);
        self.add(Finding { unless_item: Some(cell.shown().into()), ..finding })
    }

    /// Says what settles the last finding.
    pub fn settled_by(&mut self, remedy: Remedy) {
        if self.remedies.iter().all(|(_, known)| *known != remedy) {
            self.remedies.push((self.findings.len() - 1, remedy));
        }
    }

    fn add(&mut self, finding: Finding) -> &mut Self {
        // A flood of one kind must not hide another.
        let is_new_kind = || self.findings.iter().rev().all(|known| known.rule != finding.rule);
        if self.findings.len() < Self::MAX_FINDINGS || is_new_kind() {
            self.findings.push(finding);
        }
        self
    }
}

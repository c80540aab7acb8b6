//! A table as its rows come in, which need not be next to each other.

use std::ops::Range;

use indexmap::IndexMap;

use super::draft::{Draft, Members, has_key};
use super::report::Report;
use crate::diagnostic::RuleId;
use crate::model::Id;
use crate::tree::Value;

/// The fields of a table or a group, which any of its rows may give.
#[derive(Default)]
pub struct SharedFields(Members);

impl SharedFields {
    /// `owner` is the table or group, as a sentence names it.
    pub fn merge(&mut self, fields: Members, owner: impl Fn() -> String, report: &mut Report) {
        for (key, draft) in fields {
            match self.0.iter().find(|(known, _)| *known == key) {
                None => self.0.push((key, draft)),
                Some((_, earlier)) if earlier.has_same_value(&draft) => {}
                Some(_) => {
                    let message = format!("{} has another `{key}` in an earlier row", owner());
                    let help = "make them agree, or leave this cell blank";
                    report.doubt(RuleId::DuplicateKey, &draft.span, message, help);
                }
            }
        }
    }
}

/// The rows that are the options of one pick.
pub struct Group {
    /// How many entries outside groups come before it.
    position: usize,
    span: Range<usize>,
    pub fields: SharedFields,
    pub options: Vec<Draft>,
}

pub struct GatheredTable {
    pub id: Draft,
    first_row: Range<usize>,
    pub fields: SharedFields,
    pub entries: Vec<Draft>,
    groups: IndexMap<Id, Group>,
    /// Some row could not be read, and has been reported.
    pub lost_rows: bool,
}

impl GatheredTable {
    pub fn new(id: Draft, first_row: &Range<usize>) -> Self {
        Self {
            id,
            first_row: first_row.clone(),
            fields: SharedFields::default(),
            entries: Vec::new(),
            groups: IndexMap::new(),
            lost_rows: false,
        }
    }

    pub fn group(&mut self, name: &Id, span: &Range<usize>) -> &mut Group {
        self.groups.entry(name.clone()).or_insert_with(|| Group {
            position: self.entries.len(),
            span: span.clone(),
            fields: SharedFields::default(),
            options: Vec::new(),
        })
    }

    /// A sheet of weights says version 1 even where every cell leaves its weight at the default.
    pub fn finish(self, sheet_is_weighted: bool) -> Draft {
        let mut members = vec![("id", self.id)];
        members.extend(self.fields.0);
        if sheet_is_weighted && !self.entries.is_empty() && !has_key(&members, "version") {
            members.push(("version", Draft::implied(Value::Int(1), &self.first_row)));
        }
        if self.lost_rows {
            // That it looks empty is no second mistake.
            let rules = Value::List(vec![Value::text(RuleId::EmptyTable.name())]);
            members.push(("allow", Draft::implied(rules, &self.first_row)));
        }
        let mut entries = Vec::with_capacity(self.entries.len() + self.groups.len());
        let mut ungrouped = self.entries.into_iter();
        let mut placed = 0;
        for group in self.groups.into_values() {
            entries.extend(ungrouped.by_ref().take(group.position - placed));
            placed = group.position;
            let mut pick = group.fields.0;
            pick.push(("one_of", Draft::list(group.options, &group.span)));
            entries.push(Draft::map(pick, &group.span));
        }
        entries.extend(ungrouped);
        members.push(("entries", Draft::list(entries, &self.first_row)));
        Draft::map(members, &self.first_row)
    }
}

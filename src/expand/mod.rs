//! Tables as written to the entries that they stand for. Each entry keeps where it was written, so that
//! later phases need not know the shape of the source.

use crate::diagnostic::{Cursor, Place};
use crate::model::authored::{self, Written};

pub struct Entry<'w> {
    pub origin: Origin<'w>,
    pub form: Form<'w>,
}

#[derive(Clone, Copy)]
pub enum Form<'w> {
    Written(&'w authored::Entry),
    /// All of a weighted version 1 table, as the one pick that `migrate --exact` would write.
    Wheel(&'w authored::Table),
}

/// Where an entry was written.
#[derive(Clone, Copy)]
pub struct Origin<'w> {
    pub table: &'w Place,
    /// Its position among that table's entries; `None` when it stands for them all.
    pub position: Option<usize>,
}

impl Origin<'_> {
    pub fn visit<T>(self, visit: impl FnOnce(&Cursor<'_>) -> T) -> T {
        let table = Cursor::At(self.table);
        match self.position {
            Some(position) => visit(&table.nth("entries", position)),
            None => visit(&table),
        }
    }

    /// The text that decides how often the entry gives something.
    pub fn place(self) -> Place {
        self.visit(|at| if self.position.is_some() { at.place() } else { at.value_of("rolls") })
    }
}

/// In step with the entries of the resolved table.
pub fn entries(table: &Written<authored::Table>) -> Vec<Entry<'_>> {
    let origin = |position| Origin { table: &table.place, position };
    let body = &*table.body;
    if body.is_legacy() && !body.is_mixed() && !body.entries.is_empty() {
        return vec![Entry { origin: origin(None), form: Form::Wheel(body) }];
    }
    let written = body.entries.iter().enumerate();
    written
        .map(|(position, entry)| Entry { origin: origin(Some(position)), form: Form::Written(entry) })
        .collect()
}

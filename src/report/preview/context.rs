//! Parameters and patches.

use crate::diagnostic::words::{counted, listed};
use crate::model::catalog::{Param, Patch};
use crate::report::page::Page;
use crate::report::style::Style;

pub fn param(page: &mut Page, param: &Param) {
    let values = param.domain.describe().replace('`', "");
    page.text(format!("{values} · default {}", param.domain.spell(param.default)));
}

pub fn patch(page: &mut Page, patch: &Patch, style: Style) {
    let when = patch
        .when
        .as_ref()
        .map_or("always in force".to_owned(), |when| format!("in force when {}", when.text));
    page.text(format!("{when} · applies to {}", counted(patch.tables.len(), "table")));
    if style == Style::Full && !patch.tables.is_empty() {
        page.text(listed(patch.tables.iter().map(ToString::to_string), "and"));
    }
}

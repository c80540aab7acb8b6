//! Which `[[sheets]]` block a sheet is read by, and mistakes in the blocks themselves.

use std::path::{Component, Path, PathBuf};

use super::fields::{Scope, Subject};
use super::header::SLOT_MARK;
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Source, closest};
use crate::model::settings::SettingError;
use crate::model::settings::sheets::SheetMapping;

/// A sheet, as `files` and `sheet` see it.
pub struct Address<'a> {
    /// From the folder of `lootc.toml`.
    pub path: PathBuf,
    /// `None` unless the file is a workbook.
    pub sheet: Option<&'a str>,
}

impl<'a> Address<'a> {
    pub fn new(path: &Path, root: &Path, sheet: Option<&'a str>) -> Self {
        let shared = path.components().zip(root.components()).take_while(|(ours, its)| ours == its).count();
        let up = root.components().skip(shared).map(|_| Component::ParentDir);
        let down = path.components().skip(shared);
        let named = down.filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir));
        Self { path: up.chain(named).collect(), sheet }
    }

    pub fn is_in_files(&self, mapping: &SheetMapping) -> bool {
        mapping.files.as_ref().is_none_or(|files| files.matches(&self.path))
    }

    pub fn is_matched_by(&self, mapping: &SheetMapping) -> bool {
        let is_sheet =
            |name: &String| self.sheet.is_some_and(|own| own.to_lowercase() == name.to_lowercase());
        self.is_in_files(mapping) && mapping.sheet.as_ref().is_none_or(is_sheet)
    }

    /// Whether the block's `files` names this file and no other.
    pub fn is_only_file_of(&self, mapping: &SheetMapping) -> bool {
        let own = self.pattern();
        let is_own = |written: &str| written.trim_start_matches('/') == own.trim_start_matches('/');
        mapping.files.as_ref().is_some_and(|files| matches!(&files.written[..], [only] if is_own(only)))
    }

    /// Whether the block is for this sheet and no other.
    pub fn is_only_match_of(&self, mapping: &SheetMapping) -> bool {
        self.is_only_file_of(mapping) && mapping.sheet.as_deref() == self.sheet
    }

    /// The pattern that matches this file alone.
    pub fn pattern(&self) -> String {
        let name = Source::name_of(&self.path);
        let needs_anchor = !name.contains('/') || name.starts_with(['#', '!']);
        let mut pattern = String::from(if needs_anchor { "/" } else { "" });
        for letter in name.chars() {
            if "*?[]{}\\".contains(letter) {
                pattern.push('\\');
            }
            pattern.push(letter);
        }
        pattern
    }
}

pub fn check_mappings(mappings: &[SheetMapping]) -> Result<(), SettingError> {
    for mapping in mappings {
        if mapping.weights.is_some() {
            let message = "`weights` is a top-level key, but here it falls inside a `[[sheets]]` block";
            return Err(mistake("weights", message.into(), "move this line to the top of the file"));
        }
        for (name, title) in &mapping.columns {
            check_column(name, title, mapping)?;
        }
    }
    Ok(())
}

fn mistake(near: &str, message: String, help: &str) -> SettingError {
    SettingError { near: near.into(), message, help: help.into() }
}

fn check_column(name: &str, title: &str, mapping: &SheetMapping) -> Result<(), SettingError> {
    let Some(field) = Subject::Tables.field(name).or(Subject::Items.field(name)) else {
        return Err(mistake(name, format!("a sheet has no field {}", quoted(name)), &field_help(name)));
    };
    let others = || mapping.columns.iter().filter(|(other, _)| *other != name);
    let is_of_items = |name: &str| Subject::owning(name) == Some(Subject::Items);
    let is_wide_reward =
        |name: &str| mapping.columns.get(name).is_some_and(|title| title.contains(SLOT_MARK));
    let slot_marks = title.matches(SLOT_MARK).count();
    let (message, help) = if title.trim().is_empty() {
        (format!("`{name}` names no column"), "write its header, or list a column under `ignore`")
    } else if let Some((other, _)) = others().find(|(_, other_title)| *other_title == title) {
        let message = format!("`{name}` and `{other}` are both read from {}", quoted(title));
        (message, "a column holds one field; `count` stands for both `count_min` and `count_max`")
    } else if is_of_items(name) && others().any(|(other, _)| Subject::owning(other) == Some(Subject::Tables))
    {
        let message = format!("`{name}` is a field of items, but this block also maps those of tables");
        (message, "the column that names a table is `table`, and the one that names what drops is `item`")
    } else if slot_marks > 1 {
        (format!("{} has `{{n}}` twice", quoted(title)), "write it once")
    } else if slot_marks == 1 && (field.scope == Scope::Table || is_of_items(name)) {
        (format!("`{name}` is not a field of an entry, so it has no slots"), "name one column")
    } else if slot_marks == 1 && !is_wide_reward("item") && !is_wide_reward("nested_table") {
        (format!("`{name}` has slots, but `item` does not"), "map `item` too, as in `item = \"item{n}\"`")
    } else {
        return Ok(());
    };
    Err(mistake(title, message, help))
}

fn field_help(typed: &str) -> String {
    let names = |subject: Subject| subject.fields().iter().map(|field| field.name);
    let aliased = Subject::Tables.field_titled(typed).map(|field| field.name);
    match aliased.or_else(|| closest(typed, names(Subject::Tables).chain(names(Subject::Items)))) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!(
            "lootc's field goes on the left and your header on the right; the fields of tables are {}",
            listed(names(Subject::Tables).map(quoted), "and")
        ),
    }
}

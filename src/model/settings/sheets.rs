//! The `[[sheets]]` settings.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use indexmap::IndexMap;
use serde::Deserialize;

use super::{OneOrMany, Weights};
use crate::diagnostic::words::quoted;
use crate::tree::Value;

/// How some of a project's spreadsheets spell what lootc reads.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetMapping {
    pub files: Option<FilePatterns>,
    pub sheet: Option<String>,
    /// The sheet is not content.
    pub skip: bool,
    /// The header of each of lootc's fields. `{n}` in one stands for a slot's number.
    pub columns: IndexMap<String, String>,
    /// Headers of columns that do not matter.
    pub ignore: Vec<String>,
    pub chances: Option<ChanceUnit>,
    pub blank_chance: Option<BlankChance>,
    pub decimal: Option<DecimalMark>,
    /// Item cells that mean no item.
    pub nothing: Vec<CellText>,
    /// Cells that mark their row as not data.
    pub skip_rows: Vec<CellText>,
    /// Whether `#` and `//` start a comment. By default they do.
    pub comments: Option<bool>,
    pub encoding: Option<NamedEncoding>,
    /// A top-level key, which TOML puts here when it is pasted at the end of the file.
    pub weights: Option<Weights>,
}

/// Patterns as in `.gitignore`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "OneOrMany")]
pub struct FilePatterns {
    pub written: Vec<String>,
    matcher: Gitignore,
}

impl FilePatterns {
    /// `path` is relative to the folder of `lootc.toml`.
    pub fn matches(&self, path: &Path) -> bool {
        self.matcher.matched_path_or_any_parents(path, false).is_ignore()
    }
}

impl PartialEq for FilePatterns {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl TryFrom<OneOrMany> for FilePatterns {
    type Error = ignore::Error;

    fn try_from(patterns: OneOrMany) -> Result<Self, Self::Error> {
        let mut builder = GitignoreBuilder::new(".");
        for pattern in patterns.as_slice() {
            let anchored = pattern.strip_prefix('.').filter(|rest| rest.starts_with('/'));
            builder.add_line(None, anchored.unwrap_or(pattern))?;
        }
        Ok(Self { written: patterns.as_slice().to_vec(), matcher: builder.build()? })
    }
}

/// What a bare number in a column of chances means.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub enum ChanceUnit {
    /// Holds the number that means certain.
    OutOf(f64),
    /// 128 is one in 128.
    OneIn,
}

impl ChanceUnit {
    pub const PERCENT: Self = Self::OutOf(100.0);
    pub const FRACTION: Self = Self::OutOf(1.0);

    /// The places by which the decimal point moves to make a percentage, if that is all it takes.
    pub fn places_to_percent(self) -> Option<i32> {
        (0..=15).find(|&power| self == Self::OutOf(10_u64.pow(power) as f64)).map(|power| 2 - power as i32)
    }
}

impl TryFrom<Value> for ChanceUnit {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        const EXPECTED: &str =
            "expected \"percent\", \"fraction\", \"one_in\", or the number that means certain, such as 1000";
        match (value.as_text(), value.as_number()) {
            (Some("percent"), _) => Ok(Self::PERCENT),
            (Some("fraction"), _) => Ok(Self::FRACTION),
            (Some("one_in"), _) => Ok(Self::OneIn),
            (_, Some(certain)) if certain > 0.0 && certain.is_finite() => Ok(Self::OutOf(certain)),
            _ => Err(EXPECTED),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlankChance {
    Certain,
    /// The entry is left out.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// What a cell holds. A number needs no quotes.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct CellText(pub String);

impl CellText {
    pub fn is(&self, cell: &str) -> bool {
        self.0.eq_ignore_ascii_case(cell)
    }
}

impl TryFrom<Value> for CellText {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Text(text) => Ok(Self(text.trim().to_owned())),
            Value::Int(number) => Ok(Self(number.to_string())),
            _ => Err("expected a cell's text in quotes"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct NamedEncoding(pub &'static encoding_rs::Encoding);

impl TryFrom<String> for NamedEncoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, Self::Error> {
        let examples = "`windows-1251`, `shift_jis`, `gbk` and `euc-kr`";
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| format!("there is no encoding {}; some labels are {examples}", quoted(&label)))
    }
}

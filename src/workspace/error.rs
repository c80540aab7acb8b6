use std::fmt;
use std::ops::Range;
use std::path::Path;

use crate::diagnostic::{Lines, Source};

/// Why a workspace could not be read at all: a mistake in `lootc.toml`, or a path that cannot be opened.
/// Mistakes in content are findings instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkspaceError {
    /// What is wrong, and where.
    pub message: String,
    /// How to fix it. It may be empty.
    pub help: String,
    pub(crate) in_settings: Option<Box<SettingsMistake>>,
}

/// A mistake at some place in `lootc.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsMistake {
    /// All of the file.
    pub text: String,
    pub span: Range<usize>,
    /// The message, without the place.
    pub problem: String,
}

impl WorkspaceError {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), in_settings: None }
    }

    pub(super) fn in_settings(file: &str, mistake: SettingsMistake, help: &str) -> Self {
        let place = Lines::new(&mistake.text).locate(file, mistake.span.clone());
        let message = format!("{file}:{}:{}: {}", place.line, place.column, mistake.problem);
        Self { message, help: help.into(), in_settings: Some(Box::new(mistake)) }
    }

    /// `verb` is such as "read".
    pub(super) fn io(verb: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::new(format!("cannot {verb} {}: {error}", Source::name_of(path)), "")
    }
}

impl fmt::Display for WorkspaceError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for WorkspaceError {}

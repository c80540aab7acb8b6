use std::path::{Path, PathBuf};

use super::error::WorkspaceError;
use crate::diagnostic::Source;
use crate::files::{FileSystem, WorkingFolder};

/// Files, by the paths that a user would type.
#[derive(Clone, Copy)]
pub struct View<'v> {
    pub files: &'v dyn FileSystem,
    pub here: &'v WorkingFolder,
}

impl View<'_> {
    pub fn read(self, path: &Path) -> Result<Source, WorkspaceError> {
        let bytes = self.files.read(&self.here.absolute(path));
        bytes.map(|bytes| Source::new(path, bytes)).map_err(|error| WorkspaceError::io("read", path, error))
    }

    pub fn exists(self, path: &Path) -> bool {
        self.files.exists(&self.here.absolute(path))
    }

    /// One name for a file, however it was reached.
    pub fn real_path(self, path: &Path) -> PathBuf {
        self.files.real_path(&self.here.absolute(path))
    }
}

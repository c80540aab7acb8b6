//! What it takes to follow files that an editor and other programs are changing.

use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use super::{ConfigChoice, Snapshot, Workspace, WorkspaceError};
use crate::diagnostic::{FileId, Source};
use crate::parse::SyntaxError;

impl Workspace {
    /// Has a file, or all of a folder, read again by the next snapshot. It may have come or gone. What was
    /// given to [`set_file`](Self::set_file) still stands in its place.
    pub fn reload(&mut self, path: impl AsRef<Path>) {
        let real = self.view().real_path(path.as_ref());
        self.changed.extend(self.ids.keys().filter(|known| known.starts_with(&real)).cloned());
        self.changed.insert(real);
    }

    /// Undoes `set_file` or `remove_file`.
    pub(crate) fn revert_file(&mut self, path: &Path) {
        let whole = self.here.absolute(path);
        Arc::make_mut(&mut self.files).revert(&whole);
        self.reload(path);
    }

    /// Of a file that some snapshot has held.
    pub(crate) fn file_id(&self, path: &Path) -> Option<FileId> {
        self.ids.get(&self.view().real_path(path)).copied()
    }

    /// Why this text could not be read, if it were the file's.
    pub(crate) fn syntax_error(&self, file: FileId, source: &Source) -> Option<SyntaxError> {
        self.inputs.reader_of(file, source).decode().err()
    }

    /// A snapshot that passes over `lootc.toml`, for while that has a mistake. The next one reads it again.
    pub(crate) fn snapshot_under(&mut self, config: Config) -> Result<Snapshot, WorkspaceError> {
        let usual = std::mem::replace(&mut self.config_choice, ConfigChoice::Given(config));
        let snapshot = self.snapshot();
        self.config_choice = usual;
        self.layout = None;
        snapshot
    }
}

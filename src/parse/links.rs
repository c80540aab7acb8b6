use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Source;

/// Supplies the files that a Godot resource points at.
pub trait Links: Send + Sync {
    fn read(&self, path: &Path) -> Option<Arc<Source>>;

    /// Every file under a folder, at any depth, less hidden ones. The paths start with `folder`.
    fn files_under(&self, folder: &Path) -> Vec<PathBuf>;

    /// A source's path with all the folders above it.
    fn whole_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

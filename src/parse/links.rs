use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Source;

/// Supplies the files that a Godot resource points at.
pub trait Links: Send + Sync {
    fn read(&self, path: &Path) -> Option<Arc<Source>>;

    /// Every file under a folder, at any depth, less hidden ones. The paths start with `folder`.
    fn files_under(&self, folder: &Path) -> Vec<PathBuf>;

    /// `resource` is a path as written in the file at `from`, such as `res://items/herb.tres`. With no
    /// `project.godot` above, `res://` is the nearest folder under which the file exists.
    fn follow(&self, from: &Path, resource: &str) -> Option<Arc<Source>> {
        let from = self.whole_path(from);
        let Some(inner) = resource.strip_prefix("res://") else {
            return self.read(&from.parent()?.join(resource));
        };
        let mut folders = from.ancestors().skip(1);
        match folders.clone().find(|folder| self.read(&folder.join("project.godot")).is_some()) {
            Some(root) => self.read(&root.join(inner)),
            None => folders.find_map(|folder| self.read(&folder.join(inner))),
        }
    }

    /// A source's path with all the folders above it.
    fn whole_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

//! The files that Godot resources point at.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::search::is_hidden;
use crate::diagnostic::Source;
use crate::files::{FileSystem, PathKind, WorkingFolder};
use crate::parse::Links;

/// Many tables point at the same items and scripts, so each is read once.
pub struct LinkedFiles {
    files: Arc<dyn FileSystem>,
    here: WorkingFolder,
    known: Mutex<HashMap<PathBuf, Option<Arc<Source>>>>,
}

impl LinkedFiles {
    pub fn new(files: Arc<dyn FileSystem>, here: WorkingFolder) -> Self {
        Self { files, here, known: Mutex::default() }
    }

    fn load(&self, path: &Path) -> Option<Arc<Source>> {
        let whole = self.here.absolute(path);
        let bytes = self.files.is_file(&whole).then(|| self.files.read(&whole))?.ok()?;
        Some(Arc::new(Source::new(path, bytes)))
    }
}

impl Links for LinkedFiles {
    fn read(&self, path: &Path) -> Option<Arc<Source>> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(path.to_owned()).or_insert_with(|| self.load(path)).clone()
    }

    fn files_under(&self, folder: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        let mut searched = FxHashSet::default();
        let mut pending = vec![folder.to_owned()];
        while let Some(folder) = pending.pop() {
            let whole = self.here.absolute(&folder);
            if !searched.insert(self.files.real_path(&whole)) {
                continue;
            }
            let mut names = self.files.list(&whole).unwrap_or_default();
            names.sort_by(|(a, _), (b, _)| a.cmp(b));
            for (name, kind) in names {
                let path = folder.join(name);
                match kind {
                    _ if is_hidden(&path) => {}
                    PathKind::Folder => pending.push(path),
                    PathKind::File => found.push(path),
                    PathKind::BrokenLink | PathKind::Other => {}
                }
            }
        }
        found.sort();
        found
    }

    fn whole_path(&self, path: &Path) -> PathBuf {
        self.here.absolute(path)
    }
}

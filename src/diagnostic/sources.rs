use std::ops::{Index, IndexMut};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::place::FileId;
use super::source::Source;

/// The files being compiled, in the order in which their definitions count. Cloning copies no text.
#[derive(Clone, Default)]
pub struct Sources(IndexMap<FileId, Arc<Source>, FxBuildHasher>);

impl Sources {
    pub fn push(&mut self, file: FileId, source: Arc<Source>) {
        self.0.insert(file, source);
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> {
        self.0.keys().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.values().map(Arc::as_ref)
    }

    /// It is the same allocation for as long as the file is unchanged.
    pub fn shared(&self, file: FileId) -> Option<&Arc<Source>> {
        self.0.get(&file)
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[&file]
    }
}

impl IndexMut<FileId> for Sources {
    fn index_mut(&mut self, file: FileId) -> &mut Source {
        Arc::make_mut(&mut self.0[&file])
    }
}

//! Reading sources, and naming files.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::failure::{Failure, Outcome};
use crate::diagnostic::{MAX_FILE_BYTES, Source};
use crate::parse::Links;

/// Reads just past the size limit, so that the parser can name it.
pub fn read(path: &Path) -> Outcome<Source> {
    let read = || {
        let (file, most) = (fs::File::open(path)?, MAX_FILE_BYTES as u64 + 1);
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map(|bytes| Source::new(path, bytes)).map_err(|error| Failure::io("read", path, error))
}

/// With `.` and `..` worked out, and links left as they are.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::env::current_dir().unwrap_or_default().join(path).components() {
        if part == Component::ParentDir {
            whole.pop();
        } else {
            whole.push(part);
        }
    }
    whole
}

/// From the current folder, unless the two share nothing.
pub fn shortened(path: &Path) -> PathBuf {
    let (path, here) = (absolute(path), absolute("".as_ref()));
    let from_shared = |(steps, shared): (usize, &Path)| {
        let below = path.strip_prefix(shared).ok().filter(|_| shared.parent().is_some() || steps == 0)?;
        Some(std::iter::repeat_n(Component::ParentDir, steps).chain(below.components()).collect::<PathBuf>())
    };
    let relative = here.ancestors().enumerate().find_map(from_shared);
    relative
        .map_or(path.clone(), |relative| if relative.as_os_str().is_empty() { ".".into() } else { relative })
}

/// One name for a file, however it was reached.
pub fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| absolute(path))
}

/// Many tables point at the same items and scripts, so each is read once.
#[derive(Default)]
pub struct DiskLinks(Mutex<HashMap<PathBuf, Option<Arc<Source>>>>);

impl Links for DiskLinks {
    fn read(&self, path: &Path) -> Option<Arc<Source>> {
        let load = || path.is_file().then(|| read(path).ok().map(Arc::new)).flatten();
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.to_owned())
            .or_insert_with(load)
            .clone()
    }

    fn files_under(&self, folder: &Path) -> Vec<PathBuf> {
        let walk =
            ignore::WalkBuilder::new(folder).standard_filters(false).hidden(true).follow_links(true).build();
        let mut files: Vec<_> =
            walk.flatten().map(ignore::DirEntry::into_path).filter(|path| path.is_file()).collect();
        files.sort();
        files
    }

    fn whole_path(&self, path: &Path) -> PathBuf {
        absolute(path)
    }
}

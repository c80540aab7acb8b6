//! Reading and naming files that are not part of a workspace.

use std::path::{Path, PathBuf};

use super::failure::{Failure, Outcome};
use crate::diagnostic::Source;
use crate::files::{Disk, FileSystem, WorkingFolder};

pub fn read(path: &Path) -> Outcome<Source> {
    Disk.read(path).map(|bytes| Source::new(path, bytes)).map_err(|error| Failure::io("read", path, error))
}

pub fn absolute(path: &Path) -> PathBuf {
    WorkingFolder::current().absolute(path)
}

/// One name for a file, however it was reached.
pub fn identity(path: &Path) -> PathBuf {
    Disk.real_path(&absolute(path))
}

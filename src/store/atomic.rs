//! Replacing a file so that a crash or a full disk leaves the old one or the new one, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// New contents, safely on disk beside their target. Dropping this removes them.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A link stays a link: it is the file behind it that gets replaced.
        let target = match fs::canonicalize(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => std::path::absolute(path)?,
            resolved => resolved?,
        };
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // Hidden, so that one left by a kill is never read as content. `create_new` gives it the
        // usual permissions, where a temporary file would be private.
        let mut file =
            tempfile::Builder::new().prefix(".lootc-").make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    /// Replaces the target, and returns its folder for [`sync_folder`].
    pub fn commit(mut self) -> io::Result<PathBuf> {
        self.temporary.persist(&self.target).map_err(|failure| failure.error)?;
        self.target.pop();
        Ok(self.target)
    }
}

/// Makes a replacement outlast a power cut, where the platform can. The file is whole either way.
pub fn sync_folder(folder: PathBuf) {
    if let Ok(folder) = fs::File::open(folder) {
        folder.sync_all().ok();
    }
}

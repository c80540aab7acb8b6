//! Replacing a file so that a crash or a full disk leaves the old one or the new one, never a part.

pub mod busy;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use self::busy::patiently;

/// Starts every temporary file's name. It is hidden, so one left by a kill is never read as content.
pub const TEMPORARY_PREFIX: &str = ".lootc-";

/// New contents being written beside their target. Dropping this removes them.
pub struct Draft {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// The temporary file's name is `prefix` and some random letters.
    pub fn begin(path: &Path, prefix: &str) -> io::Result<Self> {
        let target = behind_any_link(path)?;
        let existing = fs::metadata(&target).ok();
        if let Some(metadata) = &existing {
            check_replaceable(metadata)?;
        }
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // `create_new` gives it the usual permissions, where a temporary file would be private.
        let temporary =
            tempfile::Builder::new().prefix(prefix).make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            keep_owner(temporary.as_file(), &metadata);
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self { temporary, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.temporary.as_file_mut()
    }

    /// Waits until the contents are safely on disk.
    pub fn finish(self) -> io::Result<Staged> {
        sync_file(self.temporary.as_file())?;
        Ok(Staged { temporary: self.temporary.into_temp_path(), target: self.target })
    }
}

/// Only root may give a file away, as in a container that works on a user's files. Anyone else becomes its owner.
#[cfg(unix)]
fn keep_owner(file: &File, original: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(file, Some(original.uid()), Some(original.gid())).ok();
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

/// A link stays a link: it is the file behind it that gets replaced. Other paths are left unresolved,
/// since some virtual drives on Windows cannot resolve any.
fn behind_any_link(path: &Path) -> io::Result<PathBuf> {
    if !path.is_symlink() {
        return std::path::absolute(path);
    }
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => std::path::absolute(path),
        resolved => resolved,
    }
}

fn sync_file(file: &File) -> io::Result<()> {
    // macOS is asked to empty the drive's own cache, which a network share cannot do.
    const NOT_SUPPORTED_ON_MACOS: i32 = 45;
    match file.sync_all() {
        Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(NOT_SUPPORTED_ON_MACOS) => {
            Ok(())
        }
        synced => synced,
    }
}

fn check_replaceable(metadata: &fs::Metadata) -> io::Result<()> {
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}

/// New contents, safely on disk beside their target. Dropping this removes them.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Replaces the target, and returns its folder for [`sync_folder`].
    pub fn commit(mut self) -> io::Result<PathBuf> {
        // On Windows, tempfile's `persist` fails on long paths, and on a target that is only being read.
        patiently(|| fs::rename(&self.temporary, &self.target))?;
        self.temporary.disable_cleanup(true);
        self.target.pop();
        Ok(self.target)
    }
}

/// Makes a replacement outlast a power cut, where the platform can. The file is whole either way.
pub fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        folder.sync_all().ok();
    }
}

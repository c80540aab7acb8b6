//! Writing a command's files together. All are safely on disk before any replaces its target, so a
//! full disk changes nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use super::new_file::NewFile;
use super::temporary::{Scratch, sweep};
use crate::cli::failure::{Failure, Fallible};
use crate::diagnostic::words::counted;
use crate::store::atomic::busy::patiently;
use crate::store::atomic::{Staged, sync_folder};

/// A file whose new contents differ from its old ones, and are on disk beside them.
struct Replacement<'f> {
    file: &'f NewFile<'f>,
    staged: Staged,
}

/// `last_check` runs just before the first file is replaced, and can still stop them all.
pub fn write_all(files: &[&NewFile<'_>], last_check: impl FnOnce() -> Fallible) -> Fallible {
    let folders: BTreeSet<_> = files.iter().filter_map(|file| file.target.parent()).collect();
    for folder in folders {
        sweep(folder);
    }
    let scratch = Scratch::open();
    let replacements: Vec<_> =
        files.par_iter().filter_map(|file| prepare(file, &scratch).transpose()).collect::<Fallible<_>>()?;
    last_check()?;
    for folder in scratch.uninterrupted(|| commit_all(replacements))? {
        sync_folder(&folder);
    }
    Ok(())
}

fn prepare<'f>(file: &'f NewFile<'f>, scratch: &Scratch) -> Fallible<Option<Replacement<'f>>> {
    let cannot_write = |error| Failure::io("write", &file.path, error);
    if file.path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(cannot_write(std::io::ErrorKind::IsADirectory.into()));
    }
    let Some(staged) = file.stage(scratch).map_err(cannot_write)? else { return Ok(None) };
    #[cfg(windows)]
    wait_until_free(&file.target).map_err(cannot_write)?;
    Ok(Some(Replacement { file, staged }))
}

/// Asks for the right that replacing the file takes, so that a sheet open in Excel stops the whole batch
/// and not the rest of it.
#[cfg(windows)]
fn wait_until_free(target: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x1_0000;
    patiently(|| unless_missing(fs::File::options().access_mode(DELETE).open(target).map(drop)))
}

/// Returns the folders that changed.
fn commit_all(replacements: Vec<Replacement<'_>>) -> Fallible<BTreeSet<PathBuf>> {
    let mut folders = BTreeSet::new();
    for (done, Replacement { file, staged }) in replacements.into_iter().enumerate() {
        folders.insert(staged.commit().map_err(|error| stopped_at(&file.path, done, error))?);
    }
    Ok(folders)
}

fn stopped_at(path: &Path, files_written: usize, error: io::Error) -> Failure {
    if files_written == 0 {
        return Failure::io("write", path, error);
    }
    let written = counted(files_written, "other file");
    Failure::io("write", path, format!("{error}; {written} had been written, so run the command again"))
}

pub fn remove_all(paths: &[&PathBuf]) -> Fallible {
    for path in paths {
        // Another run may have been first.
        patiently(|| unless_missing(fs::remove_file(path)))
            .map_err(|error| Failure::io("remove", path, error))?;
    }
    Ok(())
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

//! Writing a command's files together. All are safely on disk before any replaces its target, so a
//! full disk changes nothing.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;

use super::temporary::{Scratch, sweep};
use crate::cli::disk;
use crate::cli::failure::{Failure, Outcome};
use crate::store::atomic::{Staged, sync_folder};

const BUFFER_BYTES: usize = 1 << 16;

type Stream<'c> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'c>;

enum Contents<'c> {
    Bytes(Vec<u8>),
    Streamed(Stream<'c>),
}

/// A file to write.
pub struct NewFile<'c> {
    /// As the user would name it.
    pub path: PathBuf,
    /// Where that leads.
    pub(super) target: PathBuf,
    contents: Contents<'c>,
}

impl<'c> NewFile<'c> {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::with(path.into(), Contents::Bytes(bytes.into()))
    }

    /// For contents too large to hold in memory.
    pub fn streamed(
        path: impl Into<PathBuf>,
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'c,
    ) -> Self {
        Self::with(path.into(), Contents::Streamed(Box::new(write)))
    }

    fn with(path: PathBuf, contents: Contents<'c>) -> Self {
        Self { target: target_of(&path), path, contents }
    }

    /// Whether the target is known to hold these contents already.
    pub fn is_on_disk(&self) -> bool {
        matches!(&self.contents, Contents::Bytes(bytes) if holds(&self.target, &bytes[..]))
    }

    /// `None` if the target would not change.
    fn stage(&self, scratch: &Scratch) -> io::Result<Option<Staged>> {
        if self.is_on_disk() {
            return Ok(None);
        }
        let mut draft = scratch.draft(&self.target)?;
        match &self.contents {
            Contents::Bytes(bytes) => draft.file().write_all(bytes)?,
            Contents::Streamed(write) => {
                let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, draft.file());
                write(&mut buffered)?;
                let written = buffered.into_inner()?;
                written.rewind()?;
                if holds(&self.target, written) {
                    return Ok(None);
                }
            }
        }
        draft.finish().map(Some)
    }
}

/// The file that a path leads to, through links and through folders that are yet to be made.
pub fn target_of(path: &Path) -> PathBuf {
    if let Ok(existing) = fs::canonicalize(path) {
        return existing;
    }
    let Some(parent) = path.parent() else { return disk::absolute(path) };
    let mut target = target_of(parent);
    match path.components().next_back() {
        Some(Component::ParentDir) => {
            target.pop();
        }
        Some(Component::Normal(name)) => target.push(name),
        _ => {}
    }
    fs::canonicalize(&target).unwrap_or(target)
}

/// Whether the file has exactly these contents.
pub fn holds(path: &Path, contents: impl Read) -> bool {
    path.is_file() && File::open(path).and_then(|file| are_equal(file, contents)).unwrap_or(false)
}

fn are_equal(left: impl Read, right: impl Read) -> io::Result<bool> {
    let mut left = BufReader::new(left);
    let mut right = BufReader::new(right);
    loop {
        let left_bytes = left.fill_buf()?;
        let right_bytes = right.fill_buf()?;
        let length = left_bytes.len().min(right_bytes.len());
        if length == 0 {
            return Ok(left_bytes.is_empty() && right_bytes.is_empty());
        }
        if left_bytes[..length] != right_bytes[..length] {
            return Ok(false);
        }
        left.consume(length);
        right.consume(length);
    }
}

/// `last_check` runs just before the first file is replaced, and can still stop them all.
pub fn write_all(files: &[&NewFile<'_>], last_check: impl FnOnce() -> Outcome) -> Outcome {
    sweep_beside(files.iter().map(|file| file.target.as_path()));
    let scratch = Scratch::open();
    let staged: Vec<_> = files
        .par_iter()
        .map(|file| file.stage(&scratch).map_err(|error| Failure::io("write", &file.path, error)))
        .collect::<Outcome<_>>()?;
    last_check()?;
    let folders = scratch.uninterrupted(|| {
        let mut folders = BTreeSet::new();
        for (file, staged) in files.iter().zip(staged) {
            let Some(staged) = staged else { continue };
            folders.insert(staged.commit().map_err(|error| Failure::io("write", &file.path, error))?);
        }
        Outcome::Ok(folders)
    })?;
    for folder in &folders {
        sync_folder(folder);
    }
    Ok(())
}

/// Removes abandoned temporary files from the folders of `targets`.
pub fn sweep_beside<'p>(targets: impl Iterator<Item = &'p Path>) {
    let folders: BTreeSet<_> = targets.filter_map(Path::parent).collect();
    for folder in folders {
        sweep(folder);
    }
}

pub fn remove_all(paths: &[PathBuf]) -> Outcome {
    for path in paths {
        match fs::remove_file(path) {
            // Another run may have been first.
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(Failure::io("remove", path, error));
            }
            _ => {}
        }
    }
    Ok(())
}

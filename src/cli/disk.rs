//! Reading sources, and replacing files whole.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::failure::{Failure, Outcome};
use crate::diagnostic::{MAX_FILE_BYTES, Source};
use crate::emit::Output;
use crate::parse::Links;
use crate::store::atomic::{Staged, sync_folder};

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

/// Every file is safely on disk before any replaces its target, so a full disk changes nothing.
pub fn write_all(folder: &Path, outputs: &[Output]) -> Outcome {
    let stage = |output: &Output| {
        let path = folder.join(&output.path);
        let is_same = path.is_file() && fs::read(&path).is_ok_and(|bytes| bytes == output.bytes);
        (!is_same).then(|| {
            Staged::write(&path, &output.bytes)
                .map(|staged| (staged, path.clone()))
                .map_err(|error| Failure::io("write", &path, error))
        })
    };
    let staged: Vec<_> = outputs.par_iter().filter_map(stage).collect::<Outcome<_>>()?;
    let folders: HashSet<_> = staged
        .into_par_iter()
        .map(|(staged, path)| staged.commit().map_err(|error| Failure::io("write", &path, error)))
        .collect::<Outcome<_>>()?;
    folders.into_iter().for_each(sync_folder);
    Ok(())
}

pub fn write(path: &Path, bytes: impl Into<Vec<u8>>) -> Outcome {
    write_all("".as_ref(), &[Output::new(path, bytes)])
}

/// Puts edited sources back where they were read from.
pub fn write_back<'s>(sources: impl Iterator<Item = &'s Source>) -> Outcome {
    let outputs: Vec<_> = sources.map(|source| Output::new(&source.path, &source.bytes[..])).collect();
    write_all("".as_ref(), &outputs)
}

/// Files in `subfolders` that lootc once wrote, as `marker` near their top shows, and would not write now.
pub fn left_over<'s>(
    folder: &Path,
    subfolders: impl IntoIterator<Item = &'s str>,
    outputs: &[Output],
    marker: &str,
) -> Vec<PathBuf> {
    let current: HashSet<_> = outputs.iter().map(|output| identity(&folder.join(&output.path))).collect();
    let files = subfolders
        .into_iter()
        .filter_map(|subfolder| fs::read_dir(folder.join(subfolder)).ok())
        .flatten()
        .flatten();
    let is_ours = |path: &PathBuf| {
        path.is_file()
            && fs::read_to_string(path).is_ok_and(|text| text.lines().take(3).any(|line| line == marker))
    };
    let mut found: Vec<_> = files
        .map(|file| file.path())
        .filter(|path| !current.contains(&identity(path)))
        .filter(is_ours)
        .collect();
    found.sort();
    found
}

pub fn remove_all(paths: &[PathBuf]) -> Outcome {
    paths
        .iter()
        .try_for_each(|path| fs::remove_file(path).map_err(|error| Failure::io("remove", path, error)))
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

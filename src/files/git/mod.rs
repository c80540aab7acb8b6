//! A git revision, seen at the paths of its work tree. The work tree itself is never touched.

mod lfs;
mod objects;
mod tree;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use self::tree::{Blob, Folder, Node};
use super::git_command::ask;
use super::{Disk, FileSystem, PathKind};

/// As many as Linux follows before it gives up.
const MOST_LINKS: usize = 40;

/// A work tree, in which revisions can be looked up.
pub struct Repository {
    top: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> io::Result<Self> {
        let top = ask(folder, &["rev-parse", "--show-toplevel"])?;
        Ok(Self { top: Disk.real_path(top.as_ref()) })
    }

    /// The id of the commit that a branch, tag or other name stands for.
    pub fn commit_named(&self, name: &str) -> Option<String> {
        let commit = format!("{name}^{{commit}}");
        ask(&self.top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).ok()
    }

    pub fn is_shallow(&self) -> bool {
        ask(&self.top, &["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    pub fn at(&self, commit: &str) -> io::Result<Revision> {
        Ok(Revision { top: self.top.clone(), files: tree::read(&self.top, commit)?, gaps: Mutex::default() })
    }
}

/// Why a part of a revision could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// It is listed as an empty folder.
    Submodule,
    /// Its pointer is read in its place.
    LargeFile,
}

/// Paths outside the repository are read from the disk as they are today.
pub struct Revision {
    top: PathBuf,
    files: Folder,
    gaps: Mutex<BTreeMap<PathBuf, Gap>>,
}

enum Found<'r> {
    File(&'r Blob),
    Folder(&'r Folder),
    Outside,
}

impl Revision {
    /// The top of the work tree.
    pub fn top(&self) -> &Path {
        &self.top
    }

    /// What has been asked for and could not be read.
    pub fn gaps(&self) -> BTreeMap<PathBuf, Gap> {
        self.gaps.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn note_gap(&self, path: &Path, gap: Gap) {
        self.gaps.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), gap);
    }

    /// What the path leads to, and its real path. Inside the repository, links are the revision's own.
    fn find(&self, path: &Path) -> io::Result<(Found<'_>, PathBuf)> {
        let mut pending: Vec<PathBuf> = path.iter().rev().map(PathBuf::from).collect();
        let mut real = PathBuf::new();
        let mut links_followed = 0;
        while let Some(part) = pending.pop() {
            match part.components().next() {
                Some(Component::ParentDir) => drop(real.pop()),
                Some(Component::CurDir) => {}
                _ => real.push(part),
            }
            let Some(target) = self.link_target(&real)? else { continue };
            links_followed += 1;
            if links_followed > MOST_LINKS {
                return Err(io::Error::other("its links go round in a loop"));
            }
            real.pop();
            pending.extend(target.iter().rev().map(PathBuf::from));
        }
        let found = match self.node(&real)? {
            None if real == self.top => Found::Folder(&self.files),
            None => Found::Outside,
            Some(Node::File(blob)) => Found::File(blob),
            Some(node) => Found::Folder(self.open(node, &real)?),
        };
        Ok((found, real))
    }

    fn link_target(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        Ok(match self.node(path)? {
            Some(Node::Link(blob)) => Some(String::from_utf8_lossy(&blob.read()?).into_owned().into()),
            Some(_) => None,
            None => path.read_link().ok(),
        })
    }

    /// `None` for a path that is not below the top. It must not pass through a link.
    fn node(&self, path: &Path) -> io::Result<Option<&Node>> {
        let Ok(inner) = path.strip_prefix(&self.top) else { return Ok(None) };
        let mut reached = self.top.clone();
        let mut node = None;
        for name in inner {
            let folder = node.map_or(Ok(&self.files), |node| self.open(node, &reached))?;
            node = Some(folder.get(name).ok_or(io::ErrorKind::NotFound)?);
            reached.push(name);
        }
        Ok(node)
    }

    fn open<'r>(&'r self, node: &'r Node, path: &Path) -> io::Result<&'r Folder> {
        static EMPTY: Folder = Folder::new();
        match node {
            Node::Folder(folder) => Ok(folder),
            Node::Submodule(submodule) => Ok(submodule.files().unwrap_or_else(|| {
                if !submodule.is_absent_and_unchanged() {
                    self.note_gap(path, Gap::Submodule);
                }
                &EMPTY
            })),
            Node::File(_) | Node::Link(_) => Err(io::ErrorKind::NotADirectory.into()),
        }
    }

    /// Every file of the repository itself, less what is behind links and in submodules.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        add_files(&self.files, &self.top, &mut files);
        files
    }
}

fn add_files(folder: &Folder, path: &Path, files: &mut Vec<PathBuf>) {
    for (name, node) in folder {
        match node {
            Node::Folder(inner) => add_files(inner, &path.join(name), files),
            Node::File(_) => files.push(path.join(name)),
            Node::Link(_) | Node::Submodule(_) => {}
        }
    }
}

impl FileSystem for Revision {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (found, real) = self.find(path)?;
        let blob = match found {
            Found::File(blob) => blob,
            Found::Folder(_) => return Err(io::ErrorKind::IsADirectory.into()),
            Found::Outside => return Disk.read(&real),
        };
        let bytes = blob.read()?;
        if !lfs::is_pointer(&bytes) {
            return Ok(bytes);
        }
        Ok(lfs::resolve(&blob.objects.folder, &bytes).unwrap_or_else(|_| {
            self.note_gap(&real, Gap::LargeFile);
            bytes
        }))
    }

    fn kind(&self, path: &Path) -> io::Result<PathKind> {
        match self.find(path)? {
            (Found::File(_), _) => Ok(PathKind::File),
            (Found::Folder(_), _) => Ok(PathKind::Folder),
            (Found::Outside, real) => Disk.kind(&real),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let names = match self.find(folder)? {
            (Found::Folder(names), _) => names,
            (Found::File(_), _) => return Err(io::ErrorKind::NotADirectory.into()),
            (Found::Outside, real) => return Disk.list(&real),
        };
        let kind = |name: &OsString, node: &Node| match node {
            Node::File(_) => PathKind::File,
            Node::Folder(_) | Node::Submodule(_) => PathKind::Folder,
            Node::Link(_) => self.kind(&folder.join(name)).unwrap_or(PathKind::BrokenLink),
        };
        Ok(names.iter().map(|(name, node)| (name.clone(), kind(name, node))).collect())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.find(path).map_or_else(|_| path.to_owned(), |(_, real)| real)
    }
}

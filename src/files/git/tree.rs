//! The folders and files of one commit.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::objects::Objects;
use crate::files::git_command::ask;

pub type Folder = BTreeMap<OsString, Node>;

pub enum Node {
    Folder(Folder),
    File(Blob),
    /// The blob holds the path that it leads to.
    Link(Blob),
    Submodule(Submodule),
}

pub struct Blob {
    pub objects: Arc<Objects>,
    id: String,
}

impl Blob {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        self.objects.read(&self.id)
    }
}

pub struct Submodule {
    /// Where the repository that holds it is run, and its path in that repository.
    parent: PathBuf,
    path: String,
    commit: String,
    files: OnceLock<Option<Folder>>,
}

/// `repository` is a work tree's top or a git directory.
pub fn read(repository: &Path, commit: &str) -> io::Result<Folder> {
    let listing = ask(repository, &["ls-tree", "-r", "-z", "--full-tree", commit])?;
    let objects = Arc::new(Objects::open(repository)?);
    // As in a work tree, `.git` marks the folder above which no `.gitignore` counts.
    let mut top = Folder::from([(".git".into(), Node::Folder(Folder::new()))]);
    for line in listing.split_terminator('\0') {
        let unexpected = || io::Error::other(format!("git listed `{line}`, which is not a file"));
        let (about, path) = line.split_once('\t').ok_or_else(unexpected)?;
        let [mode, _, id] = about.split(' ').collect::<Vec<_>>()[..] else { return Err(unexpected()) };
        let blob = || Blob { objects: objects.clone(), id: id.to_owned() };
        let node = match mode {
            "120000" => Node::Link(blob()),
            "160000" => Node::Submodule(Submodule {
                parent: repository.to_owned(),
                path: path.to_owned(),
                commit: id.to_owned(),
                files: OnceLock::new(),
            }),
            _ => Node::File(blob()),
        };
        insert(&mut top, path, node);
    }
    Ok(top)
}

fn insert(folder: &mut Folder, path: &str, node: Node) {
    let Some((name, rest)) = path.split_once('/') else {
        folder.insert(path.into(), node);
        return;
    };
    if let Node::Folder(inner) = folder.entry(name.into()).or_insert_with(|| Node::Folder(Folder::new())) {
        insert(inner, rest, node);
    }
}

impl Submodule {
    /// `None` if no repository on this computer has its commit.
    pub fn files(&self) -> Option<&Folder> {
        let find = || self.repositories().iter().find_map(|repository| read(repository, &self.commit).ok());
        self.files.get_or_init(find).as_ref()
    }

    /// Whether the work tree lacks it too, at the same commit. It then hides no change.
    pub fn is_absent_and_unchanged(&self) -> bool {
        let staged = ask(&self.parent, &["rev-parse", "--verify", "--quiet", &format!(":{}", self.path)]);
        !self.is_checked_out() && staged.is_ok_and(|commit| commit == self.commit)
    }

    fn is_checked_out(&self) -> bool {
        self.parent.join(&self.path).join(".git").exists()
    }

    /// Its work tree, then the git directories that the parent keeps, which outlast a move or a removal.
    fn repositories(&self) -> Vec<PathBuf> {
        let mut found = Vec::new();
        found.extend(self.is_checked_out().then(|| self.parent.join(&self.path)));
        if let Ok(modules) = ask(&self.parent, &["rev-parse", "--git-path", "modules"]) {
            add_git_directories(&self.parent.join(modules), &mut found);
        }
        found
    }
}

fn add_git_directories(folder: &Path, found: &mut Vec<PathBuf>) {
    if folder.join("HEAD").is_file() {
        found.push(folder.to_owned());
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        add_git_directories(&entry.path(), found);
    }
}

//! The disk, with word of each change to what was read from it.
//!
//! Only the folders that are read get a watch, so a game's assets and build products cost nothing, and a
//! script that a resource points at is followed wherever it is.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::FxHashSet;

use super::{Disk, FileSystem, PathKind};

/// A program saves a file in several steps, and the states between them are not worth checking.
const QUIET: Duration = Duration::from_millis(40);
/// How long a file that is written without pause can hold back word of the others.
const LONGEST_BURST: Duration = Duration::from_millis(500);

pub struct WatchedDisk {
    /// `None` if the system has no watcher to give.
    watcher: Option<Mutex<RecommendedWatcher>>,
    interests: Arc<Mutex<Interests>>,
    trouble: Mutex<Option<String>>,
}

#[derive(Default)]
struct Interests {
    /// The paths that were read or looked for.
    paths: FxHashSet<PathBuf>,
    /// The folders that were listed, in which any name matters.
    listed: FxHashSet<PathBuf>,
    /// The folders that have a watch.
    watched: FxHashSet<PathBuf>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WatchedDisk {
    /// `on_change` is called on another thread, with files and folders to give to `Workspace::reload`.
    pub fn new(on_change: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        let interests = Arc::<Mutex<Interests>>::default();
        let (sender, events) = channel();
        let shared = interests.clone();
        std::thread::spawn(move || report_changes(&events, &shared, on_change));
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading a file is an event too.
            if let Some(change) = event.ok().filter(|event| !event.kind.is_access()) {
                sender.send(change).ok();
            }
        });
        let trouble = watcher.as_ref().err().map(ToString::to_string);
        Self { watcher: watcher.ok().map(Mutex::new), interests, trouble: Mutex::new(trouble) }
    }

    /// Why some changes will go unseen, if that has come up since the last call.
    pub fn take_trouble(&self) -> Option<String> {
        lock(&self.trouble).take()
    }

    /// A missing path is seen to appear from the nearest folder that exists.
    fn follow(&self, path: &Path) {
        for (inner, folder) in path.ancestors().zip(path.ancestors().skip(1)) {
            lock(&self.interests).paths.insert(inner.to_owned());
            if self.watch(folder) {
                return;
            }
        }
    }

    /// Returns whether the folder exists.
    fn watch(&self, folder: &Path) -> bool {
        let Some(watcher) = &self.watcher else { return true };
        if lock(&self.interests).watched.contains(folder) {
            return true;
        }
        if !folder.is_dir() {
            return false;
        }
        let started = lock(watcher).watch(folder, RecursiveMode::NonRecursive);
        // Other failures are those of folders above the project that are not ours to look into.
        if let Err(error @ notify::Error { kind: notify::ErrorKind::MaxFilesWatch, .. }) = started {
            *lock(&self.trouble) = Some(error.to_string());
        }
        lock(&self.interests).watched.insert(folder.to_owned());
        true
    }
}

impl Interests {
    /// The paths of an event that matter.
    fn changed_by(&mut self, event: Event) -> Vec<PathBuf> {
        if event.need_rescan() {
            return self.watched.drain().collect();
        }
        let is_replaced = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let mut changed = Vec::new();
        for path in event.paths {
            if is_replaced && self.watched.contains(&path) {
                // A folder's watch does not pass to another folder of the same name.
                self.watched.retain(|folder| !folder.starts_with(&path));
            }
            let is_listed = path.parent().is_some_and(|folder| self.listed.contains(folder));
            let changes_a_listing = is_replaced && is_listed;
            let changes_what_was_read = self.paths.contains(&path) && (is_replaced || !path.is_dir());
            if changes_a_listing || changes_what_was_read {
                changed.push(path);
            }
        }
        changed
    }
}

fn report_changes(events: &Receiver<Event>, interests: &Mutex<Interests>, on_change: impl Fn(Vec<PathBuf>)) {
    while let Ok(first) = events.recv() {
        let mut changed = BTreeSet::from_iter(lock(interests).changed_by(first));
        if changed.is_empty() {
            continue;
        }
        let started = Instant::now();
        while started.elapsed() < LONGEST_BURST
            && let Ok(next) = events.recv_timeout(QUIET)
        {
            changed.extend(lock(interests).changed_by(next));
        }
        on_change(changed.into_iter().collect());
    }
}

/// Each watch starts before the read, so that no change falls between the two. Watches go by real paths,
/// since a folder that is reached through two links can have only one.
impl FileSystem for WatchedDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.follow(&through_real_folder(path));
        self.follow(&Disk.real_path(path));
        Disk.read(path)
    }

    fn kind(&self, path: &Path) -> io::Result<PathKind> {
        self.follow(&through_real_folder(path));
        Disk.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let real = Disk.real_path(folder);
        self.watch(&real);
        lock(&self.interests).listed.insert(real);
        Disk.list(folder)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        Disk.real_path(path)
    }

    fn tracked(&self, folder: &Path) -> Vec<PathBuf> {
        Disk.tracked(folder)
    }
}

/// The path with its folder's links followed. It may itself be a link, or missing.
fn through_real_folder(path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => Disk.real_path(folder).join(name),
        None => path.to_owned(),
    }
}

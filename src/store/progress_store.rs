//! Every player's progress, kept in step with one file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fmt, fs, io};

use super::atomic::{Draft, TEMPORARY_PREFIX, sync_folder};
use super::document::Document;
use crate::runtime::content::Content;
use crate::runtime::progress::{Progress, Purchase, PurchaseError, save_file::FORMAT};

/// Where a [`ProgressStore`] keeps its bytes. Implement it for a console's save system, or to test failures.
pub trait Storage: Send {
    /// The saved bytes, or `None` if nothing was ever saved.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the saved bytes. After an error the old ones must still be there.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;
}

struct File(PathBuf);

impl Storage for File {
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        match fs::read(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = Draft::begin(&self.0, TEMPORARY_PREFIX)?;
        io::Write::write_all(draft.file(), bytes)?;
        sync_folder(&draft.finish()?.commit()?);
        Ok(())
    }
}

/// Why the store could not do something.
#[derive(Debug)]
#[non_exhaustive]
pub enum StoreError {
    /// The last load failed, or there has been none, so writing could destroy the file.
    NotLoaded,
    /// Reading or writing failed.
    Io(io::Error),
    /// The file is not saved progress. Holds the reason.
    Damaged(String),
    /// The file is in a later format than this library reads.
    NewerFormat {
        /// The file's format version.
        version: u64,
    },
    /// The purchase was refused.
    Purchase(PurchaseError),
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotLoaded => write!(f, "saved progress is not loaded, so it will not be overwritten"),
            Self::Io(error) => write!(f, "saved progress could not be read or written: {error}"),
            Self::Damaged(reason) => write!(f, "saved progress is damaged: {reason}"),
            Self::NewerFormat { version } => {
                write!(
                    f,
                    "saved progress is in format {version} and this lootc reads up to {FORMAT}; upgrade lootc"
                )
            }
            Self::Purchase(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for StoreError {}

/// Every player's [`Progress`], kept in one file. Share it between threads by reference or in an
/// `Arc`. Only one store, in one process, may use a file at a time.
pub struct ProgressStore(Mutex<State>);

struct State {
    storage: Box<dyn Storage>,
    as_json: bool,
    loaded: bool,
    /// The file as last read or written.
    saved: Document,
    /// Earnings that the file does not hold yet, by player.
    unsaved: BTreeMap<String, Progress>,
}

impl ProgressStore {
    /// A store for a YAML file, or JSON if the name ends in `.json`. Call [`ProgressStore::load`] next.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let as_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let store = Self::with_storage(File(path));
        store.lock().as_json = as_json;
        store
    }

    /// A store that keeps its YAML somewhere other than a file.
    pub fn with_storage(storage: impl Storage + 'static) -> Self {
        let (saved, unsaved) = Default::default();
        Self(Mutex::new(State { storage: Box::new(storage), as_json: false, loaded: false, saved, unsaved }))
    }

    /// Reads the file; a missing one is a fresh start. Unsaved earnings are kept on top of it.
    /// After an error, saves and purchases are refused until a load succeeds.
    pub fn load(&self) -> Result<(), StoreError> {
        let mut state = self.lock();
        state.loaded = false;
        let bytes = state.storage.read().map_err(StoreError::Io)?;
        let saved = bytes.map(|bytes| Document::parse(&bytes)).transpose()?.unwrap_or_default();
        for (player, earned) in &state.unsaved {
            earned.balances.keys().try_for_each(|currency| saved.check_currency(player, currency))?;
        }
        (state.saved, state.loaded) = (saved, true);
        Ok(())
    }

    /// A copy of a player's progress, unsaved earnings included.
    pub fn progress(&self, player: &str) -> Progress {
        self.lock().progress(player)
    }

    /// Adds to a balance in memory and returns it. The next save or purchase writes it.
    pub fn earn(&self, player: &str, currency: &str, amount: u64) -> Result<u64, StoreError> {
        let mut state = self.lock();
        state.saved.check_currency(player, currency)?;
        state.unsaved.entry(player.to_owned()).or_default().earn(currency, amount);
        Ok(state.progress(player).balance(currency))
    }

    /// Replaces the file atomically. After an error, earnings stay in memory for the next save.
    pub fn save(&self) -> Result<(), StoreError> {
        self.lock().write(None)
    }

    /// Buys the next level of a track, by id or key, and saves. If the save fails, the purchase did not happen.
    pub fn purchase(&self, content: &Content<'_>, player: &str, track: &str) -> Result<Purchase, StoreError> {
        let mut state = self.lock();
        if !state.loaded {
            return Err(StoreError::NotLoaded);
        }
        if let Some(track) = content.track(track) {
            state.saved.check_currency(player, track.currency())?;
        }
        let mut progress = state.progress(player);
        let purchase = progress.purchase(content, track).map_err(StoreError::Purchase)?;
        state.write(Some((player, &progress)))?;
        Ok(purchase)
    }

    /// The state changes only after a write succeeds, so a panic in a `Storage` leaves it sound.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn progress(&self, player: &str) -> Progress {
        let mut progress = self.saved.progress(player);
        for (currency, &amount) in self.unsaved.get(player).into_iter().flat_map(|earned| &earned.balances) {
            progress.earn(currency, amount);
        }
        progress
    }

    fn write(&mut self, changed: Option<(&str, &Progress)>) -> Result<(), StoreError> {
        if !self.loaded {
            return Err(StoreError::NotLoaded);
        }
        let mut next = self.saved.clone();
        for player in self.unsaved.keys() {
            next.set_progress(player, &self.progress(player));
        }
        if let Some((player, progress)) = changed {
            next.set_progress(player, progress);
        }
        next.to_bytes(self.as_json).and_then(|bytes| self.storage.write(&bytes)).map_err(StoreError::Io)?;
        self.saved = next;
        self.unsaved.clear();
        Ok(())
    }
}

impl fmt::Debug for ProgressStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProgressStore").finish_non_exhaustive()
    }
}

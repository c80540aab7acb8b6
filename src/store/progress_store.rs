//! Every player's progress, kept in step with one file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::document::{Document, Syntax};
use super::error::StoreError;
use super::lock::Lock;
use super::storage::{FileStorage, Storage};
use crate::runtime::content::Content;
use crate::runtime::progress::{Progress, Purchase};

/// Every player's [`Progress`], kept in one file. Share it between threads by reference or in an
/// `Arc`. From its first load until it is dropped, a store has its file to itself.
pub struct ProgressStore(Mutex<State>);

struct State {
    storage: Box<dyn Storage>,
    syntax: Syntax,
    file_lock: Lock,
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
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let syntax = if is_json { Syntax::Json } else { Syntax::Yaml };
        Self::open(Box::new(FileStorage(path.clone())), syntax, Lock::Wanted(path))
    }

    /// A store that keeps its YAML somewhere other than a file.
    pub fn with_storage(storage: impl Storage + 'static) -> Self {
        Self::open(Box::new(storage), Syntax::Yaml, Lock::NotOurs)
    }

    fn open(storage: Box<dyn Storage>, syntax: Syntax, file_lock: Lock) -> Self {
        Self(Mutex::new(State {
            storage,
            syntax,
            file_lock,
            loaded: false,
            saved: Document::default(),
            unsaved: BTreeMap::new(),
        }))
    }

    /// Reads the file; a missing one is a fresh start. Unsaved earnings are kept on top of it.
    /// After an error, saves and purchases are refused until a load succeeds.
    pub fn load(&self) -> Result<(), StoreError> {
        let mut state = self.lock();
        state.loaded = false;
        state.file_lock.take()?;
        let bytes = state.storage.read().map_err(StoreError::Io)?;
        let saved = bytes.map(|bytes| Document::parse(&bytes)).transpose()?.unwrap_or_default();
        for (player, earned) in &state.unsaved {
            for currency in earned.balances.keys() {
                saved.check_currency(player, currency)?;
            }
        }
        state.saved = saved;
        state.loaded = true;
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

    /// Takes from a balance, saves, and returns what is left. If the save fails, nothing was spent.
    pub fn spend(&self, player: &str, currency: &str, amount: u64) -> Result<u64, StoreError> {
        self.pay(player, [currency], |progress| progress.spend(currency, amount).map_err(StoreError::TooPoor))
    }

    /// Buys the next level of a track, by id or key, and saves. If the save fails, the purchase did not happen.
    pub fn purchase(&self, content: &Content<'_>, player: &str, track: &str) -> Result<Purchase, StoreError> {
        // Every level has the same currencies.
        let prices = content.track(track).into_iter().flat_map(|track| track.prices(1));
        let currencies = prices.map(|(currency, _)| currency);
        self.pay(player, currencies, |progress| {
            progress.purchase(content, track).map_err(StoreError::Purchase)
        })
    }

    /// Makes the payment on a copy of the player's progress, which takes its place once it is saved.
    fn pay<'c, T>(
        &self,
        player: &str,
        currencies: impl IntoIterator<Item = &'c str>,
        payment: impl FnOnce(&mut Progress) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut state = self.lock();
        if !state.loaded {
            return Err(StoreError::NotLoaded);
        }
        for currency in currencies {
            state.saved.check_currency(player, currency)?;
        }
        let mut progress = state.progress(player);
        let outcome = payment(&mut progress)?;
        state.write(Some((player, &progress)))?;
        Ok(outcome)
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
        self.file_lock.check_allows_writing()?;
        let mut next = self.saved.clone();
        for player in self.unsaved.keys() {
            next.set_progress(player, &self.progress(player));
        }
        if let Some((player, progress)) = changed {
            next.set_progress(player, progress);
        }
        let bytes = next.to_bytes(self.syntax).map_err(StoreError::Io)?;
        self.storage.write(&bytes).map_err(StoreError::Io)?;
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

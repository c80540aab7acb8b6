use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use super::atomic::{Draft, TEMPORARY_PREFIX, sync_folder};

/// Where a [`ProgressStore`](super::ProgressStore) keeps its bytes. Implement it for a console's save system, or to test failures.
pub trait Storage: Send {
    /// The saved bytes, or `None` if nothing was ever saved.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the saved bytes. After an error the old ones must still be there.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;
}

pub struct FileStorage(pub PathBuf);

impl Storage for FileStorage {
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        match fs::read(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = Draft::begin(&self.0, TEMPORARY_PREFIX)?;
        draft.file().write_all(bytes)?;
        sync_folder(&draft.finish()?.commit()?);
        Ok(())
    }
}

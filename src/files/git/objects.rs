//! A repository's objects.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::MAX_FILE_BYTES;
use crate::files::git_command::git;

/// Reads through one `git cat-file`, since a process for each file would take seconds.
pub struct Objects {
    /// Where git is run.
    pub folder: PathBuf,
    process: Mutex<CatFile>,
}

struct CatFile {
    child: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Objects {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let mut command = git(folder);
        command.args(["cat-file", "--batch"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let requests = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let answers = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { folder: folder.to_owned(), process: Mutex::new(CatFile { child, requests, answers }) })
    }

    /// Stops just past the size limit, so that the parser can name it.
    pub fn read(&self, object: &str) -> io::Result<Vec<u8>> {
        let mut process = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        process.requests.write_all(format!("{object}\n").as_bytes())?;
        let mut header = String::new();
        process.answers.read_line(&mut header)?;
        let size = header.split_whitespace().last().and_then(|size| size.parse().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("this clone lacks the object {object}")))?;

        let mut bytes = Vec::new();
        let mut body = (&mut process.answers).take(size);
        (&mut body).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        io::copy(&mut body, &mut io::sink())?;
        let mut line_end = [0];
        process.answers.read_exact(&mut line_end)?;
        Ok(bytes)
    }
}

impl Drop for CatFile {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

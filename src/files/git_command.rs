//! Running git.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

pub fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).stdin(Stdio::null());
    // Inside a hook these are relative to where the hook started, not to `folder`.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(variable);
    }
    command
}

/// What git printed. The error is the first line of its complaint, or why it could not be started.
pub fn ask(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> io::Result<String> {
    let not_run = |error: io::Error| io::Error::new(error.kind(), format!("git could not be run: {error}"));
    let output = git(folder).args(arguments).output().map_err(not_run)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(format!("git says: {}", complaint.lines().next().unwrap_or_default())))
}

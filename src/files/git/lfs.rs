//! Files that Git LFS keeps, of which a commit holds only a pointer.

use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;

use crate::files::git_command::git;

pub fn is_pointer(bytes: &[u8]) -> bool {
    const LONGEST_POINTER: usize = 1024;
    bytes.len() < LONGEST_POINTER && bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}

/// The file itself. git-lfs fetches it if this clone does not have it yet.
pub fn resolve(repository: &Path, pointer: &[u8]) -> io::Result<Vec<u8>> {
    let mut command = git(repository);
    command.args(["lfs", "smudge"]).env_remove("GIT_LFS_SKIP_SMUDGE").env("GIT_TERMINAL_PROMPT", "0");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?.write_all(pointer)?;
    let output = child.wait_with_output()?;
    if output.status.success() && !is_pointer(&output.stdout) {
        Ok(output.stdout)
    } else {
        Err(io::ErrorKind::NotFound.into())
    }
}

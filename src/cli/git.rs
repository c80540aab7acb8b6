//! A revision's files, read from git's objects into a scratch folder. The work tree is never touched.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::failure::{Failure, Outcome};
use crate::diagnostic::MAX_FILE_BYTES;
use crate::diagnostic::words::quoted;
use crate::parse::Format;

pub struct Revision {
    /// The top of the work tree.
    pub repository: PathBuf,
    commit: String,
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    // Inside a hook these are relative to where the hook started, not to `folder`.
    command
        .arg("-C")
        .arg(folder)
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE");
    command
}

fn not_run(error: std::io::Error) -> Failure {
    Failure::cannot_run(
        format!("git could not be run: {error}"),
        "install git, or compare against a folder or a .lootb",
    )
}

/// What git printed, or what it complained of.
fn ask(folder: &Path, arguments: &[&str]) -> Outcome<Result<String, String>> {
    let output = git(folder).args(arguments).output().map_err(not_run)?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}

impl Revision {
    /// `near` is a folder inside the work tree.
    pub fn find(name: &str, near: &Path) -> Outcome<Self> {
        let repository = ask(near, &["rev-parse", "--show-toplevel"])?.map_err(|complaint| {
            let message = format!(
                "{} is not a folder or a file, and git says: {}",
                quoted(name),
                complaint.lines().next().unwrap_or_default()
            );
            Failure::cannot_run(
                message,
                "run this in a git repository, or compare against a folder or a .lootb",
            )
        })?;
        let repository = super::disk::identity(repository.as_ref());
        if let Ok(commit) = ask(
            &repository,
            &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")],
        )? {
            return Ok(Self { repository, commit });
        }
        let (cause, help) = match ask(&repository, &["rev-parse", "--is-shallow-repository"])?.as_deref() {
            Ok("true") => (
                ": this is a shallow clone",
                "run `git fetch --unshallow`; on GitHub Actions, give actions/checkout `fetch-depth: 0`",
            ),
            _ => (
                "",
                "check the spelling, or run `git fetch origin` and name a remote branch, as in `origin/main`",
            ),
        };
        Err(Failure::cannot_run(
            format!("git knows no revision {}, and there is no such path{cause}", quoted(name)),
            help,
        ))
    }

    /// The files that compiling could read: content under `wanted`, and whatever that may point at.
    pub fn export(&self, wanted: impl Fn(&Path) -> bool) -> Outcome<TempDir> {
        let listing = ask(&self.repository, &["ls-tree", "-r", "-z", "--full-tree", &self.commit])?;
        let listing = listing.map_err(|complaint| {
            Failure::cannot_run(format!("git could not list the revision: {complaint}"), "")
        })?;
        let blobs = listing.split('\0').filter_map(|line| {
            let (about, path) = line.split_once('\t')?;
            let [mode, "blob", object] = about.split(' ').collect::<Vec<_>>()[..] else { return None };
            let request = if mode == "120000" && !path.contains('\n') {
                format!("{}:{path}", self.commit)
            } else {
                object.to_owned()
            };
            Path::new(path)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
                .then(|| (Path::new(path), request))
        });
        let blobs: Vec<_> = blobs.collect();
        let has_resources =
            blobs.iter().any(|(path, _)| Format::of(path) == Some(Format::Godot) && wanted(path));
        let is_needed = |path: &Path| match (path.file_name().and_then(OsStr::to_str), Format::of(path)) {
            (Some(".gitignore" | super::config::FILE_NAME), _) => true,
            (_, Some(format)) => wanted(path) || (has_resources && format == Format::Godot),
            _ => {
                has_resources
                    && path.extension().is_some_and(|extension| extension == "gd" || extension == "godot")
            }
        };
        let needed: Vec<_> = blobs.into_iter().filter(|(path, _)| is_needed(path)).collect();
        self.write_out(&needed).map_err(|error| {
            Failure::cannot_run(format!("the revision could not be read from git: {error}"), "")
        })
    }

    fn write_out(&self, files: &[(&Path, String)]) -> std::io::Result<TempDir> {
        let (folder, mut requests) =
            (tempfile::Builder::new().prefix("lootc-").tempdir()?, tempfile::tempfile()?);
        requests.write_all(
            files.iter().map(|(_, request)| format!("{request}\n")).collect::<String>().as_bytes(),
        )?;
        requests.rewind()?;
        let mut child = git(&self.repository)
            .args(["cat-file", "--batch", "--follow-symlinks"])
            .stdin(requests)
            .stdout(Stdio::piped())
            .spawn()?;
        let mut answers = BufReader::new(child.stdout.take().ok_or(std::io::ErrorKind::BrokenPipe)?);
        for (path, _) in files {
            let mut header = String::new();
            answers.read_line(&mut header)?;
            let size = header.split_whitespace().last().and_then(|size| size.parse().ok());
            let mut body = (&mut answers)
                .take(size.ok_or_else(|| std::io::Error::other(format!("{} is missing", path.display())))?);
            if header.contains(" blob ") {
                let target = folder.path().join(path);
                std::fs::create_dir_all(target.parent().unwrap_or(&target))?;
                std::io::copy(
                    &mut (&mut body).take(MAX_FILE_BYTES as u64 + 1),
                    &mut std::fs::File::create(target)?,
                )?;
            }
            std::io::copy(&mut body, &mut std::io::sink())?;
            answers.read_exact(&mut [0])?;
        }
        child.wait().map(|_| folder)
    }
}

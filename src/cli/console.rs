//! Results go to standard output, and everything else to standard error.

use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use super::failure::{Failure, Outcome};
use crate::diagnostic::Diagnostic;
use crate::report::findings::human;
use crate::report::page::{Page, terminal, visible};

pub fn stdout_has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub fn stderr_has_colour() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// A closed pipe ends the output quietly, and the command's own verdict stands.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::io("write", Path::new("standard output"), error))
        }
        _ => Ok(()),
    }
}

pub fn print(output: impl AsRef<[u8]>) -> Outcome {
    stream(|out| out.write_all(output.as_ref()))
}

/// One line, which may hold users' text.
pub fn say(line: &str) -> Outcome {
    print(format!("{}\n", visible(line)))
}

pub fn json(value: &impl Serialize) -> Outcome {
    stream(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        out.write_all(b"\n")
    })
}

pub fn page(page: &Page) -> Outcome {
    print(terminal::render(page, stdout_has_colour()))
}

/// There is nowhere left to report a failure of standard error.
pub fn aside(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn remark(line: &str) {
    aside(&format!("{}\n", visible(line)));
}

pub fn findings_aside(diagnostics: &[Diagnostic]) {
    aside(&human::render(diagnostics, stderr_has_colour()));
}

//! GitHub Actions annotations.

use super::full_message;
use crate::diagnostic::Diagnostic;
use crate::report::page::visible;

fn data(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(|line| visible(line).replace('%', "%25")).collect();
    lines.join("%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(annotation).collect()
}

/// GitHub draws only ten annotations of a kind, and its log shows just the message of the rest, so
/// that names the place too.
fn annotation(found: &Diagnostic) -> String {
    let at = &found.location;
    let file = at.file.trim_start_matches("./");
    let message = format!("{file}:{}: {}\nhelp: {}", at.line, full_message(found), found.help);
    format!(
        "::{} file={},line={},col={},endLine={},endColumn={},title={}::{}\n",
        found.severity.name(),
        property(file),
        at.line,
        at.column,
        at.end_line,
        at.end_column,
        property(&format!("lootc {}", found.rule)),
        data(&message),
    )
}

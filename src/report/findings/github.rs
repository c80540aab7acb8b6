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
    let annotation = |found: &Diagnostic| {
        let at = &found.location;
        format!(
            "::{} file={},line={},col={},endLine={},endColumn={},title={}::{}\n",
            found.severity.name(),
            property(at.file.trim_start_matches("./")),
            at.line,
            at.column,
            at.end_line,
            at.end_column,
            property(&format!("lootc {}", found.rule)),
            data(&format!("{}\nhelp: {}", full_message(found), found.help)),
        )
    };
    diagnostics.iter().map(annotation).collect()
}

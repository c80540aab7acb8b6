//! Findings for a terminal, drawn by miette. It is shown only the one line that a finding is on, so
//! a long file with many findings costs no more for each.

use std::fmt;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::full_message;
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::report::page::visible;

pub fn render(diagnostics: &[Diagnostic], colour: bool) -> String {
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_wrap_lines(false)
        .with_links(false)
        .with_context_lines(0);
    // `--fix` leaves alone a file that would still have an error.
    let lasting = diagnostics.iter().filter(|found| found.severity == Severity::Error && !found.fixable);
    let blocked: FxHashSet<_> = lasting.map(|found| &found.location.file).collect();
    diagnostics
        .par_iter()
        .map(|found| draw(found, blocked.contains(&found.location.file), &handler))
        .collect()
}

fn draw(found: &Diagnostic, is_fix_blocked: bool, handler: &GraphicalReportHandler) -> String {
    let severity =
        if found.severity == Severity::Error { miette::Severity::Error } else { miette::Severity::Warning };
    let title = format!("{}[{}]: {}", found.severity.name(), found.rule, full_message(found));
    let mut help = found.advice().to_owned();
    if found.fixable && is_fix_blocked {
        help += " (`lootc check --fix` does this, once the file's other errors are gone)";
    } else if found.fixable {
        help += " (`lootc check --fix` does this)";
    }
    let mut panels = vec![Panel::new(title, severity, &found.location, Some(help))];
    for related in &found.related {
        panels.push(Panel::new(related.note.clone(), miette::Severity::Advice, related, None));
    }

    let mut text = String::new();
    for panel in panels {
        let mut drawn = String::new();
        handler.render_report(&mut drawn, &panel).expect("writing to a string cannot fail");
        text.extend([drawn.trim_matches('\n'), "\n"]);
    }
    // With no margin, so that they can be copied as they stand.
    if !found.settings.is_empty() {
        text.push('\n');
        text.extend(found.settings.iter().map(|line| format!("{}\n", visible(line))));
    }
    text + "\n"
}

#[derive(Debug)]
struct Panel {
    title: String,
    severity: miette::Severity,
    help: Option<String>,
    file: String,
    line: usize,
    column: usize,
    text: String,
    underlined: SourceSpan,
}

impl Panel {
    fn new(title: String, severity: miette::Severity, at: &Location, help: Option<String>) -> Self {
        let excerpt = &at.excerpt.text;
        let underlined = &at.excerpt.underlined;
        let parts = [0..underlined.start, underlined.clone(), underlined.end..excerpt.len()];
        let [before, marked, after] =
            parts.map(|part| visible(&excerpt[part].replace('\t', "    ")).into_owned());
        // Something must be there to underline.
        let marked = if marked.is_empty() && after.is_empty() { " ".to_owned() } else { marked };
        Self {
            title: visible(&title).into_owned(),
            severity,
            help: help.map(|help| visible(&help).into_owned()),
            file: visible(&at.file).into_owned(),
            line: at.line,
            column: at.column,
            underlined: (before.len(), marked.len()).into(),
            text: before + &marked + &after,
        }
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)
    }
}

impl std::error::Error for Panel {}

impl miette::Diagnostic for Panel {
    fn severity(&self) -> Option<miette::Severity> {
        Some(self.severity)
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::new_primary_with_span(None, self.underlined))))
    }
}

impl SourceCode for Panel {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0, self.text.len()).into();
        let line = self.line.saturating_sub(1);
        let column = self.column.saturating_sub(1);
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            whole,
            line,
            column,
            1,
        )))
    }
}

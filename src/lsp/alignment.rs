//! Where the lines of a text that was checked stand in the text that the editor has since come to hold.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::text::Span;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Bytes that both texts have.
struct Run {
    checked: usize,
    shown: usize,
    length: usize,
}

pub struct Alignment {
    runs: Vec<Run>,
    /// The two differ by a byte order mark at most.
    pub is_whole: bool,
}

impl Alignment {
    pub fn new(checked: &str, shown: &str) -> Self {
        let unmarked = shown.strip_prefix(BYTE_ORDER_MARK).unwrap_or(shown);
        let mark = shown.len() - unmarked.len();
        if checked == unmarked {
            return Self {
                runs: vec![Run { checked: 0, shown: mark, length: checked.len() }],
                is_whole: true,
            };
        }
        let checked = Lines::of(checked);
        let shown = Lines::of(unmarked);
        let mut runs = Vec::new();
        for operation in capture_diff_slices(Algorithm::Myers, &checked.lines, &shown.lines) {
            if let DiffOp::Equal { old_index, new_index, len } = operation {
                let span = checked.span(old_index..old_index + len);
                let start = mark + shown.span(new_index..new_index).start;
                runs.push(Run { checked: span.start, shown: start, length: span.len() });
            }
        }
        Self { runs, is_whole: false }
    }

    /// `None` on a line that has changed.
    pub fn to_checked(&self, shown: usize) -> Option<usize> {
        let run = self.runs.iter().rfind(|run| run.shown <= shown)?;
        let into = shown - run.shown;
        (into < run.length || self.is_whole).then_some(run.checked + into)
    }

    /// `None` if any of it has changed.
    pub fn to_shown(&self, checked: &Span) -> Option<Span> {
        let before = self.runs.partition_point(|run| run.checked <= checked.start);
        let run = &self.runs[before.checked_sub(1)?];
        let start = run.shown + checked.start - run.checked;
        (checked.end <= run.checked + run.length).then(|| start..start + checked.len())
    }
}

/// A text's lines, each with its line end.
pub struct Lines<'t> {
    pub lines: Vec<&'t str>,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub fn of(text: &'t str) -> Self {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let mut starts = vec![0];
        for (index, line) in lines.iter().enumerate() {
            starts.push(starts[index] + line.len());
        }
        Self { lines, starts }
    }

    pub fn span(&self, lines: std::ops::Range<usize>) -> Span {
        self.starts[lines.start]..self.starts[lines.end]
    }
}

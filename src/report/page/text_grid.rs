//! A grid in characters of one width.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::block::{Align, Grid};
use super::escape::visible;

const GAP: &str = "  ";
/// One long id must not push every other row's numbers off the screen.
const WIDEST_TEXT: usize = 60;

/// The headers, then a line for each row.
pub fn lines(grid: &Grid) -> Vec<String> {
    let mut lines = vec![String::new(); grid.rows.len() + 1];
    for (index, column) in grid.columns.iter().enumerate() {
        let header = visible(&column.header);
        let cells = grid.rows.iter().map(|row| row.get(index));
        let texts: Vec<_> =
            cells.map(|cell| cell.map(|cell| visible(&cell.text)).unwrap_or_default()).collect();
        let padded = match column.align {
            Align::Left => aligned_left(&header, &texts),
            Align::Right => aligned_on_points(&header, &texts),
        };
        for (line, cell) in lines.iter_mut().zip(padded) {
            line.extend([&cell, GAP]);
        }
    }
    for line in &mut lines {
        line.truncate(line.trim_end().len());
    }
    lines
}

/// The spaces that bring `text` up to `width`.
pub fn padding(width: usize, text: &str) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

fn aligned_left(header: &str, texts: &[Cow<'_, str>]) -> Vec<String> {
    let widest = texts.iter().map(|text| text.width()).max().unwrap_or(0);
    let width = widest.min(WIDEST_TEXT).max(header.width());
    let all = std::iter::once(header).chain(texts.iter().map(AsRef::as_ref));
    all.map(|text| format!("{text}{}", padding(width, text))).collect()
}

fn aligned_on_points(header: &str, texts: &[Cow<'_, str>]) -> Vec<String> {
    let numbers: Vec<_> = texts.iter().map(|text| Number::split(text)).collect();
    let whole_width = numbers.iter().map(|number| number.whole.width()).max().unwrap_or(0);
    let rest_width = numbers.iter().map(|number| number.rest.width()).max().unwrap_or(0);
    let width = header.width().max(whole_width + rest_width);

    let mut padded = vec![format!("{}{header}", padding(width, header))];
    for Number { whole, rest } in numbers {
        padded.push(format!(
            "{}{whole}{rest}{}",
            padding(width - rest_width, whole),
            padding(rest_width, rest)
        ));
    }
    padded
}

/// A cell, cut at its decimal point or before its unit. Words and ranges are all `whole`.
struct Number<'t> {
    whole: &'t str,
    rest: &'t str,
}

impl<'t> Number<'t> {
    fn split(text: &'t str) -> Self {
        let unsigned = text.trim_start_matches(['-', '+', '−', '×', '<', '>']);
        let is_number = unsigned.starts_with(|first: char| first.is_ascii_digit()) && !text.contains(" to ");
        let point = text.find(['.', ' ']).filter(|_| is_number);
        let (whole, rest) = text.split_at(point.unwrap_or(text.len()));
        Self { whole, rest }
    }
}

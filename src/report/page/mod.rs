//! A few kinds of block that every report is made of.

pub mod html;
pub mod markdown;
mod svg;
pub mod terminal;

use std::borrow::Cow;

use crate::model::{Id, Kind};

#[derive(Debug, Default)]
pub struct Page(pub Vec<Block>);

#[derive(Debug)]
pub enum Block {
    Title(String),
    Heading(String),
    Text(String),
    /// An assumption or a caveat.
    Note(String),
    Grid(Grid),
    Bars(Bars),
    Lines(Lines),
}

#[derive(Debug, Default)]
pub struct Grid {
    /// A header that starts with `<` has text under it, aligned left; the others have numbers.
    pub headers: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Default)]
pub struct Cell {
    pub text: String,
    pub link: Option<(Kind, Id)>,
    /// From 0 to 1, for a heat map.
    pub shade: Option<f64>,
}

#[derive(Debug)]
pub struct Bars {
    pub caption: String,
    /// A label, a size, and the size in words.
    pub bars: Vec<(String, f64, String)>,
}

#[derive(Debug)]
pub struct Lines {
    pub caption: String,
    pub x_label: &'static str,
    pub y_unit: &'static str,
    /// One or two, with the same x values, rising.
    pub series: Vec<(&'static str, Vec<(f64, f64)>)>,
    /// Whether it is worth drawing in characters too.
    pub in_text: bool,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Cell {
    pub fn linked(kind: Kind, id: &Id) -> Self {
        Self { link: Some((kind, id.clone())), ..id.as_str().into() }
    }
}

/// A row of anything that makes a [`Cell`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::page::Cell::from($cell)),*] };
}
pub(crate) use row;

impl Grid {
    fn columns(&self) -> impl Iterator<Item = (&str, bool)> {
        self.headers
            .iter()
            .map(|header| header.strip_prefix('<').map_or((header.as_str(), false), |text| (text, true)))
    }
}

impl Page {
    pub fn title(&mut self, text: impl Into<String>) {
        self.0.push(Block::Title(text.into()));
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.0.push(Block::Text(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.0.push(Block::Note(text.into()));
    }

    /// Adds nothing if there are no rows.
    pub fn grid<H: Into<String>>(
        &mut self,
        headers: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) {
        let grid =
            Grid { headers: headers.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() };
        self.0.extend((!grid.rows.is_empty()).then_some(Block::Grid(grid)));
    }
}

/// A header for a column of numbers that is named by the user, and so may itself start with `<`.
pub fn named_header(name: &str) -> String {
    if name.starts_with('<') { format!(" {name}") } else { name.to_owned() }
}

/// Characters that would move the cursor, colour the screen or reorder the line are spelled out.
pub fn visible(text: &str) -> Cow<'_, str> {
    let is_hidden = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_hidden) {
        return text.into();
    }
    text.chars()
        .map(
            |letter| if is_hidden(letter) { letter.escape_default().to_string() } else { letter.to_string() },
        )
        .collect()
}

/// For a URL. `kept` are the bytes to leave as they are, beyond those that always can be.
pub fn percent_encoded(text: &str, kept: &[u8]) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) || kept.contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}

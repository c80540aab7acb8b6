//! What a page holds, in no particular format.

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
    List(Vec<String>),
    Grid(Grid),
    Bars(Bars),
    Lines(Lines),
}

#[derive(Debug)]
pub struct Grid {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Debug)]
pub struct Column {
    pub header: String,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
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

    pub fn list(&mut self, points: Vec<String>) {
        self.0.push(Block::List(points));
    }

    /// A grid under a heading. Adds neither if there are no rows.
    pub fn section(
        &mut self,
        heading: &str,
        columns: impl IntoIterator<Item = Column>,
        rows: Vec<Vec<Cell>>,
    ) {
        if !rows.is_empty() {
            self.heading(heading);
            self.grid(columns, rows);
        }
    }

    /// Adds nothing if there are no rows.
    pub fn grid(
        &mut self,
        columns: impl IntoIterator<Item = Column>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) {
        let columns = columns.into_iter().collect();
        let rows: Vec<_> = rows.into_iter().collect();
        if !rows.is_empty() {
            self.0.push(Block::Grid(Grid { columns, rows }));
        }
    }
}

impl Column {
    pub fn text(header: impl Into<String>) -> Self {
        Self { header: header.into(), align: Align::Left }
    }

    pub fn number(header: impl Into<String>) -> Self {
        Self { header: header.into(), align: Align::Right }
    }
}

impl Cell {
    pub fn linked(kind: Kind, id: &Id) -> Self {
        Self { link: Some((kind, id.clone())), ..id.as_str().into() }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// A row of anything that makes a [`Cell`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::page::Cell::from($cell)),*] };
}
pub(crate) use row;

impl Bars {
    pub fn largest(&self) -> f64 {
        self.bars.iter().map(|(_, size, _)| *size).fold(0.0, f64::max)
    }
}

impl Lines {
    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.series.iter().flat_map(|(_, points)| points).copied()
    }

    pub fn first_x(&self) -> f64 {
        self.points().map(|(x, _)| x).fold(f64::MAX, f64::min)
    }

    pub fn last_x(&self) -> f64 {
        self.points().map(|(x, _)| x).fold(0.0, f64::max)
    }

    pub fn highest_y(&self) -> f64 {
        self.points().map(|(_, y)| y).fold(0.0, f64::max)
    }
}

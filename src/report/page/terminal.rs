//! A page as lines of text, for a terminal or a snapshot.

use super::block::{Block, Page};
use super::escape::visible;
use super::{text_chart, text_grid};

const INDENT: &str = "  ";
const BOLD: &str = "\x1b[1m";
const FAINT: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

pub fn render(page: &Page, colour: bool) -> String {
    let mut out = String::new();
    let mut previous = None;
    for block in &page.0 {
        let Some(lines) = lines(block, colour) else { continue };
        if previous.is_some_and(|previous| needs_gap(previous, block)) {
            out.push('\n');
        }
        let indent = if matches!(block, Block::Title(_)) { "" } else { INDENT };
        for line in lines {
            out.extend([indent, line.trim_end(), "\n"]);
        }
        previous = Some(block);
    }
    out
}

/// `None` for a block that text does without.
fn lines(block: &Block, colour: bool) -> Option<Vec<String>> {
    let paint = |ink: &str, text: &str| if colour { format!("{ink}{text}{RESET}") } else { text.to_owned() };
    let lines = match block {
        Block::Title(text) | Block::Heading(text) => vec![paint(BOLD, &visible(text))],
        Block::Text(text) => vec![visible(text).into_owned()],
        Block::Note(text) => vec![paint(FAINT, &visible(text))],
        Block::List(points) => points.iter().map(|point| format!("- {}", visible(point))).collect(),
        Block::Grid(grid) => {
            let mut lines = text_grid::lines(grid);
            lines[0] = paint(FAINT, &lines[0]);
            lines
        }
        Block::Bars(bars) => text_chart::bars(bars),
        Block::Lines(lines) if lines.in_text => text_chart::lines(lines),
        Block::Lines(_) => return None,
    };
    Some(lines)
}

fn needs_gap(previous: &Block, next: &Block) -> bool {
    match next {
        Block::Title(_) | Block::Heading(_) | Block::Bars(_) | Block::Lines(_) => true,
        Block::Note(_) => false,
        Block::Text(_) | Block::List(_) | Block::Grid(_) => {
            matches!(previous, Block::Grid(_) | Block::Bars(_) | Block::Lines(_))
        }
    }
}

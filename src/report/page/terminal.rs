use unicode_width::UnicodeWidthStr;

use super::{Bars, Block, Grid, Lines, Page, visible};
use crate::diagnostic::words::significant;

const INDENT: &str = "  ";

pub fn render(page: &Page, colour: bool) -> String {
    let paint =
        |code: &str, text: &str| if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() };
    let (mut out, mut after_figure) = (String::new(), false);
    for block in &page.0 {
        let lines = match block {
            Block::Title(text) | Block::Heading(text) => vec![paint("1", &visible(text))],
            Block::Text(text) => vec![visible(text).into_owned()],
            Block::Note(text) => vec![paint("2", &visible(text))],
            Block::Grid(grid) => grid_lines(grid)
                .into_iter()
                .enumerate()
                .map(|(at, line)| if at == 0 { paint("2", &line) } else { line })
                .collect(),
            Block::Bars(bars) => bar_lines(bars),
            Block::Lines(lines) if lines.in_text => plot_lines(lines),
            Block::Lines(_) => continue,
        };
        let is_figure = matches!(block, Block::Grid(_) | Block::Bars(_) | Block::Lines(_));
        let opens = matches!(block, Block::Title(_) | Block::Heading(_));
        if !out.is_empty()
            && (opens
                || (after_figure && !matches!(block, Block::Note(_)))
                || (is_figure && !matches!(block, Block::Grid(_))))
        {
            out.push('\n');
        }
        let indent = if matches!(block, Block::Title(_)) { "" } else { INDENT };
        lines.iter().for_each(|line| out.extend([indent, line.trim_end(), "\n"]));
        after_figure = is_figure;
    }
    out
}

fn pad(width: usize, text: &str) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// Numbers line up on their decimal points.
fn grid_lines(grid: &Grid) -> Vec<String> {
    // One long id must not push every other row's numbers off the screen.
    const WIDEST_TEXT: usize = 60;
    let mut lines = vec![String::new(); grid.rows.len() + 1];
    for (column, (header, is_text)) in grid.columns().enumerate() {
        let texts: Vec<_> = grid
            .rows
            .iter()
            .map(|row| row.get(column).map(|cell| visible(&cell.text)).unwrap_or_default())
            .collect();
        let split = |text: &str| {
            let is_number = text
                .trim_start_matches(['-', '+', '−', '×', '<', '>'])
                .starts_with(|first: char| first.is_ascii_digit());
            let point = text.find(['.', ' ']).filter(|_| is_number && !text.contains(" to "));
            let (whole, fraction) = text.split_at(point.unwrap_or(text.len()));
            (whole.width(), fraction.width())
        };
        let (before, after) = texts
            .iter()
            .map(|text| split(text))
            .fold((0, 0), |most, each| (most.0.max(each.0), most.1.max(each.1)));
        let header = visible(header);
        let width = if is_text {
            texts.iter().map(|text| text.width().min(WIDEST_TEXT)).max().unwrap_or(0)
        } else {
            before + after
        };
        let width = width.max(header.width());
        let cells = texts.iter().map(|text| match is_text {
            true => format!("{text}{}", pad(width, text)),
            false => {
                let fraction = split(text).1;
                format!("{}{text}{}", pad(width - (after - fraction), text), " ".repeat(after - fraction))
            }
        });
        let header = if is_text {
            format!("{header}{}", pad(width, &header))
        } else {
            format!("{}{header}", pad(width, &header))
        };
        for (line, cell) in lines.iter_mut().zip(std::iter::once(header).chain(cells)) {
            line.extend([&cell, "  "]);
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

pub(super) fn bar_lines(chart: &Bars) -> Vec<String> {
    const WIDTH: f64 = 36.0;
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let longest = chart.bars.iter().map(|(_, size, _)| *size).fold(f64::MIN_POSITIVE, f64::max);
    let labels = chart.bars.iter().map(|(label, ..)| visible(label).width()).max().unwrap_or(0);
    let bars = chart.bars.iter().map(|(label, size, words)| {
        let (label, eighths) = (visible(label), (size / longest * WIDTH * 8.0).round() as usize);
        format!("{}{label} │{}{} {words}", pad(labels, &label), "█".repeat(eighths / 8), EIGHTHS[eighths % 8])
    });
    std::iter::once(visible(&chart.caption).into_owned()).chain(bars).collect()
}

pub(super) fn plot_lines(chart: &Lines) -> Vec<String> {
    const ROWS: usize = 10;
    const MARKS: [char; 2] = ['●', '·'];
    let points = || chart.series.iter().flat_map(|(_, points)| points);
    let (right, top) =
        points().fold((0.0, f64::MIN_POSITIVE), |(right, top), (x, y)| (x.max(right), y.max(top)));
    let columns = chart.series[0].1.len();
    let stretch = (48 / columns).max(1);
    let mut canvas = vec![vec![' '; columns * stretch]; ROWS + 1];
    for ((_, points), mark) in chart.series.iter().zip(MARKS).rev() {
        for (column, (_, y)) in points.iter().enumerate() {
            canvas[ROWS - (y / top * ROWS as f64).round() as usize][column * stretch] = mark;
        }
    }
    let legend: Vec<_> =
        chart.series.iter().zip(MARKS).map(|((name, _), mark)| format!("{mark} {name}")).collect();
    let mut lines = vec![format!("{}   {}", visible(&chart.caption), legend.join("   "))];
    for (row, marks) in canvas.into_iter().enumerate() {
        let label = format!("{}{}", significant(top * (ROWS - row) as f64 / ROWS as f64, 3), chart.y_unit);
        lines.push(format!(
            "{:>6} │{}",
            if row % (ROWS / 2) == 0 { &label } else { "" },
            String::from_iter(marks)
        ));
    }
    let (length, end) = ((columns - 1) * stretch + 1, significant(right, 4));
    lines.push(format!("       └{}", "─".repeat(length)));
    lines.push(format!("        0{end:>width$} {}", chart.x_label, width = length - 1));
    lines
}

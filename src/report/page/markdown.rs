use super::terminal::{bar_lines, plot_lines};
use super::{Block, Grid, Page, visible};

/// `level` is that of the page's title.
pub fn render(page: &Page, level: usize) -> String {
    let indented =
        |lines: Vec<String>| lines.iter().map(|line| format!("    {}\n", line.trim_end())).collect();
    let blocks = page.0.iter().filter_map(|block| {
        Some(match block {
            Block::Title(text) => format!("{} {}\n", "#".repeat(level), escape(text)),
            Block::Heading(text) => format!("{} {}\n", "#".repeat(level + 1), escape(text)),
            Block::Text(text) => paragraph(text) + "\n",
            Block::Note(text) => format!("> {}\n", paragraph(text)),
            Block::Grid(grid) => table(grid),
            Block::Bars(bars) => indented(bar_lines(bars)),
            Block::Lines(lines) => indented(plot_lines(Some(lines).filter(|lines| lines.in_text)?)),
        })
    });
    blocks.collect::<Vec<String>>().join("\n")
}

fn table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let headers = line(grid.columns().map(|(header, _)| escape(header)).collect());
    let rule =
        line(grid.columns().map(|(_, is_text)| if is_text { "---" } else { "---:" }.to_owned()).collect());
    [headers, rule]
        .into_iter()
        .chain(grid.rows.iter().map(|row| line(row.iter().map(|cell| escape(&cell.text)).collect())))
        .collect()
}

/// Text that starts a line must not start a list or an indented block either.
fn paragraph(text: &str) -> String {
    let escaped = escape(text.trim_start());
    let (digits, rest) = escaped
        .split_at(escaped.len() - escaped.trim_start_matches(|digit: char| digit.is_ascii_digit()).len());
    let is_marker = if digits.is_empty() {
        rest.starts_with(['-', '+', '='])
    } else {
        rest.starts_with(". ") || rest.starts_with(") ")
    };
    if is_marker { format!("{digits}\\{rest}") } else { escaped }
}

/// No markup, link or mention survives, on GitHub or elsewhere.
pub fn escape(text: &str) -> String {
    let (text, mut out) = (visible(text), String::new());
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let inside_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let starts_link =
            (letter == ':' && after.starts_with("//")) || (letter == '.' && before.ends_with("www"));
        match letter {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '@' => out.push_str("@&#8203;"),
            '_' if inside_word => out.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => out.extend(['\\', letter]),
            _ if starts_link => out.extend(['\\', letter]),
            _ => out.push(letter),
        }
    }
    out
}

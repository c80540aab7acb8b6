use super::{Block, Cell, Grid, Page, percent_encoded, svg, visible};
use crate::model::{Id, Kind};

const STYLES: &str = include_str!("page.css");

pub fn escape(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// A definition's place in the report, percent-encoded.
pub fn anchor(kind: Kind, id: &Id) -> String {
    format!("{}/{}", kind.section(), percent_encoded(id, b""))
}

/// A whole file, which may load nothing from anywhere.
pub fn document(title: &str, more_styles: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{STYLES}{more_styles}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        escape(title)
    )
}

pub fn render(page: &Page) -> String {
    let figure = |caption: &str, drawing: String| {
        format!("<figure><figcaption>{}</figcaption>{drawing}</figure>\n", escape(caption))
    };
    let blocks = page.0.iter().map(|block| match block {
        Block::Title(text) => format!("<h1>{}</h1>\n", escape(text)),
        Block::Heading(text) => format!("<h2>{}</h2>\n", escape(text)),
        Block::Text(text) => format!("<p>{}</p>\n", escape(text)),
        Block::Note(text) => format!("<p class=\"note\">{}</p>\n", escape(text)),
        Block::Grid(grid) => table(grid),
        Block::Bars(bars) => figure(&bars.caption, svg::bars(bars)),
        Block::Lines(lines) => figure(&lines.caption, svg::lines(lines)),
    });
    blocks.collect()
}

fn table(grid: &Grid) -> String {
    let class = |is_text| if is_text { " class=\"text\"" } else { "" };
    let headers: String = grid
        .columns()
        .map(|(header, is_text)| format!("<th{}>{}</th>", class(is_text), escape(header)))
        .collect();
    let cell = |(cell, (_, is_text)): (&Cell, (&str, bool))| {
        let shade = cell.shade.map(|shade| format!(" style=\"--shade:{shade:.2}\"")).unwrap_or_default();
        let text = match &cell.link {
            Some((kind, id)) => format!("<a href=\"#{}\">{}</a>", anchor(*kind, id), escape(&cell.text)),
            None => escape(&cell.text),
        };
        format!("<td{}{shade}>{text}</td>", class(is_text))
    };
    let rows: String = grid
        .rows
        .iter()
        .map(|row| format!("<tr>{}</tr>\n", row.iter().zip(grid.columns()).map(cell).collect::<String>()))
        .collect();
    format!("<table><thead><tr>{headers}</tr></thead><tbody>\n{rows}</tbody></table>\n")
}

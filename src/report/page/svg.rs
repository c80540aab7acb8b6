//! Charts as inline SVG. Colours come from the page's styles, so they follow light and dark.

use super::block::{Bars, Lines};
use super::escape;
use crate::diagnostic::words::significant;

const LEFT: f64 = 70.0;
const RIGHT: f64 = 670.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 230.0;
const TICK_LABELS: f64 = BOTTOM + 18.0;
const LETTER_WIDTH: f64 = 8.0;
const SERIES_CLASSES: [&str; 2] = ["first", "second"];

pub fn bars(chart: &Bars) -> String {
    let axis = VerticalAxis::reaching(chart.largest());
    let slot = (RIGHT - LEFT) / chart.bars.len().max(8) as f64;
    let width = slot - 2.0;
    let longest_name = chart.bars.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(1);
    let bars_per_label = ((longest_name as f64 * LETTER_WIDTH + 6.0) / slot).ceil() as usize;

    let mut parts = axis.grid(" %");
    for (index, (name, size, words)) in chart.bars.iter().enumerate() {
        let x = LEFT + slot * index as f64;
        let y = axis.position(*size);
        let height = BOTTOM - y;
        let tip = escape::html(&format!("{name}: {words}"));
        parts += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"><title>{tip}</title></rect>"#
        );
        if index % bars_per_label == 0 {
            parts += &label(x + width / 2.0, TICK_LABELS, "middle", name);
        }
    }
    drawing(&chart.caption, &parts)
}

pub fn lines(chart: &Lines) -> String {
    let vertical = VerticalAxis::reaching(chart.highest_y());
    let horizontal = HorizontalAxis { first: chart.first_x(), last: chart.last_x() };
    let mut parts = vertical.grid(chart.y_unit) + &horizontal.labels(chart.x_label);
    for (index, ((name, points), class)) in chart.series.iter().zip(SERIES_CLASSES).enumerate() {
        let mut path = String::new();
        for &(x, y) in points {
            path += &format!("{:.1},{:.1} ", horizontal.position(x), vertical.position(y));
        }
        parts += &polyline(class, &path);
        if chart.series.len() > 1 {
            parts += &legend(index, class, name);
        }
    }
    drawing(&chart.caption, &parts)
}

/// From zero, in round steps.
struct VerticalAxis {
    step: f64,
    steps: u32,
}

impl VerticalAxis {
    fn reaching(highest: f64) -> Self {
        let step = tick_step(highest);
        Self { step, steps: (highest / step - 1e-9).ceil().max(1.0) as u32 }
    }

    fn position(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * value / (f64::from(self.steps) * self.step)
    }

    fn grid(&self, unit: &str) -> String {
        let mut parts = String::new();
        for tick in 0..=self.steps {
            let value = f64::from(tick) * self.step;
            let y = self.position(value);
            let text = if value >= 1e7 { format!("{value:.1e}") } else { significant(value, 4) + unit };
            parts += &format!(r#"<line x1="{LEFT}" x2="{RIGHT}" y1="{y:.1}" y2="{y:.1}"/>"#);
            parts += &label(LEFT - 8.0, y + 4.0, "end", &text);
        }
        parts
    }
}

struct HorizontalAxis {
    first: f64,
    last: f64,
}

impl HorizontalAxis {
    fn position(&self, value: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * (value - self.first) / (self.last - self.first).max(1.0)
    }

    fn labels(&self, name: &str) -> String {
        let step = tick_step(self.last - self.first).max(1.0);
        let first_tick = (self.first / step).ceil() as u64;
        let last_tick = (self.last / step) as u64;
        let mut parts = String::new();
        for tick in first_tick..=last_tick {
            let value = tick as f64 * step;
            parts += &label(self.position(value), TICK_LABELS, "middle", &significant(value, 4));
        }
        parts + &label((LEFT + RIGHT) / 2.0, TICK_LABELS + 20.0, "middle", name)
    }
}

/// A round distance between about five ticks.
fn tick_step(span: f64) -> f64 {
    let power = libm::pow(10.0, libm::floor(libm::log10(span.max(1e-9) / 5.0)));
    let round_steps = [power, 2.0 * power, 5.0 * power];
    round_steps.into_iter().find(|step| span / step <= 6.0).unwrap_or(10.0 * power)
}

fn legend(index: usize, class: &str, name: &str) -> String {
    let x = LEFT + 170.0 * index as f64;
    polyline(class, &format!("{x},12 {},12", x + 28.0)) + &label(x + 36.0, 16.0, "start", name)
}

fn polyline(class: &str, points: &str) -> String {
    format!(r#"<polyline class="{class}" points="{points}"/>"#)
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape::html(text))
}

fn drawing(caption: &str, parts: &str) -> String {
    format!(r#"<svg viewBox="0 0 700 275" role="img" aria-label="{}">{parts}</svg>"#, escape::html(caption))
}

//! Charts as inline SVG. Colours come from the page's styles, so they follow light and dark.

use super::html::escape;
use super::{Bars, Lines};
use crate::diagnostic::words::significant;

const LEFT: f64 = 70.0;
const RIGHT: f64 = 670.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 230.0;

/// A round distance between about five ticks.
fn tick_step(span: f64) -> f64 {
    let power = libm::pow(10.0, libm::floor(libm::log10(span.max(1e-9) / 5.0)));
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|step| span / step <= 6.0)
        .unwrap_or(10.0 * power)
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(text))
}

/// The grid with its labels, and the value at its top.
fn frame(highest: f64, unit: &str) -> (String, f64) {
    let step = tick_step(highest);
    let ticks = (highest / step - 1e-9).ceil().max(1.0);
    let line = |tick: u32| {
        let (value, y) = (f64::from(tick) * step, BOTTOM - (BOTTOM - TOP) * f64::from(tick) / ticks);
        let text = if value >= 1e7 { format!("{value:.1e}") } else { significant(value, 4) + unit };
        format!(
            "<line x1=\"{LEFT}\" x2=\"{RIGHT}\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>{}",
            label(LEFT - 8.0, y + 4.0, "end", &text)
        )
    };
    ((0..=ticks as u32).map(line).collect(), ticks * step)
}

fn drawing(caption: &str, parts: &str) -> String {
    format!("<svg viewBox=\"0 0 700 275\" role=\"img\" aria-label=\"{}\">{parts}</svg>", escape(caption))
}

pub fn bars(chart: &Bars) -> String {
    let (mut parts, top) = frame(chart.bars.iter().map(|(_, size, _)| *size).fold(0.0, f64::max), " %");
    let slot = (RIGHT - LEFT) / chart.bars.len().max(8) as f64;
    let widest =
        chart.bars.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(1) as f64 * 8.0 + 6.0;
    for (index, (name, size, words)) in chart.bars.iter().enumerate() {
        let (x, height, width) = (LEFT + slot * index as f64, (BOTTOM - TOP) * size / top, slot - 2.0);
        let (y, tip) = (BOTTOM - height, escape(&format!("{name}: {words}")));
        parts += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"><title>{tip}</title></rect>"
        );
        if index % (widest / slot).ceil() as usize == 0 {
            parts += &label(x + width / 2.0, BOTTOM + 18.0, "middle", name);
        }
    }
    drawing(&chart.caption, &parts)
}

pub fn lines(chart: &Lines) -> String {
    let points = || chart.series.iter().flat_map(|(_, points)| points);
    let (mut parts, top) = frame(points().map(|(_, y)| *y).fold(0.0, f64::max), chart.y_unit);
    let (first, last) = points().fold((f64::MAX, 0.0), |(first, last), (x, _)| (x.min(first), x.max(last)));
    let (across, step) = (
        |x: f64| LEFT + (RIGHT - LEFT) * (x - first) / (last - first).max(1.0),
        tick_step(last - first).max(1.0),
    );
    for tick in ((first / step).ceil() as u64..=(last / step) as u64).map(|tick| tick as f64 * step) {
        parts += &label(across(tick), BOTTOM + 18.0, "middle", &significant(tick, 4));
    }
    parts += &label((LEFT + RIGHT) / 2.0, BOTTOM + 38.0, "middle", chart.x_label);
    for (index, (name, points)) in chart.series.iter().enumerate() {
        let line = |points: &str| {
            format!(
                "<polyline class=\"{}\" points=\"{points}\"/>",
                if index == 0 { "first" } else { "second" }
            )
        };
        parts += &line(
            &points
                .iter()
                .map(|(x, y)| format!("{:.1},{:.1} ", across(*x), BOTTOM - (BOTTOM - TOP) * y / top))
                .collect::<String>(),
        );
        if chart.series.len() > 1 {
            let x = LEFT + 170.0 * index as f64;
            parts += &(line(&format!("{x},12 {},12", x + 28.0)) + &label(x + 36.0, 16.0, "start", name));
        }
    }
    drawing(&chart.caption, &parts)
}

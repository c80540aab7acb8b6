//! Seven featured copies beside GGanalysis. Ours is timed from the YAML text to the goal's figures.

use std::process::Command;

use lootc::compiler::{Compiled, Source};

use crate::measure::{best_of, verdict};

const BANNER: &str = "
pity:
  - id: five
    base_pct: 0.6
    step_pct: 6
    after_failures: 72
    hard_at: 90
    featured: { chance_pct: 50, guarantee_after: 1 }
tables:
  - { id: wish, entries: [{ pity: five, featured: [{ item: hero }], item: other }] }
goals:
  - { id: seven, table: wish, want: { hero: 7 } }
";

struct Timed {
    seconds: f64,
    /// The mean and the three percentiles.
    figures: Vec<f64>,
}

pub fn run() {
    let figures = solve().expect("figures");
    let seconds = best_of(200, || assert!(solve().is_some()));
    let Some(peer) = peer() else {
        return println!("skipped, since python3 has no GGanalysis");
    };
    assert_eq!(figures.len(), peer.figures.len());
    for (ours, theirs) in figures.iter().zip(&peer.figures) {
        assert!((ours / theirs - 1.0).abs() < 1e-9, "{ours} is not {theirs}");
    }
    let ratio = peer.seconds / seconds;
    println!(
        "seven featured copies: {:.6} rolls in {:.2} ms; GGanalysis {:.2} ms, {ratio:.1}× ours (at least 1: {})",
        figures[0],
        seconds * 1e3,
        peer.seconds * 1e3,
        verdict(ratio >= 1.0)
    );
}

fn solve() -> Option<Vec<f64>> {
    let figures = Compiled::new(vec![Source::new("banner.yaml", BANNER)]).figures_of("goals", "seven")?;
    ["mean", "p50", "p90", "p99"].iter().map(|name| figures["goals"]["seven"][name].as_f64()).collect()
}

fn peer() -> Option<Timed> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/gganalysis_peer.py");
    let output = Command::new("python3").arg(script).output().ok()?;
    let mut numbers =
        str::from_utf8(&output.stdout).ok()?.split_whitespace().map(|number| number.parse().ok());
    Some(Timed { seconds: numbers.next()??, figures: numbers.collect::<Option<_>>()? })
}

//! Large pools beside icepool. Ours is timed from the YAML text to the figures.

use std::process::Command;

use lootc::compiler::{Compiled, Source};

use crate::measure::{best_of, verdict};

pub fn run() {
    for (question, roll, against, margin) in
        [("opposed", "100d20", "100d20", 1), ("keep", "40d10kh20", "160", 0)]
    {
        let text = format!(
            "checks: [{{ id: c, roll: {roll}, against: {against}, outcomes: [{{ name: win, margin_min: {margin} }}, {{ name: lose }}] }}]"
        );
        let solve = || {
            Compiled::new(vec![Source::new("c.yaml", text.as_str())]).figures(0.0)?["checks"]["c"]["outcomes_pct"]["win"].as_f64()
        };
        let (answer, ours) = (solve().expect("a chance"), best_of(50, || assert!(solve().is_some())));
        // A new process each time, since icepool remembers its answers.
        let peer = |_| {
            let output = Command::new("python3")
                .args([concat!(env!("CARGO_MANIFEST_DIR"), "/benches/icepool_peer.py"), question])
                .output()
                .ok()?;
            let (seconds, chance) = str::from_utf8(&output.stdout).ok()?.trim().split_once(' ')?;
            seconds.parse::<f64>().ok().zip(chance.parse::<f64>().ok())
        };
        let Some((theirs, their_answer)) = (0..3).filter_map(peer).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return println!("skipped, since python3 has no icepool");
        };
        assert!((answer / their_answer - 1.0).abs() < 1e-9, "{answer} is not {their_answer}");
        let (ratio, [ours, theirs]) = (theirs / ours, [ours, theirs].map(|seconds| seconds * 1e3));
        println!(
            "{roll} against {against}: {answer:.6} % in {ours:.2} ms; icepool {theirs:.0} ms, {ratio:.0}× ours (at least 20: {})",
            verdict(ratio >= 20.0)
        );
    }
}

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The fastest of several runs, in seconds, since noise only ever adds time.
pub fn best_of(runs: usize, mut run: impl FnMut()) -> f64 {
    let time = |_| {
        let started = Instant::now();
        run();
        started.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

pub struct Cost {
    pub seconds: f64,
    /// Not-a-number without GNU time.
    pub megabytes: f64,
}

/// Runs the command on two threads, and insists on its exit code.
pub fn lootc(folder: &Path, arguments: &str, code: i32) -> Cost {
    const LOOTC: &str = env!("CARGO_BIN_EXE_lootc");
    let prepared = |mut command: Command| {
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("RAYON_NUM_THREADS", "2")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    };
    let seconds = best_of(5, || {
        // An unchanged output is not written again, which would flatter `build`.
        std::fs::remove_dir_all(folder.join("build")).ok();
        assert_eq!(
            prepared(Command::new(LOOTC)).status().expect("lootc runs").code(),
            Some(code),
            "{arguments}"
        );
    });
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["--format=%M", "--output=.peak", LOOTC]);
    let peak = prepared(timed)
        .status()
        .and_then(|_| std::fs::read_to_string(folder.join(".peak")))
        .unwrap_or_default();
    Cost {
        seconds,
        megabytes: peak.lines().last().and_then(|kibibytes| kibibytes.parse().ok()).unwrap_or(f64::NAN)
            * 1024.0
            / 1e6,
    }
}

pub fn verdict(holds: bool) -> &'static str {
    if holds { "ok" } else { "MISSED" }
}

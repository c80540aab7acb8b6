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
    /// This and the memory are not-a-number without GNU time.
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

const RUNS: usize = 5;

/// Runs the command on two threads, and insists on its exit code. Each figure is the best of the runs.
pub fn lootc(folder: &Path, arguments: &str, code: i32) -> Cost {
    let runs: Vec<_> = (0..RUNS).map(|_| run_once(folder, arguments, code)).collect();
    let best = |figure: fn(&Cost) -> f64| runs.iter().map(figure).fold(f64::NAN, f64::min);
    Cost {
        seconds: best(|cost| cost.seconds),
        cpu_seconds: best(|cost| cost.cpu_seconds),
        megabytes: best(|cost| cost.megabytes),
    }
}

fn run_once(folder: &Path, arguments: &str, code: i32) -> Cost {
    const LOOTC: &str = env!("CARGO_BIN_EXE_lootc");
    const GNU_TIME: &str = "/usr/bin/time";
    // An unchanged output is not written again, which would flatter `build`.
    std::fs::remove_dir_all(folder.join("build")).ok();
    let mut command = Command::new(LOOTC);
    if Path::new(GNU_TIME).exists() {
        command = Command::new(GNU_TIME);
        command.args(["--format=%U %S %M", "--output=.cost", LOOTC]);
    }
    command.args(arguments.split(' ')).current_dir(folder).env("RAYON_NUM_THREADS", "2");
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("lootc runs");
    let seconds = started.elapsed().as_secs_f64();
    assert_eq!(status.code(), Some(code), "{arguments}");

    let report = std::fs::read_to_string(folder.join(".cost")).unwrap_or_default();
    let mut numbers = report.lines().last().unwrap_or_default().split(' ').map(str::parse::<f64>);
    let [user, system, kibibytes] = [(); 3].map(|()| numbers.next().and_then(Result::ok).unwrap_or(f64::NAN));
    Cost { seconds, cpu_seconds: user + system, megabytes: kibibytes * 1024.0 / 1e6 }
}

pub fn verdict(holds: bool) -> &'static str {
    if holds { "ok" } else { "MISSED" }
}

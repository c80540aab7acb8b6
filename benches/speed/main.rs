//! Every speed and memory target, as ratios measured in one run. See `docs/performance.md`.
//!
//! `cargo bench` runs them all, and `cargo bench -- NAME…` only those named.

mod check;
mod corpus;
mod dice;
mod measure;
mod runtime;
mod scaling;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all: [(&str, fn()); 4] =
        [("check", check::run), ("scaling", scaling::run), ("runtime", runtime::run), ("dice", dice::run)];
    for (name, run) in
        all.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n== {name}");
        run();
    }
}

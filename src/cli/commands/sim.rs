mod goal;

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{DropBonus, Formatted, seed};
use crate::analyze::measure::results::Results;
use crate::analyze::measure::{EndlessFight, Measurement};
use crate::analyze::simulate::{LONGEST_FIGHT, Simulation};
use crate::cli::console;
use crate::cli::failure::{Failure, Fallible, gate};
use crate::cli::given::GivenFlag;
use crate::cli::lookup::{self, Found};
use crate::cli::project::Paths;
use crate::cli::want::WantFlag;
use crate::diagnostic::words::counted;
use crate::emit::binary;
use crate::model::Kind;
use crate::model::catalog::Catalog;
use crate::report::simulation;
use crate::workspace::Purpose;

const DEFAULT_TRIALS: u64 = 1_000_000;
const DEFAULT_ROLLS_PER_DAY: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A table, pity rule, offer, check, damage model or goal
    id: String,
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    given: GivenFlag,
    #[command(flatten)]
    want: WantFlag,
    /// How many trials [default: 1000000, or 10000 players for a goal]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 50))]
    times: Option<u64>,
    /// The same seed gives the same result at any thread count
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed, allow_hyphen_values = true)]
    seed: u64,
    #[command(flatten)]
    drop_bonus: DropBonus,
    /// The rolls in a day or session, for showing what caps do
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROLLS_PER_DAY, value_parser = clap::value_parser!(u64).range(1..))]
    rolls_per_day: u64,
    #[command(flatten)]
    output: Formatted,
}

pub fn run(args: Args) -> Fallible {
    let loaded = args.paths.load(None, Purpose::Explore)?.given(&args.given)?;
    let catalog = loaded.catalog();
    if let Some(asked) = goal::asked(catalog, &args)? {
        super::remark_if_idle(args.rolls_per_day != DEFAULT_ROLLS_PER_DAY, "--rolls-per-day", Kind::Goal);
        goal::run(catalog, &asked, &args)?;
        return gate(!loaded.has_errors);
    }
    let found = find_rollable(catalog, &args.id)?;
    let results = measure_with_progress(catalog, &found, &args)?;
    print(catalog, found, &results, &args.output)?;
    gate(!loaded.has_errors)
}

/// The bar shows only once the work has taken a second.
fn measure_with_progress(catalog: &Catalog, found: &Found, args: &Args) -> Fallible<Results> {
    let trials = args.times.unwrap_or(DEFAULT_TRIALS);
    let bar = hidden_progress_bar(trials);
    let started = Instant::now();
    let progress = |trials| {
        if bar.is_hidden() && started.elapsed() > Duration::from_secs(1) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(trials);
    };
    let measurement = Measurement {
        catalog,
        compile: binary::compile,
        simulation: Simulation { trials, seed: args.seed, progress: &progress },
        drop_bonus_pct: args.drop_bonus.pct,
        rolls_per_day: args.rolls_per_day,
    };
    let results = measure(measurement, found);
    bar.finish_and_clear();
    results
}

fn print(catalog: &Catalog, found: Found, results: &Results, output: &Formatted) -> Fallible {
    if output.is_json() {
        return console::json(results);
    }
    let subject = format!("{} {}", found.kind.noun(), found.pairing.unwrap_or(found.id));
    let mut page = simulation::page(&subject, results);
    if results.given.is_some() {
        page.note(format!("Rolled given {}.", catalog.values.spell(&catalog.params)));
    }
    console::page(&page)
}

/// A rule is often named after its table, and the table is then what is meant.
fn find_rollable(catalog: &Catalog, id: &str) -> Fallible<Found> {
    const PREFERRED: &[Kind] = &[Kind::Table, Kind::Offer, Kind::Check, Kind::Damage];
    if lookup::all(catalog, id, PREFERRED).is_ok() {
        return lookup::one(catalog, id, PREFERRED);
    }
    lookup::one(catalog, id, &[PREFERRED, &[Kind::Pity]].concat())
}

fn hidden_progress_bar(trials: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent} %, {eta} left");
    ProgressBar::with_draw_target(Some(trials), ProgressDrawTarget::hidden())
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
}

fn measure(measurement: Measurement<'_>, found: &Found) -> Fallible<Results> {
    match found.kind {
        Kind::Table => Ok(measurement.table(&found.id)),
        Kind::Pity => Ok(measurement.pity(&found.id)),
        Kind::Offer => Ok(measurement.offer(&found.id)),
        Kind::Check => Ok(measurement.check(&found.id, &found.single_check(measurement.catalog)?)),
        _ => measurement.damage(&found.id).map_err(|EndlessFight { attack }| {
            let longest = counted(LONGEST_FIGHT, "hit");
            Failure::cannot_run(format!("a fight with {} can last over {longest}", attack.quoted()), "")
        }),
    }
}

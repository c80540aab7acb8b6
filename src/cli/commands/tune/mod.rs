mod cost;
mod curves;
mod hours;
mod rate;
mod save;

use super::{Formatted, positive};
use crate::cli::failure::{Failure, Fallible};
use crate::cli::given::GivenFlag;
use crate::cli::project::Paths;
use crate::model::Kind;
use crate::model::authored::Chance;
use crate::resolve::read_chance;
use crate::runtime::limits::CERTAIN;
use crate::workspace::Purpose;

#[derive(clap::Args)]
pub struct Args {
    /// A pity rule; with --target-hours, a track, or the scenario that --item or --track is about
    id: String,
    #[command(flatten)]
    paths: Paths,
    /// The effective rate to reach, such as 1, 2.5% or 1/128
    #[arg(long, value_name = "P", value_parser = target_rate, required_unless_present = "target_hours", requires = "solve")]
    target_pct: Option<f64>,
    /// What to change. Of a rule: base, step, after (where the steps begin), or prd (base = step, as in Dota).
    /// Of a track: base (all costs by one factor, the default) or ratio
    #[arg(long, value_enum, value_name = "WHAT", hide_possible_values = true)]
    solve: Option<Solve>,
    /// Edit the rule or the costs in their file
    #[arg(long)]
    write: bool,
    /// The hours of play within which players should see --item, or buy the whole track
    #[arg(long, value_name = "H", value_parser = positive, conflicts_with = "target_pct")]
    target_hours: Option<f64>,
    /// The item that --target-hours is about
    #[arg(long, value_name = "ID", requires = "target_hours", conflicts_with_all = ["solve", "write", "track", "scenario"])]
    item: Option<String>,
    /// The share of players who should see --item by then: 50, the default, is the median; 99 includes the unlucky
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u8).range(1..100))]
    percentile: Option<u8>,
    /// The track that --target-hours is about, when ID is the scenario
    #[arg(long, value_name = "ID", requires = "target_hours", conflicts_with = "scenario")]
    track: Option<String>,
    /// The scenario that pays for the track [default: the only one]
    #[arg(long, value_name = "ID", requires = "target_hours")]
    scenario: Option<String>,
    #[command(flatten)]
    given: GivenFlag,
    #[command(flatten)]
    output: Formatted,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Solve {
    Base,
    Step,
    After,
    Prd,
    Ratio,
}

/// As a share of 1.
fn target_rate(text: &str) -> Result<f64, String> {
    if let Ok(pct) = positive(text) {
        return Ok(pct / 100.0);
    }
    let read = read_chance(&Chance::Text(text.into())).map_err(|(message, _)| message)?;
    Ok(read.billionths as f64 / f64::from(CERTAIN))
}

pub fn run(args: Args) -> Fallible {
    let loaded = args.paths.load(None, Purpose::Explore)?.given(&args.given)?;
    super::remark_if_idle(args.target_pct.is_some() && args.percentile.is_some(), "--percentile", Kind::Pity);
    match (args.target_pct.zip(args.solve), args.target_hours, &args.item) {
        (Some((target, solve)), ..) => rate::run(&args, &loaded, target, solve),
        (_, Some(hours), Some(item)) => hours::run(&args, &loaded, hours, item),
        (_, Some(hours), None) => cost::run(&args, &loaded, hours),
        _ => Err(Failure::cannot_run(
            "there is nothing to solve for",
            "give --target-pct and --solve, or --target-hours",
        )),
    }
}

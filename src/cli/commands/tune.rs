use serde_json::json;

use super::{Formatted, positive};
use crate::analyze::tune::{HoursTrouble, Unknown, solve};
use crate::analyze::{Analyzer, pct};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::given::GivenFlag;
use crate::cli::project::{Loaded, Paths};
use crate::cli::write::{Edited, refuse_misread, write_back};
use crate::cli::{console, lookup};
use crate::diagnostic::Finding;
use crate::diagnostic::words::{counted, listed, percentage};
use crate::model::authored::Chance;
use crate::model::{Id, Kind};
use crate::pipeline::Compilation;
use crate::plan::BoostedRamp;
use crate::report::Style;
use crate::report::page::{Page, row};
use crate::report::preview::pity;
use crate::resolve::read_chance;
use crate::rewrite;
use crate::runtime::bonus::percent;
use crate::runtime::limits::CERTAIN;
use crate::runtime::pity::Ramp;
use crate::tree::{Edit, Value};
use crate::workspace::Purpose;

#[derive(clap::Args)]
pub struct Args {
    /// A pity rule; with --target-hours, a scenario
    id: String,
    #[command(flatten)]
    paths: Paths,
    /// The effective rate to reach, such as 1, 2.5% or 1/128
    #[arg(long, value_name = "P", value_parser = rate, required_unless_present = "target_hours", requires = "solve")]
    target_pct: Option<f64>,
    /// What to change
    #[arg(long, value_enum)]
    solve: Option<Solve>,
    /// Edit the rule in its file
    #[arg(long)]
    write: bool,
    /// The hours of play within which players should see --item
    #[arg(long, value_name = "H", value_parser = positive, requires = "item", conflicts_with_all = ["target_pct", "solve", "write"])]
    target_hours: Option<f64>,
    /// The item that --target-hours is about
    #[arg(long, value_name = "ID", requires = "target_hours")]
    item: Option<String>,
    /// The share of players who should see it by then: 50 is the median, 99 includes the unlucky
    #[arg(long, value_name = "P", default_value_t = 50, value_parser = clap::value_parser!(u8).range(1..100))]
    percentile: u8,
    #[command(flatten)]
    given: GivenFlag,
    #[command(flatten)]
    output: Formatted,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Solve {
    /// base_pct
    Base,
    /// step_pct
    Step,
    /// after_failures
    After,
    /// base_pct = step_pct from the first failure, as in Dota
    Prd,
}

/// In the order of [`Unknown::ALL`].
const SOLVE_NAMES: [&str; 4] = ["base", "step", "after", "prd"];

/// As a share of 1.
fn rate(text: &str) -> Result<f64, String> {
    let exact = positive(text).map(|pct| pct / 100.0);
    exact.or_else(|_| {
        read_chance(&Chance::Text(text.into()))
            .map(|read| read.billionths as f64 / f64::from(CERTAIN))
            .map_err(|(message, _)| message)
    })
}

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(None, Purpose::Explore)?.given(&args.given)?;
    match (args.target_pct.zip(args.solve), args.target_hours.zip(args.item.as_deref())) {
        (Some((target, solve)), _) => for_rate(&args, &loaded, target, Unknown::ALL[solve as usize]),
        (_, Some((hours, item))) => for_hours(&args, &loaded, hours, item),
        _ => Err(Failure::cannot_run(
            "there is nothing to solve for",
            "give --target-pct and --solve, or --target-hours and --item",
        )),
    }
}

fn for_rate(args: &Args, loaded: &Loaded, target: f64, unknown: Unknown) -> Outcome {
    let mut catalog = loaded.catalog().clone();
    let id = lookup::one(&catalog, &args.id, &[Kind::Pity])?.id;
    let before = catalog.pity[&id].ramp;
    let after = solve(before, unknown, target).map_err(|(low, high)| {
        if args.output.is_json() {
            console::json(&json!({ "reachable_pct": { "min": pct(low), "max": pct(high) } })).ok();
        }
        out_of_reach(before, unknown, target, (low, high))
    })?;
    let fields = |ramp: Ramp| {
        [
            ("base_pct", percent(ramp.base.into())),
            ("step_pct", percent(ramp.step.into())),
            ("after_failures", ramp.after_failures.into()),
        ]
    };
    let changed: Vec<_> =
        fields(before).into_iter().zip(fields(after)).filter(|(old, new)| old != new).collect();
    let written = args.write.then(|| write(loaded, &id, changed.iter().map(|(_, new)| *new))).transpose()?;

    catalog.pity[&id].ramp = after;
    let figures = Analyzer::plain(&catalog).pity(&id);
    if args.output.is_json() {
        let crate::analyze::figures::pity::PityFigures {
            base_pct,
            step_pct,
            after_failures,
            effective_pct,
            ..
        } = figures;
        return console::json(
            &json!({ "base_pct": base_pct, "step_pct": step_pct, "after_failures": after_failures, "effective_pct": effective_pct }),
        );
    }
    let mut page = Page::default();
    page.title(format!(
        "pity rule {id}, tuned from {}",
        Style::Brief.pct(pct(BoostedRamp::plain(before).rate()))
    ));
    page.grid(
        ["<key", "<was", "<set to"],
        changed.iter().map(|((key, old), (_, new))| row![*key, old.to_string(), new.to_string()]),
    );
    pity::rule(&mut page, &figures, Style::Brief);
    page.text(match written {
        _ if changed.is_empty() => "The rule is already as near as it can be.".to_owned(),
        Some(file) => format!("Saved in {file}."),
        None => "Add --write to save this.".to_owned(),
    });
    console::page(&page)
}

fn out_of_reach(ramp: Ramp, unknown: Unknown, target: f64, (low, high): (f64, f64)) -> Failure {
    let [target_pct, low, high] = [target, low, high].map(|rate| percentage(rate * 100.0, 4));
    let message = format!(
        "no value of {} reaches {target_pct}: the effective rate can only be from {low} to {high}",
        SOLVE_NAMES[unknown as usize]
    );
    let others =
        Unknown::ALL.into_iter().zip(SOLVE_NAMES).filter(|(other, _)| solve(ramp, *other, target).is_ok());
    let others = listed(others.map(|(_, name)| format!("`--solve {name}`")), "or");
    let help = match ramp.hard_at {
        _ if !others.is_empty() => format!("{others} can reach it"),
        _ if target > 1.0 => "an attempt wins once at most, so no rate is over 100 %".to_owned(),
        Some(attempt) => format!(
            "`hard_at: {attempt}` alone pays {}; raise or delete it",
            percentage(100.0 / f64::from(attempt), 4)
        ),
        None => "lower `base_pct` and `step_pct` together".to_owned(),
    };
    Failure::invalid(message, help)
}

/// Returns the file's name.
fn write(loaded: &Loaded, id: &Id, fields: impl Iterator<Item = (&'static str, f64)>) -> Outcome<String> {
    let compilation = loaded
        .compilation()
        .ok_or_else(|| Failure::cannot_run("--write needs the sources, not a .lootb", ""))?;
    let place = compilation.places()[&(Kind::Pity, id)];
    let edits: Vec<_> =
        fields.map(|(key, value)| Edit::set(place.pointer.clone(), key, Value::number(value))).collect();
    let reader = compilation.inputs.reader(place.file);
    refuse_misread([reader], "edited")?;
    let refused = |refusal: rewrite::Refusal| {
        Failure::invalid(
            format!("{} cannot be edited: {}", reader.source.name(), refusal.reason),
            refusal.help,
        )
    };
    let edited = rewrite::apply(reader, &edits).map_err(refused)?;
    write_back(&[Edited { as_read: reader.source, result: &edited }])?;

    // The new rate may break an `expect`, or make `advertised_pct` untrue.
    let name = edited.name();
    let mut inputs = compilation.inputs.clone();
    inputs.sources[place.file] = edited;
    let is_new = |finding: &Finding| {
        !compilation.findings.iter().any(|(_, old)| old.rule == finding.rule && old.place == finding.place)
    };
    console::findings_aside(&Compilation::new(inputs).diagnostics(|_, finding| is_new(finding)));
    Ok(name)
}

fn for_hours(args: &Args, loaded: &Loaded, hours: f64, item: &str) -> Outcome {
    let (catalog, style) = (loaded.catalog(), Style::Brief);
    let (id, item) = (
        lookup::one(catalog, &args.id, &[Kind::Scenario])?.id,
        lookup::one(catalog, item, &[Kind::Item])?.id,
    );
    let (scenario, name) = (&catalog.scenarios[&id], item.quoted());
    let answer = Analyzer::plain(catalog)
        .solve_hours(scenario, &item, hours, f64::from(args.percentile) / 100.0)
        .map_err(|trouble| match trouble {
            HoursTrouble::UnderOneRun => Failure::invalid(
                format!("one run alone takes {} minutes", scenario.minutes),
                "give a longer target",
            ),
            HoursTrouble::NotDropped => Failure::invalid(
                format!("no table of this scenario drops {name}"),
                "add it to one, at any chance above 0",
            ),
            HoursTrouble::BehindPity => Failure::invalid(
                format!("a pity rule decides when {name} drops"),
                "tune that rule with --target-pct",
            ),
            HoursTrouble::OutOfReach => Failure::invalid(
                format!("even a sure drop of {name} is not rolled often enough"),
                "raise its source's `times`",
            ),
        })?;
    if args.output.is_json() {
        return console::json(&answer);
    }
    let mut page = Page::default();
    let within = format!("{} hours ({})", style.number(hours), counted(answer.runs, "run"));
    page.title(format!(
        "For {} % of players to see {item} within {within}, its chance must be ×{}",
        args.percentile,
        style.number(answer.factor)
    ));
    let rows = answer.tables.iter().map(|table| {
        let typed = table
            .entry_chance_pct
            .map(|pct| format!("chance_pct: {pct}"))
            .unwrap_or("see its paths in `lootc stats --id`".to_owned());
        row![table.table.as_str(), style.pct(table.chance_pct), style.pct(table.needed_chance_pct), typed]
    });
    page.grid(["<table", "chance now", "needed", "<on its entry"], rows);
    console::page(&page)
}

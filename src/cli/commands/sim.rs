use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

use super::{DropBonus, Formatted, seed};
use crate::analyze::simulate::{LONGEST_FIGHT, Record, Simulation, Tallies, fight};
use crate::analyze::{Analyzer, tidy};
use crate::cli::failure::{Failure, Outcome, gate};
use crate::cli::project::{Paths, Strictness};
use crate::cli::{console, lookup};
use crate::diagnostic::words::counted;
use crate::emit::binary;
use crate::model::catalog::{Band, ById, Catalog, Entry, Item, Odds, Pity, Reward, Table, Target};
use crate::model::{Id, Kind};
use crate::report::simulation::{self, CappedYield, DayYield, Measured, MeasuredHits, Results};
use crate::runtime::pity::Ramp;
use crate::{ChaCha8, Content, Run};

#[derive(clap::Args)]
pub struct Args {
    /// A table, pity rule, offer, check or damage model
    id: String,
    #[command(flatten)]
    paths: Paths,
    /// How many trials
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..=1 << 50))]
    times: u64,
    /// The same seed gives the same result at any thread count
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed, allow_hyphen_values = true)]
    seed: u64,
    #[command(flatten)]
    drop_bonus: DropBonus,
    /// The rolls in a day or session, for showing what caps do
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    rolls_per_day: u64,
    #[command(flatten)]
    output: Formatted,
}

const COMPILED: &str = "compiled content loads, and holds every definition of its catalog";

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(None, Strictness::Explore)?;
    let catalog = loaded.catalog();
    // A rule is often named after its table, and the table is then what is meant.
    let rollable = [Kind::Table, Kind::Offer, Kind::Check, Kind::Damage, Kind::Pity];
    let kinds =
        if lookup::all(catalog, &args.id, &rollable[..4]).is_ok() { &rollable[..4] } else { &rollable[..] };
    let found = lookup::one(catalog, &args.id, kinds)?;

    let (bar, started) =
        (ProgressBar::with_draw_target(Some(args.times), ProgressDrawTarget::hidden()), Instant::now());
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {percent} %, {eta} left")
            .unwrap_or(ProgressStyle::default_bar()),
    );
    let progress = |trials| {
        if bar.is_hidden() && started.elapsed() > Duration::from_secs(1) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(trials);
    };
    let simulation = Simulation { trials: args.times, seed: args.seed, progress: &progress };
    let results = match found.kind {
        Kind::Table => Ok(table(catalog, &found.id, simulation, &args)),
        Kind::Pity => Ok(table(&rule_as_table(catalog, &found.id), &found.id, simulation, &args)),
        Kind::Offer => Ok(offer(catalog, &found.id, simulation)),
        Kind::Check => {
            found.single_check(catalog).map(|pairing| check(catalog, &found.id, &pairing, simulation))
        }
        _ => damage(catalog, &found.id, simulation),
    };
    bar.finish_and_clear();
    let results = Results { times: args.times, seed: args.seed, ..results? };
    let subject = format!("{} {}", found.kind.noun(), found.pairing.unwrap_or(found.id));
    if args.output.is_json() {
        console::json(&results)
    } else {
        console::page(&simulation::page(&subject, &results))
    }?;
    gate(!loaded.has_errors)
}

/// A catalog of just the rule, and a table of its name that gives the item `win`.
fn rule_as_table(catalog: &Catalog, rule: &Id) -> Catalog {
    let (win, mut alone) = (Id::new("win"), Catalog::default());
    let reward = Reward { target: Target::Item(win.clone()), count: Band::ONE };
    let entry = Entry {
        odds: Odds::Pity(rule.clone()),
        bonus: true,
        reward,
        featured: None,
        otherwise: None,
        meta: None,
    };
    let mut definition = catalog.pity[rule].clone();
    definition.cap.iter_mut().for_each(|cap| cap.instead = Reward::NOTHING);
    alone.pity.insert(rule.clone(), definition);
    alone.items.insert(win, Item::default());
    alone.tables.insert(rule.clone(), Table { entries: vec![entry], ..Table::default() });
    alone
}

fn table(catalog: &Catalog, id: &Id, simulation: Simulation<'_>, args: &Args) -> Results {
    let analyzer = Analyzer::with_drop_bonus(catalog, args.drop_bonus.pct);
    let (exact, rules) = (analyzer.table(id), catalog.rules_within(id));
    // Each comparison rolls real compiled bytes too, of the content with that one thing changed.
    let variant = |wanted: bool, change: fn(&mut Pity)| {
        wanted.then(|| {
            let mut changed = catalog.clone();
            changed.pity.values_mut().for_each(change);
            binary::compile(&changed)
        })
    };
    let variants = [
        variant(true, |rule| rule.cap = None),
        variant(!rules.is_empty(), |rule| (rule.cap, rule.ramp) = (None, Ramp::flat(rule.ramp.base))),
        variant(rules.iter().any(|rule| catalog.pity[*rule].cap.is_some()), |_| {}),
    ];
    let contents =
        variants.each_ref().map(|bytes| bytes.as_ref().map(|bytes| Content::load(bytes).expect(COMPILED)));
    let runs = contents.par_iter().enumerate().map(|(index, content)| {
        let simulation = if index == 0 { simulation } else { Simulation { progress: &|_| {}, ..simulation } };
        Some(simulation.table(
            content.as_ref()?.table(id).expect(COMPILED),
            args.drop_bonus.pct,
            Some(args.rolls_per_day),
        ))
    });
    let [uncapped, flat, capped]: [Option<Tallies<'_>>; 3] =
        runs.collect::<Vec<_>>().try_into().unwrap_or_default();
    let uncapped = uncapped.unwrap_or_default();

    let tally = |tallies: &Tallies<'_>, item: &str| tallies.get(item).copied().unwrap_or_default();
    let items = exact.items.iter().map(|(item, drop)| {
        let measured = Measured::new(
            uncapped.get(item.as_str()),
            args.times,
            drop.true_chance_pct(),
            Some(drop.expected_count),
        );
        let without_pity = flat
            .as_ref()
            .filter(|_| drop.behind_pity)
            .map(|flat| tally(flat, item).longest_dry_streak(args.times));
        (item.clone(), Measured { longest_dry_streak_without_pity: without_pity, ..measured })
    });
    let day = capped.as_ref().map(|capped| {
        let in_a_day =
            |tallies, item| tidy(tally(tallies, item).mean(args.times).0 * args.rolls_per_day as f64);
        let all = uncapped.keys().chain(capped.keys());
        let mut items: ById<_> = all
            .map(|item| {
                (
                    Id::verbatim(item),
                    CappedYield {
                        without_caps: in_a_day(&uncapped, item),
                        with_caps: in_a_day(capped, item),
                    },
                )
            })
            .collect();
        items.sort_keys();
        DayYield { rolls: args.rolls_per_day, items }
    });
    Results { items: Some(items.collect()), day, ..Results::default() }
}

/// Runs `trial` on the compiled content, then `read` on what came of it.
fn measure<T>(
    catalog: &Catalog,
    simulation: Simulation<'_>,
    trial: impl for<'c> Fn(&'c Content<'c>, &mut ChaCha8, Record<'_, 'c>) + Sync,
    read: impl FnOnce(&Tallies<'_>) -> T,
) -> T {
    let bytes = binary::compile(catalog);
    let content = Content::load(&bytes).expect(COMPILED);
    read(&simulation.independent(|| |rng: &mut ChaCha8, record: Record<'_, '_>| trial(&content, rng, record)))
}

fn offer(catalog: &Catalog, id: &Id, simulation: Simulation<'_>) -> Results {
    let (figures, run) = (Analyzer::plain(catalog).offer(id), Run::default());
    let items = measure(
        catalog,
        simulation,
        |content, rng, record| {
            content.offer(id).expect(COMPILED).draw(&run, rng).into_iter().for_each(|item| record(item, 1))
        },
        |tallies| {
            let measured = |item: &Id| {
                Measured::new(
                    tallies.get(item.as_str()),
                    simulation.trials,
                    figures.shown_pct,
                    Some(figures.shown_pct / 100.0),
                )
            };
            figures.pool.iter().map(|item| (item.clone(), measured(item))).collect()
        },
    );
    Results { items: Some(items), ..Results::default() }
}

fn check(catalog: &Catalog, id: &Id, pairing: &Id, simulation: Simulation<'_>) -> Results {
    let exact = Analyzer::plain(catalog)
        .check(id)
        .into_iter()
        .filter(|(id, _)| id == pairing)
        .flat_map(|(_, figures)| figures.outcomes_pct);
    let outcomes = measure(
        catalog,
        simulation,
        |content, rng, record| record(content.check(pairing).expect(COMPILED).roll(rng).outcome, 1),
        |tallies| {
            exact
                .map(|(name, chance)| {
                    (name.clone(), Measured::new(tallies.get(name.as_str()), simulation.trials, chance, None))
                })
                .collect()
        },
    );
    Results { outcomes: Some(outcomes), ..Results::default() }
}

fn damage(catalog: &Catalog, id: &Id, simulation: Simulation<'_>) -> Outcome<Results> {
    const FIGHT: &str = "fight";
    let attacks = Analyzer::plain(catalog).damage(id).attacks.into_iter().map(|(attack, exact)| {
        let Some(fewest) = exact.min_hits else {
            return Ok((attack, MeasuredHits { mean_hits: None, interval: None, exact_mean_hits: None }));
        };
        let too_long = || {
            Failure::cannot_run(
                format!("a fight with {} can last over {}", attack.quoted(), counted(LONGEST_FIGHT, "hit")),
                "",
            )
        };
        if exact.mean_hits.unwrap_or(fewest as f64) > LONGEST_FIGHT as f64 {
            return Err(too_long());
        }
        let tally = measure(
            catalog,
            simulation,
            |content, rng, record| {
                fight(content.damage(id).expect(COMPILED), &attack, rng)
                    .into_iter()
                    .for_each(|hits| record(FIGHT, hits))
            },
            |tallies| tallies.get(FIGHT).copied().filter(|tally| tally.hits == simulation.trials),
        );
        let (mean, margin) = tally.ok_or_else(too_long)?.mean(simulation.trials);
        let interval = Some([mean - margin, mean + margin].map(tidy));
        Ok((attack, MeasuredHits { mean_hits: Some(tidy(mean)), interval, exact_mean_hits: exact.mean_hits }))
    });
    Ok(Results { attacks: Some(attacks.collect::<Outcome<_>>()?), ..Results::default() })
}

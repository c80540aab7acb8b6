use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::{DropBonus, Formatted, seed};
use crate::analyze::simulate::{LONGEST_FIGHT, Playthrough, fight};
use crate::cli::failure::{Failure, Outcome, gate};
use crate::cli::project::{Paths, load_compiled};
use crate::cli::{console, lookup};
use crate::diagnostic::words::{counted, grouped, listed};
use crate::model::{Id, Kind};
use crate::report::page::visible;
use crate::workspace::Purpose;
use crate::{ChaCha8, Content, Generator, Pcg32, Profile, Run, Stack};

#[derive(clap::Args)]
pub struct Args {
    /// A table, offer, check or damage model; `checks.ID` tells apart kinds that share an id
    id: String,
    #[command(flatten)]
    paths: Paths,
    /// The same seed always rolls the same
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed, allow_hyphen_values = true)]
    seed: u64,
    /// The generator; pcg32 is Godot's
    #[arg(long, value_enum, default_value = "chacha8")]
    rng: Rng,
    /// How many rolls, all by one player
    #[arg(long, value_name = "N", default_value_t = 1)]
    times: u64,
    #[command(flatten)]
    drop_bonus: DropBonus,
    /// The player's XP bonus, in percent
    #[arg(long, value_name = "P", default_value = "0", value_parser = super::percent, allow_hyphen_values = true)]
    xp_bonus: f64,
    /// The profile in force
    #[arg(long, value_name = "ID")]
    profile: Option<String>,
    /// Start a new day and session, which reopens caps, after this many rolls
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rolls_per_day: Option<u64>,
    /// For a damage model, only this attack
    #[arg(long, value_name = "ID")]
    attack: Option<String>,
    #[command(flatten)]
    output: Formatted,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rng {
    Chacha8,
    Pcg32,
}

/// Makes one roll and prints it.
type Roller<'c> = Box<dyn FnMut(&mut dyn FnMut() -> u32, Printer<'_>) -> io::Result<()> + 'c>;

struct Printer<'o> {
    out: &'o mut dyn Write,
    as_json: bool,
}

impl Printer<'_> {
    fn either(self, json: &impl Serialize, words: impl FnOnce() -> String) -> io::Result<()> {
        if self.as_json {
            Ok(serde_json::to_writer(self.out, json)?)
        } else {
            self.out.write_all(visible(&words()).as_bytes())
        }
    }
}

#[derive(Serialize)]
struct Loot<'r> {
    drops: &'r [Stack<'r>],
    gold: u32,
    xp: u32,
}

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(args.profile.as_deref(), Purpose::Explore)?;
    let (catalog, bytes) = (loaded.catalog(), loaded.bytes());
    let content = load_compiled("content.lootb".as_ref(), &bytes)?;
    let found = lookup::one(catalog, &args.id, &[Kind::Table, Kind::Offer, Kind::Check, Kind::Damage])?;
    let profile = args.profile.as_ref().map(|id| lookup::one(catalog, id, &[Kind::Profile])).transpose()?;
    let profile = profile.and_then(|found| content.profile(&found.id)).unwrap_or(content.default_profile());
    let roller = match found.kind {
        Kind::Table => table(&content, &found.id, profile, &args),
        Kind::Offer => offer(&content, &found.id),
        Kind::Check => check(&content, &found.single_check(catalog)?),
        _ => {
            let all = || catalog.damage[&found.id].attacks.iter().map(|attack| &attack.id);
            let attacks: Vec<_> = all()
                .filter(|id| args.attack.as_ref().is_none_or(|wanted| Id::new(wanted) == **id))
                .collect();
            if attacks.is_empty() {
                return Err(Failure::cannot_run(
                    "there is no such attack",
                    format!("the attacks are: {}", listed(all().map(Id::quoted), "and")),
                ));
            }
            damage(&content, &found.id, attacks)
        }
    };
    let mut roller = roller.expect("compiled content holds every definition of its catalog");
    let (mut chacha8, mut pcg32) = (ChaCha8::new(args.seed), Pcg32::new(args.seed));
    let mut rng = || match args.rng {
        Rng::Chacha8 => chacha8.next_u32(),
        Rng::Pcg32 => pcg32.next_u32(),
    };
    let as_json = args.output.is_json();
    console::stream(|out| {
        write!(out, "{}", if as_json { "{\"rolls\": [\n" } else { "" })?;
        for number in 1..=args.times {
            if as_json {
                write!(out, "  ")
            } else {
                write!(out, "{number:>0$}  ", args.times.ilog10() as usize + 1)
            }?;
            roller(&mut rng, Printer { out, as_json })?;
            writeln!(out, "{}", if as_json && number < args.times { "," } else { "" })?;
        }
        write!(out, "{}", if as_json { "]}\n" } else { "" })
    })?;
    gate(!loaded.has_errors)
}

fn table<'c>(content: &'c Content<'c>, id: &Id, profile: Profile, args: &'c Args) -> Option<Roller<'c>> {
    let (table, mut player) = (content.table(id)?, Playthrough::new(args.rolls_per_day));
    Some(Box::new(move |mut rng, printer| {
        let drops = player.roll(table, &mut rng, args.drop_bonus.pct);
        let (gold, xp) =
            (table.roll_gold(&mut rng), profile.roll_xp(&mut rng, table.xp_base(), args.xp_bonus));
        printer.either(&Loot { drops, gold, xp }, || {
            let name = |stack: &Stack<'_>| {
                if stack.count == 1 {
                    format!("{}, ", stack.item)
                } else {
                    format!("{} ×{}, ", stack.item, grouped(stack.count))
                }
            };
            let mut words =
                if drops.is_empty() { "no item, ".to_owned() } else { drops.iter().map(name).collect() };
            words.truncate(words.len() - ", ".len());
            let pay = [(gold, "gold"), (xp, "XP")].into_iter().filter(|(amount, _)| *amount > 0);
            words.extend(pay.map(|(amount, unit)| format!(" · {} {unit}", grouped(amount))));
            words
        })
    }))
}

fn offer<'c>(content: &'c Content<'c>, id: &Id) -> Option<Roller<'c>> {
    let offer = content.offer(id)?;
    Some(Box::new(move |mut rng, printer| {
        let choices = offer.draw(&Run::default(), &mut rng);
        printer.either(&json!({ "choices": choices }), || choices.join(", "))
    }))
}

fn check<'c>(content: &'c Content<'c>, id: &Id) -> Option<Roller<'c>> {
    let check = content.check(id)?;
    Some(Box::new(move |mut rng, printer| {
        let crate::CheckResult { outcome, roll, against, margin } = check.roll(&mut rng);
        printer.either(
            &json!({ "outcome": outcome, "roll": roll, "against": against, "margin": margin }),
            || format!("{outcome}: {roll} against {against}"),
        )
    }))
}

/// One fight with each attack. `hits` is null if the target was still up when the fight was given up.
fn damage<'c>(content: &'c Content<'c>, id: &Id, attacks: Vec<&'c Id>) -> Option<Roller<'c>> {
    let target = content.damage(id)?;
    Some(Box::new(move |mut rng, printer| {
        let fights: Vec<_> = attacks.iter().map(|attack| (attack, fight(target, attack, &mut rng))).collect();
        let words = fights.iter().map(|(attack, hits)| match hits {
            Some(hits) => format!("{attack}: down in {}", counted(*hits, "hit")),
            None => format!("{attack}: still up after {}", counted(LONGEST_FIGHT, "hit")),
        });
        let hits: serde_json::Map<_, _> =
            fights.iter().map(|(attack, hits)| (attack.to_string(), json!({ "hits": hits }))).collect();
        printer.either(&json!({ "attacks": hits }), || words.collect::<Vec<_>>().join(" · "))
    }))
}

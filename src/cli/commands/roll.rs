use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::json;

use super::{DropBonus, Formatted, seed};
use crate::analyze::simulate::{LONGEST_FIGHT, fight};
use crate::cli::failure::{Failure, Fallible, gate};
use crate::cli::given::GivenFlag;
use crate::cli::project::{Paths, load_compiled};
use crate::cli::{console, lookup};
use crate::diagnostic::words::{counted, grouped, listed};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::report::page::visible;
use crate::workspace::Purpose;
use crate::{ChaCha8, Content, Generator, GivenTable, Loot, Pcg32, Player, PlayerState, Profile, Run, Stack};

#[derive(clap::Args)]
pub struct Args {
    /// A table, offer, check or damage model; `checks.ID` tells apart kinds that share an id
    id: String,
    #[command(flatten)]
    paths: Paths,
    /// The same seed always rolls the same
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed, allow_hyphen_values = true)]
    seed: u64,
    /// The generator; every runtime but Rust's has only pcg32
    #[arg(long, value_enum, default_value = "chacha8")]
    rng: Rng,
    /// How many rolls, all by one player
    #[arg(long, value_name = "N", default_value_t = 1)]
    times: u64,
    #[command(flatten)]
    drop_bonus: DropBonus,
    #[command(flatten)]
    given: GivenFlag,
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

/// One roll of a table.
#[derive(Serialize)]
struct Haul<'c> {
    drops: Vec<Dropped<'c>>,
    gold: u32,
    xp: u32,
}

#[derive(Serialize)]
struct Dropped<'c> {
    #[serde(flatten)]
    stack: Stack<'c>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    with: Vec<Stack<'c>>,
}

impl Haul<'_> {
    fn words(&self) -> String {
        let drops: Vec<_> = self.drops.iter().map(Dropped::words).collect();
        let mut words = if drops.is_empty() { "no item".to_owned() } else { drops.join(", ") };
        for (amount, unit) in [(self.gold, "gold"), (self.xp, "XP")] {
            if amount > 0 {
                words += &format!(" · {} {unit}", grouped(amount));
            }
        }
        words
    }
}

impl Dropped<'_> {
    fn words(&self) -> String {
        if self.with.is_empty() {
            return stack_in_words(&self.stack);
        }
        let attached: Vec<_> = self.with.iter().map(stack_in_words).collect();
        format!("{} (with {})", stack_in_words(&self.stack), attached.join(", "))
    }
}

fn stack_in_words(stack: &Stack<'_>) -> String {
    match stack.count {
        1 => stack.item.to_owned(),
        count => format!("{} ×{}", stack.item, grouped(count)),
    }
}

fn remark_on_idle_flags(args: &Args, kind: Kind) {
    for (flag, is_given, used_by) in [
        ("--attack", args.attack.is_some(), Kind::Damage),
        ("--drop-bonus", args.drop_bonus.pct != 0.0, Kind::Table),
        ("--xp-bonus", args.xp_bonus != 0.0, Kind::Table),
        ("--rolls-per-day", args.rolls_per_day.is_some(), Kind::Table),
    ] {
        super::remark_if_idle(is_given && kind != used_by, flag, kind);
    }
}

pub fn run(args: Args) -> Fallible {
    let loaded = args.paths.load(args.profile.as_deref(), Purpose::Explore)?.given(&args.given)?;
    let catalog = loaded.catalog();
    let bytes = loaded.bytes();
    let content = load_compiled("content.lootb".as_ref(), &bytes)?;
    let context = content.context().with_values(catalog.values.iter()).expect(SAME_AS_CATALOG);
    let found = lookup::one(catalog, &args.id, &[Kind::Table, Kind::Offer, Kind::Check, Kind::Damage])?;
    remark_on_idle_flags(&args, found.kind);
    let profile = args.profile.as_ref().map(|id| lookup::one(catalog, id, &[Kind::Profile])).transpose()?;
    let profile = profile.and_then(|found| content.profile(&found.id)).unwrap_or(content.default_profile());
    let roller = match found.kind {
        Kind::Table => {
            let given = content.table(&found.id).and_then(|table| table.given(&context).ok());
            given.map(|given| table(given, profile, &args))
        }
        Kind::Offer => offer(&content, &found.id),
        Kind::Check => check(&content, &found.single_check(catalog)?),
        _ => damage(&content, &found.id, attacks(catalog, &found.id, args.attack.as_deref())?),
    };
    let mut roller = roller.expect(SAME_AS_CATALOG);
    let mut rng = generator(args.rng, args.seed);
    let has_params = found.kind == Kind::Table && !catalog.params.is_empty();
    if args.output.is_json() {
        let given = has_params.then(|| catalog.values.to_json(&catalog.params));
        console::stream(|out| write_json(out, given, args.times, &mut roller, &mut *rng))?;
    } else {
        if has_params {
            console::remark(&visible(&format!("given {}", catalog.values.spell(&catalog.params))));
        }
        console::stream(|out| write_lines(out, args.times, &mut roller, &mut *rng))?;
    }
    gate(!loaded.has_errors)
}

const SAME_AS_CATALOG: &str = "compiled content holds every definition of its catalog";

fn generator(kind: Rng, seed: u64) -> Box<dyn FnMut() -> u32> {
    fn boxed(mut rng: impl Generator + 'static) -> Box<dyn FnMut() -> u32> {
        Box::new(move || rng.next_u32())
    }
    match kind {
        Rng::Chacha8 => boxed(ChaCha8::new(seed)),
        Rng::Pcg32 => boxed(Pcg32::new(seed)),
    }
}

fn write_json(
    out: &mut dyn Write,
    given: Option<serde_json::Value>,
    times: u64,
    roller: &mut Roller<'_>,
    rng: &mut dyn FnMut() -> u32,
) -> io::Result<()> {
    let given = given.map(|given| format!("\"given\": {given}, ")).unwrap_or_default();
    writeln!(out, "{{{given}\"rolls\": [")?;
    for number in 1..=times {
        write!(out, "  ")?;
        roller(rng, Printer { out, as_json: true })?;
        writeln!(out, "{}", if number < times { "," } else { "" })?;
    }
    writeln!(out, "]}}")
}

fn write_lines(
    out: &mut dyn Write,
    times: u64,
    roller: &mut Roller<'_>,
    rng: &mut dyn FnMut() -> u32,
) -> io::Result<()> {
    let width = times.to_string().len();
    for number in 1..=times {
        write!(out, "{number:>width$}  ")?;
        roller(rng, Printer { out, as_json: false })?;
        writeln!(out)?;
    }
    Ok(())
}

/// The one that is wanted, or all.
fn attacks<'c>(catalog: &'c Catalog, model: &Id, wanted: Option<&str>) -> Fallible<Vec<&'c Id>> {
    let all = || catalog.damage[model].attacks.iter().map(|attack| &attack.id);
    let attacks: Vec<_> = all().filter(|id| wanted.is_none_or(|wanted| Id::new(wanted) == **id)).collect();
    if attacks.is_empty() {
        let help = format!("the attacks are: {}", listed(all().map(Id::quoted), "and"));
        return Err(Failure::cannot_run("there is no such attack", help));
    }
    Ok(attacks)
}

/// One player makes every roll and keeps what drops. Each day is also a new session.
fn table<'c>(table: GivenTable<'c, 'c>, profile: Profile, args: &'c Args) -> Roller<'c> {
    let mut state = PlayerState::default();
    let mut owned = FxHashSet::<&str>::default();
    let mut loot = Loot::default();
    let mut rolls = 0;
    Box::new(move |mut rng, printer| {
        let day = args.rolls_per_day.map_or(0, |rolls_per_day| rolls / rolls_per_day);
        let owns = |item: &str| owned.contains(item);
        let unix_seconds = (day as i64).saturating_mul(86_400);
        let mut player = Player::new(&mut state, unix_seconds).in_session(day).owning(&owns);
        table.roll_for(&mut player, &mut rng, args.drop_bonus.pct, &mut loot);
        owned.extend(loot.drops().iter().map(|stack| stack.item));
        rolls += 1;

        let dropped = |(position, &stack)| Dropped { stack, with: loot.attached_to(position).collect() };
        let haul = Haul {
            drops: loot.drops().iter().enumerate().map(dropped).collect(),
            gold: table.roll_gold(&mut rng),
            xp: profile.roll_xp(&mut rng, table.xp_base(), args.xp_bonus),
        };
        printer.either(&haul, || haul.words())
    })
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

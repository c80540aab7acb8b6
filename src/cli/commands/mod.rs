//! One file a command. Doc comments here and in each `Args` are the text of `--help`.

mod audit;
mod build;
mod check;
mod completions;
mod convert;
mod diff;
mod explain;
mod init;
mod inspect;
mod lsp;
mod migrate;
mod odds;
mod report;
mod roll;
mod schema;
mod serve;
mod sim;
mod snapshot;
mod stats;
mod tune;

use super::console;
use super::failure::Fallible;
use crate::model::Kind;

macro_rules! commands {
    ($($(#[$about:meta])* $variant:ident $module:ident $example:literal,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {$(
            $(#[$about])*
            #[command(after_help = concat!("Example:\n  lootc ", $example))]
            $variant($module::Args),
        )*}

        impl Command {
            pub fn run(self) -> Fallible {
                match self { $(Self::$variant(args) => $module::run(args),)* }
            }
        }
    };
}

commands! {
    /// Find mistakes: schema, references, lints and `expect`
    Check check "check content --deny-warnings",
    /// Show the exact odds
    Stats stats "stats --id wolf --drop-bonus 25",
    /// Compile content.lootb, with stats.json and stats.md
    Build build "build -o build --emit json",
    /// Convert weighted version 1 tables to independent chances
    Migrate migrate "migrate content --write",
    /// Approve the preview as text files, or check that it has not changed
    Snapshot snapshot "snapshot --check",
    /// Show what a change does to players
    Diff diff "diff --against HEAD --max-change 50",
    /// Roll a table, offer, check or fight through the game's runtime
    Roll roll "roll wolf --seed 7 --times 5",
    /// Measure many rolls beside the exact figures
    Sim sim "sim wolf --times 100000",
    /// Solve a pity rule for a rate, or a drop chance or costs for a time
    Tune tune "tune relic --target-pct 3 --solve base",
    /// Test a live game's counts against the content
    Audit audit "audit live-counts.csv",
    /// Write the odds out for players
    Odds odds "odds summon --format html",
    /// Write one HTML page to browse everything in
    Report report "report -o report.html",
    /// Show the report in a browser, live as the content is saved
    Serve serve "serve --port 8080",
    /// Write any source as YAML or TOML
    Convert convert "convert content --to toml",
    /// Describe a compiled file
    Inspect inspect "inspect build/content.lootb",
    /// Explain a rule, or list them
    Explain explain "explain null-item",
    /// Print the JSON Schema of content files
    Schema schema "schema",
    /// Start a project, with editor completion
    Init init "init my-game",
    /// Serve an editor with findings, odds and completion as you type
    Lsp lsp "lsp --stdio",
    /// Print a shell's completion script
    Completions completions "completions bash",
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
}

/// For a result that is also published as Markdown.
#[derive(Clone, Copy, clap::ValueEnum)]
enum PageFormat {
    Human,
    Markdown,
    Json,
}

#[derive(clap::Args)]
struct Formatted {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Formatted {
    fn is_json(&self) -> bool {
        self.format == Format::Json
    }
}

#[derive(clap::Args)]
struct DropBonus {
    /// The player's drop bonus, in percent
    #[arg(long = "drop-bonus", value_name = "P", default_value = "0", value_parser = percent, allow_hyphen_values = true)]
    pct: f64,
}

/// A flag that one form of a command has no use for is let through, since scripts may pass it.
fn remark_if_idle(is_idle: bool, flag: &str, kind: Kind) {
    if is_idle {
        console::remark(&format!("{flag} has no effect on this {}.", kind.noun()));
    }
}

/// As people type one: `25`, `25%` or `12,5`.
fn percent(text: &str) -> Result<f64, &'static str> {
    crate::model::Decimal::read(text.trim_end_matches('%')).or(Err("expected a number such as 25 or 12.5"))
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = percent(text)?;
    if number >= 0.0 { Ok(number) } else { Err("it cannot be negative") }
}

/// Godot's seeds are signed.
fn seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse().or_else(|_| text.parse().map(i64::cast_unsigned))
}

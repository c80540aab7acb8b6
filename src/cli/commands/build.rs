use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::json;

use super::Formatted;
use crate::analyze::Analyzer;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::project::{Loaded, Paths, Strictness, load_compiled};
use crate::cli::{console, disk};
use crate::diagnostic::words::{counted, grouped};
use crate::diagnostic::{Finding, RuleId, Source};
use crate::emit::{Output, godot, hexadecimal, json, tres};
use crate::report::Style;
use crate::report::page::markdown;
use crate::report::preview::Preview;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The folder to write into [default: the project's output folder, `build`]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Further targets, separated by commas
    #[arg(long, value_enum, value_delimiter = ',')]
    emit: Vec<Target>,
    #[command(flatten)]
    printing: Formatted,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// content.json, for engines with no loader
    Json,
    /// Godot resources under data/
    Tres,
    /// The GDScript runtime under addons/lootc/
    Godot,
}

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(None, Strictness::Ship)?;
    let folder = args.output.map_or_else(|| args.paths.config().map(|config| config.output), Ok)?;
    let (catalog, bytes, wants) = (loaded.catalog(), loaded.bytes(), |target| args.emit.contains(&target));
    let (hash, size) = (load_compiled("content.lootb".as_ref(), &bytes)?.hash(), bytes.len());
    let resources = if wants(Target::Tres) { resources(&loaded)? } else { Vec::new() };
    let left_over = disk::left_over(
        &folder,
        tres::FOLDERS.into_iter().filter(|_| wants(Target::Tres)),
        &resources,
        tres::MARKER,
    );

    let analyzer = Analyzer::plain(catalog);
    let figures = analyzer.figures(|_, _| true);
    let pages = || {
        Preview::new(&analyzer, &figures, Style::Brief)
            .map_pages(|_, _, page| markdown::render(&page, 2))
            .join("\n")
    };
    let (stats_json, pages) = rayon::join(|| json::pretty(&figures), pages);
    let mut outputs = vec![
        Output::new("content.lootb", bytes),
        Output::new("stats.json", stats_json),
        Output::new("stats.md", format!("# Preview\n\n{pages}")),
    ];
    outputs.extend(wants(Target::Json).then(|| json::export(catalog, &hash)));
    outputs.extend(resources);
    outputs.extend(wants(Target::Godot).then(godot::addon).into_iter().flatten());

    let sources = loaded.compilation().into_iter().flat_map(|compilation| &compilation.inputs.sources);
    let sources: HashSet<_> = sources.map(|source| disk::identity(&source.path)).collect();
    let paths: Vec<_> = outputs.iter().map(|output| folder.join(&output.path)).collect();
    if let Some(clash) = paths.iter().chain(&left_over).find(|path| sources.contains(&disk::identity(path))) {
        return Err(Failure::cannot_run(
            format!("building would overwrite the source {}", Source::name_of(clash)),
            "choose another folder with -o",
        ));
    }
    disk::write_all(&folder, &outputs)?;
    disk::remove_all(&left_over)?;
    if args.printing.is_json() {
        return console::json(
            &json!({ "hash": hexadecimal(&hash), "files": paths.iter().map(|path| Source::name_of(path)).collect::<Vec<_>>() }),
        );
    }
    let (binary, others) = (Source::name_of(&paths[0]), counted(paths.len() - 1, "other file"));
    console::say(&format!(
        "Built {binary} ({} bytes, hash {}) and {others}.",
        grouped(size),
        hexadecimal(&hash[..6])
    ))
}

fn resources(loaded: &Loaded) -> Outcome<Vec<Output>> {
    const HELP: &str = "use `--emit godot`, whose runtime rolls everything, or build without this definition";
    let misfits = tres::misfits(loaded.catalog()).into_iter();
    let misfits: Vec<_> = misfits
        .map(|(kind, id, what)| {
            (kind, id, format!("Godot resources cannot hold {what}, so {} would be lost", kind.named(id)))
        })
        .collect();
    match (misfits.first(), loaded.compilation()) {
        (None, _) => Ok(tres::resources(loaded.catalog())),
        (Some((.., message)), None) => Err(Failure::invalid(message, HELP)),
        (Some(_), Some(compilation)) => {
            let places = compilation.places();
            let findings = misfits.iter().map(|(kind, id, message)| {
                Finding::new(RuleId::Limit, places[&(*kind, *id)].child("id"), message, HELP)
            });
            console::findings_aside(&compilation.diagnose(findings.collect(), &Default::default()));
            Err(Failure::Reported)
        }
    }
}

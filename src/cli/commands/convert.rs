use std::path::PathBuf;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::project::{Paths, breaks_a_definition, compile};
use crate::cli::{console, disk};
use crate::diagnostic::Source;
use crate::parse::Format;
use crate::rewrite::convert::convert;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The format to write [default: that of FILE's extension, else yaml]
    #[arg(long, value_enum, visible_alias = "format")]
    to: Option<Target>,
    /// Write it to this file. Comments are not carried over, so it cannot be one of the sources
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Yaml,
    Toml,
}

pub fn run(args: Args) -> Outcome {
    let project = args.paths.project()?;
    let named = args.output.as_deref().and_then(Format::of);
    let format =
        args.to.map(|target| [Format::Yaml, Format::Toml][target as usize]).or(named).unwrap_or(Format::Yaml);
    if named.is_some_and(|named| named != format) || !matches!(format, Format::Yaml | Format::Toml) {
        return Err(Failure::cannot_run(
            "the output's extension does not match what is written",
            "name it .yaml or .toml, to agree with any --to",
        ));
    }
    let target = args.output.as_deref().map(disk::identity);
    if let Some(source) = project
        .inputs
        .sources
        .iter()
        .find(|source| target.as_ref().is_some_and(|target| *target == disk::identity(&source.path)))
    {
        return Err(Failure::cannot_run(
            format!("converting would overwrite the source {}", source.name()),
            "choose another file with -o",
        ));
    }
    let compilation = compile(project.inputs)?;
    // A version 1 table stays one, for `migrate` to report on.
    let errors = compilation.diagnostics(|severity, finding| {
        let is_asked_for = project.selected.binary_search(&finding.place.file).is_ok();
        is_asked_for && breaks_a_definition(severity, finding)
    });
    if !errors.is_empty() {
        console::findings_aside(&errors);
        return Err(Failure::Reported);
    }
    let text = convert(&compilation, &project.selected, format);
    let text = text.map_err(|refusal| {
        Failure::invalid(format!("the content cannot be converted: {}", refusal.reason), refusal.help)
    })?;
    match args.output {
        Some(file) => {
            disk::write(&file, text).map(|()| console::remark(&format!("Wrote {}.", Source::name_of(&file))))
        }
        None => console::print(text),
    }
}

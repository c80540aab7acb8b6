use std::path::PathBuf;

use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::project::{Paths, breaks_a_definition, compile};
use crate::cli::write::{Guard, NewFile, Rewritten, refuse_misread};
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
    let format = match args.to {
        Some(Target::Yaml) => Format::Yaml,
        Some(Target::Toml) => Format::Toml,
        None => named.unwrap_or(Format::Yaml),
    };
    if named.is_some_and(|named| named != format) || !matches!(format, Format::Yaml | Format::Toml) {
        return Err(Failure::cannot_run(
            "the output's extension does not match what is written",
            "name it .yaml or .toml, to agree with any --to",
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
    refuse_misread(project.selected.iter().map(|&file| compilation.inputs.reader(file)), "converted")?;
    let text = convert(&compilation, &project.selected, format);
    let text = text.map_err(|refusal| {
        Failure::invalid(format!("the content cannot be converted: {}", refusal.reason), refusal.help)
    })?;
    let Some(file) = args.output else { return console::print(text) };
    let extension = if format == Format::Toml { "toml" } else { "yaml" };
    let rewritten = Rewritten { compilation: &compilation, files: &project.selected, extension };
    Guard::new(&compilation.inputs.sources).write_rewritten(&NewFile::new(&file, text), &rewritten)?;
    console::remark(&format!("Wrote {}.", Source::name_of(&file)));
    Ok(())
}

use std::path::PathBuf;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::{config, console, disk};
use crate::diagnostic::Source;
use crate::emit::Output;

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

const CONFIG: &str = include_str!("../starter/lootc.toml");
const CONTENT: &str = include_str!("../starter/loot.yaml");
const EDITOR_SETTINGS: &str = include_str!("../starter/settings.json");

pub fn run(args: Args) -> Outcome {
    let config_file = args.dir.join(config::FILE_NAME);
    if config_file.exists() {
        let help = "to refresh the editor's schema, run `lootc schema > schema/content.schema.json`";
        return Err(Failure::cannot_run(format!("{} already exists", Source::name_of(&config_file)), help));
    }
    // Content that is already there gets no sample beside it: a declared item would make its free names errors.
    let has_content = args.dir.join("content").read_dir().is_ok_and(|mut files| files.next().is_some());
    let files = [
        Some(Output::new(config::FILE_NAME, CONFIG)),
        (!has_content).then(|| Output::new("content/loot.yaml", CONTENT)),
        Some(Output::new("schema/content.schema.json", super::schema::text())),
        Some(Output::new(".vscode/settings.json", EDITOR_SETTINGS)),
    ];
    let (kept, new): (Vec<_>, Vec<_>) =
        files.into_iter().flatten().partition(|file| args.dir.join(&file.path).exists());
    disk::write_all(&args.dir, &new)?;
    for (verb, files) in [("Wrote", new), ("Kept", kept)] {
        files.iter().try_for_each(|file| {
            console::say(&format!("{verb} {}", Source::name_of(&disk::shortened(&args.dir.join(&file.path)))))
        })?;
    }
    console::say("In that folder, edit content/, then run `lootc check` and `lootc stats`.")
}

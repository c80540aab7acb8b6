use serde_json::json;

use super::PageFormat;
use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::diagnostic::words::quoted;
use crate::lint::{RULES, Rule};
use crate::report::rules;

#[derive(clap::Args)]
pub struct Args {
    /// The rule [default: list them all]
    rule: Option<String>,
    /// How to print it; `markdown` with no rule gives the whole reference
    #[arg(long, value_enum, default_value = "human")]
    format: PageFormat,
}

pub fn run(args: Args) -> Outcome {
    let named = |name: String| {
        Rule::named(&name)
            .map_err(|help| Failure::cannot_run(format!("there is no rule {}", quoted(&name)), help))
    };
    let as_json = |rule: &Rule| {
        let Rule { summary, explanation, bad, good, language, .. } = rule;
        json!({ "name": rule.name(), "level": rules::level(rule), "summary": summary, "explanation": explanation, "applies_to": rule.applies_to, "settings": rule.settings, "language": language, "bad": bad, "good": good })
    };
    match (args.rule.map(named).transpose()?, args.format) {
        (Some(rule), PageFormat::Json) => console::json(&as_json(rule)),
        (Some(rule), _) => console::print(rules::explain(rule)),
        (None, PageFormat::Human) => console::page(&rules::list()),
        (None, PageFormat::Markdown) => console::print(rules::reference()),
        (None, PageFormat::Json) => {
            console::json(&json!({ "rules": RULES.iter().map(as_json).collect::<Vec<_>>() }))
        }
    }
}

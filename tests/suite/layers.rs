//! The code against the table of layers in `docs/architecture.md`.

use std::path::Path;

use crate::support::{files_under, repository};

const LAYERS_WITH_IO: [&str; 4] = ["store", "files", "lsp", "cli"];

/// The first name of each path that starts with `root`, whether it is alone or in a group.
fn names_after<'t>(root: &str, code: &'t str) -> Vec<&'t str> {
    let first_name = |path: &'t str| {
        path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    };
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            names.extend(first_name(rest));
            continue;
        };
        names.extend(first_name(group));
        let mut depth = 0;
        for (at, mark) in group.char_indices() {
            match mark {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => names.extend(first_name(&group[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn layer_of(file: &Path) -> &str {
    let inner = file.strip_prefix(repository().join("src")).unwrap();
    inner.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
}

#[test]
fn grouped_imports_are_seen() {
    let code = "use crate::{cli::{disk, git}, lint,\n    report::page,\n};\nuse crate::tree::Value;";
    assert_eq!(names_after("crate::", code), ["cli", "lint", "report", "tree"]);
}

#[test]
fn imports_point_up_the_architecture_pages_list() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let layers: Vec<_> =
        page.lines().filter_map(|line| line.strip_prefix("| `src/")?.split(['/', '.']).next()).collect();
    let rank = |layer: &str| {
        layers.iter().position(|listed| *listed == layer).unwrap_or_else(|| panic!("the page lacks {layer}"))
    };
    for file in files_under(&repository().join("src")) {
        let own = layer_of(&file);
        if file.extension().is_none_or(|extension| extension != "rs")
            || ["lib", "main", "testing"].contains(&own)
        {
            continue;
        }
        let code = std::fs::read_to_string(&file).unwrap();
        // A name with a capital is one of the runtime's, which the crate's root exports.
        let modules =
            names_after("crate::", &code).into_iter().filter(|name| name.starts_with(char::is_lowercase));
        for used in modules.filter(|&used| used != "testing") {
            assert!(rank(used) <= rank(own), "{} imports {used}", file.display());
        }
        let does_io = names_after("std::", &code)
            .iter()
            .any(|module| ["fs", "process", "time", "env", "net"].contains(module));
        assert!(!does_io || LAYERS_WITH_IO.contains(&own), "{} does IO", file.display());
    }
}

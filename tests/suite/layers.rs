use crate::support::{files_under, repository};

#[test]
fn imports_point_up_the_architecture_pages_list() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let layers: Vec<_> =
        page.lines().filter_map(|line| line.strip_prefix("| `src/")?.split(['/', '.']).next()).collect();
    let source = repository().join("src");
    for file in files_under(&source)
        .into_iter()
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
    {
        let own = file
            .strip_prefix(&source)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        if ["lib", "main", "testing"].contains(&own) {
            continue;
        }
        let rank = |layer: &str| {
            layers
                .iter()
                .position(|listed| *listed == layer)
                .unwrap_or_else(|| panic!("the page lacks {layer}"))
        };
        let text = std::fs::read_to_string(&file).unwrap();
        let modules = text
            .split("crate::")
            .skip(1)
            .filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_lowercase()).next());
        for used in modules.filter(|used| !["", "testing"].contains(used)) {
            assert!(rank(used) <= rank(own), "{} imports {used}", file.display());
        }
        let does_io =
            ["std::fs", "std::process", "std::time", "std::env"].iter().any(|module| text.contains(module));
        assert!(!does_io || ["cli", "store"].contains(&own), "{} does IO", file.display());
    }
}

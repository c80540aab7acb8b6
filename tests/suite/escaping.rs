//! Users' text stays text wherever it is shown.

use crate::support::Sandbox;

const HOSTILE: &str = r#"=1+1|<script>x</script>%0A\e[31m\n::error::[a](b)"#;

fn hostile(chance: u32) -> String {
    format!(
        r#"items: [{{ id: "{HOSTILE}", name: "{HOSTILE}" }}]
pity: [{{ id: "{HOSTILE}", base_pct: {chance} }}]
tables:
  - {{ id: t, entries: [{{ table: "{HOSTILE}" }}, {{ item: "{HOSTILE}", pity: "{HOSTILE}" }}] }}
  - {{ id: "{HOSTILE}", entries: [{{ item: "{HOSTILE}", chance_pct: {chance} }}, {{ item: "{HOSTILE}", chance_pct: 0 }}] }}
checks: [{{ id: c, roll: d4, against: {{ "<b>": 2 }}, outcomes: [{{ name: "{HOSTILE}", margin_min: 1 }}, {{ name: n }}] }}]
"#
    )
}

fn project() -> Sandbox {
    let sandbox = Sandbox::with("content/a,b.yaml", hostile(90));
    sandbox.write("old.yaml", hostile(9)).write("raw.csv", "item,chance\n\u{1b}[2Jpelt,often\n");
    sandbox
}

#[test]
fn the_terminal_gets_no_escapes_or_forged_lines() {
    let sandbox = project();
    for arguments in [
        "check",
        "check raw.csv",
        "stats",
        "stats --id t",
        "stats --id nope",
        "roll t",
        "sim t --times 9",
        "diff --against old.yaml --max-change 1",
        "snapshot --check",
    ] {
        let ran = sandbox.run(arguments);
        let all = ran.out + &ran.err;
        assert!(
            all.contains("\\u{1b}[") && !all.contains('\u{1b}') && !all.contains("\n::"),
            "{arguments}: {all}"
        );
    }
}

#[test]
fn markdown_keeps_its_cells_and_gains_no_markup() {
    let sandbox = project();
    sandbox.ok("build");
    for text in [
        sandbox.read("build/stats.md"),
        sandbox.ok("odds t").out,
        sandbox.run("diff --against old.yaml --max-change 1 --format markdown").out,
    ] {
        assert!(text.contains(r"=1+1\|&lt;script&gt;") && text.contains(r"\[a\](b)"), "{text}");
        assert!(!text.contains('<') && !text.contains('\u{1b}') && !text.contains("1|"), "{text}");
    }
}

#[test]
fn html_gains_no_tags() {
    let sandbox = project();
    sandbox.ok("report -o r.html");
    for (text, own_scripts) in [(sandbox.read("r.html"), 1), (sandbox.ok("odds t --format html").out, 0)] {
        assert!(text.contains("&lt;script&gt;x") && !text.contains("<b>"));
        assert_eq!(
            (text.matches("<script").count(), text.matches("</script").count()),
            (own_scripts, own_scripts)
        );
    }
}

#[test]
fn an_annotation_is_one_line_with_its_properties_intact() {
    let text = project().ok("check --format github").out;
    assert_eq!(text.lines().count(), 1);
    assert!(
        text.starts_with("::warning file=content/a%2Cb.yaml,line=5,")
            && text.contains("</script>%250A")
            && !text.contains('\u{1b}'),
        "{text}"
    );
}

#[test]
fn sarif_encodes_paths_and_links_nothing() {
    let result = &project().ok("check --format sarif").json()["runs"][0]["results"][0];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "content/a%2Cb.yaml");
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[a\](b)"));
}

#[test]
fn no_csv_cell_is_a_formula() {
    let text = project().ok("odds t --format csv").out;
    assert!(
        text.contains(",'=1+1") && !text.contains(",=") && !text.contains("\"=") && !text.contains("\n="),
        "{text}"
    );
}

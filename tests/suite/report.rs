//! The report of a project whose tables share a large one.

use crate::support::Sandbox;

/// `monsters` tables that each reach one pick of 100 items through a table of their own.
fn world(monsters: usize, more_tables: &str) -> String {
    let options: Vec<_> = (0..100).map(|number| format!("{{ item: w{number} }}")).collect();
    let mut yaml =
        format!("tables:\n  - {{ id: world, entries: [{{ one_of: [{}] }}] }}\n", options.join(", "));
    for number in 1..=monsters {
        let chance_pct = number as f64 / 10.0;
        yaml += &format!(
            "  - {{ id: m{number}, entries: [{{ item: hide, chance_pct: 40 }}, {{ table: bag{number} }}] }}
  - {{ id: bag{number}, entries: [{{ item: coin }}, {{ table: world, chance_pct: {chance_pct} }}] }}\n"
        );
    }
    yaml + more_tables
}

fn report(yaml: &str) -> String {
    let sandbox = Sandbox::with("content/loot.yaml", yaml);
    sandbox.ok("report -o report.html");
    sandbox.read("report.html")
}

/// The page's lines, with `|` between cells and no tags.
fn page(report: &str, anchor: &str) -> Vec<String> {
    let (_, rest) = report.split_once(&format!("<template id=\"{anchor}\"")).unwrap();
    let (html, _) = rest.split_once("</template>").unwrap();
    let without_tags = |line: &str| {
        let line = line.replace("</td><td", "|<").replace("</th><th", "|<");
        line.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
    };
    html.lines().map(without_tags).collect()
}

#[track_caller]
fn assert_has(page: &[String], start: &str) {
    assert!(page.iter().any(|line| line.starts_with(start)), "no line starts with {start:?} in {page:#?}");
}

#[test]
fn a_small_project_lists_every_item_on_every_page() {
    let report = report(&world(10, ""));
    assert_has(&page(&report, "tables/m10"), "w99|0.01 %");
    assert_has(&page(&report, "items/w99"), "m1|0.001 %");
    assert!(!report.contains("hared table"));
}

#[test]
fn a_monster_adds_no_more_than_its_own_lines() {
    let growth = report(&world(120, "")).len() - report(&world(60, "")).len();
    assert!(growth / 60 < 5_000, "{growth} bytes for 60 monsters");
}

#[test]
fn pages_lead_through_a_shared_table_with_exact_chances() {
    let more = "  - { id: boss, entries: [{ item: w0, chance_pct: 50 }, { table: world, chance_pct: 50 }, { table: world, chance_pct: 50 }] }
  - { id: pair, entries: [{ table: lucky, count_min: 2, count_max: 2 }] }
  - { id: lucky, entries: [{ table: world, pity: second }] }
pity: [{ id: second, base_pct: 0, hard_at: 2 }]
";
    let report = report(&world(60, more));

    let monster = page(&report, "tables/m50");
    assert_has(&monster, "hide|40 %");
    assert_has(&monster, "coin|100 %");
    assert_has(&monster, "world|5 %|1 in 20|0.05");
    assert!(!monster.iter().any(|line| line.starts_with("w0|")));

    // An item of its own counts the shared table too: 1 − 0.5 × 0.995².
    let boss = page(&report, "tables/boss");
    assert_has(&boss, "w0|50.5 %");
    assert_has(&boss, "world|75 %|1 in 1.33|1");
    // One of any two attempts wins.
    assert_has(&page(&report, "tables/pair"), "world|100 %|always|1");

    let shared = page(&report, "tables/world");
    assert_has(&shared, "w99|1 %");
    assert_has(&shared, "m1|0.1 %");

    let item = page(&report, "items/w1");
    assert_has(&item, "world|1 %");
    assert_has(&item, "boss|world|0.9975 %");
    assert_has(&item, "m60|world|0.06 %");
    assert_has(&item, "And 118 more tables");
}

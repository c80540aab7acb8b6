use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};

use super::{assert_means, paste, rules};
use crate::support::Sandbox;

fn saved(workbook: &mut Workbook) -> Sandbox {
    let sandbox = Sandbox::with("content/drops.xlsx", workbook.save_to_buffer().unwrap());
    sandbox.write("lootc.toml", "");
    sandbox
}

fn wolf_sheet(workbook: &mut Workbook) -> &mut Worksheet {
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["table", "item", "chance", "min", "max"]).unwrap();
    sheet.write_row(1, 0, ["wolf", "pelt"]).unwrap()
}

fn with_chance(stored: f64, format: &str) -> Sandbox {
    let mut workbook = Workbook::new();
    wolf_sheet(&mut workbook).write_with_format(1, 2, stored, &Format::new().set_num_format(format)).unwrap();
    saved(&mut workbook)
}

fn pelt(chance: &str) -> String {
    format!("{{ id: wolf, entries: [{{ item: pelt, chance_pct: {chance} }}] }}")
}

#[test]
fn a_chance_is_what_its_format_shows() {
    for (stored, format, shown) in [
        (0.015625, "# ??/??", "1/64"),
        (0.375, "?/8", "3/8"),
        (5.0, "# ?/?", "5"),
        (128.0, "\"1 in \"0", "1/128"),
        (128.0, "\\1\\/#,##0", "1/128"),
        (25.0, "0\"/1000\"", "2.5"),
        (25.0, "0\"‰\"", "2.5"),
        (2.5, "0.0_%", "2.5"),
        (2.5, "0.0\\%", "2.5"),
        (0.5, "0.0\" %\"", "0.5"),
        (0.025, "[Red]0.0%;-0.0%", "2.5"),
        (2500.0, "0.0,", "2.5"),
        (2.5, "[<1]0.0%;0.0", "2.5"),
        (0.025, "[<1]0.0%;0.0", "2.5"),
        (2.5, "0.00E+00", "2.5"),
    ] {
        assert_means(&with_chance(stored, format), &pelt(shown));
    }
}

#[test]
fn a_format_that_leaves_a_chance_unclear_is_an_error() {
    for (stored, format) in [(128.0, "\"1:\"0"), (250.0, "0\".\"00"), (5.0, "0\" bp\""), (12.5, "# ?/?")] {
        assert_eq!(rules(&with_chance(stored, format)), ["not-understood"], "{format}");
    }
}

#[test]
fn a_merged_cell_holds_for_its_range() {
    let mut workbook = Workbook::new();
    let sheet = wolf_sheet(&mut workbook);
    let plain = Format::new();
    sheet.write(2, 1, "fang").unwrap();
    sheet.merge_range(1, 2, 2, 2, "5", &plain).unwrap();
    sheet.merge_range(2, 3, 2, 4, "2", &plain).unwrap();
    sheet.merge_range(3, 0, 3, 4, "bear", &plain).unwrap();
    sheet.merge_range(4, 1, 5, 1, "claw", &plain).unwrap();
    sheet.merge_range(4, 2, 5, 2, "9", &plain).unwrap();
    let tables = "{ id: wolf, entries: [{ item: pelt, chance_pct: 5 },
                                        { item: fang, chance_pct: 5, count_min: 2, count_max: 2 }] },
                  { id: bear, entries: [{ item: claw, chance_pct: 9 }] }";
    assert_means(&saved(&mut workbook), tables);
}

#[test]
fn a_formula_has_fifteen_digits() {
    let mut workbook = Workbook::new();
    wolf_sheet(&mut workbook).write(1, 4, Formula::new("100*1.1").set_result("110.00000000000001")).unwrap();
    assert_means(&saved(&mut workbook), "{ id: wolf, entries: [{ item: pelt, count_max: 110 }] }");
}

#[test]
fn empty_text_from_a_formula_is_no_chance_but_its_unused_rows_are_blank() {
    let with_empty = |row: u32| {
        let mut workbook = Workbook::new();
        let sheet = wolf_sheet(&mut workbook);
        sheet.set_formula_result_default("").write(1, 2, 5).unwrap();
        sheet.write(row, 2, Formula::new("IF(TRUE,\" \",1)").set_result(" ")).unwrap();
        saved(&mut workbook)
    };
    with_empty(1).run("check").exits(1).says("gives empty text");
    assert_means(&with_empty(2), &pelt("5"));
}

#[test]
fn each_sheet_of_data_is_read_or_named() {
    let mut workbook = Workbook::new();
    wolf_sheet(&mut workbook).write(1, 2, 5).unwrap();
    let bosses = workbook.add_worksheet().set_name("Bosses").unwrap();
    bosses.write_row_matrix(0, 0, [["Monster", "Items", "Odds"], ["dragon", "crown", "2"]]).unwrap();
    let hours = workbook.add_worksheet().set_name("Hours").unwrap();
    hours.write_row_matrix(0, 0, [["Week", "Spent"], ["1", "30"]]).unwrap();
    let sandbox = saved(&mut workbook);
    assert_eq!(rules(&sandbox), ["skipped-sheet", "skipped-sheet"]);
    paste(&sandbox);
    assert_means(
        &sandbox,
        &format!("{}, {{ id: dragon, entries: [{{ item: crown, chance_pct: 2 }}] }}", pelt("5")),
    );
    sandbox.edit("lootc.toml", "Bosses", "Boses").run("check").exits(1).says("maps the sheet `Boses`");
}

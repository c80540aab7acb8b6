use lootc::compiler::{Compiled, Source};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};

use crate::support::{Sandbox, lootb};

const MEANT: &str = "tables:
  - { id: wolf, gold_max: 9, entries: [{ item: poción, chance_pct: 12.5, count_max: 3 }, { item: fang, chance_pct: 7 }] }
  - { id: bat, entries: [{ item: 'wing, left' }] }";
const PLAIN: &str = "table,item,chance_pct,count_min,count_max,gold_max\nwolf,poción,12.5,1,3,9\nwolf,fang,7,,,9\nbat,\"wing, left\",,,,\n";
const EUROPEAN: &str = "Loot, draft 3\r\n\r\nTable;Item;Chance %;Count;Gold Max;# owner\r\nwolf; poción ;12,5 %;1-3;9;art\r\n;;;;;\r\n;fang;7\r\nbat;wing, left\r\nTotal;;19,5\r\n";

#[test]
fn sheets_as_people_save_them_mean_the_same() {
    let utf16 = format!("\u{feff}{}", PLAIN.replace(",", "\t").replace("\t left", ", left"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (file, bytes) in [
        ("plain.csv", PLAIN.into()),
        ("bom.CSV", format!("\u{feff}sep=;\n{EUROPEAN}").into_bytes()),
        ("unicode.tsv", utf16),
    ] {
        let compiled = Compiled::new(vec![Source::new(file, bytes)]);
        assert!(compiled.diagnostics().is_empty(), "{file}: {:#?}", compiled.diagnostics());
        assert_eq!(compiled.lootb(), Some(lootb(MEANT)), "{file}");
    }
}

fn workbook(change: impl FnOnce(&mut Worksheet)) -> Sandbox {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Read me").unwrap().write(0, 0, "Ask before editing").unwrap();
    let sheet = workbook.add_worksheet().set_name("Loot").unwrap();
    sheet
        .write(0, 1, "Forest")
        .unwrap()
        .write_row(2, 1, ["Table", "Item", "Chance %", "Count Max", "Gold Max"])
        .unwrap();
    sheet
        .write_row(3, 1, ["wolf", "poción"])
        .unwrap()
        .write_row(3, 4, [3, 9])
        .unwrap()
        .write(4, 2, "fang")
        .unwrap();
    sheet.write_with_format(3, 3, 12.5, &Format::new().set_num_format("0.0\"%\"")).unwrap();
    sheet.write_with_format(4, 3, 0.07, &Format::new().set_num_format_index(9)).unwrap();
    change(sheet.write_row(6, 1, ["bat", "wing, left"]).unwrap());
    Sandbox::with("loot.xlsx", workbook.save_to_buffer().unwrap())
}

#[test]
fn a_workbook_row_of_spaces_is_blank() {
    let sandbox = workbook(|sheet| {
        sheet.write_row(5, 1, [" ", "  "]).unwrap();
        sheet.write_row(7, 2, ["Total"]).unwrap().write(7, 3, 19.5).unwrap().write(8, 2, " ").unwrap();
    });
    sandbox.ok("build loot.xlsx");
    assert_eq!(sandbox.bytes("build/content.lootb"), lootb(MEANT));
}

#[test]
fn a_workbook_reads_percent_cells_and_converts() {
    let sandbox = workbook(|_| {});
    for source in ["loot.xlsx", "loot.yaml", "loot.toml"] {
        if source != "loot.xlsx" {
            sandbox.ok(&format!("convert loot.xlsx -o {source}"));
        }
        sandbox.ok(&format!("build {source}"));
        assert_eq!(sandbox.bytes("build/content.lootb"), lootb(MEANT), "{source}");
    }
}

#[test]
fn a_count_that_became_a_date_is_named_with_its_sheet_and_cell() {
    let date = ExcelDateTime::from_ymd(2026, 1, 3).unwrap();
    let sandbox =
        workbook(|sheet| drop(sheet.write_with_format(4, 4, &date, &Format::new().set_num_format("d-mmm"))));
    sandbox.run("check loot.xlsx").exits(1).says("sheet Loot, cell E5").says("the date `2026-01-03`");
    sandbox
        .write("t.csv", "item,count_max\r\n\r\npelt,03-Jan\r\n")
        .run("check t.csv")
        .exits(1)
        .says("cell B3")
        .says("the date `03-Jan`");
}

#[test]
fn nothing_in_a_sheet_is_silently_misread() {
    for (text, cause) in [
        ("item,chanse\npelt,5", "did you mean `chance_pct`"),
        ("table,item,likelihood\nt,pelt,5", "`likelihood` is not read"),
        ("item,chance\npelt,12,5", "decimal comma"),
        ("item;count_max\npelt;1.000", "ambiguous"),
        ("item;weight\npelt;1,000", "ambiguous"),
        ("item,chance\n\"pelt,5\nfang,6", "never closed"),
        ("item,chance\n#REF!,5", "no value"),
        ("table,item,gold_max\nt,a,5\nt,b,6", "another `gold_max`"),
        ("table,item\n,a", "no table"),
        ("keys,en\nHELLO,Hello", "no header"),
    ] {
        Sandbox::with("t.csv", text).run("check t.csv").exits(1).says(cause);
    }
}

#[test]
fn a_table_spelled_two_ways_is_named() {
    let check = |second: &str| {
        Sandbox::with("t.csv", format!("table,item\ncave 1_1,a\n{second},b"))
            .run("check t.csv --deny-warnings")
    };
    for second in ["Cave 1_1", "cave 1_1.", "cave\u{a0}1_1", "cave  1_1"] {
        check(second).exits(1).says("split-table").says("cell A3");
    }
    check("cave 11").exits(0);
}

#[test]
fn a_last_row_is_a_footer_only_when_it_sums() {
    let items = |last: &str| {
        Sandbox::with("t.csv", format!("item,chance\nx,5\ny,3\n{last}")).json("stats t.csv")["tables"]["t"]["items"].as_object().unwrap().len()
    };
    assert_eq!([items("Total,8"), items("total,7")], [2, 3]);
}

#[test]
fn a_sheet_of_items_declares_them() {
    let sandbox = Sandbox::with("items.csv", "ID,Name,Tags,Value\npelt,Wolf Pelt,\"fur, soft\",4\n");
    sandbox
        .write("wolf.csv", "item,chance\npelt,50\nplet,1\n")
        .run("check .")
        .exits(1)
        .says("cell A3")
        .says("did you mean `pelt`");
}

#[test]
fn a_weighted_sheet_migrates_in_place() {
    let sandbox = Sandbox::with(
        "t.csv",
        "Table;Item;Weight;Rolls;Note\r\norc;;0,5;2;a miss\r\n;axe;1,5;2\r\n;;1\r\n;gem\r\n",
    );
    sandbox.ok("migrate t.csv --write");
    assert_eq!(
        sandbox.read("t.csv"),
        "Table;Item;chance_pct;Rolls;Note\r\norc;;;;a miss\r\n;axe;75;\r\n;gem;50\r\n"
    );
    sandbox.ok("check t.csv --deny-warnings");
    sandbox.write("t.csv", "table,item,rolls\na,x,3\n,y\n").ok("migrate t.csv --write");
    assert_eq!(sandbox.read("t.csv"), "table,item,rolls,chance_pct\na,x,,150\n,y,,150\n");
}

//! The `[[sheets]]` block that settles a sheet's findings, as lines to paste.

use super::grid::Sheet;
use super::guess;
use super::header::Header;
use super::mapping::Address;
use super::report::{Remedy, Report};
use super::translate::Translation;
use super::{unit, vocabulary};
use crate::diagnostic::RuleId;
use crate::model::settings::sheets::{
    BlankChance, CellText, ChanceUnit, DecimalMark, NamedEncoding, SheetMapping,
};
use crate::parse::setting_text::{inline_table, string, strings};

/// One remedy can bring the next mistake to light: columns, then rows, then numbers, then their unit.
const MAX_ROUNDS: usize = 6;

/// Gives the block to one of the findings that it settles, so that it is pasted once.
/// `block` is the number and content of the one by which the sheet was read.
pub fn attach(
    report: &mut Report,
    sheet: &Sheet,
    address: &Address<'_>,
    block: Option<(usize, &SheetMapping)>,
) {
    let settled = report.remedies.iter().map(|(index, _)| *index);
    let Some(bearer) = settled.min_by_key(|&index| is_warning(report.findings[index].rule)) else { return };
    let current = block.map(|(_, mapping)| mapping.clone()).unwrap_or_default();
    let proposed = propose(sheet, &current, report);
    if proposed == current {
        return;
    }
    let placing = match block {
        None => "add these lines to the end of lootc.toml".to_owned(),
        Some((index, mapping)) if address.is_only_match_of(mapping) => {
            format!("put these lines in place of `[[sheets]]` block {} of lootc.toml", index + 1)
        }
        Some((index, _)) => format!(
            "put these lines above `[[sheets]]` block {} of lootc.toml, since the first that matches is used",
            index + 1
        ),
    };
    let header = Header::find(&sheet.rows, &proposed);
    let lines = Block { sheet, header, current: &current, proposed: &proposed }.lines(address);
    let placing = format!("To leave the sheet as it is, {placing}, and check each guess");
    report.findings[bearer].cure_with(lines, &placing);
}

/// Whether one of the sheet reader's rules is a warning by default.
fn is_warning(rule: RuleId) -> bool {
    use RuleId::{AssumedEncoding, FractionalChances, SkippedSheet, SplitTable, UnknownColumn, UnreadOdds};
    matches!(
        rule,
        AssumedEncoding | FractionalChances | SkippedSheet | SplitTable | UnknownColumn | UnreadOdds
    )
}

/// Applies the remedies, and reads the sheet again for those that they uncover.
fn propose(sheet: &Sheet, current: &SheetMapping, report: &Report) -> SheetMapping {
    let mut proposed = current.clone();
    let mut remedies = report.remedies.clone();
    for _ in 0..MAX_ROUNDS {
        let before = proposed.clone();
        for (_, remedy) in remedies {
            apply(remedy, sheet, &mut proposed);
        }
        let header = Header::find(&sheet.rows, &proposed).filter(|_| proposed != before && !proposed.skip);
        let Some(header) = header else { break };
        let mut trial = Report::new(0);
        Translation { sheet, header: &header, mapping: &proposed, default_id: "" }.run(&mut trial);
        remedies = trial.remedies;
        // Percent is a guess like any other, and must be seen.
        let reads_new_chances = header.has("chance_pct") && proposed.columns != current.columns;
        if remedies.is_empty() && reads_new_chances {
            proposed.chances.get_or_insert(ChanceUnit::PERCENT);
        }
    }
    proposed
}

fn apply(remedy: Remedy, sheet: &Sheet, mapping: &mut SheetMapping) {
    match remedy {
        Remedy::Columns => {
            if let Some(guessed) = guess::columns(&sheet.rows, mapping) {
                *mapping = guessed;
            }
        }
        Remedy::Ignore(title) => {
            mapping.columns.retain(|_, mapped| *mapped != title);
            if !mapping.ignore.contains(&title) {
                mapping.ignore.push(title);
            }
        }
        Remedy::Chances(unit) => mapping.chances = Some(unit),
        Remedy::BlankChance(meaning) => mapping.blank_chance = Some(meaning),
        Remedy::Decimal(mark) => mapping.decimal = Some(mark),
        Remedy::SkipRow(label) => mapping.skip_rows.push(CellText(label)),
        Remedy::Encoding => mapping.encoding = Some(NamedEncoding(encoding_rs::WINDOWS_1252)),
        Remedy::Skip => *mapping = SheetMapping { skip: true, ..SheetMapping::default() },
    }
}

struct Block<'b> {
    sheet: &'b Sheet,
    /// As the proposed mapping finds it.
    header: Option<Header>,
    current: &'b SheetMapping,
    proposed: &'b SheetMapping,
}

impl Block<'_> {
    fn lines(&self, address: &Address<'_>) -> Vec<String> {
        let mut lines = vec!["[[sheets]]".to_owned(), format!("files = {}", string(&address.pattern()))];
        lines.extend(address.sheet.map(|name| format!("sheet = {}", string(name))));
        let kept = keys(self.current);
        for (key, value) in keys(self.proposed) {
            if kept.contains(&(key, value.clone())) {
                lines.push(format!("{key} = {value}"));
            } else {
                lines.push(format!("{key} = {value}  # a guess: {}", self.grounds(key)));
            }
        }
        lines
    }

    /// What a guess rests on, or what to check it against.
    fn grounds(&self, key: &str) -> &'static str {
        let header = self.header.as_ref();
        let lacks_odds = header.is_some_and(|header| header.has("item") && !header.has_odds());
        let stated_unit =
            header.and_then(|header| unit::stated_by(unit::title_of_chances(self.sheet, header)));
        let ignores = |is_like: fn(&str) -> bool| {
            self.proposed.ignore.iter().any(|title| !self.current.ignore.contains(title) && is_like(title))
        };
        match key {
            "skip" => "this sheet is not content",
            "columns" => "from the headers' names",
            "ignore" if lacks_odds => "none of these holds the odds, so every item is certain",
            "ignore" if ignores(|title| vocabulary::is_like_odds(title) || title.contains('%')) => {
                "some are named like odds; if the game rolls by them, the figures are wrong"
            }
            "ignore" if ignores(vocabulary::is_like_condition) => {
                "some are named like conditions; if drops depend on them, say so in a `when` column"
            }
            "ignore" => "right only if these do not bear on what drops",
            "chances" if stated_unit == self.proposed.chances => {
                "as the header says; check it against the game's code"
            }
            "chances" => "from the largest chance; the game's code has the number that means certain",
            "blank_chance" => "\"never\" or \"certain\", as the game has it",
            "decimal" => "from the separator and the other numbers",
            "nothing" => "these are not items",
            "skip_rows" => "these rows are not data",
            _ => "right only if the names read as they should",
        }
    }
}

/// The keys that say how a sheet is read, with their values as TOML.
fn keys(mapping: &SheetMapping) -> Vec<(&'static str, String)> {
    let columns = mapping.columns.iter().map(|(field, title)| (field.as_str(), string(title)));
    let chances = mapping.chances.map(|unit| match unit {
        ChanceUnit::PERCENT => string("percent"),
        ChanceUnit::FRACTION => string("fraction"),
        ChanceUnit::OneIn => string("one_in"),
        ChanceUnit::OutOf(certain) if certain < 1e15 => certain.to_string(),
        ChanceUnit::OutOf(certain) => format!("{certain:e}"),
    });
    let blank_chance = mapping.blank_chance.map(|meaning| match meaning {
        BlankChance::Certain => string("certain"),
        BlankChance::Never => string("never"),
    });
    let decimal = mapping.decimal.map(|mark| string(if mark == DecimalMark::Point { "." } else { "," }));
    let all = [
        ("skip", mapping.skip.then(|| "true".into())),
        ("columns", inline_table(columns)),
        ("ignore", strings(&mapping.ignore)),
        ("chances", chances),
        ("blank_chance", blank_chance),
        ("decimal", decimal),
        ("nothing", strings(mapping.nothing.iter().map(|cell| &cell.0))),
        ("skip_rows", strings(mapping.skip_rows.iter().map(|cell| &cell.0))),
        ("comments", mapping.comments.map(|flag| flag.to_string())),
        ("encoding", mapping.encoding.map(|named| string(&named.0.name().to_lowercase()))),
    ];
    all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

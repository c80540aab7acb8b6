use super::{Preview, histogram};
use crate::analyze::check::{CheckFigures, DiceFigures};
use crate::model::Id;
use crate::model::catalog::{Check, Rung};
use crate::report::page::{Cell, Column, Page, row};
use crate::report::style::{Style, one_in, range};

pub fn dice(figures: &DiceFigures, style: Style) -> String {
    if figures.min == figures.max {
        return figures.dice.clone();
    }
    let mean = style.number(figures.mean);
    let spread = style.number(figures.stdev);
    let step = style.pct(figures.max_step_pct);
    format!(
        "{}: {}, mean {mean}, spread {spread}, +1 adds at most {step}",
        figures.dice,
        range(figures.min, figures.max)
    )
}

pub fn single(page: &mut Page, figures: &CheckFigures, with_outcomes: bool, style: Style) {
    page.text(format!("roll {}", dice(&figures.roll, style)));
    if with_outcomes {
        page.text(format!("against {}", dice(&figures.against, style)));
        let rows = figures
            .outcomes_pct
            .iter()
            .map(|(name, &chance)| row![name.as_str(), style.pct(chance), one_in(chance)]);
        page.grid([Column::text("outcome"), Column::number("chance"), Column::text("odds")], rows);
        page.note(format!("entropy {} bits", style.number(figures.entropy_bits)));
    }
    histogram(page, "total rolled".into(), &figures.histogram, style);
}

impl Preview<'_> {
    pub(super) fn check(&self, page: &mut Page, id: &Id) -> Option<()> {
        let check = &self.analyzer.catalog.checks[id];
        let pairings: Vec<_> =
            check.pairings(id).map(|pairing| self.figures.checks.get(&pairing.id)).collect::<Option<_>>()?;
        if check.is_ladder() {
            ladder(page, check, &pairings, self.style)
        } else {
            single(page, pairings[0], true, self.style)
        }
        Some(())
    }
}

/// One matrix: a column for each difficulty, and for each skill a row an outcome.
fn ladder(page: &mut Page, check: &Check, pairings: &[&CheckFigures], style: Style) {
    let name = |rung: &Rung| rung.name.as_ref().map_or_else(|| rung.dice.to_string(), Id::to_string);
    let chance = |chance: f64| match chance {
        _ if style == Style::Snapshot || chance == 0.0 || chance == 100.0 => style.pct(chance),
        ..0.05 => "<0.1 %".to_owned(),
        99.95.. => ">99.9 %".to_owned(),
        _ => format!("{chance:.1} %"),
    };
    let mut rows = Vec::new();
    for (skill, pairings) in check.rolls.iter().zip(pairings.chunks(check.againsts.len())) {
        for (index, outcome) in pairings[0].outcomes_pct.keys().enumerate() {
            let cells = pairings
                .iter()
                .map(|figures| figures.outcomes_pct[index])
                .map(|pct| Cell { shade: Some(pct / 100.0), ..chance(pct).into() });
            rows.push(
                row![if index == 0 { name(skill) } else { String::new() }, outcome.as_str()]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
        let entropy =
            |bits: f64| if style == Style::Snapshot { style.number(bits) } else { format!("{bits:.2}") };
        rows.push(
            row!["", "entropy, bits"]
                .into_iter()
                .chain(pairings.iter().map(|figures| entropy(figures.entropy_bits).into()))
                .collect(),
        );
    }
    let headers = [Column::text("roll"), Column::text("outcome")]
        .into_iter()
        .chain(check.againsts.iter().map(|rung| Column::number(name(rung))));
    page.grid(headers, rows);

    let rolls = check
        .rolls
        .iter()
        .zip(pairings.iter().step_by(check.againsts.len()))
        .map(|(rung, figures)| ("roll", rung, &figures.roll));
    let againsts =
        check.againsts.iter().zip(pairings).map(|(rung, figures)| ("against", rung, &figures.against));
    let rows = rolls.chain(againsts).map(|(side, rung, dice)| {
        let label = rung.name.as_ref().map_or(side.to_owned(), |name| format!("{side} {name}"));
        row![
            label,
            dice.dice.as_str(),
            range(dice.min, dice.max),
            style.number(dice.mean),
            style.number(dice.stdev),
            style.pct(dice.max_step_pct)
        ]
    });
    page.grid(
        [
            Column::text("side"),
            Column::text("dice"),
            Column::text("totals"),
            Column::number("mean"),
            Column::number("spread"),
            Column::number("largest step"),
        ],
        rows,
    );
}

use super::page::{Page, row};
use super::style::Style;
use crate::analyze::audit::{FALSE_ALARMS, Subject, Verdict};
use crate::diagnostic::words::{counted, grouped};

pub fn page(verdicts: &[Verdict]) -> Page {
    let (mut page, style) = (Page::default(), Style::Brief);
    let gaps = verdicts.iter().filter(|verdict| verdict.significant).count();
    page.title(match gaps {
        0 => format!("The live counts fit the content ({}).", counted(verdicts.len(), "row")),
        _ => {
            format!("The live counts do not fit the content in {gaps} of {}.", counted(verdicts.len(), "row"))
        }
    });
    let rows = verdicts.iter().map(|verdict| {
        let subject = match &verdict.observation.subject {
            Subject::Drop { table, item } => format!("{item} from {table}"),
            Subject::Pity { pity } => format!("pity {pity}"),
        };
        let judgement = match (verdict.significant, verdict.observed_pct < verdict.expected_pct) {
            (true, true) => "TOO RARE",
            (true, false) => "TOO COMMON",
            _ if verdict.too_few_to_tell => "fits, but too few to tell",
            _ => "fits",
        };
        let seen =
            format!("{} of {}", grouped(verdict.observation.hits), grouped(verdict.observation.trials));
        let interval = format!("{}–{}", style.number(verdict.low_pct), style.pct(verdict.high_pct));
        row![
            subject,
            seen,
            style.pct(verdict.observed_pct),
            interval,
            style.pct(verdict.expected_pct),
            judgement
        ]
    });
    page.grid(["<what", "<seen", "rate", "<95 % interval", "expected", "<verdict"], rows);
    page.note(format!(
        "Honest data fails about {} of audits at most, however many rows they have.",
        style.pct(FALSE_ALARMS * 100.0)
    ));
    let is_unsized_pity = |verdict: &Verdict| {
        matches!(verdict.observation.subject, Subject::Pity { .. }) && verdict.observation.players == 1
    };
    if verdicts.iter().any(|verdict| verdict.significant && is_unsized_pity(verdict)) {
        page.note("Pity rows count as one player's. If they pool many, add a `players` column: each stops partway to a win.");
    }
    page
}

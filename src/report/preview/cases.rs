//! The values that a page assumes, and what differs in the other cases.

use crate::analyze::cases::variation::{Readings, Variation};
use crate::analyze::cases::{Group, name_case};
use crate::analyze::figures::declaration::Role;
use crate::analyze::figures::differences::Reading;
use crate::analyze::figures::trail::Trail;
use crate::diagnostic::words::counted;
use crate::model::Id;
use crate::model::catalog::Catalog;
use crate::report::page::{Cell, Column, Page, row};
use crate::report::style::Style;

pub struct OtherCases<'o> {
    pub variation: &'o Variation,
    pub catalog: &'o Catalog,
    pub id: &'o Id,
    pub style: Style,
}

impl OtherCases<'_> {
    /// Such as `given level 1, normal`.
    pub fn assumed(&self) -> String {
        let params = self.variation.cases.params().into_iter();
        let values = params.map(|param| (param.clone(), self.catalog.values.value(param))).collect();
        format!("given {}", name_case(&values, &self.catalog.params))
    }

    pub fn add_to(&self, page: &mut Page) {
        let most_figures = if self.style == Style::Brief { 8 } else { 100 };
        let figures = self.figures();
        page.heading("in other cases");
        if figures.is_empty() {
            page.text("These figures are the same.");
        }
        let rows = figures.iter().take(most_figures).flat_map(|(trail, readings)| self.rows(trail, readings));
        page.grid([Column::text("figure"), Column::text("given"), Column::number("is")], rows);
        if figures.len() > most_figures || self.variation.has_more {
            page.note("More figures differ; `lootc stats --given` shows all of one case.");
        }
        if !self.variation.cases.is_complete {
            page.note(
                "There are too many combinations to try, so parameters are varied one at a time, \
                 with one more case for each `when` that this leaves unmet.",
            );
        }
        if let Some(fingerprint) = self.variation.fingerprint() {
            page.note(format!("Fingerprint of all figures in all cases: {fingerprint}"));
        }
    }

    /// Item by item, and then those that sum the items up.
    fn figures(&self) -> Vec<(&Trail, &Readings)> {
        let all = self.variation.figures.iter();
        let mut figures: Vec<_> = all.filter(|(trail, readings)| self.is_news(trail, readings)).collect();
        figures.sort_by_cached_key(|(trail, _)| (trail.item().is_none(), trail.label(self.id)));
        figures
    }

    /// A count is news only when it does not simply follow its chance.
    fn is_news(&self, trail: &Trail, counts: &Readings) -> bool {
        let leads = |other: &Trail| other.role() != Role::Follower && other.holder() == trail.holder();
        let leader = self.variation.figures.iter().find(|(other, _)| leads(other));
        let Some((_, chances)) = leader.filter(|_| trail.role() == Role::Follower) else { return true };
        // What does not usually drop is taken to drop one at a time.
        let usual_count = counts.usual.as_number().unwrap_or(1.0);
        let usual_ratio = usual_count / chances.usual.as_number().unwrap_or(100.0);
        let pairs = || {
            let both = counts.by_case.iter().zip(&chances.by_case);
            both.filter_map(|(count, chance)| count.as_number().zip(chance.as_number()))
        };
        let stays = pairs().all(|(count, _)| count == usual_count);
        let keeps_pace = pairs().all(|(count, chance)| (count - chance * usual_ratio).abs() <= count * 1e-9);
        !stays && !keeps_pace
    }

    /// A row for each value but the usual one; of many values, only the lowest and the highest.
    fn rows(&self, trail: &Trail, readings: &Readings) -> Vec<Vec<Cell>> {
        let most_rows = if self.style == Style::Brief { 4 } else { 12 };
        let Readings { usual, by_case } = readings;
        let are_alike = |one: &Reading, other: &Reading| one == other || one.is_same_as(other);
        let reading = |group: &Group| &by_case[group.cases[0]];
        let mut groups = self
            .variation
            .cases
            .groups(&self.catalog.params, |one, other| are_alike(&by_case[one], &by_case[other]));
        groups.retain(|group| !are_alike(reading(group), usual));

        let value = |group: &Group| reading(group).words(trail.unit(), |number| self.style.number(number));
        let row = |group: &Group| row!["", group.name.as_str(), value(group)];
        let mut rows: Vec<_> = if groups.len() <= most_rows {
            groups.iter().map(row).collect()
        } else {
            let size = |group: &Group| reading(group).as_number().unwrap_or(0.0);
            groups.sort_by(|one, other| size(one).total_cmp(&size(other)));
            let between = format!("{} between", counted(groups.len() - 2, "more case"));
            vec![row(&groups[0]), row!["", between, "…"], row(&groups[groups.len() - 1])]
        };
        if let Some(first) = rows.first_mut() {
            first[0] = trail.label(self.id).into();
        }
        rows
    }
}

//! Odds for players, from the same numbers that ship.

use indexmap::IndexSet;
use serde::Serialize;

use super::page::{Page, row, visible};
use super::style::range;
use crate::analyze::figures::pity::PityFigures;
use crate::analyze::figures::table::{EntryFigures, TableFigures};
use crate::analyze::pity::featured_share;
use crate::analyze::{Analyzer, pct, tidy};
use crate::diagnostic::words::{counted, decimals_for, grouped};
use crate::model::catalog::{Band, Entry, Odds, Pick, Reward, Target};
use crate::model::{Id, Kind};
use crate::runtime::limits::CERTAIN;

#[derive(Serialize)]
pub struct Disclosure {
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    pub heading: String,
    pub kind: Relation,
    pub sentences: Vec<String>,
    pub outcomes: Vec<Outcome>,
    /// Present when the rounded chances of an exclusive pick do not total 100 %.
    pub rounding_note: Option<String>,
}

/// How a section's chances relate to one another.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    Overall,
    Independent,
    Exclusive,
    Rule,
}

#[derive(Serialize)]
pub struct Outcome {
    pub outcome: String,
    pub quantity: String,
    pub chance_pct: f64,
    pub chance: String,
}

/// Four digits past the first that is not zero, and never a 100 that is not certain.
fn published(pct: f64) -> String {
    let mut texts = (decimals_for(pct, 5).max(4)..30).map(|decimals| format!("{pct:.decimals$}"));
    texts.find(|text| pct >= 100.0 || !text.starts_with("100")).unwrap_or_else(|| pct.to_string())
}

fn rate(pct: f64) -> String {
    format!("{} %", published(pct))
}

fn outcome((outcome, quantity): (String, String), chance_pct: f64) -> Outcome {
    Outcome { outcome, quantity, chance_pct: tidy(chance_pct), chance: rate(chance_pct) }
}

fn repeated((name, quantity): &(String, String), times: f64) -> (String, String) {
    (name.clone(), if times > 1.0 { format!("{} × {quantity}", grouped(times)) } else { quantity.clone() })
}

fn is_a_sure_pick(entry: &Entry) -> bool {
    let is_one_pick = matches!(entry.reward.target, Target::Pick(_)) && entry.reward.count == Band::ONE;
    entry.otherwise.is_some() || (is_one_pick && entry.odds == Odds::Flat(CERTAIN.into()))
}

impl Section {
    fn new(heading: String, kind: Relation, sentences: Vec<String>, mut outcomes: Vec<Outcome>) -> Self {
        outcomes.retain(|outcome| outcome.chance_pct > 0.0);
        let printed = outcomes.iter().map(|outcome| published(outcome.chance_pct));
        let (total, decimals) = printed.fold((0.0, 4), |(total, decimals), text| {
            (
                total + text.parse().unwrap_or(0.0),
                text.split('.').nth(1).map_or(0, str::len).clamp(decimals, 11),
            )
        });
        let total = format!("{total:.decimals$}");
        let rounding_note = (kind == Relation::Exclusive && total.parse() != Ok(100.0)).then(|| {
            format!("Because of rounding these add up to {total} %. The exact chances total 100 %.")
        });
        Self { heading, kind, sentences, outcomes, rounding_note }
    }
}

/// For a table, a pity rule or an offer.
pub fn disclose(analyzer: &Analyzer<'_>, kind: Kind, id: &Id) -> Disclosure {
    let mut writer = Writer {
        analyzer,
        sections: Vec::new(),
        tables: IndexSet::new(),
        rules: IndexSet::new(),
        next_pick: 1,
    };
    match kind {
        Kind::Table => writer.root(id),
        Kind::Pity => drop(writer.rules.insert(id.clone())),
        _ => writer.offer(id),
    }
    // A cap's substitute may bring in a table, and that table a rule.
    let (mut tables_done, mut rules_done) = (0, 0);
    loop {
        if let Some(table) = writer.tables.get_index(tables_done).cloned() {
            writer.table(&table, tables_done == 0 && kind == Kind::Table);
            tables_done += 1;
        } else if let Some(rule) = writer.rules.get_index(rules_done).cloned() {
            writer.rule(&rule, &analyzer.pity(&rule));
            rules_done += 1;
        } else {
            return Disclosure { title: format!("Odds: {id}"), sections: writer.sections };
        }
    }
}

struct Writer<'a> {
    analyzer: &'a Analyzer<'a>,
    sections: Vec<Section>,
    /// Those mentioned so far, each of which gets a section.
    tables: IndexSet<Id>,
    rules: IndexSet<Id>,
    next_pick: usize,
}

impl Writer<'_> {
    fn root(&mut self, id: &Id) {
        let (figures, catalog) = (self.analyzer.table(id), self.analyzer.catalog);
        let items = figures.items.iter().map(|(item, drop)| {
            let quantity = match drop.expected_count / (drop.chance_pct / 100.0) / drop.max_count as f64 {
                share_of_most if drop.max_count == 1 || share_of_most > 1.0 - 1e-12 => {
                    grouped(drop.max_count)
                }
                _ => format!("at most {}", grouped(drop.max_count)),
            };
            outcome((catalog.item_name(item).to_owned(), quantity), drop.true_chance_pct())
        });
        let mut items: Vec<_> = items.collect();
        items.sort_by(|a, b| b.chance_pct.total_cmp(&a.chance_pct));
        let sentences = overall_sentences(&figures);
        self.sections.push(Section::new("Chance of each item".into(), Relation::Overall, sentences, items));
        self.tables.insert(id.clone());
    }

    fn table(&mut self, id: &Id, is_root: bool) {
        let (table, figures, position) =
            (&self.analyzer.catalog.tables[id], self.analyzer.entries(id), self.sections.len());
        // A roll that is just one pick needs no list of entries, and that pick no number.
        let is_one_pick = is_root && matches!(&table.entries[..], [only] if is_a_sure_pick(only));
        self.next_pick -= usize::from(is_one_pick);
        let mut outcomes = Vec::new();
        for (entry, figures) in table.entries.iter().zip(&figures) {
            if entry.otherwise.is_some() {
                outcomes.push(outcome((self.tiers(entry, figures), "1 pick".into()), 100.0));
            } else if figures.final_chance_pct > 0.0 {
                let (gives, sure) = (self.win(entry), (figures.final_chance_pct / 100.0).floor());
                outcomes.extend((sure > 0.0).then(|| outcome(repeated(&gives, sure), 100.0)));
                outcomes.push(outcome(gives, figures.final_chance_pct - sure * 100.0));
            }
        }
        if is_one_pick {
            self.sections[position].heading = "What a roll gives".to_owned();
            return;
        }
        let heading = if is_root { "How a roll works".to_owned() } else { format!("Group {id}") };
        let sentence =
            "Each line is an independent chance: several can happen at once, so they need not total 100 %.";
        self.sections
            .insert(position, Section::new(heading, Relation::Independent, vec![sentence.into()], outcomes));
    }

    /// Adds the section for a pick, and returns its name.
    fn exclusive(
        &mut self,
        sentences: Vec<String>,
        outcomes: impl FnOnce(&mut Self) -> Vec<Outcome>,
    ) -> String {
        let (name, position) = (format!("Pick {}", self.next_pick), self.sections.len());
        self.next_pick += 1;
        let outcomes = outcomes(self);
        let sentences =
            std::iter::once("Exactly one of these happens, so they total 100 %.".to_owned()).chain(sentences);
        self.sections
            .insert(position, Section::new(name.clone(), Relation::Exclusive, sentences.collect(), outcomes));
        name
    }

    /// An `else` chain gives the first link that succeeds, which makes it an exclusive pick.
    fn tiers(&mut self, entry: &Entry, figures: &EntryFigures) -> String {
        self.exclusive(Vec::new(), |writer| {
            let (mut reached, mut outcomes) = (100.0, Vec::new());
            for (link, figures) in entry.chain().zip(figures.chain()) {
                let (copies, share) =
                    (figures.final_chance_pct / 100.0, (figures.final_chance_pct / 100.0).min(1.0));
                if reached * share > 0.0 {
                    let gives = writer.win(link);
                    let extra = if copies > 1.0 { copies.fract() } else { 0.0 };
                    outcomes.push(outcome(repeated(&gives, copies.floor()), reached * share * (1.0 - extra)));
                    outcomes.push(outcome(repeated(&gives, copies.ceil()), reached * extra));
                }
                reached *= 1.0 - share;
            }
            outcomes.push(outcome(("Nothing".into(), String::new()), reached));
            outcomes
        })
    }

    /// What one success of an entry gives, and how many.
    fn win(&mut self, entry: &Entry) -> (String, String) {
        let Odds::Pity(rule) = &entry.odds else { return self.reward(&entry.reward) };
        self.rules.insert(rule.clone());
        let (name, quantity) = match entry.featured.as_ref().zip(self.analyzer.catalog.pity[rule].featured) {
            None => self.reward(&entry.reward),
            Some((pick, featured)) => {
                let sentence =
                    format!("These are long-run shares, with the guarantee of the {rule} rule counted in.");
                let name = self.exclusive(vec![sentence], |writer| {
                    let (name, quantity) = match &pick.options[..] {
                        [only] => writer.reward(&only.reward),
                        _ => (writer.pick(pick), "1 pick".to_owned()),
                    };
                    let (special, share_pct) =
                        ((format!("Featured: {name}"), quantity), pct(featured_share(featured)));
                    vec![
                        outcome(special, share_pct),
                        outcome(writer.reward(&entry.reward), 100.0 - share_pct),
                    ]
                });
                (name, "1 pick".to_owned())
            }
        };
        (format!("{name} (long-run rate under the {rule} rule)"), quantity)
    }

    fn reward(&mut self, reward: &Reward) -> (String, String) {
        let count = range(reward.count.min, reward.count.max);
        let plural = if reward.count == Band::ONE { "" } else { "s" };
        match &reward.target {
            Target::Nothing => ("Nothing".into(), String::new()),
            Target::Item(item) => (self.analyzer.catalog.item_name(item).to_owned(), count),
            Target::Pick(pick) => (self.pick(pick), format!("{count} pick{plural}")),
            Target::Table(table) => {
                self.tables.insert(table.clone());
                (format!("Group {table}"), format!("{count} roll{plural}"))
            }
        }
    }

    fn pick(&mut self, pick: &Pick) -> String {
        let preference =
            "Items you already own are left out until you own them all; the others keep their proportions.";
        self.exclusive(pick.prefer_unowned.then(|| preference.to_owned()).into_iter().collect(), |writer| {
            let (total, options) =
                (f64::from(pick.total()), pick.options.iter().filter(|option| option.weight > 0));
            options
                .map(|option| {
                    outcome(writer.reward(&option.reward), f64::from(option.weight) / total * 100.0)
                })
                .collect()
        })
    }

    fn rule(&mut self, id: &Id, figures: &PityFigures) {
        let mut sentences = vec![format!("The base rate is {} an attempt.", rate(figures.base_pct))];
        if figures.step_pct > 0.0 {
            let start = match figures.after_failures {
                0 => "Each failure in a row".to_owned(),
                failures => format!("After {} in a row, each further failure", counted(failures, "failure")),
            };
            sentences.push(format!(
                "{start} raises the rate by {} percentage points.",
                published(figures.step_pct)
            ));
        }
        sentences.extend(
            figures
                .attempts
                .max_attempts
                .map(|most| format!("A win is guaranteed by attempt {}.", grouped(most))),
        );
        if figures.step_pct > 0.0 || figures.hard_at.is_some() {
            sentences.push(
                "A win starts the count again. Every drop that names this rule shares the count.".into(),
            );
        }
        sentences.push(format!("Over many attempts the effective rate is {}.", rate(figures.effective_pct)));
        if let Some(featured) = &figures.featured {
            sentences
                .push(format!("Each win has a {} chance to be a featured one.", rate(featured.chance_pct)));
            let guarantee = |wins| {
                format!("After {} in a row without one, the next win is featured.", counted(wins, "win"))
            };
            sentences.extend(featured.guarantee_after.map(guarantee));
        }
        if let Some(cap) = &figures.cap {
            let ((name, quantity), period) =
                (self.reward(&cap.instead), cap.per.name().replace("day", "day (UTC)"));
            let instead =
                if quantity.is_empty() { "nothing".to_owned() } else { format!("{name} ({quantity})") };
            sentences.push(format!(
                "You can win at most {} a {period}. Further wins give {instead} instead.",
                counted(cap.max, "time")
            ));
        }
        if let Some(tokens) = &figures.with_tokens {
            sentences.push(format!(
                "Every attempt earns a token. {} buy any item that this rule can give.",
                counted(tokens.tokens_to_choose, "token")
            ));
        }
        self.sections.push(Section::new(format!("The {id} rule"), Relation::Rule, sentences, Vec::new()));
    }

    fn offer(&mut self, id: &Id) {
        let (offer, catalog) = (self.analyzer.offer(id), self.analyzer.catalog);
        let shown = offer.pool.len().min(offer.choices as usize);
        let outcomes = offer
            .pool
            .iter()
            .map(|item| outcome((catalog.item_name(item).to_owned(), "1".into()), offer.shown_pct))
            .collect();
        let sentence = format!(
            "Each offer shows {}, all equally likely. These are the chances before any ban.",
            counted(shown, "different item")
        );
        self.sections.push(Section::new(
            "Chance to be shown".into(),
            Relation::Overall,
            vec![sentence],
            outcomes,
        ));
    }
}

fn overall_sentences(figures: &TableFigures) -> Vec<String> {
    let pays = |name: &str, spread: crate::analyze::Spread| {
        (spread.max > 0).then(|| format!("Every roll also pays {} {name}.", range(spread.min, spread.max)))
    };
    let sentences = [
        Some("The chance of at least one in a single roll, with no bonus. Where a roll can give several items or none, these do not total 100 %.".to_owned()),
        Some("In a range below, such as 1–3, each amount is equally likely.".to_owned()),
        (figures.empty_pct > 0.0).then(|| format!("A roll gives no item {} of the time.", rate(figures.empty_pct))),
        pays("gold", figures.gold),
        pays("XP", figures.xp),
        figures.items.values().any(|drop| drop.behind_pity).then(|| "Chances under a rule below are long-run rates, before any cap.".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}

impl Disclosure {
    pub fn page(&self) -> Page {
        let mut page = Page::default();
        page.title(&self.title);
        for section in &self.sections {
            page.heading(&section.heading);
            page.text(section.sentences.join(" "));
            let rows =
                section.outcomes.iter().map(|found| row![&found.outcome, &found.quantity, &found.chance]);
            page.grid(["<Outcome", "<Quantity", "Chance"], rows);
            section.rounding_note.iter().for_each(|note| page.note(note));
        }
        page
    }

    pub fn csv(&self) -> String {
        let mut lines = vec!["section,kind,outcome,quantity,chance_pct,note".to_owned()];
        for section in &self.sections {
            let kind = serde_json::to_value(section.kind).unwrap_or_default();
            let line = |cells: [&str; 4]| {
                [&section.heading, kind.as_str().unwrap_or_default()]
                    .into_iter()
                    .chain(cells)
                    .map(csv_cell)
                    .collect::<Vec<_>>()
                    .join(",")
            };
            lines.extend(
                section
                    .outcomes
                    .iter()
                    .map(|found| line([&found.outcome, &found.quantity, &published(found.chance_pct), ""])),
            );
            lines.extend(
                section
                    .sentences
                    .iter()
                    .chain(&section.rounding_note)
                    .map(|sentence| line(["", "", "", sentence])),
            );
        }
        lines.join("\n") + "\n"
    }
}

/// A leading apostrophe keeps a spreadsheet from running the cell as a formula.
fn csv_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{}", visible(text));
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

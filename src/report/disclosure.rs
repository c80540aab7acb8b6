//! Odds for players, from the same numbers that ship.

use indexmap::IndexSet;
use serde::Serialize;

use super::page::{Page, row, visible};
use super::style::range;
use crate::analyze::breakdown::{EntryChances, LinkChances, Overall, option_chances};
use crate::analyze::figures::pity::PityFigures;
use crate::analyze::figures::table::TableFigures;
use crate::analyze::{Analyzer, tidy};
use crate::diagnostic::words::{counted, decimals_for, grouped};
use crate::model::{Id, Kind};
use crate::plan::{Attempt, Node, Pick, lower};
use crate::probability::Count;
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
    /// Null where it cannot be computed exactly.
    pub chance_pct: Option<f64>,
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

fn outcome((outcome, quantity): (String, String), chance_pct: impl Into<Option<f64>>) -> Outcome {
    let chance_pct = chance_pct.into();
    let chance = chance_pct.map_or("not known exactly".to_owned(), rate);
    Outcome { outcome, quantity, chance_pct: chance_pct.map(tidy), chance }
}

fn repeated((name, quantity): &(String, String), times: u64) -> (String, String) {
    (name.clone(), if times > 1 { format!("{} × {quantity}", grouped(times)) } else { quantity.clone() })
}

fn is_a_sure_pick(entry: &Node) -> bool {
    let is_certain = matches!(entry, Node::Chance(chance) if chance.billionths == u64::from(CERTAIN));
    entry.otherwise().is_some() || (is_certain && matches!(entry.won(), Node::Pick(_)))
}

impl Section {
    fn new(heading: String, kind: Relation, sentences: Vec<String>, mut outcomes: Vec<Outcome>) -> Self {
        outcomes.retain(|outcome| outcome.chance_pct != Some(0.0));
        let all_known = outcomes.iter().all(|outcome| outcome.chance_pct.is_some());
        let printed = outcomes.iter().filter_map(|outcome| outcome.chance_pct).map(published);
        let (total, decimals) = printed.fold((0.0, 4), |(total, decimals), text| {
            (
                total + text.parse().unwrap_or(0.0),
                text.split('.').nth(1).map_or(0, str::len).clamp(decimals, 11),
            )
        });
        let total = format!("{total:.decimals$}");
        let rounding_note =
            (kind == Relation::Exclusive && all_known && total.parse() != Ok(100.0)).then(|| {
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
        let overall = Overall::of(&figures);
        let items = overall.items.iter().map(|drop| {
            let bound = if drop.count_is_fixed { "" } else { "at most " };
            let quantity = format!("{bound}{}", grouped(drop.max_count));
            outcome((catalog.item_name(drop.item).to_owned(), quantity), drop.chance_pct)
        });
        let items = items.collect();
        let sentences = overall_sentences(&figures, overall.empty_pct);
        self.sections.push(Section::new("Chance of each item".into(), Relation::Overall, sentences, items));
        self.tables.insert(id.clone());
    }

    fn table(&mut self, id: &Id, is_root: bool) {
        let analyzer = self.analyzer;
        let position = self.sections.len();
        // A roll that is just one pick needs no list of entries, and that pick no number.
        let is_one_pick = is_root && matches!(analyzer.plan(id).entries(), [only] if is_a_sure_pick(only));
        self.next_pick -= usize::from(is_one_pick);
        let mut outcomes = Vec::new();
        for entry in analyzer.entry_chances(id) {
            match entry {
                EntryChances::Alone(link) => outcomes.extend(self.link(&link)),
                EntryChances::Tiers { links, nothing_pct } => {
                    outcomes.push(outcome((self.tiers(&links, nothing_pct), "1 pick".into()), 100.0));
                }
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
    fn tiers(&mut self, links: &[LinkChances<'_>], nothing_pct: Option<f64>) -> String {
        self.exclusive(Vec::new(), |writer| {
            let mut outcomes: Vec<_> = links.iter().flat_map(|link| writer.link(link)).collect();
            outcomes.push(outcome(("Nothing".into(), String::new()), nothing_pct));
            outcomes
        })
    }

    fn link(&mut self, chances: &LinkChances<'_>) -> Vec<Outcome> {
        if chances.amounts.is_empty() {
            return Vec::new();
        }
        let gives = self.win(chances.link);
        chances
            .amounts
            .iter()
            .map(|amount| outcome(repeated(&gives, amount.copies), amount.chance_pct))
            .collect()
    }

    /// What one success of a link gives, and how many.
    fn win(&mut self, link: &Node) -> (String, String) {
        let Node::Pity(attempt) = link else { return self.reward(link.won()) };
        self.rules.insert(attempt.rule.clone());
        let (name, quantity) = self.reward(&attempt.won);
        (format!("{name} (long-run rate under the {} rule)", attempt.rule), quantity)
    }

    fn featured(&mut self, featured: &Attempt) -> String {
        let rule = &featured.rule;
        let sentence =
            format!("These are long-run shares, with the guarantee of the {rule} rule counted in.");
        self.exclusive(vec![sentence], |writer| {
            let (name, quantity) = match &featured.won {
                Node::Pick(pick) if pick.options.len() == 1 => writer.reward(&pick.options[0].node),
                several => writer.reward(several),
            };
            let share_pct = writer.analyzer.featured_pct(featured);
            vec![
                outcome((format!("Featured: {name}"), quantity), share_pct),
                outcome(writer.reward(&featured.lost), 100.0 - share_pct),
            ]
        })
    }

    fn reward(&mut self, reward: &Node) -> (String, String) {
        let (once, times) = match reward {
            Node::Repeat { times, body } => (&**body, *times),
            Node::Item { count, .. } => (reward, *count),
            _ => (reward, Count::ONE),
        };
        let count = range(times.min() as u32, times.max() as u32);
        let plural = if times == Count::ONE { "" } else { "s" };
        match once {
            Node::Item { item, .. } => (self.analyzer.catalog.item_name(item).to_owned(), count),
            Node::Pick(pick) => (self.pick(pick), format!("{count} pick{plural}")),
            Node::Pity(featured) => (self.featured(featured), format!("{count} pick{plural}")),
            Node::Table(table) => {
                self.tables.insert(table.clone());
                (format!("Group {table}"), format!("{count} roll{plural}"))
            }
            Node::Nothing => ("Nothing".into(), String::new()),
            Node::All(_) | Node::Chance(_) | Node::Repeat { .. } => {
                unreachable!("no reward is lowered to these")
            }
        }
    }

    fn pick(&mut self, pick: &Pick) -> String {
        let preference =
            "Items you already own are left out until you own them all; the others keep their proportions.";
        self.exclusive(pick.prefer_unowned.then(|| preference.to_owned()).into_iter().collect(), |writer| {
            option_chances(pick)
                .map(|(option, chance_pct)| outcome(writer.reward(option), chance_pct))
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
                (self.reward(&lower::reward(&cap.instead)), cap.per.name().replace("day", "day (UTC)"));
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

fn overall_sentences(figures: &TableFigures, empty_pct: Option<f64>) -> Vec<String> {
    let pays = |name: &str, spread: crate::analyze::Spread| {
        (spread.max > 0).then(|| format!("Every roll also pays {} {name}.", range(spread.min, spread.max)))
    };
    let sentences = [
        Some("The chance of at least one in a single roll, with no bonus. Where a roll can give several items or none, these do not total 100 %.".to_owned()),
        Some("In a range below, such as 1–3, each amount is equally likely.".to_owned()),
        empty_pct.filter(|&pct| pct > 0.0).map(|pct| format!("A roll gives no item {} of the time.", rate(pct))),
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
            lines.extend(section.outcomes.iter().map(|found| {
                line([
                    &found.outcome,
                    &found.quantity,
                    &found.chance_pct.map(published).unwrap_or_default(),
                    "",
                ])
            }));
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

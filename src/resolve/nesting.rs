//! Tables that roll tables: loops, depth, and the size of the worst roll. Nothing here recurses
//! between tables, since a chain of them may be any length.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Outcome;
use crate::diagnostic::words::{counted, grouped};
use crate::diagnostic::{Finding, Place, RuleId};
use crate::model::authored::{self, Node, Written};
use crate::model::catalog::{Catalog, Entry, Refers};
use crate::model::{Id, Kind};
use crate::plan::{self, lower};
use crate::runtime::limits::{CERTAIN, MAX_DEPTH, MAX_WORK, Workload};

/// For each table, the positions of those it rolls.
type Graph = Vec<Vec<usize>>;

pub fn check(written: &[Written<authored::Table>], catalog: &Catalog, outcome: &mut Outcome) {
    let graph = graph(catalog);
    let written: FxHashMap<_, _> = written.iter().rev().map(|table| (&table.id, table)).collect();
    let source = |table: usize| written[&catalog.tables.keys()[table]];
    let mut measure = Measure { catalog, tables: vec![Workload::default(); graph.len()] };
    let mut unbounded = vec![false; graph.len()];
    for group in groups(&graph) {
        let table = group[0];
        if group.len() > 1 || graph[table].contains(&table) {
            let first = group
                .iter()
                .copied()
                .min_by_key(|&table| (source(table).place.file, &source(table).place.pointer));
            let path: Vec<_> =
                shortest_loop(&graph, &group, first.unwrap_or(table)).into_iter().map(source).collect();
            outcome.fail(Kind::Table, &path[0].id, cycle(&path));
        } else if !graph[table].iter().any(|&inner| unbounded[inner]) {
            match measure.table(table, || source(table)) {
                Some(finding) => outcome.fail(Kind::Table, &source(table).id, finding),
                None => continue,
            }
        }
        group.into_iter().for_each(|table| unbounded[table] = true);
    }
}

fn graph(catalog: &Catalog) -> Graph {
    let nested = |table: &crate::model::catalog::Table| {
        let mut found = Vec::new();
        let mut add = |(kind, id): (Kind, &Id)| {
            found.extend((kind == Kind::Table).then(|| catalog.tables.get_index_of(id)).flatten())
        };
        table.each_reference(&mut |(kind, id)| match kind {
            Kind::Pity => catalog.pity.get(id).into_iter().for_each(|rule| rule.each_reference(&mut add)),
            _ => add((kind, id)),
        });
        found
    };
    catalog.tables.par_values().map(nested).collect()
}

/// The sets of tables that reach one another, each after those it rolls (Kosaraju's algorithm).
fn groups(graph: &Graph) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); graph.len()];
    graph
        .iter()
        .enumerate()
        .for_each(|(outer, inners)| inners.iter().for_each(|&inner| reversed[inner].push(outer)));
    let mut seen = vec![false; graph.len()];
    let order: Vec<_> =
        (0..graph.len()).flat_map(|start| finishing_order(&reversed, start, &mut seen)).collect();
    seen.fill(false);
    order
        .into_iter()
        .rev()
        .map(|start| finishing_order(graph, start, &mut seen))
        .filter(|group| !group.is_empty())
        .collect()
}

fn finishing_order(graph: &Graph, start: usize, seen: &mut [bool]) -> Vec<usize> {
    let (mut finished, mut open) = (Vec::new(), Vec::new());
    let mut enter =
        |table: usize| (!std::mem::replace(&mut seen[table], true)).then(|| (table, graph[table].iter()));
    open.extend(enter(start));
    while let Some((table, rest)) = open.last_mut() {
        match rest.next() {
            Some(&next) => open.extend(enter(next)),
            None => {
                finished.push(*table);
                open.pop();
            }
        }
    }
    finished
}

/// From `first`, without repeating it at the end.
fn shortest_loop(graph: &Graph, group: &[usize], first: usize) -> Vec<usize> {
    let mut came_from: FxHashMap<_, _> = group.iter().map(|&table| (table, None)).collect();
    let mut queue = VecDeque::from([first]);
    while let Some(table) = queue.pop_front().filter(|_| came_from[&first].is_none()) {
        for &next in &graph[table] {
            if let Some(unreached @ None) = came_from.get_mut(&next) {
                *unreached = Some(table);
                queue.push_back(next);
            }
        }
    }
    let mut path: Vec<_> =
        std::iter::successors(came_from[&first], |&table| came_from[&table].filter(|_| table != first))
            .collect();
    path.reverse();
    path
}

fn cycle(path: &[&Written<authored::Table>]) -> Finding {
    const MOST_PLACES: usize = 8;
    let next = |index: usize| &path[(index + 1) % path.len()].id;
    let names: Vec<_> = path.iter().chain(&path[..1]).map(|table| table.id.quoted()).collect();
    let message =
        format!("table {} rolls itself, so a roll might never end: {}", names[0], names.join(" → "));
    let help = "delete one of these references; to roll a table several times, give its entry a count";
    let finding = Finding::new(RuleId::Cycle, reference_to(path[0], next(0)), message, help);
    (1..path.len().min(MOST_PLACES)).fold(finding, |finding, index| {
        finding.related(
            reference_to(path[index], next(index)),
            format!("{} rolls {}", names[index], names[index + 1]),
        )
    })
}

/// Where `table` names `inner`; failing that, its pity entry, whose cap must be what does.
fn reference_to(table: &Written<authored::Table>, inner: &Id) -> Place {
    let (mut direct, mut pity) = (None, None);
    table.walk(|node, at| {
        if node.gives().table == Some(inner) {
            direct.get_or_insert_with(|| at.value_of("table"));
        } else if matches!(node, Node::Entry(entry) if entry.pity.is_some()) {
            pity.get_or_insert_with(|| at.value_of("pity"));
        }
    });
    direct.or(pity).unwrap_or_else(|| table.place.child("id"))
}

struct Measure<'c> {
    catalog: &'c Catalog,
    tables: Vec<Workload>,
}

impl Measure<'_> {
    /// The finding, if the table is past a limit. Those it rolls have been measured.
    fn table<'w>(
        &mut self,
        table: usize,
        written: impl Fn() -> &'w Written<authored::Table>,
    ) -> Option<Finding> {
        let entries = &self.catalog.tables[table].entries;
        let work = entries.iter().fold(Workload::default(), |work, entry| work.and(self.entry(entry)));
        self.tables[table] = work;
        if work.depth > MAX_DEPTH {
            let message =
                format!("tables nest below {} past the limit of {MAX_DEPTH} levels", written().id.quoted());
            return Some(Finding::new(
                RuleId::Limit,
                written().place.child("id"),
                message,
                "merge some of the inner tables",
            ));
        }
        let culprit = entries.iter().enumerate().rev().filter(|_| work.most() > MAX_WORK);
        let (index, _) = culprit.max_by_key(|(_, entry)| self.entry(entry).most())?;
        let at = written().at();
        let place =
            if written().body.is_legacy() { at.value_of("rolls") } else { at.nth("entries", index).place() };
        let amount = counted(work.most(), if work.stacks > MAX_WORK { "stack" } else { "nested roll" });
        let amount =
            if work.most() > 1 << 40 { "countless stacks or nested rolls".to_owned() } else { amount };
        let message = format!(
            "one roll of table {} can make {amount}, over the limit of {}, and would stall the game",
            written().id.quoted(),
            grouped(MAX_WORK)
        );
        Some(Finding::new(
            RuleId::Limit,
            place,
            message,
            "give one large stack with `count_min` and `count_max`, not many copies",
        ))
    }

    fn entry(&self, entry: &Entry) -> Workload {
        self.node(&lower::entry(self.catalog, entry))
    }

    fn node(&self, node: &plan::Node) -> Workload {
        match node {
            plan::Node::Nothing => Workload::default(),
            plan::Node::Item { .. } => Workload::STACK,
            plan::Node::Table(id) => {
                let position = self.catalog.tables.get_index_of(id);
                position.map(|position| self.tables[position]).unwrap_or_default().nested()
            }
            plan::Node::All(parts) => {
                parts.iter().map(|part| self.node(part)).fold(Workload::default(), Workload::and)
            }
            plan::Node::Chance(chance) => {
                let most_copies = chance.billionths.div_ceil(CERTAIN.into());
                self.node(&chance.won).times(most_copies).or(self.node(&chance.lost))
            }
            plan::Node::Pity(attempt) => {
                let cap = self.catalog.pity[attempt.counter.rule].cap.as_ref();
                let capped = cap.map(|cap| self.node(&lower::reward(&cap.instead))).unwrap_or_default();
                self.node(&attempt.won).or(self.node(&attempt.lost)).or(capped)
            }
            plan::Node::Pick(pick) => {
                let options = pick.options.iter().map(|option| self.node(&option.node));
                options.fold(Workload::default(), Workload::or).picked()
            }
            plan::Node::Repeat { times, body } => self.node(body).times(times.max()),
        }
    }
}

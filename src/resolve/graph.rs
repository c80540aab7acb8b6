//! Loops in a directed graph, found without recursion.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

/// For each node, the nodes that it leads to.
pub struct Graph(Vec<Vec<usize>>);

impl Graph {
    pub fn new(successors: Vec<Vec<usize>>) -> Self {
        Self(successors)
    }

    pub fn successors(&self, node: usize) -> &[usize] {
        &self.0[node]
    }

    pub fn has_a_loop(&self, component: &[usize]) -> bool {
        component.len() > 1 || self.0[component[0]].contains(&component[0])
    }

    fn reversed(&self) -> Self {
        let mut predecessors = vec![Vec::new(); self.0.len()];
        for (node, successors) in self.0.iter().enumerate() {
            for &successor in successors {
                predecessors[successor].push(node);
            }
        }
        Self(predecessors)
    }

    /// The sets of nodes that reach one another, each after those it leads to (Kosaraju's algorithm).
    pub fn strong_components(&self) -> Vec<Vec<usize>> {
        let reversed = self.reversed();
        let mut seen = vec![false; self.0.len()];
        let order: Vec<_> =
            (0..self.0.len()).flat_map(|start| reversed.finishing_order(start, &mut seen)).collect();
        seen.fill(false);
        let components = order.into_iter().rev().map(|start| self.finishing_order(start, &mut seen));
        components.filter(|component| !component.is_empty()).collect()
    }

    /// The nodes not yet seen that a depth-first search reaches, each after all that it leads to.
    fn finishing_order(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        let mut enter = |node: usize| {
            let was_seen = std::mem::replace(&mut seen[node], true);
            (!was_seen).then(|| (node, self.0[node].iter()))
        };
        let mut finished = Vec::new();
        let mut open = Vec::from_iter(enter(start));
        while let Some((node, unvisited)) = open.last_mut() {
            if let Some(&next) = unvisited.next() {
                open.extend(enter(next));
            } else {
                finished.push(*node);
                open.pop();
            }
        }
        finished
    }

    /// Within a component that has a loop. It starts at `first`, and does not repeat it at the end.
    pub fn shortest_loop(&self, component: &[usize], first: usize) -> Vec<usize> {
        let mut came_from: FxHashMap<_, _> = component.iter().map(|&node| (node, None)).collect();
        let mut queue = VecDeque::from([first]);
        while let Some(node) = queue.pop_front().filter(|_| came_from[&first].is_none()) {
            for &next in &self.0[node] {
                if let Some(unreached @ None) = came_from.get_mut(&next) {
                    *unreached = Some(node);
                    queue.push_back(next);
                }
            }
        }
        let step_back = |&node: &usize| came_from[&node].filter(|_| node != first);
        let mut path: Vec<_> = std::iter::successors(came_from[&first], step_back).collect();
        path.reverse();
        path
    }
}

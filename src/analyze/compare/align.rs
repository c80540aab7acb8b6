//! Which element of an old list became which of a new one, so that an insertion or a move is one edit.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Shape;

/// Leftovers are compared each with each only while there are no more pairs than this.
const MOST_COMPARISONS: usize = 10_000;

pub struct Alignment {
    /// For each new element, the position that it had.
    pub origins: Vec<Option<usize>>,
    is_kept: Vec<bool>,
}

impl Alignment {
    pub fn new(old: &[Shape], new: &[Shape]) -> Self {
        let mut alignment = Self { origins: vec![None; new.len()], is_kept: vec![false; old.len()] };
        alignment.match_equal_ends(old, new);
        let has_same_names = old.iter().map(Shape::name).eq(new.iter().map(Shape::name));
        if has_same_names && !alignment.is_shuffle(old, new) {
            alignment.match_by(old, new, |_| Some(()));
            return alignment;
        }
        alignment.match_by(old, new, |element| Some(element.to_string()));
        alignment.match_by(old, new, Shape::name);
        alignment.match_similar(old, new);
        alignment.match_replaced();
        alignment
    }

    /// Old positions.
    pub fn removed(&self) -> Vec<usize> {
        (0..self.is_kept.len()).filter(|&position| !self.is_kept[position]).collect()
    }

    /// New positions.
    fn added(&self) -> Vec<usize> {
        (0..self.origins.len()).filter(|&position| self.origins[position].is_none()).collect()
    }

    /// The new positions of the fewest elements whose moves explain the order.
    pub fn moved(&self) -> FxHashSet<usize> {
        // The last element of the best rising run of each length, and what comes before each element.
        let mut run_ends: Vec<usize> = Vec::new();
        let mut previous = vec![None; self.origins.len()];
        let mut moved = FxHashSet::default();
        for position in (0..self.origins.len()).filter(|&position| self.origins[position].is_some()) {
            let length = run_ends.partition_point(|&end| self.origins[end] < self.origins[position]);
            previous[position] = length.checked_sub(1).map(|shorter| run_ends[shorter]);
            match run_ends.get_mut(length) {
                Some(end) => *end = position,
                None => run_ends.push(position),
            }
            moved.insert(position);
        }
        for stayed in std::iter::successors(run_ends.last().copied(), |&position| previous[position]) {
            moved.remove(&stayed);
        }
        moved
    }

    fn join(&mut self, old: usize, new: usize) {
        self.origins[new] = Some(old);
        self.is_kept[old] = true;
    }

    fn match_equal_ends(&mut self, old: &[Shape], new: &[Shape]) {
        let (head, tail) = equal_ends(old, new);
        for position in 0..head {
            self.join(position, position);
        }
        for from_end in 1..=tail {
            self.join(old.len() - from_end, new.len() - from_end);
        }
    }

    /// Whether the leftovers are the same elements in another order.
    fn is_shuffle(&self, old: &[Shape], new: &[Shape]) -> bool {
        let sorted = |list: &[Shape], positions: Vec<usize>| {
            let mut texts: Vec<_> =
                positions.into_iter().map(|position| list[position].to_string()).collect();
            texts.sort_unstable();
            texts
        };
        sorted(old, self.removed()) == sorted(new, self.added())
    }

    /// Joins leftovers that have the same key, in order.
    fn match_by<K: Hash + Eq>(&mut self, old: &[Shape], new: &[Shape], key: impl Fn(&Shape) -> Option<K>) {
        let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
        for position in self.removed() {
            if let Some(key) = key(&old[position]) {
                waiting.entry(key).or_default().push_back(position);
            }
        }
        for position in self.added() {
            if let Some(origin) = key(&new[position]).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.join(origin, position);
            }
        }
    }

    /// A pick has no name of its own, and is known by its options.
    fn match_similar(&mut self, old: &[Shape], new: &[Shape]) {
        let names = |list: &[Shape], positions: Vec<usize>| -> Vec<(usize, FxHashSet<_>)> {
            positions.into_iter().map(|at| (at, list[at].names().into_iter().collect())).collect()
        };
        let removed = names(old, self.removed());
        let added = names(new, self.added());
        if removed.len() * added.len() > MOST_COMPARISONS {
            return;
        }
        let mut candidates = Vec::new();
        for (origin, old_names) in &removed {
            for (position, new_names) in &added {
                if let shared @ 1.. = old_names.intersection(new_names).count() {
                    candidates.push((std::cmp::Reverse(shared), *origin, *position));
                }
            }
        }
        candidates.sort_unstable();
        for (_, origin, position) in candidates {
            if !self.is_kept[origin] && self.origins[position].is_none() {
                self.join(origin, position);
            }
        }
    }

    /// As many elements as left a place, standing in that place, were renamed.
    fn match_replaced(&mut self) {
        for run in self.added().chunk_by(|one, next| one + 1 == *next) {
            let before = run[0].checked_sub(1).and_then(|position| self.origins[position]);
            let start = before.map_or(0, |origin| origin + 1);
            let gap = self.is_kept[start..].iter().take_while(|is_kept| !**is_kept).count();
            if gap == run.len() {
                for (origin, &position) in (start..).zip(run) {
                    self.join(origin, position);
                }
            }
        }
    }
}

/// How many elements are equal at the start, and how many more at the end.
pub fn equal_ends(old: &[Shape], new: &[Shape]) -> (usize, usize) {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let from_end = old[head..].iter().rev().zip(new[head..].iter().rev());
    (head, from_end.take_while(|(old, new)| old == new).count())
}

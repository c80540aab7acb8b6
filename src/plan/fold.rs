//! Building an answer for a whole roll from the answers for its parts.

use super::counter::BoostedRamp;
use super::node::{Attempt, Node, Pick, Unique, With};
use crate::model::Id;
use crate::probability::{Copies, Count};
use crate::runtime::bonus::Bonus;

/// One method for each kind of node, given the results for its children and with the bonus applied.
pub trait Fold: Sized {
    type Output;

    fn nothing(&mut self) -> Self::Output;
    fn item(&mut self, item: &Id, count: &Count) -> Self::Output;
    /// The fold is not taken into a nested table, so that it can keep one result for all who share it.
    fn table(&mut self, table: &Id) -> Self::Output;
    /// `parts` are folded on demand, so that they need not all be held at once.
    fn all<T>(&mut self, parts: &[T], fold: impl Fn(&mut Self, &T) -> Self::Output) -> Self::Output;
    /// `fold` gives the result for one of the pick's options.
    fn pick(&mut self, pick: &Pick, fold: impl Fn(&mut Self, &Node) -> Self::Output) -> Self::Output;
    fn unique(&mut self, unique: &Unique, fold: impl Fn(&mut Self, &Node) -> Self::Output) -> Self::Output;
    fn chance(&mut self, copies: Copies, won: Self::Output, lost: Self::Output) -> Self::Output;
    fn repeat(&mut self, times: &Count, body: Self::Output) -> Self::Output;
    fn attempt(
        &mut self,
        attempt: &Attempt,
        schedule: BoostedRamp,
        won: Self::Output,
        lost: Self::Output,
    ) -> Self::Output;

    /// Attachments are no drops and move no counter, so most folds pass them by.
    fn with(&mut self, with: &With, bonus: Bonus) -> Self::Output {
        self.node(&with.body, bonus)
    }

    /// A last look at each node's result, for a fold that is after one node in particular.
    fn leave(&mut self, _node: &Node, output: Self::Output) -> Self::Output {
        output
    }

    fn node(&mut self, node: &Node, bonus: Bonus) -> Self::Output {
        let output = match node {
            Node::Nothing => self.nothing(),
            Node::Item { item, count } => self.item(item, count),
            Node::Table(table) => self.table(table),
            Node::All(parts) => self.all(parts, |fold, part| fold.node(part, bonus)),
            Node::Pick(pick) => self.pick(pick, |fold, option| fold.node(option, bonus)),
            Node::Unique(unique) => self.unique(unique, |fold, option| fold.node(option, bonus)),
            Node::With(with) => self.with(with, bonus),
            Node::Repeat { times, body } => {
                let body = self.node(body, bonus);
                self.repeat(times, body)
            }
            Node::Chance(chance) => {
                let won = self.node(&chance.won, bonus);
                let lost = self.node(&chance.lost, bonus);
                self.chance(chance.copies(bonus), won, lost)
            }
            Node::Pity(attempt) => {
                let won = self.node(&attempt.won, bonus);
                let lost = self.node(&attempt.lost, bonus);
                self.attempt(attempt, attempt.schedule(bonus), won, lost)
            }
        };
        self.leave(node, output)
    }
}

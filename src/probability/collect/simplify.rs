//! Cutting a step down to what bears on some slots, and adding up what needs no state.

use std::collections::BTreeMap;

use super::amount::Amount;
use super::step::{Attempt, Draw, DrawOption, Quota, Slot, Slots, Step};
use crate::probability::{Budget, TooCostly};

/// `most` is each slot's ceiling.
pub fn simplified(step: &Step, wanted: Slots, most: &[u64], budget: &mut Budget) -> Result<Step, TooCostly> {
    let mut kept = wanted;
    let mut read = Slots::new();
    loop {
        budget.spend(step.size())?;
        note_deciding(step, &kept, &mut read);
        if read.is_subset(&kept) {
            return Simplifier { kept, read, most, budget }.step(step);
        }
        kept.extend(&read);
    }
}

/// Notes the slots that decide how one of `kept` changes, and returns whether the step can change one.
fn note_deciding(step: &Step, kept: &Slots, deciding: &mut Slots) -> bool {
    let mut changes_one = step.writes().is_some_and(|slot| kept.contains(&slot));
    for part in step.parts() {
        changes_one |= note_deciding(part, kept, deciding);
    }
    if changes_one {
        deciding.extend(step.reads());
    }
    changes_one
}

struct Simplifier<'s> {
    kept: Slots,
    /// It matters when these are added to. The others may be added to in any order.
    read: Slots,
    most: &'s [u64],
    budget: &'s mut Budget,
}

impl Simplifier<'_> {
    fn step(&mut self, step: &Step) -> Result<Step, TooCostly> {
        if step.writes().is_some_and(|slot| !self.kept.contains(&slot)) {
            return Ok(Step::Nothing);
        }
        match step {
            Step::Add(_, amount) if amount.greatest() == 0 => Ok(Step::Nothing),
            Step::Nothing | Step::Add(..) | Step::Reset(_) => Ok(step.clone()),
            Step::Each(parts) => {
                let parts = parts.iter().map(|part| self.step(part)).collect::<Result<_, _>>()?;
                self.each(parts)
            }
            Step::OneOf(branches) => {
                let branches = branches.iter().map(|(chance, branch)| Ok((*chance, self.step(branch)?)));
                let branches = branches.collect::<Result<_, _>>()?;
                self.one_of(branches)
            }
            Step::Repeat(times, body) => {
                let body = self.step(body)?;
                self.repeat(times, body)
            }
            Step::Attempt(attempt) => Ok(Step::Attempt(Box::new(Attempt {
                counter: attempt.counter,
                odds: attempt.odds.clone(),
                won: self.step(&attempt.won)?,
                lost: self.step(&attempt.lost)?,
            }))),
            Step::Quota(quota) => Ok(Step::Quota(Box::new(Quota {
                within: self.step(&quota.within)?,
                beyond: self.step(&quota.beyond)?,
                ..**quota
            }))),
            Step::Draw(draw) => self.draw(draw),
        }
    }

    fn each(&mut self, parts: Vec<Step>) -> Result<Step, TooCostly> {
        let parts = match Step::each(parts) {
            Step::Each(parts) => parts,
            only => return Ok(only),
        };
        let mut gains = BTreeMap::<Slot, Amount>::new();
        let mut ordered = Vec::new();
        for part in parts {
            match part {
                Step::Add(slot, mut amount) if !self.read.contains(&slot) => {
                    if let Some(earlier) = gains.get(&slot) {
                        amount = amount.plus(earlier, self.most[slot], self.budget)?;
                    }
                    gains.insert(slot, amount);
                }
                part => ordered.push(part),
            }
        }
        ordered.extend(gains.into_iter().map(|(slot, amount)| Step::Add(slot, amount)));
        Ok(Step::each(ordered))
    }

    /// Leaves at most one branch for each slot that is simply added to.
    fn one_of(&mut self, mut pending: Vec<(f64, Step)>) -> Result<Step, TooCostly> {
        let mut nothing = 0.0;
        let mut gains = BTreeMap::<Slot, Vec<(f64, Amount)>>::new();
        let mut branches = Vec::new();
        while let Some((chance, branch)) = pending.pop() {
            match branch {
                Step::Nothing => nothing += chance,
                Step::Add(slot, amount) => gains.entry(slot).or_default().push((chance, amount)),
                Step::OneOf(inner) => {
                    pending.extend(inner.into_iter().map(|(share, step)| (chance * share, step)));
                }
                branch => branches.push((chance, branch)),
            }
        }
        let is_one_gain = branches.is_empty() && gains.len() == 1;
        for (slot, mut amounts) in gains {
            if is_one_gain && nothing > 0.0 {
                amounts.push((std::mem::take(&mut nothing), Amount::exactly(0)));
            }
            let total: f64 = amounts.iter().map(|(chance, _)| chance).sum();
            amounts.iter_mut().for_each(|(chance, _)| *chance /= total);
            branches.push((total, Step::Add(slot, Amount::mixture(&amounts, self.budget)?)));
        }
        branches.push((nothing, Step::Nothing));
        Ok(Step::one_of(branches))
    }

    fn repeat(&mut self, times: &Amount, body: Step) -> Result<Step, TooCostly> {
        match body {
            Step::Add(slot, amount) => {
                Ok(Step::Add(slot, amount.repeated(times, self.most[slot], self.budget)?))
            }
            Step::Each(parts) if times.as_fixed().is_some() => {
                let mut repeated = Vec::new();
                let mut ordered = Vec::new();
                for part in parts {
                    match part {
                        Step::Add(slot, _) if !self.read.contains(&slot) => {
                            repeated.push(self.repeat(times, part)?)
                        }
                        part => ordered.push(part),
                    }
                }
                repeated.push(Step::each(ordered).repeat(times.clone()));
                self.each(repeated)
            }
            body => Ok(body.repeat(times.clone())),
        }
    }

    fn draw(&mut self, draw: &Draw) -> Result<Step, TooCostly> {
        let mut options = Vec::new();
        for option in &draw.options {
            options.push(DrawOption { step: self.step(&option.step)?, ..*option });
        }
        if options.iter().all(|option| option.step == Step::Nothing) {
            return Ok(Step::Nothing);
        }
        Ok(Step::Draw(Box::new(Draw { options, times: draw.times.clone(), unique: draw.unique })))
    }
}

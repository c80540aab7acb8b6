//! A comma inside a number splits it in a list: `[900, 1,200]` is three numbers to a parser.

use std::ops::Range;

use super::outline::{Member, Outline, Outlined};
use super::syntax_error::SyntaxError;
use crate::model::Decimal;
use crate::tree::{Pointer, Value};

/// The key of a curve's or an effect's numbers.
const VALUES: &str = "values";

/// Spacing alone proves nothing, so the list must also be out of order as it stands and in order once rejoined.
pub fn check(documents: &[Value], text: &str, outline: impl FnOnce() -> Outline) -> Result<(), SyntaxError> {
    if !text.contains(VALUES) {
        return Ok(());
    }
    let mut disordered = Vec::new();
    for (index, document) in documents.iter().enumerate() {
        find_disordered(document, &mut vec![index.into()], &mut disordered);
    }
    if disordered.is_empty() {
        return Ok(());
    }
    let outline = outline();
    let mut lists = disordered.iter().filter_map(|pointer| outline.root.at(pointer));
    lists.find_map(|list| split_number_in(list, text)).map_or(Ok(()), Err)
}

fn find_disordered(value: &Value, pointer: &mut Pointer, found: &mut Vec<Pointer>) {
    for (index, element) in value.elements().iter().enumerate() {
        pointer.push(index.into());
        find_disordered(element, pointer, found);
        pointer.pop();
    }
    for (index, (key, member)) in value.members().iter().enumerate().filter(|(_, (key, _))| key != "meta") {
        pointer.push(index.into());
        if key == VALUES && is_disordered(member) {
            found.push(pointer.clone());
        }
        find_disordered(member, pointer, found);
        pointer.pop();
    }
}

fn is_disordered(list: &Value) -> bool {
    let numbers: Option<Vec<_>> = list.elements().iter().map(Value::as_number).collect();
    numbers.is_some_and(|numbers| !is_in_order(&numbers))
}

fn is_in_order(numbers: &[f64]) -> bool {
    numbers.is_sorted() || numbers.iter().rev().is_sorted()
}

/// What the eye takes for the list's numbers. `None` unless only some commas have a space after them.
fn stretches(list: &Outlined, text: &str) -> Option<Vec<Range<usize>>> {
    let between = |one: &Member, next: &Member| text.get(one.spot.span.end..next.spot.span.start);
    let has_gap = |gap| list.members.windows(2).any(|pair| between(&pair[0], &pair[1]) == Some(gap));
    let runs = list.members.chunk_by(|one, next| between(one, next) == Some(","));
    let spans = runs.map(|run| run[0].spot.span.start..run[run.len() - 1].spot.span.end);
    (has_gap(",") && has_gap(", ")).then(|| spans.collect())
}

fn split_number_in(list: &Outlined, text: &str) -> Option<SyntaxError> {
    let spans = stretches(list, text)?;
    let typed: Vec<_> = spans.iter().map(|span| text.get(span.clone())).collect::<Option<_>>()?;
    let with_commas: Vec<_> = typed.iter().filter(|number| number.contains(',')).collect();
    let are_thousands = with_commas.iter().all(|number| Decimal::has_thousands(number, ','));
    // One missing space, as in `[1,3, 2]`, is an everyday slip.
    if !are_thousands && with_commas.len() < 2 {
        return None;
    }
    let rejoined = |number: &str| number.replacen(',', if are_thousands { "" } else { "." }, 1);
    let numbers: Vec<_> = typed.iter().map(|number| rejoined(number).parse().ok()).collect::<Option<_>>()?;
    let first = typed.iter().position(|number| number.contains(',')).filter(|_| is_in_order(&numbers))?;
    let message = format!("`{}` is not one number: in a list, a comma starts the next", typed[first]);
    let help = format!(
        "write `{}`, and the others likewise; if they are separate numbers, put a space after each comma",
        rejoined(typed[first])
    );
    Some(SyntaxError::new(spans[first].clone(), message, help))
}

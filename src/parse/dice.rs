//! Dice text: sums and differences of numbers and `NdM`, `dM`, `NdF`, `NdMkhK`, `NdMklK`.

use super::scanner::Scanner;
use super::syntax_error::SyntaxError;
use crate::diagnostic::words::grouped;
use crate::model::dice::{Dice, Term};
use crate::runtime::limits::{MAX_AMOUNT, MAX_DICE, MAX_DICE_SPAN};

const HELP: &str = "dice are written like `2d6 + 3`, `d20`, `4dF`, `4d6kh3` or `2d20kl1`";

/// Spans in an error are within `text`.
pub fn parse(text: &str) -> Result<Dice, SyntaxError> {
    let mut scanner = Scanner::new(text);
    let mut dice = Dice::default();
    let mut sign = Sign::read(&mut scanner).unwrap_or(Sign::Plus);
    loop {
        scanner.skip_space();
        let start = scanner.at;
        match (number(&mut scanner)?, scanner.eat_any(&["d", "D"])) {
            (count, true) => dice.terms.push(term(&mut scanner, start, count.unwrap_or(1), sign)?),
            (Some(amount), false) if sign == Sign::Minus => dice.constant -= i64::from(amount),
            (Some(amount), false) => dice.constant += i64::from(amount),
            (None, false) => return Err(scanner.expected("dice or a whole number", HELP)),
        }
        match Sign::read(&mut scanner) {
            Some(next) => sign = next,
            None if scanner.rest().is_empty() => break,
            None => return Err(scanner.expected("`+` or `-`", HELP)),
        }
    }
    check_limits(&dice)
        .map_err(|limit| SyntaxError::limit(0..text.len(), limit, "use fewer or smaller dice"))?;
    Ok(dice)
}

/// The two ends of text such as `3-8`, which as dice would be a subtraction.
pub fn band(text: &str) -> Option<(u32, u32)> {
    let end = |end: &str| end.trim().parse::<u32>().ok().filter(|&end| end <= MAX_AMOUNT);
    let (first, second) = text.split_once(['-', '–'])?;
    end(first).zip(end(second))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
}

impl Sign {
    fn read(scanner: &mut Scanner<'_>) -> Option<Self> {
        scanner.skip_space();
        if scanner.eat_any(&["-", "−"]) {
            Some(Self::Minus)
        } else {
            scanner.eat("+").then_some(Self::Plus)
        }
    }
}

fn number(scanner: &mut Scanner<'_>) -> Result<Option<u32>, SyntaxError> {
    let start = scanner.at;
    match scanner.take_while(|digit| digit.is_ascii_digit()) {
        "" => Ok(None),
        digits => digits.parse().ok().filter(|&number| number <= MAX_AMOUNT).map(Some).ok_or_else(|| {
            let message = format!("this number is over the limit of {}", grouped(MAX_AMOUNT));
            SyntaxError::limit(start..scanner.at, message, "use a smaller one")
        }),
    }
}

fn term(scanner: &mut Scanner<'_>, start: usize, count: u32, sign: Sign) -> Result<Term, SyntaxError> {
    let fudge = scanner.eat_any(&["F", "f"]);
    let sides = if fudge { Some(3) } else { number(scanner)? };
    let sides = sides.ok_or_else(|| scanner.expected("the number of sides, or `F`", HELP))?;
    let keep_lowest = scanner.eat_any(&["kl", "KL"]);
    let keep = if keep_lowest || scanner.eat_any(&["kh", "KH"]) {
        number(scanner)?.ok_or_else(|| scanner.expected("how many dice to keep", HELP))?
    } else {
        count
    };
    let problem = match (sides, keep) {
        (0, _) => "a die needs at least one side".to_owned(),
        _ if keep > count => format!("{keep} dice cannot be kept of {count}"),
        (_, 0) if count > 0 => "keeping no dice leaves nothing to add up".to_owned(),
        _ => {
            return Ok(Term {
                count,
                sides,
                fudge,
                keep,
                keep_lowest: keep_lowest && keep < count,
                subtract: sign == Sign::Minus,
            });
        }
    };
    Err(SyntaxError::new(start..scanner.at, problem, HELP))
}

fn check_limits(dice: &Dice) -> Result<(), String> {
    let total = |of: fn(&Term) -> u64| dice.terms.iter().map(of).fold(0, u64::saturating_add);
    if total(|term| u64::from(term.keep.max(1)) * u64::from(term.sides - 1)) >= MAX_DICE_SPAN {
        Err(format!("the totals of these dice span over the limit of {} values", grouped(MAX_DICE_SPAN)))
    } else if total(|term| term.count.max(1).into()) > MAX_DICE {
        Err(format!("this rolls over the limit of {} dice", grouped(MAX_DICE)))
    } else if dice.constant.unsigned_abs() > MAX_AMOUNT.into() {
        Err(format!("these numbers add up past the limit of {}", grouped(MAX_AMOUNT)))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::diagnostic::RuleId;
    use crate::testing::{mutations, seeded};

    #[test]
    fn reads_every_form() {
        let dice = parse(" -D20 + 4d6kh3 - 2d20kl1+4dF - 0d6 + 5 − 7").unwrap();
        assert_eq!(dice.to_string(), "-1d20 + 4d6kh3 - 2d20kl1 + 4dF - 0d6 - 2");
        assert_eq!(dice.range(), (-20 + 3 - 20 - 4 - 2, -1 + 18 - 1 + 4 - 2));
    }

    #[test]
    fn errors_point_inside_the_text() {
        for (text, rule, span) in [
            ("2d6 * 2", RuleId::Syntax, 4..5),
            ("1 + 2d6kh3", RuleId::Syntax, 4..10),
            ("3d0", RuleId::Syntax, 0..3),
            ("d20001", RuleId::Limit, 0..6),
            ("99999999999d6", RuleId::Limit, 0..11),
        ] {
            let error = parse(text).unwrap_err();
            assert_eq!((error.rule, error.span), (rule, span), "{text}");
        }
        assert!(parse("d20000").is_ok());
    }

    proptest! {
        #![proptest_config(seeded(5_000))]

        #[test]
        fn no_text_panics_and_what_parses_prints_back(text in prop_oneof![
            "\\PC{0,12}",
            mutations(&["4d6kh3 - 2dF + 10", "d20"], &["d", "k", "kl", "-", "+", "0", "2000000000", " ", "é", "F"]),
        ]) {
            match parse(&text) {
                Ok(dice) => prop_assert_eq!(parse(&dice.to_string()), Ok(dice)),
                Err(error) => prop_assert!(text.get(error.span).is_some()),
            }
        }
    }
}

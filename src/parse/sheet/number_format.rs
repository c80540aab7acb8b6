//! What a workbook's number means, going by the format that shows it. Rounding for display is left out.

use super::grid::Content;
use crate::model::Decimal;

/// One of the parts that `;` separates in a format code.
#[derive(Debug, Default)]
struct Section {
    /// Such as `<1`, from `[<1]`.
    condition: Option<String>,
    /// The digit placeholders, with the marks among them.
    digits: String,
    /// Literal text on either side of the digits.
    before: String,
    after: String,
    /// Literal text stands among the digits, as in `0"."00`.
    is_interrupted: bool,
    percent_signs: usize,
}

pub struct NumberFormat(Vec<Section>);

impl NumberFormat {
    pub fn parse(code: &str) -> Self {
        let mut sections = Vec::new();
        let mut section = Section::default();
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            let mut until = |end: char| letters.by_ref().take_while(|&next| next != end).collect::<String>();
            match letter {
                ';' => sections.push(std::mem::take(&mut section)),
                '"' => section.add_literal(&until('"')),
                '[' => {
                    let bracketed = until(']');
                    if bracketed.starts_with(['<', '>', '=']) {
                        section.condition = Some(bracketed);
                    }
                }
                '\\' => section.add_literal(&letters.next().map(String::from).unwrap_or_default()),
                // Padding as wide as the next character, or filled with it.
                '_' | '*' => drop(letters.next()),
                '%' => section.percent_signs += 1,
                'G' | 'g' if letters.as_str().to_ascii_lowercase().starts_with("eneral") => {
                    letters.nth("eneral".len() - 1);
                    section.add_digit('0');
                }
                'E' | 'e' if letters.as_str().starts_with(['+', '-']) => drop(letters.next()),
                '0' | '#' | '?' | '@' | '.' => section.add_digit(letter),
                ',' | '/' if section.is_in_digits() => section.add_digit(letter),
                '1'..='9' if section.digits.contains('/') => section.add_digit(letter),
                _ => section.add_literal(&letter.to_string()),
            }
        }
        sections.push(section);
        Self(sections)
    }

    pub fn read(&self, stored: f64) -> Content {
        if !stored.is_finite() || stored == 0.0 {
            return Content::Number(stored);
        }
        // Spreadsheets work to 15 digits, so the last bits of a formula's result are noise.
        let number = shifted(stored, 0);
        match self.0.iter().find(|section| section.applies_to(number)) {
            Some(section) => section.read(number),
            None => Content::Obscured(number),
        }
    }
}

impl Section {
    fn is_in_digits(&self) -> bool {
        !self.digits.is_empty() && self.after.trim().is_empty()
    }

    fn add_literal(&mut self, text: &str) {
        let side = if self.digits.is_empty() { &mut self.before } else { &mut self.after };
        side.push_str(text);
    }

    fn add_digit(&mut self, digit: char) {
        self.is_interrupted |= !self.after.trim().is_empty();
        self.digits.push_str(&std::mem::take(&mut self.after));
        self.digits.push(digit);
    }

    fn applies_to(&self, number: f64) -> bool {
        let Some(condition) = &self.condition else { return true };
        let bound = condition.trim_start_matches(['<', '>', '=']);
        let operator = &condition[..condition.len() - bound.len()];
        bound.trim().parse().is_ok_and(|bound: f64| {
            (operator.contains('<') && number < bound)
                || (operator.contains('>') && number > bound)
                || (operator.contains('=') && number == bound)
        })
    }

    fn read(&self, stored: f64) -> Content {
        if self.is_interrupted || self.percent_signs > 1 {
            return Content::Obscured(stored);
        }
        // Each comma after the last digit divides by a thousand.
        let thousands = self.digits.len() - self.digits.trim_end_matches(',').len();
        let number = shifted(stored, 2 * self.percent_signs as i32 - 3 * thousands as i32);
        let before = squeezed(&self.before);
        let after = squeezed(&self.after);
        let label = format!("{before}{after}");
        let has_digits = label.contains(|letter: char| letter.is_ascii_digit());
        if let Some(ratio) = ratio(&before, number, &after).filter(|_| self.percent_signs == 0) {
            return ratio;
        }
        match (label.as_str(), thousands) {
            _ if has_digits => Content::Obscured(stored),
            _ if self.percent_signs == 1 => Content::Percent(number),
            ("%" | "％" | "pct" | "percent" | "%chance", _) => Content::Percent(number),
            ("‰", _) => Content::Ratio { top: number, bottom: 1000.0 },
            ("", _) if self.digits.contains('/') => self.fraction(number),
            ("", _) => Content::Number(number),
            (_, 0) | ("k", 1) | ("m", 2) => Content::Labelled(stored),
            _ => Content::Obscured(stored),
        }
    }

    /// With a place for the whole part, 5 shows as `5`, but 12.5 as `12 1/2`, and 1 may be 1/1.
    fn fraction(&self, number: f64) -> Content {
        let has_whole_part = self.digits.contains(' ');
        if number < 1.0 || !has_whole_part {
            Content::Fraction(number)
        } else if number > 1.0 && number.fract() == 0.0 {
            Content::Number(number)
        } else {
            Content::Labelled(number)
        }
    }
}

/// From `1 in 128` or `5/1000`, where the other number is part of the format.
fn ratio(before: &str, number: f64, after: &str) -> Option<Content> {
    const DIVIDERS: [&str; 3] = ["/", "in", "outof"];
    if after.is_empty() {
        let top = DIVIDERS.iter().find_map(|divider| before.strip_suffix(divider))?;
        Some(Content::Ratio { top: Decimal::read(top).ok()?, bottom: number })
    } else if before.is_empty() {
        let bottom = DIVIDERS.iter().find_map(|divider| after.strip_prefix(divider))?;
        Some(Content::Ratio { top: number, bottom: Decimal::read(bottom).ok()? })
    } else {
        None
    }
}

fn squeezed(label: &str) -> String {
    let telling = label.chars().filter(|letter| !letter.is_whitespace() && !"()+~".contains(*letter));
    telling.flat_map(char::to_lowercase).collect()
}

fn shifted(number: f64, places: i32) -> f64 {
    if places == 0 && number.fract() == 0.0 { number } else { Decimal::of(number).shifted(places).to_f64() }
}

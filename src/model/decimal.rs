//! Numbers as the decimals that were typed.

use num_bigint::BigInt;

/// `digits × 10^exponent`, with no trailing zeros in `digits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub digits: i64,
    pub exponent: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberTextError {
    NotANumber,
    /// Such as `1,000`: one, or a thousand.
    Ambiguous,
    /// Such as `01-Mar`, which is what a spreadsheet makes of `1-3`.
    Date,
}

impl Decimal {
    pub const ONE: Self = Self { digits: 1, exponent: 0 };

    /// The decimal of 15 digits nearest to a finite double. Whole numbers of 16 digits are kept, as costs reach 2^53.
    pub fn of(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e16 {
            return Self::new(number as i64, 0);
        }
        let scaled = (number * 1e7).round();
        if scaled.abs() < 1e15 && scaled / 1e7 == number {
            return Self::new(scaled as i64, -7);
        }
        let text = format!("{number:.14e}").replace('.', "");
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        Self::new(digits.parse().unwrap_or(0), exponent.parse().unwrap_or(0) - 14)
    }

    fn new(mut digits: i64, mut exponent: i32) -> Self {
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self { digits, exponent: if digits == 0 { 0 } else { exponent } }
    }

    /// Times `10^places`.
    pub fn shifted(self, places: i32) -> Self {
        Self::new(self.digits, self.exponent + places)
    }

    pub fn to_f64(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// A numerator and a positive denominator.
    pub fn to_ratio(self) -> (BigInt, BigInt) {
        let power = |exponent: i32| BigInt::from(10).pow(exponent.max(0).unsigned_abs());
        (self.digits * power(self.exponent), power(-self.exponent))
    }

    /// Reads a number as people type it: a decimal point or comma, and separators between thousands
    /// where they cannot be mistaken for either.
    pub fn read(text: &str) -> Result<f64, NumberTextError> {
        let text = text.trim().replace('\u{2212}', "-");
        if looks_like_a_date(&text) {
            return Err(NumberTextError::Date);
        }
        let is_separator = |mark: char| matches!(mark, ',' | '.' | '\'' | '’' | '_') || mark.is_whitespace();
        let marks: Vec<char> = text.chars().filter(|&mark| is_separator(mark)).collect();
        let plain = match marks[..] {
            [] | ['.'] => text,
            [','] if Self::has_thousands(&text, ',') => return Err(NumberTextError::Ambiguous),
            [','] => text.replace(',', "."),
            [first, ..] => {
                let point = marks.last().filter(|&&last| last != first && matches!(last, ',' | '.'));
                let (whole, fraction) =
                    point.and_then(|&point| text.rsplit_once(point)).unwrap_or((&text, "0"));
                if !Self::has_thousands(whole, first) {
                    return Err(NumberTextError::NotANumber);
                }
                format!("{}.{fraction}", whole.replace(first, ""))
            }
        };
        plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(NumberTextError::NotANumber)
    }

    /// Whether `text` is digits in groups of three with `separator` between them.
    pub fn has_thousands(text: &str, separator: char) -> bool {
        let digits = |group: &str| group.bytes().all(|digit| digit.is_ascii_digit());
        let Some((first, rest)) = text.trim_start_matches(['-', '+']).split_once(separator) else {
            return false;
        };
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && rest.split(separator).all(|group| group.len() == 3 && digits(group))
    }
}

fn looks_like_a_date(text: &str) -> bool {
    const MONTHS: &str =
        "jan feb mar apr may jun jul aug sep oct nov dec mrz mär mai okt dez ene abr ago dic";
    let is_month = |part: &str| MONTHS.split(' ').any(|month| part.to_lowercase().starts_with(month));
    let is_number = |part: &str| part.bytes().all(|digit| digit.is_ascii_digit());
    let parts: Vec<_> = text.split(['-', '/', '.', ' ', 'T']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [a, b, ..] if (is_number(a) && is_month(b)) || (is_month(a) && is_number(b)) => true,
        [a, b, c, ..] => [a, b, c].into_iter().all(is_number) && b.len() <= 2,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_becomes_the_decimal_that_was_typed() {
        let parts = |number| (Decimal::of(number).digits, Decimal::of(number).exponent);
        assert_eq!(parts(1.1), (11, -1));
        assert_eq!(parts(100.0 * 1.1), (11, 1));
        assert_eq!(parts(-1.234_567_890_123_45e-20), (-123_456_789_012_345, -34));
        assert_eq!(parts(9_007_199_254_740_991.0), (9_007_199_254_740_991, 0));
    }

    #[test]
    fn reads_typed_numbers_and_refuses_to_guess() {
        for (text, number) in
            [("12,5", 12.5), ("0,125", 0.125), ("1 000", 1e3), ("1.234,5", 1234.5), ("1,000,000", 1e6)]
        {
            assert_eq!(Decimal::read(text), Ok(number), "{text}");
        }
        assert_eq!(Decimal::read("1,000"), Err(NumberTextError::Ambiguous));
        for text in ["01-Mar", "Jan-28", "1.5.2024", "2024-01-03 00:00", "1/3/24"] {
            assert_eq!(Decimal::read(text), Err(NumberTextError::Date), "{text}");
        }
        for text in ["", "1,2,3", "1 2", "nan", "inf", "1-3", "12 %"] {
            assert_eq!(Decimal::read(text), Err(NumberTextError::NotANumber), "{text}");
        }
    }
}

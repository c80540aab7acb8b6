//! Ids with `*` for any text. Every other character is itself, since an id may hold any.

pub fn is_pattern(text: &str) -> bool {
    text.contains('*')
}

pub fn matches(pattern: &str, id: &str) -> bool {
    let Some((first, after_first)) = pattern.split_once('*') else { return pattern == id };
    let (middle, last) = after_first.rsplit_once('*').unwrap_or(("", after_first));
    let Some(between) = id.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else { return false };
    middle.split('*').try_fold(between, |rest, part| rest.split_once(part).map(|(_, after)| after)).is_some()
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_is_any_text_and_nothing_else_is_special() {
        for (pattern, id) in
            [("*", ""), ("orc*", "orc"), ("*_boss", "a/b_boss"), ("a*b*c", "abbc"), ("a?", "a?")]
        {
            assert!(matches(pattern, id), "{pattern}");
        }
        for (pattern, id) in [("orc", "orcs"), ("a*a", "a"), ("a*b*c", "acb"), ("a?", "ab"), ("*b*a*", "ab")]
        {
            assert!(!matches(pattern, id), "{pattern}");
        }
    }
}

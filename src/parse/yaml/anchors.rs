//! Anchors that serde_yaml would get wrong or describe badly.

use std::fmt::Write;

use granit_parser::{Scanner, StrInput, TokenType};
use rustc_hash::FxHashMap;

use crate::diagnostic::words::quoted;
use crate::parse::syntax_error::SyntaxError;

/// YAML lets a name be anchored again, and an alias then means the latest one before it. serde_yaml
/// would give it a later anchor's value, so each anchor gets a name of its own. `None` if none repeats.
pub fn with_distinct_names(text: &str) -> Option<String> {
    let mut latest_by_name = FxHashMap::default();
    let mut anchors = 0;
    let mut renamed = String::new();
    let mut copied = 0;
    for token in Scanner::new(StrInput::new(text)) {
        let (span, token) = token.ok()?.into_parts();
        let (mark, number) = match token {
            TokenType::Anchor { name, .. } => {
                anchors += 1;
                latest_by_name.insert(name, anchors);
                ('&', anchors)
            }
            TokenType::Alias { name, .. } => ('*', *latest_by_name.get(&name)?),
            _ => continue,
        };
        let span = span.byte_range()?;
        write!(renamed, "{}{mark}{number}", text.get(copied..span.start)?).ok()?;
        copied = span.end;
    }
    (anchors > latest_by_name.len()).then(|| renamed + &text[copied..])
}

/// For the alias at `at`, which has no anchor.
pub fn unknown(text: &str, at: usize) -> SyntaxError {
    let rest = text.get(at + 1..).unwrap_or_default();
    let name =
        rest.split(|letter: char| letter.is_whitespace() || ",]}".contains(letter)).next().unwrap_or(rest);
    let anchor = format!("&{name}");
    let cause = if text.get(..at).is_some_and(|before| before.contains(&anchor)) {
        "an anchor does not reach past `---`"
    } else if rest.contains(&anchor) {
        "an anchor must come before its aliases"
    } else {
        "an anchor in another file cannot be used"
    };
    SyntaxError::new(
        at..at + 1 + name.len(),
        format!("there is no anchor {} above this alias: {cause}", quoted(&anchor)),
        "copy the anchored part to here, or put shared entries in a table of their own and roll it with `table:`; \
         if this is text that starts with `*`, put quotes around it",
    )
}

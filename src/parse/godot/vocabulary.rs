//! What games call things. These meanings only ever lead to a finding or a suggestion.

/// Words that add nothing in a loot table: `item_drop_chance` is a chance.
const FILLERS: [&str; 13] = [
    "drop", "loot", "item", "entry", "spawn", "base", "reward", "of", "to", "spin", "overall", "any",
    "possible",
];

/// Each group is known by its first word.
const SYNONYMS: [&[&str]; 13] = [
    &[
        "chance",
        "probability",
        "probablity",
        "prob",
        "odd",
        "rate",
        "percent",
        "percentage",
        "pct",
        "likelihood",
    ],
    &["chance", "dropchance", "droprate"],
    &["weight", "weighting", "weighted"],
    &["min", "minimum", "lo", "low", "least"],
    &["max", "maximum", "hi", "high", "most"],
    &["count", "amount", "quantity", "qty", "num", "number", "range"],
    &["roll", "pick", "draw"],
    &["gold", "coin", "money"],
    &["xp", "exp", "experience"],
    &["nothing", "empty", "no", "none"],
    &["always", "guaranteed", "guarantee"],
    &["table", "subtable", "sub", "nested"],
    &["loot", "treasure"],
];

const ODDS: [&str; 7] = ["chance", "weight", "mode", "roll", "always", "unique", "pity"];

/// A name in `snake_case` or `PascalCase`, as singular words with synonyms made the same.
pub struct Name(Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        let mut follows_lowercase = false;
        for letter in name.chars() {
            if letter.is_uppercase() && follows_lowercase {
                spaced.push(' ');
            }
            follows_lowercase = letter.is_lowercase();
            spaced.extend(letter.to_lowercase());
        }
        let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        Self(words.map(usual_word).collect())
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        self.0.iter().any(|word| words.contains(&word.as_str()))
    }

    /// Whether, fillers aside, it has no word but these.
    pub fn has_only(&self, words: &[&str]) -> bool {
        self.0.iter().all(|word| words.contains(&word.as_str()) || FILLERS.contains(&word.as_str()))
    }

    /// Whether it has all the `needed` words, and no others but `optional` ones.
    pub fn means(&self, needed: &[&str], optional: &[&str]) -> bool {
        needed.iter().all(|word| self.has_any(&[word])) && self.has_only(&[needed, optional].concat())
    }

    pub fn is_like_odds(&self) -> bool {
        self.has_any(&ODDS)
    }

    pub fn is_like_loot(&self) -> bool {
        self.has_any(&["loot", "drop", "reward"])
    }
}

fn usual_word(word: &str) -> String {
    let singular = match word.strip_suffix("ies") {
        _ if word == "always" => word.to_owned(),
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s').unwrap_or(word).to_owned(),
    };
    let group = SYNONYMS.iter().find(|group| group.contains(&singular.as_str()));
    group.map_or(singular, |group| group[0].to_owned())
}

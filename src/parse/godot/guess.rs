//! Which property is likely to hold which field, judged by names and values. A guess is only ever
//! printed for the user to accept; no figure rests on one.

use indexmap::IndexSet;

use super::loader::Loader;
use super::record::{AT_POSITION, Held, KEY, Record, Shape, VALUE, is_own};
use super::syntax::Variant;
use super::vocabulary::Name;

pub struct Guess {
    pub field: &'static str,
    pub property: String,
}

/// Words that may stand beside `item` in the name of the property that holds one.
const ITEM_WORDS: [&str; 13] = [
    "id",
    "scene",
    "resource",
    "res",
    "data",
    "def",
    "definition",
    "path",
    "pickup",
    "type",
    "key",
    "prefab",
    "name",
];

/// Whether a resource of a class that is not mapped looks like a loot table.
pub fn is_table(loader: &Loader<'_>, record: &Record) -> bool {
    let Some(class) = record.class_name() else { return false };
    let class = Name::new(&class);
    let Some(list_name) = entry_list(loader, record, &record.property_names()) else { return false };
    let Some(list) = record.written(list_name) else { return false };
    let entries = loader.entries(record, list);
    let mut names = names_in(&entries);
    names.retain(|name| name.strip_suffix(AT_POSITION) != Some(list_name));
    let guesses = entry_fields(loader, &entries, &names);
    let guessed = |field| guesses.iter().find(|guess| guess.field == field);
    let Some(item) = guessed("item") else { return false };
    if class.has_any(&["loot", "drop"]) && class.has_any(&["table", "pool"]) {
        return true;
    }
    let entry_classes = entries.iter().filter_map(Record::class_name).map(|class| Name::new(&class));
    let is_named_so = entry_classes.chain([class, Name::new(list_name)]).any(|name| name.is_like_loot());
    // An item's weight may be its mass, and an enemy's chance that of its spawning.
    let gives_items = Name::new(&item.property).has_any(&["item"]);
    (guessed("chance_pct").is_some() && (is_named_so || gives_items))
        || (guessed("weight").is_some() && is_named_so)
}

/// Whether a table's property is a further list of drops.
pub fn holds_loot(loader: &Loader<'_>, table: &Record, name: &str, held: &Held) -> bool {
    let words = Name::new(name);
    if !held.is_structure() {
        return false;
    }
    let has_odds = |entry: &Record| {
        let own = entry.property_names().into_iter().filter(|name| is_own(name));
        own.map(Name::new).any(|name| name.is_like_odds())
    };
    let is_about_looks = words.has_any(&["sound", "sfx", "icon", "effect", "texture", "particle"]);
    let is_named_so = words.is_like_loot() || words.has_any(&["item", "entry", "table", "pool"]);
    (is_named_so && !is_about_looks) || loader.entries(table, held).iter().any(has_odds)
}

fn names_in(records: &[Record]) -> Vec<&str> {
    let names: IndexSet<_> = records.iter().flat_map(Record::property_names).collect();
    names.into_iter().collect()
}

fn is_collection(loader: &Loader<'_>, record: &Record, name: &str) -> bool {
    let value = loader.value(record, name);
    value.is_some_and(|held| matches!(held.variant(), Variant::List(_) | Variant::Dictionary(_)))
}

fn entry_list<'n>(loader: &Loader<'_>, table: &Record, names: &[&'n str]) -> Option<&'n str> {
    let rank = |name: &'n str| {
        let words = Name::new(name);
        let written = table.written(name).filter(|held| held.is_structure());
        let is_numbers = written.and_then(|held| held.elements().first()?.variant.as_number()).is_some();
        let is_column = is_numbers && (words.is_like_odds() || !words.has_any(&["item", "id"]));
        if is_column
            || words.has_any(&["always", "min", "max", "count"])
            || !is_collection(loader, table, name)
        {
            return None;
        }
        let is_plain = words.has_only(&[&ITEM_WORDS[..], &["table", "pool", "list", "content"]].concat());
        let holds_resources = written.is_some_and(|held| {
            held.elements()
                .iter()
                .any(|node| node.variant.is_reference() || matches!(node.variant, Variant::Dictionary(_)))
        });
        let is_likely = is_plain || words.is_like_loot() || words.is_like_odds() || holds_resources;
        is_likely.then_some(((is_plain, words.is_like_loot(), holds_resources, written.is_some()), name))
    };
    names.iter().rev().filter_map(|name| rank(name)).max_by_key(|(rank, _)| *rank).map(|(_, name)| name)
}

pub fn table_fields(loader: &Loader<'_>, table: &Record, unread: &[&str]) -> Vec<Guess> {
    let (collections, scalars): (Vec<&str>, Vec<&str>) =
        unread.iter().partition(|name| is_collection(loader, table, name));
    let mut guesser =
        Guesser { loader, records: std::slice::from_ref(table), names: &scalars, guesses: Vec::new() };
    guesser.add("entries", entry_list(loader, table, &collections));
    guesser.add("always", collections.iter().copied().find(|name| Name::new(name).means(&["always"], &[])));
    guesser.add("chance_pct", guesser.number(&["chance"], &[]));
    guesser.add("nothing_weight", guesser.number(&["nothing", "weight"], &[]));
    guesser.add("xp_base", guesser.number(&["xp"], &["count"]));
    guesser.band(["gold_min", "gold_max"], &["gold"], &["count"]);
    guesser.band(["rolls", "rolls_max"], &[], &["roll", "count"]);
    // A fixed number of rolls needs one field, and a lone `max_drops` may be a cap.
    let mut guesses = guesser.guesses;
    let fewest = guesses.iter().find(|guess| guess.field == "rolls").map(|guess| guess.property.clone());
    guesses.retain(|guess| {
        guess.field != "rolls_max" || fewest.as_ref().is_some_and(|rolls| *rolls != guess.property)
    });
    guesses
}

pub fn entry_fields(loader: &Loader<'_>, entries: &[Record], unread: &[&str]) -> Vec<Guess> {
    let mut guesser = Guesser { loader, records: entries, names: unread, guesses: Vec::new() };
    guesser.add("item", item(entries, unread).as_deref());
    guesser.add("table", unread.iter().copied().find(|name| Name::new(name).means(&["table"], &[])));
    guesser.add("chance_pct", guesser.number(&["chance"], &[]));
    guesser.add("weight", guesser.number(&["weight"], &["roll"]));
    guesser.band(["count_min", "count_max"], &[], &["count", "stack", "size"]);
    // A dictionary from items to numbers.
    let values = entries
        .iter()
        .filter(|entry| entry.has(KEY))
        .map(|entry| entry.written(VALUE)?.variant().as_number());
    if let Some(numbers) = values.collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
        && unread.contains(&VALUE)
    {
        let are_fractions =
            numbers.iter().all(|number| *number <= 1.0) && numbers.iter().any(|number| number.fract() > 0.0);
        guesser.add(if are_fractions { "chance_pct" } else { "weight" }, Some(VALUE));
    }
    guesser.guesses
}

/// The property that holds what the entries give.
pub fn item(entries: &[Record], unread: &[&str]) -> Option<String> {
    let first =
        entries.iter().find(|entry| !entry.written(VALUE).is_some_and(|held| held.variant().is_unset()))?;
    // A resource in a file of its own is more often the item than an entry for one.
    let may_be_the_item = first.is_main();
    let rank = |name: &str| {
        let words = Name::new(name);
        let written = entries.iter().find_map(|entry| entry.written(name));
        let is_reference = written.is_some_and(|held| held.variant().is_reference());
        let is_about_looks = words.has_any(&["icon", "texture", "sprite", "sound", "mesh", "table"]);
        let is_plain = words.has_only(&ITEM_WORDS);
        let is_own_label = may_be_the_item && !is_reference && !words.has_only(&[]);
        let is_likely = (is_plain || is_reference) && !is_about_looks && !is_own_label;
        let says_item = is_plain && words.has_any(&["item"]);
        (is_likely && is_own(name)).then_some((
            is_reference && is_plain,
            says_item,
            is_reference,
            !words.has_any(&["name"]),
        ))
    };
    let named =
        unread.iter().rev().filter_map(|name| Some((rank(name)?, *name))).max_by_key(|(rank, _)| *rank);
    let name = match named {
        Some((_, name)) => name,
        None if first.has(KEY) => KEY,
        None if may_be_the_item || matches!(first.shape, Shape::Bare) => VALUE,
        None => return None,
    };
    Some(name.to_owned())
}

/// The property that tells an item from the others in its file.
pub fn item_id(item: &Record) -> Option<String> {
    let texts = item.properties.iter().filter(|(_, held)| held.variant().to_value().as_text().is_some());
    let names: Vec<_> = texts.map(|(name, _)| name).collect();
    let with_word = |word| names.iter().find(|name| Name::new(name).has_any(&[word]));
    ["id", "key", "name"].into_iter().find_map(with_word).map(|name| (*name).clone())
}

struct Guesser<'g> {
    loader: &'g Loader<'g>,
    records: &'g [Record],
    names: &'g [&'g str],
    guesses: Vec<Guess>,
}

impl<'g> Guesser<'g> {
    fn add(&mut self, field: &'static str, property: Option<&str>) {
        self.guesses.extend(property.map(|property| Guess { field, property: property.to_owned() }));
    }

    fn sample(&self, name: &str) -> Option<Variant> {
        let values = self.records.iter().filter_map(|record| self.loader.value(record, name));
        values.map(|held| held.node.variant).find(|variant| !variant.is_unset())
    }

    fn type_name(&self, name: &str) -> Option<&str> {
        self.records.iter().find_map(|record| record.variable(name)?.type_name.as_deref())
    }

    fn is_vector(&self, name: &str) -> bool {
        matches!(self.sample(name), Some(Variant::Vector(_)))
            || self.type_name(name).is_some_and(|kind| kind.starts_with("Vector2"))
    }

    /// A property with a name of these words, which holds a number or a pair of them.
    fn number(&self, needed: &[&str], optional: &[&str]) -> Option<&'g str> {
        let holds_number = |name: &str| match self.sample(name) {
            Some(sample) => sample.as_number().is_some(),
            None => self.type_name(name).is_none_or(|kind| kind == "int" || kind == "float"),
        };
        let is_meant = |name: &&str| {
            let words = Name::new(name);
            let says_something = !needed.is_empty() || words.has_any(optional);
            says_something && words.means(needed, optional) && (holds_number(name) || self.is_vector(name))
        };
        self.names.iter().copied().find(is_meant)
    }

    /// Two properties, the parts of a vector, or one number for both ends.
    fn band(&mut self, [low, high]: [&'static str; 2], needed: &[&str], optional: &[&str]) {
        let min = self.number(&[needed, &["min"]].concat(), optional);
        let max = self.number(&[needed, &["max"]].concat(), optional);
        match self.number(needed, optional) {
            Some(both) if self.is_vector(both) => {
                self.add(low, Some(&format!("{both}.x")));
                self.add(high, Some(&format!("{both}.y")));
            }
            both => {
                self.add(low, min.or(both));
                self.add(high, max.or(both));
            }
        }
    }
}

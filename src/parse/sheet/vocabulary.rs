//! The words of which other people's headers are made. They decide what is suspected and what is
//! suggested, never what is read.

use crate::diagnostic::fold;

type Words = &'static str;

const CHANCE: Words = "chance chances rate probability prob odds percent percentage pct per ratio permille \
                       likelihood probabilidad wahrscheinlichkeit шанс вероятность 概率 几率 機率 確率 率 확률";
const WEIGHT: Words = "weight weights weighting wt gewicht peso вес 权重 重み 가중치";
const COUNT: Words =
    "count quantity qty amount num number cnt stack howmany cantidad anzahl количество 数量 個数 수량 개수";
const LEAST: Words = "min minimum low мин 最小 최소";
const MOST: Words = "max maximum high макс 最大 최대";
const GOLD: Words = "gold coin coins money";
const ITEM: Words = "item items itm objeto objet gegenstand предмет 物品 道具 アイテム 아이템";
const DROP: Words =
    "drop drops dropped loot reward rewards prize object obj resource material 掉落 ドロップ 드랍 드롭";
const DROPPER: Words = "mob monster enemy npc creature dropper boss chest container source table entity unit \
                        actor character monstruo enemigo gegner монстр моб 怪物 モンスター 敵 몬스터";
const COLLECTION: Words = "pool group list set box pack lot zone area stage";
const NAME: Words = "id ids name key code no index idx vnum uid guid ref entry 编号 名称 名 이름";
const UNIT: Words = "base value of in one hundred thousand million mille size lot";

/// A header that has one word from each of `needs`, and otherwise only words from `allows`.
struct Phrase {
    field: &'static str,
    needs: &'static [Words],
    allows: &'static [Words],
}

/// The likeliest first.
const PHRASES: &[Phrase] = &[
    Phrase { field: "item", needs: &[ITEM], allows: &[DROP, NAME, "lot"] },
    Phrase { field: "item", needs: &[DROP], allows: &[NAME] },
    Phrase { field: "item", needs: &[DROP], allows: &[ITEM, "type"] },
    Phrase { field: "table", needs: &[DROPPER], allows: &[DROP, NAME, "type"] },
    Phrase { field: "table", needs: &[COLLECTION], allows: &[DROP, NAME, ITEM] },
    Phrase { field: "table", needs: &[DROP, NAME], allows: &[] },
    Phrase { field: "table", needs: &[NAME], allows: &[] },
    Phrase { field: "chance_pct", needs: &[CHANCE], allows: &[DROP, ITEM, UNIT] },
    Phrase { field: "weight", needs: &[WEIGHT], allows: &[DROP, ITEM, UNIT, CHANCE, "spawn"] },
    Phrase { field: "count_min", needs: &[LEAST], allows: &[COUNT, DROP, ITEM, UNIT] },
    Phrase { field: "count_max", needs: &[MOST], allows: &[COUNT, DROP, ITEM, UNIT] },
    Phrase { field: "count", needs: &[COUNT], allows: &[DROP, ITEM, UNIT] },
    Phrase { field: "gold_min", needs: &[GOLD, LEAST], allows: &[DROP] },
    Phrase { field: "gold_max", needs: &[GOLD, MOST], allows: &[DROP] },
    Phrase { field: "gold", needs: &[GOLD], allows: &[DROP, COUNT, "range"] },
    Phrase { field: "xp_base", needs: &["xp exp experience"], allows: &[DROP, UNIT] },
    Phrase { field: "rolls", needs: &["rolls picks draws"], allows: &[COUNT, DROP] },
    Phrase { field: "group_chance", needs: &["group", CHANCE], allows: &[DROP] },
];

/// Splitting a header into words takes time that grows fast with its length.
const LONGEST_HEADER: usize = 40;

/// How likely a header is to name this field, where 0 is the likeliest; `None` if it does not.
pub fn rank(title: &str, field: &str) -> Option<usize> {
    let folded = fold(&title.replace('%', "pct").replace(|letter: char| letter.is_ascii_digit(), ""));
    let folded = if says_number_of_drops(title) { format!("number{folded}") } else { folded };
    if folded.len() > LONGEST_HEADER {
        return None;
    }
    PHRASES.iter().position(|phrase| phrase.field == field && phrase.is_spelled_by(&folded, 0))
}

/// Whether a header is like that of any field.
pub fn is_familiar(title: &str) -> bool {
    ["item", "table", "chance_pct", "weight", "count_min", "count_max", "count"]
        .iter()
        .any(|field| rank(title, field).is_some())
}

pub fn is_like_table(title: &str) -> bool {
    rank(title, "table").is_some() || is_like_id(title)
}

pub fn is_like_id(title: &str) -> bool {
    ["_id", " id", "-id", "Id", "ID"].iter().any(|ending| title.ends_with(ending))
}

pub fn is_like_odds(title: &str) -> bool {
    let mut folded = fold(title);
    for harmless in ["crate", "pirate", "generate", "separate", "model"] {
        folded = folded.replace(harmless, "");
    }
    let signs = ["chance", "weight", "rate", "prob", "odds", "percent", "pct", "mode", "roll", "guarantee"];
    signs.iter().any(|sign| folded.contains(sign)) || rank(title, "chance_pct").is_some()
}

pub fn is_like_condition(title: &str) -> bool {
    const SIGNS: Words = "difficulty level condition require quest event season";
    let folded = fold(title);
    SIGNS.split(' ').any(|sign| folded.contains(sign))
}

/// As in `# of items` or `# dropped`, where the mark does not set the column aside.
pub fn says_number_of_drops(title: &str) -> bool {
    title.starts_with('#')
        && ["dropped", "ofitems", "ofdrops", "ofitemsdropped"].contains(&fold(title).as_str())
}

/// Whether an item cell is a usual way to say that there is no drop.
pub fn means_nothing(cell: &str) -> bool {
    const WORDS: [&str; 10] = ["null", "none", "nothing", "nil", "empty", "n/a", "no drop", "-", "—", "-1"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether a cell is the name of a type, as in the row that an exporter puts under the header.
pub fn is_type_name(cell: &str) -> bool {
    const TYPES: Words = "int integer uint long short byte float double real number decimal string str text \
                          varchar bool boolean enum";
    let bare = cell.trim_end_matches(|letter: char| !letter.is_ascii_alphabetic());
    TYPES.split(' ').any(|name| name.eq_ignore_ascii_case(bare))
}

impl Phrase {
    /// `met` has a bit set for each of `needs` that the words before `rest` have met.
    fn is_spelled_by(&self, rest: &str, met: u32) -> bool {
        if rest.is_empty() {
            return met.count_ones() as usize == self.needs.len();
        }
        for (index, words) in self.needs.iter().chain(self.allows).enumerate() {
            let met = if index < self.needs.len() { met | 1 << index } else { met };
            let after = |word: &str| {
                if word.is_ascii() { rest.strip_prefix(word) } else { rest.strip_prefix(&fold(word)) }
            };
            let relevant = words.split(' ').filter(|word| word.is_ascii() || !rest.is_ascii());
            if relevant.filter_map(after).any(|rest| self.is_spelled_by(rest, met)) {
                return true;
            }
        }
        false
    }
}

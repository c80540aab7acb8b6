//! Telling from a file's name that it was probably meant as content.

use std::path::Path;

use crate::parse::Format;
use crate::pipeline::Skipped;

const READ: [&str; 8] = ["yaml", "yml", "toml", "json", "tres", "csv", "tsv", "xlsx"];

/// Slips other than letters in the wrong order. One edit away is too loose: it takes in `xml`, `css` and `res`.
const SLIPS: [(&str, &str); 9] = [
    ("yam", "yaml"),
    ("yal", "yaml"),
    ("yamal", "yaml"),
    ("yamll", "yaml"),
    ("ymll", "yml"),
    ("tml", "toml"),
    ("jsn", "json"),
    ("jason", "json"),
    ("xlx", "xlsx"),
];

/// Extensions of their own, which happen to have the letters of one that is read.
const ANAGRAMS: [&str; 4] = ["rest", "vcs", "vst", "svc"];

/// For a file that is not read: why that may come as a surprise.
pub fn surprise(path: &Path) -> Option<Skipped> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    match extension.as_str() {
        known if READ.contains(&known) => None,
        "tscn" => Some(Skipped::Scene),
        "ods" | "fods" | "xls" | "xlsm" | "xlsb" | "numbers" => {
            Some(Skipped::OtherFormat { save_as: "xlsx" })
        }
        "jsonc" | "json5" => Some(Skipped::OtherFormat { save_as: "json" }),
        // Notepad adds this to whatever name is typed.
        "txt" => {
            let inner = path.with_extension("");
            let inner_extension = inner.extension().filter(|_| Format::of(&inner).is_some())?;
            let meant = READ.into_iter().find(|known| inner_extension.eq_ignore_ascii_case(known))?;
            Some(Skipped::Misnamed { meant })
        }
        other => misspelling_of(other).map(|meant| Skipped::Misnamed { meant }),
    }
}

fn misspelling_of(extension: &str) -> Option<&'static str> {
    let letters = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        letters
    };
    let listed = SLIPS.iter().find(|(slip, _)| *slip == extension).map(|(_, meant)| *meant);
    let shuffled = READ.into_iter().find(|known| letters(known) == letters(extension));
    listed.or(shuffled).filter(|_| !ANAGRAMS.contains(&extension))
}

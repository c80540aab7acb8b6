use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::hexadecimal;
use crate::model::Id;

/// A file stem for each id that is safe, and distinct, on every file system. An id that is not
/// already one gets a short hash, so its name does not depend on the others.
pub fn file_names<'i>(ids: &[&'i Id]) -> FxHashMap<&'i Id, String> {
    const LONGEST: usize = 60;
    let mut spellings = FxHashMap::<_, usize>::default();
    ids.iter().for_each(|id| *spellings.entry(id.to_ascii_lowercase()).or_default() += 1);
    let name = |id: &Id| {
        let safe = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
        let (stem, lowercase) =
            (id.chars().map(safe).take(LONGEST).collect::<String>(), id.to_ascii_lowercase());
        let is_device = matches!(
            lowercase.as_bytes(),
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'0'..=b'9']
                | [b'l', b'p', b't', b'0'..=b'9']
        );
        if stem == id.as_str() && !is_device && (spellings[&lowercase] == 1 || stem == lowercase) {
            stem
        } else {
            format!("{stem}+{}", hexadecimal(&Sha256::digest(id.as_bytes())[..5]))
        }
    };
    ids.iter().map(|&id| (id, name(id))).collect()
}

//! What a page calls its picks, tables and rules. No two get one name, since lines refer to sections by name.

use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Names {
    taken: FxHashSet<String>,
    numbered_picks: usize,
    numbered_extras: usize,
    numbered_amounts: usize,
}

impl Names {
    /// `wanted`, with a number after it if it is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut copy = 1;
        while !self.taken.insert(name.clone()) {
            copy += 1;
            name = format!("{wanted} ({copy})");
        }
        name
    }

    /// For a list of attachments.
    pub fn extras(&mut self) -> String {
        self.numbered_extras += 1;
        self.claim(&format!("Extras {}", self.numbered_extras))
    }

    pub fn amount(&mut self) -> String {
        self.numbered_amounts += 1;
        self.claim(&format!("Amount {}", self.numbered_amounts))
    }

    pub fn pick(&mut self, given: Option<&str>) -> String {
        if let Some(given) = given {
            return self.claim(given);
        }
        self.numbered_picks += 1;
        self.claim(&format!("Pick {}", self.numbered_picks))
    }
}

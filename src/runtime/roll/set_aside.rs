//! The options that a `unique` pick has already given, a bit for each.

const WORD: usize = u64::BITS as usize;
const WORDS_IN_PLACE: usize = 16;

#[derive(Default)]
pub struct SetAside {
    in_place: [u64; WORDS_IN_PLACE],
    /// Used instead for more options than fit in place.
    borrowed: Option<Vec<u64>>,
}

impl SetAside {
    /// `room` is asked only for a pick with very many options.
    pub fn new(options: usize, room: impl FnOnce() -> Vec<u64>) -> Self {
        let words = options.div_ceil(WORD);
        if words <= WORDS_IN_PLACE {
            return Self::default();
        }
        let mut borrowed = room();
        borrowed.clear();
        borrowed.resize(words, 0);
        Self { borrowed: Some(borrowed), ..Self::default() }
    }

    pub fn insert(&mut self, position: usize) {
        let words = self.borrowed.as_deref_mut().unwrap_or(&mut self.in_place);
        words[position / WORD] |= 1 << (position % WORD);
    }

    pub fn contains(&self, position: usize) -> bool {
        let words = self.borrowed.as_deref().unwrap_or(&self.in_place);
        words[position / WORD] & 1 << (position % WORD) != 0
    }

    pub fn into_borrowed(self) -> Option<Vec<u64>> {
        self.borrowed
    }
}

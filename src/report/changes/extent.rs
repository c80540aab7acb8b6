/// How much of a diff is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Largest,
    All,
}

impl Extent {
    /// The length of a list that is `usual` long when only the largest are shown.
    pub fn most(self, usual: usize) -> usize {
        match self {
            Self::Largest => usual,
            Self::All => usize::MAX,
        }
    }
}

use super::id::Id;

/// Calls a macro with every kind: its variant, which also names its types; its section; and what one is called.
macro_rules! with_kinds {
    ($callback:ident) => {
        $callback! {
            Item items "item",
            Table tables "table",
            Profile profiles "profile",
            Pity pity "pity rule",
            Curve curves "curve",
            Track tracks "track",
            Scenario scenarios "scenario",
            Offer offers "offer",
            Check checks "check",
            Damage damage "damage model",
            Param params "parameter",
            Constant constants "constant",
            Patch patches "patch",
            Goal goals "goal",
        }
    };
}
pub(crate) use with_kinds;

macro_rules! kind_enum {
    ($($kind:ident $section:ident $noun:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Kind { $($kind,)* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// Its key in a file, and in the figures.
            pub fn section(self) -> &'static str {
                match self { $(Self::$kind => stringify!($section),)* }
            }

            pub fn noun(self) -> &'static str {
                match self { $(Self::$kind => $noun,)* }
            }

            /// Its name under the schema's `definitions`.
            pub fn type_name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($kind),)* }
            }
        }
    };
}
with_kinds!(kind_enum);

impl Kind {
    pub fn of_section(section: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.section() == section)
    }

    /// Such as ``table `wolf` ``.
    pub fn named(self, id: &Id) -> String {
        format!("{} {}", self.noun(), id.quoted())
    }
}

//! A file's bytes as text, and that text back to the same kind of bytes.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub const MAX_FILE_BYTES: usize = 64 << 20;

/// A content file. Its path decides the format and names it in findings; nothing is read from it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8 {
        bom: bool,
    },
    Utf16 {
        bom: bool,
        big_endian: bool,
    },
    /// What spreadsheets save, and the guess for any bytes that are not Unicode.
    AssumedWindows1252,
    /// One that a setting names.
    Named(&'static encoding_rs::Encoding),
}

impl Source {
    /// A file with these contents, in any encoding that lootc reads.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    pub(crate) fn name(&self) -> String {
        Self::name_of(&self.path)
    }

    /// With forward slashes on every platform, as annotations and snapshots need.
    pub(crate) fn name_of(path: &Path) -> String {
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub(crate) fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    /// The text with no byte order mark. Bytes that the encoding cannot hold become U+FFFD.
    pub(crate) fn text(&self) -> (Cow<'_, str>, Encoding) {
        let utf16 = |bytes, bom, big_endian| {
            let decoder = if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
            (decoder.decode_without_bom_handling(bytes).0, Encoding::Utf16 { bom, big_endian })
        };
        match &self.bytes[..] {
            [0xEF, 0xBB, 0xBF, rest @ ..] => (String::from_utf8_lossy(rest), Encoding::Utf8 { bom: true }),
            [0xFF, 0xFE, rest @ ..] => utf16(rest, true, false),
            [0xFE, 0xFF, rest @ ..] => utf16(rest, true, true),
            bytes @ [1..=255, 0, _, 0, ..] => utf16(bytes, false, false),
            bytes @ [0, 1..=255, 0, ..] => utf16(bytes, false, true),
            bytes => match str::from_utf8(bytes) {
                Ok(text) => (text.into(), Encoding::Utf8 { bom: false }),
                Err(_) => (
                    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
                    Encoding::AssumedWindows1252,
                ),
            },
        }
    }

    /// The text in the encoding that a setting names. A byte order mark overrules it.
    pub(crate) fn text_in(&self, named: &'static encoding_rs::Encoding) -> (Cow<'_, str>, Encoding) {
        if encoding_rs::Encoding::for_bom(&self.bytes).is_some() {
            return self.text();
        }
        let encoding = if named == encoding_rs::UTF_16LE || named == encoding_rs::UTF_16BE {
            Encoding::Utf16 { bom: false, big_endian: named == encoding_rs::UTF_16BE }
        } else {
            Encoding::Named(named)
        };
        (named.decode_without_bom_handling(&self.bytes).0, encoding)
    }
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = |bom: bool| if bom { format!("\u{feff}{text}") } else { text.to_owned() };
        match self {
            Self::Utf8 { bom } => marked(bom).into_bytes(),
            Self::Utf16 { bom, big_endian } => {
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                marked(bom).encode_utf16().flat_map(to_bytes).collect()
            }
            Self::AssumedWindows1252 => encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
            Self::Named(encoding) => encoding.encode(text).0.into_owned(),
        }
    }
}

//! Text to a value tree, one module a format; and on a second pass, where each value was written.

mod capacity;
pub mod condition;
pub mod counts;
pub mod dice;
mod format;
pub mod formula;
pub mod godot;
mod json;
mod links;
mod list_commas;
mod outline;
pub mod pitfalls;
mod scanner;
mod setting_text;
pub mod sheet;
pub mod spelling;
mod syntax_error;
mod toml;
pub mod yaml;

use std::borrow::Cow;

use self::capacity::Capacity;
pub use self::format::Format;
pub use self::links::Links;
pub use self::outline::{Layout, Member, Outline, Outlined};
pub use self::syntax_error::SyntaxError;
use crate::diagnostic::{Encoding, FileId, Finding, Source};
use crate::model::settings::Settings;
use crate::tree::Value;

#[derive(Debug, Default)]
pub struct Decoded {
    pub documents: Vec<Value>,
    /// The document of items that the file uses from elsewhere. They yield to any other declaration.
    pub borrowed_items: Option<usize>,
    pub findings: Vec<Finding>,
}

/// One file, and what reading it may depend on.
#[derive(Clone, Copy)]
pub struct Reader<'r> {
    pub file: FileId,
    pub source: &'r Source,
    pub format: Option<Format>,
    pub settings: &'r Settings,
    pub links: &'r dyn Links,
    pub godot: &'r godot::Cache,
}

impl<'r> Reader<'r> {
    pub fn text(self) -> (Cow<'r, str>, Encoding) {
        let mapping = (self.format == Some(Format::Csv)).then(|| sheet::mapping_of_delimited(self)).flatten();
        let named = mapping.and_then(|mapping| mapping.encoding).map(|named| named.0);
        let encoding = Encoding::of(&self.source.bytes, named);
        (encoding.decode(&self.source.bytes), encoding)
    }

    pub fn decode(self) -> Result<Decoded, SyntaxError> {
        let format = self.readable_format()?;
        let read_documents = match format {
            Format::Xlsx => return sheet::decode_workbook(self),
            Format::Csv => return sheet::decode_delimited(self),
            Format::Godot => return godot::decode(self),
            Format::Yaml => yaml::decode,
            Format::Toml => toml::decode,
            Format::Json => json::decode,
        };
        let (text, _) = self.sound_text()?;
        let documents = read_documents(&text, self.capacity())
            .map_err(|error| pitfalls::explain(error, &text, format))?;
        list_commas::check(&documents, &text, || self.outline())?;
        Ok(Decoded { documents, ..Decoded::default() })
    }

    /// Where each value is. For a file that does not decode, it holds only the text.
    pub fn outline(self) -> Outline {
        let read_spots = match self.readable_format() {
            Err(_) => return Outline::default(),
            Ok(Format::Xlsx) => return sheet::outline_workbook(self),
            Ok(Format::Csv) => return sheet::outline_delimited(self),
            Ok(Format::Godot) => return godot::outline(self),
            Ok(Format::Yaml) => yaml::outline,
            Ok(Format::Toml) => toml::outline,
            Ok(Format::Json) => json::outline,
        };
        let (text, _) = self.text();
        let documents = read_spots(&text, self.capacity()).unwrap_or_default();
        Outline::new(text.into_owned(), documents)
    }

    fn capacity(self) -> Capacity {
        Capacity::under(self.settings)
    }

    fn readable_format(self) -> Result<Format, SyntaxError> {
        capacity::check_size(&self.source.bytes)?;
        if self.source.bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
            let message = "this is a Git LFS pointer, not the file that it stands for";
            let help = "run `git lfs pull`; in GitHub Actions, give the checkout step `lfs: true`";
            return Err(SyntaxError::new(0..0, message, help));
        }
        let help = format!("give it one of the extensions {}", Format::EXTENSIONS);
        self.format.ok_or_else(|| SyntaxError::new(0..0, "this file's format is not known", help))
    }

    /// The text, unless some of it would be misread.
    fn sound_text(self) -> Result<(Cow<'r, str>, Encoding), SyntaxError> {
        let (text, encoding) = self.text();
        let refuse = |at: usize, problem: &str| {
            let help = match encoding {
                Encoding::Named(_) => "correct `encoding` in lootc.toml, which this file does not fit",
                _ => "save it again with the encoding set to UTF-8",
            };
            Err(SyntaxError::new(at..at + 1, problem, help))
        };
        if let Some(at) = text.find('\0') {
            return refuse(at, "this file is not text in UTF-8 or UTF-16: it holds a zero byte");
        }
        if encoding == Encoding::AssumedWindows1252 && self.format != Some(Format::Csv) {
            // In Windows-1252 each byte is one character.
            let valid_bytes = self.source.bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
            let at = text.char_indices().nth(valid_bytes).map_or(0, |(at, _)| at);
            let problem = "this file is not UTF-8; its encoding may be Windows-1252 (ANSI), \
                           so accents would be misread";
            return refuse(at, problem);
        }
        match text.find('\u{fffd}') {
            Some(at) if encoding.encode(&text) != self.source.bytes => {
                refuse(at, "this file has bytes that its encoding does not allow")
            }
            _ => Ok((text, encoding)),
        }
    }
}

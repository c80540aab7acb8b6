//! Text to a value tree, one module a format; and on a second pass, where each value was written.

pub mod condition;
pub mod counts;
pub mod dice;
pub mod formula;
pub mod godot;
mod json;
mod links;
mod outline;
mod scanner;
pub mod sheet;
pub mod spelling;
mod syntax_error;
mod toml;
pub mod yaml;

use std::borrow::Cow;
use std::path::Path;

pub use self::links::Links;
pub use self::outline::{Layout, Member, Outline, Outlined};
use self::sheet::Workbook;
pub use self::syntax_error::SyntaxError;
use crate::diagnostic::{Encoding, FileId, Finding, MAX_FILE_BYTES, Source};
use crate::model::settings::Settings;
use crate::tree::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Yaml,
    Toml,
    Json,
    Godot,
    Csv,
    Xlsx,
}

impl Format {
    pub const EXTENSIONS: &str = ".yaml, .yml, .toml, .json, .tres, .csv, .tsv or .xlsx";

    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            "json" => Self::Json,
            "tres" => Self::Godot,
            "csv" | "tsv" => Self::Csv,
            "xlsx" => Self::Xlsx,
            _ => return None,
        })
    }
}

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
        match mapping.and_then(|mapping| mapping.encoding) {
            Some(named) => self.source.text_in(named.0),
            None => self.source.text(),
        }
    }

    pub fn decode(self) -> Result<Decoded, SyntaxError> {
        let format = self.readable_format()?;
        if format == Format::Xlsx {
            return Ok(sheet::decode(self, &sheet::read_workbook(&self.source.bytes)?.sheets, None));
        }
        let (text, encoding) = self.text();
        self.check_encoding(&text, encoding)?;
        let documents = match format {
            Format::Godot => {
                return godot::read(self, &text)
                    .map(|(decoded, _)| decoded)
                    .map_err(|error| error.with_cause(&text, format));
            }
            Format::Csv | Format::Xlsx => {
                return Ok(sheet::decode(self, &[sheet::read_delimited(self, &text)?], Some(encoding)));
            }
            Format::Yaml => yaml::decode(&text),
            Format::Toml => toml::decode(&text),
            Format::Json => json::decode(&text),
        };
        let documents = documents.map_err(|error| error.with_cause(&text, format))?;
        Ok(Decoded { documents, ..Decoded::default() })
    }

    /// Where each value is. For a file that does not decode, it holds only the text.
    pub fn outline(self) -> Outline {
        let format = self.readable_format().ok();
        if matches!(format, None | Some(Format::Xlsx)) {
            let workbook = format.and_then(|_| sheet::read_workbook(&self.source.bytes).ok());
            return workbook
                .map(|Workbook { sheets, text }| sheet::outline(self, sheets, text))
                .unwrap_or_default();
        }
        let text = self.text().0;
        let documents = match format {
            Some(Format::Csv) => match sheet::read_delimited(self, &text) {
                Ok(sheet) => return sheet::outline(self, vec![sheet], text.into_owned()),
                Err(_) => None,
            },
            Some(Format::Godot) => godot::read(self, &text).ok().map(|(_, documents)| documents),
            Some(Format::Toml) => toml::outline(&text),
            Some(Format::Json) => json::outline(&text),
            _ => yaml::outline(&text),
        };
        Outline::new(text.into_owned(), documents.unwrap_or_default())
    }

    fn readable_format(self) -> Result<Format, SyntaxError> {
        if self.source.bytes.len() > MAX_FILE_BYTES {
            return Err(SyntaxError::too_large());
        }
        if self.source.bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
            let message = "this is a Git LFS pointer, not the file that it stands for";
            let help = "run `git lfs pull`; in GitHub Actions, give the checkout step `lfs: true`";
            return Err(SyntaxError::new(0..0, message, help));
        }
        let help = format!("give it one of the extensions {}", Format::EXTENSIONS);
        self.format.ok_or_else(|| SyntaxError::new(0..0, "this file's format is not known", help))
    }

    fn check_encoding(self, text: &str, encoding: Encoding) -> Result<(), SyntaxError> {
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
            Some(at) if encoding.encode(text) != self.source.bytes => {
                refuse(at, "this file has bytes that its encoding does not allow")
            }
            _ => Ok(()),
        }
    }
}

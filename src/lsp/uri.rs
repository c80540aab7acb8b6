//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::percent_decode_str;

use crate::diagnostic::Source;
use crate::files::WorkingFolder;
use crate::report::page::percent_encoded;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Platform {
    Unix,
    Windows,
}

const PLATFORM: Platform = if cfg!(windows) { Platform::Windows } else { Platform::Unix };

/// `None` for what is not a file of this computer, such as an untitled buffer or a side of a diff.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let path = PathBuf::from(decode(&uri.0, PLATFORM)?);
    path.is_absolute().then(|| WorkingFolder::new(&path).path().to_owned())
}

pub fn of_path(path: &Path) -> Uri {
    Uri(encode(&Source::name_of(path), PLATFORM))
}

fn decode(uri: &str, platform: Platform) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    match platform {
        Platform::Unix => is_local.then(|| path.into_owned()),
        Platform::Windows if is_local => path.strip_prefix('/').map(str::to_owned),
        Platform::Windows => Some(format!("//{}{path}", percent_decode_str(host).decode_utf8().ok()?)),
    }
}

/// `path` has forward slashes.
fn encode(path: &str, platform: Platform) -> String {
    match platform {
        Platform::Unix => format!("file://{}", percent_encoded(path, b"/~")),
        Platform::Windows if path.starts_with("//") => format!("file:{}", percent_encoded(path, b"/~")),
        Platform::Windows => format!("file:///{}", percent_encoded(path, b"/~:")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_survive_the_round_trip() {
        for (platform, uri, path) in [
            (Platform::Unix, "file:///my%20game/a%23%25%C3%B3.yaml", "/my game/a#%ó.yaml"),
            (Platform::Windows, "file:///C:/my%20game/a.yaml", "C:/my game/a.yaml"),
            (Platform::Windows, "file://server/share/a.yaml", "//server/share/a.yaml"),
        ] {
            assert_eq!(decode(uri, platform).as_deref(), Some(path));
            assert_eq!(encode(path, platform), uri);
        }
    }

    #[test]
    fn other_spellings_are_read() {
        assert_eq!(decode("file:///c%3A/game/a.yaml", Platform::Windows).as_deref(), Some("c:/game/a.yaml"));
        assert_eq!(decode("file:/game/a.yaml", Platform::Unix).as_deref(), Some("/game/a.yaml"));
        assert_eq!(decode("FILE://localhost/a.yaml", Platform::Unix).as_deref(), Some("/a.yaml"));
        for foreign in ["untitled:Untitled-1", "git:/game/a.yaml?ref=HEAD", "file://server/a.yaml", "a.yaml"]
        {
            assert_eq!(decode(foreign, Platform::Unix), None);
        }
    }
}

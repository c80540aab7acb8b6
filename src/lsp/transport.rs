//! Messages in and out. `lsp_server`'s own reader ends at the first bad one; this one finds the next.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest file that lootc reads, with every letter escaped.
const LONGEST_BODY: u64 = 8 * crate::diagnostic::MAX_FILE_BYTES as u64;
const LENGTH_HEADER: &str = "content-length:";

/// Input that is not a message, with what to say about it.
pub struct Malformed {
    id: Value,
    code: ErrorCode,
    problem: String,
}

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let length = read_headers(input)?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(decode(&String::from_utf8_lossy(&body)))
}

/// The length of the next body. Whatever stands before a usable header is passed over.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut bytes = Vec::new();
        if input.read_until(b'\n', &mut bytes).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        if let Some((_, digits)) = line.rsplit_once(LENGTH_HEADER) {
            length = digits.trim().parse().ok().filter(|&length| length <= LONGEST_BODY);
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

fn decode(body: &str) -> Result<Message, Malformed> {
    let value: Value = serde_json::from_str(body).map_err(|error| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        problem: format!("this message is not JSON: {error}"),
    })?;
    let id = value.get("id").cloned().unwrap_or_default();
    let message = match (value.get("method"), &id) {
        (Some(_), Value::Null) => serde_json::from_value(value).map(Message::Notification),
        (Some(_), _) => serde_json::from_value(value).map(Message::Request),
        (None, _) => serde_json::from_value(value).map(Message::Response),
    };
    message.map_err(|error| Malformed {
        id,
        code: ErrorCode::InvalidRequest,
        problem: format!("this is not a request: {error}"),
    })
}

impl Malformed {
    /// By hand, since `lsp_server` has no response without an id.
    pub fn write_reply(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.problem });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

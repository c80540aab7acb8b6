//! A small editor. It counts positions in its own way, so that the server's are put to the test.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::Sandbox;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Stands for the cursor in a piece of text.
pub const CURSOR: char = '‸';

pub struct Editor {
    pub disk: Sandbox,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    requests: u32,
    buffers: BTreeMap<String, String>,
    /// Each `publishDiagnostics` so far.
    pub published: Vec<Value>,
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

impl Editor {
    /// On a project with these files, and with a `lootc.toml` if they have none.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let disk = Sandbox::with("lootc.toml", "");
        for (name, text) in files {
            disk.write(name, text);
        }
        Self::on(disk)
    }

    pub fn on(disk: Sandbox) -> Self {
        let mut editor = Self::uninitialized(disk);
        let folders = json!([{ "uri": editor.uri(""), "name": "game" }]);
        editor.request("initialize", json!({ "capabilities": {}, "workspaceFolders": folders })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uninitialized(disk: Sandbox) -> Self {
        let mut command = disk.command("lsp --stdio");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = channel();
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut stdout) {
                sender.send(message).ok();
            }
        });
        let input = server.stdin.take().unwrap();
        Self { disk, server, input, output, requests: 0, buffers: BTreeMap::new(), published: Vec::new() }
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.disk.path(name).to_str().unwrap().replace('\\', "/");
        let parts = path.trim_matches('/').split('/').map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC));
        format!("file://{}", parts.map(|part| format!("/{part}")).collect::<String>())
    }

    pub fn name_of(&self, uri: &Value) -> String {
        let decoded = |uri: &str| percent_decode_str(uri).decode_utf8().unwrap().into_owned();
        decoded(uri.as_str().unwrap()).strip_prefix(&decoded(&(self.uri("") + "/"))).unwrap().to_owned()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(&framed(
            &json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string(),
        ));
    }

    pub fn receive(&mut self) -> Value {
        let message = self.output.recv_timeout(PATIENCE).expect("the server speaks");
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published.push(message["params"].clone());
        }
        message
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.requests += 1;
        let request = json!({ "jsonrpc": "2.0", "id": self.requests, "method": method, "params": params });
        self.send_bytes(&framed(&request.to_string()));
        loop {
            let message = self.receive();
            if message["id"] == self.requests && message.get("method").is_none() {
                return message.get("result").cloned().ok_or_else(|| message["error"].clone());
            }
        }
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    pub fn text(&self, name: &str) -> String {
        self.buffers.get(name).cloned().unwrap_or_else(|| self.disk.read(name))
    }

    /// Opens the file if need be, and gives it this text without saving.
    pub fn set(&mut self, name: &str, text: &str) {
        let uri = self.uri(name);
        if self.buffers.insert(name.into(), text.into()).is_none() {
            let document = json!({ "uri": uri, "languageId": "yaml", "version": 1, "text": text });
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        } else {
            let params =
                json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [{ "text": text }] });
            self.notify("textDocument/didChange", params);
        }
    }

    pub fn open(&mut self, name: &str) {
        if !self.buffers.contains_key(name) {
            self.set(name, &self.text(name));
        }
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Types over the first such text, as one ranged change, and waits until it has been checked.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        self.open(name);
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range = json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.buffers.insert(name.into(), text.replacen(old, new, 1));
        let document = json!({ "uri": self.uri(name), "version": 3 });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
        self.settle();
    }

    /// Findings are published before any request is answered.
    pub fn settle(&mut self) {
        self.request("test/unknown", Value::Null).unwrap_err();
    }

    pub fn diagnostics(&self) -> BTreeMap<String, Vec<Value>> {
        let by_file =
            |sent: &Value| (self.name_of(&sent["uri"]), sent["diagnostics"].as_array().unwrap().clone());
        self.published.iter().map(by_file).collect()
    }

    /// Each as `FILE RULE UNDERLINED`.
    pub fn findings(&mut self) -> Vec<String> {
        self.settle();
        let mut findings = Vec::new();
        for (name, diagnostics) in self.diagnostics() {
            for found in diagnostics {
                let underlined = self.text_in(&name, &found["range"]);
                findings.push(format!("{name} {} {underlined}", found["code"].as_str().unwrap()));
            }
        }
        findings
    }

    /// For a change on disk, of which the editor says nothing.
    pub fn wait_for_rules(&mut self, rules: &[&str]) {
        let shown = |editor: &Self| -> Vec<Value> {
            editor.diagnostics().into_values().flatten().map(|found| found["code"].clone()).collect()
        };
        while shown(self) != rules {
            self.receive();
        }
    }

    pub fn text_in(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    /// `around` is a piece of the file with the cursor in it.
    pub fn at(&mut self, name: &str, around: &str) -> Value {
        self.open(name);
        let text = self.text(name);
        let start = text.find(&around.replace(CURSOR, "")).unwrap_or_else(|| panic!("{name} lacks {around}"));
        let cursor = position(&text, start + around.find(CURSOR).unwrap());
        json!({ "textDocument": { "uri": self.uri(name) }, "position": cursor })
    }

    /// A request at a position, with further parameters.
    pub fn ask(&mut self, method: &str, name: &str, around: &str, more: Value) -> Result<Value, Value> {
        let mut params = self.at(name, around);
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn hover(&mut self, name: &str, around: &str) -> String {
        let hover = self.ask("hover", name, around, Value::Null).unwrap();
        hover["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    /// Applies a workspace edit to the buffers.
    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name_of(&json!(uri));
            self.set(&name, &edited(&self.text(&name), edits.as_array().unwrap()));
        }
    }
}

pub fn framed(body: &str) -> Vec<u8> {
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let length = header.strip_prefix("Content-Length: ")?.trim().parse().ok()?;
    output.read_line(&mut header).ok()?;
    serde_json::from_reader(output.take(length)).ok()
}

fn position(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(character).collect();
    start + String::from_utf16(&units).unwrap().len()
}

/// `edits` are in order.
pub fn edited(text: &str, edits: &[Value]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        let span = offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
        result.replace_range(span, edit["newText"].as_str().unwrap());
    }
    result
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

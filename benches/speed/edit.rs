//! From a keystroke to its findings through the language server, beside a cold check.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::corpus;
use crate::measure::{lootc, verdict};

const WARM_UP_EDITS: usize = 100;
const EDITS: usize = 1_000;
/// The allocator's own drift.
const FLAT: f64 = 1.1;

pub fn run() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let content = corpus::reference(scratch.path()).canonicalize().expect("the corpus");
    std::fs::write(scratch.path().join("lootc.toml"), format!("content = {}", json!(content)))
        .expect("settings");
    let cold = lootc(scratch.path(), "check", 0);
    println!("cold check: {:.3} s", cold.seconds);

    let mut editor = Editor::open(scratch.path(), &content);
    for edit in 0..WARM_UP_EDITS {
        editor.edit(edit);
    }
    let before = editor.megabytes();
    let mut seconds = [const { Vec::new() }; KEYSTROKES.len()];
    for edit in 0..EDITS {
        seconds[edit % KEYSTROKES.len()].push(editor.edit(edit));
    }
    let after = editor.megabytes();

    for (keystroke, mut seconds) in KEYSTROKES.iter().zip(seconds) {
        seconds.sort_by(f64::total_cmp);
        let median = seconds[seconds.len() / 2];
        let ratio = cold.seconds / median;
        let verdict = verdict(ratio >= 10.0);
        println!("{}: median {median:.4} s, {ratio:.1}× faster (at least 10: {verdict})", keystroke.name);
    }
    match before.zip(after) {
        Some((before, after)) => {
            let verdict = verdict(after <= before * FLAT);
            println!("memory: {before:.0} MB, and {after:.0} MB after {EDITS} more edits (flat: {verdict})");
        }
        None => println!("memory: skipped, since `ps` does not tell it"),
    }
}

struct Keystroke {
    name: &'static str,
    /// What it makes of the first `item: item_`. The edit's number stands for `#`.
    typed: &'static str,
    findings: usize,
}

const KEYSTROKES: [Keystroke; 3] = [
    Keystroke { name: "an unknown id", typed: "item: typo#_", findings: 1 },
    Keystroke { name: "half-typed text", typed: "item: [#, {", findings: 1 },
    Keystroke { name: "a sound edit", typed: "item:  item_", findings: 0 },
];

fn uri_of(path: &Path) -> String {
    format!("file:///{}", path.display().to_string().replace('\\', "/").trim_start_matches('/'))
}

struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: String,
    saved: String,
    version: usize,
}

impl Editor {
    fn open(project: &Path, content: &Path) -> Self {
        let files = std::fs::read_dir(content).expect("the corpus").flatten();
        let file = files.map(|file| file.path()).max().expect("the corpus has files");
        let mut command = Command::new(env!("CARGO_BIN_EXE_lootc"));
        command.arg("lsp").env("RAYON_NUM_THREADS", "2").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().expect("lootc runs");
        let mut editor = Self {
            input: server.stdin.take().expect("it is piped"),
            output: BufReader::new(server.stdout.take().expect("it is piped")),
            server,
            uri: uri_of(&file),
            saved: std::fs::read_to_string(&file).expect("the corpus is text"),
            version: 0,
        };
        let params = json!({ "capabilities": {}, "rootUri": uri_of(project) });
        editor.send(Request::new(0.into(), "initialize".into(), params));
        let document = json!({ "uri": editor.uri, "languageId": "yaml", "version": 0, "text": editor.saved });
        editor.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": document })));
        assert_eq!(editor.await_findings(), 0);
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(&mut self.input).expect("the server listens");
    }

    /// The seconds until its findings arrive. Edits follow without a pause, so any tidying up counts too.
    fn edit(&mut self, number: usize) -> f64 {
        let keystroke = &KEYSTROKES[number % KEYSTROKES.len()];
        self.version += 1;
        let typed = keystroke.typed.replace('#', &self.version.to_string());
        let params = json!({
            "textDocument": { "uri": self.uri, "version": self.version },
            "contentChanges": [{ "text": self.saved.replacen("item: item_", &typed, 1) }],
        });
        let started = Instant::now();
        self.send(Notification::new("textDocument/didChange".into(), params));
        assert_eq!(self.await_findings(), keystroke.findings, "{}", keystroke.name);
        started.elapsed().as_secs_f64()
    }

    /// How many there are in the newest version.
    fn await_findings(&mut self) -> usize {
        loop {
            let message = Message::read(&mut self.output).expect("a message").expect("the server runs");
            if let Message::Notification(Notification { params, .. }) = message
                && params["version"] == self.version
                && let Value::Array(findings) = &params["diagnostics"]
            {
                return findings.len();
            }
        }
    }

    fn megabytes(&self) -> Option<f64> {
        let report =
            Command::new("ps").args(["-o", "rss=", "-p", &self.server.id().to_string()]).output().ok()?;
        let kibibytes: f64 = String::from_utf8_lossy(&report.stdout).trim().parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

use serde_json::{Value, json};

use super::client::{Editor, assert_has, framed};
use crate::support::Sandbox;

const METHODS: [&str; 8] =
    ["hover", "completion", "definition", "references", "prepareRename", "rename", "codeAction", "inlayHint"];

#[test]
fn the_lifecycle_is_kept() {
    let mut editor = Editor::uninitialized(Sandbox::new());
    assert_eq!(editor.request("shutdown", Value::Null).unwrap_err()["code"], -32002);
    assert_eq!(editor.request("initialize", json!({})).unwrap()["serverInfo"]["name"], "lootc");
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err()["code"], -32600);
    assert_eq!(editor.exit_code(), Some(0));
    assert_eq!(Editor::with(&[]).exit_code(), Some(1));
}

#[test]
fn a_malformed_message_costs_only_itself() {
    let mut editor = Editor::with(&[("a.yaml", "entries: [{ item: a, chance_pct: 25 }]")]);
    for (body, code) in [("{", -32700), ("[]", -32600), (r#"{"id": 1.5, "method": "x"}"#, -32600)] {
        editor.send_bytes(&framed(body));
        assert_eq!(editor.receive()["error"]["code"], code);
    }
    for bytes in [
        &b"no header\r\n\r\n\xff"[..],
        b"Content-Length: 99999999999999999\r\n\r\n{}",
        b"Content-Length: x\r\n\r\n{}",
        &framed(r#"{"method": "textDocument/didChange", "params": 7}"#),
        &framed(r#"{"id": 99, "result": null}"#),
    ] {
        editor.send_bytes(bytes);
        assert_has(&editor.hover("a.yaml", "2‸5"), "1 in 4");
    }
    for method in METHODS {
        assert_eq!(editor.request(&format!("textDocument/{method}"), json!([])).unwrap_err()["code"], -32602);
    }
}

#[test]
fn no_position_in_unfinished_text_makes_a_request_fail() {
    for (name, whole) in [
        (
            "a.yaml",
            "\u{feff}tables:\r\n- &t\r\n  id: é\r\n  entries: [{ item: \"🐺\", one_of: [{}] }]\r\n  note: |\r\n    x",
        ),
        ("a.toml", "[[tables]]\nid = 'é'\n[[tables.entries]]\nitem = \"\"\"🐺\"\"\"\nelse.table = 'é'"),
        ("a.json", r#"{"entries": [{"item": "🐺\n"}], "expect": [{"stat": "items.é"}]}"#),
    ] {
        let mut editor = Editor::with(&[(name, whole)]);
        for cut in (0..=whole.len()).rev().step_by(7).filter(|&cut| whole.is_char_boundary(cut)) {
            editor.set(name, &whole[..cut]);
            let lines = whole[..cut].lines().count();
            for (line, character) in
                (0..=lines).flat_map(|line| [0, 7, 22, 23, 999].map(|column| (line, column)))
            {
                let position = json!({ "line": line, "character": character });
                let params = json!({
                    "textDocument": { "uri": editor.uri(name) },
                    "position": position,
                    "range": { "start": position, "end": { "line": 9, "character": 0 } },
                    "context": { "includeDeclaration": true, "diagnostics": [] },
                    "newName": "b",
                });
                for method in METHODS {
                    let error = editor.request(&format!("textDocument/{method}"), params.clone()).err();
                    assert!(error.is_none_or(|error| error["code"] == -32803), "{method} {params} {cut}");
                }
            }
        }
    }
}

#[test]
fn keystrokes_that_queue_up_are_checked_together() {
    const KEYSTROKES: usize = 300;
    let mut editor = Editor::on(Sandbox::example());
    editor.set("content/new.yaml", "");
    let mut burst = Vec::new();
    for version in 0..KEYSTROKES {
        let document = json!({ "uri": editor.uri("content/new.yaml"), "version": version });
        let changes = json!([{ "text": format!("entries: [{{ table: lost{version} }}]") }]);
        let params = json!({ "textDocument": document, "contentChanges": changes });
        burst.extend(framed(&json!({ "method": "textDocument/didChange", "params": params }).to_string()));
    }
    editor.send_bytes(&burst);
    editor.settle();
    assert!(editor.published.len() < KEYSTROKES / 2);
    let last = editor.published.last().unwrap();
    assert_eq!(last["version"], KEYSTROKES - 1);
    assert_has(last["diagnostics"][0]["message"].as_str().unwrap(), "lost299");
}

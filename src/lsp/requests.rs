//! The questions that the server answers.

use gen_lsp_types::{
    CodeActionParams, InlayHintParams, ReferenceParams, RenameParams, TextDocumentIdentifier,
    TextDocumentPositionParams,
};
use lsp_server::{ErrorCode, Request};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Abilities;
use super::project::Project;
use super::projects::Projects;
use super::view::View;
use super::{actions, completion, hints, hover, navigation, rename, uri};
use crate::report::page::visible;

pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: &str) -> Self {
        Self { code, message: visible(message).into_owned() }
    }
}

pub fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "hoverProvider": true,
        "inlayHintProvider": true,
        "completionProvider": { "triggerCharacters": ["\"", ".", "[", "{", "(", " "] },
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix", "source.fixAll"] },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

/// A question about a file that is not content has null for its answer.
pub fn answer(projects: &Projects, abilities: Abilities, request: Request) -> Result<Value, Refusal> {
    let refuse = |reason: String| Refusal::new(ErrorCode::RequestFailed, &reason);
    let asked = Asked { projects, params: request.params };
    match request.method.as_str() {
        "textDocument/hover" => asked.ask(|project, view, at: TextDocumentPositionParams| {
            Ok(json!(hover::hover(project, view.file, at.position, abilities)))
        }),
        "textDocument/inlayHint" => asked.ask(|project, view, params: InlayHintParams| {
            Ok(json!(hints::hints(project, view.file, params.range)))
        }),
        "textDocument/completion" => asked.ask(|project, view, at: TextDocumentPositionParams| {
            Ok(json!(completion::complete(project, view, at.position)))
        }),
        "textDocument/definition" => asked.ask(|project, view, at: TextDocumentPositionParams| {
            Ok(json!(navigation::definition(project, view, at.position)))
        }),
        "textDocument/references" => asked.ask(|project, view, params: ReferenceParams| {
            let position = params.text_document_position_params.position;
            Ok(json!(navigation::references(project, view, position, &params.context)))
        }),
        "textDocument/prepareRename" => asked.ask(|project, view, at: TextDocumentPositionParams| {
            Ok(json!(rename::prepare(project, view, at.position).map_err(refuse)?))
        }),
        "textDocument/rename" => asked.ask(|project, view, params: RenameParams| {
            let position = params.text_document_position_params.position;
            let changes = rename::rename(project, view, position, &params.new_name).map_err(refuse)?;
            Ok(json!(changes.into_workspace_edit(abilities)))
        }),
        "textDocument/codeAction" => asked.ask(|project, view, params: CodeActionParams| {
            Ok(json!(actions::actions(project, view, &params, abilities)))
        }),
        method => Err(Refusal::new(ErrorCode::MethodNotFound, &format!("lootc does not answer `{method}`"))),
    }
}

struct Asked<'p> {
    projects: &'p Projects,
    params: Value,
}

impl Asked<'_> {
    /// Calls `answer` with the newest view of the file that the request is about.
    fn ask<P: DeserializeOwned>(
        self,
        answer: impl FnOnce(&Project, &View<'_>, P) -> Result<Value, Refusal>,
    ) -> Result<Value, Refusal> {
        let document: TextDocumentIdentifier = decode(self.params["textDocument"].clone())?;
        let params = decode(self.params)?;
        let owner = uri::to_path(&document.uri).and_then(|path| self.projects.owner_of(&path));
        match owner.and_then(|(project, file)| Some((project, project.views(file).next()?))) {
            Some((project, view)) => answer(project, &view, params),
            None => Ok(Value::Null),
        }
    }
}

fn decode<P: DeserializeOwned>(params: Value) -> Result<P, Refusal> {
    serde_json::from_value(params).map_err(|error| Refusal::new(ErrorCode::InvalidParams, &error.to_string()))
}

//! The loop that takes messages. Edits only change text; the content is checked once no more are waiting.

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use super::client::{Abilities, Client};
use super::document::Document;
use super::projects::Projects;
use super::requests::{self, Refusal};
use super::transport::{self, Malformed};
use super::uri;
use crate::files::WatchedDisk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

enum Event {
    Message(Message),
    Malformed(Malformed),
    ChangedOnDisk(Vec<PathBuf>),
    EndOfInput,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server {
    client: Client,
    disk: Arc<WatchedDisk>,
    projects: Projects,
    phase: Phase,
    /// Whether anything has happened since findings were last published.
    has_news: bool,
    waiting: VecDeque<Event>,
}

/// Runs until the editor says `exit` or closes the input.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + 'static) -> Ending {
    let (sender, events) = channel();
    let from_disk = sender.clone();
    let disk = Arc::new(WatchedDisk::new(move |paths| drop(from_disk.send(Event::ChangedOnDisk(paths)))));
    std::thread::spawn(move || forward_input(input, &sender));

    let mut server = Server {
        client: Client::new(output),
        projects: Projects::new(disk.clone()),
        disk,
        phase: Phase::Starting,
        has_news: false,
        waiting: VecDeque::new(),
    };
    server.run(&events);
    if server.phase == Phase::ShutDown { Ending::AfterShutdown } else { Ending::WithoutShutdown }
}

fn forward_input(input: impl Read, events: &Sender<Event>) {
    let mut input = BufReader::new(input);
    while let Some(read) = transport::read(&mut input) {
        events.send(read.map_or_else(Event::Malformed, Event::Message)).ok();
    }
    events.send(Event::EndOfInput).ok();
}

impl Server {
    fn run(&mut self, events: &Receiver<Event>) {
        loop {
            self.waiting.extend(events.try_iter());
            if self.waiting.is_empty() {
                self.surviving(Self::catch_up);
                self.waiting.extend(events.recv());
                continue;
            }
            match self.waiting.pop_front() {
                None | Some(Event::EndOfInput) => return,
                Some(Event::Message(Message::Notification(last))) if last.method == "exit" => return,
                Some(Event::Message(Message::Notification(notification))) => {
                    // One whose parameters make no sense can only be passed over.
                    self.surviving(|server| server.take_notice(notification));
                }
                Some(Event::Message(Message::Request(request))) => self.respond(request),
                Some(Event::Message(Message::Response(_))) => {}
                Some(Event::Malformed(malformed)) => self.client.reject(&malformed),
                Some(Event::ChangedOnDisk(paths)) => drop(self.surviving(|server| server.reload(paths))),
            }
        }
    }

    /// A bug costs one answer, not the session. The panic's message goes to the editor's log.
    fn surviving<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn catch_up(&mut self) {
        if self.phase != Phase::Running || !std::mem::take(&mut self.has_news) {
            return;
        }
        let retired = self.projects.refresh();
        self.client.publish(&self.projects);
        self.client.refresh_hints();
        drop(retired);
        if let Some(trouble) = self.disk.take_trouble() {
            self.client.warn(format!("lootc will miss some changes on disk: {trouble}"));
        }
    }

    fn respond(&mut self, request: Request) {
        let id = request.id.clone();
        let failed = || Refusal::new(ErrorCode::InternalError, "lootc has a bug here; its log says where");
        let response = match self.surviving(|server| server.answer(request)).unwrap_or_else(|| Err(failed()))
        {
            Ok(result) => Response::new_ok(id, result),
            Err(refusal) => Response::new_err(id, refusal.code as i32, refusal.message),
        };
        self.client.send(response);
    }

    fn answer(&mut self, request: Request) -> Result<Value, Refusal> {
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => Ok(self.initialize(&request.params)),
            (Phase::Starting, _) => {
                Err(Refusal::new(ErrorCode::ServerNotInitialized, "initialize comes first"))
            }
            (Phase::ShutDown, _) => Err(Refusal::new(ErrorCode::InvalidRequest, "the server has shut down")),
            (_, "initialize") => {
                Err(Refusal::new(ErrorCode::InvalidRequest, "the server has already started"))
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ if self.is_cancelled(&request) => Err(Refusal::new(ErrorCode::RequestCanceled, "cancelled")),
            _ => {
                self.catch_up();
                requests::answer(&self.projects, self.client.abilities, request)
            }
        }
    }

    fn is_cancelled(&self, request: &Request) -> bool {
        let id = json!(request.id);
        self.waiting.iter().any(|event| match event {
            Event::Message(Message::Notification(later)) => {
                later.method == "$/cancelRequest" && later.params["id"] == id
            }
            _ => false,
        })
    }

    /// The parameters are read loosely, so that no editor is turned away for an ability spelled oddly.
    fn initialize(&mut self, params: &Value) -> Value {
        self.phase = Phase::Running;
        self.client.abilities = Abilities::of(&params["capabilities"]);
        let listed = params["workspaceFolders"].as_array().into_iter().flatten();
        let mut uris: Vec<_> = listed.filter_map(|folder| folder["uri"].as_str()).collect();
        if uris.is_empty() {
            uris.extend(params["rootUri"].as_str());
        }
        for folder in uris.into_iter().filter_map(|text| uri::to_path(&Uri::from(text))) {
            self.projects.add_folder(folder);
        }
        json!({
            "capabilities": requests::capabilities(),
            "serverInfo": { "name": "lootc", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) -> Option<()> {
        if self.phase != Phase::Running {
            return None;
        }
        match method.as_str() {
            "initialized" => {}
            "textDocument/didOpen" => self.open(from_value(params).ok()?)?,
            "textDocument/didChange" => self.change(from_value(params).ok()?)?,
            "textDocument/didClose" => {
                let closed: DidCloseTextDocumentParams = from_value(params).ok()?;
                self.projects.close_document(&uri::to_path(&closed.text_document.uri)?);
            }
            "workspace/didChangeWatchedFiles" => {
                let watched: DidChangeWatchedFilesParams = from_value(params).ok()?;
                self.reload(watched.changes.iter().filter_map(|change| uri::to_path(&change.uri)).collect());
            }
            "workspace/didChangeWorkspaceFolders" => self.change_folders(from_value(params).ok()?),
            _ => return None,
        }
        self.has_news = true;
        Some(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) -> Option<()> {
        let opened = params.text_document;
        let path = uri::to_path(&opened.uri)?;
        self.client.note_edit(path.clone());
        self.projects.set_document(Document::new(opened.uri, path, opened.version, opened.text));
        Some(())
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<()> {
        let path = uri::to_path(&params.text_document.text_document_identifier.uri)?;
        let changed =
            self.projects.document(&path)?.changed(params.text_document.version, params.content_changes);
        self.client.note_edit(path);
        self.projects.set_document(changed);
        Some(())
    }

    fn change_folders(&mut self, params: DidChangeWorkspaceFoldersParams) {
        for folder in params.event.removed.iter().filter_map(|folder| uri::to_path(&folder.uri)) {
            self.projects.remove_folder(&folder);
        }
        for folder in params.event.added.iter().filter_map(|folder| uri::to_path(&folder.uri)) {
            self.projects.add_folder(folder);
        }
    }

    fn reload(&mut self, paths: Vec<PathBuf>) {
        self.projects.reload(&paths);
        self.has_news = true;
    }
}

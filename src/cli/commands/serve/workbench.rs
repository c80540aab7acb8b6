//! The answer to each address. None of them names a file.

use std::path::PathBuf;

use serde_json::json;

use super::http::{Request, Response, Status};
use super::project::Project;
use super::query::Query;
use super::view::View;
use super::{changes, question};
use crate::analyze::Analyzer;
use crate::report::site::{Site, document};

/// Two tabs side by side do not undo each other's work.
const MOST_SITES: usize = 2;

pub struct Workbench {
    project: Project,
    /// How often the files have changed.
    saves: u64,
    /// The latest last.
    sites: Vec<(View, Site)>,
}

impl Workbench {
    pub fn new(project: Project) -> Self {
        Self { project, saves: 0, sites: Vec::new() }
    }

    pub fn reload(&mut self, changed: &[PathBuf]) {
        self.saves += 1;
        self.project.reload(changed);
        if self.project.errors.is_empty() {
            self.sites.clear();
        }
    }

    pub fn answer(&mut self, request: &Request) -> Response {
        match request.path.as_str() {
            "/" => Response::html(document::workbench()),
            "/revision" => Response::json(&self.revision().into()),
            "/commit" => Response::json(&changes::last_commit(&self.project).into()),
            "/state" => self.state(&request.query),
            "/page" => self.page(&request.query),
            _ => Response::refusal(Status::NotFound, "There is nothing at this address."),
        }
    }

    /// It differs after each save, and after a restart.
    fn revision(&self) -> String {
        format!("{}.{}", std::process::id(), self.saves)
    }

    /// The `State` of `workbench.js`.
    fn state(&mut self, query: &Query) -> Response {
        let view = View::read(query, self.project.catalog());
        let mut state = json!({
            "revision": self.revision(),
            "errors": self.project.errors,
            "controls": view.controls(self.project.catalog()),
            "ignored": view.ignored,
        });
        let site = self.site(view);
        state["assumptions"] = site.assumptions.as_str().into();
        state["index"] = site.index().into();
        Response::json(&state)
    }

    fn page(&mut self, query: &Query) -> Response {
        let view = View::read(query, self.project.catalog());
        let page = match query.get("anchor").unwrap_or("overview") {
            "changes" => Some(changes::page(&self.project)),
            "ask" => Some(self.analyzed(&view, |analyzer| question::page(analyzer, query))),
            anchor => self.site(view).page(anchor).map(str::to_owned),
        };
        Response::json(&page.into())
    }

    fn site(&mut self, view: View) -> &Site {
        if let Some(position) = self.sites.iter().position(|(known, _)| *known == view) {
            return &self.sites[position].1;
        }
        if self.sites.len() == MOST_SITES {
            self.sites.remove(0);
        }
        let sources = self.project.last_good.as_ref().map(|snapshot| &snapshot.compilation);
        let site = self.analyzed(&view, |analyzer| Site::new(analyzer, sources));
        self.sites.push((view, site));
        &self.sites[self.sites.len() - 1].1
    }

    fn analyzed<T>(&self, view: &View, work: impl FnOnce(&Analyzer<'_>) -> T) -> T {
        let catalog = self.project.catalog().given(&view.given);
        work(&Analyzer::new(&catalog, view.conditions(&catalog)))
    }
}

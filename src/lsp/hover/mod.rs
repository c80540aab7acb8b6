//! What the cursor is on: an entry's true chance, a definition's preview, or a key's meaning.

mod definition;
mod odds;

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind, Position};

use super::client::Abilities;
use super::entry::Route;
use super::project::Project;
use super::schema;
use super::symbols::{self, Occurrence, Role, Symbol};
use super::text::{Span, touches, without_backticks};
use super::view::{View, underlined};
use crate::diagnostic::FileId;
use crate::model::Kind;
use crate::report::page::{Page, markdown, terminal};
use crate::tree::Step;

const FROM_EARLIER: &str = "These figures are from before the edit that is not finished.";
/// A hover's own titles should not be larger than the editor's text.
const TITLE_LEVEL: usize = 4;

pub fn hover(project: &Project, file: FileId, position: Position, abilities: Abilities) -> Option<Hover> {
    let newest = project.views(file).next()?;
    let offset = newest.offset(position)?;
    let pointer = newest.pointer_at(offset)?;
    let name = symbols::occurrence_at(&newest, offset);

    let mut page = Page::default();
    if name.as_ref().is_none_or(|name| name.role != Role::Definition) {
        add_entry(&mut page, project, file, position);
    }
    let is_in_an_entry = !page.0.is_empty();
    match &name {
        Some(Occurrence { symbol, .. }) if symbol.kind == Kind::Item && is_in_an_entry => {
            definition::add_item_facts(&mut page, newest.checked.catalog(), &symbol.id);
        }
        Some(Occurrence { symbol, .. }) => add_definition(&mut page, project, symbol),
        None => add_key_or_owner(&mut page, project, &newest, &pointer, offset),
    }
    if page.0.is_empty() {
        return None;
    }
    let span = name.map(|name| newest.span(&name.place)).or_else(|| word_span(&newest, &pointer, offset));
    Some(Hover {
        contents: render(&page, abilities),
        range: span.and_then(|span| newest.range_of_span(&span)),
    })
}

/// From the newest state that has figures for it.
fn add_entry(page: &mut Page, project: &Project, file: FileId, position: Position) {
    for (age, view) in project.views(file).enumerate() {
        let Some(pointer) = view.offset(position).and_then(|offset| view.pointer_at(offset)) else { return };
        let Some(owner) = view.definition_around(&pointer) else { continue };
        let catalog = view.checked.catalog();
        let route = Route::new(catalog, owner.kind, owner.id, &pointer[owner.place.pointer.len()..]);
        let is_sound = |route: &Route<'_>| view.checked.is_sound(Kind::Table, route.table);
        if let Some(route) = route.filter(is_sound) {
            odds::add(page, catalog, &route);
            if age > 0 || !view.is_current() {
                page.note(FROM_EARLIER);
            }
            return;
        }
    }
}

fn add_definition(page: &mut Page, project: &Project, symbol: &Symbol) {
    let mut states = project.states().enumerate();
    if let Some((age, checked)) = states.find(|(_, checked)| checked.is_sound(symbol.kind, &symbol.id)) {
        definition::add(page, checked, symbol.kind, &symbol.id);
        if symbol.kind == Kind::Item && checked.compilation().losses > 0 {
            page.note("Tables that have errors are left out.");
        }
        if age > 0 {
            page.note(FROM_EARLIER);
        }
    }
}

/// On a key, its meaning. Outside entries, a value and the key `id` stand for their definition.
fn add_key_or_owner(page: &mut Page, project: &Project, view: &View<'_>, pointer: &[Step], offset: usize) {
    let keys = schema::keys_of(pointer);
    let is_on_a_key = view
        .parsed
        .member(pointer)
        .is_some_and(|member| !member.key_span.is_empty() && touches(&member.key_span, offset));
    let owner = view.definition_around(pointer);
    let is_on_its_id = owner.is_some_and(|owner| owner.place.child("id").pointer == pointer);
    if is_on_a_key && !is_on_its_id {
        let Some((key, outer)) = keys.split_last() else { return };
        let forms = schema::forms_at(outer);
        if let Some(meaning) = forms.iter().find_map(|form| schema::description(form.property(key)?)) {
            page.note(format!("{key}: {}", without_backticks(meaning)));
        }
    } else if let Some(owner) =
        owner.filter(|_| page.0.is_empty() && word_span(view, pointer, offset).is_some())
    {
        add_definition(page, project, &Symbol::new(owner.kind, owner.id));
    }
}

/// The key or the scalar at the offset.
fn word_span(view: &View<'_>, pointer: &[Step], offset: usize) -> Option<Span> {
    let member = view.parsed.member(pointer)?;
    let scalar = member.spot.members.is_empty().then(|| member.spot.written());
    let mut spans = scalar.into_iter().chain([member.key_span.clone()]);
    let span = spans.find(|span| !span.is_empty() && touches(span, offset))?;
    Some(underlined(&view.parsed.outline.text, span)).filter(|span| touches(span, offset))
}

fn render(page: &Page, abilities: Abilities) -> Contents {
    Contents::MarkupContent(if abilities.plain_hovers {
        MarkupContent { kind: MarkupKind::PlainText, value: terminal::render(page, false) }
    } else {
        MarkupContent { kind: MarkupKind::Markdown, value: markdown::render(page, TITLE_LEVEL) }
    })
}

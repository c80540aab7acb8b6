//! Renaming across files. It changes every use or none, and the result is compiled before it is offered.

use std::collections::BTreeMap;

use gen_lsp_types::{Position, PrepareRenamePlaceholder};

use super::checked::Checked;
use super::edits::{self, Changes, Replacement};
use super::project::Project;
use super::reword::{Rewording, Side, reword};
use super::stat_names::Path;
use super::symbols::{self, Occurrence, Role, Symbol};
use super::text::has_word;
use super::view::View;
use crate::diagnostic::{FileId, RuleId, Severity, Source};
use crate::model::catalog::{GOLD, XP};
use crate::model::{Id, Kind};
use crate::parse::Reader;
use crate::pipeline::Compilation;
use crate::rewrite;
use crate::tree::{Edit, Step, Value};

/// The error is the reason, for the user to read.
type Attempt<T> = Result<T, String>;
type ByFile = BTreeMap<FileId, Vec<Occurrence>>;

pub fn prepare(
    project: &Project,
    view: &View<'_>,
    position: Position,
) -> Attempt<Option<PrepareRenamePlaceholder>> {
    let Some(here) = name_at(view, position)? else { return Ok(None) };
    all_uses(project, view.checked, &here.symbol)?;
    let mut span = view.span(&here.place);
    let written = &view.parsed.outline.text[span.clone()];
    if written.len() > 2 && written.starts_with(['"', '\'']) {
        span = span.start + 1..span.end - 1;
    }
    let placeholder = here.symbol.name().to_string();
    Ok(view.range_of_span(&span).map(|range| PrepareRenamePlaceholder { range, placeholder }))
}

pub fn rename(project: &Project, view: &View<'_>, position: Position, new_name: &str) -> Attempt<Changes> {
    let symbol = name_at(view, position)?.ok_or("there is no id here to rename")?.symbol;
    let new_name = Id::new(new_name);
    let mut changes = Changes::default();
    if new_name == *symbol.name() {
        return Ok(changes);
    }
    let checked = view.checked;
    let uses = all_uses(project, checked, &symbol)?;
    check_free(checked, &symbol.renamed(&new_name))?;

    let mut inputs = checked.inputs().clone();
    for (&file, occurrences) in &uses {
        let view = project.view(checked, file);
        let tangled = || {
            let name = view.reader().source.name();
            format!(
                "{name} cannot be edited safely: an anchor may share the name, or a condition or formula cannot hold the new one"
            )
        };
        let replacements = rename_in(&view, occurrences, &new_name).ok_or_else(tangled)?;
        let edited = edits::apply(&view.parsed.outline.text, &replacements).ok_or_else(tangled)?;
        inputs.sources[file].bytes = edited.into_bytes();
        changes.add(&view, replacements);
    }
    check_result(checked.compilation(), &Compilation::new(inputs), &symbol, &new_name)?;
    Ok(changes)
}

fn name_at(view: &View<'_>, position: Position) -> Attempt<Option<Occurrence>> {
    if !view.is_current() {
        return Err("this file cannot be read as it is; fix its syntax first".into());
    }
    Ok(view.offset(position).and_then(|offset| symbols::occurrence_at(view, offset)))
}

/// Refuses unless every use is known, and in a file that can be edited.
fn all_uses(project: &Project, checked: &Checked, symbol: &Symbol) -> Attempt<ByFile> {
    let what = symbol.described();
    if is_built_in(symbol) {
        return Err(format!("{what} is built in, and cannot be renamed"));
    }
    if let Some(file) = unread_use(project, checked, symbol.name()) {
        return Err(format!(
            "{what} may be used in a part of {file} that was not read; settle its findings first"
        ));
    }
    let mut uses = ByFile::new();
    for occurrence in symbols::occurrences_of(checked, symbol) {
        uses.entry(occurrence.place.file).or_default().push(occurrence);
    }
    for &file in uses.keys() {
        let view = project.view(checked, file);
        let is_read_only =
            std::fs::metadata(checked.path(file)).is_ok_and(|found| found.permissions().readonly());
        let obstacle = match view.text_format() {
            None => "lootc renames only in YAML, TOML and JSON",
            _ if is_read_only => "that file is read-only",
            _ if !view.is_current() => "that file has a syntax error",
            _ => continue,
        };
        return Err(format!("{what} is also in {}, and {obstacle}", view.reader().source.name()));
    }
    Ok(uses)
}

fn is_built_in(symbol: &Symbol) -> bool {
    symbol.kind == Kind::Item && [GOLD, XP].contains(&symbol.id.as_str())
}

/// The name of a file that has the word where its meaning is not known.
fn unread_use(project: &Project, checked: &Checked, name: &str) -> Option<String> {
    if let Some((document, _)) =
        project.half_typed().find(|(document, _)| has_word(document.text().text, name))
    {
        return Some(Source::name_of(document.path.strip_prefix(&project.root).unwrap_or(&document.path)));
    }
    let compilation = checked.compilation();
    for (severity, finding) in &compilation.findings {
        let is_unread = matches!(finding.rule, RuleId::Syntax | RuleId::Schema | RuleId::DuplicateKey)
            || compilation.content.misread.contains(&finding.place.file);
        let is_passed_over = matches!(
            finding.rule,
            RuleId::SkippedFile | RuleId::SkippedSheet | RuleId::UnknownColumn | RuleId::UnreadOdds
        );
        if !(is_passed_over || (is_unread && *severity == Severity::Error)) {
            continue;
        }
        let view = project.view(checked, finding.place.file);
        let mut is_used = false;
        match definition_around(view.values(), &finding.place.pointer) {
            Some(definition) => definition.each_name(&mut |text| is_used |= has_word(text, name)),
            // A file that is skipped for its name alone was never opened.
            None if view.parsed.outline.text.is_empty() => {
                let on_disk = std::fs::read(checked.path(finding.place.file)).unwrap_or_default();
                is_used = has_word(&String::from_utf8_lossy(&on_disk), name);
            }
            None => is_used = has_word(&view.parsed.outline.text, name),
        }
        if is_used {
            return Some(view.reader().source.name());
        }
    }
    None
}

fn definition_around<'v>(values: &'v Value, pointer: &[Step]) -> Option<&'v Value> {
    match pointer {
        [_, Step::Key(section), _, ..] if Kind::of_section(section).is_some() => values.at(&pointer[..3]),
        _ => None,
    }
}

fn check_free(checked: &Checked, renamed: &Symbol) -> Attempt<()> {
    if renamed.name().trim().is_empty() {
        return Err("a name cannot be empty".into());
    }
    let is_taken = |occurrence: &Occurrence| {
        // Until some item is declared, a use is all that makes one.
        let is_an_item = renamed.kind == Kind::Item && checked.catalog().items.contains_key(&renamed.id);
        occurrence.role == Role::Definition || is_an_item
    };
    let has_a_namesake = symbols::occurrences_of(checked, renamed).iter().any(is_taken);
    if has_a_namesake || is_built_in(renamed) {
        return Err(format!("{} already exists", renamed.described()));
    }
    Ok(())
}

fn rename_in(view: &View<'_>, occurrences: &[Occurrence], new_name: &str) -> Option<Vec<Replacement>> {
    let is_written = |occurrence: &&Occurrence| view.values().at(&occurrence.place.pointer).is_some();
    let (written, implied): (Vec<_>, Vec<_>) = occurrences.iter().partition(is_written);
    let mut by_value = BTreeMap::<_, Vec<_>>::new();
    for occurrence in written {
        let is_key = Side::of(&occurrence.place) == Side::Key;
        by_value.entry((&occurrence.place.pointer, is_key)).or_default().push(occurrence);
    }
    let rewordings = by_value.values().map(|together| rewording(view, together, new_name));
    let replacements = reword(view, &rewordings.collect::<Option<Vec<_>>>()?)?;
    if implied.is_empty() {
        return Some(replacements);
    }

    // A file that is one definition, and is named after it, gains an `id`.
    let set_id = |occurrence: &&Occurrence| {
        let (_, definition) = occurrence.place.pointer.split_last()?;
        let edit = Edit::set(definition.to_vec(), "id", Value::text(new_name));
        (occurrence.role == Role::Definition).then_some(edit)
    };
    let set_ids: Vec<_> = implied.iter().map(set_id).collect::<Option<_>>()?;
    let text = &view.parsed.outline.text;
    let reader = view.reader();
    let reworded = Source::new(&reader.source.path, edits::apply(text, &replacements)?);
    let named = rewrite::apply(Reader { source: &reworded, ..reader }, &set_ids).ok()?;
    Some(edits::between(text, &named.text().0))
}

/// For the occurrences in one key or value.
fn rewording(view: &View<'_>, together: &[&Occurrence], new_name: &str) -> Option<Rewording> {
    let places: Vec<_> = together.iter().map(|occurrence| &occurrence.place).collect();
    let mut rewording = Rewording::new(view, &places, new_name)?;
    if matches!(together[0].role, Role::InPath(_)) {
        // The new name may need brackets there.
        let mut path = Path::parse(view.values().at(&places[0].pointer)?.as_text()?)?;
        for occurrence in together {
            if let Role::InPath(step) = occurrence.role {
                path.rename(step, occurrence.symbol.name(), new_name);
            }
        }
        if Path::parse(&rewording.text).is_none_or(|as_typed| as_typed.steps != path.steps) {
            rewording.text = path.spell();
        }
    }
    Some(rewording)
}

/// A name can matter beyond the places that spell it out.
fn check_result(before: &Compilation, after: &Compilation, symbol: &Symbol, new_name: &Id) -> Attempt<()> {
    let errors = |compilation: &Compilation| -> Vec<String> {
        let errors = compilation.findings.iter().filter(|(severity, _)| *severity == Severity::Error);
        errors.map(|(_, finding)| finding.message.clone()).collect()
    };
    let known = errors(before);
    let found = errors(after);
    if let Some(added) = found.iter().find(|error| found.len() > known.len() && !known.contains(error)) {
        return Err(format!("that name would be an error: {added}"));
    }
    if before.catalog.default_profile() != after.catalog.default_profile() && !before.has_errors() {
        return Err("that would change which profile is the default".into());
    }
    for (id, patch) in &before.catalog.patches {
        let later = after.catalog.patches.get(id);
        let applies_alike = |later: &[Id]| patch.tables.contains(&symbol.id) == later.contains(new_name);
        if symbol.kind == Kind::Table && later.is_some_and(|later| !applies_alike(&later.tables)) {
            return Err(format!(
                "that would change which tables match the patterns of {}",
                Kind::Patch.named(id)
            ));
        }
    }
    Ok(())
}

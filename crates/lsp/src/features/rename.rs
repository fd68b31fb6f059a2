//! Changing a name everywhere. Each program is then analysed with the new texts, and the change is
//! refused unless every name still means what it did, and no error has been added.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use driver::analysis::{Home, Unsaved};
use lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use pascal_syntax::words;
use rustc_hash::{FxHashMap, FxHashSet};
use source::index::{Category, Relation};
use source::{Diagnostic, Severity, Span};

use super::Asking;
use super::family::{Breadth, family, is_implied, macro_at, named_at};
use super::references::{self, Place, Quarry, files_with};
use super::strays::Strays;
use crate::lines::{Lines, Storage, mentions};
use crate::transport::Failure;
use crate::view::View;

/// The members that `for..in` calls without naming them.
const ENUMERATING: [&str; 3] = ["GetEnumerator", "MoveNext", "Current"];

pub fn prepare(
    asking: &mut Asking,
    params: TextDocumentPositionParams,
) -> Result<Option<Range>, Failure> {
    let Some((view, place)) = asking.workspace.focus_at(&params) else { return Ok(None) };
    let names = named_at(&view, place);
    let Some(&name) = names.first() else { return Ok(None) };
    let word = view.text(name.span);
    if is_implied(&view, name)
        || name.declaration.is_none()
        || word.eq_ignore_ascii_case("inherited")
    {
        return Err(format!("`{word}` is part of the language").into());
    }
    check_declarations(
        &view,
        &family(&view, names.iter().map(|it| it.declaration), Breadth::Overriding),
    )?;
    Ok(Some(view.range(name.span)))
}

fn check_declarations(view: &View, declarations: &FxHashSet<Span>) -> Result<(), String> {
    let analysis = view.analysis;
    let objection = |&name: &Span| {
        let objection = match analysis.declared(name).map(|it| it.category) {
            _ if analysis.is_library(name.file) => "is declared in the library",
            Some(Category::Module) => "must have the name of its file",
            Some(Category::Operator) => "is an operator",
            _ if macro_at(view, name).is_some() => "is a macro",
            _ if analysis.is_linked(name) => "is known to the linker by this name",
            _ => return None,
        };
        Some(format!("`{}` {objection} ({})", view.text(name), position(view, name)))
    };
    declarations.iter().filter_map(objection).min().map_or(Ok(()), Err)
}

/// Like `shop.pas:12`.
fn position(view: &View, span: Span) -> String {
    let path = view.analysis.path(span.file);
    format!(
        "{}:{}",
        path.file_name().unwrap_or_default().display(),
        view.range(span).start.line + 1
    )
}

pub fn rename(asking: &mut Asking, params: RenameParams) -> Result<WorkspaceEdit, Failure> {
    let (at, new) = (&params.text_document_position_params, params.new_name.trim());
    check_name(new)?;
    let nothing = || Failure::from(String::from("there is no known name here"));
    prepare(asking, at.clone())?.ok_or_else(nothing)?;
    let (mut quarry, home) =
        references::start(asking, at, Breadth::Overriding).ok_or_else(nothing)?;
    let (mut change, mut meanings) =
        (Change { new, places: BTreeSet::new() }, FxHashMap::<Home, _>::default());
    let words = [quarry.word.clone(), new.trim_start_matches('&').into()];
    quarry.pursue(asking, home, |quarry, home, view, declarations| {
        check_declarations(view, declarations)?;
        check_enumerating(view, declarations, &words)?;
        change
            .places
            .extend(places(quarry, view, declarations)?.into_iter().map(|it| Place::of(view, it)));
        meanings.insert(home.clone(), Meanings::of(view, &words));
        Ok(())
    })?;
    let (texts, changes) = change.apply(asking);
    for (home, before) in meanings {
        asking.heed_cancellation()?;
        let view = asking.workspace.imagine(&home, &texts);
        before
            .compare(&Meanings::of(&view, &words), &change)
            .map_err(|it| format!("with the name `{new}`, {it}"))?;
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

fn check_name(name: &str) -> Result<(), String> {
    match words::is_identifier(name.strip_prefix('&').unwrap_or(name).as_bytes()) {
        false => Err(format!("`{name}` is not a name")),
        true if words::reserved().any(|it| it.eq_ignore_ascii_case(name)) => {
            Err(format!("`{name}` is a reserved word"))
        }
        true => Ok(()),
    }
}

fn check_enumerating(
    view: &View,
    declarations: &FxHashSet<Span>,
    words: &[Vec<u8>; 2],
) -> Result<(), String> {
    let is_member = |&it: &Span| {
        view.analysis
            .declared(it)
            .is_some_and(|it| matches!(it.category, Category::Method | Category::Property))
    };
    let is_new = |name: &&&str| {
        !words[0].eq_ignore_ascii_case(name.as_bytes())
            && words[1].eq_ignore_ascii_case(name.as_bytes())
    };
    let called = ENUMERATING.iter().find(is_new).filter(|_| declarations.iter().any(is_member));
    called.map_or(Ok(()), |name| Err(format!("`for..in` would call a member named `{name}`")))
}

/// All that is to be changed in one program.
fn places(
    quarry: &Quarry,
    view: &View,
    declarations: &FxHashSet<Span>,
) -> Result<Vec<Span>, String> {
    let (strays, mut found) = (Strays { view, word: &quarry.word, declarations }, Vec::new());
    let is_fault =
        |it: &Diagnostic| it.is_error() || it.severity() == Severity::Hint && it.number().is_none();
    let has_errors = view.analysis.diagnostics().iter().any(is_fault);
    let doubt = |span| {
        let (word, place) = (view.text(span), position(view, span));
        format!(
            "the compiler does not know what `{word}` means at {place}, so it cannot tell whether to change that"
        )
    };
    for file in files_with(view, &quarry.word, declarations)
        .into_iter()
        .filter(|&it| !view.analysis.is_library(it))
    {
        found.extend(quarry.occurrences_in(view, declarations, file).iter().map(|it| it.span));
        found.extend(strays.in_file(file, has_errors).map_err(doubt)?);
    }
    Ok(found)
}

struct Change<'a> {
    new: &'a str,
    places: BTreeSet<Place>,
}

impl Change<'_> {
    /// The texts that it gives, and the edits that lead to them.
    fn apply(&self, asking: &Asking) -> (Unsaved, HashMap<lsp_types::Uri, Vec<TextEdit>>) {
        let (documents, mut edits) = (&asking.workspace.documents, HashMap::new());
        let (mut texts, places) = (documents.unsaved(), Vec::from_iter(&self.places));
        for own in places.chunk_by(|a, b| a.path == b.path) {
            let path = &own[0].path;
            let old = documents.read(path);
            let lines = Lines::new(
                &old,
                documents.get(path).map_or_else(|| Storage::of(&old), |it| it.storage),
            );
            let edit = |it: &&Place| TextEdit {
                range: lines.range(it.start, it.end),
                new_text: self.new.into(),
            };
            edits.insert(asking.workspace.uri(path), own.iter().map(edit).collect());
            let (starts, ends) =
                (own.iter().map(|it| it.end as usize), own.iter().map(|it| it.start as usize));
            let kept = [0].into_iter().chain(starts).zip(ends.chain([old.len()]));
            let kept: Vec<_> =
                kept.map(|(start, end)| old.get(start..end).unwrap_or_default()).collect();
            texts.set(path, kept.join(self.new.as_bytes()).into());
        }
        (texts, edits)
    }

    /// Where a text starts afterwards.
    fn moved(&self, (path, start): &Start) -> Start {
        let bound = |start| Place { path: path.clone(), start, end: 0 };
        let earlier = self.places.range(bound(0)..bound(*start));
        (
            path.clone(),
            earlier.fold(*start, |at, it| at + self.new.len() as u32 - (it.end - it.start)),
        )
    }
}

type Start = (Arc<Path>, u32);

/// What a change of a name might upset in one program. Each entry has a text that tells of it.
struct Meanings {
    /// A name and its declaration.
    names: BTreeMap<(Start, Start), String>,
    /// The same for what is tied by name without being named: an override, or `inherited` alone.
    ties: BTreeMap<(Start, Start), String>,
    errors: BTreeMap<Start, String>,
}

impl Meanings {
    fn of(view: &View, words: &[Vec<u8>; 2]) -> Meanings {
        let (analysis, start) = (view.analysis, |it: Span| (view.analysis.path(it.file), it.start));
        let entry = |from: Span, to: Span| {
            ((start(from), start(to)), format!("`{}` at {}", view.text(from), position(view, from)))
        };
        let is_either =
            |span: Span| words.iter().any(|it| it.eq_ignore_ascii_case(view.word(span)));
        let has_either = |file| words.iter().any(|word| mentions(analysis.text(file), word));
        let files =
            analysis.files().iter().filter(|&&it| !analysis.is_library(it) && has_either(it));
        let all: Vec<_> = files.flat_map(|&it| analysis.occurrences(analysis.whole(it))).collect();
        let inherited =
            all.iter().filter(|it| view.word(it.span).eq_ignore_ascii_case(b"inherited"));
        let overrides = analysis
            .kinships()
            .filter(|it| it.relation == Relation::Overrides && is_either(it.later));
        let errors = analysis.diagnostics().into_iter().filter(Diagnostic::is_error);
        Meanings {
            names: all
                .iter()
                .filter(|it| is_either(it.span))
                .map(|it| entry(it.span, it.declaration))
                .collect(),
            ties: inherited
                .map(|it| entry(it.span, it.declaration))
                .chain(overrides.map(|it| entry(it.later, it.earlier)))
                .collect(),
            errors: errors
                .map(|it| {
                    (
                        start(it.span),
                        format!("{} would have an error: {}", position(view, it.span), it.message),
                    )
                })
                .collect(),
        }
    }

    fn compare(&self, after: &Meanings, change: &Change) -> Result<(), String> {
        let moved = |all: &BTreeMap<(Start, Start), String>| -> BTreeMap<_, _> {
            all.iter()
                .map(|((from, to), text)| ((change.moved(from), change.moved(to)), text.clone()))
                .collect()
        };
        let known: BTreeSet<_> = self.errors.keys().map(|it| change.moved(it)).collect();
        if let Some((_, error)) = after.errors.iter().find(|it| !known.contains(it.0)) {
            return Err(error.clone());
        }
        let (names, ties) = (moved(&self.names), moved(&self.ties));
        let pairs = [(&names, &after.names), (&ties, &after.ties), (&after.ties, &ties)];
        let mut lost = pairs
            .into_iter()
            .flat_map(|(one, other)| one.iter().filter(|it| !other.contains_key(it.0)));
        lost.next().map_or(Ok(()), |(_, name)| Err(format!("{name} would mean something else")))
    }
}

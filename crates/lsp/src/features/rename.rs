//! Changing a name everywhere. Each program is then analysed with the new texts, and the change is
//! refused unless every name still means what it did, and no error has been added.

use std::collections::{BTreeSet, HashMap};

use driver::analysis::{Home, Kind, Unsaved, is_doubt};
use lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use pascal_syntax::words::{self, Piece};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use source::index::Category;

use super::Asking;
use super::family::{Breadth, family, is_implied, macro_at, named_at};
use super::meanings::{Meanings, Start};
use super::search::{self, Place, Quarry, files_with};
use super::strays::{Strays, Target};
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
            Some(Category::Module)
                if name.start == name.end || analysis.kind(name.file) != Some(Kind::Python) =>
            {
                "must have the name of its file"
            }
            Some(Category::Operator) => "is an operator",
            _ if macro_at(view, name).is_some() => "is a macro",
            _ if analysis.is_linked(name) => "is known to the linker by this name",
            _ => return None,
        };
        Some(format!("`{}` {objection} ({})", view.text(name), view.position(name)))
    };
    declarations.iter().filter_map(objection).min().map_or(Ok(()), Err)
}

pub fn rename(asking: &mut Asking, params: RenameParams) -> Result<WorkspaceEdit, Failure> {
    let (at, new) = (&params.text_document_position_params, params.new_name.trim());
    let nothing = || Failure::from(String::from("there is no known name here"));
    asking.workspace.notice_disk();
    prepare(asking, at.clone())?.ok_or_else(nothing)?;
    let (mut quarry, home) = search::start(asking, at, Breadth::Overriding).ok_or_else(nothing)?;
    quarry.other_word = new.trim_start_matches('&').into();
    let words = [quarry.word.clone(), quarry.other_word.clone()];
    let (mut findings, mut meanings) = (Findings::default(), FxHashMap::<Home, _>::default());
    quarry.pursue(asking, home, |quarry, home, view, declarations| {
        if home.is_stray() {
            return Ok(findings.add_stray(quarry, home, view)?);
        }
        check_declarations(view, declarations)?;
        declarations.iter().try_for_each(|&it| check_name(view, it, new))?;
        meanings.insert(home.clone(), Meanings::of(view, &words));
        Ok(findings.add(quarry, view, declarations)?)
    })?;
    findings.check_twins(asking, &quarry.word)?;
    let change = Change { new, places: findings.places };
    let (texts, changes) = change.apply(asking);
    for (home, before) in meanings {
        asking.heed_cancellation()?;
        let after = Meanings::of(&asking.workspace.imagine(&home, &texts), &words);
        before
            .compare(&after, |it| change.moved(it))
            .map_err(|it| format!("with the name `{new}`, {it}"))?;
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

/// What no error would tell of: the languages call some members without naming them.
fn check_name(view: &View, declaration: Span, new: &str) -> Result<(), String> {
    let (old, is_python) =
        (view.text(declaration), view.analysis.kind(declaration.file) == Some(Kind::Python));
    let is_member = view
        .analysis
        .declared(declaration)
        .is_some_and(|it| matches!(it.category, Category::Method | Category::Property));
    let plain = new.strip_prefix('&').filter(|_| !is_python).unwrap_or(new);
    let is_name = match is_python {
        true => {
            !new.is_empty()
                && !new.starts_with(char::is_numeric)
                && new.chars().all(|it| it.is_alphanumeric() || it == '_')
        }
        false => words::is_identifier(plain.as_bytes()),
    };
    let is_special = |name: &str| is_python && name.starts_with("__") && name.ends_with("__");
    Err(match () {
        _ if !is_name => format!("`{new}` is not a name"),
        _ if !is_python && words::is_reserved(new) => {
            format!("`{new}` is a reserved word")
        }
        _ if is_special(new) || is_special(&old) => {
            "Python calls a special method without naming it".into()
        }
        _ if is_member
            && !old.eq_ignore_ascii_case(plain)
            && ENUMERATING.iter().any(|it| it.eq_ignore_ascii_case(plain)) =>
        {
            format!("`for..in` would call a member named `{plain}`")
        }
        _ => return Ok(()),
    })
}

/// What the programs so far have shown.
#[derive(Default)]
struct Findings {
    places: BTreeSet<Place>,
    /// Something else has the name too.
    has_namesake: bool,
    /// The words without a meaning in the files that change, some of which may be units.
    strays: FxHashSet<String>,
    /// The modules that were checked.
    modules: FxHashSet<String>,
}

fn doubt(view: &View, span: Span) -> String {
    let (word, place) = (view.text(span), view.position(span));
    format!(
        "the compiler does not know what `{word}` means at {place}, so it cannot tell whether to change that"
    )
}

impl Findings {
    fn add(
        &mut self,
        quarry: &Quarry,
        view: &View,
        declarations: &FxHashSet<Span>,
    ) -> Result<(), String> {
        let (analysis, target) = (view.analysis, Target::new(view, &quarry.word, declarations));
        let has_errors = analysis.diagnostics().iter().any(|it| it.is_error() || is_doubt(it));
        for file in files_with(view, &quarry.word, declarations)
            .into_iter()
            .filter(|&it| !analysis.is_library(it))
        {
            let (strays, known) = (
                Strays::of(view, file, has_errors),
                quarry.occurrences_in(view, declarations, file),
            );
            let guessed = strays.meaning(&target).map_err(|it| doubt(view, it))?;
            self.places.extend(
                known.iter().map(|it| it.span).chain(guessed).map(|it| Place::of(view, it)),
            );
            if known.iter().any(|it| it.declaration.file != file) {
                self.strays.extend(strays.words());
            }
        }
        self.has_namesake |= !target.is_unique();
        self.modules.extend(analysis.files().iter().flat_map(|&it| analysis.modules_of(it)));
        Ok(())
    }

    /// An include file that only other defines take in.
    fn add_stray(&mut self, quarry: &Quarry, home: &Home, view: &View) -> Result<(), String> {
        for file in view.analysis.files_at(&home.top) {
            let text = view.analysis.text(file);
            let named = words::tokens(text).filter(|it| {
                it.0 == Piece::Word && text[it.1.clone()].eq_ignore_ascii_case(&quarry.word)
            });
            for span in
                named.map(|it| Span { file, start: it.1.start as u32, end: it.1.end as u32 })
            {
                if self.has_namesake {
                    return Err(doubt(view, span));
                }
                self.places.insert(Place::of(view, span));
            }
        }
        Ok(())
    }

    /// Under other defines, another unit may be what declares the name.
    fn check_twins(&self, asking: &mut Asking, word: &[u8]) -> Result<(), String> {
        let files = asking.workspace.survey().files().to_vec();
        let is_twin = |path: &&std::path::PathBuf| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let text = (self.strays.contains(&stem) && !self.modules.contains(&stem))
                .then(|| asking.workspace.documents.read(path));
            text.is_some_and(|text| {
                words::tokens(&text).any(|it| text[it.1].eq_ignore_ascii_case(word))
            })
        };
        let twin = files.iter().find(is_twin).and_then(|it| it.file_name());
        twin.map_or(Ok(()), |it| {
            Err(format!("{} has the name too, and is used under other defines", it.display()))
        })
    }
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
            let lines = documents.lines(path, &old);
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

//! What is shown under the pointer.

use driver::analysis::{Kind, Lead, Meaning};
use lsp_types::{Hover, MarkupContent, MarkupKind};
use source::Span;

use super::cursor::Cursor;
use super::family::{is_implied, macro_at, main_declaration, named_at};
use super::wording;
use crate::view::View;

pub fn hover(view: &View, place: Span) -> Option<Hover> {
    let name = *named_at(view, place).first()?;
    let (word, analysis) = (view.text(name.span), view.analysis);
    let value = if is_implied(view, name) {
        let meanings =
            analysis.meanings(name.span, &Lead::Nothing, &word, false).unwrap_or_default();
        let ty = meanings.first().and_then(|it| it.ty.as_ref()).map(|ty| format!(": {ty}"));
        let code = format!("{word}{}", ty.unwrap_or_default());
        let comment =
            wording::comment(view, analysis.builtin(view.word(name.span))).unwrap_or_default();
        format!("{}\n\n{}", fenced("pascal", &code), escaped(&comment))
    } else if name.declaration.is_none() {
        fenced("python", &word) + "\n\nBuilt into the compiler."
    } else {
        describe(view, macro_at(view, name.declaration).map_or(name.declaration, |it| it.name))?
            + &in_instance(view, name.span).unwrap_or_default()
    };
    let contents = MarkupContent { kind: MarkupKind::Markdown, value }.into();
    Some(Hover { contents, range: Some(view.range(name.span)) })
}

/// What a generic's member is for the type arguments at this place.
fn in_instance(view: &View, name: Span) -> Option<String> {
    let is_pascal = view.analysis.kind(name.file) != Some(Kind::Python);
    let cursor = is_pascal.then(|| Cursor::at(view, Span { start: name.end, ..name }))??;
    let (index, place) = (cursor.tokens.len().checked_sub(1)?, Span { end: name.start, ..name });
    let meanings = cursor
        .with_lead(index, |lead| view.analysis.meanings(place, lead, cursor.text(index), false))?;
    let [Meaning { spelling, ty, parameters, result, is_of_instance: true, .. }] = &meanings[..]
    else {
        return None;
    };
    let parameters = parameters.iter().flatten().map(|it| &*it.1).collect::<Vec<_>>().join("; ");
    let text = match (ty, result) {
        _ if !cursor.is_member(index) => return None,
        (Some(ty), _) => format!("{spelling}: {ty}"),
        (None, Some(result)) => format!("{spelling}({parameters}): {result}"),
        (None, None) => format!("{spelling}({parameters})"),
    };
    Some(format!("\n\nHere:\n{}", fenced("pascal", &text)))
}

fn describe(view: &View, name: Span) -> Option<String> {
    let declared = view.analysis.declared(main_declaration(view, name))?;
    let code = wording::declaration(view, &declared, &wording::owners(view, &declared));
    let is_python = view.analysis.kind(declared.name.file) == Some(Kind::Python);
    Some(
        format!(
            "{}\n\n{}",
            fenced(if is_python { "python" } else { "pascal" }, &code),
            remarks(view, name)?
        )
        .trim_end()
        .into(),
    )
}

/// A declaration's comment, and the file that has it.
pub fn remarks(view: &View, name: Span) -> Option<String> {
    let declared = view.analysis.declared(main_declaration(view, name))?;
    let is_local =
        view.analysis.declared(declared.parent).is_some_and(|it| it.category.is_routine());
    let path = view.analysis.path(declared.name.file);
    let origin = path
        .file_name()
        .filter(|_| !is_local)
        .map(|it| format!("*{}*", escaped(&it.to_string_lossy())));
    let comment = wording::comment(view, name).map(|it| escaped(&it));
    Some(comment.into_iter().chain(origin).collect::<Vec<_>>().join("\n\n"))
}

fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{code}\n{fence}")
}

/// A comment is text, whatever it may look like.
fn escaped(text: &str) -> String {
    let escape = |it: char| "\\`*[]<>#|~".contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(escape).collect()
}

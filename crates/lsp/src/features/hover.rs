//! What is shown under the pointer.

use driver::analysis::{Kind, Lead};
use lsp_types::{Hover, MarkupContent, MarkupKind};
use source::Span;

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
        markdown("pascal", &code, wording::comment(view, analysis.builtin(view.word(name.span))))
    } else if name.declaration.is_none() {
        markdown("python", &word, Some("Built into the compiler.".into()))
    } else {
        describe(view, macro_at(view, name.declaration).map_or(name.declaration, |it| it.name))?
    };
    let contents = MarkupContent { kind: MarkupKind::Markdown, value }.into();
    Some(Hover { contents, range: Some(view.range(name.span)) })
}

/// A declaration, its comment, and the file that has it.
pub fn describe(view: &View, name: Span) -> Option<String> {
    let declared = view.analysis.declared(main_declaration(view, name))?;
    let (file, code) = (
        declared.name.file,
        wording::declaration(view, &declared, &wording::owners(view, &declared)),
    );
    let language = if view.analysis.kind(file) == Some(Kind::Python) { "python" } else { "pascal" };
    let text = markdown(language, &code, wording::comment(view, name));
    let is_local =
        view.analysis.declared(declared.parent).is_some_and(|it| it.category.is_routine());
    let origin = view.analysis.path(file).file_name().map(|it| escaped(&it.to_string_lossy()));
    Some(
        origin
            .filter(|_| !is_local)
            .into_iter()
            .fold(text, |text, origin| format!("{text}\n\n*{origin}*")),
    )
}

fn markdown(language: &str, code: &str, comment: Option<String>) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    let comment = comment.map(|it| format!("\n\n{}", escaped(&it))).unwrap_or_default();
    format!("{fence}{language}\n{code}\n{fence}{comment}")
}

/// A comment is text, whatever it may look like.
fn escaped(text: &str) -> String {
    let escape = |it: char| "\\`*[]<>#|~".contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(escape).collect()
}

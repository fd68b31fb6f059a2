//! Semantic tokens: each name in the colour of what it means, and inactive text in that of a comment.

use lsp_types::{Position, Range, TextDocumentIdentifier};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use source::Span;
use source::index::{Category, Occurrence};

use super::Asking;
use super::family::is_implied;
use crate::reports::trimmed;
use crate::transport::Failure;
use crate::view::View;

/// The last is for inactive text.
const TYPES: [(&str, &[Category]); 16] = [
    ("namespace", &[Category::Module]),
    ("type", &[Category::Type]),
    ("class", &[Category::Class]),
    ("enum", &[Category::Enumeration]),
    ("interface", &[Category::Interface]),
    ("struct", &[Category::Record]),
    ("typeParameter", &[Category::TypeParameter]),
    ("parameter", &[Category::Parameter]),
    ("variable", &[Category::Variable, Category::Constant]),
    ("property", &[Category::Property, Category::Field]),
    ("enumMember", &[Category::Item]),
    ("function", &[Category::Routine, Category::Operator]),
    ("method", &[Category::Method, Category::Constructor]),
    ("label", &[Category::Label]),
    ("macro", &[Category::Macro]),
    ("comment", &[]),
];
const MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

pub fn legend() -> Value {
    json!({"tokenTypes": TYPES.map(|row| row.0), "tokenModifiers": MODIFIERS})
}

/// Those of both requests.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    range: Option<Range>,
}

#[derive(Serialize)]
pub struct Tokens {
    data: Vec<u32>,
}

/// It lies on one line.
struct Token {
    span: Span,
    kind: usize,
    modifiers: [bool; MODIFIERS.len()],
}

pub fn tokens(asking: &mut Asking, params: Params) -> Result<Option<Tokens>, Failure> {
    let Some((view, file)) = asking.workspace.focus(&params.text_document.uri) else {
        return Ok(None);
    };
    let within = params.range.map_or(view.analysis.whole(file), |range| view.span(file, range));
    let names = view.analysis.occurrences(within).into_iter().filter_map(|it| name(&view, it));
    let inactive = view.analysis.inactive(file).into_iter().flat_map(|it| inactive(&view, it));
    let mut all: Vec<_> = names
        .chain(inactive.filter(|it| it.span.end > within.start && it.span.start < within.end))
        .collect();
    all.sort_by_key(|it| it.span.start);
    all.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    let (mut data, mut last) = (Vec::new(), Position::default());
    for Token { span, kind, modifiers } in all {
        let Range { start, end } = view.range(span);
        let column = start.character - if start.line == last.line { last.character } else { 0 };
        let bits = modifiers.iter().rev().fold(0, |bits, &it| bits << 1 | u32::from(it));
        if start.line == end.line && start != end {
            data.extend([
                start.line - last.line,
                column,
                end.character - start.character,
                kind as u32,
                bits,
            ]);
            last = start;
        }
    }
    Ok(Some(Tokens { data }))
}

fn name(view: &View, it: Occurrence) -> Option<Token> {
    let category = match is_implied(view, it) {
        true => Category::Variable,
        false if view.word(it.span).eq_ignore_ascii_case(b"inherited") => return None,
        false => view.analysis.declared(it.declaration)?.category,
    };
    let modifiers = [
        it.span == it.declaration,
        category == Category::Constant,
        view.analysis.is_library(it.declaration.file),
    ];
    Some(Token {
        span: it.span,
        kind: TYPES.iter().position(|row| row.1.contains(&category))?,
        modifiers,
    })
}

fn inactive(view: &View, whole: Span) -> Vec<Token> {
    let lines = whole.split(view.analysis.quote(whole), b"\r\n");
    let token = |span| Token { span, kind: TYPES.len() - 1, modifiers: Default::default() };
    lines.filter_map(|it| trimmed(view, it)).map(token).collect()
}

//! A declaration and its comment, as text to show.

use std::ops::Range;

use pascal_syntax::words::{self, Piece};
use source::Span;
use source::index::{Category, Declared, Wording};

use super::family::{completion_of, main_declaration};
use crate::view::View;

/// A table of constants may have thousands.
const MOST_LINES: usize = 24;
const MOST_BYTES: u32 = 4000;

/// The names of the types that it stands in, each with a dot.
pub fn owners(view: &View, declared: &Declared) -> String {
    let outer = std::iter::successors(view.analysis.declared(declared.parent), |it| {
        view.analysis.declared(it.parent)
    });
    let types =
        outer.take_while(|it| it.category.is_type() && declared.category != Category::Parameter);
    types.fold(String::new(), |inner, it| format!("{}.{inner}", view.text(it.name)))
}

/// As the source has it. With `owners`, a member is named in full.
pub fn declaration(view: &View, declared: &Declared, owners: &str) -> String {
    let quote = |span: Span| {
        view.text(Span { end: span.end.min(span.start.saturating_add(MOST_BYTES)), ..span })
    };
    let (keyword, name) = (keyword(declared.category), declared.name);
    let text = match declared.wording {
        Wording::Made(ref text) => return text.split("\n\n").next().unwrap_or_default().into(),
        Wording::Quote(span) if span.file == name.file && span.start <= name.start => {
            let (before, rest) = (
                quote(Span { end: name.start, ..span }),
                quote(Span { start: name.start, ..span }),
            );
            format!("{keyword}{before}{owners}{rest}")
        }
        Wording::Quote(span) => quote(span),
        Wording::Typed(keyword, ty) => {
            let ty = if ty.is_none() { String::new() } else { format!(": {}", quote(ty)) };
            format!("{keyword} {owners}{}{ty}", view.text(name)).trim_start().into()
        }
    };
    unindented(&text)
}

/// What stands at the head of its section.
fn keyword(category: Category) -> &'static str {
    match category {
        Category::Constant => "const ",
        Category::Property => "property ",
        Category::Label => "label ",
        _ if category.is_type() => "type ",
        _ => "",
    }
}

pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first line has lost its indentation, and the others lose what they share.
fn unindented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let later = text.lines().skip(1).filter(|it| !it.trim().is_empty());
    let (is_block, shared) =
        (text.trim_end().to_lowercase().ends_with("end"), later.map(indent).min().unwrap_or(0));
    let shared = if is_block { shared } else { shared.saturating_sub(2) };
    let mut lines: Vec<_> =
        text.lines().map(|line| line[indent(line).min(shared)..].trim_end()).collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES.., ["  ..."]);
    }
    lines.join("\n")
}

/// That of the declaration, or else of the body. In Python, the docstring.
pub fn comment(view: &View, name: Span) -> Option<String> {
    let own = |name| {
        let declared = view.analysis.declared(name)?;
        match declared.wording {
            Wording::Made(text) => Some(text.split_once("\n\n")?.1.into()),
            Wording::Quote(heading) => comment_at(view, &declared, heading.end),
            Wording::Typed(..) => comment_at(view, &declared, declared.whole.end),
        }
    };
    let first = main_declaration(view, name);
    own(name).or_else(|| own(first)).or_else(|| own(completion_of(view, first)))
}

/// The comments on the lines just above, or else the one at the end of the line that has `end`.
fn comment_at(view: &View, declared: &Declared, end: u32) -> Option<String> {
    let (file, text) = (declared.name.file, view.analysis.text(declared.name.file));
    let breaks = |from: usize, to: usize| {
        text.get(from..to).unwrap_or_default().iter().filter(|&&it| it == b'\n').count()
    };
    let start = declared.whole.start as usize;
    let line_start = memchr::memrchr(b'\n', text.get(..start)?).map_or(0, |at| at + 1);
    let from = view.analysis.foothold(declared.whole, (start - line_start + 1) as u32);
    let (mut above, mut last_end) = (Vec::<Range<usize>>::new(), from);
    let mut pieces = words::pieces_from(text, from).peekable();
    while let Some((piece, range)) = pieces.next_if(|it| it.1.start < line_start) {
        let gap = breaks(last_end, range.start);
        if piece != Piece::Comment || gap > 1 {
            above.clear();
        }
        above.extend(
            (piece == Piece::Comment && (gap > 0 || last_end == 0 || !above.is_empty()))
                .then(|| range.clone()),
        );
        last_end = range.end;
    }
    // What shares its line with an earlier declaration has no claim to the comment above that.
    let is_first = !text[line_start..start].iter().any(|it| b";:=(".contains(it));
    if !is_first || breaks(last_end, start) > 1 {
        above.clear();
    }
    let end = if declared.category == Category::Parameter { 0 } else { end as usize };
    let mut rest = pieces
        .skip_while(|it| it.1.start < end)
        .take_while(|it| end > 0 && breaks(end, it.1.start) == 0);
    let trailing = above.is_empty().then(|| rest.find(|it| it.0 == Piece::Comment)).flatten();
    let comments = above.into_iter().chain(trailing.map(|it| it.1));
    let texts: Vec<_> = comments
        .map(|it| view.text(Span { file, start: it.start as u32, end: it.end as u32 }))
        .collect();
    let lines = texts.iter().filter(|it| !it.starts_with("{%")).flat_map(|it| bare(it).lines());
    let lines =
        lines.map(str::trim).filter(|it| it.is_empty() || it.contains(char::is_alphanumeric));
    Some(lines.collect::<Vec<_>>().join("\n").trim().to_owned()).filter(|it| !it.is_empty())
}

/// Without its brackets, and the marks that documentation tools add.
fn bare(comment: &str) -> &str {
    let inner = match comment.as_bytes() {
        [b'{', ..] => comment[1..].trim_end_matches('}'),
        [b'(', ..] => comment[2..].trim_end_matches("*)"),
        _ => comment.trim_start_matches('/'),
    };
    inner.strip_prefix(['<', '*', '!', ':']).unwrap_or(inner)
}

//! Empty bodies for routines that are only declared.

use pascal_syntax::words::{self, Piece};
use source::Span;
use source::index::{Category, Declared, Relation, Wording};

use super::conditionals::{Step, end_of, steps};
use crate::view::View;

/// The directives that the header of a body must repeat.
const CONVENTIONS: [&str; 9] = [
    "cdecl",
    "stdcall",
    "safecall",
    "pascal",
    "register",
    "mwpascal",
    "winapi",
    "ms_abi_default",
    "sysv_abi_default",
];

/// The text for routines of one parent, and its place: after the last body of their type, or else at
/// the end of the module.
pub fn insertion(view: &View, routines: &[&Declared]) -> Option<(Span, String)> {
    let (analysis, first) = (view.analysis, routines.first()?);
    let (layout, parent) = (analysis.layout(first.name)?, analysis.declared(first.parent));
    if parent.is_some_and(|it| !it.category.is_type()) {
        return None;
    }
    let bodies = routines.iter().map(|it| {
        Some(format!("{}\nbegin\n\nend;", header(view, it, layout.repeats_type_parameters)?))
    });
    let text = bodies.collect::<Option<Vec<_>>>()?.join("\n\n");
    let place = place_after(view, last_method(view, first).unwrap_or(layout.end), layout.end)?;
    Some((place, format!("\n\n{text}")))
}

/// The end of the last body among the methods of the same type.
fn last_method(view: &View, method: &Declared) -> Option<Span> {
    let analysis = view.analysis;
    let is_sibling = |name| {
        analysis
            .declared(name)
            .is_some_and(|it| it.parent == method.parent && it.category.is_routine())
    };
    let kinships = analysis
        .kinships()
        .filter(|it| it.earlier.file == method.name.file && !method.parent.is_none());
    let bodies = kinships.filter(|it| it.relation == Relation::Completes && is_sibling(it.earlier));
    let last =
        bodies.filter_map(|it| analysis.declared(it.later)).max_by_key(|it| it.whole.end)?.whole;
    Some(Span { start: last.end, ..last })
}

/// The first place after a body that is outside all conditionals, or else the last such place before
/// the end of the declarations.
fn place_after(view: &View, body: Span, end: Span) -> Option<Span> {
    let whole = view.analysis.whole(body.file);
    let all: Vec<_> =
        steps(view, if end.file == body.file { Span { end: end.start, ..whole } } else { whole })
            .collect();
    let code = all.iter().filter(|it| it.piece != Piece::Comment);
    // The declarations may all be conditional.
    let start = all.iter().rfind(|it| {
        it.piece == Piece::Word && view.word(it.span).eq_ignore_ascii_case(b"implementation")
    });
    let mut outside = code.filter(|it| it.depth <= start.map_or(0, |it| it.depth));
    let step =
        outside.clone().find(|it| it.span.start >= body.start).or_else(|| outside.next_back())?;
    Some(end_of(view, step.span))
}

fn header(view: &View, routine: &Declared, repeats_type_parameters: bool) -> Option<String> {
    let (analysis, Wording::Quote(whole)) = (view.analysis, &routine.wording) else { return None };
    let outer =
        std::iter::successors(analysis.declared(routine.parent), |it| analysis.declared(it.parent));
    let owners = outer.fold(String::new(), |inner, it| {
        let parameters =
            if repeats_type_parameters { type_parameters(view, &it) } else { String::new() };
        format!("{}{parameters}.{inner}", view.text(it.name))
    });
    let (before, name) =
        (view.text(Span { end: routine.name.start, ..*whole }), view.text(routine.name));
    let mut parts = parts(view, Span { start: routine.name.end, ..analysis.whole(whole.file) });
    let signature = view.text(parts.next()?).trim_end_matches(';').to_string();
    // A default value may be repeated, and with a conditional among them it must be.
    let signature = match signature.contains("{$") {
        true => signature,
        false => type_parameters(view, routine) + &without_extras(&signature),
    };
    let directives = parts.map_while(|part| Some((part, directive_words(view, part)?)));
    let conventions =
        directives.filter(|it| it.1.iter().any(|word| CONVENTIONS.contains(&&**word)));
    let conventions: String =
        conventions.map(|it| format!(" {}", view.text(it.0).trim())).collect();
    Some(format!("{before}{owners}{name}{signature};{conventions}"))
}

/// The texts that end in a `;` outside brackets, or in the `{$endif}` after one.
fn parts(view: &View, rest: Span) -> impl Iterator<Item = Span> {
    let (mut start, mut brackets, mut is_due) = (rest.start, 0, false);
    steps(view, rest).filter_map(move |Step { piece, span, depth }| {
        brackets += i32::from(matches!(piece, Piece::Symbol(b'(' | b'<')))
            - i32::from(matches!(piece, Piece::Symbol(b')' | b'>')));
        is_due |= piece == Piece::Symbol(b';') && brackets <= 0;
        (depth <= 0 && std::mem::take(&mut is_due))
            .then(|| Span { start: std::mem::replace(&mut start, span.end), ..span })
    })
}

/// In lower case, unless the part is the next declaration.
fn directive_words(view: &View, part: Span) -> Option<Vec<String>> {
    let text = view.text(part).to_lowercase();
    let all: Vec<String> = words::tokens(text.as_bytes())
        .map(|it| text.get(it.1).unwrap_or_default().into())
        .collect();
    let is_declaration =
        all.iter().any(|word| [":", "="].contains(&&**word) || words::is_reserved(word));
    (!is_declaration).then_some(all)
}

/// `<K, V>`, without their constraints.
fn type_parameters(view: &View, generic: &Declared) -> String {
    let outline = view.analysis.outline(generic.name.file).into_iter();
    let own =
        outline.filter(|it| it.parent == generic.name && it.category == Category::TypeParameter);
    let names: Vec<_> = own.map(|it| view.text(it.name)).collect();
    if names.is_empty() { String::new() } else { format!("<{}>", names.join(", ")) }
}

/// What follows a routine's name, without its type parameters and default values.
fn without_extras(text: &str) -> String {
    let (mut kept, mut from, mut depth) = (String::new(), Some(0), 0);
    let is_generic = text.trim_start().starts_with('<');
    let mut angles = usize::from(is_generic);
    for (piece, range) in words::tokens(text.as_bytes()).skip(angles) {
        match (piece, angles) {
            (Piece::Symbol(b'<'), 1..) => angles += 1,
            (Piece::Symbol(b'>'), 1..) => (angles, from) = (angles - 1, Some(range.end)),
            (_, 1..) => {}
            (Piece::Symbol(b'='), _) => {
                kept.extend(from.take().map(|from| text[from..range.start].trim_end()))
            }
            (Piece::Symbol(b';' | b')'), _) if depth == 1 => {
                (from, depth) =
                    (from.or(Some(range.start)), usize::from(piece != Piece::Symbol(b')')))
            }
            (Piece::Symbol(b'('), _) => depth += 1,
            (Piece::Symbol(b')'), _) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    kept + from.map_or("", |from| &text[from..])
}

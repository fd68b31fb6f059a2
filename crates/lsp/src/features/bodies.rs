//! Empty bodies for routines that are only declared.

use pascal_syntax::words::{self, Piece};
use source::Span;
use source::index::{Category, Declared, Relation, Wording};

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
    Some(match after_last_method(view, first) {
        Some(place) => (place, format!("\n\n{text}")),
        None => (layout.end, format!("{text}\n\n")),
    })
}

/// Not where a directive follows, which may end a conditional.
fn after_last_method(view: &View, method: &Declared) -> Option<Span> {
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
    let mut after = words::pieces(&analysis.text(last.file)[last.end as usize..])
        .filter(|it| it.0 != Piece::Comment);
    let (Piece::Symbol(b';'), semicolon) = after.next()? else { return None };
    let end = last.end + semicolon.end as u32;
    after.next().is_none_or(|it| it.0 != Piece::Directive).then_some(Span {
        start: end,
        end,
        ..last
    })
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
    let rest = without_extras(&view.text(Span { start: routine.name.end, ..*whole }));
    let following = &analysis.text(whole.file)[whole.end as usize..];
    let directives = words::tokens(following).filter(|it| it.0 != Piece::Symbol(b';'));
    let directives = directives.map(|it| String::from_utf8_lossy(&following[it.1]).to_lowercase());
    let is_directive = |word: &String| {
        CONVENTIONS.contains(&&**word)
            || words::is_known(word.as_bytes()) && words::reserved().all(|it| it != *word)
    };
    let convention = directives.take_while(is_directive).find(|it| CONVENTIONS.contains(&&**it));
    let convention = convention.map(|it| format!(" {it};")).unwrap_or_default();
    Some(format!("{before}{owners}{name}{}{rest};{convention}", type_parameters(view, routine)))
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

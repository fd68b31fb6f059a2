//! Adding a unit to a `uses` clause.

use driver::analysis::{Layout, Listed};
use pascal_syntax::words::Piece;
use rustc_hash::FxHashSet;
use source::Span;

use super::conditionals::{Step, directive_name, end_of, steps};
use super::cursor::Cursor;
use crate::view::View;

const MOST_UNITS: usize = 6;

pub struct Import {
    pub title: String,
    pub edits: Vec<(Span, String)>,
}

/// One for each unit that declares the name, and that the module may use.
pub fn for_name(view: &View, units: &[Listed], name: Span) -> Vec<Import> {
    let Some(layout) = view.analysis.layout(name) else { return Vec::new() };
    let cursor = Cursor::at(view, Span { start: name.end, ..name });
    let is_member = cursor.is_some_and(|it| it.is_member(it.tokens.len().saturating_sub(1)));
    let (key, own) = (
        [if is_member { &b"."[..] } else { b"" }, view.word(name)].concat(),
        view.analysis.modules_of(name.file),
    );
    let is_usable = |unit: &&Listed| {
        let is_circular = || layout.is_interface && leads_to(units, unit, &own);
        !own.contains(&unit.name.to_lowercase()) && !is_circular()
    };
    let declaring = units.iter().filter(|it| it.declares(&key)).filter(is_usable);
    declaring.filter_map(|unit| import(view, &layout, name, unit)).take(MOST_UNITS).collect()
}

/// Whether a unit's interface needs one of these, however indirectly.
fn leads_to(units: &[Listed], first: &Listed, wanted: &[String]) -> bool {
    let (mut pending, mut seen) = (vec![first], FxHashSet::default());
    while let Some(unit) = pending.pop() {
        let used = unit.used().iter().filter(|it| seen.insert(it.to_lowercase()));
        pending.extend(
            used.filter_map(|name| units.iter().find(|it| it.name.eq_ignore_ascii_case(name))),
        );
    }
    wanted.iter().any(|it| seen.contains(it))
}

fn import(view: &View, layout: &Layout, name: Span, unit: &Listed) -> Option<Import> {
    let mut hidden = hidden_by(view, name, unit);
    let addition = match layout.uses {
        Ok(clause) if listed(view, clause, &unit.name).is_some() => return None,
        Ok(clause) => {
            // A unit hides only what those before it declare.
            let rivals = hidden.extract_if(.., |it| listed(view, clause, &it.0).is_some());
            let first =
                rivals.filter_map(|it| listed(view, clause, &it.0)).min_by_key(|it| it.start);
            into_clause(view, clause, first, &unit.name)?
        }
        Err(token) => new_clause(
            view,
            if token.is_none() { Span { start: 0, end: 0, ..name } } else { token },
            &unit.name,
        )?,
    };
    let removal =
        layout.later_uses.and_then(|clause| Some((clause, listed(view, clause, &unit.name)?)));
    let warning =
        hidden.first().map(|it| format!(", hiding another `{}`", it.1)).unwrap_or_default();
    Some(Import {
        title: format!("Add `{}` to `uses`{warning}", unit.name),
        edits: [addition]
            .into_iter()
            .chain(removal.map(|(clause, name)| (without(view, clause, name), String::new())))
            .collect(),
    })
}

/// The names in the file that the unit would take over, each with the module that has it now. A unit
/// that declares one of System's again means to.
fn hidden_by(view: &View, place: Span, unit: &Listed) -> Vec<(String, String)> {
    let (analysis, own) = (view.analysis, view.analysis.modules_of(place.file));
    let mut all = analysis.occurrences(analysis.whole(place.file));
    all.retain(|it| {
        unit.declares(view.word(it.span))
            && !analysis.text(place.file)[..it.span.start as usize].ends_with(b".")
    });
    all.retain(|it| analysis.declared(it.declaration).is_some_and(|it| it.parent.is_none()));
    let named = all.iter().filter_map(|it| {
        Some((analysis.modules_of(it.declaration.file).into_iter().next()?, view.text(it.span)))
    });
    let is_other = |module: &String| {
        !["system", "objpas", "builtins", &unit.name.to_lowercase()].contains(&&**module)
    };
    named.filter(|it| !own.contains(&it.0) && is_other(&it.0)).collect()
}

/// Where a clause names a unit.
fn listed(view: &View, clause: Span, unit: &str) -> Option<Span> {
    let mut names = view.analysis.occurrences(clause).into_iter().map(|it| it.span);
    names.find(|&it| view.word(it).eq_ignore_ascii_case(unit.as_bytes()))
}

/// Before the rival if there is one, and otherwise last; but never within a conditional.
fn into_clause(
    view: &View,
    clause: Span,
    rival: Option<Span>,
    unit: &str,
) -> Option<(Span, String)> {
    let all: Vec<_> = steps(view, clause).filter(|it| it.piece != Piece::Comment).collect();
    let is_plain = |span: Span| all.iter().any(|it| it.span.start == span.start && it.depth == 0);
    let before = |span: Span| (Span { end: span.start, ..span }, format!("{unit}, "));
    let after = |step: &Step, text| (Span { start: step.span.end, ..step.span }, text);
    Some(match (rival, all.last()?) {
        (Some(rival), _) if is_plain(rival) => before(rival),
        (None, last @ Step { depth: 0, .. }) => after(last, format!(", {unit}")),
        _ => after(all.first()?, format!(" {unit},")),
    })
}

/// `{$mode}` and its kin stay before it. `None` if the section has a clause for other defines.
fn new_clause(view: &View, token: Span, unit: &str) -> Option<(Span, String)> {
    let rest = Span { start: token.end, ..view.analysis.whole(token.file) };
    let is_resource = |it: &Step| {
        let text = view.analysis.quote(it.span);
        matches!(&directive_name(text)[..], b"r" | b"resource") && text.contains(&b'.')
    };
    let is_code = |it: &Step| !matches!(it.piece, Piece::Directive | Piece::Comment);
    if steps(view, rest)
        .find(is_code)
        .is_some_and(|it| view.word(it.span).eq_ignore_ascii_case(b"uses"))
    {
        return None;
    }
    let follows_header = !view.word(token).last().is_some_and(u8::is_ascii_alphabetic);
    let leading = steps(view, rest).take_while(|it| {
        follows_header && !is_code(it) && !(it.piece == Piece::Directive && is_resource(it))
    });
    let last = leading
        .filter(|it| it.piece == Piece::Directive && it.depth == 0)
        .last()
        .map_or(token, |it| it.span);
    Some(match last.end {
        0 => (last, format!("uses\n  {unit};\n\n")),
        _ => (end_of(view, last), format!("\n\nuses\n  {unit};")),
    })
}

/// What goes from a clause with one of its names: a comma beside it, or else all of it.
fn without(view: &View, clause: Span, name: Span) -> Span {
    let all: Vec<_> = steps(view, clause).collect();
    let is_comma = |it: &&Step| it.piece == Piece::Symbol(b',');
    let (before, after) = (
        all.iter().rfind(|it| it.span.end <= name.start),
        all.iter().position(|it| it.span.start >= name.end),
    );
    match (before.filter(is_comma), after.filter(|&it| is_comma(&&all[it]))) {
        (_, Some(comma)) => {
            Span { end: all.get(comma + 1).map_or(clause.end, |it| it.span.start), ..name }
        }
        (Some(comma), None) => comma.span.to(name),
        (None, None) => Span { end: clause.end + 1, ..clause },
    }
}

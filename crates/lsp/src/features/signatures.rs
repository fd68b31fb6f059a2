//! The parameters of the call that the cursor is in.

use driver::analysis::Meaning;
use lsp_types::{ActiveParameter, ParameterInformation, SignatureHelp, SignatureInformation};
use source::Span;
use source::index::{Category, Declared, Wording};

use super::cursor::Cursor;
use super::family::named_at;
use super::wording;
use crate::view::View;

/// No call reaches back past one of these.
const BOUNDARIES: [&str; 6] = [";", "begin", "end", "then", "do", "else"];

struct Signature {
    declaration: Span,
    name: String,
    parameters: Vec<String>,
    result: Option<String>,
}

pub fn help(view: &View, place: Span) -> Option<SignatureHelp> {
    let is_pascal = view.analysis.is_pascal(place.file);
    let (cursor, mut depth, mut commas) = (is_pascal.then(|| Cursor::at(view, place))??, 0, 0);
    for index in (0..cursor.tokens.len()).rev() {
        match cursor.text(index) {
            ")" | "]" => depth += 1,
            "(" | "[" if depth > 0 => depth -= 1,
            "," if depth == 0 => commas += 1,
            // A set or a part of a sum may lie in an outer call.
            "(" | "[" => match call(view, &cursor, index, std::mem::take(&mut commas)) {
                None => {}
                found => return found,
            },
            _ if BOUNDARIES.iter().any(|it| cursor.is(index, it)) => break,
            _ => {}
        }
    }
    None
}

/// The name before a bracket, and before any type arguments.
fn callee(cursor: &Cursor, bracket: usize) -> Option<usize> {
    let mut depth = 0;
    let mut earlier = (0..bracket).rev().take_while(|&it| !cursor.is(it, ";"));
    let is_outside = |&index: &usize| {
        let was_outside = depth == 0;
        depth += i32::from(cursor.is(index, ">")) - i32::from(cursor.is(index, "<"));
        was_outside && depth <= 0
    };
    earlier.find(is_outside).filter(|&it| cursor.is_word(it))
}

fn call(view: &View, cursor: &Cursor, bracket: usize, argument: usize) -> Option<SignatureHelp> {
    let (index, is_indexed) = (callee(cursor, bracket)?, cursor.is(bracket, "["));
    let (name, analysis) = (cursor.span(index), view.analysis);
    let place = Span { end: name.start, ..name };
    let meanings = cursor
        .with_lead(index, |lead| analysis.meanings(place, lead, cursor.text(index), is_indexed))?;
    let mut all: Vec<_> = meanings.iter().flat_map(|it| signatures(view, it, is_indexed)).collect();
    // An override repeats its ancestor's.
    let mut seen = Vec::new();
    all.retain(|it| {
        !seen.contains(&it.parameters) && {
            seen.push(it.parameters.clone());
            true
        }
    });
    let active = |it: &Signature| {
        let is_open = it.parameters.last().is_some_and(|it| it.ends_with("List"))
            && analysis.builtin(it.name.as_bytes()).file == it.declaration.file;
        if is_open { argument.min(it.parameters.len() - 1) } else { argument }
    };
    let chosen = named_at(view, place).first().map(|it| it.declaration);
    let best = (0..all.len()).min_by_key(|&it| {
        (active(&all[it]) >= all[it].parameters.len(), Some(all[it].declaration) != chosen)
    })?;
    Some(SignatureHelp {
        active_signature: Some(best as u32),
        active_parameter: Some(ActiveParameter::Int(active(&all[best]) as u32)),
        signatures: all.iter().map(|it| information(view, it, is_indexed, active(it))).collect(),
    })
}

fn parameter_text(view: &View, declared: &Declared) -> String {
    wording::on_one_line(&wording::declaration(view, declared, ""))
}

/// The source's own words are better than the compiler's, which knows no aliases.
fn signatures(view: &View, meaning: &Meaning, is_indexed: bool) -> Vec<Signature> {
    let Meaning { spelling, declaration, result, is_of_instance, .. } = meaning;
    let declared = view.analysis.declared(*declaration);
    let Some(parameters) = &meaning.parameters else {
        let routine = declared.filter(|it| it.category.is_routine() && !is_indexed);
        return routine.map(|it| unchecked(view, &it)).unwrap_or_default();
    };
    let text = |(span, own): &(Span, String)| {
        view.analysis
            .declared(*span)
            .filter(|_| !is_of_instance)
            .map_or(own.clone(), |it| parameter_text(view, &it))
    };
    let stated = declared
        .filter(|it| it.category.is_routine() && !is_of_instance)
        .and_then(|it| stated_result(view, &it));
    let (name, parameters) = (spelling.clone(), parameters.iter().map(text).collect());
    vec![Signature {
        declaration: *declaration,
        name,
        parameters,
        result: result.clone().map(|own| stated.unwrap_or(own)),
    }]
}

fn stated_result(view: &View, routine: &Declared) -> Option<String> {
    let Wording::Quote(header) = routine.wording else { return None };
    let text = view.text(header);
    Some(text.rsplit(')').next()?.split_once(':')?.1.trim().into())
}

/// A generic routine has no signature yet, and a built-in one has only those that describe it.
fn unchecked(view: &View, routine: &Declared) -> Vec<Signature> {
    let (outline, name) = (view.analysis.outline(routine.name.file), view.text(routine.name));
    let is_built_in = view.analysis.builtin(name.as_bytes()) == routine.name;
    let is_form = |it: &&Declared| {
        it.name == routine.name
            || is_built_in && it.category.is_routine() && view.text(it.name) == name
    };
    let signature = |form: &Declared| {
        let own = outline
            .iter()
            .filter(|it| it.parent == form.name && it.category == Category::Parameter);
        let parameters = own.map(|it| parameter_text(view, it)).collect();
        Signature {
            declaration: form.name,
            name: name.clone(),
            parameters,
            result: stated_result(view, form),
        }
    };
    outline.iter().filter(is_form).map(signature).collect()
}

fn information(
    view: &View,
    signature: &Signature,
    is_indexed: bool,
    active: usize,
) -> SignatureInformation {
    let Signature { declaration, name, parameters, result } = signature;
    let (open, close) = if is_indexed { ('[', ']') } else { ('(', ')') };
    let result = result.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
    let parameter =
        |text: &String| ParameterInformation { label: text.clone().into(), documentation: None };
    SignatureInformation {
        label: format!("{name}{open}{}{close}{result}", parameters.join("; ")),
        documentation: wording::comment(view, *declaration).map(Into::into),
        parameters: Some(parameters.iter().map(parameter).collect()),
        active_parameter: Some(ActiveParameter::Int(active as u32)),
    }
}

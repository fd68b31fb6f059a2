//! Quick fixes for the diagnostics at the cursor.

use std::collections::HashMap;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, WorkspaceEdit};
use source::{Diagnostic, Remedy, Span};

use super::{Asking, bodies};
use crate::reports::convert;
use crate::transport::Failure;
use crate::view::View;

const MOST_UNITS: usize = 6;

fn touches(one: Span, other: Span) -> bool {
    one.file == other.file && one.start <= other.end && other.start <= one.end
}

pub fn actions(asking: &mut Asking, params: CodeActionParams) -> Result<Vec<CodeAction>, Failure> {
    let uri = &params.text_document.uri;
    let Some((view, file)) = asking.workspace.focus(uri) else { return Ok(Vec::new()) };
    let (all, selected) = (view.analysis.diagnostics(), view.span(file, params.range));
    let here: Vec<_> = all.iter().filter(|it| touches(it.span, selected)).collect();
    let unknown = here.iter().find(|it| it.remedies.contains(&Remedy::Import));
    let name = unknown.map(|it| view.word(it.span).to_vec());
    let units = name.map(|name| asking.workspace.units(uri, Some(&name))).unwrap_or_default();
    let Some((view, _)) = asking.workspace.focus(uri) else { return Ok(Vec::new()) };
    let imports = unknown.into_iter().flat_map(|&it| units.iter().map(move |unit| (it, unit)));
    let mut actions: Vec<_> =
        imports.filter_map(|(it, unit)| import(&view, it, unit)).take(MOST_UNITS).collect();
    for (&diagnostic, remedy) in
        here.iter().flat_map(|it| it.remedies.iter().map(move |remedy| (it, remedy)))
    {
        if let Remedy::Respell(text) = remedy {
            actions.push(action(
                &view,
                format!("Change to `{text}`"),
                &[diagnostic],
                vec![(diagnostic.span, text.clone())],
            ));
        }
    }
    actions.extend(implementations(&view, &all, selected));
    Ok(actions)
}

fn action(
    view: &View,
    title: String,
    cured: &[&Diagnostic],
    edits: Vec<(Span, String)>,
) -> CodeAction {
    let mut changes = HashMap::<_, Vec<_>>::new();
    edits.iter().for_each(|(span, text)| {
        changes.entry(view.uri(span.file)).or_default().push(view.edit(*span, text))
    });
    CodeAction {
        title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(cured.iter().map(|it| convert(view, it, it.span)).collect()),
        edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
        ..Default::default()
    }
}

/// The unit comes last in the clause, outside any conditional in it.
fn import(view: &View, unknown: &Diagnostic, unit: &str) -> Option<CodeAction> {
    let layout = view.analysis.layout(unknown.span)?;
    let end = |span: Span| Span { start: span.end, ..span };
    let edit = match layout.uses {
        _ if view.analysis.modules_of(unknown.span.file).contains(&unit.to_lowercase()) => {
            return None;
        }
        Ok(clause) => (end(clause), format!(", {unit}")),
        Err(token) => {
            let (place, is_first) = after_directives(view, token, layout.end.file);
            (
                place,
                if is_first {
                    format!("uses\n  {unit};\n\n")
                } else {
                    format!("\n\nuses\n  {unit};")
                },
            )
        }
    };
    Some(action(view, format!("Add `{unit}` to `uses`"), &[unknown], vec![edit]))
}

/// Where a new clause goes: `{$mode}` and its kin must stay before it. Tells whether nothing does.
fn after_directives(view: &View, token: Span, module: source::FileId) -> (Span, bool) {
    use pascal_syntax::words::{Piece, pieces};
    let (file, start) = if token.is_none() { (module, 0) } else { (token.file, token.end) };
    let rest = &view.analysis.text(file)[start as usize..];
    let (mut end, mut depth) = (0, 0);
    for (_, range) in pieces(rest)
        .take_while(|it| matches!(it.0, Piece::Directive | Piece::Comment))
        .filter(|it| it.0 == Piece::Directive)
    {
        let text = String::from_utf8_lossy(&rest[range.clone()]).to_lowercase();
        match text
            .split(|it: char| !it.is_ascii_alphabetic())
            .find(|it| !it.is_empty())
            .unwrap_or_default()
        {
            "i" | "include" if !token.is_none() && !view.word(token).ends_with(b";") => break,
            "r" | "resource" if text.contains('.') => break,
            "if" | "ifdef" | "ifndef" | "ifopt" => depth += 1,
            "endif" | "ifend" => depth -= 1,
            _ => {}
        }
        end = if depth == 0 { range.end as u32 } else { end };
    }
    (Span { file, start: start + end, end: start + end }, start + end == 0)
}

/// For the routine at the cursor, and for all those of the type or the file that it is in.
fn implementations(view: &View, all: &[Diagnostic], selected: Span) -> Vec<CodeAction> {
    let missing = all
        .iter()
        .filter(|it| it.span.file == selected.file && it.remedies.contains(&Remedy::Implement));
    let missing: Vec<_> =
        missing.filter_map(|it| Some((it, view.analysis.declared(it.span)?))).collect();
    let own = missing.iter().filter(|it| touches(it.1.whole, selected)).take(1);
    let is_around =
        |parent| view.analysis.declared(parent).is_some_and(|it| touches(it.whole, selected));
    let parent = own
        .clone()
        .chain(missing.iter().filter(|it| is_around(it.1.parent)))
        .next()
        .map(|it| it.1.parent);
    let (own, siblings): (Vec<_>, Vec<_>) =
        (own.collect(), missing.iter().filter(|it| Some(it.1.parent) == parent).collect());
    let groups =
        [(siblings.len() > own.len()).then_some(siblings), (!own.is_empty()).then_some(own)];
    let make = |group: Vec<&(&Diagnostic, source::index::Declared)>| {
        let title = match group[..] {
            [only] => format!("Write the body of `{}`", view.text(only.1.name)),
            _ => format!("Write the {} missing bodies", group.len()),
        };
        let edit = bodies::insertion(view, &group.iter().map(|it| &it.1).collect::<Vec<_>>())?;
        Some(action(view, title, &group.iter().map(|it| it.0).collect::<Vec<_>>(), vec![edit]))
    };
    groups.into_iter().flatten().filter_map(make).collect()
}

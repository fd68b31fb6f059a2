//! Quick fixes for the diagnostics at the cursor.

use std::collections::HashMap;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, WorkspaceEdit};
use source::{Diagnostic, Remedy, Span};

use super::{Asking, bodies, imports};
use crate::reports::convert;
use crate::transport::Failure;
use crate::view::View;

fn touches(one: Span, other: Span) -> bool {
    one.file == other.file && one.start <= other.end && other.start <= one.end
}

pub fn actions(asking: &mut Asking, params: CodeActionParams) -> Result<Vec<CodeAction>, Failure> {
    let uri = &params.text_document.uri;
    let Some((view, file)) = asking.workspace.focus(uri) else { return Ok(Vec::new()) };
    let (all, selected) = (view.analysis.diagnostics(), view.span(file, params.range));
    let here: Vec<_> = all.iter().filter(|it| touches(it.span, selected)).collect();
    let unknown = here.iter().copied().find(|it| it.remedies.contains(&Remedy::Import));
    let units = unknown.map(|_| asking.workspace.units(uri)).unwrap_or_default();
    let Some((view, _)) = asking.workspace.focus(uri) else { return Ok(Vec::new()) };
    let mut actions = Vec::new();
    if let Some(unknown) = unknown {
        let imports = imports::for_name(&view, &units, unknown.span).into_iter();
        actions.extend(imports.map(|it| action(&view, it.title, &[unknown], it.edits)));
    }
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

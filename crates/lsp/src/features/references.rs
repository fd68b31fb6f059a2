//! Where a name is used.

use std::collections::BTreeMap;

use lsp_types::{DocumentHighlight, Location, ReferenceParams};
use source::Span;

use super::Asking;
use super::family::Breadth;
use super::search::{Place, Quarry, files_with, start};
use crate::transport::Failure;
use crate::view::View;

pub fn references(
    asking: &mut Asking,
    params: ReferenceParams,
) -> Result<Option<Vec<Location>>, Failure> {
    asking.workspace.notice_disk();
    let Some((mut quarry, home)) =
        start(asking, &params.text_document_position_params, Breadth::Same)
    else {
        return Ok(None);
    };
    let mut found = BTreeMap::new();
    quarry.pursue(asking, home, |quarry, _, view, declarations| {
        let files = files_with(view, &quarry.word, declarations).into_iter();
        let all = files.flat_map(|file| quarry.occurrences_in(view, declarations, file));
        let wanted =
            all.filter(|it| params.context.include_declaration || it.span != it.declaration);
        found.extend(wanted.map(|it| (Place::of(view, it.span), view.location(it.span))));
        Ok(())
    })?;
    Ok(Some(found.into_values().collect()))
}

pub fn highlights(view: &View, place: Span) -> Option<Vec<DocumentHighlight>> {
    let mut quarry = Quarry::at(view, place, Breadth::Same)?;
    let declarations = quarry.declarations_in(view);
    let mut all = quarry.occurrences_in(view, &declarations, place.file);
    all.dedup_by_key(|it| it.span);
    Some(
        all.iter().map(|it| DocumentHighlight { range: view.range(it.span), kind: None }).collect(),
    )
}

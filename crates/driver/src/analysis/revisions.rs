//! Edits within bodies, checked without a new analysis.
//!
//! The analysis keeps the spans of the text that it was made from. An edited body is parsed from a
//! small file of its own, a *patch*, which stands in for a stretch of that text. So the present text is
//! a row of pieces of the original and of patches, and a span that lies in none of them is outdated.

use std::ops::Range;
use std::sync::Arc;

use pascal_check::Checker;
use pascal_check::editor::{Desk, Revisable};
use pascal_syntax::ast::Section;
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Span};

use super::Analysis;
use super::session::{Closed, Session};
use crate::reachability::guarded;

/// What a patch leaves behind is freed only by a new analysis.
const MOST_PATCHES: usize = 100;

#[derive(Default)]
pub struct Revisions {
    files: FxHashMap<FileId, Revised>,
    /// The file that each patch is or was part of.
    owners: FxHashMap<FileId, FileId>,
}

struct Revised {
    text: Arc<[u8]>,
    /// In order.
    patches: Vec<Patch>,
}

struct Patch {
    body: Revisable,
    file: FileId,
    /// In the present text.
    range: Range<u32>,
    /// Where the body's `end` ends, in the patch.
    body_end: u32,
    messages: Vec<Diagnostic>,
}

impl Revised {
    /// Where an offset of the original lies now, or else the patch that has replaced it.
    fn shifted(&self, offset: u32) -> Result<u32, &Patch> {
        match self.patches.iter().rfind(|it| it.body.stretch.span.start <= offset) {
            None => Ok(offset),
            Some(patch) => offset
                .checked_sub(patch.body.stretch.span.end)
                .map(|it| patch.range.end + it)
                .ok_or(patch),
        }
    }

    /// The reverse.
    fn unshifted(&self, offset: u32) -> Result<u32, &Patch> {
        match self.patches.iter().rfind(|it| it.range.start <= offset) {
            None => Ok(offset),
            Some(patch) => offset
                .checked_sub(patch.range.end)
                .map(|it| patch.body.stretch.span.end + it)
                .ok_or(patch),
        }
    }
}

impl Revisions {
    pub fn text(&self, file: FileId) -> Option<&[u8]> {
        self.files.get(&file).map(|revised| &*revised.text)
    }

    pub fn messages(&self) -> impl Iterator<Item = &Diagnostic> {
        self.files.values().flat_map(|it| &it.patches).flat_map(|patch| &patch.messages)
    }

    /// The file and its patches.
    pub fn parts(&self, file: FileId) -> impl Iterator<Item = FileId> {
        let patches = self.files.get(&file).into_iter().flat_map(|it| &it.patches);
        [file].into_iter().chain(patches.map(|patch| patch.file))
    }

    /// A recorded span in the present text, unless it is outdated.
    pub fn present(&self, span: Span) -> Option<Span> {
        if let Some(&file) = self.owners.get(&span.file) {
            let start =
                self.files[&file].patches.iter().find(|it| it.file == span.file)?.range.start;
            return Some(Span { file, start: start + span.start, end: start + span.end });
        }
        let Some(revised) = self.files.get(&span.file) else { return Some(span) };
        let start = revised.shifted(span.start).ok()?;
        let end = match revised.shifted(span.end.saturating_sub(1).max(span.start)) {
            Ok(last) => last + u32::from(span.end > span.start),
            Err(patch) => patch.range.start + patch.body_end,
        };
        Some(Span { start, end, ..span })
    }

    /// Where a token starts now, or else the body that it was in.
    pub fn start_of(&self, token: Span) -> Span {
        let shifted = self.files.get(&token.file).map(|it| it.shifted(token.start));
        let start = shifted.map_or(token.start, |it| it.unwrap_or_else(|patch| patch.range.start));
        Span { start, end: start, ..token }
    }

    /// The span as it was recorded.
    pub fn recorded(&self, span: Span) -> Span {
        let (file, start) = match self.files.get(&span.file).map(|it| it.unshifted(span.start)) {
            None => return span,
            Some(Ok(start)) => (span.file, start),
            Some(Err(patch)) => (patch.file, span.start - patch.range.start),
        };
        Span { file, start, end: start + (span.end - span.start) }
    }

    /// The place in the original text; for one in a patch, the end of what that has replaced.
    pub fn original(&self, place: Span) -> Span {
        let unshifted = self.files.get(&place.file).map(|it| it.unshifted(place.start));
        let start = unshifted
            .map_or(place.start, |it| it.unwrap_or_else(|it| it.body.stretch.span.end - 1));
        Span { start, end: start, ..place }
    }

    /// A later offset, as the part that holds the place has recorded it. A patch reaches one token on.
    pub fn recorded_near(&self, place: Span, offset: u32) -> Span {
        let recorded = self.recorded(place);
        let start = recorded.start + offset.saturating_sub(place.start);
        Span { start, end: start, ..recorded }
    }

    /// The body that holds a part of the present text, and the place of that body.
    fn body_around(&self, analysis: &Analysis, span: Span) -> Option<(Revisable, Range<u32>)> {
        let mut patches = self.files.get(&span.file).into_iter().flat_map(|it| &it.patches);
        if let Some(patch) =
            patches.find(|it| (it.range.start..=it.range.end).contains(&span.start))
        {
            return (span.end <= patch.range.end)
                .then(|| (patch.body.clone(), patch.range.clone()));
        }
        let plans = analysis.notes_of(span.file).iter().filter_map(|it| it.plan.as_deref());
        // A module's own file is read once, for both sections. An include file may be read often.
        let readings = plans.flat_map(|plan| {
            let skipped = usize::from(plan.section == Section::Interface);
            plan.files.iter().skip(skipped).filter(|&&it| it == span.file).map(move |_| plan)
        });
        let [plan] = readings.collect::<Vec<_>>()[..] else { return None };
        let recorded = self.recorded(span);
        let body = analysis.at_desk(|desk| Revisable::around(desk, plan, recorded))?;
        let start = span.start - (recorded.start - body.stretch.span.start);
        let range = start..start + (body.stretch.span.end - body.stretch.span.start);
        Some((body, range))
    }

    /// Puts a patch in the place of the range that it has replaced.
    fn add(&mut self, file: FileId, text: &Arc<[u8]>, old: Range<u32>, patch: Patch) {
        self.owners.insert(patch.file, file);
        let mut patches = self.files.remove(&file).map(|it| it.patches).unwrap_or_default();
        patches.retain(|it| it.range != old);
        let place = patches.partition_point(|it| it.range.start < old.start);
        let moved = |offset: u32| offset - old.end + patch.range.end;
        patches[place..]
            .iter_mut()
            .for_each(|it| it.range = moved(it.range.start)..moved(it.range.end));
        patches.insert(place, patch);
        self.files.insert(file, Revised { text: text.clone(), patches });
    }
}

/// The part of the old text that the new one does not share, between a common start and a common end.
fn difference(old: &[u8], new: &[u8]) -> Range<u32> {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    start as u32..(old.len() - ends.take_while(|(old, new)| old == new).count()) as u32
}

pub fn revise(analysis: &mut Analysis, file: FileId, text: &Arc<[u8]>) -> Option<()> {
    let (old_text, count) = (analysis.text(file), analysis.revisions.owners.len());
    let Range { start, end } = Some(difference(old_text, text)).filter(|_| count < MOST_PATCHES)?;
    let (body, old) = analysis.revisions.body_around(analysis, Span { file, start, end })?;
    let range = old.start..(old.end as usize + text.len() - old_text.len()) as u32;
    let next = body.stretch.next.map_or(0, |it| it.end - it.start);
    let bytes = text.get(range.start as usize..(range.end + next) as usize)?;
    let Session { model, pascal, bodies, .. } = &mut analysis.session;
    let (patch, layer) =
        (model.sources.add(format!("<patch {count}>"), bytes), model.layers.open());
    model.layers.retire_afterwards(layer);
    bodies.layers.insert(body.routine, layer).into_iter().for_each(|it| model.layers.retire(it));
    let desk = Desk(&Checker::new(model, pascal, &analysis.tables, &Closed));
    let body_end = guarded(model, None, || body.revise(desk, patch, layer))??.end;
    bodies.examine(desk, model, desk.instance_routines());
    let (messages, notes) = (model.diagnostics.drain(&model.sources), desk.take_notes());
    // What concerns an instance is traced to its users only by a whole analysis.
    let (header, stretch) = (body.header(), body.stretch.span);
    let is_own = |it: &Diagnostic| it.span.file == patch || header.holds_start(it.span);
    let found = &mut analysis.found.messages;
    let is_traced = |it: &Diagnostic| {
        !stretch.holds_start(it.span)
            && it.labels.iter().any(|label| stretch.holds_start(label.span))
    };
    if !messages.iter().all(is_own) || found.all().any(is_traced) {
        return None;
    }
    found.of_bodies.retain(|it| !header.holds_start(it.span));
    found.of_declarations.retain(|it| Some(it.span) != body.stretch.next || body.stretch.is_closed);
    analysis.revisions.add(file, text, old, Patch { body, file: patch, range, body_end, messages });
    analysis.shelf.add(notes);
    Some(())
}

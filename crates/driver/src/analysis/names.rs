//! What the names in a program mean, and how its declarations are related.

use pascal_syntax::ast::Section;
use source::index::{Declared, Index, Kinship, Occurrence, Wording};
use source::{FileId, Span};

use super::{Analysis, Kind};

const FOOTHOLD_REACH: u32 = 4096;

/// The places in a Pascal module where something can be added.
pub struct Layout {
    /// The `uses` clause that serves the place, up to its `;`; or else the token that one would follow.
    pub uses: Result<Span, Span>,
    pub is_interface: bool,
    /// For a place in an interface, the implementation's clause.
    pub later_uses: Option<Span>,
    /// The token after the module's last declaration.
    pub end: Span,
    /// Whether the header of a generic's method names the type parameters.
    pub repeats_type_parameters: bool,
}

impl Analysis {
    /// The indices that have anything about a file, each with the part of the file that it is about.
    fn indices(&self, file: FileId) -> impl Iterator<Item = (&Index, FileId)> {
        let notes = |part| self.notes_of(part).iter().map(move |it| (&it.index, part));
        self.revisions.parts(file).flat_map(notes)
    }

    fn present_occurrence(&self, it: &Occurrence) -> Option<Occurrence> {
        let span = self.revisions.present(it.span)?;
        let declaration = match it.declaration.is_none() {
            true if self.kind(span.file) != Some(Kind::Python) => self.builtin(self.quote(span)),
            _ => self.revisions.present(it.declaration)?,
        };
        Some(Occurrence { span, declaration })
    }

    /// Where the runtime describes a name that the compiler declares; [`Span::NONE`] for any other.
    pub fn builtin(&self, name: &[u8]) -> Span {
        let name = name.strip_prefix(b"&").unwrap_or(name).to_ascii_lowercase();
        self.found.builtins.get(&name).copied().unwrap_or_default()
    }

    /// Those that start within the span, in order. In a generic, or in a file that is included twice,
    /// one name may have several meanings.
    pub fn occurrences(&self, within: Span) -> Vec<Occurrence> {
        let is_within = |span: Span| (within.start..=within.end).contains(&span.start);
        let in_forms = self.found.forms.occurrences(self, within.file);
        let bounds = [within.start, within.end]
            .map(|start| self.revisions.original(Span { start, ..within }).start);
        let in_source = self.indices(within.file).flat_map(|(index, part)| {
            let (all, [start, end]) = (
                index.occurrences_in(part),
                if part == within.file { bounds } else { [0, u32::MAX] },
            );
            all[all.partition_point(|it| it.span.start < start)..]
                .iter()
                .take_while(move |it| it.span.start <= end)
        });
        let wanted = in_source
            .chain(in_forms)
            .filter(|it| self.revisions.present(it.span).is_some_and(is_within));
        let mut all: Vec<_> = wanted.filter_map(|it| self.present_occurrence(it)).collect();
        all.sort_by_key(|it| (it.span.start, it.declaration.file.index(), it.declaration.start));
        all.dedup();
        all
    }

    pub fn whole(&self, file: FileId) -> Span {
        Span { file, start: 0, end: self.text(file).len() as u32 }
    }

    fn present_declared(&self, it: &Declared) -> Option<Declared> {
        let place = |span| self.revisions.present(span);
        let wording = match it.wording {
            Wording::Quote(span) => Wording::Quote(place(span)?),
            Wording::Typed(keyword, span) => Wording::Typed(keyword, place(span)?),
            Wording::Made(ref text) => Wording::Made(text.clone()),
        };
        let (name, whole, parent) = (place(it.name)?, place(it.whole)?, place(it.parent)?);
        Some(Declared { name, whole, parent, category: it.category, wording })
    }

    pub fn declared(&self, name: Span) -> Option<Declared> {
        let name = self.revisions.recorded(name);
        self.present_declared(self.shelf.declared(name)?)
    }

    /// In order.
    pub fn outline(&self, file: FileId) -> Vec<Declared> {
        let entries = self.indices(file).flat_map(|(index, part)| index.outline_of(part));
        let mut all: Vec<_> = entries.filter_map(|it| self.present_declared(it)).collect();
        all.sort_by_key(|it| it.name.start);
        all.dedup_by_key(|it| it.name);
        all
    }

    /// The text that no reading of the file has taken in.
    pub fn inactive(&self, file: FileId) -> Vec<Span> {
        let skipped = self
            .indices(file)
            .flat_map(|(index, part)| index.inactive.iter().filter(move |it| it.file == part));
        let mut all: Vec<_> = skipped.filter_map(|&it| self.revisions.present(it)).collect();
        all.sort_by_key(|it| (it.start, it.end));
        all.dedup_by(|later, earlier| later.start < earlier.end);
        let inclusions =
            self.notes_of(file).iter().flat_map(|it| &it.plan).flat_map(|it| &it.files[1..]);
        if inclusions.filter(|&&it| it == file).count() > 1 {
            let names = self.occurrences(self.whole(file));
            all.retain(|span| !names.iter().any(|it| span.holds_start(it.span)));
        }
        all
    }

    fn present_kinship(&self, it: &Kinship) -> Option<Kinship> {
        let [later, earlier] = [it.later, it.earlier].map(|span| self.revisions.present(span));
        Some(Kinship { later: later?, earlier: earlier?, ..*it })
    }

    pub fn kinships(&self) -> impl Iterator<Item = Kinship> {
        self.shelf.kinships().filter_map(|it| self.present_kinship(it))
    }

    /// Those that a declaration is part of.
    pub fn kin_of(&self, name: Span) -> impl Iterator<Item = Kinship> {
        self.shelf
            .kin_of(self.revisions.recorded(name))
            .iter()
            .filter_map(|it| self.present_kinship(it))
    }

    /// The start of a name at least so far before a place, or else that of the file. No comment is open
    /// there, so the text can be split into words from there on.
    pub fn foothold(&self, place: Span, distance: u32) -> usize {
        let end = place.start.saturating_sub(distance);
        let last = self
            .occurrences(Span { start: end.saturating_sub(FOOTHOLD_REACH), end, ..place })
            .pop();
        let is_in_directive = |name: &Occurrence| {
            let line =
                self.text(place.file)[..name.span.start as usize].rsplit(|&it| it == b'\n').next();
            line.is_some_and(|line| line.contains(&b'$'))
        };
        last.filter(|it| !is_in_directive(it)).map_or(0, |it| it.span.start as usize)
    }

    /// Whether the linker knows the declaration by its name.
    pub fn is_linked(&self, name: Span) -> bool {
        let name = self.revisions.recorded(name);
        self.shelf.is_linked(name)
    }

    /// That of the module whose text holds the place.
    pub fn layout(&self, place: Span) -> Option<Layout> {
        let (recorded, present) =
            (self.revisions.recorded(place), |span| self.revisions.present(span));
        let own = self.notes_of(place.file).iter().filter_map(|it| it.plan.as_deref());
        let plan = own
            .filter(|it| recorded.file != place.file || it.has_begun(recorded))
            .max_by_key(|it| it.section)?;
        let sections = self.notes_of(plan.files[0]).iter().filter_map(|it| it.plan.as_deref());
        let mut implementations =
            sections.filter(|it| it.unit == plan.unit && it.section == Section::Implementation);
        let implementation = implementations.next()?;
        let is_interface = plan.section == Section::Interface;
        Some(Layout {
            uses: match plan.uses {
                Ok(clause) => Ok(present(clause)?),
                Err(token) => Err(present(token)?),
            },
            is_interface,
            later_uses: implementation.uses.ok().filter(|_| is_interface).and_then(present),
            end: self.revisions.start_of(implementation.end),
            repeats_type_parameters: plan.repeats_type_parameters(),
        })
    }

    /// The names in lower case of the modules whose text a file is part of.
    pub fn modules_of(&self, file: FileId) -> Vec<String> {
        let (model, plans) =
            (&self.session.model, self.notes_of(file).iter().flat_map(|it| &it.plan));
        let files = plans.map(|plan| plan.files[0]).chain([file]);
        files
            .filter_map(|it| Some(model.sources.path(it).file_stem()?.to_str()?.to_lowercase()))
            .collect()
    }
}

//! What the names in a program mean, and how its declarations are related.

use pascal_syntax::ast::Section;
use source::index::{Declared, Index, Kinship, Occurrence, Wording};
use source::{FileId, Span};

use super::{Analysis, Kind, forms};

/// The places in a Pascal module where something can be added.
pub struct Layout {
    /// The `uses` clause that serves the place, up to its `;`; or else the token that one would follow.
    pub uses: Result<Span, Span>,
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
        let forms = self.found.forms.iter().filter(|form| form.1 == within.file);
        let in_forms = forms
            .flat_map(|(unit, file, names)| names.get_or_init(|| forms::index(self, *unit, *file)));
        let in_source =
            self.indices(within.file).flat_map(|(index, part)| index.occurrences_in(part));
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
        let notes = self.shelf.outlines.get(&name.file)?;
        self.present_declared(notes.iter().find_map(|it| it.index.declared(name))?)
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
            all.retain(|span| {
                !names.iter().any(|it| (span.start..span.end).contains(&it.span.start))
            });
        }
        all
    }

    /// Those with a declaration that `is_wanted`.
    pub fn kinships(&self, is_wanted: impl Fn(Span) -> bool) -> Vec<Kinship> {
        let present = |it: &Kinship| {
            let (later, earlier) =
                (self.revisions.present(it.later)?, self.revisions.present(it.earlier)?);
            (is_wanted(later) || is_wanted(earlier)).then_some(Kinship { later, earlier, ..*it })
        };
        self.shelf.relations.iter().flat_map(|it| &it.index.kinships).filter_map(present).collect()
    }

    /// Whether the linker knows the declaration by its name.
    pub fn is_linked(&self, name: Span) -> bool {
        let name = self.revisions.recorded(name);
        self.shelf.relations.iter().any(|it| it.index.linked.contains(&name))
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
        Some(Layout {
            uses: match plan.uses {
                Ok(clause) => Ok(present(clause)?),
                Err(token) => Err(present(token)?),
            },
            end: self.revisions.start_of(implementations.next()?.end),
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

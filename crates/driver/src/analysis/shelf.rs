//! The front ends' notes, sorted so that a question reads few of them. Spans are as they were recorded.

use std::sync::{Arc, OnceLock};

use pascal_check::editor::Notes;
use rustc_hash::FxHashMap;
use source::index::{Declared, Kinship};
use source::{FileId, Span};

#[derive(Default)]
pub struct Shelf {
    notes: FxHashMap<FileId, Vec<Arc<Notes>>>,
    /// Only those that declare something in the file.
    outlines: FxHashMap<FileId, Vec<Arc<Notes>>>,
    /// Those that relate declarations, or name them for the linker.
    relations: Vec<Arc<Notes>>,
    /// Diagnostics need none, so they are sorted when first asked for.
    kin: OnceLock<FxHashMap<Span, Vec<Kinship>>>,
}

impl Shelf {
    pub fn add(&mut self, all: Vec<Arc<Notes>>) {
        for notes in all {
            for &file in &notes.files {
                self.notes.entry(file).or_default().push(notes.clone());
                if !notes.index.outline_of(file).is_empty() {
                    self.outlines.entry(file).or_default().push(notes.clone());
                }
            }
            if !notes.index.kinships.is_empty() || !notes.index.linked.is_empty() {
                self.relations.push(notes);
                self.kin.take();
            }
        }
    }

    pub fn notes_of(&self, file: FileId) -> &[Arc<Notes>] {
        self.notes.get(&file).map_or(&[], |notes| notes)
    }

    pub fn declared(&self, name: Span) -> Option<&Declared> {
        self.outlines.get(&name.file)?.iter().find_map(|it| it.index.declared(name))
    }

    pub fn kinships(&self) -> impl Iterator<Item = &Kinship> {
        self.relations.iter().flat_map(|it| &it.index.kinships)
    }

    pub fn kin_of(&self, name: Span) -> &[Kinship] {
        let sort = || {
            let mut kin = FxHashMap::<_, Vec<_>>::default();
            for &kinship in self.kinships() {
                for name in [kinship.later, kinship.earlier] {
                    kin.entry(name).or_insert_with(|| Vec::with_capacity(1)).push(kinship);
                }
            }
            kin
        };
        self.kin.get_or_init(sort).get(&name).map_or(&[], |kin| kin)
    }

    pub fn is_linked(&self, name: Span) -> bool {
        self.relations.iter().any(|it| it.index.linked.contains(&name))
    }
}

//! What a front end tells an editor of a piece of source: what it declares, and what each name in it
//! means. A declaration is known by the span of its name, so an index refers to nothing but text.

use crate::{FileId, Span};

/// A name in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub span: Span,
    /// The name in its declaration: `span` itself there, and [`Span::NONE`] for what is built in.
    /// For a name that a routine implies, such as Pascal's `Result`, it is the routine's.
    pub declaration: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Parameter,
    Variable,
    Field,
    Property,
    Method,
    Constructor,
    Routine,
    Operator,
    Constant,
    /// A value of an enumeration.
    Item,
    Class,
    Interface,
    Record,
    Enumeration,
    /// Any other type.
    Type,
    TypeParameter,
    Label,
    Macro,
    Module,
}

impl Category {
    pub fn is_type(self) -> bool {
        use Category::*;
        matches!(self, Class | Interface | Record | Enumeration | Type)
    }

    pub fn is_routine(self) -> bool {
        use Category::*;
        matches!(self, Method | Constructor | Routine | Operator)
    }
}

/// One entry of a file's outline.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Span,
    /// With its members or its body. A comment about it stands before this, or after it on the line.
    pub whole: Span,
    /// The name of the declaration that it stands in, or [`Span::NONE`].
    pub parent: Span,
    pub category: Category,
    pub wording: Wording,
}

/// How to show a declaration.
#[derive(Clone, Debug)]
pub enum Wording {
    /// It reads as this part of the source does.
    Quote(Span),
    /// The keyword, if any, then the name, a colon and this type.
    Typed(&'static str, Span),
    /// The source does not say it all, as where a type is inferred.
    Made(Box<str>),
}

/// How a later declaration depends on an earlier one, whose name it must share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinship {
    pub later: Span,
    pub earlier: Span,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It is the body of a routine, or the whole of a type that was declared forward.
    Completes,
    /// It declares the same again, as a parameter in the header of such a body does.
    Repeats,
    /// It overrides a method, or implements one of an interface.
    Overrides,
}

#[derive(Debug, Default)]
pub struct Index {
    pub occurrences: Vec<Occurrence>,
    pub outline: Vec<Declared>,
    pub kinships: Vec<Kinship>,
    /// The text that conditional compilation has left out.
    pub inactive: Vec<Span>,
    /// The declarations whose names are also those of symbols for the linker.
    pub linked: Vec<Span>,
}

fn order(span: Span) -> (usize, u32, u32) {
    (span.file.index(), span.start, span.end)
}

/// Sorts by place. Of the entries at one place, the last one added stays.
fn settle<T>(entries: &mut Vec<T>, span: impl Fn(&T) -> Span) {
    entries.reverse();
    entries.sort_by_key(|it| order(span(it)));
    entries.dedup_by_key(|it| order(span(it)));
    entries.shrink_to_fit();
}

fn in_file<T>(entries: &[T], file: FileId, span: impl Fn(&T) -> Span) -> &[T] {
    let start = entries.partition_point(|it| span(it).file.index() < file.index());
    &entries[start..entries.partition_point(|it| span(it).file.index() <= file.index())]
}

impl Index {
    /// Ends the recording. The methods below need it.
    pub fn finish(&mut self) {
        settle(&mut self.occurrences, |it| it.span);
        settle(&mut self.outline, |it| it.name);
    }

    pub fn occurrences_in(&self, file: FileId) -> &[Occurrence] {
        in_file(&self.occurrences, file, |it| it.span)
    }

    pub fn outline_of(&self, file: FileId) -> &[Declared] {
        in_file(&self.outline, file, |it| it.name)
    }

    pub fn declared(&self, name: Span) -> Option<&Declared> {
        let found = self.outline.binary_search_by_key(&order(name), |it| order(it.name));
        found.ok().map(|index| &self.outline[index])
    }
}

//! An analysis as the editor sees it: spans become ranges, and files URIs.

use std::cell::RefCell;
use std::rc::Rc;

use driver::analysis::Analysis;
use lsp_types::{Location, Position, Range, TextEdit, Uri};
use rustc_hash::FxHashMap;
use source::{FileId, Span};

use crate::lines::{Lines, Storage};
use crate::workspace::Workspace;

pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub analysis: &'a Analysis,
    lines: RefCell<FxHashMap<FileId, Rc<Lines<'a>>>>,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, analysis: &'a Analysis) -> View<'a> {
        View { workspace, analysis, lines: RefCell::default() }
    }

    pub fn lines(&self, file: FileId) -> Rc<Lines<'a>> {
        let View { workspace, analysis, .. } = *self;
        let make = || Rc::new(workspace.documents.lines(&analysis.path(file), analysis.text(file)));
        self.lines.borrow_mut().entry(file).or_insert_with(make).clone()
    }

    pub fn is_open(&self, file: FileId) -> bool {
        self.workspace.documents.get(&self.analysis.path(file)).is_some()
    }

    /// Whether it is the name in a type's declaration.
    pub fn is_type(&self, name: Span) -> bool {
        self.analysis.declared(name).is_some_and(|it| it.category.is_type())
    }

    /// An empty span.
    pub fn place(&self, file: FileId, position: Position) -> Span {
        let start = self.lines(file).offset(position);
        Span { file, start, end: start }
    }

    pub fn span(&self, file: FileId, range: Range) -> Span {
        self.place(file, range.start).to(self.place(file, range.end))
    }

    pub fn range(&self, span: Span) -> Range {
        self.lines(span.file).range(span.start, span.end)
    }

    pub fn uri(&self, file: FileId) -> Uri {
        self.workspace.uri(&self.analysis.path(file))
    }

    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri(span.file), range: self.range(span) }
    }

    /// Like `shop.pas:12`.
    pub fn position(&self, span: Span) -> String {
        let (path, line) = (self.analysis.path(span.file), self.range(span).start.line + 1);
        format!("{}:{line}", path.file_name().unwrap_or_default().display())
    }

    pub fn text(&self, span: Span) -> String {
        match self.analysis.quote(span) {
            bytes if bytes.is_ascii() => Storage::Plain.decode(bytes),
            bytes => self.lines(span.file).storage.decode(bytes),
        }
    }

    /// A name, without the `&` that may stand before it.
    pub fn word(&self, span: Span) -> &'a [u8] {
        let text = self.analysis.quote(span);
        text.strip_prefix(b"&").unwrap_or(text)
    }

    /// The text gets the file's own line breaks.
    pub fn edit(&self, span: Span, text: &str) -> TextEdit {
        let new_text = text.replace("\r\n", "\n").replace('\n', self.lines(span.file).ending());
        TextEdit { range: self.range(span), new_text }
    }
}

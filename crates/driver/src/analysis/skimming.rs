//! What a file declares, by the parser alone. No name is looked up, so `{$if declared}` is false.

use std::sync::Arc;

use pascal_syntax::ast::{self, BlockKind, Section};
use pascal_syntax::outline::Outliner;
use pascal_syntax::{
    Answer, Host, IncludeRequest, Mode, ModuleSettings, OpenScope, Options, Parser, Question,
};
use source::index::{Declared, Index};
use source::{Diagnostic, FileId, Name, Names, Sources, Span};

struct Skimmer<'a> {
    outline: Vec<Declared>,
    used: Vec<Name>,
    include: &'a dyn Fn(&IncludeRequest) -> Option<FileId>,
}

/// The outline of a unit's interface, and the units that it uses.
pub fn interface(
    (names, sources): (&Names, &Sources),
    file: FileId,
    options: &Options,
    include: &dyn Fn(&IncludeRequest) -> Option<FileId>,
) -> (Vec<Declared>, Vec<Name>) {
    let mut skimmer = Skimmer { outline: Vec::new(), used: Vec::new(), include };
    Parser::new(names, sources, file, options).parse_interface(&mut skimmer);
    (skimmer.outline, skimmer.used)
}

/// All of a file, without its include files.
pub fn whole(names: &Names, sources: &Sources, file: FileId) -> Index {
    let mut skimmer = Skimmer { outline: Vec::new(), used: Vec::new(), include: &|_| None };
    let mut parser =
        Parser::new(names, sources, file, &Options { mode: Mode::ObjFpc, ..Options::default() });
    parser.parse_interface(&mut skimmer);
    parser.parse_uses(&mut skimmer);
    parser.parse_implementation(&mut skimmer);
    let mut index = Index { outline: skimmer.outline, ..Index::default() };
    index.finish();
    index
}

/// For a file that belongs to no program at hand. The spans are offsets in the text.
pub fn outline_of(text: &[u8]) -> Vec<Declared> {
    let (names, sources) = (Names::new(), Sources::new());
    whole(&names, &sources, sources.add("", text)).outline
}

impl Host for Skimmer<'_> {
    fn header(&mut self, _: ast::ModuleHeader) {}

    fn uses(&mut self, _: Section, units: Vec<ast::UsedUnit>, _: &ModuleSettings) {
        self.used.extend(units.iter().map(|it| it.name.whole.spelling));
    }

    fn declaration(&mut self, declaration: ast::Declaration, _: &ModuleSettings) {
        Outliner::new(&mut self.outline, Span::NONE).declaration(&declaration);
    }

    fn block(&mut self, _: BlockKind, _: Arc<ast::Body>) {}

    fn include(&mut self, request: &IncludeRequest) -> Option<FileId> {
        (self.include)(request)
    }

    fn build_fact(&mut self, _: &str) -> String {
        String::new()
    }

    fn ask(&mut self, _: Question, _: &[ast::Ident], _: &[OpenScope]) -> Option<Answer> {
        None
    }

    fn report(&mut self, _: Diagnostic) {}
}

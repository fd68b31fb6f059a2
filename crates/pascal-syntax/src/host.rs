//! What the parser needs from the layers above it.

use std::sync::Arc;

use source::{Diagnostic, FileId, Span};

use crate::ast::{
    BlockKind, Body, Declaration, Ident, Member, ModuleHeader, RoutineDecl, Section, UsedUnit,
};
use crate::{ModuleSettings, SourcePath, Stretch};

/// Takes one module from the parser, piece by piece, in this order:
///
/// 1. `header` and, in a unit, `uses(Interface)` and declarations;
/// 2. `uses(Implementation)`;
/// 3. declarations and blocks.
pub trait Host {
    fn header(&mut self, header: ModuleHeader);

    /// Starts a section, with or without a `uses` clause. From the first call on, the mode and
    /// the mode switches are settled.
    fn uses(&mut self, section: Section, units: Vec<UsedUnit>, settings: &ModuleSettings);

    /// One top-level declaration. `{$codepage}` may have changed the settings since `uses`.
    fn declaration(&mut self, declaration: Declaration, settings: &ModuleSettings);

    /// The body has no locals.
    fn block(&mut self, kind: BlockKind, body: Arc<Body>);

    /// Finds and loads an include file. The parser reports a missing one.
    fn include(&mut self, request: &IncludeRequest) -> Option<FileId>;

    /// What `{$I %NAME%}` yields for an upper-case name: the date, the target, the environment.
    fn build_fact(&mut self, name: &str) -> String;

    /// Answers for `{$if}` about a dotted name, or gives `None` if the name is unknown or the
    /// question does not fit it. It must report nothing. `open` lists, outermost first, what
    /// has been parsed but not yet pushed.
    ///
    /// It may be asked before the first `uses`, when System's names should be visible.
    fn ask(&mut self, question: Question, path: &[Ident], open: &[OpenScope]) -> Option<Answer>;

    fn report(&mut self, diagnostic: Diagnostic);

    /// Whether the host serves an editor.
    fn wants_landmarks(&self) -> bool {
        false
    }

    fn landmark(&mut self, _landmark: Landmark) {}
}

/// A place that matters to an editor, and that the syntax tree does not show.
#[derive(Clone)]
pub enum Landmark {
    /// Text that a conditional has left out.
    Inactive(Span),
    /// The name in a `{$define}` with a text, and that whole directive.
    Macro {
        name: Span,
        whole: Span,
    },
    /// A macro's name where it is used, and where it is defined.
    Expansion {
        usage: Span,
        name: Span,
    },
    /// A `uses` clause, from the keyword to the start of its `;`.
    Uses(Span),
    /// A section has no `uses` clause, which would follow this token.
    NoUses(Span),
    /// The token that follows the declarations of an implementation or a program.
    EndOfDeclarations(Span),
    Body(Stretch),
}

/// `{$I name}`
#[derive(Clone, Copy, Debug)]
pub struct IncludeRequest<'a> {
    /// As written, without quotes.
    pub name: &'a str,
    /// The file that holds the directive.
    pub from: FileId,
    /// The module's main file.
    pub module: FileId,
    /// The folders named by `{$includepath}` so far.
    pub paths: &'a [SourcePath],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Question {
    /// `declared(X)`, or `declared(TFoo<,>)` with two type parameters. `None` means no.
    Declared {
        type_parameters: usize,
    },
    SizeOf,
    Low,
    High,
    /// The value of a constant or an enumeration's item.
    Value,
}

/// A value in a `{$if}` expression.
#[derive(Clone, PartialEq, Debug)]
pub enum Answer {
    Boolean(bool),
    /// Also an enumeration's item.
    Integer(i128),
    Real(f64),
    /// Also a character.
    String(Vec<u8>),
    /// The ordinals of a set's elements.
    Set(Vec<i128>),
}

/// Declarations that the host has not been given yet.
#[derive(Clone, Debug)]
pub enum OpenScope {
    /// A routine, as yet without a body, and its local declarations so far.
    Routine { header: Arc<RoutineDecl>, locals: Vec<Declaration> },
    /// The members so far of a structured type.
    Members(Vec<Member>),
    /// A declaration that belongs to the scope before it, and may yet get directives.
    Unfinished(Declaration),
    /// The subjects of a `with` statement.
    With(Vec<crate::ast::Expr>),
}

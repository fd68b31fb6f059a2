//! The directives after a routine's header or a procedural type. None is a reserved word, so
//! each must be told from the name of the next declaration.

use super::Grammar;
use super::routines::Place;
use crate::ast::*;
use crate::token::{Kind, Token};
use crate::{CallingConvention, Mode, ModeSwitches};

#[derive(Clone, Copy)]
enum Directive {
    /// No flags for those that only matter on other systems.
    Flags(RoutineFlags),
    Convention(CallingConvention),
    Linkage,
    Hint,
    /// One with an operand of its own.
    Other,
}

const FLAGS: [(Kind, RoutineFlags); 23] = [
    (Kind::Abstract, RoutineFlags::ABSTRACT),
    (Kind::Assembler, RoutineFlags::ASSEMBLER),
    (Kind::CompilerProc, RoutineFlags::COMPILER_PROC),
    (Kind::Dynamic, RoutineFlags::VIRTUAL),
    (Kind::Final, RoutineFlags::FINAL),
    (Kind::Forward, RoutineFlags::FORWARD),
    (Kind::Inline, RoutineFlags::INLINE),
    (Kind::Interrupt, RoutineFlags::INTERRUPT),
    (Kind::IoCheck, RoutineFlags::IO_CHECK),
    (Kind::NoInline, RoutineFlags::NO_INLINE),
    (Kind::NoReturn, RoutineFlags::NO_RETURN),
    (Kind::NoStackFrame, RoutineFlags::NO_STACK_FRAME),
    (Kind::Overload, RoutineFlags::OVERLOAD),
    (Kind::Override, RoutineFlags::OVERRIDE),
    (Kind::Reintroduce, RoutineFlags::REINTRODUCE),
    (Kind::Static, RoutineFlags::STATIC),
    (Kind::VarArgs, RoutineFlags::VARARGS),
    (Kind::Virtual, RoutineFlags::VIRTUAL),
    (Kind::Far, RoutineFlags::empty()),
    (Kind::Far16, RoutineFlags::empty()),
    (Kind::Local, RoutineFlags::LOCAL),
    (Kind::Near, RoutineFlags::empty()),
    (Kind::RtlProc, RoutineFlags::empty()),
];

impl Grammar<'_, '_> {
    fn directive_here(&self) -> Option<Directive> {
        if self.at_hint() { Some(Directive::Hint) } else { self.directive_of(&self.token) }
    }

    fn at_directive_list(&mut self) -> bool {
        self.at_bracketed_directives(|this| {
            use Kind::*;
            let first = *this.peek(1);
            this.directive_of(&first).is_some()
                || matches!(first.word, CloseBracket | Deprecated | Platform | Library)
                || matches!(first.word, Experimental | Unimplemented)
        })
    }

    fn directive_of(&self, token: &Token) -> Option<Directive> {
        use Kind::*;
        match token.word {
            _ if token.kind != Identifier => None,
            Identifier => CallingConvention::named(self.scanner.names.text(token.name))
                .map(Directive::Convention),
            C if self.scanner.settings.mode == Mode::MacPas => {
                Some(Directive::Convention(CallingConvention::Cdecl))
            }
            External | WeakExternal | Public | Export | Alias | AsmName | Section => {
                Some(Directive::Linkage)
            }
            Message | DispId | Enumerator | Intrinsic => Some(Directive::Other),
            word => FLAGS.iter().find(|row| row.0 == word).map(|row| Directive::Flags(row.1)),
        }
    }

    fn at_routine_directive(&mut self, place: Place) -> bool {
        let is_visibility = place == Place::Structure && self.at_word(Kind::Public);
        let is_alias = place != Place::Structure && self.at_word(Kind::Alias);
        self.at_directive_list()
            || self.directive_here().is_some()
                && !is_visibility
                && (is_alias || !self.at_variable_name())
    }

    /// `; cdecl; external 'c'; [public, alias: 'x'];`. Only the last `;` is a must.
    pub(super) fn routine_directives(
        &mut self,
        directives: &mut RoutineDirectives,
        header: &RoutineDecl,
        place: Place,
    ) {
        let mut earlier = Vec::new();
        loop {
            if !self.at_routine_directive(place) {
                self.end_declaration();
                if !self.at_routine_directive(place) {
                    return;
                }
            }
            self.check_directive(header, place, &earlier);
            earlier.push(self.token.word);
            self.routine_directive(directives);
        }
    }

    /// Whether a procedural type's directive comes next. A name with `declarer` after it starts
    /// the next declaration instead.
    pub(super) fn at_type_directive(&mut self, declarer: Kind) -> bool {
        let fits = match self.directive_here() {
            Some(Directive::Convention(_) | Directive::Hint) => true,
            _ => matches!(self.token.word, Kind::VarArgs | Kind::Far | Kind::Near | Kind::NoReturn),
        };
        let is_declared = |this: &mut Self| match this.peek(1).kind {
            Kind::Semicolon => false,
            next => next == declarer || matches!(next, Kind::Comma | Kind::Less),
        };
        fits && !is_declared(self) || self.at_directive_list()
    }

    /// The `cdecl; varargs;` after a procedural type's `;`. It stops at the `=` of a value.
    pub(super) fn type_directives(&mut self, directives: &mut RoutineDirectives, declarer: Kind) {
        while self.at_type_directive(declarer) {
            self.routine_directive(directives);
            if !self.at(Kind::Equal) && !self.at_type_directive(declarer) {
                self.end_declaration();
            }
        }
    }

    /// One directive, or a list of them in brackets.
    pub(super) fn routine_directive(&mut self, directives: &mut RoutineDirectives) {
        if !self.eat(Kind::OpenBracket) {
            return self.single_directive(directives);
        }
        if self.has(ModeSwitches::PREFIXEDATTRIBUTES) && self.scanner.is_for_main() {
            let message =
                "brackets hold attributes in this mode; write the directives without them";
            self.refuse(self.previous_span, message);
        }
        while !self.at(Kind::CloseBracket) {
            self.single_directive(directives);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close(Kind::CloseBracket);
    }

    fn single_directive(&mut self, directives: &mut RoutineDirectives) {
        match self.directive_here() {
            None => self.expected("a directive"),
            Some(Directive::Hint) => self.hints(&mut directives.hints),
            Some(Directive::Linkage) => self.linkage_directive(&mut directives.linkage),
            Some(Directive::Other) => self.directive_with_operand(directives),
            Some(Directive::Flags(flags)) => {
                directives.flags |= flags;
                self.bump();
            }
            Some(Directive::Convention(convention)) => {
                directives.convention = Some(convention);
                self.bump();
            }
        }
    }

    fn directive_with_operand(&mut self, directives: &mut RoutineDirectives) {
        let word = self.token.word;
        self.bump();
        match word {
            Kind::Message => directives.message = Some(Box::new(self.whole_expression())),
            Kind::DispId => directives.dispid = Some(Box::new(self.whole_expression())),
            Kind::Enumerator => directives.enumerator = Some(self.ident()),
            _ => directives.intrinsic = Some(self.scanner.names.intern_folded(&self.string_text())),
        }
    }
}

//! Routines that stand in expressions.

use std::sync::Arc;

use super::Grammar;
use super::declarations::starts_declaration;
use crate::ast::*;
use crate::token::Kind;
use crate::{CallingConvention, ModeSwitches};

impl Grammar<'_, '_> {
    /// A header with a name starts the next declaration instead, after something half written.
    pub(super) fn at_anonymous_routine(&mut self) -> bool {
        use Kind::*;
        if !matches!(self.token.kind, Procedure | Function) {
            return false;
        }
        let next = *self.peek(1);
        matches!(next.kind, OpenParen | Colon | Begin | Asm | Var | Const | Type | Label)
            || self.has(ModeSwitches::ANONYMOUSFUNCTIONS)
                && (matches!(next.kind, Procedure | Function | CloseParen)
                    || self.is_within_expression()
                    || next.kind == Identifier
                        && CallingConvention::named(self.scanner.names.text(next.name)).is_some())
    }

    /// Whether the token before can only be followed by a value.
    fn is_within_expression(&self) -> bool {
        matches!(self.scanner.sources.text(self.previous_span), b"(" | b"," | b":=")
            && !self.starts_line()
    }

    /// `function(X: T) Sum: R cdecl var ... begin ... end`
    pub(super) fn anonymous_routine(&mut self) -> ExprKind {
        self.require(ModeSwitches::ANONYMOUSFUNCTIONS, "anonymous routines");
        let (name, switches) = (self.missing_ident(), self.token.switches);
        let (is_function, operators) = (self.at(Kind::Function), self.operators);
        self.bump();
        let mut signature = self.parameters();
        let result_name = (is_function && self.at_variable_name()).then(|| self.ident());
        if is_function {
            if result_name.is_none() && !self.has(ModeSwitches::RESULT) {
                self.expected("a name for the result");
            }
            self.expect(Kind::Colon);
            signature.result = Some(self.signature_type());
        }
        let mut directives = RoutineDirectives::default();
        while !self.at_hint() && self.at_type_directive(Kind::Colon) {
            self.routine_directive(&mut directives);
        }
        if self.at(Kind::Semicolon) && self.next_is(&[Kind::Begin]) {
            self.refuse(self.token.span, "an anonymous routine has no `;` after its header");
            self.bump();
        }
        if !matches!(self.token.kind, Kind::Begin | Kind::Asm)
            && !starts_declaration(self.token.kind)
        {
            // It is not written yet, so the next `begin` and `end` are not its own.
            self.expected("`begin`");
            return ExprKind::Error;
        }
        let mut routine = Arc::new(RoutineDecl {
            attributes: Vec::new(),
            kind: if is_function { RoutineKind::Function } else { RoutineKind::Procedure },
            is_class: false,
            owner: Vec::new(),
            name,
            type_parameters: Vec::new(),
            signature,
            result_name,
            directives,
            body: None,
            span: self.span_from(name.span),
            switches,
        });
        let body = self.nested(|this| this.body(routine.clone()));
        let whole = Arc::make_mut(&mut routine);
        whole
            .directives
            .flags
            .set(RoutineFlags::ASSEMBLER, matches!(body.block.kind, StmtKind::Asm(_)));
        (whole.body, self.operators) = (Some(Arc::new(body)), operators);
        ExprKind::Routine(routine)
    }
}

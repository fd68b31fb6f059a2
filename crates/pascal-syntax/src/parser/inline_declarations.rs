//! Variables and constants that are declared among statements.

use super::Grammar;
use crate::ModeSwitches;
use crate::ast::*;
use crate::token::Kind;

impl Grammar<'_, '_> {
    /// `var A, B: T`, `var A: T := 1`, `var A := 1`, `const A = 1` or `const A: T = (1, 2)`
    pub(super) fn inline_declaration(&mut self) -> StmtKind {
        self.require(ModeSwitches::INLINEVARS, "declarations among statements");
        let is_constant = self.at(Kind::Const);
        self.bump();
        let names = self.list(Kind::Comma, Self::ident);
        let ty = self.after(Kind::Colon, Self::any_type);
        let (sign, other) =
            if is_constant { (Kind::Equal, Kind::Assign) } else { (Kind::Assign, Kind::Equal) };
        let has_value = is_constant || ty.is_none() || self.at(sign) || self.at(other);
        let value = has_value.then(|| {
            if !self.expect(sign) {
                self.eat(other);
            }
            if is_constant && ty.is_some() { self.initializer() } else { self.whole_expression() }
        });
        if let (Some(second), true) = (names.get(1), has_value) {
            self.refuse(second.span, "only one name at a time can be given a value");
        }
        StmtKind::Declare(Box::new(InlineDecl { is_constant, names, ty, value }))
    }

    /// `var I: T := A to B do S`, after `for`.
    pub(super) fn loop_with_variable(&mut self) -> StmtKind {
        self.require(ModeSwitches::INLINEVARS, "declarations among statements");
        let (start, switches) = (self.previous_span, self.previous_switches);
        self.bump();
        let variable = self.name();
        let name =
            if let ExprKind::Name(name) = variable.kind { name } else { self.missing_ident() };
        let ty = self.after(Kind::Colon, Self::type_name).map(Box::new);
        let kind = self.loop_over(variable);
        let statement = Stmt { kind, span: self.span_from(start), switches: self.shared(switches) };
        StmtKind::ForVar { name, ty, statement: Box::new(statement) }
    }
}

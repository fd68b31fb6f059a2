//! Type parameters and type arguments, in Free Pascal's syntax and in Delphi's.

use super::Grammar;
use crate::ast::*;
use crate::token::Kind;

/// The longest argument list that is looked through to tell `A<B>` from a comparison.
const LOOKAHEAD: usize = 256;

impl Grammar<'_, '_> {
    pub(super) fn has_delphi_generics(&self) -> bool {
        self.scanner.settings.mode.is_delphi()
    }

    /// Delphi's modes have neither `generic` nor `specialize`.
    pub(super) fn check_generic_keyword(&mut self) {
        let word = self.token.word;
        if matches!(word, Kind::Generic | Kind::Specialize)
            && self.has_delphi_generics()
            && self.next_is(&[Kind::Identifier, Kind::Procedure, Kind::Function, Kind::Class])
        {
            self.refuse(self.token.span, format!("Delphi mode does not use {}", word.describe()));
        }
    }

    fn eat_specialize(&mut self) -> bool {
        self.check_generic_keyword();
        self.eat_prefix(Kind::Specialize)
    }

    /// The parameters after a declared name, which outside Delphi's modes go with `generic`.
    pub(super) fn declared_type_parameters(&mut self, is_marked: bool) -> Vec<TypeParameter> {
        if is_marked && !self.at(Kind::Less) {
            self.expected("`<`");
        } else if !is_marked && self.at(Kind::Less) && !self.has_delphi_generics() {
            self.refuse(self.token.span, "in this mode, a generic is declared with `generic`");
        }
        self.type_parameters()
    }

    /// `<A, B: class, constructor; C>`, or nothing.
    pub(super) fn type_parameters(&mut self) -> Vec<TypeParameter> {
        if !self.eat(Kind::Less) {
            return Vec::new();
        }
        let groups = self.list(Kind::Semicolon, |this| {
            let names = this.list(Kind::Comma, Self::ident);
            let constraints = this.after(Kind::Colon, |it| it.list(Kind::Comma, Self::constraint));
            let constraints = constraints.unwrap_or_default();
            names
                .into_iter()
                .map(move |name| TypeParameter { name, constraints: constraints.clone() })
        });
        self.close_angle();
        groups.into_iter().flatten().collect()
    }

    fn constraint(&mut self) -> Constraint {
        let constraint = match self.token.kind {
            Kind::Class => Constraint::Class,
            Kind::Record => Constraint::Record,
            Kind::Constructor => Constraint::Constructor,
            _ => return Constraint::Type(self.type_name()),
        };
        self.bump();
        constraint
    }

    /// Accepts a `>`, which may be the first half of `>>` or `>=`.
    fn close_angle(&mut self) {
        let rest = match self.token.kind {
            Kind::ShiftRight => Kind::Greater,
            Kind::GreaterEqual => Kind::Equal,
            _ => {
                self.expect(Kind::Greater);
                return;
            }
        };
        self.previous_span = source::Span { end: self.token.span.start + 1, ..self.token.span };
        self.token.span.start = self.previous_span.end.min(self.token.span.end);
        (self.token.kind, self.token.word) = (rest, rest);
    }

    /// `Unit.TOuter<A>.TInner` or `Unit.specialize TOuter<A>.specialize TInner<B>`
    pub(super) fn type_path(&mut self) -> Expr {
        let mut wants_arguments = self.eat_specialize();
        let mut path = self.name();
        loop {
            if self.at(Kind::Less) {
                if !std::mem::take(&mut wants_arguments) && !self.has_delphi_generics() {
                    self.refuse(path.span, "in this mode, a generic is used with `specialize`");
                }
                path = self.specialization(path);
            }
            if !self.eat(Kind::Dot) {
                break;
            }
            if wants_arguments && self.scanner.settings.mode.is_fpc() {
                self.refuse(
                    path.span,
                    "`specialize` goes just before the generic's name, after the dot",
                );
            }
            wants_arguments |= self.eat_specialize();
            path = self.member(path);
        }
        if wants_arguments {
            self.expected("`<`");
        }
        path
    }

    /// The `<A, B>` after a generic's name.
    pub(super) fn specialization(&mut self, base: Expr) -> Expr {
        self.expect(Kind::Less);
        let arguments = self.list(Kind::Comma, Self::signature_type);
        self.close_angle();
        self.expression_node(base.span, ExprKind::Specialize { base: Box::new(base), arguments })
    }

    /// Whether a `<` in an expression opens type arguments, as in Delphi's `TList<T>.Create`.
    /// It does if names lead to a matching `>`, and no operand follows but one in parentheses.
    pub(super) fn at_type_arguments(&mut self) -> bool {
        if !self.at(Kind::Less) || !self.has_delphi_generics() {
            return false;
        }
        let Some(distance) = self.distance_past_angles(1) else { return false };
        let follower = self.peek(distance).kind;
        follower == Kind::OpenParen || !super::expressions::starts_expression(follower)
    }

    /// Given how far ahead the token after a `<` lies, finds the one after the matching `>`.
    pub(super) fn distance_past_angles(&mut self, first: usize) -> Option<usize> {
        let mut depth = 1;
        for distance in first..first + LOOKAHEAD {
            depth += match self.peek(distance).kind {
                Kind::Identifier | Kind::String | Kind::Dot | Kind::Comma => 0,
                Kind::Less => 1,
                Kind::Greater => -1,
                Kind::ShiftRight if depth > 1 => -2,
                _ => return None,
            };
            if depth == 0 {
                return Some(distance + 1);
            }
        }
        None
    }
}

//! Type parameters and type arguments, in Free Pascal's syntax and in Delphi's.

use super::Grammar;
use super::expressions::{Precedence, binary_operator, starts_expression};
use crate::Question;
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

    /// `<A, B: class, constructor; C; const N: Integer>`, or nothing.
    pub(super) fn type_parameters(&mut self) -> Vec<TypeParameter> {
        if !self.eat(Kind::Less) {
            return Vec::new();
        }
        let groups = self.list(Kind::Semicolon, |this| {
            let is_constant = this.eat(Kind::Const);
            let names = this.list(Kind::Comma, Self::ident);
            let constraints = if is_constant {
                this.expect(Kind::Colon).then(|| vec![Constraint::Constant(this.signature_type())])
            } else {
                this.after(Kind::Colon, |it| it.list(Kind::Comma, Self::constraint))
            };
            let constraints = constraints.unwrap_or_default();
            names
                .into_iter()
                .map(move |name| TypeParameter { name, constraints: constraints.clone() })
        });
        self.close_angle();
        groups.into_iter().flatten().collect()
    }

    fn constraint(&mut self) -> Constraint {
        let kind = self.token.kind;
        let constraint = match kind {
            Kind::Class => Constraint::Class,
            Kind::Record => Constraint::Record,
            Kind::Constructor => Constraint::Constructor,
            Kind::Interface => Constraint::Interface,
            Kind::Identifier if self.at_unmanaged() => Constraint::Unmanaged,
            _ => return Constraint::Type(self.type_name()),
        };
        self.bump();
        constraint
    }

    /// The word is not reserved, so a type of that name comes first.
    fn at_unmanaged(&mut self) -> bool {
        self.at_word(Kind::Unmanaged)
            && !self.next_is(&[Kind::Dot, Kind::Less])
            && !self.is_declared(&[self.token.ident()], 0)
    }

    fn is_declared(&mut self, path: &[Ident], type_parameters: usize) -> bool {
        let answer = self.host.ask(Question::Declared { type_parameters }, path, &self.open);
        answer.is_some_and(|answer| answer != crate::Answer::Boolean(false))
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
        let arguments = self.list(Kind::Comma, Self::generic_argument);
        self.close_angle();
        self.expression_node(base.span, ExprKind::Specialize { base: Box::new(base), arguments })
    }

    /// A type's name, or a constant expression without a comparison.
    fn generic_argument(&mut self) -> TypeExpr {
        let first = match self.token.kind {
            Kind::Identifier => {
                let named = self.signature_type();
                let goes_on = self.at_arithmetic() || self.at(Kind::OpenParen);
                match named.kind {
                    TypeKind::Named(path) if goes_on => self.selectors(*path),
                    _ => return named,
                }
            }
            Kind::String | Kind::File => return self.signature_type(),
            _ if self.at_expression() => self.nested(Self::operand),
            _ => return self.signature_type(),
        };
        let value = self.argument_operations(first, Precedence::Additive);
        let (span, switches) = (value.span, *value.switches);
        TypeExpr { kind: TypeKind::Constant(Box::new(value)), span, switches }
    }

    /// As `operations`, but `>>` closes two lists.
    fn argument_operations(&mut self, mut left: Expr, loosest: Precedence) -> Expr {
        while self.at_arithmetic()
            && let Some((op, precedence)) =
                binary_operator(self.token.kind).filter(|it| it.1 >= loosest)
        {
            self.count_operator();
            self.bump();
            let right = self.nested(Self::operand);
            let right = Box::new(self.argument_operations(right, precedence.tighter()));
            left = self
                .expression_node(left.span, ExprKind::Binary { op, left: Box::new(left), right });
        }
        left
    }

    /// Whether a `<` in an expression opens type arguments, as in Delphi's `TList<T>.Create`.
    /// It does if arguments lead to a matching `>`, and no operand follows but one in parentheses.
    pub(super) fn at_type_arguments(&mut self, base: &Expr) -> bool {
        if !self.at(Kind::Less) || !self.has_delphi_generics() {
            return false;
        }
        let Some(angles) = self.angles(1) else { return false };
        let (closer, follower) = (self.peek(angles.past - 1).span, *self.peek(angles.past));
        match follower.kind {
            // `F(A < 1, B > (C))` has two comparisons, unless `A` is a generic.
            Kind::OpenParen if angles.has_constants => match &base.kind {
                ExprKind::Name(name) => self.is_declared(&[*name], angles.count),
                // Its members are not known yet, so the spacing must tell.
                _ => base.span.end == self.token.span.start && closer.end == follower.span.start,
            },
            Kind::OpenParen => true,
            kind => !starts_expression(kind),
        }
    }

    /// Given how far ahead the token after a `<` lies, finds the one after the matching `>`.
    pub(super) fn distance_past_angles(&mut self, first: usize) -> Option<usize> {
        self.angles(first).map(|angles| angles.past)
    }

    fn angles(&mut self, first: usize) -> Option<Angles> {
        use Kind::*;
        let (mut depth, mut brackets) = (1, 0);
        let mut angles = Angles { past: first, count: 1, has_constants: false };
        while depth > 0 && angles.past < first + LOOKAHEAD {
            let kind = self.peek(angles.past).kind;
            match kind {
                Identifier | String | Dot => {}
                Comma => angles.count += usize::from(depth == 1 && brackets == 0),
                Less => depth += 1,
                Greater => depth -= 1,
                ShiftRight if depth > 1 => depth -= 2,
                OpenParen | OpenBracket => brackets += 1,
                CloseParen | CloseBracket if brackets > 0 => brackets -= 1,
                Decimal | Hexadecimal | Binary | Octal | Real | Text | Nil | DotDot => {}
                Plus | Minus | Star | Slash | Div | Mod | Shl | Shr | Not | And | Or | Xor => {}
                _ => return None,
            }
            angles.has_constants |=
                !matches!(kind, Identifier | String | Dot | Comma | Less | Greater | ShiftRight);
            angles.past += 1;
        }
        (depth == 0 && brackets == 0).then_some(angles)
    }
}

/// What may be a generic's arguments, among the tokens ahead.
struct Angles {
    /// The distance of the token after the `>`.
    past: usize,
    count: usize,
    /// Some are more than names.
    has_constants: bool,
}

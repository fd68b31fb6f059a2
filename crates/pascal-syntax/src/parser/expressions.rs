//! Expressions, by precedence climbing, and the initial values of variables and typed constants.

use source::Span;

use super::Grammar;
use super::cursor::fitted;
use crate::ast::*;
use crate::token::Kind;
use crate::{Mode, ModeSwitches};

/// How many string literals are joined from left to right.
const LONGEST_RUN: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Relational,
    Additive,
    Multiplicative,
    Power,
    Operand,
}

impl Precedence {
    pub(super) fn tighter(self) -> Precedence {
        match self {
            Precedence::Relational => Precedence::Additive,
            Precedence::Additive => Precedence::Multiplicative,
            Precedence::Multiplicative => Precedence::Power,
            _ => Precedence::Operand,
        }
    }
}

pub(super) fn binary_operator(kind: Kind) -> Option<(BinaryOp, Precedence)> {
    use Precedence::*;
    Some(match kind {
        Kind::Equal => (BinaryOp::Equal, Relational),
        Kind::NotEqual => (BinaryOp::NotEqual, Relational),
        Kind::Less => (BinaryOp::Less, Relational),
        Kind::LessEqual => (BinaryOp::LessEqual, Relational),
        Kind::Greater => (BinaryOp::Greater, Relational),
        Kind::GreaterEqual => (BinaryOp::GreaterEqual, Relational),
        Kind::In => (BinaryOp::In, Relational),
        Kind::Plus => (BinaryOp::Add, Additive),
        Kind::Minus => (BinaryOp::Subtract, Additive),
        Kind::Or => (BinaryOp::Or, Additive),
        Kind::Xor => (BinaryOp::Xor, Additive),
        Kind::Bar => (BinaryOp::OrElse, Additive),
        Kind::Star => (BinaryOp::Multiply, Multiplicative),
        Kind::Slash => (BinaryOp::Divide, Multiplicative),
        Kind::Div => (BinaryOp::IntDivide, Multiplicative),
        Kind::Mod => (BinaryOp::Modulo, Multiplicative),
        Kind::And => (BinaryOp::And, Multiplicative),
        Kind::Ampersand => (BinaryOp::AndThen, Multiplicative),
        Kind::Shl | Kind::ShiftLeft => (BinaryOp::ShiftLeft, Multiplicative),
        Kind::Shr | Kind::ShiftRight => (BinaryOp::ShiftRight, Multiplicative),
        Kind::SymmetricDifference => (BinaryOp::SymmetricDifference, Multiplicative),
        Kind::Is => (BinaryOp::Is, Multiplicative),
        Kind::As => (BinaryOp::As, Multiplicative),
        Kind::Power => (BinaryOp::Power, Power),
        _ => return None,
    })
}

pub(super) fn starts_expression(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Identifier | Binary | Octal | Decimal | Hexadecimal | Real | Text | Invalid)
        || matches!(kind, OpenParen | OpenBracket | Plus | Minus | AtSign | Caret)
        || matches!(kind, Not | Nil | Inherited | String | File)
}

impl Grammar<'_, '_> {
    pub(super) fn at_expression(&self) -> bool {
        starts_expression(self.token.kind)
    }

    /// Whether an operator comes next that can go on a subrange's bound.
    pub(super) fn at_arithmetic(&self) -> bool {
        !self.at(Kind::ShiftRight)
            && binary_operator(self.token.kind).is_some_and(|row| row.1 > Precedence::Relational)
    }

    /// The expression from `start` to the last token.
    pub(super) fn expression_node(&mut self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_from(start), switches: self.shared(self.previous_switches) }
    }

    /// An expression that is not part of another.
    pub(super) fn whole_expression(&mut self) -> Expr {
        let outer_count = std::mem::take(&mut self.operators);
        let expression = self.expression();
        self.operators = outer_count;
        expression
    }

    fn expression(&mut self) -> Expr {
        self.binary(Precedence::Relational)
    }

    pub(super) fn binary(&mut self, loosest: Precedence) -> Expr {
        let left = self.operand();
        self.operations(left, loosest)
    }

    /// Applies to `left` the operators that bind at least as tightly as `loosest`.
    pub(super) fn operations(&mut self, mut left: Expr, loosest: Precedence) -> Expr {
        if loosest <= Precedence::Additive && matches!(left.kind, ExprKind::String(_)) {
            left = self.joined_literals(left);
        }
        while let Some((op, precedence)) = self.operator_here().filter(|it| it.1 >= loosest) {
            self.count_operator();
            let is_negated = self.eat_operator(op);
            let right = Box::new(self.binary(precedence.tighter()));
            left = self
                .expression_node(left.span, ExprKind::Binary { op, left: Box::new(left), right });
            if is_negated {
                let (span, operand) = (left.span, Box::new(left));
                left = self.expression_node(span, ExprKind::Unary { op: UnaryOp::Not, operand });
            }
        }
        left
    }

    fn operator_here(&mut self) -> Option<(BinaryOp, Precedence)> {
        let is_not_in = self.at(Kind::Not) && self.next_is(&[Kind::In]);
        binary_operator(if is_not_in { Kind::In } else { self.token.kind })
    }

    /// Tells whether it is `not in` or `is not`.
    fn eat_operator(&mut self, op: BinaryOp) -> bool {
        let is_negated = self.at(Kind::Not) || op == BinaryOp::Is && self.next_is(&[Kind::Not]);
        if is_negated {
            self.require(ModeSwitches::NEGATEDOPERATORS, "`is not` and `not in`");
            self.bump();
        }
        self.bump();
        is_negated
    }

    /// `if C then A else B`. The last part reaches as far as it can.
    fn conditional(&mut self) -> ExprKind {
        self.require(ModeSwitches::STATEMENTEXPRESSIONS, "`if` expressions");
        self.count_operator();
        self.bump();
        let condition = Box::new(self.nested(Self::expression));
        self.expect(Kind::Then);
        let then = Box::new(self.nested(Self::expression));
        self.expect(Kind::Else);
        ExprKind::Conditional {
            condition,
            then,
            otherwise: Box::new(self.nested(Self::expression)),
        }
    }

    /// `'a' + 'b' + 'c'`. Generated code has thousands of these in a row, so the tree is balanced.
    fn joined_literals(&mut self, first: Expr) -> Expr {
        let mut parts = vec![first];
        while self.at(Kind::Plus) && self.next_is(&[Kind::Text]) {
            self.bump();
            parts.push(self.binary(Precedence::Multiplicative));
            if !matches!(parts[parts.len() - 1].kind, ExprKind::String(_)) {
                break;
            }
        }
        let join = |left: Expr, right: Expr| {
            let (span, switches) = (left.span.to(right.span), right.switches.clone());
            let (left, right) = (Box::new(left), Box::new(right));
            Expr { kind: ExprKind::Binary { op: BinaryOp::Add, left, right }, span, switches }
        };
        while parts.len() > LONGEST_RUN {
            let (last, mut rest) = (parts.pop(), parts.into_iter());
            let groups = std::iter::from_fn(|| rest.by_ref().take(LONGEST_RUN).reduce(join));
            parts = groups.chain(last).collect();
        }
        parts.into_iter().reduce(join).expect("there is a first part")
    }

    /// A primary with its selectors, or a prefix operator with its operand.
    pub(super) fn operand(&mut self) -> Expr {
        let (start, prefix) = (self.token.span, self.token.kind);
        if !matches!(prefix, Kind::Not | Kind::Plus | Kind::Minus | Kind::AtSign) {
            let primary = self.primary();
            return self.selectors(primary);
        }
        self.bump();
        let unary = |op, operand| ExprKind::Unary { op, operand: Box::new(operand) };
        if prefix == Kind::Minus && self.at(Kind::Decimal) && self.next_is(&[Kind::Dot]) {
            // In `-1.ToString`, the sign is part of the number.
            let number = unary(UnaryOp::Negate, self.primary());
            let number = self.expression_node(start, number);
            return self.selectors(number);
        }
        let kind = self.nested(|this| match prefix {
            Kind::AtSign => ExprKind::AddressOf(Box::new(this.operand())),
            Kind::Not => unary(UnaryOp::Not, this.operand()),
            Kind::Plus => unary(UnaryOp::Plus, this.operand()),
            _ if this.has(ModeSwitches::ISOUNARYMINUS) => {
                unary(UnaryOp::Negate, this.binary(Precedence::Multiplicative))
            }
            _ => unary(UnaryOp::Negate, this.binary(Precedence::Power)),
        });
        self.expression_node(start, kind)
    }

    fn primary(&mut self) -> Expr {
        let (start, first) = (self.token.span, self.token.kind);
        let kind = match first {
            Kind::Identifier if self.at_specialize() => return self.specialized_name(),
            Kind::Identifier => return self.name(),
            Kind::Inherited => return self.inherited(),
            Kind::OpenParen => {
                self.bump();
                let inner = self.nested(Self::expression);
                self.close(Kind::CloseParen);
                ExprKind::Parenthesized(Box::new(inner))
            }
            Kind::OpenBracket => {
                ExprKind::Brackets(self.enclosed(Kind::CloseBracket, Self::value_or_range))
            }
            Kind::If if self.has(ModeSwitches::STATEMENTEXPRESSIONS) || !self.starts_line() => {
                self.conditional()
            }
            _ if self.at_anonymous_routine() => self.anonymous_routine(),
            _ => self.literal(),
        };
        self.expression_node(start, kind)
    }

    fn literal(&mut self) -> ExprKind {
        if self.at(Kind::Caret) && self.ahead.is_empty() {
            self.token = self.scanner.caret_string();
        }
        let value = self.token.value;
        let kind = match self.token.kind {
            Kind::Decimal => ExprKind::Integer { value, radix: Radix::Decimal },
            Kind::Hexadecimal => ExprKind::Integer { value, radix: Radix::Hexadecimal },
            Kind::Octal => ExprKind::Integer { value, radix: Radix::Octal },
            Kind::Binary => ExprKind::Integer { value, radix: Radix::Binary },
            Kind::Real => ExprKind::Real(self.token.spelling),
            Kind::Text => ExprKind::String(self.scanner.take_string(&self.token)),
            Kind::Nil => ExprKind::Nil,
            Kind::String => ExprKind::StringKeyword,
            Kind::File => ExprKind::FileKeyword,
            Kind::Invalid | Kind::Caret => {
                self.expected("an expression");
                ExprKind::Error
            }
            _ => {
                self.expected("an expression");
                return ExprKind::Error;
            }
        };
        self.bump();
        kind
    }

    pub(super) fn name(&mut self) -> Expr {
        let name = self.ident();
        self.expression_node(
            name.span,
            if name.is_missing() { ExprKind::Error } else { ExprKind::Name(name) },
        )
    }

    fn at_specialize(&mut self) -> bool {
        self.at_word(Kind::Specialize) && self.next_is(&[Kind::Identifier])
    }

    /// `specialize Unit.Name<T>`
    fn specialized_name(&mut self) -> Expr {
        self.bump();
        let mut path = self.name();
        while self.eat(Kind::Dot) {
            path = self.member(path);
        }
        self.specialization(path)
    }

    /// `inherited`, `inherited Name` or `inherited specialize Name<T>`
    fn inherited(&mut self) -> Expr {
        let start = self.token.span;
        self.bump();
        let is_specialized = self.eat_prefix(Kind::Specialize);
        let name = self.at(Kind::Identifier).then(|| self.ident());
        let inherited = self.expression_node(start, ExprKind::Inherited(name));
        if is_specialized { self.specialization(inherited) } else { inherited }
    }

    /// The name after a dot. `System.string` is the keyword.
    pub(super) fn member(&mut self, base: Expr) -> Expr {
        self.count_operator();
        let start = base.span;
        if matches!(base.kind, ExprKind::Name(_)) && self.eat(Kind::String) {
            return self.expression_node(start, ExprKind::StringKeyword);
        }
        let name = self.ident();
        self.expression_node(start, ExprKind::Member { base: Box::new(base), name })
    }

    /// Any run of `.Name`, `(A)`, `[I]`, `^` and Delphi's `<T>`.
    pub(super) fn selectors(&mut self, mut base: Expr) -> Expr {
        if matches!(base.kind, ExprKind::Error) {
            return base;
        }
        loop {
            let (start, selector) = (base.span, self.token.kind);
            let kind = match selector {
                Kind::Dot => {
                    self.bump();
                    let is_specialized = self.eat_prefix(Kind::Specialize);
                    base = self.member(base);
                    if is_specialized {
                        base = self.specialization(base);
                    }
                    continue;
                }
                Kind::Less if is_name(&base) && self.at_type_arguments(&base) => {
                    base = self.specialization(base);
                    continue;
                }
                Kind::OpenParen => ExprKind::Call {
                    callee: Box::new(base),
                    arguments: self.enclosed(Kind::CloseParen, Self::argument),
                },
                Kind::OpenBracket => self.index(base),
                Kind::Caret => {
                    self.bump();
                    ExprKind::Deref(Box::new(base))
                }
                _ => return base,
            };
            self.count_operator();
            base = self.expression_node(start, kind);
        }
    }

    fn index(&mut self, base: Expr) -> ExprKind {
        let indices = self.enclosed(Kind::CloseBracket, Self::value_or_range);
        if indices.is_empty() {
            self.refuse(self.previous_span, "expected an index");
            return ExprKind::Error;
        }
        ExprKind::Index { base: Box::new(base), indices }
    }

    /// A list in brackets, from the opening one. Its items stand side by side in the tree, so
    /// only the one with the most operators counts.
    fn enclosed(&mut self, closer: Kind, item: fn(&mut Self) -> Expr) -> Vec<Expr> {
        self.bump();
        let mut items = Vec::new();
        let (before, mut most) = (self.operators, self.operators);
        if !self.at(closer) {
            while items.is_empty() || self.eat(Kind::Comma) {
                self.operators = before;
                items.push(self.nested(item));
                most = most.max(self.operators);
            }
        }
        self.operators = most;
        self.close(closer);
        fitted(items)
    }

    /// `X`, `X:8:2`, `Name := X` or nothing
    fn argument(&mut self) -> Expr {
        if self.at(Kind::Comma) {
            return Expr {
                span: self.token.span,
                ..self.expression_node(self.previous_span, ExprKind::Omitted)
            };
        }
        let value = self.expression();
        if let ExprKind::Name(name) = value.kind
            && self.eat(Kind::Assign)
        {
            let value = Box::new(self.expression());
            return self.expression_node(name.span, ExprKind::Named { name, value });
        }
        if !self.eat(Kind::Colon) {
            return value;
        }
        let width = Box::new(self.expression());
        let precision = self.after(Kind::Colon, Self::expression).map(Box::new);
        self.expression_node(
            value.span,
            ExprKind::Formatted { value: Box::new(value), width, precision },
        )
    }

    pub(super) fn value_or_range(&mut self) -> Expr {
        let low = self.expression();
        self.range_from(low)
    }

    fn range_from(&mut self, low: Expr) -> Expr {
        if !self.eat(Kind::DotDot) {
            return low;
        }
        let high = Box::new(self.expression());
        self.expression_node(low.span, ExprKind::Range { low: Box::new(low), high })
    }

    /// An expression, `(1, 2, 3)` or `(X: 1; Y: 2)`.
    pub(super) fn initializer(&mut self) -> Expr {
        self.operators = 0;
        self.initial_value()
    }

    fn initial_value(&mut self) -> Expr {
        let start = self.token.span;
        if self.at(Kind::OpenBracket)
            && self.next_is(&[Kind::OpenParen, Kind::OpenBracket])
            && self.scanner.settings.mode.is_delphi()
        {
            let items = self.enclosed(Kind::CloseBracket, Self::initial_element);
            let brackets = self.expression_node(start, ExprKind::Brackets(items));
            return self.operations(brackets, Precedence::Relational);
        }
        if !self.at(Kind::OpenParen) {
            return self.expression();
        }
        if self.next_is(&[Kind::Identifier]) && self.peek(2).kind == Kind::Colon {
            let fields = self.nested(Self::field_values);
            return self.expression_node(start, ExprKind::Record(fields));
        }
        match <[Expr; 1]>::try_from(self.enclosed(Kind::CloseParen, Self::initial_value)) {
            Err(items) => self.expression_node(start, ExprKind::List(items)),
            Ok([only]) => {
                let operand = self.expression_node(start, ExprKind::Parenthesized(Box::new(only)));
                let operand = self.selectors(operand);
                self.operations(operand, Precedence::Relational)
            }
        }
    }

    /// In Delphi's brackets: a member of a set, or an element that may be an array or a record.
    fn initial_element(&mut self) -> Expr {
        let value = self.initial_value();
        self.range_from(value)
    }

    fn field_values(&mut self) -> Vec<FieldValue> {
        self.bump();
        let mut fields = Vec::new();
        while self.at(Kind::Identifier) {
            let name = self.ident();
            self.expect(Kind::Colon);
            fields.push(FieldValue { name, value: self.initializer() });
            let takes_commas = self.scanner.settings.mode == Mode::MacPas;
            if !(self.eat(Kind::Semicolon) || takes_commas && self.eat(Kind::Comma)) {
                break;
            }
        }
        self.close(Kind::CloseParen);
        fields
    }
}

fn is_name(expression: &Expr) -> bool {
    matches!(
        expression.kind,
        ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Inherited(Some(_))
    )
}

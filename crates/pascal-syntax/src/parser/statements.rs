//! Statements.

use source::Span;

use super::Grammar;
use super::cursor::fitted;
use super::declarations::starts_declaration;
use crate::ast::*;
use crate::scanner::Context;
use crate::token::Kind;
use crate::{ModeSwitches, Switch};

fn is_statement_keyword(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Begin | If | Case | While | Repeat | For | With | Goto | Try | Raise | Asm | Return
    )
}

/// Beside the words that close a list, a routine's header does, since an `end` must be missing.
fn ends_statements(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, End | Until | Except | Finally | Finalization | Initialization | EndOfFile)
        || starts_declaration(kind) && !matches!(kind, Var | Const | Type)
}

impl Grammar<'_, '_> {
    /// A routine's `begin ... end` or `asm ... end`, and the place of that `end`.
    pub(super) fn routine_block(&mut self) -> (Stmt, Span) {
        if matches!(self.token.kind, Kind::Begin | Kind::Asm) {
            return (self.statement(), self.previous_span);
        }
        self.expected("`begin`");
        let (span, switches) = (self.token.span, self.token.switches);
        self.eat(Kind::End);
        (
            Stmt {
                kind: StmtKind::Block(vec![Stmt {
                    kind: StmtKind::Error,
                    span,
                    switches: self.shared(switches),
                }]),
                span,
                switches: self.shared(switches),
            },
            span,
        )
    }

    /// `A; B; C`, without the empty ones.
    pub(super) fn statements(&mut self) -> Vec<Stmt> {
        let mut statements = Vec::new();
        while !ends_statements(self.token.kind) || self.at_anonymous_routine() {
            if self.eat(Kind::Semicolon) {
                continue;
            }
            if self.at_statement() {
                statements.push(self.statement());
                if !self.at(Kind::Semicolon) && !ends_statements(self.token.kind) {
                    self.expected("`;`");
                }
            } else {
                statements.push(self.stray_statement());
            }
        }
        fitted(statements)
    }

    fn at_statement(&mut self) -> bool {
        is_statement_keyword(self.token.kind)
            || self.at_expression()
            || matches!(self.token.kind, Kind::Var | Kind::Const)
            || self.at_anonymous_routine()
    }

    fn stray_statement(&mut self) -> Stmt {
        let (span, switches) = (self.token.span, self.token.switches);
        if self.at(Kind::Else) && self.quiet_for == 0 {
            self.refuse(span, "this `else` has no `if`; is there a `;` too many before it?");
            self.bump();
        } else {
            self.expected("a statement");
            self.skip_until(|it| {
                it == Kind::Semicolon || is_statement_keyword(it) || ends_statements(it)
            });
        }
        Stmt { kind: StmtKind::Error, span, switches: self.shared(switches) }
    }

    fn statement(&mut self) -> Stmt {
        let (start, mut switches) = (self.token.span, self.token.switches);
        if !self.at_statement() {
            return Stmt {
                kind: StmtKind::Empty,
                span: self.previous_span,
                switches: self.shared(switches),
            };
        }
        let kind = self.nested(|this| match this.token.kind {
            Kind::Asm => this.asm_statement(),
            Kind::Var | Kind::Const => this.inline_declaration(),
            keyword if is_statement_keyword(keyword) => this.keyword_statement(keyword),
            _ => this.simple_statement(),
        });
        if matches!(kind, StmtKind::Assign { .. } | StmtKind::Expr(_)) {
            switches = self.previous_switches;
        }
        Stmt { kind, span: self.span_from(start), switches: self.shared(switches) }
    }

    fn else_part(&mut self) -> Stmt {
        if !self.at(Kind::If) {
            return self.statement();
        }
        let (start, switches) = (self.token.span, self.token.switches);
        let kind = self.chained(|this| this.keyword_statement(Kind::If));
        Stmt { kind, span: self.span_from(start), switches: self.shared(switches) }
    }

    fn inner_statement(&mut self, introducer: Kind) -> Box<Stmt> {
        self.expect(introducer);
        Box::new(self.statement())
    }

    fn statements_to_end(&mut self) -> Vec<Stmt> {
        let statements = self.statements();
        self.expect(Kind::End);
        statements
    }

    fn keyword_statement(&mut self, keyword: Kind) -> StmtKind {
        if keyword == Kind::Goto {
            self.require_goto();
        }
        self.bump();
        match keyword {
            Kind::Begin => StmtKind::Block(self.statements_to_end()),
            Kind::If => StmtKind::If {
                condition: self.whole_expression(),
                then: self.inner_statement(Kind::Then),
                otherwise: self.after(Kind::Else, Self::else_part).map(Box::new),
            },
            Kind::While => StmtKind::While {
                condition: self.whole_expression(),
                body: self.inner_statement(Kind::Do),
            },
            Kind::Repeat => {
                let body = self.statements();
                self.expect(Kind::Until);
                StmtKind::Repeat { body, until: self.whole_expression() }
            }
            Kind::With => {
                let subjects = self.list(Kind::Comma, Self::whole_expression);
                self.open.push(crate::OpenScope::With(subjects.clone()));
                let body = self.inner_statement(Kind::Do);
                self.open.pop();
                StmtKind::With { subjects, body }
            }
            Kind::Goto => StmtKind::Goto(self.label()),
            Kind::Case => self.case_statement(),
            Kind::For => self.for_statement(),
            Kind::Try => self.try_statement(),
            Kind::Raise => self.raise_statement(),
            _ => self.return_statement(),
        }
    }

    pub(super) fn require_goto(&mut self) {
        if !self.token.switches.has(Switch::GOTO) {
            self.refuse(self.token.span, "labels and `goto` need `{$goto on}`");
        }
    }

    /// `Call(A)`, `A := B`, `A += B` or `Label: Statement`
    fn simple_statement(&mut self) -> StmtKind {
        if matches!(self.token.kind, Kind::Identifier | Kind::Decimal)
            && self.next_is(&[Kind::Colon])
        {
            return StmtKind::Labeled {
                label: self.label(),
                statement: self.inner_statement(Kind::Colon),
            };
        }
        if matches!(self.token.word, Kind::Try | Kind::Raise) && self.starts_statement_next() {
            self.require(ModeSwitches::EXCEPTIONS, "exceptions");
            self.scanner.settings.mode_switches |= ModeSwitches::EXCEPTIONS;
            return self.keyword_statement(self.token.word);
        }
        let target = self.whole_expression();
        let op = match self.token.kind {
            Kind::Assign => None,
            Kind::PlusAssign => Some(BinaryOp::Add),
            Kind::MinusAssign => Some(BinaryOp::Subtract),
            Kind::StarAssign => Some(BinaryOp::Multiply),
            Kind::SlashAssign => Some(BinaryOp::Divide),
            _ => return StmtKind::Expr(target),
        };
        if op.is_some() && !self.token.switches.has(Switch::C_OPERATORS) {
            self.refuse(self.token.span, "this operator needs `{$coperators on}`");
        }
        self.bump();
        StmtKind::Assign { target, op, value: self.whole_expression() }
    }

    /// Whether the token after this name shows that the name was meant as a keyword.
    fn starts_statement_next(&mut self) -> bool {
        let next = self.peek(1).kind;
        next == Kind::Identifier || is_statement_keyword(next)
    }

    /// `case X of 1, 2..3: A; else B; C end`
    fn case_statement(&mut self) -> StmtKind {
        let selector = self.whole_expression();
        self.expect(Kind::Of);
        let mut arms = Vec::new();
        loop {
            arms.push(CaseArm { labels: self.case_labels(), body: self.statement() });
            let is_separated = self.skip_semicolons();
            if !self.at_expression() || self.at_word(Kind::Otherwise) {
                break;
            }
            if !is_separated {
                self.expected("`;`");
            }
        }
        let has_else = self.eat(Kind::Else) || self.eat_word(Kind::Otherwise);
        let otherwise = has_else.then(|| self.statements());
        self.expect(Kind::End);
        StmtKind::Case { selector, arms: fitted(arms), otherwise }
    }

    fn skip_semicolons(&mut self) -> bool {
        let is_any = self.at(Kind::Semicolon);
        while self.eat(Kind::Semicolon) {}
        is_any
    }

    /// `1, 2..3:`
    pub(super) fn case_labels(&mut self) -> Vec<Expr> {
        self.operators = 0;
        let labels = self.list(Kind::Comma, Self::value_or_range);
        self.expect(Kind::Colon);
        labels
    }

    /// `for I := A to B do S` or `for X in C do S`
    fn for_statement(&mut self) -> StmtKind {
        self.operators = 0;
        if self.at(Kind::Var) {
            return self.loop_with_variable();
        }
        let variable = self.operand();
        self.loop_over(variable)
    }

    pub(super) fn loop_over(&mut self, variable: Expr) -> StmtKind {
        if self.eat(Kind::In) {
            let collection = self.whole_expression();
            return StmtKind::ForIn { variable, collection, body: self.inner_statement(Kind::Do) };
        }
        self.expect(Kind::Assign);
        let from = Box::new(self.whole_expression());
        let is_downward = self.eat(Kind::Downto);
        if !is_downward {
            self.expect(Kind::To);
        }
        let to = Box::new(self.whole_expression());
        StmtKind::For { variable, from, to, is_downward, body: self.inner_statement(Kind::Do) }
    }

    /// `try A finally B end` or `try A except on E: T do B; else C end`
    fn try_statement(&mut self) -> StmtKind {
        let body = self.statements();
        if self.eat(Kind::Finally) {
            return StmtKind::TryFinally { body, finally: self.statements_to_end() };
        }
        if !self.eat(Kind::Except) {
            self.expected("`except` or `finally`");
        }
        let mut handlers = Vec::new();
        while self.eat_prefix(Kind::On) {
            handlers.push(self.handler());
            if !self.skip_semicolons() {
                break;
            }
        }
        let otherwise = (self.eat(Kind::Else) || handlers.is_empty()).then(|| self.statements());
        self.expect(Kind::End);
        StmtKind::TryExcept { body, handlers, otherwise }
    }

    fn handler(&mut self) -> Handler {
        let variable = self.at_variable_name().then(|| self.ident());
        if variable.is_some() {
            self.expect(Kind::Colon);
        }
        Handler { variable, class: self.type_name(), body: *self.inner_statement(Kind::Do) }
    }

    /// `raise`, or `raise E at Address, Frame`
    fn raise_statement(&mut self) -> StmtKind {
        let exception =
            (self.at_expression() || self.at(Kind::If)).then(|| self.whole_expression());
        let address = self.after(Kind::At, Self::whole_expression).map(Box::new);
        let has_frame = address.is_some() && self.eat(Kind::Comma);
        StmtKind::Raise {
            exception,
            address,
            frame: has_frame.then(|| Box::new(self.whole_expression())),
        }
    }

    /// MacPas's `return X`
    fn return_statement(&mut self) -> StmtKind {
        let start = self.previous_span;
        let exit = self.expression_node(start, ExprKind::Name(self.make_ident("Exit", start)));
        if !self.at_expression() {
            return StmtKind::Expr(exit);
        }
        let call =
            ExprKind::Call { callee: Box::new(exit), arguments: vec![self.whole_expression()] };
        StmtKind::Expr(self.expression_node(start, call))
    }

    /// `asm ... end ['rax', 'rcx']`
    fn asm_statement(&mut self) -> StmtKind {
        let (mut block, end) =
            self.scanner.asm_block(&mut Context { host: self.host, open: &self.open });
        self.token = end;
        self.expect(Kind::End);
        if self.eat(Kind::OpenBracket) {
            let register = |this: &mut Self| {
                let (span, name) = (this.token.span, this.string_text());
                this.make_ident(&name.to_ascii_lowercase(), span)
            };
            let is_empty = self.at(Kind::CloseBracket);
            block.clobbers =
                Some(if is_empty { Vec::new() } else { self.list(Kind::Comma, register) });
            self.close(Kind::CloseBracket);
        }
        StmtKind::Asm(block)
    }
}

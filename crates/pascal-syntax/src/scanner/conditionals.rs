//! `{$ifdef}` and its kin: which text is read and which is skipped.

use source::{Diagnostic, Span};

use super::arguments::Arguments;
use super::{Context, Scanner, condition, directives};
use crate::Landmark;

/// An `{$if}` whose `{$endif}` is still to come.
#[derive(Clone)]
pub struct Conditional {
    pub opening: Span,
    has_else: bool,
    /// Only `{$if}` may go on with `{$elseif}`.
    is_expression: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Defined,
    Undefined,
    Expression,
    Switch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    If(Test),
    ElseIf,
    Else,
    End,
}

impl Branching {
    /// The names that end in `c` are MacPas's.
    pub fn named(name: &str) -> Option<Branching> {
        const NAMES: [(&str, Branching); 12] = [
            ("ifdef", Branching::If(Test::Defined)),
            ("endif", Branching::End),
            ("else", Branching::Else),
            ("ifndef", Branching::If(Test::Undefined)),
            ("if", Branching::If(Test::Expression)),
            ("ifopt", Branching::If(Test::Switch)),
            ("elseif", Branching::ElseIf),
            ("ifend", Branching::End),
            ("ifc", Branching::If(Test::Expression)),
            ("elifc", Branching::ElseIf),
            ("elsec", Branching::Else),
            ("endc", Branching::End),
        ];
        NAMES.iter().find(|row| row.0.eq_ignore_ascii_case(name)).map(|row| row.1)
    }
}

impl<'a> Scanner<'a> {
    /// Obeys a conditional directive that was met in text that is being read.
    pub(super) fn branch(&mut self, how: Branching, text: Arguments<'a>, context: &mut Context) {
        match how {
            Branching::If(test) => {
                let (opening, is_expression) = (text.span, test == Test::Expression);
                self.conditionals.push(Conditional { opening, has_else: false, is_expression });
                if !self.holds(test, text, context) {
                    self.skip_branches(text.span, true, context);
                }
            }
            _ if self.conditionals.is_empty() => {
                self.error(text.span, "there is no `{$if}` or `{$ifdef}` for this to belong to");
            }
            Branching::End => _ = self.conditionals.pop(),
            Branching::Else | Branching::ElseIf => {
                self.start_alternative(how, text.span);
                self.skip_branches(text.span, false, context);
            }
        }
    }

    fn holds(&mut self, test: Test, mut text: Arguments<'a>, context: &mut Context) -> bool {
        let outcome = match test {
            Test::Expression => condition::holds(self, text, context),
            Test::Switch => directives::is_switch_as_stated(self.switches, &mut text),
            Test::Defined | Test::Undefined => match text.word() {
                "" => Err("expected the name of a conditional symbol".into()),
                name => Ok(self.conditional_symbol(name).is_some() == (test == Test::Defined)),
            },
        };
        outcome.unwrap_or_else(|message| {
            self.error(text.span, message);
            false
        })
    }

    fn start_alternative(&mut self, how: Branching, span: Span) {
        let mixes_kinds = self.is_for_main();
        let Some(conditional) = self.conditionals.last_mut() else { return };
        if std::mem::replace(&mut conditional.has_else, how == Branching::Else) {
            self.error(span, "this conditional has had its `{$else}` already");
        } else if how == Branching::ElseIf && !conditional.is_expression && !mixes_kinds {
            self.error(span, "`{$elseif}` belongs to an `{$if}`, not to an `{$ifdef}` or its kin");
        }
    }

    /// Skips from a directive to the conditional's end or, if `wants_branch`, to its first branch
    /// that holds.
    fn skip_branches(&mut self, mut from: Span, wants_branch: bool, context: &mut Context) {
        let mut depth = 0usize;
        while let Some(mut text) = self.skip_to_directive() {
            match Branching::named(text.word()) {
                Some(Branching::If(_)) => depth += 1,
                Some(Branching::End) if depth > 0 => depth -= 1,
                Some(Branching::End) => {
                    self.note_inactive(from, text.span);
                    return self.branch(Branching::End, text, context);
                }
                Some(how) if depth == 0 => {
                    self.note_inactive(std::mem::replace(&mut from, text.span), text.span);
                    self.start_alternative(how, text.span);
                    if wants_branch
                        && (how == Branching::Else || self.holds(Test::Expression, text, context))
                    {
                        return;
                    }
                }
                _ => {}
            }
        }
        if let Some(Conditional { opening, .. }) = self.conditionals.pop() {
            self.stop(Diagnostic::error(opening, "this conditional has no `{$endif}`"));
        }
    }

    fn note_inactive(&mut self, from: Span, to: Span) {
        if from.file == to.file && from.end < to.start {
            self.landmarks.push(Landmark::Inactive(Span {
                start: from.end,
                end: to.start,
                ..from
            }));
        }
    }

    /// Even in skipped text, strings and comments hide directives.
    fn skip_to_directive(&mut self) -> Option<Arguments<'a>> {
        loop {
            self.input.skip_while(|byte| !matches!(byte, b'{' | b'(' | b'/' | b'\'' | b'`'));
            if self.input.at_comment() {
                if let Some((text, span)) = self.skip_comment() {
                    return Some(Arguments::new(text, span));
                }
            } else if let Some(length) = self.skipped_string_length() {
                self.input.position += length;
            } else if self.input.eat(b"'") {
                self.input.skip_quoted(b'\'');
            } else if self.input.peek().is_some() {
                self.input.position += 1;
            } else if !self.leave_input() {
                return None;
            }
        }
    }
}

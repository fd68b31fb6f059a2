//! `match`. Each pattern becomes a condition that binds its names as it goes.

use model::{Comparison, Expr, StmtKind};
use ruff_python_ast::{self as ast, CmpOp, Pattern};

use crate::builder::{Flow, both, compare_plain, either, path_of};
use crate::checker::Checker;
use crate::checker::expressions::{Access, Argument, Subscript};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Provenance, Ty, Value};

fn is_none_pattern(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::MatchSingleton(it) if it.value == ast::Singleton::None)
}

impl<'a> Checker<'a> {
    pub(super) fn match_statement(&mut self, node: &'a ast::StmtMatch) -> Checked<()> {
        let subject = self.value(&node.subject)?;
        if self.ends_here(&subject) {
            return self.finish_with(subject);
        }
        let subject = self.code.snapshot(subject).from(Provenance::Statement);
        self.cases(subject, path_of(&node.subject), &node.cases)
    }

    fn cases(
        &mut self,
        mut subject: Value,
        path: Option<String>,
        cases: &'a [ast::MatchCase],
    ) -> Checked<()> {
        let [case, rest @ ..] = cases else { return Ok(()) };
        let mut failed = self.code.flow();
        let (mut condition, matched) = self.pattern(&subject, &case.pattern)?;
        let narrowing = path.clone().filter(|_| matched.ty != subject.ty);
        self.code.frame_mut().flow.narrowed.extend(narrowing.map(|path| (path, matched.ty)));
        if condition.as_integer() == Some(0) {
            self.code.switch_flow(Flow::unreachable());
        } else if let Some(guard) = &case.guard {
            let test = self.condition(guard)?;
            condition = both(condition, test.expr);
            failed = self.merge([failed, test.no]);
            self.code.switch_flow(test.yes);
        } else if case.pattern.is_irrefutable() {
            failed = Flow::unreachable();
        } else if is_none_pattern(&case.pattern) && matches!(subject.ty, Ty::Optional(_)) {
            subject = self.code.unwrap(subject);
            failed.narrowed.extend(path.clone().map(|path| (path, subject.ty)));
        }
        let then = self.suite(&case.body);
        let after = self.code.switch_flow(failed);
        let (otherwise, outcome) = self.block(|this| this.cases(subject, path, rest));
        self.rejoin([after, self.code.flow()]);
        self.code.emit(StmtKind::If { condition, then, otherwise });
        outcome
    }

    /// Whether a repeatable value matches, and the value with the type that it then has.
    fn pattern(&mut self, subject: &Value, pattern: &'a Pattern) -> Checked<(Expr, Value)> {
        let mut matched = subject.clone();
        let test = self.located(pattern, |this| {
            this.sequence(|this| {
                let test = this.pattern_test(&mut matched, pattern)?;
                Ok(Value::new(test, Ty::Bool))
            })
        })?;
        Ok((test.expr, matched))
    }

    fn pattern_test(&mut self, subject: &mut Value, pattern: &'a Pattern) -> Checked<Expr> {
        match pattern {
            Pattern::MatchValue(it) => {
                let value = self.value(&it.value)?;
                Ok(self.equality(subject.clone(), value)?.expr)
            }
            Pattern::MatchSingleton(it) => {
                if it.value == ast::Singleton::None {
                    return Ok(self.code.is_none(subject));
                }
                let wanted = self.code.boolean(it.value == ast::Singleton::True);
                Ok(self.compare(CmpOp::Is, subject.clone(), wanted)?.expr)
            }
            Pattern::MatchAs(it) => {
                let mut test = self.code.boolean(true).expr;
                if let Some(inner) = &it.pattern {
                    (test, *subject) = self.pattern(subject, inner)?;
                }
                let bound = self.capture_pattern(it.name.as_ref(), subject.clone())?;
                Ok(both(test, bound))
            }
            Pattern::MatchOr(it) => {
                it.patterns.iter().try_fold(self.code.boolean(false).expr, |any, each| {
                    let (test, _) = self.pattern(subject, each)?;
                    Ok(either(any, test))
                })
            }
            Pattern::MatchClass(it) => self.class_pattern(subject, it),
            _ if matches!(subject.ty, Ty::Optional(_)) => {
                let (is_none, present) =
                    (self.code.is_none(subject), self.code.unwrap(subject.clone()));
                let test;
                (test, *subject) = self.pattern(&present, pattern)?;
                Ok(both(self.code.not(is_none), test))
            }
            _ if subject.ty == Ty::OBJECT => {
                let names: &[&str] =
                    if pattern.is_match_mapping() { &["dict"] } else { &["list", "tuple"] };
                let mut kinds = names
                    .iter()
                    .map(|name| self.general_type(name))
                    .collect::<Checked<Vec<_>>>()?;
                let is_sequence = |it: &&Ty| {
                    ["range", "deque"]
                        .iter()
                        .any(|name| self.types.arguments_of(**it, name).is_some())
                };
                kinds.extend(
                    self.inference
                        .boxed()
                        .iter()
                        .filter(is_sequence)
                        .filter(|_| !pattern.is_match_mapping()),
                );
                let each = |this: &mut Self, it: Value| {
                    this.pattern(&it, pattern).map(|it| Value::new(it.0, Ty::Bool))
                };
                self.by_kind(subject.clone(), &kinds, true, each, |this, _| {
                    Ok(this.code.boolean(false))
                })
                .map(|it| it.expr)
            }
            Pattern::MatchSequence(it) => self.sequence_pattern(subject.clone(), &it.patterns),
            Pattern::MatchMapping(it) => self.mapping_pattern(subject, it),
            Pattern::MatchStar(_) => self.error("`*` is outside a sequence pattern"),
        }
    }

    fn capture_pattern(
        &mut self,
        name: Option<&'a ast::Identifier>,
        value: Value,
    ) -> Checked<Expr> {
        let bound = self.sequence(|this| {
            if let Some(name) = name {
                this.assign_name(name, value)?;
                this.note_variable(name, name);
            }
            Ok(this.code.boolean(true))
        });
        bound.map(|it| it.expr)
    }

    /// `test`, and then whether each part matches its pattern.
    fn all_parts(&mut self, test: Expr, parts: Vec<(Value, &'a Pattern)>) -> Checked<Expr> {
        parts.into_iter().try_fold(test, |all, (part, pattern)| {
            let next = match pattern {
                Pattern::MatchStar(star) => self.capture_pattern(star.name.as_ref(), part)?,
                _ => {
                    let test = self.sequence(|this| {
                        let part = this.code.hold(part);
                        Ok(Value::new(this.pattern(&part, pattern)?.0, Ty::Bool))
                    });
                    test?.expr
                }
            };
            Ok(both(all, next))
        })
    }

    fn class_pattern(
        &mut self,
        subject: &mut Value,
        node: &'a ast::PatternMatchClass,
    ) -> Checked<Expr> {
        let (test, matched) = self.instance_test(subject.clone(), &node.cls)?;
        let ty = self.declarer().common_type(matched);
        if test.as_integer() == Some(0) {
            return Ok(test);
        }
        *subject = self.narrow(subject.clone(), ty)?;
        let class = self.declarer().class_of(ty).filter(|&class| self.types.is_user_class(class));
        let (names, mut parts) =
            (class.map(|class| self.declarer().matched_fields(class)), Vec::new());
        for (index, pattern) in node.arguments.patterns.iter().enumerate() {
            let part = match names.as_ref().map(|names| names.get(index)) {
                Some(Some(name)) => self.attribute_of(subject.clone(), name)?,
                None if index == 0 => subject.clone(),
                _ => {
                    let message =
                        format!("`{}` has too few positional fields", self.types.describe(ty));
                    return self.error_with(message, "name them, as in `Point(x=0)`");
                }
            };
            parts.push((part, pattern));
        }
        for keyword in &node.arguments.keywords {
            parts.push((self.attribute_of(subject.clone(), &keyword.attr)?, &keyword.pattern));
        }
        self.all_parts(test, parts)
    }

    fn sequence_pattern(&mut self, subject: Value, patterns: &'a [Pattern]) -> Checked<Expr> {
        let subject = self.as_container(subject)?;
        let (count, star) = (patterns.len(), patterns.iter().position(Pattern::is_match_star));
        let least = count - star.iter().len();
        if let Ty::Tuple(row) = subject.ty {
            let length = self.types.row(row).len();
            if length < least || length > least && star.is_none() {
                return Ok(self.code.boolean(false).expr);
            }
            let parts = self.unpack_tuple(subject, count, star)?;
            return self.all_parts(
                self.code.boolean(true).expr,
                parts.into_iter().zip(patterns).collect(),
            );
        }
        if !["list", "tuple", "range", "deque"]
            .iter()
            .any(|it| self.types.arguments_of(subject.ty, it).is_some())
        {
            return Ok(self.code.boolean(false).expr);
        }
        let items = self.call_library("_as_list", vec![subject]).map(|it| self.code.hold(it))?;
        let length = self.call_method(items.clone(), "__len__", Vec::new())?;
        let operator = if star.is_some() { Comparison::GreaterEqual } else { Comparison::Equal };
        let test = compare_plain(operator, length.expr, self.code.integer(least as i64).expr);
        let parts = self.unpacked_items(&items, count, star)?;
        self.all_parts(test, parts.into_iter().zip(patterns).collect())
    }

    fn mapping_pattern(
        &mut self,
        subject: &Value,
        node: &'a ast::PatternMatchMapping,
    ) -> Checked<Expr> {
        if node.rest.is_some() {
            return self.unsupported("`**` in a pattern", "copy the dict in the case's body");
        }
        if self.types.arguments_of(subject.ty, "dict").is_none() {
            return Ok(self.code.boolean(false).expr);
        }
        node.keys.iter().zip(&node.patterns).try_fold(
            self.code.boolean(true).expr,
            |all, (key, pattern)| {
                let key = self.value(key)?;
                let has_key = self.compare(CmpOp::In, key.clone(), subject.clone())?;
                let indices = vec![Argument::Value(key)];
                let item = Subscript { container: subject.clone(), indices, property: None };
                let item = self.access(Access::Get, item, None)?;
                self.all_parts(both(all, has_key.expr), vec![(item, pattern)])
            },
        )
    }
}

//! `match`. Each pattern becomes a condition that binds its names as it goes.

use model::{Comparison, Expr, StmtKind};
use ruff_python_ast::{self as ast, CmpOp, Pattern};

use crate::checker::{Checked, Checker};
use crate::declarations::ClassId;
use crate::expressions::{Access, Argument, Subscript, Value};
use crate::routines::{Flow, path_of};
use crate::typing::Ty;

fn is_none_pattern(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::MatchSingleton(it) if it.value == ast::Singleton::None)
}

impl<'a> Checker<'a> {
    pub fn match_statement(&mut self, node: &'a ast::StmtMatch) -> Checked<()> {
        let subject = self.value(&node.subject)?;
        let subject = self.snapshot(subject);
        self.cases(subject, path_of(&node.subject), &node.cases)
    }

    fn cases(
        &mut self,
        mut subject: Value,
        path: Option<String>,
        cases: &'a [ast::MatchCase],
    ) -> Checked<()> {
        let [case, rest @ ..] = cases else { return Ok(()) };
        let mut failed = self.flow();
        let (mut condition, matched) = self.pattern(&subject, &case.pattern)?;
        let narrowing = path.clone().filter(|_| matched.ty != subject.ty);
        self.frame_mut().flow.narrowed.extend(narrowing.map(|path| (path, matched.ty)));
        if condition.as_integer() == Some(0) {
            self.switch_flow(Flow::unreachable());
        } else if let Some(guard) = &case.guard {
            let test = self.condition(guard)?;
            condition = self.both(condition, test.expr);
            failed = self.merge([failed, test.no]);
            self.switch_flow(test.yes);
        } else if case.pattern.is_irrefutable() {
            failed = Flow::unreachable();
        } else if let (Some(path), Ty::OBJECT) = (&path, subject.ty) {
            let takes_all = case.pattern.as_match_class().is_some_and(|it| {
                it.arguments.keywords.is_empty()
                    && it.arguments.patterns.iter().all(Pattern::is_irrefutable)
            });
            let excluded = if is_none_pattern(&case.pattern) {
                Some(Ty::None)
            } else {
                takes_all.then_some(matched.ty)
            };
            self.exclude(&mut failed, path, excluded.as_slice());
        } else if is_none_pattern(&case.pattern) && matches!(subject.ty, Ty::Optional(_)) {
            subject = self.unwrap(subject);
            failed.narrowed.extend(path.clone().map(|path| (path, subject.ty)));
        }
        let then = self.suite(&case.body);
        let after = self.switch_flow(failed);
        let (otherwise, outcome) = self.block(|this| this.cases(subject, path, rest));
        self.rejoin([after, self.flow()]);
        self.emit(StmtKind::If { condition, then, otherwise });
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
                    return Ok(self.is_none(subject));
                }
                let wanted = self.boolean(it.value == ast::Singleton::True);
                Ok(self.compare(CmpOp::Is, subject.clone(), wanted)?.expr)
            }
            Pattern::MatchAs(it) => {
                let mut test = self.boolean(true).expr;
                if let Some(inner) = &it.pattern {
                    (test, *subject) = self.pattern(subject, inner)?;
                }
                let bound = self.capture_pattern(it.name.as_ref(), subject.clone())?;
                Ok(self.both(test, bound))
            }
            Pattern::MatchOr(it) => {
                it.patterns.iter().try_fold(self.boolean(false).expr, |any, each| {
                    let (test, _) = self.pattern(subject, each)?;
                    Ok(self.either(any, test))
                })
            }
            Pattern::MatchClass(it) => self.class_pattern(subject, it),
            _ if matches!(subject.ty, Ty::Optional(_)) => {
                let (is_none, present) = (self.is_none(subject), self.unwrap(subject.clone()));
                let test;
                (test, *subject) = self.pattern(&present, pattern)?;
                Ok(self.both(self.not(is_none), test))
            }
            _ if subject.ty == Ty::OBJECT => {
                self.unsupported("this pattern for an `object`", "give the subject its own type")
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
            name.map(|name| this.assign_name(name, value)).transpose()?;
            Ok(this.boolean(true))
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
                        let part = this.hold(part);
                        Ok(Value::new(this.pattern(&part, pattern)?.0, Ty::Bool))
                    });
                    test?.expr
                }
            };
            Ok(self.both(all, next))
        })
    }

    fn class_pattern(
        &mut self,
        subject: &mut Value,
        node: &'a ast::PatternMatchClass,
    ) -> Checked<Expr> {
        let (test, matched) = self.instance_test(subject.clone(), None, &node.cls)?;
        let ty = self.common_type(matched);
        if test.as_integer() == Some(0) {
            return Ok(test);
        }
        *subject = self.narrow(subject.clone(), ty)?;
        let class = self.class_of(ty).filter(|&class| self.is_user_class(class));
        let (names, mut parts) = (class.map(|class| self.matched_fields(class)), Vec::new());
        for (index, pattern) in node.arguments.patterns.iter().enumerate() {
            let part = match names.as_ref().map(|names| names.get(index)) {
                Some(Some(name)) => self.attribute_of(subject.clone(), name)?,
                None if index == 0 => subject.clone(),
                _ => {
                    let message = format!("`{}` has too few positional fields", self.describe(ty));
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

    /// The attributes that a class pattern takes by position: those of the nearest `__match_args__`.
    fn matched_fields(&mut self, class: ClassId) -> Vec<&'a str> {
        for each in self.ancestry(class) {
            let body = self[each].template.map_or(&[][..], |template| &self[template].node.body);
            let listed = body.iter().filter_map(ast::Stmt::as_assign_stmt).find_map(|assign| {
                let is_named = assign.targets[0].as_name_expr()?.id == "__match_args__";
                assign.value.as_tuple_expr().filter(|_| is_named)
            });
            if let Some(names) = listed {
                return names
                    .iter()
                    .map_while(|it| Some(it.as_string_literal_expr()?.value.to_str()))
                    .collect();
            }
            if self[each].dataclass.is_some() {
                break;
            }
        }
        self.positional_fields(class)
    }

    fn sequence_pattern(&mut self, subject: Value, patterns: &'a [Pattern]) -> Checked<Expr> {
        let subject = self.as_container(subject)?;
        let (count, star) = (patterns.len(), patterns.iter().position(Pattern::is_match_star));
        let least = count - star.iter().len();
        if let Ty::Tuple(row) = subject.ty {
            let length = self.rows.get(row).len();
            if length < least || length > least && star.is_none() {
                return Ok(self.boolean(false).expr);
            }
            let parts = self.unpack_tuple(subject, count, star)?;
            return self
                .all_parts(self.boolean(true).expr, parts.into_iter().zip(patterns).collect());
        }
        if !["list", "tuple", "range", "deque"]
            .iter()
            .any(|it| self.arguments_of(subject.ty, it).is_some())
        {
            return Ok(self.boolean(false).expr);
        }
        let items = self.call_library("_as_list", vec![subject]).map(|it| self.hold(it))?;
        let length = self.call_method(items.clone(), "__len__", Vec::new())?;
        let operator = if star.is_some() { Comparison::GreaterEqual } else { Comparison::Equal };
        let test = self.compare_plain(operator, length.expr, self.integer(least as i64).expr);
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
        if self.arguments_of(subject.ty, "dict").is_none() {
            return Ok(self.boolean(false).expr);
        }
        node.keys.iter().zip(&node.patterns).try_fold(
            self.boolean(true).expr,
            |all, (key, pattern)| {
                let key = self.value(key)?;
                let has_key = self.compare(CmpOp::In, key.clone(), subject.clone())?;
                let indices = vec![Argument::Value(key)];
                let item = Subscript { container: subject.clone(), indices, property: None };
                let item = self.access(Access::Get, item, None)?;
                self.all_parts(self.both(all, has_key.expr), vec![(item, pattern)])
            },
        )
    }
}

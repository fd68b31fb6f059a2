//! Tests, and what each outcome tells about the types of the things tested.

use model::Expr;
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::declarations::Global;
use crate::expressions::Value;
use crate::routines::{Flow, path_of};
use crate::typing::Ty;

pub struct Test<'a> {
    pub expr: Expr,
    pub yes: Flow<'a>,
    pub no: Flow<'a>,
}

impl<'a> Checker<'a> {
    /// The caller goes on with one of the two flows.
    pub fn condition(&mut self, expr: &'a ast::Expr) -> Checked<Test<'a>> {
        match expr {
            ast::Expr::UnaryOp(unary) if unary.op == ast::UnaryOp::Not => {
                let Test { expr, yes, no } = self.condition(&unary.operand)?;
                Ok(Test { expr: self.not(expr), yes: no, no: yes })
            }
            ast::Expr::BoolOp(chain) => {
                let mut operands = chain.values.iter();
                let first = self.condition(operands.next().unwrap_or(expr))?;
                operands.try_fold(first, |left, right| self.chain_condition(chain.op, left, right))
            }
            _ => self.located(expr, |this| this.simple_condition(expr)),
        }
    }

    /// A test with an error in it still lets its branches be checked.
    pub fn lenient_condition(&mut self, expr: &'a ast::Expr) -> Test<'a> {
        let mut entry = self.flow();
        self.condition(expr).unwrap_or_else(|_| {
            if self.inference.is_running && !self.inference.is_lenient {
                (entry.is_reachable, self.inference.has_skipped) = (false, true);
            }
            Test { expr: Expr::error(self.at), yes: entry.clone(), no: entry }
        })
    }

    fn chain_condition(
        &mut self,
        operator: ast::BoolOp,
        left: Test<'a>,
        right: &'a ast::Expr,
    ) -> Checked<Test<'a>> {
        let is_and = operator == ast::BoolOp::And;
        let onward = if is_and { &left.yes } else { &left.no };
        if !onward.is_reachable {
            return Ok(left);
        }
        self.switch_flow(onward.clone());
        let right = self.condition(right)?;
        Ok(match is_and {
            true => Test {
                expr: self.both(left.expr, right.expr),
                yes: right.yes,
                no: self.merge([left.no, right.no]),
            },
            false => Test {
                expr: self.either(left.expr, right.expr),
                yes: self.merge([left.yes, right.yes]),
                no: right.no,
            },
        })
    }

    fn simple_condition(&mut self, expr: &'a ast::Expr) -> Checked<Test<'a>> {
        let (mut narrowing, mut excluded) = (None, Vec::new());
        let value = self.sequence(|this| match expr {
            ast::Expr::Call(call)
                if this.builtin_name(&call.func) == Some("isinstance")
                    && call.arguments.args.len() == 2 =>
            {
                let subject = this.value(&call.arguments.args[0])?;
                let (path, test) = (path_of(&call.arguments.args[0]), &call.arguments.args[1]);
                let (test, matched) = this.instance_test(subject, path.as_deref(), test)?;
                narrowing =
                    Some((&call.arguments.args[0], this.common_type(matched.clone()), true));
                excluded = matched;
                Ok(Value::new(test, Ty::Bool))
            }
            ast::Expr::Compare(test)
                if matches!(test.comparators[..], [ast::Expr::NoneLiteral(_)]) =>
            {
                let subject = this.value(&test.left)?;
                let is_negated = matches!(test.ops[0], ast::CmpOp::IsNot | ast::CmpOp::NotEq);
                narrowing = Some((&*test.left, this.required(subject.ty), is_negated));
                excluded.push(Ty::None);
                this.compare(test.ops[0], subject, this.none())
            }
            _ => {
                let value = this.value(expr)?;
                narrowing = Some((expr, this.required(value.ty), true));
                this.truth(value)
            }
        })?;
        let (mut yes, mut no) = (self.flow(), self.flow());
        if let Some((subject, _, when_true)) = narrowing.filter(|_| !excluded.is_empty())
            && let Some(path) = path_of(subject)
        {
            let is_negative = if excluded == [Ty::None] { when_true } else { !when_true };
            self.exclude(if is_negative { &mut yes } else { &mut no }, &path, &excluded);
        }
        narrowing = self.implied_presence(expr).or(narrowing.filter(|it| it.1 != Ty::OBJECT));
        if let Some((subject, ty, when_true)) =
            narrowing.filter(|(_, ty, _)| !matches!(ty, Ty::None | Ty::Unknown))
        {
            let flow = if when_true { &mut yes } else { &mut no };
            flow.narrowed.extend(path_of(subject).map(|path| (path, ty)));
        }
        if let Some(constant) = value.expr.as_integer() {
            (if constant == 0 { &mut yes } else { &mut no }).is_reachable = false;
        }
        Ok(Test { expr: value.expr, yes, no })
    }

    /// What equals a literal, or is in a container without None, is not None. Gives it, its type
    /// then, and the outcome of the test that says so.
    fn implied_presence(&mut self, test: &'a ast::Expr) -> Option<(&'a ast::Expr, Ty, bool)> {
        use ast::CmpOp::{Eq, In, NotEq, NotIn};
        let test = test.as_compare_expr().filter(|test| path_of(&test.left).is_some())?;
        let ([operator @ (Eq | NotEq | In | NotIn)], [other]) = (&*test.ops, &*test.comparators)
        else {
            return None;
        };
        let ty = self.type_of(&test.left).filter(|ty| matches!(ty, Ty::Optional(_)))?;
        let mut other = self.type_of(other)?;
        if matches!(operator, In | NotIn) {
            other = self.attempt(|this| this.item_type(other))?;
        }
        (!self.admits_none(other))
            .then(|| (&*test.left, self.required(ty), matches!(operator, Eq | In)))
    }

    /// `isinstance`, and the types that the subject may have if it holds.
    pub fn instance_test(
        &mut self,
        subject: Value,
        path: Option<&str>,
        classes: &'a ast::Expr,
    ) -> Checked<(Expr, Vec<Ty>)> {
        let subject = self.repeatable(subject.widened());
        let (mut test, mut matched) = (self.boolean(false).expr, Vec::new());
        for class in alternatives(classes) {
            let Some(ty) = self.tested_type(subject.ty, path, class)? else {
                let kind = self.value(class)?;
                let own = self.type_value(subject.clone())?;
                let dynamic = self.native("IsSubclass", vec![own, kind])?;
                test = self.either(test, dynamic.expr);
                matched.push(subject.ty);
                continue;
            };
            let holds = match (self.required(subject.ty), ty) {
                (Ty::Float, Ty::Int | Ty::Float) if !self.in_library() => {
                    let is_int = |this: &mut Self, number| {
                        let is_int = this.holds_int(&number)?;
                        Ok(Value::new(
                            if ty == Ty::Int { is_int } else { this.not(is_int) },
                            Ty::Bool,
                        ))
                    };
                    self.by_presence(subject.clone(), |this| Ok(this.boolean(false)), is_int)?.expr
                }
                _ => self.has_type(&subject, ty)?,
            };
            if holds.as_integer() != Some(0) {
                let known = self.required(subject.ty);
                let is_known = known == Ty::Bool || known != Ty::OBJECT && self.fits(known, ty);
                matched.push(if is_known { known } else { ty });
            }
            test = self.either(test, holds);
        }
        Ok((test, matched))
    }

    /// The type that a class in `isinstance` stands for; `None` if it is computed at run time.
    fn tested_type(
        &mut self,
        subject: Ty,
        path: Option<&str>,
        class: &'a ast::Expr,
    ) -> Checked<Option<Ty>> {
        let is_bound =
            class.as_name_expr().is_some_and(|name| self.type_binding(&name.id).is_some());
        match self.static_meaning(class) {
            Some(Global::Template(template)) if !self[template].parameters.is_empty() => {
                let (name, subject) = (self[template].node.name.as_str(), self.required(subject));
                if let Some(member) = self.union_member(path, name) {
                    return Ok(Some(member));
                }
                if subject == Ty::OBJECT {
                    return self.unsupported(
                        &format!("testing an `object` for `{name}`"),
                        "annotate it as a union that has one such type",
                    );
                }
                let is_one = matches!(subject, Ty::Object(class) if self.ancestry(class).iter().any(|&it| self[it].template == Some(template)))
                    || name == "tuple" && matches!(subject, Ty::Tuple(_));
                Ok(Some(if is_one { subject } else { Ty::Unknown }))
            }
            Some(Global::Template(_) | Global::Marker(_) | Global::Pascal(_)) => {
                self.annotation(class).map(Some)
            }
            _ if is_bound || class.is_none_literal_expr() => self.annotation(class).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether a repeatable value is a `ty` at run time.
    pub fn has_type(&mut self, value: &Value, ty: Ty) -> Checked<Expr> {
        let class = match (value.ty, ty) {
            (_, Ty::None) => return Ok(self.is_none(value)),
            (_, Ty::OBJECT) | (Ty::Bool, Ty::Int) => return Ok(self.boolean(true).expr),
            (Ty::Optional(_), _) => {
                let (is_none, inner) = (self.is_none(value), self.unwrap(value.clone()));
                let holds = self.has_type(&inner, ty)?;
                return Ok(if holds.as_integer() == Some(0) {
                    holds
                } else {
                    self.both(self.not(is_none), holds)
                });
            }
            (Ty::Object(known), Ty::Object(class)) if self.is_subclass(known, class) => {
                let is_none = self.is_none(value);
                return Ok(self.not(is_none));
            }
            (Ty::Object(known), Ty::Object(class))
                if self.is_subclass(class, known) && !self.is_final(class) =>
            {
                class
            }
            (Ty::OBJECT, Ty::Bool) => self.builtin_class("_Truth", &[])?,
            (Ty::OBJECT, _) => self.builtin_class("_Box", &[ty])?,
            (known, _) => return Ok(self.boolean(known == ty).expr),
        };
        let (object, class) =
            (self.reinterpret(value.clone(), Ty::OBJECT), self.class_value(class));
        self.native("IsInstance", vec![object, class]).map(|test| test.expr)
    }

    /// The flows after a test whose code is not wanted.
    fn outcomes(&mut self, expr: &'a ast::Expr) -> Checked<Test<'a>> {
        let (entry, mark) = (self.flow(), self.frame().mark());
        let test = self.condition(expr);
        self.frame_mut().rewind(mark);
        self.switch_flow(entry);
        test
    }

    /// `a or b` is one of its operands, and so has a type that holds both.
    pub fn boolean_operation(
        &mut self,
        operator: ast::BoolOp,
        operands: &'a [ast::Expr],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let [first, rest @ ..] = operands else { return Ok(self.none()) };
        if rest.is_empty() {
            return self.value_as(first, expected);
        }
        let Test { yes, no, .. } = self.outcomes(first)?;
        let left = self.value_as(first, expected)?.widened();
        let is_and = operator == ast::BoolOp::And;
        let (onward, done) = if is_and { (yes, no) } else { (no, yes) };
        if !onward.is_reachable {
            return Ok(left);
        }
        self.switch_flow(onward);
        let expected = expected.or(Some(self.required(left.ty)));
        let right = self.sequence(|this| this.boolean_operation(operator, rest, expected));
        self.rejoin([self.flow(), done]);
        let right = right?;
        if (left.ty, right.ty) == (Ty::Bool, Ty::Bool) {
            let expr = if is_and {
                self.both(left.expr, right.expr)
            } else {
                self.either(left.expr, right.expr)
            };
            return Ok(Value::new(expr, Ty::Bool));
        }
        let left = self.hold(left);
        let test = self.truth(left.clone())?.expr;
        match (is_and, left.ty) {
            (false, Ty::Optional(_)) => {
                let present = self.unwrap(left);
                self.choose_joined(test, present, right)
            }
            (false, _) => self.choose_joined(test, left, right),
            (true, Ty::Optional(row)) if self.is_always_true(self.rows.first(row)) => {
                self.choose_joined(test, right, self.none())
            }
            (true, _) => self.choose_joined(test, right, left),
        }
    }

    fn is_always_true(&mut self, ty: Ty) -> bool {
        let sample = self.zero(ty);
        self.attempt(|this| this.truth(sample))
            .is_some_and(|truth| truth.expr.as_integer() == Some(1))
    }

    pub fn conditional(&mut self, choice: &'a ast::ExprIf, expected: Option<Ty>) -> Checked<Value> {
        let test = self.condition(&choice.test)?;
        let (mut values, mut flows) = (Vec::new(), Vec::new());
        for (branch, flow) in [(&choice.body, test.yes), (&choice.orelse, test.no)] {
            if flow.is_reachable {
                self.switch_flow(flow);
                let known =
                    values.first().map(|first: &Value| first.ty).filter(|&ty| ty != Ty::None);
                values.push(self.value_as(branch, expected.or(known))?);
                flows.push(self.flow());
            }
        }
        self.rejoin(flows);
        let (Some(then), Some(otherwise)) = (values.first().cloned(), values.pop()) else {
            return Ok(self.none());
        };
        if values.is_empty() {
            return self.instead_of(Value::new(test.expr, Ty::Bool), then);
        }
        if let Some(ty) = expected.filter(|&ty| {
            self.join(then.ty, otherwise.ty).is_none()
                && !self.is_partial(ty)
                && self.fits(then.ty, ty)
                && self.fits(otherwise.ty, ty)
        }) {
            let (then, otherwise) = (self.coerce(then, ty)?, self.coerce(otherwise, ty)?);
            return Ok(self.choose(test.expr, then, otherwise));
        }
        self.choose_joined(test.expr, then, otherwise)
    }

    pub fn choose_joined(
        &mut self,
        condition: Expr,
        then: Value,
        otherwise: Value,
    ) -> Checked<Value> {
        let both = [then, otherwise];
        let ty = self.common_type(both.iter().map(|value| value.ty));
        let [then, otherwise] =
            both.map(|value| match self.is_partial(value.ty) && value.ty != ty {
                // Nothing can be in a container whose items have no type.
                true if matches!(value.ty, Ty::Object(_)) && ty != Ty::OBJECT => {
                    let class = self.class_of(self.required(ty));
                    let empty = self.sequence(|this| {
                        Ok(class.map_or(this.none(), |class| this.allocate(class)))
                    })?;
                    self.instead_of(value, empty).and_then(|empty| self.coerce(empty, ty))
                }
                _ => self.coerce(value, ty),
            });
        Ok(self.choose(condition, then?, otherwise?))
    }
}

/// The classes in `(A, B)` or `A | B`.
fn alternatives(classes: &ast::Expr) -> Vec<&ast::Expr> {
    match classes {
        ast::Expr::Tuple(tuple) => tuple.iter().flat_map(alternatives).collect(),
        ast::Expr::BinOp(union) => [alternatives(&union.left), alternatives(&union.right)].concat(),
        single => vec![single],
    }
}

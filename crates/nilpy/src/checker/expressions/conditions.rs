//! Tests, and what each outcome tells about the types of the things tested.

use model::Expr;
use ruff_python_ast as ast;

use crate::builder::{Flow, both, either, path_of};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Value};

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
                Ok(Test { expr: self.code.not(expr), yes: no, no: yes })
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
        let mut entry = self.code.flow();
        self.condition(expr).unwrap_or_else(|_| {
            if !self.inference.is_lenient() && !self.context.in_library() {
                entry.is_reachable = false;
            }
            Test { expr: Expr::error(self.code.at()), yes: entry.clone(), no: entry }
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
        self.code.switch_flow(onward.clone());
        let right = self.condition(right)?;
        Ok(match is_and {
            true => Test {
                expr: both(left.expr, right.expr),
                yes: right.yes,
                no: self.merge([left.no, right.no]),
            },
            false => Test {
                expr: either(left.expr, right.expr),
                yes: self.merge([left.yes, right.yes]),
                no: right.no,
            },
        })
    }

    fn simple_condition(&mut self, expr: &'a ast::Expr) -> Checked<Test<'a>> {
        let (mut narrowing, mut is_dead) = (None, false);
        let value = self.sequence(|this| match expr {
            ast::Expr::Call(call)
                if this.names().builtin_name(&call.func) == Some("isinstance")
                    && call.arguments.args.len() == 2 =>
            {
                let subject = this.value(&call.arguments.args[0])?;
                is_dead = this.ends_here(&subject);
                let (test, matched) = this.instance_test(subject, &call.arguments.args[1])?;
                narrowing =
                    Some((&call.arguments.args[0], this.declarer().common_type(matched), true));

                Ok(Value::new(test, Ty::Bool))
            }
            ast::Expr::Compare(test)
                if matches!(test.comparators[..], [ast::Expr::NoneLiteral(_)])
                    && matches!(
                        test.ops[0],
                        ast::CmpOp::Is | ast::CmpOp::IsNot | ast::CmpOp::Eq | ast::CmpOp::NotEq
                    ) =>
            {
                let subject = this.value(&test.left)?;
                let is_negated = matches!(test.ops[0], ast::CmpOp::IsNot | ast::CmpOp::NotEq);
                narrowing = Some((&*test.left, this.types.required(subject.ty), is_negated));
                is_dead = this.ends_here(&subject);
                this.compare(test.ops[0], subject, this.code.none())
            }
            _ => {
                let value = this.value(expr)?;
                is_dead = this.ends_here(&value);
                narrowing =
                    this.exact_class(expr).or(Some((expr, this.types.required(value.ty), true)));
                this.truth(value)
            }
        })?;
        let (mut yes, mut no) = (self.code.flow(), self.code.flow());
        if is_dead {
            return Ok(Test {
                expr: value.expr,
                yes: Flow::unreachable(),
                no: Flow::unreachable(),
            });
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

    /// In `type(x) is C`: `x`, its type then, and the outcome of the test that says so.
    fn exact_class(&mut self, test: &'a ast::Expr) -> Option<(&'a ast::Expr, Ty, bool)> {
        use ast::CmpOp::{Eq, Is, IsNot, NotEq};
        let test = test.as_compare_expr()?;
        let call = test
            .left
            .as_call_expr()
            .filter(|it| self.names().builtin_name(&it.func) == Some("type"))?;
        let ([subject], [operator @ (Eq | Is | IsNot | NotEq)], [class]) =
            (&*call.arguments.args, &*test.ops, &*test.comparators)
        else {
            return None;
        };
        let ty =
            self.attempt(|this| this.declarer().annotation(class)).filter(|&it| it != Ty::Float)?;
        let known = self.type_of(subject).map(|it| self.types.required(it))?;
        (matches!(known, Ty::Object(_)) && self.fits(ty, known)).then_some((
            subject,
            ty,
            matches!(operator, Eq | Is),
        ))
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
        (!self.types.admits_none(other))
            .then(|| (&*test.left, self.types.required(ty), matches!(operator, Eq | In)))
    }
}

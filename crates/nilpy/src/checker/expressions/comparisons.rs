//! `==`, `<`, `is`, `in`, and chains of them.

use model::{Comparison, Conversion, Expr, ExprKind, TypeId};
use ruff_python_ast::{self as ast, CmpOp};

use crate::builder::{both, compare_plain, either, same_address};
use crate::checker::Checker;
use crate::checker::expressions::orderings::ORDERINGS;
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::{Native, RootMethod};
use crate::types::{ClassId, Ty, Types, Value};

const NOT_A_CONTAINER: &str = "argument of type '{}' is not iterable";

/// The class that a constant names.
fn constant_class(expr: &Expr) -> Option<TypeId> {
    match &expr.kind {
        ExprKind::ClassRef(class) => Some(*class),
        ExprKind::Convert(Conversion::Reinterpret, inner) => constant_class(inner),
        _ => None,
    }
}

pub fn flag(expr: Expr) -> Value {
    Value::new(expr, Ty::Bool)
}

impl<'a> Checker<'a> {
    pub(super) fn comparison(&mut self, chain: &'a ast::ExprCompare) -> Checked<Value> {
        let left = self.value(&chain.left)?;
        self.comparison_from(left, &chain.ops, &chain.comparators)
    }

    fn comparison_from(
        &mut self,
        left: Value,
        operators: &[CmpOp],
        operands: &'a [ast::Expr],
    ) -> Checked<Value> {
        let is_membership = matches!(operators[0], CmpOp::In | CmpOp::NotIn);
        let right = match &operands[0] {
            // Nothing else sees the display, so it need not be built.
            ast::Expr::List(ast::ExprList { elts, .. })
            | ast::Expr::Set(ast::ExprSet { elts, .. })
                if is_membership && operators.len() == 1 && elts.len() <= 16 =>
            {
                self.sequence(|this| this.tuple_display(elts, None))?
            }
            operand @ ast::Expr::Tuple(_) if is_membership && matches!(left.ty, Ty::Class(_)) => {
                let classes =
                    self.declarer().builtin_type("tuple", &[Ty::Class(ClassId::OBJECT)])?;
                self.value_as(operand, Some(classes))?
            }
            operand => self.value_as(operand, Some(left.ty).filter(|_| !is_membership))?,
        };
        if operators.len() == 1
            && let Some(result) = self.rich_result(operators[0], &left, &right)
        {
            return Ok(result);
        }
        if operators.len() == 1 {
            return self.written_comparison(operators[0], left, right);
        }
        let (left, right) = (self.code.hold(left), self.code.hold(right));
        let first = self.written_comparison(operators[0], left, right.clone())?;
        if first.ty == Ty::Unknown {
            return Ok(first);
        }
        let rest =
            self.sequence(|this| this.comparison_from(right, &operators[1..], &operands[1..]))?;
        Ok(flag(both(first.expr, self.coerce(rest, Ty::Bool)?.expr)))
    }

    pub(super) fn written_comparison(
        &mut self,
        operator: CmpOp,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let on_words = match operator {
            CmpOp::Eq => Some(Comparison::Equal),
            CmpOp::NotEq => Some(Comparison::NotEqual),
            _ => ORDERINGS.iter().find(|it| it.0 == operator).map(|it| it.1),
        };
        match on_words {
            Some(operator) if (left.ty, right.ty) == (Ty::Int, Ty::Int) && self.is_unchecked() => {
                Ok(self.code.compare_words(operator, left, right))
            }
            Some(ordering) if !matches!(operator, CmpOp::Eq | CmpOp::NotEq) => {
                self.checked_ordering(ordering, left, right)
            }
            _ => {
                let (is_in, ty) = (matches!(operator, CmpOp::In | CmpOp::NotIn), right.ty);
                let verdict = |types: &Types| {
                    Failure::about(types, ty, NOT_A_CONTAINER)
                        .filter(|_| is_in && types.container(ty).is_none())
                };
                self.or_raise(&[left.clone(), right.clone()], verdict, |this| {
                    this.compare(operator, left, right)
                })
            }
        }
    }

    pub fn compare(&mut self, operator: CmpOp, left: Value, right: Value) -> Checked<Value> {
        if let Some((_, ordering, ..)) = ORDERINGS.iter().find(|(it, ..)| *it == operator) {
            return self.ordering(*ordering, left, right);
        }
        if operator == CmpOp::NotEq {
            return self.ask_operands("__ne__", left, right, |this, left, right| {
                this.equality(left, right).map(|holds| flag(this.code.not(holds.expr)))
            });
        }
        let holds = match operator {
            CmpOp::Eq => self.equality(left, right)?,
            CmpOp::Is | CmpOp::IsNot => {
                self.sequence(|this| this.identity(left.widened(), right.widened()))?
            }
            _ => self.sequence(|this| this.membership(left, right))?,
        };
        let is_negated = matches!(operator, CmpOp::IsNot | CmpOp::NotIn);
        Ok(if is_negated { flag(self.code.not(holds.expr)) } else { holds })
    }

    fn identity(&mut self, left: Value, right: Value) -> Checked<Value> {
        let (left, right) = (left.declared_optional(), right.declared_optional());
        match (self.types.required(left.ty), self.types.required(right.ty)) {
            (_, Ty::None) | (Ty::None, _) => {
                let (left, right) = self.code.repeatable_pair(left, right);
                Ok(flag(self.code.is_none(if right.ty == Ty::None { &left } else { &right })))
            }
            (Ty::Bool, Ty::Bool) => self.equality(left, right),
            (a, b) if a.is_function() && b.is_function() => self.equality(left, right),
            (Ty::Class(_), Ty::Function(_)) | (Ty::Function(_), Ty::Class(_)) => {
                let (left, right) = (self.as_class(left)?, self.as_class(right)?);
                self.identity(left, right)
            }
            _ if let Some((one, other)) =
                constant_class(&left.expr).zip(constant_class(&right.expr)) =>
            {
                Ok(self.code.boolean(one == other))
            }
            (Ty::Bool, _) => {
                let (left, right) = self.code.ordered_pair(left, right);
                self.identity(right, left)
            }
            (_, Ty::Bool) => {
                let (left, right) = self.code.repeatable_pair(left, right);
                let (is_bool, is_equal) =
                    (self.has_type(&left, Ty::Bool)?, self.equality(left, right)?);
                Ok(flag(both(is_bool, is_equal.expr)))
            }
            (Ty::Pascal(_), Ty::Pascal(_)) => self.equality(left, right),
            (a, b) if (a == Ty::OBJECT || b == Ty::OBJECT) && !self.context.in_library() => {
                let (left, right) =
                    (self.coerce(left, Ty::OBJECT)?, self.coerce(right, Ty::OBJECT)?);
                self.call_library("_is_same_object", vec![left, right])
            }
            (a, b) if a.has_nil() && b.has_nil() => {
                let (left, right) = self.code.ordered_pair(left, right);
                Ok(flag(same_address(left.expr, right.expr)))
            }
            (a, b)
                if a != b
                    && a != Ty::OBJECT
                    && b != Ty::OBJECT
                    && a.has_nil() != b.has_nil()
                    && !matches!((left.ty, right.ty), (Ty::Optional(_), Ty::Optional(_))) =>
            {
                Ok(self.code.never_equal(left, right))
            }

            _ => self.unsupported("`is` on numbers, strings and tuples", "use `==`"),
        }
    }

    pub fn equality(&mut self, left: Value, right: Value) -> Checked<Value> {
        let (left, right) = (left.widened(), right.widened());
        self.sequence(|this| match (left.ty, right.ty) {
            (_, Ty::None) | (Ty::None, _) => {
                let result = this.ask_operands("__eq__", left, right, Self::identity)?;
                this.truth(result)
            }
            (a, b) if a.is_number() && b.is_number() => {
                Ok(this.code.compare_numbers(Comparison::Equal, left, right))
            }
            (Ty::Str, Ty::Str) => match left.as_text().zip(right.as_text()) {
                Some((left, right)) => Ok(this.code.boolean(left == right)),
                None => Ok(this.code.native(Native::SameText, vec![left, right])),
            },
            (Ty::Optional(_), _) | (_, Ty::Optional(_)) => {
                let (left, right) = this.code.repeatable_pair(left, right);
                let is_left = matches!(left.ty, Ty::Optional(_));
                let (optional, other) = if is_left { (left, right) } else { (right, left) };
                let is_none = flag(this.code.is_none(&other));
                this.by_presence(
                    optional,
                    |_| Ok(is_none),
                    |this, present| match is_left {
                        true => this.equality(present, other),
                        false => this.equality(other, present),
                    },
                )
            }
            (Ty::Tuple(a), Ty::Tuple(b)) if this.types.row(a).len() == this.types.row(b).len() => {
                let pairs = this.code.paired_parts(left, right);
                pairs.into_iter().try_fold(this.code.boolean(true), |all, (left, right)| {
                    let same = this.same_item(left, right)?;
                    Ok(flag(both(all.expr, same.expr)))
                })
            }
            (Ty::Object(_), _) | (_, Ty::Object(_)) => {
                let result = this.ask_operands("__eq__", left, right, Self::object_equality)?;
                this.truth(result)
            }
            (Ty::Class(_), Ty::Class(_) | Ty::Function(_)) | (Ty::Function(_), Ty::Class(_)) => {
                this.identity(left, right)
            }
            (a, b) if a.is_function() && b.is_function() => {
                let (left, right) =
                    (this.as_function_object(left)?, this.as_function_object(right)?);
                this.call_method(left, "_is", vec![right])
            }
            (Ty::Pascal(a), Ty::Pascal(b)) if a == b && !this.model.is_record(a) => {
                let (left, right) = this.code.ordered_pair(left, right);
                Ok(flag(compare_plain(Comparison::Equal, left.expr, right.expr)))
            }
            _ => Ok(this.code.never_equal(left, right)),
        })
    }

    /// Containers take an object to equal itself, without asking it.
    pub(super) fn same_item(&mut self, left: Value, right: Value) -> Checked<Value> {
        let are_floats = (left.ty, right.ty) == (Ty::Float, Ty::Float);
        if !are_floats
            && ![&left, &right].iter().all(|it| matches!(self.types.required(it.ty), Ty::Object(_)))
        {
            return self.equality(left, right);
        }
        self.sequence(|this| {
            let (left, right) = this.code.repeatable_pair(left, right);
            let is_itself = match are_floats {
                true => {
                    this.code.native(Native::IsSameFloat, vec![left.clone(), right.clone()]).expr
                }
                false => same_address(left.expr.clone(), right.expr.clone()),
            };
            let is_equal = this.equality(left, right)?;
            Ok(flag(either(is_itself, is_equal.expr)))
        })
    }

    /// A NamedTuple compares as a tuple does, and an IntEnum as an int.
    pub(super) fn as_comparable(&mut self, value: Value) -> Checked<Value> {
        match value.ty {
            Ty::Object(_) if self.context.fixed_span.is_none() => {
                self.as_number(value).and_then(|it| self.as_container(it))
            }
            _ => Ok(value),
        }
    }

    fn object_equality(&mut self, left: Value, right: Value) -> Checked<Value> {
        let types = (left.ty, right.ty);
        let (left, right) = (self.as_comparable(left)?, self.as_comparable(right)?);
        if (left.ty, right.ty) != types {
            return self.equality(left, right);
        }
        let (left, right) = (self.code.hold(left), self.code.hold(right));
        self.ask_for_equality(left, right)
    }

    fn ask_for_equality(&mut self, left: Value, right: Value) -> Checked<Value> {
        for (object, other) in [(&left, &right), (&right, &left)] {
            let has_method = matches!(object.ty, Ty::Object(_))
                && self.declarer().method_of(object.ty, "__eq__").is_some();
            if has_method
                && let Some(call) = self
                    .attempt(|this| this.call_method(object.clone(), "__eq__", vec![other.clone()]))
            {
                return self.truth(call);
            }
        }
        let is_open =
            |this: &Self, ty| matches!(ty, Ty::Object(class) if !this.types.is_final(class));
        let (object, other) = if is_open(self, left.ty) { (left, right) } else { (right, left) };
        if !is_open(self, object.ty) || self.declarer().method_of(object.ty, "__eq__").is_some() {
            if self.types.is_partial(object.ty)
                || self.types.is_partial(other.ty)
                || self.declarer().join(object.ty, other.ty).is_none()
                    && !is_same_container(&self.types, object.ty, other.ty)
            {
                return self.empty_equality(object, other);
            }
            if object.ty == other.ty && self.declarer().method_of(object.ty, "__eq__").is_none() {
                return Ok(flag(same_address(object.expr, other.expr)));
            }
            return self.mismatch(other.ty, object.ty);
        }
        let other = if is_open(self, other.ty) { other } else { self.coerce(other, Ty::OBJECT)? };
        let other = self.code.hold(other);
        let is_none = flag(self.code.is_none(&other));
        self.by_presence(
            object,
            |_| Ok(is_none),
            |this, object| {
                this.special_method(object, "__eq__", vec![other.clone()], |this, object, _| {
                    let own = this.root_method(&object, RootMethod::Equals, vec![other.clone()]);
                    Ok(own.unwrap_or_else(|| flag(same_address(object.expr, other.expr))))
                })
            },
        )
    }

    /// Values of unrelated types differ, but for two containers of which one is always empty.
    fn empty_equality(&mut self, left: Value, right: Value) -> Checked<Value> {
        if !is_same_container(&self.types, left.ty, right.ty) {
            return Ok(self.code.never_equal(left, right));
        }
        let (left, right) = (self.truth(left)?, self.truth(right)?);
        Ok(flag(self.code.not(either(left.expr, right.expr))))
    }

    fn membership(&mut self, item: Value, container: Value) -> Checked<Value> {
        let container = self.present_for(container, NOT_A_CONTAINER)?;
        if container.ty == Ty::OBJECT {
            let (item, container) = (self.code.hold(item), self.code.hold(container));
            let found = self.dynamically(container, "__iter__", NOT_A_CONTAINER, |this, it| {
                this.membership(item.clone(), it)
            })?;
            return self.truth(found);
        }
        let container = self.as_container_for(container, "__contains__")?;
        if let Ty::Tuple(_) = container.ty {
            let (item, parts) = (self.code.hold(item.widened()), self.code.tuple_parts(container));
            return parts.into_iter().try_fold(self.code.boolean(false), |any, part| {
                let same = self.same_item(item.clone(), part)?;
                Ok(flag(either(any.expr, same.expr)))
            });
        }
        let (item, container) = self.code.ordered_pair(item, container);
        let search = |this: &mut Self, container, arguments| {
            this.call_library("_contains", [vec![container], arguments].concat())
        };
        if matches!(container.ty, Ty::Object(class) if !self.types.is_final(class)) {
            let found = self.special_method(container, "__contains__", vec![item], search)?;
            return self.truth(found);
        }
        self.attempt(|this| this.call_method(container.clone(), "__contains__", vec![item.clone()]))
            .map_or_else(
                || self.item_type(container.ty).and_then(|_| search(self, container, vec![item])),
                Ok,
            )
    }
}

fn is_same_container(types: &Types, left: Ty, right: Ty) -> bool {
    let (Ty::Object(left), Ty::Object(right)) = (left, right) else { return false };
    types[left].template == types[right].template
}

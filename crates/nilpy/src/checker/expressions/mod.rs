//! Expressions. Each becomes a [`Value`] that holds all of its own work, so the order of
//! checking need not be the order of evaluation.

mod arguments;
mod attributes;
mod builtins;
mod calls;
mod choices;
mod classes;
mod comparisons;
mod conditions;
mod construction;
mod dataclasses;
mod declining;
mod dispatch;
mod displays;
mod dynamic;
mod enums;
mod formatting;
mod generics;
mod instances;
mod integers;
mod names;
mod operands;
mod operators;
mod orderings;
mod overloads;
mod overriders;
mod own_calls;
mod powers;
mod primitives;
mod printing;
mod protocols;
mod redefinitions;
mod reductions;
mod reflection;
mod specials;
mod spreading;
mod statics;
mod stores;
mod subscripts;
mod templates;

use ruff_python_ast as ast;

use crate::builder::path_of;
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Provenance, Ty, Value};

pub use arguments::{Argument, Arguments, Binding, is_literal};
pub use names::Meaning;
pub use overloads::in_source_order;
pub use subscripts::{Access, Subscript};

impl<'a> Checker<'a> {
    pub(super) fn value(&mut self, expr: &'a ast::Expr) -> Checked<Value> {
        self.value_as(expr, None)
    }

    /// `expected` guides literals, lambdas and templates, but the value may have another type.
    pub(super) fn value_as(&mut self, expr: &'a ast::Expr, expected: Option<Ty>) -> Checked<Value> {
        if self.code.frame().is_skipping {
            return Ok(self.code.zero(Ty::Unknown));
        }
        let expected =
            expected.filter(|&ty| ty != Ty::Unknown).map(|ty| self.types.callable_for(ty));
        let start = self.inference.reads().len();
        let value = self.located(expr, |this| {
            this.sequence(|this| {
                let value = this.promptly(expr, |this| this.expression(expr, expected))?;
                this.note_type(expr, value.ty);
                match expected {
                    Some(expected) => this.as_expected_function(value, expected),
                    None => Ok(value),
                }
            })
        })?;
        self.dead_values += usize::from(value.ty == Ty::Unknown);
        Ok(self.read_since(start, value))
    }

    /// Notes that what has been read since `start` is where the value may come from.
    pub(super) fn read_since(&self, start: usize, value: Value) -> Value {
        match value.provenance {
            Provenance::Fresh => value,
            _ => value.from(Provenance::Reads(start, self.inference.reads().len())),
        }
    }

    /// Where `__del__` can tell, what an operation has used goes as soon as it has its result.
    fn promptly(
        &mut self,
        expr: &ast::Expr,
        check: impl FnOnce(&mut Self) -> Checked<Value>,
    ) -> Checked<Value> {
        let is_operation =
            !expr.is_name_expr() && !expr.is_literal_expr() && path_of(expr).is_none();
        if !self.program.has_destructors || self.context.module.is_bundled() || !is_operation {
            return check(self);
        }
        let mark = self.code.mark();
        check(self).map(|value| self.code.outliving(mark, value))
    }

    pub(super) fn expect(&mut self, expr: &'a ast::Expr, ty: Ty) -> Checked<Value> {
        let value = self.value_as(expr, Some(ty))?;

        self.located(expr, |this| this.coerce(value, ty))
    }

    fn expression(&mut self, expr: &'a ast::Expr, expected: Option<Ty>) -> Checked<Value> {
        use ast::Expr as E;
        match expr {
            E::NoneLiteral(_) => Ok(self.code.none()),
            E::BooleanLiteral(literal) => Ok(self.code.boolean(literal.value)),
            E::NumberLiteral(_) | E::BinOp(_) | E::UnaryOp(_)
                if let Some(value) = self.constant_integer(expr) =>
            {
                Ok(value)
            }
            E::NumberLiteral(literal) => self.number(&literal.value),
            E::StringLiteral(literal) => Ok(self.code.text(literal.value.to_str())),
            E::FString(string) => self.formatted_string(string),
            E::Name(_) | E::Attribute(_) => {
                let meaning = self.meaning(expr)?;
                self.materialize(meaning, expected)
            }
            E::Subscript(item) => {
                let value = self.subscript(item)?;
                self.narrowed(expr, value)
            }
            E::Call(call) => self.call(call, expected),
            E::UnaryOp(unary) => self.unary(unary),
            E::BinOp(binary) => self.binary_expression(binary, expected),
            E::BoolOp(chain) => self.boolean_operation(chain.op, &chain.values, expected),
            E::Compare(comparison) => self.comparison(comparison),
            E::If(choice) => self.conditional(choice, expected),
            E::Named(named) => self.assignment_expression(named),
            E::Lambda(lambda) => self.lambda(lambda, expected),
            E::Tuple(tuple) => self.tuple_display(&tuple.elts, expected),
            E::List(list) => self.collection_display("list", &list.elts, expected),
            E::Set(set) => self.collection_display("set", &set.elts, expected),
            E::Dict(dict) => self.dict_display(&dict.items, expected),
            E::ListComp(it) => self.comprehension("list", &[&it.elt], &it.generators, expected),
            E::SetComp(it) => self.comprehension("set", &[&it.elt], &it.generators, expected),
            E::DictComp(it) => match &it.key {
                Some(key) => {
                    self.comprehension("dict", &[key, &it.value], &it.generators, expected)
                }
                None => self.unsupported("`**` in a comprehension", "use `update` in a loop"),
            },
            E::Generator(generator) => self.generator_expression(generator, expected),
            E::Yield(_) | E::YieldFrom(_) => self.yield_value(expr),
            E::Await(_) => self.unsupported("`await`", "use a generator"),
            E::BytesLiteral(literal) => {
                let text: String = literal.value.bytes().map(char::from).collect();
                self.call_library("_bytes_literal", vec![self.code.text(&text)])
            }
            E::Starred(_) => self.unsupported("`*` here", "build a list first"),
            E::Slice(_) => self.unsupported("a slice here", "slice one dimension at a time"),
            E::EllipsisLiteral(_) => self.unsupported("`...` as a value", "use None"),
            E::TString(_) | E::IpyEscapeCommand(_) => {
                self.unsupported("this syntax", "write Python 3.11")
            }
        }
    }

    fn assignment_expression(&mut self, named: &'a ast::ExprNamed) -> Checked<Value> {
        let expected = self.target_type(&named.target);
        let value = self.value_as(&named.value, expected)?;
        if self.types.container(self.types.required(value.ty)).is_some()
            && let ast::Expr::Name(name) = &*named.target
        {
            self.assign_name(&name.id, value)?;
            return self.value(&named.target).map(|it| self.code.snapshot(it));
        }
        let value = self.code.snapshot(value);
        if value.ty != Ty::Unknown {
            self.assign_to(&named.target, value.clone())?;
        }
        Ok(value)
    }
}

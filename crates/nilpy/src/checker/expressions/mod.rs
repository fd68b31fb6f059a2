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
mod enums;
mod formatting;
mod generics;
mod instances;
mod names;
mod operands;
mod operators;
mod orderings;
mod overloads;
mod powers;
mod primitives;
mod printing;
mod protocols;
mod redefinitions;
mod reductions;
mod specials;
mod statics;
mod stores;
mod subscripts;
mod templates;

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{ClassId, Ty, Value};

pub use arguments::{Argument, Arguments, Binding, is_literal};
pub use names::Meaning;
pub use subscripts::{Access, Subscript};

impl<'a> Checker<'a> {
    pub(super) fn value(&mut self, expr: &'a ast::Expr) -> Checked<Value> {
        self.value_as(expr, None)
    }

    /// `expected` guides literals, lambdas and templates, but the value may have another type.
    pub(super) fn value_as(&mut self, expr: &'a ast::Expr, expected: Option<Ty>) -> Checked<Value> {
        let expected = expected.map(|ty| self.types.callable_for(ty));
        if let Some(Ty::Callable(row)) = expected.map(|ty| self.types.required(ty)) {
            self.learn_parameters(expr, |this| Some(this.types.signature(row).0));
        }
        self.located(expr, |this| {
            this.sequence(|this| {
                let value = this.expression(expr, expected)?;
                this.note_type(expr, value.ty);
                match expected {
                    Some(expected) => this.as_expected_function(expr, value, expected),
                    None => Ok(value),
                }
            })
        })
    }

    pub(super) fn expect(&mut self, expr: &'a ast::Expr, ty: Ty) -> Checked<Value> {
        let value = self.value_as(expr, Some(ty))?;
        self.note_use(expr, value.ty, ty);
        self.located(expr, |this| this.coerce(value, ty))
    }

    /// A container that is used as one with wider items has those from the start.
    pub(super) fn note_use(&mut self, expr: &'a ast::Expr, given: Ty, wanted: Ty) {
        let wanted = self.types.required(wanted);
        let template = |class: ClassId| self.types[class].template;
        let is_wider = matches!((given, wanted), (Ty::Object(a), Ty::Object(b))
            if a != b && template(a).is_some() && template(a) == template(b));
        if is_wider || self.types.is_partial(given) && wanted != Ty::OBJECT {
            self.refine(expr, wanted);
        }
    }

    fn expression(&mut self, expr: &'a ast::Expr, expected: Option<Ty>) -> Checked<Value> {
        use ast::Expr as E;
        match expr {
            E::NoneLiteral(_) => Ok(self.code.none()),
            E::BooleanLiteral(literal) => Ok(self.code.boolean(literal.value)),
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
            E::BytesLiteral(_) => self.unsupported("`bytes`", "use `str` or `list[int]`"),
            E::Starred(_) => self.unsupported("`*` here", "build a list first"),
            E::Slice(_) => self.unsupported("a slice here", "slice one dimension at a time"),
            E::EllipsisLiteral(_) => self.unsupported("`...` as a value", "use None"),
            E::TString(_) | E::IpyEscapeCommand(_) => {
                self.unsupported("this syntax", "write Python 3.11")
            }
        }
    }

    fn number(&mut self, number: &ast::Number) -> Checked<Value> {
        match number {
            ast::Number::Int(value) => match value.as_i64() {
                Some(value) => Ok(self.code.integer(value)),
                None => self.unsupported("an int of more than 64 bits", "use a float"),
            },
            ast::Number::Float(value) => Ok(self.code.float(*value)),
            ast::Number::Complex { .. } => self.unsupported("`complex`", "use a pair of floats"),
        }
    }

    fn assignment_expression(&mut self, named: &'a ast::ExprNamed) -> Checked<Value> {
        let expected = self.target_type(&named.target);
        let value = self.value_as(&named.value, expected)?;
        let value = self.code.snapshot(value);
        self.assign_to(&named.target, value.clone())?;
        Ok(value)
    }
}

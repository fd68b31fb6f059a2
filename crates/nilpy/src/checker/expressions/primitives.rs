//! What only the library, and the methods that the compiler writes, may call.

use model::{ExprKind, StmtKind};
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Meaning};
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::runtime::Native;
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn primitive(
        &mut self,
        name: &str,
        arguments: &[Argument<'a>],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        match (name, arguments) {
            ("_kind", [Argument::Syntax(own @ ast::Expr::Name(name))]) if name.id == "Self" => {
                let class =
                    self.declarer().annotation(own).map(|ty| self.declarer().class_of(ty))?;
                Ok(self.code.class_value(class.ok_or(Reported)?))
            }
            ("_deepened", [whole, Argument::Syntax(function), memo]) => {
                let (whole, function, memo) = (
                    self.argument(whole, None)?,
                    self.meaning(function)?,
                    self.argument(memo, None)?,
                );
                self.deepened(whole, function, memo)
            }
            ("_fits", [value, Argument::Syntax(ty)]) => {
                let (from, to) = (self.argument(value, None)?.ty, self.declarer().annotation(ty)?);
                let fits = self.fits(from, to);
                Ok(self.code.boolean(fits))
            }
            ("_by_kinds", [Argument::Syntax(ast::Expr::StringLiteral(name)), left, right]) => {
                let (left, right) = (self.argument(left, None)?, self.argument(right, None)?);
                self.by_kinds(name.value.to_str(), left, right)
            }
            ("_kind", [Argument::Syntax(ast::Expr::Name(name))]) => self.builtin_kind(&name.id),
            ("_is_text", [Argument::Syntax(ty)]) => {
                self.declarer().annotation(ty).map(|ty| self.code.boolean(ty == Ty::Str))
            }
            ("_fresh", [value]) => self.argument(value, expected),
            ("_zero", [Argument::Syntax(ty)]) => {
                self.declarer().annotation(ty).map(|ty| self.code.zero(ty))
            }
            ("_allocate", [Argument::Syntax(ty)]) => {
                let class =
                    self.declarer().annotation(ty).map(|ty| self.declarer().class_of(ty))?;
                Ok(self.allocate(class.unwrap_or(ClassId::OBJECT)))
            }
            _ => {
                let values = arguments.iter().map(|it| self.argument(it, None));
                values.collect::<Checked<_>>().and_then(|values| self.primitive_of(name, values))
            }
        }
    }

    fn primitive_of(&mut self, name: &str, values: Vec<Value>) -> Checked<Value> {
        match (name, values.as_slice()) {
            ("_class_of", [value]) => Ok(self.class_of_object(value.clone())),
            ("_has_collections", []) => Ok(self.code.boolean(self.modules.collections().is_some())),
            ("_has_pascal_exceptions", []) => {
                Ok(self.code.boolean(self.code.runtime.exception().is_some()))
            }
            ("_has_method", [value, name]) => {
                let name = name.as_text().unwrap_or_default();
                let is_pascal = !self.names().pascal_attribute_symbols(value.ty, &name).is_empty();
                let is_found = is_pascal || self.declarer().method_of(value.ty, &name).is_some();
                Ok(self.code.boolean(is_found))
            }
            ("_is_managed", [value]) => {
                let is_managed = self.code.layout.is_managed(value.ty);
                Ok(self.code.boolean(is_managed))
            }
            ("_is_scalar", [value]) => Ok(self.code.boolean(self.types.is_scalar(value.ty))),
            ("_has_nan", [value]) => self.has_nan(value.clone()).map(|it| Value::new(it, Ty::Bool)),
            ("_ask_contains", [container, item]) => {
                let classes = self.declarer().definers(container.ty, "__contains__");
                let mut answers =
                    self.answers(container, &classes, "__contains__", std::slice::from_ref(item))?;
                for found in answers.iter_mut().flat_map(|answer| &mut answer.result) {
                    *found = self.truth(found.clone())?;
                }
                let ty = self.types.optional(Ty::Bool);
                self.first_answer(answers, |this| Ok(this.code.zero(ty)))
            }
            ("_cloned", [instance]) => self.cloned(instance.clone()),
            ("_visit", [place]) => {
                let place = self.code.hoist(place.clone());
                self.code.emit_all(self.model.visits(place.expr));
                Ok(self.code.none())
            }
            ("_as_callable", [function]) => {
                let ty = self.signature(function.ty);
                Ok(self.code.reinterpret(function.clone(), ty))
            }
            // A value that can be called, as a function of the same type as another.
            ("_in_place_of", [function, substitute]) => {
                let ty = self.signature(function.ty);
                let value = self.callable_value(Meaning::Value(substitute.clone()), Some(ty))?;
                Ok(self.code.reinterpret(value, function.ty))
            }
            ("_demand", [value, witness]) => self.demand(value.clone(), witness.ty),
            ("_same", [left, right]) => self.same_item(left.clone(), right.clone()),
            ("_as_object", [function]) => self.as_function_object(function.clone()),
            ("_no_number", []) => self.no_number(),
            ("_holds_int", [value]) if self.code.may_hold_int(value) => {
                Ok(self.code.native(Native::HoldsInteger, values))
            }
            ("_holds_int", [_]) => Ok(self.code.boolean(false)),
            ("_hash_if_able", [value]) => match self.attempt(|this| this.hash_of(value.clone())) {
                Some(word) => Ok(self.hash_as_int(word)),
                None => self.type_error(
                    &format!("unhashable type: '{}'", self.types.describe(value.ty)),
                    Ty::Int,
                ),
            },
            ("_address", [place]) => {
                let ty = self.types.pointer_to(place.ty);
                Ok(self.code.node(ExprKind::AddressOf(Box::new(place.expr.clone())), ty))
            }
            ("_initialize" | "_finalize" | "_move" | "_resize", [_, ..]) => {
                self.memory_form(name, values)
            }
            _ => self.error(format!("`{name}` cannot take these arguments")),
        }
    }

    fn signature(&mut self, function: Ty) -> Ty {
        if let Ty::Function(shape) = function {
            self.declarer().signature_of(shape)
        } else {
            function
        }
    }

    /// `_initialize(place)` and `_finalize(place)` start and end the life of an element.
    /// `_resize(pointer, count)` and `_move(source, target, count)` count in elements.
    fn memory_form(&mut self, name: &str, mut values: Vec<Value>) -> Checked<Value> {
        let first = values[0].clone();
        let Ty::Pointer(row) = first.ty else {
            if self.code.layout.is_managed(first.ty) {
                let place = self.code.hoist(first).expr;
                self.code.emit(if name == "_initialize" {
                    StmtKind::Initialize(place)
                } else {
                    StmtKind::Finalize(place)
                });
            }
            return Ok(self.code.none());
        };
        let element = self.code.layout.stored(self.types.first(row));
        values.push(self.code.integer(self.model.size_of(element) as i64));
        match name {
            "_move" => self.call_runtime(Native::MoveItems, values),
            _ => self
                .call_runtime(Native::ResizeItems, values)
                .map(|block| self.code.reinterpret(block, first.ty)),
        }
    }
}

//! What only the library, and the methods that the compiler writes, may call.

use model::{Conversion, Expr, ExprKind, StmtKind, TypeId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::declarations::ClassId;
use crate::expressions::{Argument, Value, retyped};
use crate::runtime::Native;
use crate::typing::Ty;

pub const LIBRARY_FORMS: &[&str] = &[
    "_Each",
    "_PascalException",
    "_Pointer",
    "_Unknown",
    "_address",
    "_allocate",
    "_as_object",
    "_ask_contains",
    "_class_of",
    "_finalize",
    "_fresh",
    "_has_collections",
    "_has_method",
    "_has_nan",
    "_has_pascal_exceptions",
    "_hash_if_able",
    "_holds_int",
    "_initialize",
    "_is_managed",
    "_is_scalar",
    "_is_text",
    "_kind",
    "_move",
    "_no_number",
    "_resize",
    "_same",
    "_zero",
    "Callable",
    "NoReturn",
    "Self",
];

impl<'a> Checker<'a> {
    pub fn primitive(
        &mut self,
        name: &str,
        arguments: &[Argument<'a>],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        match (name, arguments) {
            ("_kind", [Argument::Syntax(ast::Expr::Name(name))]) => self.builtin_kind(&name.id),
            ("_is_text", [Argument::Syntax(ty)]) => {
                self.annotation(ty).map(|ty| self.boolean(ty == Ty::Str))
            }
            ("_fresh", [value]) => self.argument(value, expected),
            ("_zero", [Argument::Syntax(ty)]) => self.annotation(ty).map(|ty| self.zero(ty)),
            ("_allocate", [Argument::Syntax(ty)]) => {
                let class = self.annotation(ty).map(|ty| self.class_of(ty))?;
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
            ("_has_collections", []) => Ok(self.boolean(self.collections().is_some())),
            ("_has_pascal_exceptions", []) => {
                Ok(self.boolean(self.program.runtime.exception().is_some()))
            }
            ("_has_method", [value, name]) => {
                let name = name.as_text().unwrap_or_default();
                let is_pascal = !self.pascal_attribute_symbols(value.ty, &name).is_empty();
                let is_found = is_pascal || self.method_of(value.ty, &name).is_some();
                Ok(self.boolean(is_found))
            }
            ("_is_managed", [value]) => {
                let is_managed = self.is_managed(value.ty);
                Ok(self.boolean(is_managed))
            }
            ("_is_scalar", [value]) => Ok(self.boolean(self.is_scalar(value.ty))),
            ("_has_nan", [value]) => self.has_nan(value.clone()).map(|it| Value::new(it, Ty::Bool)),
            ("_ask_contains", [container, item]) => {
                let classes = self.definers(container.ty, "__contains__");
                let mut answers =
                    self.answers(container, &classes, "__contains__", std::slice::from_ref(item))?;
                for found in answers.iter_mut().flat_map(|answer| &mut answer.result) {
                    *found = self.truth(found.clone())?;
                }
                let ty = self.optional(Ty::Bool);
                self.first_answer(answers, |this| Ok(this.zero(ty)))
            }
            ("_same", [left, right]) => self.same_item(left.clone(), right.clone()),
            ("_as_object", [function]) => self.as_function_object(function.clone()),
            ("_no_number", []) => self.no_number(),
            ("_holds_int", [value]) if self.may_hold_int(value) => {
                self.native(Native::HoldsInteger, values)
            }
            ("_holds_int", [_]) => Ok(self.boolean(false)),
            ("_hash_if_able", [value]) => match self.attempt(|this| this.hash_of(value.clone())) {
                Some(hash) => Ok(hash),
                None => self.type_error(
                    &format!("unhashable type: '{}'", self.describe(value.ty)),
                    Ty::Int,
                ),
            },
            ("_address", [place]) => {
                let ty = Ty::Pointer(self.rows.intern(&[place.ty]));
                Ok(self.node(ExprKind::AddressOf(Box::new(place.expr.clone())), ty))
            }
            ("_initialize" | "_finalize" | "_move" | "_resize", [_, ..]) => {
                self.memory_form(name, values)
            }
            _ => self.error(format!("`{name}` cannot take these arguments")),
        }
    }

    /// `_initialize(place)` and `_finalize(place)` start and end the life of an element.
    /// `_resize(pointer, count)` and `_move(source, target, count)` count in elements.
    fn memory_form(&mut self, name: &str, mut values: Vec<Value>) -> Checked<Value> {
        let first = values[0].clone();
        let Ty::Pointer(row) = first.ty else {
            if self.is_managed(first.ty) {
                let place = self.hoist(first).expr;
                self.emit(if name == "_initialize" {
                    StmtKind::Initialize(place)
                } else {
                    StmtKind::Finalize(place)
                });
            }
            return Ok(self.none());
        };
        let element = self.stored(self.rows.first(row));
        values.push(self.integer(self.model.size_of(element) as i64));
        match name {
            "_move" => self.native(Native::MoveItems, values),
            _ => self
                .native(Native::ResizeItems, values)
                .map(|block| self.reinterpret(block, first.ty)),
        }
    }

    pub fn address_of(&self, reference: Expr) -> Value {
        let address = retyped(reference, TypeId::POINTER);
        Value::new(address.converted(Conversion::Ordinal { checked: false }, TypeId::I64), Ty::Int)
    }
}

//! What the uses of a variable or a field say about its type.

use ruff_python_ast as ast;

use crate::builder::path_of;
use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::tables::Slot;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// Converts a value for a variable or a field, whose type is `ty`.
    pub fn fit(&mut self, name: &str, value: Value, ty: Ty) -> Checked<Value> {
        let given = value.ty;
        match self.attempt(|this| this.coerce(value, ty)) {
            Some(value) => Ok(value),
            None => self.declarer().retyped(name, ty, given),
        }
    }

    /// Notes that what `place` names, an empty container so far, is used as a `ty`.
    pub fn refine(&mut self, place: &'a ast::Expr, ty: Ty) {
        if !self.inference.is_running() {
            return;
        }
        let container = match place {
            ast::Expr::Subscript(item) => Some(&*item.value),
            ast::Expr::Call(call) => call.func.as_attribute_expr().map(|method| &*method.value),
            _ => None,
        };
        let Some(container) = container else {
            if let Some(slot) = self.slot_named(place) {
                self.declarer().widen_slot(slot, ty);
            }
            return;
        };
        let Some(Ty::Object(class)) = self.type_of(container) else { return };
        let (Some(template), mut arguments) =
            (self.types[class].template, self.types[class].arguments.clone())
        else {
            return;
        };
        if let Some(item) = arguments.last_mut() {
            *item = self.declarer().join(*item, ty).unwrap_or(*item);
            if let Ok(refined) = self.declarer().instantiate_class(template, arguments) {
                self.refine(container, Ty::Object(refined));
            }
        }
    }

    pub fn slot_named(&mut self, place: &'a ast::Expr) -> Option<Slot<'a>> {
        match place {
            ast::Expr::Name(name) => self.variable_slot(&name.id),
            ast::Expr::Attribute(attribute) => {
                match self.type_of(&attribute.value).map(|ty| self.types.required(ty))? {
                    Ty::Object(class) => self
                        .declarer()
                        .field_slot(class, &attribute.attr)
                        .or_else(|| self.declarer().static_slot(class, &attribute.attr)),
                    Ty::Class(class) => self.declarer().static_slot(class, &attribute.attr),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The declared type of an expression whose code is not wanted.
    pub fn type_of(&mut self, expr: &'a ast::Expr) -> Option<Ty> {
        let mut ty = None;
        self.attempt(|this| {
            let value = this.value(expr)?;
            ty = Some(value.wide.map_or(value.ty, |wide| wide.ty));
            Err::<(), _>(Reported)
        });
        ty
    }

    /// Notes that a variable that holds lambdas, or an item of it, is called with these types.
    pub fn learn_parameters(
        &mut self,
        callee: &'a ast::Expr,
        types: impl FnOnce(&mut Self) -> Option<Vec<Ty>>,
    ) {
        let holder = callee.as_subscript_expr().map_or(callee, |item| &item.value);
        let is_wanted = self.inference.is_running() && self.inference.has_lambdas();
        let slot = path_of(holder).filter(|_| is_wanted).and_then(|_| self.slot_named(holder));
        if let Some(slot) = slot
            && let Some(container) = self.inference.lambda_container(slot)
            && container.is_some() == callee.is_subscript_expr()
            && let Some(types) = types(self)
        {
            let function = self.types.callable_type(&types, Ty::Unknown);
            let ty = match container {
                Some("dict") => self.declarer().builtin_type("dict", &[Ty::Unknown, function]),
                Some(kind) => self.declarer().builtin_type(kind, &[function]),
                None => Ok(function),
            };
            ty.into_iter().for_each(|ty| {
                self.declarer().widen_slot(slot, ty);
            });
        }
    }
}

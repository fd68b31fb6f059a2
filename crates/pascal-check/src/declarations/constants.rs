//! True constants, typed constants, resource strings and labels.

use std::sync::Arc;

use model::{Expr, Label, Storage, Symbol, TypeId};
use pascal_syntax::{Switch, ast};

use super::variables::align_variable;
use crate::context::Context;

impl Context<'_> {
    pub(super) fn declare_constant(&mut self, declaration: &ast::ConstDecl) {
        self.switches = declaration.switches;
        self.record_hints(declaration.name, declaration.hints);
        match &declaration.ty {
            Some(ty) => self.declare_typed_constant(declaration, ty),
            None if declaration.is_resource_string => self.declare_resource_string(declaration),
            None => {
                let mut value = self.constant(&declaration.value);
                if self.reporter.pass.is_dependent() {
                    value = Expr::error(value.span);
                }
                self.enter(declaration.name, Symbol::Value(Arc::new(value)));
            }
        }
    }

    /// It is a static variable, which `{$J+}` lets the program change.
    fn declare_typed_constant(&mut self, declaration: &ast::ConstDecl, ty: &ast::TypeExpr) {
        let ty = self.stored_type(ty);
        let is_writable = self.has_switch(Switch::WRITABLE_CONSTANTS);
        let storage = if is_writable { Storage::Static } else { Storage::ReadOnly };
        let variable = self.declare_variable(declaration.name, ty, storage, &declaration.linkage);
        align_variable(self.model, variable, self.switches.least_aligns.constant);
        let _ = self.model[variable].initial.set(self.initializer(&declaration.value, ty).into());
    }

    fn declare_resource_string(&mut self, declaration: &ast::ConstDecl) {
        let text = self.constant(&declaration.value);
        let text = self.coerce(self.dialect().narrowed(text), TypeId::ANSI_STRING);
        let (name, storage) = (declaration.name, Storage::ResourceString);
        let variable =
            self.declare_variable(name, TypeId::ANSI_STRING, storage, &declaration.linkage);
        let _ = self.model[variable].initial.set(text.into());
    }

    pub(super) fn declare_label(&mut self, name: ast::Ident) {
        let routine = self.env.current_routine().map(|frame| frame.routine);
        let label = self
            .model
            .add_label(self.layer, Label { name: name.spelling, span: name.span, routine });
        self.enter(name, Symbol::Label(label));
    }
}

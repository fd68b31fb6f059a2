//! Assigning to attributes: of modules, of instances and of classes.

use ruff_python_ast as ast;

use crate::builder::path_of;
use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning};
use crate::checker::typing::Failure;
use crate::context::Context;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::tables::{Global, Member, Progress, Slot};
use crate::types::{ClassId, Ty, Types, Value};

impl<'a> Checker<'a> {
    /// The object whose attribute is assigned, or `None` for a module.
    pub fn attribute_owner(&mut self, target: &'a ast::ExprAttribute) -> Checked<Option<Value>> {
        match self.names().static_meaning(&target.value) {
            Some(Global::Module(_)) => Ok(None),
            _ => {
                let owner = self.value(&target.value)?;
                self.present(owner, |types| Failure::attribute(types, Ty::None, &target.attr))
                    .map(Some)
            }
        }
    }

    pub fn store_attribute(
        &mut self,
        target: &'a ast::ExprAttribute,
        owner: Option<Value>,
        value: Value,
    ) -> Checked<()> {
        let (name, given) = (target.attr.as_str(), value.ty);
        let declared = match owner {
            Some(owner) if matches!(owner.ty, Ty::Unknown | Ty::None) => {
                let verdict = |types: &Types| Failure::attribute(types, Ty::None, name);
                let failure = self.or_raise(&[value, owner], verdict, |_| Err(Reported))?;
                return self.finish_with(failure);
            }
            Some(owner) => self.store_member(owner, name, value)?,
            None => self.store_module_variable(target, value)?,
        };
        if let Some(path) = path_of(&target.value) {
            self.note_assignment(format!("{path}.{name}"), declared, given);
        }
        Ok(())
    }

    fn store_module_variable(
        &mut self,
        target: &'a ast::ExprAttribute,
        value: Value,
    ) -> Checked<Ty> {
        let Some(Global::Module(from)) = self.names().static_meaning(&target.value) else {
            return Err(Reported);
        };
        match self.declarer().imported(from, &target.attr)? {
            Global::Variable(module, name) if !module.is_library() => {
                self.modules.note_reassigned(module, name);
                self.places.forget_constant(Slot::Global(module, name));
                self.store_static(Slot::Global(module, name), value)
            }
            Global::Pascal(symbols) => self.store_pascal(&symbols, None, Vec::new(), value),
            _ => self.error(format!("`{}` cannot be assigned", target.attr)),
        }
    }

    pub fn store_member(&mut self, owner: Value, name: &'a str, value: Value) -> Checked<Ty> {
        match owner.ty {
            Ty::Class(class) if self.declarer().static_slot(class, name).is_some() => {
                return self.store_class_attribute(owner, name, value);
            }
            // Only the library has this method, which does not see names with an underscore.
            ty if !name.starts_with('_')
                && self.declarer().method_of(ty, "__setattr__").is_some() =>
            {
                let call =
                    self.call_method(owner, "__setattr__", vec![self.code.text(name), value])?;
                self.code.discard(call);
                return Ok(Ty::OBJECT);
            }
            Ty::Object(class) => {
                if let Some(Member::Property { set, .. }) = self.declarer().member(class, name) {
                    let Some(set) = set else { return self.store_read_only(owner, name, value) };
                    let (given, arguments) = (value.ty, Arguments::of(vec![value]));
                    let call =
                        self.invoke(Meaning::bound(vec![set], Some(owner)), &arguments, None)?;
                    self.code.discard(call);
                    return Ok(given);
                }
                if let Some(slot) = self.declarer().field_slot(class, name) {
                    return self.store_redefinable(owner, class, slot, value);
                }
            }
            _ => {}
        }
        let symbols = self.names().pascal_attribute_symbols(owner.ty, name);
        if symbols.is_empty() && self.is_dynamic(owner.ty, name) {
            let value = self.code.hold(value);
            let store = |this: &mut Self, owner| {
                this.store_member(owner, name, value.clone()).map(|_| this.code.none())
            };
            return self
                .with_attribute(owner, name, store)
                .map(|it| self.code.discard(it))
                .map(|()| Ty::OBJECT);
        }
        if matches!(owner.ty, Ty::Object(class) if self.types.lacks_slot(class, name)) {
            self.code.discard(value);
            let failure = self.call_library("_unset", vec![owner, self.code.text(name)])?;
            self.code.discard(failure);
            return Ok(Ty::OBJECT);
        }
        if let Ty::Object(class) = owner.ty
            && symbols.is_empty()
            && self.types.is_user_class(class)
            && self.classes[class].progress < Progress::Defined
        {
            let at = self.code.at();
            self.declarer().add_field(class, name, at);
            self.inference.note_change();
            return self.store_member(owner, name, value);
        }
        if symbols.is_empty() {
            if matches!(owner.ty, Ty::Object(class) if self.types.is_user_class(class)) {
                let message =
                    format!("`{}` has no attribute `{name}`", self.types.describe(owner.ty));
                return self
                    .error_with(message, "assign it in `__init__`, or annotate it in the class");
            }
            return self.declarer().no_attribute(owner.ty, name);
        }
        self.store_pascal(&symbols, Some(owner), Vec::new(), value)
    }

    /// An error, unless a handler may be there to see the AttributeError.
    fn store_read_only(&mut self, owner: Value, name: &str, value: Value) -> Checked<Ty> {
        if !self.may_raise() {
            return self.error(format!("property `{name}` has no setter"));
        }
        self.code.discard(value);
        self.fail_to_set(owner, name).map(|()| Ty::OBJECT)
    }

    pub(super) fn fail_to_set(&mut self, owner: Value, property: &str) -> Checked<()> {
        let failure = self.call_library("_read_only", vec![owner, self.code.text(property)])?;
        self.code.discard(failure);
        Ok(())
    }

    pub(super) fn store_field(
        &mut self,
        owner: Value,
        class: ClassId,
        slot: Slot<'a>,
        value: Value,
    ) -> Checked<Ty> {
        if self.classes.is_frozen(class)
            && self.context.fixed_span.is_none()
            && !self.context.in_library()
        {
            let failure = self.call_library("_frozen", vec![self.code.text(slot.name())])?;
            self.code.discard(value);
            self.code.discard(failure);
            return Ok(self.declarer().known_type(slot));
        }
        let ty = self.declarer().widen_slot(slot, value.ty);
        let mut operands = [self.fit(slot, value, ty).map(|it| self.as_shared(slot, it))?, owner];
        self.code.order(&mut operands, false);
        let [mut value, mut owner] = operands;
        if let Some(flag) = self.declarer().assigned_flag(slot) {
            (value, owner) = (self.code.hold(value), self.code.hold(owner));
            self.code
                .assign(&self.code.field_place(&owner, flag, Ty::Bool), self.code.boolean(true));
        }
        let field = self.declarer().model_field(slot, ty);
        self.code.assign(&self.code.field_place(&owner, field, ty), value);
        Ok(ty)
    }

    /// `object.__setattr__(self, "name", value)`, by which a frozen dataclass sets its own field.
    pub(super) fn force_attribute(&mut self, arguments: &'a [ast::Expr]) -> Checked<Value> {
        let [owner, ast::Expr::StringLiteral(name), value] = arguments else {
            return self.unsupported("an attribute whose name is computed", "use a dict");
        };
        let (owner, value) = (self.value(owner).map(|it| self.code.hold(it))?, self.value(value)?);
        let generated = Context { fixed_span: Some(self.code.at()), ..self.context.clone() };
        self.within(generated, |this| this.store_member(owner, name.value.to_str(), value))?;
        Ok(self.code.none())
    }
}

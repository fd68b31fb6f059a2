//! Reading attributes: of modules, of instances and of classes.

use model::{ExprKind, FieldId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported, suggestion};
use crate::declarations::{ClassId, DefKind, Member};
use crate::expressions::{Arguments, Meaning, Value};
use crate::loading::Import;
use crate::runtime::Native;
use crate::typing::{Slot, Ty};

impl<'a> Checker<'a> {
    pub fn attribute(&mut self, attribute: &'a ast::ExprAttribute) -> Checked<Meaning<'a>> {
        let name = attribute.attr.as_str();
        if let Some(call) =
            attribute.value.as_call_expr().filter(|it| self.builtin_name(&it.func) == Some("super"))
        {
            return self.inherited_attribute(&call.arguments.args, name);
        }
        match self.meaning(&attribute.value)? {
            Meaning::Functions { defs, receiver: None, .. }
                if self.is_library(self[defs[0]].module) && name != "__name__" =>
            {
                let (module, function) = (self[defs[0]].module, self[defs[0]].name());
                match self.modules[module.0].globals.get(format!("_{function}_{name}").as_str()) {
                    Some(global) => self.global_meaning(global.clone()),
                    None => self.error(format!("`{function}` has no attribute `{name}`")),
                }
            }
            Meaning::Module(Import::Python(module)) if name == "__name__" => {
                Ok(Meaning::Value(self.text(&self.module_name(module))))
            }
            Meaning::Module(module) => {
                self.imported(module, name).and_then(|it| self.global_meaning(it))
            }
            Meaning::Template(template) if !self[template].parameters.is_empty() => {
                let function = format!("_{}_{name}", self[template].node.name);
                match self.builtins.get(function.as_str()) {
                    Some(global) => self.global_meaning(global.clone()),
                    None => self.unsupported(
                        "a method taken from a generic class",
                        "call it on an instance",
                    ),
                }
            }
            Meaning::Template(template) => {
                let class = self.instantiate_class(template, Vec::new())?;
                let class = self.class_value(class);
                self.member_of(class, name)
            }
            owner => self.materialize(owner, None).and_then(|owner| self.member_of(owner, name)),
        }
    }

    pub fn attribute_of(&mut self, owner: Value, name: &'a str) -> Checked<Value> {
        let meaning = self.member_of(owner, name)?;
        self.materialize(meaning, None)
    }

    pub fn member_of(&mut self, owner: Value, name: &'a str) -> Checked<Meaning<'a>> {
        if let Ty::Class(class) = owner.ty {
            return self.class_member(owner, class, name);
        }
        if matches!(owner.ty, Ty::Callable(_)) && name == "__name__" {
            let function = self.as_function_object(owner)?;
            return self.call_method(function, "_name", Vec::new()).map(Meaning::Value);
        }
        if name == "__class__" {
            return self.type_value(owner).map(Meaning::Value);
        }
        if matches!(owner.ty, Ty::Tuple(_)) && ["count", "index"].contains(&name) {
            return self.as_sequence(owner).and_then(|sequence| self.member_of(sequence, name));
        }
        if let Some(class) = self.class_of(owner.ty) {
            if let Some(member) =
                self.member(class, name).filter(|it| matches!(it, Member::Property { .. }))
            {
                return self.bind_member(member, owner, false);
            }
            if let Some(slot) = self.field_slot(class, name) {
                let read = |this: &mut Self, owner| this.read_field(owner, slot);
                return self.redefinable_attribute(owner, class, name, read).map(Meaning::Value);
            }
            if let Some(member) = self.member(class, name) {
                self.check_method_is_kept(class, name)?;
                return self.bind_member(member, owner, false);
            }
            if self.static_slot(class, name).is_some() {
                let read = |this: &mut Self, owner| {
                    let class = this.class_of_object(owner);
                    this.attribute_of(class, name)
                };
                return self.redefinable_attribute(owner, class, name, read).map(Meaning::Value);
            }
        }
        self.pascal_attribute(owner, name)
    }

    pub fn no_attribute<T>(&mut self, ty: Ty, name: &str) -> Checked<T> {
        let message = format!("`{}` has no attribute `{name}`", self.describe(ty));
        let class = if let Ty::Class(class) = ty { Some(class) } else { self.class_of(ty) };
        let known = class.map_or(Vec::new(), |class| self.attribute_names(class));
        match (ty, suggestion(name, known.into_iter())) {
            (Ty::Optional(_), _) => {
                self.error_with(message, "it may be None: test it with `is not None` first")
            }
            (Ty::Unknown, _) => {
                self.error_with("the type of this value is not known", "annotate its container")
            }
            (Ty::OBJECT, _) => self.error_with(message, "narrow it with `isinstance` first"),
            (_, Some(hint)) => self.error_with(message, hint),
            _ => self.error(message),
        }
    }

    fn bind_member(
        &mut self,
        member: Member,
        owner: Value,
        is_direct: bool,
    ) -> Checked<Meaning<'a>> {
        let defs = match member {
            Member::Methods(defs) => defs,
            Member::Property { get, .. } => {
                let getter =
                    Meaning::Functions { defs: vec![get], receiver: Some(owner), is_direct };
                return self.invoke(getter, &Arguments::default(), None).map(Meaning::Value);
            }
        };
        let (receiver, is_direct) = match (self[defs[0]].kind, owner.ty) {
            (DefKind::Function, Ty::Object(class) | Ty::Class(class))
                if !is_direct
                    && !matches!(owner.expr.kind, ExprKind::ClassRef(_))
                    && !self.overriders(defs[0], class).is_empty() =>
            {
                let is_instance = matches!(owner.ty, Ty::Object(_));
                (Some(if is_instance { self.class_of_object(owner) } else { owner }), false)
            }
            (DefKind::Function, _) => (None, true),
            (DefKind::Method, Ty::Class(_)) => (None, true),
            (DefKind::ClassMethod, Ty::Object(_)) => (Some(self.type_value(owner)?), is_direct),
            _ => (Some(owner), is_direct),
        };
        Ok(Meaning::Functions { defs, receiver, is_direct })
    }

    fn class_member(&mut self, kind: Value, class: ClassId, name: &'a str) -> Checked<Meaning<'a>> {
        if name == "__name__" || name == "__qualname__" {
            return self.native(Native::NameOfClass, vec![kind]).map(Meaning::Value);
        }
        if let Some(member @ Member::Methods(_)) = self.member(class, name) {
            return self.bind_member(member, kind, false);
        }
        let Some(slot) = self.static_slot(class, name) else {
            return self.pascal_attribute(kind, name);
        };
        let inherited = self.known_type(slot).map(|ty| self.static_variable(slot, ty))?;
        self.sequence(|this| this.class_attribute(kind, name, inherited)).map(Meaning::Value)
    }

    pub fn field_place(&self, owner: &Value, field: FieldId, ty: Ty) -> Value {
        Value::new(
            owner.expr.clone().wrap(self.model[field].ty, |base| ExprKind::Field(base, field)),
            ty,
        )
    }

    fn read_field(&mut self, owner: Value, slot: Slot<'a>) -> Checked<Value> {
        // `self.count += 1` starts from the attribute of the class.
        if let Slot::Field(class, name) = slot
            && self.slot_type(slot).is_none()
            && let Some(shared) = self.static_slot(class, name).and_then(|it| self.slot_type(it))
        {
            self.widen_slot(slot, shared);
        }
        let ty = self.known_type(slot)?;
        let field = self.model_field(slot, ty);
        let (Some(flag), Ty::Object(class)) = (self.assigned_flag(slot), owner.ty) else {
            return Ok(self.field_place(&owner, field, ty));
        };
        let owner = self.repeatable(owner);
        let own = self.field_place(&owner, field, ty);
        let failure = self.call_library("_unset", vec![owner.clone(), self.text(slot.name())])?;
        if !self.hides_static(slot) {
            self.when(self.not(self.field_place(&owner, flag, Ty::Bool).expr), |this| {
                this.discard(failure)
            });
            return Ok(own);
        }
        let inherited = match self.static_slot(class, slot.name()) {
            Some(shared) => self.known_type(shared).map(|ty| self.static_variable(shared, ty))?,
            None if self.program.is_mixed => own.clone(),
            None => self.instead_of(failure, own.clone())?,
        };
        let kind = self.type_value(owner.clone())?;
        let shared = self.class_attribute(kind, slot.name(), inherited)?;
        self.choose_joined(self.field_place(&owner, flag, Ty::Bool).expr, own, shared)
    }

    fn inherited_attribute(
        &mut self,
        arguments: &'a [ast::Expr],
        name: &'a str,
    ) -> Checked<Meaning<'a>> {
        let (class, receiver) = match arguments {
            [class, receiver] => match (self.annotation(class)?, self.value(receiver)?) {
                (
                    Ty::Object(class),
                    receiver @ Value { ty: Ty::Object(own) | Ty::Class(own), .. },
                ) if self.is_subclass(own, class) => (class, receiver),
                _ => return self.error("`super` needs a class, and then an instance of it"),
            },
            _ => self.own_receiver()?,
        };
        let parent = self[class].parent.unwrap_or(ClassId::OBJECT);
        match self.member(parent, name) {
            Some(member) => self.bind_member(member, receiver, true),
            None => self.inherited_routines(parent, receiver, Self::pascal_name(name)),
        }
    }

    /// The class of the method that is being checked, and its `self` or `cls`.
    fn own_receiver(&mut self) -> Checked<(ClassId, Value)> {
        let def = self.frames[0].def.filter(|&def| self[def].kind != DefKind::Function);
        let Some((def, class)) = def.and_then(|def| Some((def, self[def].class?))) else {
            return self.error("`super()` is outside a method");
        };
        let receiver = self[def].node.parameters.iter().next().ok_or(Reported)?;
        Ok((class, self.read_variable(receiver.name())?))
    }
}

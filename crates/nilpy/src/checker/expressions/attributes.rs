//! Reading attributes: of modules, of instances and of classes.

use model::ExprKind;
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning};
use crate::checker::typing::Failure;
use crate::errors::{Checked, Reported};
use crate::loading::Import;
use crate::reader::Reader;
use crate::runtime::{Native, pascal_name};
use crate::tables::{DefKind, Member, Slot};
use crate::types::{ClassId, TemplateId, Ty, Types, Value};

impl<'a> Checker<'a> {
    pub(super) fn attribute(&mut self, attribute: &'a ast::ExprAttribute) -> Checked<Meaning<'a>> {
        let name = attribute.attr.as_str();
        if let Some(call) = attribute
            .value
            .as_call_expr()
            .filter(|it| self.names().builtin_name(&it.func) == Some("super"))
        {
            return self.inherited_attribute(&call.arguments.args, name);
        }
        match self.meaning(&attribute.value)? {
            Meaning::Functions { defs, receiver: None, .. }
                if self.defs[defs[0]].module.is_library() && name != "__name__" =>
            {
                let (module, function) = (self.defs[defs[0]].module, self.defs[defs[0]].name());
                match self.modules[module].globals.get(format!("_{function}_{name}").as_str()) {
                    Some(global) => self.global_meaning(global.clone()),
                    None => self.error(format!("`{function}` has no attribute `{name}`")),
                }
            }
            Meaning::Functions { defs, .. } if name == "__doc__" => {
                let first = self.defs[defs[0]]
                    .node
                    .body
                    .first()
                    .and_then(|it| it.as_expr_stmt()?.value.as_string_literal_expr());
                Ok(Meaning::Value(
                    first.map_or(self.code.none(), |it| self.code.text(it.value.to_str())),
                ))
            }
            Meaning::Template(outer) if let Some(inner) = self.names().inner_class(outer, name) => {
                Ok(Meaning::Template(inner))
            }
            Meaning::Module(Import::Python(module)) if name == "__name__" => {
                Ok(Meaning::Value(self.code.text(&self.names().module_name(module))))
            }
            Meaning::Module(module) => {
                self.declarer().imported(module, name).and_then(|it| self.global_meaning(it))
            }
            Meaning::Template(template) if !self.types[template].parameters.is_empty() => {
                let function = format!("_{}_{name}", self.types[template].node.name);
                match self.modules.builtins().get(function.as_str()) {
                    Some(global) => self.global_meaning(global.clone()),
                    None => self.unsupported(
                        "a method taken from a generic class",
                        "call it on an instance",
                    ),
                }
            }
            Meaning::Template(template) => {
                let class = self.declarer().instantiate_class(template, Vec::new())?;
                let class = self.code.class_value(class);
                self.member_of(class, name)
            }
            owner => {
                self.materialize(owner, None).and_then(|owner| self.checked_member(owner, name))
            }
        }
    }

    /// An attribute that the program names, of a value that may lack it.
    pub fn checked_member(&mut self, owner: Value, name: &'a str) -> Checked<Meaning<'a>> {
        let owner = match name {
            "__class__" => owner,
            _ => self.present(owner, |types| Failure::attribute(types, Ty::None, name))?,
        };
        let verdict = |types: &Types| Failure::attribute(types, owner.ty, name);
        let has_it = self.has_attribute(owner.ty, name);
        self.or_raise(
            std::slice::from_ref(&owner),
            |types| verdict(types).filter(|_| !has_it),
            |this| this.member_of(owner.clone(), name),
        )
    }

    pub fn attribute_of(&mut self, owner: Value, name: &'a str) -> Checked<Value> {
        let meaning = self.member_of(owner, name)?;
        self.materialize(meaning, None)
    }

    pub fn member_of(&mut self, owner: Value, name: &'a str) -> Checked<Meaning<'a>> {
        if let Ty::Class(class) = owner.ty {
            return self.class_member(owner, class, name);
        }
        if owner.ty.is_function() && name != "__class__" {
            let function = self.as_function_object(owner)?;
            return match name {
                "__name__" | "__qualname__" => {
                    self.call_method(function, "_name", Vec::new()).map(Meaning::Value)
                }
                _ => self.member_of(function, name),
            };
        }
        if name == "__class__" {
            return self.type_value(owner).map(Meaning::Value);
        }
        let is_plain = |this: &mut Self, class| !this.declarer().has_attribute(class, name);
        let is_tuple = matches!(owner.ty, Ty::Tuple(_))
            || self.types.is_named_tuple(owner.ty)
                && self.declarer().class_of(owner.ty).is_some_and(|it| is_plain(self, it));
        if is_tuple && ["count", "index"].contains(&name) {
            let owner = self.as_container(owner)?;
            return self.as_sequence(owner).and_then(|sequence| self.member_of(sequence, name));
        }
        if let Some(class) = self.declarer().class_of(owner.ty) {
            if let Some(member) = self
                .declarer()
                .member(class, name)
                .filter(|it| matches!(it, Member::Property { .. }))
            {
                return self.bind_member(member, owner, false);
            }
            if let Some(slot) = self.declarer().field_slot(class, name) {
                let read = |this: &mut Self, owner| this.read_field(owner, slot);
                return self.redefinable_attribute(owner, class, name, read).map(Meaning::Value);
            }
            if let Some(member) = self.declarer().member(class, name) {
                self.declarer().check_method_is_kept(class, name)?;
                return self.bind_member(member, owner, false);
            }
            if self.declarer().static_slot(class, name).is_some() {
                let read = |this: &mut Self, owner| {
                    let class = this.class_of_object(owner);
                    this.attribute_of(class, name)
                };
                return self.redefinable_attribute(owner, class, name, read).map(Meaning::Value);
            }
            if let Some(inner) = self.inner_class_of(class, name) {
                return Ok(Meaning::Template(inner));
            }
        }
        if self.names().pascal_attribute_symbols(owner.ty, name).is_empty() {
            if self.declarer().method_of(owner.ty, "__getattr__").is_some() {
                return self
                    .call_method(owner, "__getattr__", vec![self.code.text(name)])
                    .map(Meaning::Value);
            }
            if self.is_dynamic(owner.ty, name) {
                return Ok(Meaning::Dynamic { owner, name });
            }
        }
        self.pascal_attribute(owner, name)
    }

    fn inner_class_of(&self, class: ClassId, name: &str) -> Option<TemplateId> {
        let mut outers =
            self.types.ancestry(class).into_iter().filter_map(|it| self.types[it].template);
        outers.find_map(|outer| self.names().inner_class(outer, name))
    }

    pub(super) fn bind_member(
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
        let (receiver, is_direct) = match (self.defs[defs[0]].kind, owner.ty) {
            (DefKind::Function, Ty::Object(class) | Ty::Class(class))
                if !is_direct
                    && !matches!(owner.expr.kind, ExprKind::ClassRef(_))
                    && !self.classes.overriders(self.defs[defs[0]].name(), class).is_empty() =>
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
        match name {
            "__name__" => {
                return self.call_runtime(Native::NameOfClass, vec![kind]).map(Meaning::Value);
            }
            "__qualname__" => return self.name_within_module(kind).map(Meaning::Value),
            _ if let Some(inner) = self.inner_class_of(class, name) => {
                return Ok(Meaning::Template(inner));
            }
            _ => {}
        }
        if let Some(member @ Member::Methods(_)) = self.declarer().member(class, name) {
            return self.bind_member(member, kind, false);
        }
        let Some(slot) = self.declarer().static_slot(class, name) else {
            return self.pascal_attribute(kind, name);
        };
        let inherited = self.read_static(slot);
        let value = self.sequence(|this| this.class_attribute(kind, name, inherited))?;
        Ok(Meaning::Value(value))
    }

    fn read_field(&mut self, owner: Value, slot: Slot<'a>) -> Checked<Value> {
        // `self.count += 1` starts from the attribute of the class.
        if let Slot::Field(class, name) = slot
            && self.inference.slot_type(slot).is_none()
            && let Some(shared) =
                self.declarer().static_slot(class, name).and_then(|it| self.inference.slot_type(it))
        {
            self.declarer().widen_slot(slot, shared);
        }
        let ty = self.declarer().known_type(slot);
        self.inference.note_read(slot);
        let field = self.declarer().model_field(slot, ty);
        let (Some(flag), Ty::Object(class)) = (self.declarer().assigned_flag(slot), owner.ty)
        else {
            return Ok(self.shared_value(slot, self.code.field_place(&owner, field, ty)));
        };
        let owner = self.code.repeatable(owner);
        let own = self.shared_value(slot, self.code.field_place(&owner, field, ty));
        if let Some(substitute) = self.instead_of_field(&owner, class, slot)? {
            return self.choose_joined(
                self.code.field_place(&owner, flag, Ty::Bool).expr,
                own,
                substitute,
            );
        }
        let failure =
            self.call_library("_unset", vec![owner.clone(), self.code.text(slot.name())])?;
        if !self.classes.hides_static(slot) {
            self.when(self.code.not(self.code.field_place(&owner, flag, Ty::Bool).expr), |this| {
                this.code.discard(failure)
            });
            return Ok(own);
        }
        let inherited = match self.declarer().static_slot(class, slot.name()) {
            Some(shared) => self.read_static(shared),
            None if self.program.is_mixed => own.clone(),
            None => self.code.instead_of(failure, own.clone()),
        };
        let kind = self.type_value(owner.clone())?;
        let shared = self.class_attribute(kind, slot.name(), inherited)?;
        self.choose_joined(self.code.field_place(&owner, flag, Ty::Bool).expr, own, shared)
    }

    fn inherited_attribute(
        &mut self,
        arguments: &'a [ast::Expr],
        name: &'a str,
    ) -> Checked<Meaning<'a>> {
        let (class, receiver) = match arguments {
            [class, receiver] => {
                match (self.declarer().annotation(class)?, self.value(receiver)?) {
                    (
                        Ty::Object(class),
                        receiver @ Value { ty: Ty::Object(own) | Ty::Class(own), .. },
                    ) if self.types.is_subclass(own, class) => (class, receiver),
                    _ => return self.error("`super` needs a class, and then an instance of it"),
                }
            }
            _ => self.own_receiver()?,
        };
        let parent = self.types[class].parent.unwrap_or(ClassId::OBJECT);
        match self.declarer().member(parent, name) {
            Some(member) => self.bind_member(member, receiver, true),
            None => self.inherited_routines(parent, receiver, pascal_name(name)),
        }
    }

    /// The class of the method that is being checked, and its `self` or `cls`.
    fn own_receiver(&mut self) -> Checked<(ClassId, Value)> {
        let def = self.code.outermost().def.filter(|&def| self.defs[def].kind != DefKind::Function);
        let Some((def, class)) = def.and_then(|def| Some((def, self.defs[def].class?))) else {
            return self.error("`super()` is outside a method");
        };
        let receiver = self.defs[def].node.parameters.iter().next().ok_or(Reported)?;
        Ok((class, self.read_variable(receiver.name())?))
    }
}

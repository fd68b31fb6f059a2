//! What a class body declares, and how a member is found. An instance attribute is whatever a
//! method assigns through `self`, or the body annotates without a value.

use std::sync::OnceLock;

use model::{Field, FieldId, TypeId, Visibility};
use ruff_python_ast as ast;
use source::Span;

use crate::LAYER;
use crate::checker::{Checked, Checker};
use crate::declarations::classes::Stage;
use crate::declarations::{ClassId, DefId, DefKind, Global, Trait};
use crate::routines::assigned_attributes;
use crate::typing::{Slot, Ty};

/// Special methods that would change how attributes or objects come to be.
const DYNAMIC_METHODS: [&str; 8] = [
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__delattr__",
    "__new__",
    "__init_subclass__",
    "__get__",
    "__set__",
];

#[derive(Clone)]
pub enum Member {
    /// Only the library has overloads.
    Methods(Vec<DefId>),
    Property {
        get: DefId,
        set: Option<DefId>,
    },
}

impl Member {
    pub fn defs(&self) -> Vec<DefId> {
        match self {
            Member::Methods(defs) => defs.clone(),
            Member::Property { get, set } => [Some(*get), *set].into_iter().flatten().collect(),
        }
    }
}

impl<'a> Checker<'a> {
    pub fn complete_class(&mut self, class: ClassId) {
        let Some(template) = self[class].template.filter(|_| self[class].stage == Stage::Named)
        else {
            return;
        };
        self[class].stage = Stage::HasMembers;
        self[class].parent.into_iter().for_each(|parent| self.complete_class(parent));
        let (node, context) = (self[template].node, self.class_context(class));
        self.within(context, |this| {
            let _ = this.located(&node.name, |this| this.read_class_decorators(class, node));
            for statement in &node.body {
                let _ = this.located(statement, |this| this.declare_member(class, statement));
            }
            let _ = this.located(&node.name, |this| this.generate_members(class, node));
            for def in this.own_defs(class) {
                if !this.in_library() {
                    this.declare_assigned_fields(class, def);
                }
                if !this.is_final(class) && !this[def].has(Trait::Final)
                    || this[def].name() == "__del__"
                {
                    let routine = this.plain_function(def).map(|function| this[function].routine);
                    this[class].methods.extend(routine);
                }
            }
        });
    }

    fn generate_members(&mut self, class: ClassId, node: &'a ast::StmtClassDef) -> Checked<()> {
        if self.is_enum(class) {
            return self.declare_enum(class);
        }
        self.generate_dataclass_methods(class)?;
        let mut decorators = node.decorator_list.iter();
        if decorators.any(|it| self.builtin_name(&it.expression) == Some("total_ordering")) {
            self.generate_orderings(class)?;
        }
        // An instance may be given its own value for an attribute of the class.
        for (name, owner) in self.module().stores.clone() {
            if self[class].statics.contains(&name)
                && self.member(class, name).is_none()
                && !matches!(self.module().globals.get(owner), Some(Global::Template(_)))
            {
                self.add_field(class, name, self.at);
            }
        }
        // An attribute of the class overrides a property that it inherits.
        for name in self[class].statics.clone() {
            if let Some(Member::Property { .. }) = self.member(class, name) {
                let owner = self[class].name;
                self.generate_methods(
                    class,
                    &format!("@property\ndef {name}(self): return {owner}.{name}"),
                )?;
            }
        }
        Ok(())
    }

    pub fn own_defs(&self, class: ClassId) -> Vec<DefId> {
        self[class].members.iter().flat_map(|(_, member)| member.defs()).collect()
    }

    pub fn declare_member(&mut self, class: ClassId, statement: &'a ast::Stmt) -> Checked<()> {
        match statement {
            ast::Stmt::FunctionDef(node) => {
                self.located(&node.name, |this| this.declare_method(class, node))
            }
            ast::Stmt::AnnAssign(assign) if assign.target.is_name_expr() => {
                self.declare_annotated(class, assign)
            }
            ast::Stmt::Assign(assign) if matches!(assign.targets[..], [ast::Expr::Name(_)]) => {
                let name = assign.targets[0].as_name_expr().map_or("", |name| name.id.as_str());
                self.declare_assigned(class, name, &assign.value)
            }
            ast::Stmt::Pass(_) => Ok(()),
            ast::Stmt::Expr(it) if it.value.is_literal_expr() => Ok(()),
            _ => self
                .unsupported("this statement in a class body", "move it to a method or the module"),
        }
    }

    fn declare_assigned(
        &mut self,
        class: ClassId,
        name: &'a str,
        value: &'a ast::Expr,
    ) -> Checked<()> {
        if let Some(method) = value.as_name_expr().and_then(|it| self.own_member(class, &it.id)) {
            return method
                .defs()
                .into_iter()
                .try_for_each(|def| self.declare_alias(class, name, def));
        }
        let is_special = name.starts_with("__")
            && name.ends_with("__")
            && (value.is_lambda_expr() || value.is_attribute_expr() || value.is_name_expr());
        let hides_method = self.method_of(Ty::Object(class), name).is_some() && name != "__hash__";
        if is_special || hides_method {
            return self
                .unsupported(&format!("assigning the method `{name}`"), "write it with `def`");
        }
        self[class].statics.extend((name != "__slots__").then_some(name));
        Ok(())
    }

    /// A second name makes a second method: it overrides, and is overridden, by itself.
    fn declare_alias(&mut self, class: ClassId, name: &str, def: DefId) -> Checked<()> {
        let mut node = self[def].node.clone();
        node.name.id = ast::name::Name::new(name);
        let (range, node_index) = (node.range, Default::default());
        let copy =
            self.syntax.keep(ast::ModModule { node_index, range, body: [node.into()].into() });
        self.declare_member(class, &copy[0])
    }

    fn declare_annotated(&mut self, class: ClassId, assign: &'a ast::StmtAnnAssign) -> Checked<()> {
        let name = assign.target.as_name_expr().map_or("", |name| name.id.as_str());
        if self.builtin_name(&assign.annotation) == Some("Final") && self[class].dataclass.is_none()
        {
            self[class].statics.push(name);
            return Ok(());
        }
        let ty = self.annotation(&assign.annotation)?;
        let head =
            assign.annotation.as_subscript_expr().and_then(|it| self.builtin_name(&it.value));
        let is_data = self[class].dataclass.is_some() && head != Some("ClassVar");
        if is_data {
            self.add_dataclass_field(class, name, assign)?;
        } else if assign.value.is_some() || head == Some("ClassVar") {
            self[class].statics.push(name);
            return self.annotate_slot(Slot::Static(class, name), ty);
        }
        self.add_field(class, name, self.at);
        self.field_slot(class, name).map_or(Ok(()), |slot| self.annotate_slot(slot, ty))
    }

    fn declare_method(&mut self, class: ClassId, node: &'a ast::StmtFunctionDef) -> Checked<()> {
        let name = node.name.as_str();
        if DYNAMIC_METHODS.contains(&name) {
            return self.unsupported(&format!("`{name}`"), "use plain methods or properties");
        }
        let def = self.add_def(node, Some(class))?;
        let (is_getter, is_setter) = (self[def].has(Trait::Getter), self[def].has(Trait::Setter));
        // `@Base.name.setter` keeps the getter that the class inherits.
        if is_setter
            && self.own_member(class, name).is_none()
            && let Some(Member::Property { .. }) = self.member(class, name)
        {
            self.generate_methods(
                class,
                &format!("@property\ndef {name}(self): return super().{name}"),
            )?;
        }
        let is_library = self.in_library();
        let members = &mut self[class].members;
        match members.iter_mut().find(|(known, _)| *known == name).map(|(_, member)| member) {
            Some(Member::Property { set, .. }) if is_setter => *set = Some(def),
            Some(Member::Methods(overloads)) if is_library => overloads.push(def),
            Some(_) => {
                return self.unsupported(&format!("defining `{name}` twice"), "use another name");
            }
            None if is_setter => {
                return self.error(format!("`{name}` needs a `@property` in this class"));
            }
            None if is_getter => members.push((name, Member::Property { get: def, set: None })),
            None => members.push((name, Member::Methods(vec![def]))),
        }
        Ok(())
    }

    fn declare_assigned_fields(&mut self, class: ClassId, def: DefId) {
        if self[def].kind != DefKind::Method {
            return;
        }
        for attribute in assigned_attributes(self[def].node) {
            let name = attribute.attr.as_str();
            let is_property = matches!(self.member(class, name), Some(Member::Property { .. }));
            if !is_property && !self.is_pascal_attribute(class, name) {
                let span = self[def].generated.unwrap_or_else(|| self.span(attribute));
                self.add_field(class, name, span);
            }
        }
    }

    pub fn add_field(&mut self, class: ClassId, name: &'a str, span: Span) {
        if self.field_slot(class, name).is_none() {
            self[class].fields.push((name, span));
        }
    }

    pub fn own_member(&self, class: ClassId, name: &str) -> Option<Member> {
        self[class]
            .members
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, member)| member.clone())
    }

    /// The nearest method or property that Python code declared.
    pub fn member(&mut self, class: ClassId, name: &str) -> Option<Member> {
        self.complete_class(class);
        self.ancestry(class).into_iter().find_map(|each| self.own_member(each, name))
    }

    /// The class that holds the methods of a type.
    pub fn class_of(&mut self, ty: Ty) -> Option<ClassId> {
        match ty {
            Ty::Object(class) => Some(class),
            Ty::Bool | Ty::Int | Ty::Float | Ty::Str => {
                self.builtin_class(&self.describe(ty), &[]).ok()
            }
            _ => None,
        }
    }

    pub fn method_of(&mut self, ty: Ty, name: &str) -> Option<Vec<DefId>> {
        let class = self.class_of(ty)?;
        match self.member(class, name)? {
            Member::Methods(defs) => Some(defs),
            Member::Property { .. } => None,
        }
    }

    pub fn field_slot(&mut self, class: ClassId, name: &str) -> Option<Slot<'a>> {
        self.complete_class(class);
        self.ancestry(class).into_iter().find_map(|owner| {
            let (name, _) = self[owner].fields.iter().find(|(known, _)| *known == name)?;
            Some(Slot::Field(owner, name))
        })
    }

    pub fn static_slot(&mut self, class: ClassId, name: &str) -> Option<Slot<'a>> {
        self.complete_class(class);
        self.ancestry(class).into_iter().find_map(|owner| {
            Some(Slot::Static(owner, self[owner].statics.iter().find(|known| **known == name)?))
        })
    }

    pub fn model_field(&mut self, slot: Slot<'a>, ty: Ty) -> FieldId {
        let stored = self.stored(ty);
        self.field_of_type(slot, stored)
    }

    pub fn field_of_type(&mut self, slot: Slot<'a>, ty: TypeId) -> FieldId {
        let (Slot::Field(class, name) | Slot::Static(class, name)) = slot else {
            unreachable!("only classes have fields")
        };
        let (model, owner) = (self.model, &self.classes[class.0]);
        *self.program.fields.entry((slot, ty)).or_insert_with(|| {
            let mention = owner.fields.iter().find(|(known, _)| *known == name);
            model.add_field(
                LAYER,
                Field {
                    name: model.names.intern(name),
                    span: mention.map_or(Span::NONE, |&(_, span)| span),
                    ty,
                    owner: owner.ty,
                    visibility: Visibility::Public,
                    position: OnceLock::new(),
                },
            )
        })
    }

    /// Every name that an instance has, for suggestions.
    pub fn attribute_names(&self, class: ClassId) -> Vec<&'a str> {
        let classes = self.ancestry(class).into_iter().map(|each| &self[each]);
        let names = classes.flat_map(|each| {
            let members = each.members.iter().map(|(name, _)| *name);
            members
                .chain(each.fields.iter().map(|(name, _)| *name))
                .chain(each.statics.iter().copied())
        });
        names.collect()
    }
}

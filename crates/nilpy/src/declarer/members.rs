//! What a class body declares. An instance attribute is whatever a method assigns through `self`,
//! or the body annotates without a value.

use model::Symbol;
use ruff_python_ast as ast;

use source::Span;

use crate::bindings::Bindings;
use crate::context::Context;
use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::loading::span_in;
use crate::reader::Reader;
use crate::scan::assigned_attributes;
use crate::tables::{Clash, DefId, DefKind, Global, Member, Progress, Slot, Trait};
use crate::types::{ClassId, Ty};

/// Special methods that would change how attributes or objects come to be.
const DYNAMIC_METHODS: [&str; 7] = [
    "__getattribute__",
    "__setattr__",
    "__delattr__",
    "__new__",
    "__init_subclass__",
    "__get__",
    "__set__",
];

impl<'a> Declarer<'_, 'a> {
    pub(super) fn complete_class(&mut self, class: ClassId) {
        let Some(template) =
            self.types[class].template.filter(|_| self.classes[class].progress == Progress::Named)
        else {
            return;
        };
        self.classes.advance(class, Progress::HasMembers);
        self.types[class].parent.into_iter().for_each(|parent| self.complete_class(parent));
        let (node, context) = (self.types[template].node, Context::of_class(self.types, class));
        self.within(context, |this| {
            let _ = this.located(&node.name, |this| this.read_class_decorators(class, node));
            for statement in &node.body {
                let _ = this.located(statement, |this| this.declare_member(class, statement));
            }
            let _ = this.located(&node.name, |this| this.generate_members(class, node));
            for def in this.classes.own_defs(class) {
                if !this.context.in_library() {
                    this.declare_assigned_fields(class, def);
                }
            }
            for def in this.model_methods(class) {
                let _ = this.plain_function(def);
            }
        });
    }

    /// The methods that the model's class has.
    pub(super) fn model_methods(&mut self, class: ClassId) -> Vec<DefId> {
        let mut defs = self.classes.own_defs(class);
        defs.retain(|&def| {
            let is_virtual = !self.types.is_final(class) && !self.defs[def].has(Trait::Final);
            (is_virtual || self.defs[def].name() == "__del__") && !self.is_template(def)
        });
        defs
    }

    fn generate_members(&mut self, class: ClassId, node: &'a ast::StmtClassDef) -> Checked<()> {
        if self.types.is_enum(class) {
            return self.declare_enum(class);
        }
        self.generate_dataclass_methods(class)?;
        let mut decorators = node.decorator_list.iter();
        if decorators.any(|it| self.names().builtin_name(&it.expression) == Some("total_ordering"))
        {
            self.generate_orderings(class)?;
        }
        // An instance may be given its own value for an attribute of the class.
        for (name, owner) in self.module().stores.clone() {
            if self.classes[class].statics.contains(&name)
                && self.member(class, name).is_none()
                && !matches!(self.module().globals.get(owner), Some(Global::Template(_)))
            {
                self.add_field(class, name, self.member_spans(class)(name));
            }
        }
        // An attribute of the class overrides a property that it inherits.
        for name in self.classes[class].statics.clone() {
            if let Some(Member::Property { .. }) = self.member(class, name) {
                self.generate_methods(
                    class,
                    &format!("@property\ndef {name}(self): return _kind(Self).{name}"),
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn declare_member(
        &mut self,
        class: ClassId,
        statement: &'a ast::Stmt,
    ) -> Checked<()> {
        match statement {
            ast::Stmt::FunctionDef(node) => {
                self.located(&node.name, |this| this.declare_method(class, node))
            }
            ast::Stmt::AnnAssign(assign) if assign.target.is_name_expr() => {
                self.declare_annotated(class, assign)
            }
            ast::Stmt::Assign(assign) if let [ast::Expr::Name(target)] = &assign.targets[..] => {
                self.declare_assigned(class, target, &assign.value)
            }
            ast::Stmt::Pass(_) | ast::Stmt::ClassDef(_) => Ok(()),
            ast::Stmt::Expr(it) if it.value.is_literal_expr() => Ok(()),
            _ => self
                .unsupported("this statement in a class body", "move it to a method or the module"),
        }
    }

    fn declare_assigned(
        &mut self,
        class: ClassId,
        target: &'a ast::ExprName,
        value: &'a ast::Expr,
    ) -> Checked<()> {
        let name = target.id.as_str();
        if let Some(method) =
            value.as_name_expr().and_then(|it| self.classes.own_member(class, &it.id))
        {
            return method
                .defs()
                .into_iter()
                .try_for_each(|def| self.declare_alias(class, target, def));
        }
        let is_special = name.starts_with("__")
            && name.ends_with("__")
            && (value.is_lambda_expr() || value.is_attribute_expr() || value.is_name_expr());
        let hides_method = self.method_of(Ty::Object(class), name).is_some() && name != "__hash__";
        if is_special || hides_method {
            return self
                .unsupported(&format!("assigning the method `{name}`"), "write it with `def`");
        }
        if name != "__slots__" {
            self.classes.add_static(class, name);
        }
        Ok(())
    }

    /// A second name makes a second method: it overrides, and is overridden, by itself.
    fn declare_alias(&mut self, class: ClassId, name: &ast::ExprName, def: DefId) -> Checked<()> {
        let mut node = self.defs[def].node.clone();
        node.name = ast::Identifier::new(name.id.clone(), name.range);

        let (range, node_index) = (node.range, Default::default());
        let copy =
            self.syntax.keep(ast::ModModule { node_index, range, body: [node.into()].into() });
        self.declare_member(class, &copy[0])
    }

    fn declare_annotated(&mut self, class: ClassId, assign: &'a ast::StmtAnnAssign) -> Checked<()> {
        let name = assign.target.as_name_expr().map_or("", |name| name.id.as_str());
        if self.names().builtin_name(&assign.annotation) == Some("Final")
            && self.classes[class].dataclass.is_none()
        {
            self.classes.add_static(class, name);
            return Ok(());
        }
        let ty = self.hint(&assign.annotation)?;
        let head = assign.annotation.as_subscript_expr().map_or(&assign.annotation, |it| &it.value);
        let head = self.names().builtin_name(head);
        let is_data = self.classes[class].dataclass.is_some() && head != Some("ClassVar");
        if is_data {
            self.add_dataclass_field(class, name, assign)?;
        } else if assign.value.is_some() || head == Some("ClassVar") {
            self.classes.add_static(class, name);
            return self.hint_slot(Slot::Static(class, name), ty);
        }
        self.add_field(class, name, self.span(&*assign.target));
        self.field_slot(class, name).map_or(Ok(()), |slot| self.hint_slot(slot, ty))
    }

    fn declare_method(&mut self, class: ClassId, node: &'a ast::StmtFunctionDef) -> Checked<()> {
        let name = node.name.as_str();
        if !self.context.module.is_bundled() && DYNAMIC_METHODS.contains(&name) {
            return self.unsupported(&format!("`{name}`"), "use plain methods or properties");
        }
        let def = self.add_def(node, Some(class))?;
        // `@Base.name.setter` keeps the getter that the class inherits.
        if self.defs[def].has(Trait::Setter)
            && self.classes.own_member(class, name).is_none()
            && let Some(Member::Property { .. }) = self.member(class, name)
        {
            self.generate_methods(
                class,
                &format!("@property\ndef {name}(self): return super().{name}"),
            )?;
        }
        match self.classes.add_method(class, def, &self.defs[def]) {
            Ok(()) => Ok(()),
            Err(Clash::Repeated) => {
                self.unsupported(&format!("defining `{name}` twice"), "use another name")
            }
            Err(Clash::NoGetter) => {
                self.error(format!("`{name}` needs a `@property` in this class"))
            }
        }
    }

    fn declare_assigned_fields(&mut self, class: ClassId, def: DefId) {
        if self.defs[def].kind != DefKind::Method {
            return;
        }
        for attribute in assigned_attributes(self.defs[def].node) {
            let name = attribute.attr.as_str();
            let is_property = matches!(self.member(class, name), Some(Member::Property { .. }));
            if !is_property && !self.is_pascal_attribute(class, name) {
                let span = self.defs[def].generated.unwrap_or_else(|| self.span(&attribute.attr));
                self.add_field(class, name, span);
            }
        }
    }

    /// Finds the name in the class's body that first binds a member. A generated method has none.
    pub(super) fn member_spans(&self, class: ClassId) -> impl Fn(&str) -> Span + use<'a> {
        let template = &self.types[self.types[class].template.expect("Python declares it")];
        let file = self.modules[template.module].source.file;
        let bindings = Bindings::of_body(&template.node.body);
        move |name| bindings.get(name).map_or(Span::NONE, |range| span_in(file, range))
    }

    pub fn add_field(&mut self, class: ClassId, name: &'a str, span: Span) {
        if self.field_slot(class, name).is_none() {
            self.classes.add_field(class, name, span);
        }
    }

    /// Whether assigning `self.name` reaches a Pascal ancestor. An exception's `message` is its
    /// own.
    fn is_pascal_attribute(&mut self, class: ClassId, name: &str) -> bool {
        let symbols = self.names().pascal_attribute_symbols(Ty::Object(class), name);
        matches!(symbols.first(), Some(Symbol::Property(_) | Symbol::Field(_)))
            && !self.is_python_exception(class)
    }
}

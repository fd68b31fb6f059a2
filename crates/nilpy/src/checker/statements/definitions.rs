//! What `def` and `class` do when they run. Their names are declared beforehand.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::rewriting::written;
use crate::scan::Scan;
use crate::tables::{Global, Slot};
use crate::types::{ClassId, Ty};

impl<'a> Checker<'a> {
    pub(super) fn function_statement(&mut self, node: &'a ast::StmtFunctionDef) -> Checked<()> {
        match self.module().globals.get(node.name.as_str()).cloned() {
            Some(Global::Functions(defs)) if self.code.frame().is_module => {
                self.mark_defined(&node.name);
                self.evaluate_defaults(defs[0])
            }
            Some(Global::Variable(..)) if self.code.frame().is_module => {
                self.located(&node.name, |this| this.nested_function(node))
            }
            _ if self.code.frame().is_module => Err(Reported),
            _ => self.located(&node.name, |this| this.nested_function(node)),
        }
    }

    pub(super) fn class_statement(&mut self, node: &'a ast::StmtClassDef) -> Checked<()> {
        let template = match self.module().globals.get(node.name.as_str()) {
            Some(&Global::Template(template)) if std::ptr::eq(self.types[template].node, node) => {
                template
            }
            _ => return Err(Reported),
        };
        if self.context.in_library() {
            return Ok(());
        }
        let unknown = vec![Ty::Unknown; self.types[template].parameters.len()];
        let class = self
            .attempt(|this| this.declarer().instantiate_class(template, unknown))
            .ok_or(Reported)?;
        self.located(&node.name, |this| this.check_class_place(class, node))?;
        self.mark_defined(&node.name);
        if self.types.is_enum(class) {
            self.start_enum(class)?;
        }
        self.scoped(|this| {
            for statement in &node.body {
                let _ =
                    this.located(statement, |this| this.class_member_statement(class, statement));
            }
            this.classes.own_defs(class).into_iter().try_for_each(|def| this.evaluate_defaults(def))
        })
    }

    /// A class is declared once, so it has no closure.
    fn check_class_place(&mut self, class: ClassId, node: &'a ast::StmtClassDef) -> Checked<()> {
        let scan = Scan::of_body(&node.body);
        let is_outer = |name: &&str| {
            self.code
                .frames()
                .iter()
                .any(|it| !it.is_module && (it.scan.is_local(name) || it.has_own_variable(name)))
        };
        if let Some(name) = scan.free_names().filter(is_outer).min() {
            let what = format!("a class that uses `{}` of the function around it", written(name));
            return self.unsupported(&what, "pass it to `__init__`");
        }
        if !self.types[class].arguments.is_empty() && !self.classes[class].statics.is_empty() {
            return self.unsupported(
                "an attribute of a generic class",
                "make it a variable of the module",
            );
        }
        Ok(())
    }

    fn class_member_statement(&mut self, class: ClassId, statement: &'a ast::Stmt) -> Checked<()> {
        let (target, value) = match statement {
            ast::Stmt::Assign(assign) => (&assign.targets[0], Some(&*assign.value)),
            ast::Stmt::AnnAssign(assign) => (&*assign.target, assign.value.as_deref()),
            ast::Stmt::ClassDef(inner) => return self.class_statement(inner),
            _ => return Ok(()),
        };
        let name = target.as_name_expr().map(|name| name.id.as_str());
        match name.filter(|name| self.classes[class].statics.contains(name)).zip(value) {
            Some((name, value)) => self.initialize_static(Slot::Static(class, name), value),
            None => Ok(()),
        }
    }

    /// The rest of the class body sees the attribute by its bare name.
    fn initialize_static(&mut self, slot: Slot<'a>, value: &'a ast::Expr) -> Checked<()> {
        if let Slot::Static(class, name) = slot
            && let Some(field) = self.declarer().field_slot(class, name)
            && self.declarer().assigned_flag(field).is_none()
        {
            let what = "a class attribute named as an instance attribute of another module's class";
            return self.unsupported(what, "assign it in `__init__`");
        }
        let value = match slot {
            Slot::Static(class, name) if self.types.is_enum(class) => {
                self.enum_member(class, name, value)?
            }
            _ => self.value_as(value, self.inference.slot_type(slot))?,
        };
        let ty = self.store_static(slot, value)?;
        let place = self.static_variable(slot, ty);
        let value = self.shared_value(slot, place);
        self.code.bind_fixed(slot.name(), value, Some(slot));
        Ok(())
    }

    pub(super) fn nonlocal_statement(&mut self, statement: &'a ast::StmtNonlocal) -> Checked<()> {
        match statement.names.iter().find(|name| !self.names().is_variable(name)) {
            Some(name) => self.error(format!("no enclosing function has a variable `{name}`")),
            None => Ok(()),
        }
    }
}

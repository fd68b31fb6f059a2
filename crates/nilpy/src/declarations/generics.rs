//! The user's generic classes and functions, which are templates like the library's. Their type
//! parameters are the `TypeVar`s that their headings mention.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr};

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::{ClassId, DefId, Global, TemplateId};
use crate::expressions::Arguments;
use crate::typing::Ty;

struct Mentions<'c, 'a> {
    checker: &'c Checker<'a>,
    found: Vec<&'a str>,
}

impl<'a> Visitor<'a> for Mentions<'_, 'a> {
    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        match expr {
            ast::Expr::StringLiteral(text) => {
                let quoted = self.checker.syntax.expression(text.value.to_str());
                quoted.into_iter().for_each(|inner| self.visit_expr(inner));
            }
            ast::Expr::Name(name) if !self.found.contains(&name.id.as_str()) => {
                let is_free = self.checker.type_binding(&name.id).is_none();
                if is_free && self.checker.is_type_variable(&name.id) {
                    self.found.push(&name.id);
                }
            }
            _ => walk_expr(self, expr),
        }
    }
}

impl<'a> Checker<'a> {
    fn is_type_variable(&self, name: &'a str) -> bool {
        let Some(Global::Variable(module, name)) = self.global(name) else { return false };
        let module = &self.modules[module.0];
        let maker = module.sole_values.get(name).and_then(|it| it.as_call_expr());
        maker.is_some_and(|call| match &*call.func {
            ast::Expr::Attribute(attribute) => attribute.attr.as_str() == "TypeVar",
            maker => maker.as_name_expr().is_some_and(|name| name.id == "TypeVar"),
        })
    }

    /// Those that the library's heading declares, or the unbound `TypeVar`s in the user's.
    pub fn type_parameters(
        &self,
        declared: Option<&'a ast::TypeParams>,
        heading: impl Iterator<Item = &'a ast::Expr>,
    ) -> Vec<&'a str> {
        if self.in_library() {
            return declared.iter().flat_map(|it| it.iter()).map(|it| it.name().as_str()).collect();
        }
        let mut mentions = Mentions { checker: self, found: Vec::new() };
        heading.for_each(|annotation| mentions.visit_expr(annotation));
        mentions.found
    }

    /// Whether the user's function, or its class, has type parameters.
    pub fn is_generic(&self, def: DefId) -> bool {
        let in_generic = self[def].class.is_some_and(|class| !self[class].arguments.is_empty());
        !self.is_library(self[def].module) && (in_generic || !self[def].type_parameters.is_empty())
    }

    /// The instance of the user's class that a call constructs.
    pub fn constructed_class(
        &mut self,
        template: TemplateId,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<ClassId> {
        let count = self[template].parameters.len();
        let given = match expected.map(|ty| self.required(ty)) {
            Some(Ty::Object(class)) if self[class].arguments.len() == count => {
                self[class].arguments.clone()
            }
            _ => vec![Ty::Unknown; count],
        };
        let mut class = self.instantiate_class(template, given)?;
        if self.is_partial(Ty::Object(class)) {
            class = self.learnt_class(class, "__init__", arguments).unwrap_or(class);
        }
        match self.is_partial(Ty::Object(class)) {
            true if !self.inference.is_running => {
                let name = self[class].name;
                let message = format!("the type arguments of `{name}` are not known");
                self.error_with(message, format!("write `{name}[int]()`, say"))
            }
            _ => Ok(class),
        }
    }

    /// An instance of a template, with what the arguments of a method add to its type arguments.
    pub fn learnt_class(
        &mut self,
        class: ClassId,
        method: &str,
        arguments: &Arguments<'a>,
    ) -> Option<ClassId> {
        let ty = Ty::Object(class);
        let (arguments, template) = (arguments.after(Some(self.zero(ty))), self[class].template?);
        self.method_of(ty, method)?.into_iter().find_map(|def| {
            let bindings = arguments.bind(&self[def].node.parameters).ok()?;
            let mut context = self.def_context(def);
            self.attempt(|this| {
                this.infer_bindings(def, &mut context, &bindings, &mut arguments.clone())?;
                Err::<(), _>(Reported)
            });
            let learnt = context.bindings.iter().take(self[class].arguments.len());
            let learnt = learnt.map(|&(_, ty)| ty).collect();
            self.attempt(|this| this.instantiate_class(template, learnt)).filter(|&it| it != class)
        })
    }
}

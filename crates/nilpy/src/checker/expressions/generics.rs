//! The type arguments of the user's generic classes, which are inferred from the calls.

use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::errors::{Checked, Reported};
use crate::types::{ClassId, TemplateId, Ty};

impl<'a> Checker<'a> {
    /// The instance of the user's class that a call constructs.
    pub(super) fn constructed_class(
        &mut self,
        template: TemplateId,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<ClassId> {
        let count = self.types[template].parameters.len();
        let given = match expected.map(|ty| self.types.required(ty)) {
            Some(Ty::Object(class)) if self.types[class].arguments.len() == count => {
                self.types[class].arguments.clone()
            }
            _ => vec![Ty::Unknown; count],
        };
        let mut class = self.declarer().instantiate_class(template, given)?;
        if self.types.is_partial(Ty::Object(class)) {
            class = self.learnt_class(class, "__init__", arguments).unwrap_or(class);
        }
        if !self.types.is_partial(Ty::Object(class)) || !self.inference.closes_generics() {
            return Ok(class);
        }
        let arguments = self.types[class].arguments.clone().into_iter();
        let closed =
            arguments.map(|ty| self.declarer().substituted(ty, Ty::Unknown, Ty::OBJECT)).collect();
        self.declarer().instantiate_class(template, closed)
    }

    /// An instance of a template, with what the arguments of a method add to its type arguments.
    pub(super) fn learnt_class(
        &mut self,
        class: ClassId,
        method: &str,
        arguments: &Arguments<'a>,
    ) -> Option<ClassId> {
        let ty = Ty::Object(class);
        let (arguments, template) =
            (arguments.after(Some(self.code.zero(ty))), self.types[class].template?);
        self.declarer().method_of(ty, method)?.into_iter().find_map(|def| {
            let bindings = arguments.bind(&self.defs[def].node.parameters).ok()?;
            let mut context = self.declarer().def_context(def);
            self.attempt(|this| {
                this.infer_bindings(def, &mut context, &bindings, &mut arguments.clone())?;
                Err::<(), _>(Reported)
            });
            let learnt = context.bindings.iter().take(self.types[class].arguments.len());
            let learnt = learnt.map(|&(_, ty)| ty).collect();
            self.attempt(|this| this.declarer().instantiate_class(template, learnt))
                .filter(|&it| it != class)
        })
    }
}

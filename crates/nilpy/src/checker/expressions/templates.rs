//! The choice of a template's type arguments, from the arguments of a call.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Binding};
use crate::context::Context;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::{DefId, FunctionId, head, takes_any};
use crate::types::{Provenance, Ty, Value};

/// The methods that put their arguments in a builtin container.
const INSERTERS: [&str; 12] = [
    "__ior__",
    "_set_slice",
    "extendleft",
    "__iadd__",
    "__setitem__",
    "add",
    "append",
    "appendleft",
    "extend",
    "insert",
    "setdefault",
    "update",
];

impl<'a> Checker<'a> {
    fn unify_in(&mut self, context: &mut Context<'a>, pattern: &'a ast::Expr, ty: Ty) {
        *context = self.within(context.clone(), |this| {
            this.unify(pattern, ty);
            this.context.clone()
        });
    }

    /// Checks the arguments, functions last, and binds the type parameters in `context` to suit.
    pub(super) fn infer_bindings(
        &mut self,
        def: DefId,
        context: &mut Context<'a>,
        bindings: &[Binding<'a>],
        arguments: &mut Arguments<'a>,
    ) -> Checked<Vec<Option<Ty>>> {
        let mut parameters: Vec<_> = self.defs[def].node.parameters.iter().enumerate().collect();
        parameters.sort_by_key(|(_, parameter)| head(parameter.annotation()) == "Callable");
        let mut types = vec![None; bindings.len()];
        for (place, parameter) in parameters {
            if let (Binding::Rest(rest), Some(pattern)) = (&bindings[place], parameter.annotation())
            {
                for &index in rest {
                    let ty = match &arguments.0[index].1 {
                        Argument::Spread(items) => self.item_type(items.ty)?,
                        argument => self.argument(argument, None)?.ty,
                    };
                    self.unify_in(context, pattern, ty);
                }
            }
            let Binding::Given(index) = bindings[place] else { continue };
            let annotation = parameter.annotation().filter(|_| !takes_any(parameter));
            let wanted = annotation
                .map(|it| self.within(context.clone(), |this| this.declarer().hint(it)))
                .transpose()?;
            let value = self.argument(&arguments.0[index].1, wanted)?;
            parameter
                .annotation()
                .into_iter()
                .for_each(|pattern| self.unify_in(context, pattern, value.ty));
            types[place] = Some(value.ty);
            // A display is checked again, once its type is known.
            let is_open =
                matches!(value.provenance, Provenance::Fresh) || self.types.is_partial(value.ty);
            if !is_open || annotation.is_none() {
                arguments.0[index].1 = Argument::Value(value);
            }
        }
        Ok(types)
    }

    pub(super) fn specialize(
        &mut self,
        def: DefId,
        bindings: &[Binding<'a>],
        arguments: &mut Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<FunctionId> {
        let (node, mut context) = (self.defs[def].node, self.declarer().def_context(def));
        let inherited = context.bindings
            [..context.bindings.len() - self.defs[def].type_parameters.len()]
            .to_vec();
        if let Some((returns, expected)) =
            node.returns.as_deref().zip(expected.map(|ty| self.types.required(ty)))
            && match expected {
                Ty::Object(class) => self.types[class].name == head(Some(returns)),
                _ => matches!(expected, Ty::Callable(_)) && head(Some(returns)) == "Callable",
            }
        {
            self.unify_in(&mut context, returns, expected);
        }
        let given = self.infer_bindings(def, &mut context, bindings, arguments)?;
        context.bindings[..inherited.len()].copy_from_slice(&inherited);
        let mut types: Vec<Ty> = self.defs[def].receiver_type(&self.types).into_iter().collect();
        for (parameter, given) in node.parameters.iter().zip(given).skip(types.len()) {
            types.push(
                self.within(context.clone(), |this| this.specialized_type(parameter, given))?,
            );
        }
        let key = context.bindings[inherited.len()..]
            .iter()
            .map(|&(_, ty)| ty)
            .chain(types.clone())
            .collect();
        self.declarer().add_function(def, context, types, key)
    }

    fn specialized_type(
        &mut self,
        parameter: ast::AnyParameterRef<'a>,
        given: Option<Ty>,
    ) -> Checked<Ty> {
        let given = given.unwrap_or(Ty::None);
        match parameter.annotation() {
            Some(ast::Expr::Subscript(each)) if takes_any(parameter) => {
                let (item, wanted) =
                    (self.item_type(given)?, self.declarer().annotation(&each.slice)?);
                if self.fits(item, wanted) { Ok(given) } else { self.mismatch(item, wanted) }
            }
            Some(ast::Expr::Starred(pack)) => self.declarer().annotation(&pack.value),
            Some(annotation) if parameter.is_variadic() => self
                .declarer()
                .annotation(annotation)
                .and_then(|item| self.declarer().builtin_type("tuple", &[item])),
            Some(annotation) => self.declarer().annotation(annotation),
            None => Ok(given),
        }
    }

    /// Lets the arguments of a container's method say what the container holds. Returns whether that
    /// is news.
    pub fn learn_from_use(
        &mut self,
        receiver: &Value,
        method: &str,
        arguments: &Arguments<'a>,
    ) -> bool {
        let (Ty::Object(class), true) = (receiver.ty, self.inference.is_running()) else {
            return false;
        };
        let is_partial = self.types.is_partial(receiver.ty);
        let may_widen = is_partial
            || self.types.container(receiver.ty).is_some() && INSERTERS.contains(&method);
        let Some(learnt) = may_widen.then(|| self.learnt_class(class, method, arguments)).flatten()
        else {
            return false;
        };
        let is_needed = is_partial
            || self
                .trial(|this| this.call_method_with(receiver.clone(), method, arguments))
                .is_none();
        is_needed && self.widen_holders(receiver, Ty::Object(learnt))
    }
}

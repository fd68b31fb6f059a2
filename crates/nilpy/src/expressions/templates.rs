//! The choice of a template's type arguments, from the arguments of a call.

use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Context};
use crate::declarations::{DefId, DefKind, FunctionId};
use crate::expressions::{Argument, Arguments, Binding};
use crate::typing::Ty;

/// The methods that put their arguments in a builtin container.
const INSERTERS: [&str; 9] = [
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

/// The name that an annotation starts with.
pub fn head(annotation: Option<&ast::Expr>) -> &str {
    let name = annotation.map(|it| it.as_subscript_expr().map_or(it, |subscript| &subscript.value));
    name.and_then(ast::Expr::as_name_expr).map_or("", |name| name.id.as_str())
}

/// Whether a library parameter has whatever type its argument has.
fn takes_any(parameter: ast::AnyParameterRef) -> bool {
    parameter.annotation().is_none() || head(parameter.annotation()) == "_Each"
}

impl<'a> Checker<'a> {
    pub fn is_template(&self, def: DefId) -> bool {
        let node = self[def].node;
        let mut parameters =
            node.parameters.iter().skip(usize::from(self[def].kind != DefKind::Function));
        !self[def].type_parameters.is_empty()
            || self.is_library(self[def].module) && parameters.any(takes_any)
    }

    fn unify_in(&mut self, context: &mut Context<'a>, pattern: &'a ast::Expr, ty: Ty) {
        *context = self.within(context.clone(), |this| {
            this.unify(pattern, ty);
            this.context.clone()
        });
    }

    /// Checks the arguments, functions last, and binds the type parameters in `context` to suit.
    pub fn infer_bindings(
        &mut self,
        def: DefId,
        context: &mut Context<'a>,
        bindings: &[Binding<'a>],
        arguments: &mut Arguments<'a>,
    ) -> Checked<Vec<Option<Ty>>> {
        let mut parameters: Vec<_> = self[def].node.parameters.iter().enumerate().collect();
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
                .map(|it| self.within(context.clone(), |this| this.annotation(it)))
                .transpose()?;
            let value = self.argument(&arguments.0[index].1, wanted)?;
            parameter
                .annotation()
                .into_iter()
                .for_each(|pattern| self.unify_in(context, pattern, value.ty));
            types[place] = Some(value.ty);
            // An empty display is checked again, once its type is known.
            let is_container = matches!(value.ty, Ty::Object(_))
                && matches!(arguments.0[index].1, Argument::Syntax(it) if crate::routines::path_of(it).is_some());
            if !self.is_partial(value.ty) && !is_container || annotation.is_none() {
                arguments.0[index].1 = Argument::Value(value);
            }
        }
        Ok(types)
    }

    pub fn specialize(
        &mut self,
        def: DefId,
        bindings: &[Binding<'a>],
        arguments: &mut Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<FunctionId> {
        let (node, mut context) = (self[def].node, self.def_context(def));
        let inherited =
            context.bindings[..context.bindings.len() - self[def].type_parameters.len()].to_vec();
        if let Some((returns, expected)) =
            node.returns.as_deref().zip(expected.map(|ty| self.required(ty)))
            && match expected {
                Ty::Object(class) => self[class].name == head(Some(returns)),
                _ => matches!(expected, Ty::Callable(_)) && head(Some(returns)) == "Callable",
            }
        {
            self.unify_in(&mut context, returns, expected);
        }
        let given = self.infer_bindings(def, &mut context, bindings, arguments)?;
        context.bindings[..inherited.len()].copy_from_slice(&inherited);
        let mut types: Vec<Ty> = self.receiver_type(def).into_iter().collect();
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
        self.add_function(def, context, types, key)
    }

    fn specialized_type(
        &mut self,
        parameter: ast::AnyParameterRef<'a>,
        given: Option<Ty>,
    ) -> Checked<Ty> {
        let given = given.unwrap_or(Ty::None);
        match parameter.annotation() {
            Some(ast::Expr::Subscript(each)) if takes_any(parameter) => {
                let (item, wanted) = (self.item_type(given)?, self.annotation(&each.slice)?);
                if self.fits(item, wanted) { Ok(given) } else { self.mismatch(item, wanted) }
            }
            Some(ast::Expr::Starred(pack)) => self.annotation(&pack.value),
            Some(annotation) if parameter.is_variadic() => {
                self.annotation(annotation).and_then(|item| self.builtin_type("tuple", &[item]))
            }
            Some(annotation) => self.annotation(annotation),
            None if self.in_library() => Ok(given),
            None => self.error(format!("parameter `{}` needs a type annotation", parameter.name())),
        }
    }

    /// Lets the arguments of a container's method say what the container holds.
    pub fn learn_from_use(
        &mut self,
        place: &'a ast::Expr,
        ty: Ty,
        method: &str,
        arguments: &Arguments<'a>,
    ) {
        let Ty::Object(class) = ty else { return };
        let may_widen = self.is_partial(ty) || self.is_final(class) && INSERTERS.contains(&method);
        if self.inference.is_running
            && may_widen
            && let Some(learnt) = self.learnt_class(class, method, arguments)
        {
            self.refine(place, Ty::Object(learnt));
        }
    }

    /// `Sequence[T]` means a list, but a function is checked again for a tuple, a str or a range.
    pub fn for_sequences(
        &mut self,
        plain: FunctionId,
        bindings: &[Binding],
        arguments: &Arguments<'a>,
    ) -> Checked<FunctionId> {
        let (def, mut types) = (self[plain].def, self[plain].parameters.clone());
        for ((parameter, binding), ty) in
            self[def].node.parameters.iter().zip(bindings).zip(&mut types)
        {
            if let (Binding::Given(index), "Sequence" | "Collection") =
                (binding, head(parameter.annotation()))
                && self[def].kind == DefKind::Function
                && let Argument::Syntax(argument) = arguments.0[*index].1
                && !argument.is_list_expr()
                && !argument.is_list_comp_expr()
                && let Some(given) = self.type_of(argument).map(|it| self.required(it))
                && let Some(item) = self.attempt(|this| this.item_type(given))
                && !self.is_partial(item)
                && self.components(*ty).first().is_some_and(|&wanted| self.fits(item, wanted))
            {
                *ty = if matches!(given, Ty::Tuple(_)) {
                    self.builtin_type("tuple", &[item])?
                } else {
                    given
                };
            }
        }
        if types == self[plain].parameters {
            return Ok(plain);
        }
        self.add_function(def, self[plain].context.clone(), types.clone(), types)
    }
}

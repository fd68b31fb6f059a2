//! Calls of the program's own functions. One is compiled for each set of types that it is given.
//! The annotations choose the plain one where the arguments suit them, and lose nothing by that.

use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Binding, in_source_order};
use crate::context::Strictness;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::rewriting::written;
use crate::tables::{DefId, DefKind, FunctionId, Shape, Site};
use crate::types::{Provenance, Ty, Value};

/// An argument with a deeper type is passed as an `object`.
const DEPTH_LIMIT: usize = 6;
/// So are all but numbers and strings, to a function that has been compiled so often.
const COUNT_LIMIT: usize = 200;

/// Which of the functions that a `def` stands for a call may go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Any,
    /// The plain one, which is virtual. The call fails unless its arguments convert.
    Plain,
}

impl<'a> Checker<'a> {
    pub(super) fn apply_own(
        &mut self,
        def: DefId,
        arguments: &Arguments<'a>,
        choice: Choice,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        let (node, declared) = (
            self.defs[def].node,
            self.attempt(|this| this.declarer().declared_types(def)).ok_or(Reported)?,
        );
        let is_special =
            node.name.starts_with("__") && !["__init__", "__call__"].contains(&node.name.as_str());
        let converts = choice == Choice::Plain || self.program.is_mixed;
        let is_vague =
            |ty| [Ty::Float, Ty::OBJECT].into_iter().any(|it| self.types.mentions(ty, it));
        let hints: Vec<_> = declared
            .iter()
            .map(|&ty| if is_vague(ty) && !converts { Ty::Unknown } else { ty })
            .collect();
        let (values, bindings) = self.parameter_values(
            written(&node.name),
            &node.parameters,
            arguments,
            &hints,
            |this, default, hint| this.default_value(def, default, hint),
        )?;
        let has_receiver = self.defs[def].kind != DefKind::Function;
        let types = values.iter().zip(&declared).enumerate().map(|(index, (value, &ty))| {
            let is_kept = index == 0 && has_receiver
                || choice == Choice::Plain && self.program.is_exported
                || self.suits(value.ty, ty)
                || (converts || is_special && ty == Ty::OBJECT)
                    && !self.types.is_partial(ty)
                    && self.fits(value.ty, ty);
            if is_kept { ty } else { self.bounded(def, index, value.ty) }
        });
        let types = types.collect();
        let function = self.function_for(def, types, choice, is_special)?;
        if choice == Choice::Plain && !self.functions[function].is_plain() {
            return self.error_with(
                format!("`{}` cannot take these arguments", node.name),
                "give them the annotated types",
            );
        }
        let values =
            values.into_iter().zip(self.functions[function].parameters.clone()).zip(&bindings).map(
                |((value, ty), binding)| {
                    let is_display = value.ty != ty
                        && matches!(value.provenance, Provenance::Fresh)
                        && !arguments.is_open();
                    match binding {
                        Binding::Given(index) if is_display => {
                            self.expect_argument(&arguments.0[*index].1, ty)
                        }
                        _ if self.may_be(&value, ty) => self.demand(value, ty),
                        _ => self.coerce(value, ty),
                    }
                },
            );
        let values = values.collect::<Checked<_>>()?;
        Ok((function, in_source_order(&mut self.code, values, &bindings, true)))
    }

    /// Whether a value of the type `given` is one of the type `declared` as it is.
    fn suits(&mut self, given: Ty, declared: Ty) -> bool {
        let (parts, wanted) = (self.types.components(given), self.types.components(declared));
        match (given, declared) {
            _ if given == declared || given == Ty::Unknown => true,
            (Ty::None, _) => {
                self.types.admits_none(declared)
                    && !self.types.is_partial(declared)
                    && declared != Ty::OBJECT
            }
            (_, Ty::Optional(_)) => self.suits(self.types.required(given), wanted[0]),
            (Ty::Tuple(_), Ty::Tuple(_)) => {
                parts.len() == wanted.len()
                    && parts.into_iter().zip(wanted).all(|(it, ty)| self.suits(it, ty))
            }
            (Ty::Tuple(_), _) => {
                self.types.container(declared) == Some("tuple")
                    && parts.into_iter().all(|it| self.suits(it, wanted[0]))
            }
            _ if self.types.are_kin(given, declared) => self.fills(given, declared),
            (Ty::Object(class), Ty::Object(base)) | (Ty::Class(class), Ty::Class(base)) => {
                declared != Ty::OBJECT && self.types.is_subclass(class, base)
            }
            _ => false,
        }
    }

    /// Whether `whole` differs from `partial` only where that is not known.
    fn fills(&self, partial: Ty, whole: Ty) -> bool {
        let pairs = self.types.components(partial).into_iter().zip(self.types.components(whole));
        partial == whole
            || partial == Ty::Unknown
            || self.types.are_kin(partial, whole)
                && pairs.into_iter().all(|(it, ty)| self.fills(it, ty))
    }

    /// The type of an argument, widened if it could otherwise differ in every call of a recursion.
    fn bounded(&mut self, def: DefId, index: usize, ty: Ty) -> Ty {
        let caller = self.code.outermost().key.1.filter(|&it| self.functions[it].def == def);
        let own =
            caller.map(|it| self.functions[it].parameters[index]).filter(|&own| match (own, ty) {
                (Ty::Tuple(_), Ty::Tuple(_))
                    if self.types.components(own).len() < self.types.components(ty).len() =>
                {
                    true
                }
                _ => {
                    own.is_function() && ty.is_function()
                        || self.types.depth(ty) > self.types.depth(own) + 1
                }
            });
        let ty = own.map_or(ty, |own| self.declarer().common_type([own, ty]));
        let is_excessive = self.types.depth(ty) > DEPTH_LIMIT
            || self.functions.count_of(def) > COUNT_LIMIT && !self.types.is_scalar(ty);
        if is_excessive { Ty::OBJECT } else { ty }
    }

    /// The function for these types, or the one that it wishes for.
    fn function_for(
        &mut self,
        def: DefId,
        mut types: Vec<Ty>,
        choice: Choice,
        is_special: bool,
    ) -> Checked<FunctionId> {
        loop {
            // The plain function's ints are Pascal's if Pascal code may call it.
            let is_bounded = self.program.is_mixed && choice == Choice::Any;
            let function = match self.declarer().declared_types(def)? == types
                && !is_bounded
                && !self.declarer().is_template(def)
            {
                true => self.declarer().plain_function(def)?,
                false => {
                    let mut context = self.declarer().def_context(def);
                    if self.declarer().declared_types(def)? != types {
                        let is_quiet = is_special
                            || self.strictness() == Strictness::Raises
                            || self.context.module.is_bundled();
                        context.strictness =
                            if is_quiet { Strictness::Raises } else { Strictness::Warns };
                    }
                    let key = [types.clone(), vec![self.maker_site(def)]].concat();
                    self.declarer().add_function(def, context, types, key)?
                }
            };
            self.infer_result(function);
            match self
                .inference
                .wish(function)
                .filter(|_| choice == Choice::Any || !self.program.is_exported)
            {
                Some(wished) => types = wished.clone(),
                None => return Ok(function),
            }
        }
    }

    /// A function that makes functions, as a decorator's maker does, is compiled for each call at the
    /// top level. What it makes for one call then need not suit the arguments of another.
    fn maker_site(&mut self, def: DefId) -> Ty {
        let makes_functions = self.defs[def].node.body.iter().any(|it| {
            it.is_function_def_stmt()
                || it
                    .as_return_stmt()
                    .and_then(|it| it.value.as_ref())
                    .is_some_and(|it| it.is_lambda_expr())
        });
        match makes_functions && self.code.frame().is_module {
            true => {
                Ty::Function(self.inference.shapes.at(Site(self.code.at(), None), Shape::Uncalled))
            }
            false => Ty::None,
        }
    }
}

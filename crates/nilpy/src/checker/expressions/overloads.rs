//! The function that a call means, and a value for each of its parameters.

use ruff_python_ast as ast;

use crate::builder::Builder;
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Binding};
use crate::errors::{Checked, Reported};
use crate::index::Callee;
use crate::reader::Reader;
use crate::tables::{DefId, FunctionId, Trait, head};
use crate::types::{Ty, Value};

use crate::checker::expressions::own_calls::Choice;
use crate::scan::Scan;

/// The special methods that raise for an operand of another type. The rest let the other one answer.
const TAKE_ANY_OPERAND: [&str; 9] = [
    "__contains__",
    "__delitem__",
    "__getitem__",
    "__iadd__",
    "__init__",
    "__mul__",
    "__rmul__",
    "__round__",
    "__setitem__",
];

impl<'a> Checker<'a> {
    /// The first overload that takes the arguments, and a value for each of its parameters.
    pub(super) fn resolve_call(
        &mut self,
        defs: &[DefId],
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
        choice: Choice,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        if !self.defs[defs[0]].module.is_library() {
            if arguments.has_keywords() {
                self.note_callee(Callee::Python(defs[0]));
            }
            return self.apply_own(defs[0], arguments, choice);
        }
        let parameters = &self.defs[defs[0]].node.parameters;
        let is_fixed = defs.len() == 1 && parameters.iter().all(|it| !it.is_variadic());
        let required = parameters.iter().take_while(|it| it.default().is_none()).count();
        let all = parameters.posonlyargs.len() + parameters.args.len();
        let is_exact = is_fixed && required >= all && !arguments.has_keywords();
        let arguments = &self.spread_over(arguments, if is_exact { all } else { 0 })?;
        let fitting: Vec<_> = defs
            .iter()
            .copied()
            .filter(|&def| arguments.bind(&self.defs[def].node.parameters).is_ok())
            .collect();
        if let Some(found) = fitting
            .iter()
            .find_map(|&def| self.attempt(|this| this.apply(def, arguments, expected)))
        {
            return Ok(found);
        }
        let name = self.defs[defs[0]].name();
        let tested = fitting
            .iter()
            .filter(|_| !name.starts_with("__") || TAKE_ANY_OPERAND.contains(&name))
            .find_map(|&def| {
                self.attempt(|this| {
                    this.tested_arguments(def, arguments)
                        .and_then(|it| this.apply(def, &it, expected))
                })
            });
        tested.map_or_else(
            || self.apply(*fitting.first().unwrap_or(&defs[0]), arguments, expected),
            Ok,
        )
    }

    /// The arguments, each tested at run time for what its parameter needs.
    fn tested_arguments(
        &mut self,
        def: DefId,
        arguments: &Arguments<'a>,
    ) -> Checked<Arguments<'a>> {
        let (parameters, mut tested) = (&self.defs[def].node.parameters, arguments.clone());
        for (binding, parameter) in
            self.bindings("", parameters, arguments)?.into_iter().zip(parameters.iter())
        {
            let indices = match binding {
                Binding::Given(index) => vec![index],
                Binding::Rest(rest) => rest,
                _ => continue,
            };
            let Some(annotation) = parameter.annotation() else { continue };
            for index in indices {
                if let Some(value) = self.tested_argument(def, &arguments.0[index].1, annotation)? {
                    tested.0[index].1 = Argument::Value(value);
                }
            }
        }
        Ok(tested)
    }

    fn tested_argument(
        &mut self,
        def: DefId,
        argument: &Argument<'a>,
        annotation: &'a ast::Expr,
    ) -> Checked<Option<Value>> {
        let is_each = head(Some(annotation)) == "_Each";
        let own =
            annotation.as_subscript_expr().filter(|_| is_each).map_or(annotation, |it| &it.slice);
        let context = self.declarer().def_context(def);
        let is_generic =
            Scan::of_expression(own).free_names().any(|it| context.type_binding(it).is_some());
        let wanted = self.within(context, |this| this.declarer().annotation(own))?;
        if matches!(argument, Argument::Spread(_)) || self.types.required(wanted).is_function() {
            return Ok(None);
        }
        let (value, nothing) =
            (self.argument(argument, None)?, self.declarer().builtin_type("list", &[wanted])?);
        Ok(Some(match self.general_container(wanted) {
            _ if is_each && self.trial(|this| this.item_type(value.ty)).is_none() => {
                self.iterable(value).and_then(|it| self.coerce(it, nothing))?
            }
            _ if is_each && !is_generic => {
                let (item, witness) = (
                    self.item_type(value.ty).map(|it| self.code.zero(it))?,
                    self.code.zero(wanted),
                );
                self.trial(|this| this.demand(item, wanted)).ok_or(Reported)?;
                self.call_library("_each_as", vec![value, witness])?
            }
            Some(general) if is_generic && !is_each && value.ty == Ty::OBJECT => {
                self.inference.note_opened_box();
                self.demand(value, general)?
            }
            Some(_) if is_generic && !is_each => {
                self.present_for(value, "expected a container, not {}")?
            }
            _ if is_generic => return Ok(None),
            _ if wanted == Ty::Bool => self.truth(value)?,
            _ if wanted == Ty::Int => self.as_index(value)?,
            _ if wanted == Ty::Float && value.ty.is_number() => value,
            _ => self.demand(value, wanted)?,
        }))
    }

    pub(super) fn bindings(
        &mut self,
        name: &str,
        parameters: &'a ast::Parameters,
        arguments: &Arguments<'a>,
    ) -> Checked<Vec<Binding<'a>>> {
        arguments.bind(parameters).or_else(|reason| {
            self.error(format!("`{}` {reason}", name.trim_start_matches("_new_")))
        })
    }

    fn apply(
        &mut self,
        def: DefId,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        let node = self.defs[def].node;
        let (bindings, mut arguments) =
            (self.bindings(&node.name, &node.parameters, arguments)?, arguments.clone());
        self.note_callee(Callee::Python(def));
        let function = match self.defs[def].is_template() {
            true => self.specialize(def, &bindings, &mut arguments, expected)?,
            false => self.declarer().plain_function(def)?,
        };
        let mut values = Vec::new();
        for ((binding, parameter), ty) in bindings
            .iter()
            .zip(node.parameters.iter())
            .zip(self.functions[function].parameters.clone())
        {
            values.push(match binding {
                // The library's functions compute with their numbers, and never show them.
                Binding::Given(index)
                    if matches!(head(parameter.annotation()), "int" | "float") =>
                {
                    let value = self.argument(&arguments.0[*index].1, None)?;
                    let value = match ["__float__", "__index__"][usize::from(ty == Ty::Int)..]
                        .iter()
                        .find(|it| {
                            !value.ty.is_number()
                                && self.declarer().method_of(value.ty, it).is_some()
                        }) {
                        Some(method) => self.call_method(value, method, Vec::new())?,
                        None => value,
                    };
                    let value = self.code.plain_float(value);
                    let value = self.code.promote(value, ty);
                    self.coerce(value, ty)?
                }
                Binding::Given(index) => self.expect_argument(&arguments.0[*index].1, ty)?,
                Binding::Rest(rest) => self.rest_arguments(&arguments, rest, ty)?,
                Binding::Keywords(_) => return Err(Reported),
                Binding::Default(default) => {
                    self.default_value(def, default, Some(ty)).and_then(|it| self.coerce(it, ty))?
                }
            });
        }
        let borrows_briefly =
            [Trait::Inline, Trait::Pure, Trait::Place].iter().any(|&it| self.defs[def].has(it));
        Ok((function, in_source_order(&mut self.code, values, &bindings, !borrows_briefly)))
    }
}

pub fn in_source_order(
    code: &mut Builder,
    values: Vec<Value>,
    bindings: &[Binding],
    pin: bool,
) -> Vec<Value> {
    let mut numbered: Vec<_> = values.into_iter().enumerate().collect();
    numbered.sort_by_key(|(place, _)| match &bindings[*place] {
        Binding::Given(index) => *index,
        Binding::Rest(rest) | Binding::Keywords(rest) => {
            rest.first().copied().unwrap_or(usize::MAX)
        }
        Binding::Default(_) => usize::MAX,
    });
    let (places, mut values): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
    code.order(&mut values, pin);
    let mut numbered: Vec<_> = places.into_iter().zip(values).collect();
    numbered.sort_by_key(|(place, _)| *place);
    numbered.into_iter().map(|(_, value)| value).collect()
}

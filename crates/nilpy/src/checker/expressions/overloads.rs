//! The function that a call means, and a value for each of its parameters.

use ruff_python_ast as ast;

use crate::builder::Builder;
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Binding};
use crate::errors::{Checked, Reported};
use crate::index::Callee;
use crate::reader::Reader;
use crate::tables::{DefId, DefKind, FunctionId, Trait, head};
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// The first overload that takes the arguments, and a value for each of its parameters.
    pub(super) fn resolve_call(
        &mut self,
        defs: &[DefId],
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
        dispatches: bool,
    ) -> Checked<(FunctionId, Vec<Value>)> {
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
        if fitting.len() > 1
            && let Some(found) = fitting.iter().find_map(|&def| {
                self.attempt(|this| this.apply(def, arguments, expected, dispatches))
            })
        {
            return Ok(found);
        }
        self.apply(*fitting.first().unwrap_or(&defs[0]), arguments, expected, dispatches)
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
        dispatches: bool,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        let node = self.defs[def].node;
        let bindings = self.bindings(&node.name, &node.parameters, arguments)?;
        if arguments.has_keywords() || self.defs[def].module.is_library() {
            self.note_callee(Callee::Python(def));
        }
        if dispatches {
            self.check_keywords(def, arguments)?;
        }
        let mut arguments = arguments.clone();
        let function = match self.defs[def].is_template() {
            true => self.specialize(def, &bindings, &mut arguments, expected)?,
            false if self.defs[def].module.is_library() => self.declarer().plain_function(def)?,
            false => {
                let plain =
                    self.attempt(|this| this.declarer().plain_function(def)).ok_or(Reported)?;
                self.for_sequences(plain, &bindings, &arguments)?
            }
        };
        let is_library = self.defs[def].module.is_library();
        let mut values = Vec::new();
        for ((binding, parameter), ty) in bindings
            .iter()
            .zip(node.parameters.iter())
            .zip(self.functions[function].parameters.clone())
        {
            let value = match binding {
                // The library's functions compute with their numbers, and never show them.
                Binding::Given(index)
                    if is_library && matches!(head(parameter.annotation()), "int" | "float") =>
                {
                    let value = self.argument(&arguments.0[*index].1, None)?;
                    let value = match self.declarer().method_of(value.ty, "__index__") {
                        Some(_) => self.call_method(value, "__index__", Vec::new())?,
                        None => value,
                    };
                    let value = self.code.plain_float(value);
                    let value = self.code.promote(value, ty);
                    self.coerce(value, ty)?
                }
                Binding::Given(index) => self.expect_argument(&arguments.0[*index].1, ty)?,
                Binding::Rest(rest) => self.rest_arguments(&arguments, rest, ty)?,
                Binding::Default(default)
                    if dispatches && !is_library && self.defs[def].kind == DefKind::Method =>
                {
                    values[0] = self.code.hold(Value::clone(&values[0]));
                    let own = self.default_value(def, default, ty)?;
                    self.dispatched_default(def, &values[0], values.len(), own)?
                }
                Binding::Default(default) => self.default_value(def, default, ty)?,
            };
            values.push(value);
        }
        let borrows_briefly =
            [Trait::Inline, Trait::Pure, Trait::Place].iter().any(|&it| self.defs[def].has(it));
        Ok((function, in_source_order(&mut self.code, values, &bindings, !borrows_briefly)))
    }

    /// A keyword has to name the same parameter in every override.
    fn check_keywords(&mut self, def: DefId, arguments: &Arguments<'a>) -> Checked<()> {
        let Some(class) = self.defs[def].class.filter(|_| arguments.has_keywords()) else {
            return Ok(());
        };
        let class = match arguments.0.first() {
            Some((_, Argument::Value(Value { ty: Ty::Object(own), .. }))) => *own,
            _ => class,
        };
        let place = |def: DefId, name: &str| {
            self.defs[def].node.parameters.iter().position(|it| it.name() == name)
        };
        let overrides = self
            .classes
            .overriders(self.defs[def].name(), class)
            .into_iter()
            .filter_map(|it| self.classes.own_member(it, self.defs[def].name()));
        let overrides: Vec<_> = overrides.map(|it| it.defs()[0]).collect();
        let mut keywords = arguments.0.iter().filter_map(|(keyword, _)| *keyword);
        match keywords.find(|name| overrides.iter().any(|&it| place(it, name) != place(def, name)))
        {
            Some(name) => self.error_with(
                format!("an override has another name for `{name}`"),
                "use the same names in both",
            ),
            None => Ok(()),
        }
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
        Binding::Rest(rest) => rest.first().copied().unwrap_or(usize::MAX),
        Binding::Default(_) => usize::MAX,
    });
    let (places, mut values): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
    code.order(&mut values, pin);
    let mut numbered: Vec<_> = places.into_iter().zip(values).collect();
    numbered.sort_by_key(|(place, _)| *place);
    numbered.into_iter().map(|(_, value)| value).collect()
}

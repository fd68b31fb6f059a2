//! The function that a call means, and a value for each of its parameters.

use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::{DefId, DefKind, FunctionId, Trait};
use crate::expressions::templates::head;
use crate::expressions::{Argument, Arguments, Binding, Value};
use crate::typing::Ty;

impl<'a> Checker<'a> {
    /// The first overload that takes the arguments, and a value for each of its parameters.
    pub fn resolve_call(
        &mut self,
        defs: &[DefId],
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
        dispatches: bool,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        let parameters = &self[defs[0]].node.parameters;
        let is_fixed = defs.len() == 1 && parameters.iter().all(|it| !it.is_variadic());
        let required = parameters.iter().take_while(|it| it.default().is_none()).count();
        let all = parameters.posonlyargs.len() + parameters.args.len();
        let is_exact = is_fixed && required >= all && !arguments.has_keywords();
        let arguments = &self.spread_over(arguments, if is_exact { all } else { 0 })?;
        let fitting: Vec<_> = defs
            .iter()
            .copied()
            .filter(|&def| arguments.bind(&self[def].node.parameters).is_ok())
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

    pub fn bindings(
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
        let node = self[def].node;
        let bindings = self.bindings(&node.name, &node.parameters, arguments)?;
        if dispatches {
            self.check_keywords(def, arguments)?;
        }
        let mut arguments = arguments.clone();
        let function = match self.is_template(def) {
            true => self.specialize(def, &bindings, &mut arguments, expected)?,
            false if self.is_library(self[def].module) => self.plain_function(def)?,
            false => {
                let plain = self.attempt(|this| this.plain_function(def)).ok_or(Reported)?;
                self.for_sequences(plain, &bindings, &arguments)?
            }
        };
        let is_library = self.is_library(self[def].module);
        let mut values = Vec::new();
        for ((binding, parameter), ty) in
            bindings.iter().zip(node.parameters.iter()).zip(self[function].parameters.clone())
        {
            let value = match binding {
                // The library's functions compute with their numbers, and never show them.
                Binding::Given(index)
                    if is_library && matches!(head(parameter.annotation()), "int" | "float") =>
                {
                    let value = self.argument(&arguments.0[*index].1, None)?;
                    let value = match self.method_of(value.ty, "__index__") {
                        Some(_) => self.call_method(value, "__index__", Vec::new())?,
                        None => value,
                    };
                    let value = self.plain_float(value)?;
                    let value = self.promote(value, ty);
                    self.coerce(value, ty)?
                }
                Binding::Given(index) => self.expect_argument(&arguments.0[*index].1, ty)?,
                Binding::Rest(rest) => self.rest_arguments(&arguments, rest, ty)?,
                Binding::Default(default)
                    if dispatches && !is_library && self[def].kind == DefKind::Method =>
                {
                    values[0] = self.hold(Value::clone(&values[0]));
                    let own = self.default_value(def, default, ty)?;
                    self.dispatched_default(def, &values[0], values.len(), own)?
                }
                Binding::Default(default) => self.default_value(def, default, ty)?,
            };
            values.push(value);
        }
        let borrows_briefly =
            [Trait::Inline, Trait::Pure, Trait::Place].iter().any(|&it| self[def].has(it));
        Ok((function, self.in_source_order(values, &bindings, !borrows_briefly)))
    }

    pub fn in_source_order(
        &mut self,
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
        self.order(&mut values, pin);
        let mut numbered: Vec<_> = places.into_iter().zip(values).collect();
        numbered.sort_by_key(|(place, _)| *place);
        numbered.into_iter().map(|(_, value)| value).collect()
    }

    /// A keyword has to name the same parameter in every override.
    fn check_keywords(&mut self, def: DefId, arguments: &Arguments<'a>) -> Checked<()> {
        let Some(class) = self[def].class.filter(|_| arguments.has_keywords()) else {
            return Ok(());
        };
        let class = match arguments.0.first() {
            Some((_, Argument::Value(Value { ty: Ty::Object(own), .. }))) => *own,
            _ => class,
        };
        let place = |def: DefId, name: &str| {
            self[def].node.parameters.iter().position(|it| it.name() == name)
        };
        let overrides = self
            .overriders(def, class)
            .into_iter()
            .filter_map(|it| self.own_member(it, self[def].name()));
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

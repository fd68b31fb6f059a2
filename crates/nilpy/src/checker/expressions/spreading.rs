//! `*items` and `**entries` in a call of the program's own function, and the value of each parameter.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Binding};
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Value};

type DefaultValue<'d, 'a> =
    &'d dyn Fn(&mut Checker<'a>, &'a ast::Expr, Option<Ty>) -> Checked<Value>;

impl<'a> Checker<'a> {
    /// A dict that can never have an entry, as `kwargs` often is, adds nothing.
    pub(super) fn add_mapping(
        &mut self,
        arguments: &mut Arguments<'a>,
        entries: &'a ast::Expr,
    ) -> Checked<()> {
        if !entries.is_name_expr() {
            *arguments = self.held_arguments(arguments)?;
        }
        let mut entries = self.value(entries)?;
        if entries.ty == Ty::OBJECT {
            entries = self.general_type("dict").and_then(|ty| self.demand(entries, ty))?;
        }
        let entries = self.present_for(entries, "argument after ** must be a mapping, not {}")?;
        match self.types.arguments_of(entries.ty, "dict").as_deref() {
            Some([_, Ty::Unknown]) => self.code.discard(entries),
            Some(_) => arguments.0.push((None, Argument::Mapping(self.code.hold(entries)))),
            None => return self.error("`**` needs a dict"),
        }
        Ok(())
    }

    /// Raises TypeError for arguments that do not suit the parameters, where that is no error.
    pub fn miscount(
        &mut self,
        name: &str,
        parameters: &'a ast::Parameters,
        arguments: &Arguments<'a>,
    ) -> Checked<Option<Value>> {
        if !self.may_raise() || arguments.is_open() || arguments.bind(parameters).is_ok() {
            return Ok(None);
        }
        let keywords: Vec<_> = self.held_arguments(arguments)?.0.iter().map(|it| it.0).collect();
        self.sure_failure(Failure::arguments(name, parameters, &keywords)).map(Some)
    }

    /// Each has the type that it has by itself, which `hints` only guide.
    pub fn parameter_values(
        &mut self,
        name: &str,
        parameters: &'a ast::Parameters,
        arguments: &Arguments<'a>,
        hints: &[Ty],
        default: impl Fn(&mut Self, &'a ast::Expr, Option<Ty>) -> Checked<Value>,
    ) -> Checked<(Vec<Value>, Vec<Binding<'a>>)> {
        let arguments = &self.spelt_out(parameters, arguments, &default)?;
        let bindings = self.bindings(name, parameters, arguments)?;
        let picked = |indices: &[usize]| {
            Arguments(indices.iter().map(|&it| arguments.0[it].clone()).collect())
        };
        let values = bindings.iter().zip(hints).map(|(binding, &hint)| match binding {
            Binding::Given(index) => self.argument(&arguments.0[*index].1, Some(hint)),
            Binding::Default(expr) => default(self, expr, Some(hint)),
            Binding::Rest(rest) => {
                self.sequence(|this| this.tuple_from(picked(rest).positional(), Some(hint)))
            }
            Binding::Keywords(rest) => {
                self.sequence(|this| this.keyword_dict(&picked(rest), Some(hint)))
            }
        });
        Ok((values.collect::<Checked<_>>()?, bindings))
    }

    /// Takes an argument for each parameter that lacks one out of a last `*items` or a `**entries`.
    fn spelt_out(
        &mut self,
        parameters: &'a ast::Parameters,
        arguments: &Arguments<'a>,
        default: DefaultValue<'_, 'a>,
    ) -> Checked<Arguments<'a>> {
        let (by_position, given) =
            (parameters.posonlyargs.len() + parameters.args.len(), arguments.positional());
        let is_short = given.len() <= by_position || parameters.vararg.is_none();
        let items = match given.last() {
            Some(Argument::Spread(items)) if is_short && given.len() <= by_position + 1 => {
                Some(items.clone())
            }
            _ => None,
        };
        let mappings = arguments.0.iter().filter(|it| matches!(it.1, Argument::Mapping(_)));
        let mappings = Arguments(mappings.cloned().collect());
        if items.is_none() && mappings.0.is_empty() {
            return Ok(arguments.clone());
        }
        let (held, start) = (self.held_arguments(arguments)?, given.len() - items.iter().len());
        let items = items
            .map(|it| self.call_library("_new_list", vec![it]).map(|it| self.code.copy(it)))
            .transpose()?;
        let entries =
            (!mappings.0.is_empty()).then(|| self.keyword_dict(&mappings, None)).transpose()?;
        let (mut spelt, mut named) = (held.0[..start].to_vec(), held.0);
        named.retain(|it| it.0.is_some());
        for (index, parameter) in
            parameters.iter().enumerate().skip(start).filter(|it| !it.1.is_variadic())
        {
            let name = parameter.name().as_str();
            if named.iter().all(|it| it.0 != Some(name)) {
                let value = self.taken(
                    parameter,
                    items.as_ref().filter(|_| index < by_position),
                    entries.as_ref(),
                    default,
                )?;
                let is_next = index == spelt.len() && index < by_position;
                let argument =
                    (Some(name).filter(|_| !is_next), Argument::Value(self.code.copy(value)));
                if is_next { &mut spelt } else { &mut named }.push(argument);
            }
        }
        for (rest, has_place) in
            [(&items, parameters.vararg.is_some()), (&entries, parameters.kwarg.is_some())]
        {
            if let Some(rest) = rest.clone().filter(|_| !has_place) {
                self.call_library("_require_none_left", vec![rest])
                    .map(|it| self.code.discard(it))?;
            }
        }
        spelt.extend(
            items.filter(|_| parameters.vararg.is_some()).map(|it| (None, Argument::Spread(it))),
        );
        named.extend(
            entries.filter(|_| parameters.kwarg.is_some()).map(|it| (None, Argument::Mapping(it))),
        );
        Ok(Arguments([spelt, named].concat()))
    }

    /// The next item, or else the entry of the parameter's name, or else its default.
    fn taken(
        &mut self,
        parameter: ast::AnyParameterRef<'a>,
        items: Option<&Value>,
        entries: Option<&Value>,
        default: DefaultValue<'_, 'a>,
    ) -> Checked<Value> {
        let name = self.code.text(parameter.name());
        let mut value = match parameter.default() {
            Some(expr) => default(self, expr, None)?,
            None => self.raising(Failure::of_type(format!(
                "missing a required argument: '{}'",
                parameter.name()
            )))?,
        };
        if let Some(entries) = entries {
            let has_it = self.call_method(entries.clone(), "__contains__", vec![name.clone()])?;
            let entry = self.call_method(entries.clone(), "pop", vec![name])?;
            value = self.choose_joined(has_it.expr, entry, value)?;
        }
        let Some(items) = items else { return Ok(value) };
        let (has_more, item) = (
            self.truth(items.clone())?,
            self.call_method(items.clone(), "pop", vec![self.code.integer(0)])?,
        );
        self.choose_joined(has_more.expr, item, value)
    }
}

//! Arguments: which parameter each one is for, and the defaults of the others.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::context::Context;
use crate::errors::{Checked, Reported};
use crate::loading::span_in;
use crate::reader::Reader;
use crate::tables::{Def, DefId, Modules, Site, Slot};
use crate::types::{Ty, Value};

#[derive(Clone)]
pub enum Argument<'a> {
    Syntax(&'a ast::Expr),
    Value(Value),
    /// `*items`, of a length that is not known.
    Spread(Value),
    /// `**entries`.
    Mapping(Value),
}

/// In order of evaluation, each with its keyword.
#[derive(Clone, Default)]
pub struct Arguments<'a>(pub Vec<(Option<&'a str>, Argument<'a>)>);

/// What a parameter gets, by index into the [`Arguments`].
pub enum Binding<'a> {
    Given(usize),
    Rest(Vec<usize>),
    /// Those of a `**` parameter.
    Keywords(Vec<usize>),
    Default(&'a ast::Expr),
}

impl<'a> Arguments<'a> {
    pub fn of(values: Vec<Value>) -> Arguments<'a> {
        Arguments(values.into_iter().map(|value| (None, Argument::Value(value))).collect())
    }

    pub fn after(&self, receiver: Option<Value>) -> Arguments<'a> {
        Arguments([Arguments::of(receiver.into_iter().collect()).0, self.0.clone()].concat())
    }

    pub fn positional(&self) -> Vec<Argument<'a>> {
        self.0
            .iter()
            .filter(|(name, it)| name.is_none() && !matches!(it, Argument::Mapping(_)))
            .map(|(_, argument)| argument.clone())
            .collect()
    }

    pub fn has_keywords(&self) -> bool {
        self.0.iter().any(|(name, it)| name.is_some() || matches!(it, Argument::Mapping(_)))
    }

    /// Whether how many there are, or which, is known only at run time.
    pub fn is_open(&self) -> bool {
        self.0.iter().any(|(_, it)| matches!(it, Argument::Spread(_) | Argument::Mapping(_)))
    }

    /// One binding for each parameter, or why the call is wrong.
    pub fn bind(&self, parameters: &'a ast::Parameters) -> Result<Vec<Binding<'a>>, String> {
        let by_position = parameters.posonlyargs.len() + parameters.args.len();
        let mut bindings: Vec<_> = parameters
            .iter()
            .map(|it| it.is_variadic().then(|| Binding::Rest(Vec::new())))
            .collect();
        let keywords = parameters.kwarg.as_ref().map(|_| parameters.len() - 1);
        keywords
            .into_iter()
            .for_each(|place| bindings[place] = Some(Binding::Keywords(Vec::new())));
        for (index, (keyword, argument)) in self.0.iter().enumerate() {
            let is_named = keyword.is_some() || matches!(argument, Argument::Mapping(_));
            let place = match keyword {
                None if is_named => keywords.ok_or("takes no `**`; name each argument")?,
                None => index.min(by_position),
                Some(name) => {
                    let mut named =
                        parameters.iter().enumerate().skip(parameters.posonlyargs.len());
                    let found = named.find(|(_, it)| it.name() == *name && !it.is_variadic());
                    found
                        .map(|it| it.0)
                        .or(keywords)
                        .ok_or_else(|| format!("has no parameter `{name}`"))?
                }
            };
            match (bindings.get_mut(place), keyword) {
                (Some(Some(Binding::Rest(rest))), None) if !is_named => rest.push(index),
                (Some(Some(Binding::Keywords(rest))), _) if is_named => rest.push(index),
                _ if matches!(argument, Argument::Spread(_)) => {
                    return Err(
                        "takes `*` only of a tuple of fixed length; anything else is unsupported"
                            .into(),
                    );
                }
                (Some(Some(_)), Some(name)) => return Err(format!("is given `{name}` twice")),
                (Some(free), _) if is_named || place < by_position => {
                    *free = Some(Binding::Given(index))
                }
                _ => return Err("is given too many arguments".into()),
            }
        }
        let completed = bindings.into_iter().zip(parameters.iter()).map(|(binding, parameter)| {
            let missing = || format!("needs an argument for `{}`", parameter.name());
            binding.or(parameter.default().map(Binding::Default)).ok_or_else(missing)
        });
        completed.collect()
    }
}

/// Whether evaluating a default again is the same as keeping its first value.
pub fn is_literal(expr: &ast::Expr) -> bool {
    match expr {
        ast::Expr::UnaryOp(unary) => is_literal(&unary.operand),
        ast::Expr::Tuple(tuple) => tuple.iter().all(is_literal),
        _ => expr.is_literal_expr(),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn arguments(&mut self, syntax: &'a ast::Arguments) -> Checked<Arguments<'a>> {
        let mut arguments = self.spread(&syntax.args)?;
        for keyword in &syntax.keywords {
            match &keyword.arg {
                Some(name) => arguments.0.push((Some(name), Argument::Syntax(&keyword.value))),
                None => self.add_mapping(&mut arguments, &keyword.value)?,
            }
        }
        Ok(arguments)
    }

    /// Replaces each starred tuple by its parts.
    pub(super) fn spread(&mut self, exprs: &'a [ast::Expr]) -> Checked<Arguments<'a>> {
        let last_starred = exprs.iter().rposition(ast::Expr::is_starred_expr).unwrap_or(0);
        let mut arguments = Vec::new();
        for (index, expr) in exprs.iter().enumerate() {
            match expr {
                ast::Expr::Starred(starred) => {
                    let value = self.value(&starred.value).and_then(|it| self.iterable(it))?;
                    let value = self.code.hold(value);
                    match value.ty {
                        Ty::Tuple(_) => arguments
                            .extend(self.code.tuple_parts(value).into_iter().map(Argument::Value)),
                        _ => arguments.push(Argument::Spread(value)),
                    }
                }
                _ if index < last_starred && !expr.is_lambda_expr() => {
                    let value = self.value(expr)?;
                    arguments.push(Argument::Value(self.code.hold(value)));
                }
                _ => arguments.push(Argument::Syntax(expr)),
            }
        }
        Ok(Arguments(arguments.into_iter().map(|argument| (None, argument)).collect()))
    }

    /// Replaces a last `*items` by as many items as make `count` positional arguments.
    pub fn spread_over(
        &mut self,
        arguments: &Arguments<'a>,
        count: usize,
    ) -> Checked<Arguments<'a>> {
        let mut arguments = arguments.clone();
        let given = arguments.positional();
        if let Some(Argument::Spread(items)) = given.last().filter(|_| given.len() <= count) {
            let missing = count + 1 - given.len();
            let items = self
                .call_library("_spread", vec![items.clone(), self.code.integer(missing as i64)])?;
            let items = self.code.hold(items);
            let items = Arguments::of(self.unpacked_items(&items, missing, None)?);
            arguments.0.splice(given.len() - 1..given.len(), items.0);
        }
        Ok(arguments)
    }

    pub fn argument(&mut self, argument: &Argument<'a>, expected: Option<Ty>) -> Checked<Value> {
        match argument {
            Argument::Syntax(expr) => self.value_as(expr, expected),
            Argument::Value(value) => match expected {
                Some(expected) if matches!(value.ty, Ty::Function(_)) => {
                    self.sequence(|this| this.as_expected_function(value.clone(), expected))
                }
                _ => Ok(value.clone()),
            },
            Argument::Mapping(_) => self.unsupported("`**` here", "name each argument"),
            Argument::Spread(_) => {
                self.unsupported("`*` here, except of a tuple of fixed length", "pass the items")
            }
        }
    }

    /// Evaluates the arguments now, for a call that is made in one of several ways.
    pub fn held_arguments(&mut self, arguments: &Arguments<'a>) -> Checked<Arguments<'a>> {
        let held = arguments.0.iter().map(|(keyword, argument)| {
            if !matches!(argument, Argument::Syntax(_) | Argument::Value(_)) {
                return Ok((*keyword, argument.clone()));
            }
            let value = self.argument(argument, None)?;
            Ok((*keyword, Argument::Value(self.code.hold(value))))
        });
        held.collect::<Checked<_>>().map(Arguments)
    }

    pub(super) fn expect_argument(&mut self, argument: &Argument<'a>, ty: Ty) -> Checked<Value> {
        match argument {
            Argument::Syntax(expr) => self.expect(expr, ty),
            _ => self.argument(argument, Some(ty)).and_then(|value| self.coerce(value, ty)),
        }
    }

    /// The tuple that a `*args` parameter of the type `ty` gets.
    pub(super) fn rest_arguments(
        &mut self,
        arguments: &Arguments<'a>,
        rest: &[usize],
        ty: Ty,
    ) -> Checked<Value> {
        let items: Vec<_> = rest.iter().map(|&index| arguments.0[index].1.clone()).collect();
        if let Ty::Tuple(row) = ty {
            let types = self.types.row(row);
            if types.len() != items.len() {
                return self.error(format!("this function takes {} arguments", types.len()));
            }
            let parts = items.iter().zip(types).map(|(item, ty)| self.expect_argument(item, ty));
            return parts.collect::<Checked<_>>().map(|parts| self.code.tuple_of(parts));
        }
        let item = self.types.components(ty).first().copied();
        self.sequence(|this| this.build_collection("tuple", &items, item))
            .and_then(|it| self.coerce(it, ty))
    }

    pub fn default_value(
        &mut self,
        def: DefId,
        default: &'a ast::Expr,
        hint: Option<Ty>,
    ) -> Checked<Value> {
        if let Some(slot) = default_slot(&self.modules, &self.defs[def], default) {
            let (ty, start) = (self.declarer().known_type(slot), self.inference.reads().len());
            let value = self.static_variable(slot, ty);
            return Ok(self.read_since(start, value));
        }
        let context = Context {
            fixed_span: Some(self.code.at()),
            origin: self.context.origin,
            ..self.declarer().def_context(def)
        };
        self.within(context, |this| this.value_as(default, hint))
    }

    /// What a `def` statement does when it runs.
    pub fn evaluate_defaults(&mut self, def: DefId) -> Checked<()> {
        if self.defs[def].module.is_library() {
            return Ok(());
        }
        let hints = self.attempt(|this| this.declarer().declared_types(def)).ok_or(Reported)?;
        let context = Context { sees_locals: true, ..self.declarer().def_context(def) };
        for (parameter, hint) in self.defs[def].node.parameters.iter().zip(hints) {
            let Some(default) = parameter.default() else { continue };
            if let Some(slot) = default_slot(&self.modules, &self.defs[def], default) {
                let expected = self.inference.slot_type(slot).unwrap_or(hint);
                let value =
                    self.within(context.clone(), |this| this.value_as(default, Some(expected)))?;
                self.store_static(slot, value)?;
            }
        }
        Ok(())
    }
}

/// A default is evaluated once, with its `def`, unless it is a literal or a dataclass's factory.
fn default_slot<'a>(
    modules: &Modules<'a>,
    def: &Def<'a>,
    default: &'a ast::Expr,
) -> Option<Slot<'a>> {
    let is_factory = default
        .as_call_expr()
        .and_then(|it| it.func.as_name_expr())
        .is_some_and(|it| it.id == "_fresh");
    if is_literal(default) || is_factory || def.module.is_library() {
        return None;
    }
    let mut place =
        span_in(modules[def.module].source.file, ruff_text_size::Ranged::range(default));
    // Generated text has no place of its own in the file.
    place.start +=
        def.generated.map_or(0, |class| (class.start + 1).wrapping_shl(12) & (u32::MAX >> 1));
    Some(Slot::Local(Site(place, None), "default"))
}

//! The builtins that no signature describes.

use model::Comparison;
use ruff_python_ast as ast;

use crate::builder::address_of;
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::checker::typing::Failure;
use crate::context::Context;
use crate::errors::{Checked, Reported};
use crate::names::BUILTIN_FORMS;
use crate::reader::Reader;
use crate::types::{Ty, Types, Value};

impl<'a> Checker<'a> {
    pub(super) fn builtin_form(
        &mut self,
        name: &'a str,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let positional = arguments.positional();
        match (name, &positional[..]) {
            ("print", _) => return self.print(arguments),
            ("min" | "max", _) => return self.extreme(name, arguments, expected),
            ("round", [number, ..]) => {
                let number =
                    self.argument(number, None).map(|it| self.code.promote(it, Ty::Int))?;
                let number = self.present_for(number, "type {} doesn't define __round__ method")?;
                let mut places = arguments.0[1..].to_vec();
                places.retain(|it| !matches!(it.1, Argument::Syntax(ast::Expr::NoneLiteral(_))));
                return self.call_method_with(number, "__round__", &Arguments(places));
            }
            ("replace", [original]) => {
                let original = self.argument(original, None)?;
                return self.replace_fields_of(original, &Arguments(arguments.0[1..].to_vec()));
            }
            ("asdict", [instance]) => {
                return self
                    .argument(instance, None)
                    .and_then(|it| self.fields_as_dict(it, expected));
            }
            ("itemgetter" | "attrgetter", [_, ..]) => {
                return self.getter(name, &positional, expected);
            }
            ("cast", [Argument::Syntax(ty), value]) => {
                let ty = self.declarer().hint(ty)?;
                let value = self.argument(value, Some(ty))?;
                // Only Pascal's classes are not all known, to be told apart later.
                return if self.program.is_mixed && !self.types.is_partial(ty) {
                    self.cast(value, ty)
                } else {
                    Ok(value)
                };
            }
            // In `names, ages = zip(*pairs)`, each column has a type of its own.
            ("zip", [Argument::Spread(rows)])
                if matches!(expected, Some(Ty::Tuple(_)))
                    && matches!(self.item_type(rows.ty)?, Ty::Tuple(_)) =>
            {
                return self.call_library("_columns", vec![rows.clone()]);
            }
            ("zip", [Argument::Spread(rows)]) => {
                return self.call_library("_zip_all", vec![rows.clone()]);
            }
            ("pow", [base, exponent]) if !arguments.has_keywords() => {
                let may_be_negative =
                    !matches!(exponent, Argument::Syntax(it) if !self.may_be_negative(it));
                let (mut base, exponent) =
                    (self.argument(base, None)?, self.argument(exponent, None)?);
                if may_be_negative && base.ty == Ty::Int && !exponent.is_constant() {
                    base = self.coerce(base, Ty::Float)?;
                }
                return self.binary(ast::Operator::Pow, base, exponent);
            }
            ("pow", _) => return self.forward("_pow", arguments, expected),
            ("bytearray", _) => return self.forward("_new_bytearray", arguments, expected),
            ("frozenset", _) => return self.forward("_new_frozenset", arguments, expected),
            ("zip", _) => return self.forward("_zip", arguments, None),
            _ if arguments.has_keywords() => {
                return self.error(format!("`{name}` takes no keywords"));
            }
            ("isinstance", [subject, Argument::Syntax(classes)]) => {
                let subject = self.argument(subject, None)?;
                return self
                    .instance_test(subject, classes)
                    .map(|(test, _)| Value::new(test, Ty::Bool));
            }
            _ if name.starts_with('_') => return self.primitive(name, &positional, expected),
            _ => {}
        }
        let values =
            positional.iter().map(|it| self.argument(it, None)).collect::<Checked<Vec<_>>>()?;
        self.simple_form(name, values)
    }

    /// `itemgetter(1)` is `lambda it: it[1]`, and `attrgetter("x")` is `lambda it: it.x`.
    fn getter(
        &mut self,
        name: &str,
        keys: &[Argument<'a>],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let mut parts = Vec::new();
        for key in keys {
            let key = self.argument(key, None)?;
            parts.push(match (name, key.as_integer(), key.as_text()) {
                ("itemgetter", Some(index), _) => format!("it[{index}]"),
                ("itemgetter", _, Some(text))
                    if text.chars().all(|it| it == ' ' || it.is_ascii_graphic()) =>
                {
                    format!("it[{text:?}]")
                }
                (_, _, Some(path))
                    if path.chars().all(|it| it.is_alphanumeric() || "._".contains(it)) =>
                {
                    format!("it.{path}")
                }
                _ => {
                    return self.unsupported(&format!("this argument of `{name}`"), "use a lambda");
                }
            });
        }
        let Some(lambda) = self.syntax.expression(&format!("lambda it: ({})", parts.join(", ")))
        else {
            return self.error("this is not the name of an attribute");
        };
        let context = Context { fixed_span: Some(self.code.at()), ..self.context.clone() };
        self.within(context, |this| this.value_as(lambda, expected))
    }

    pub(super) fn forward(
        &mut self,
        function: &str,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let callee = self.global_meaning(self.modules.builtins()[function].clone())?;
        self.invoke(callee, arguments, expected)
    }

    fn length(&mut self, value: Value) -> Checked<Value> {
        const MESSAGE: &str = "object of type '{}' has no len()";
        let value =
            self.present_for(value, MESSAGE).and_then(|it| self.as_container_for(it, "__len__"))?;
        match value.ty {
            Ty::Tuple(row) => {
                self.code.discard(value);
                Ok(self.code.integer(self.types.row(row).len() as i64))
            }
            ty if self.is_dynamic(ty, "__len__") => {
                self.dynamically(value, "__len__", MESSAGE, Self::length)
            }
            _ => self.unary_method(value, "__len__", MESSAGE),
        }
    }

    /// Calls a special method without arguments. `message` is that of the TypeError without it.
    pub(super) fn unary_method(
        &mut self,
        value: Value,
        method: &str,
        message: &str,
    ) -> Checked<Value> {
        let value = self.present_for(value, message)?;
        if self.is_dynamic(value.ty, method) {
            return self.dynamically(value, method, message, |this, it| {
                this.call_method(it, method, Vec::new())
            });
        }
        let is_lacking = !self.has_attribute(value.ty, method);
        let verdict =
            |types: &Types| Failure::about(types, value.ty, message).filter(|_| is_lacking);
        self.or_raise(std::slice::from_ref(&value), verdict, |this| {
            this.call_method(value.clone(), method, Vec::new())
        })
    }

    /// `min` and `max`. Of equal values, the first is the result.
    fn extreme(
        &mut self,
        name: &str,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let positional = arguments.positional();
        let function = format!("_{name}");
        if positional.len() < 2 && !matches!(positional[..], [Argument::Spread(_)]) {
            return self.forward(&function, arguments, expected);
        }
        if arguments.has_keywords() || positional.iter().any(|it| matches!(it, Argument::Spread(_)))
        {
            let list = self.sequence(|this| this.build_collection("list", &positional, None))?;
            let keywords = Arguments(arguments.0[positional.len()..].to_vec());
            return self.forward(&function, &keywords.after(Some(list)), expected);
        }
        let values =
            positional.iter().map(|it| self.argument(it, None)).collect::<Checked<Vec<_>>>()?;
        let ty = self.declarer().common_type(values.iter().map(|value| value.ty));
        let values = values.into_iter().map(|it| self.coerce(it, ty).map(|it| self.code.hold(it)));
        let mut values = values.collect::<Checked<Vec<_>>>()?.into_iter();
        let best = values.next().map(|first| self.code.copy(first)).ok_or(Reported)?;
        let operator = if name == "min" { Comparison::Less } else { Comparison::Greater };
        for value in values {
            let is_better = match ty == Ty::Int && self.is_unchecked() {
                true => self.code.compare_words(operator, value.clone(), best.clone()),
                false => self.checked_ordering(operator, value.clone(), best.clone())?,
            };
            let is_better = self.truth(is_better)?;
            self.when(is_better.expr, |this| this.code.assign(&best, value));
        }
        Ok(best)
    }

    fn simple_form(&mut self, name: &str, values: Vec<Value>) -> Checked<Value> {
        match (name, values.as_slice()) {
            ("len", [value]) => self.length(value.clone()),
            ("abs", [value]) => {
                let value = self.code.promote(value.clone(), Ty::Int);
                self.unary_method(value, "__abs__", "bad operand type for abs(): '{}'")
            }
            ("repr", [value]) => self.repr_of(value.clone()),
            ("hash", [value]) => self.hash_of(value.clone()).map(|word| self.hash_as_int(word)),
            ("callable", [value]) => {
                let value = self.code.hold(value.clone());
                self.holds_attribute(value, "__call__")
            }
            ("hasattr" | "getattr" | "setattr", _) => self.by_name(name, values),
            ("format", [value]) => self.format_with(value.clone(), self.code.text("")),
            ("format", [value, spec]) => self.format_with(value.clone(), spec.clone()),
            ("type", [value]) => self.type_value(value.clone()),
            ("id", [value]) if self.types.required(value.ty).has_nil() => {
                Ok(address_of(value.expr.clone()))
            }
            // Equal numbers are taken for one object.
            ("id", [value]) if value.ty.is_number() || value.ty == Ty::None => {
                self.hash_of(value.clone()).map(|word| self.hash_as_int(word))
            }
            ("reversed", [items @ Value { ty: Ty::OBJECT, .. }]) => self.dynamically(
                items.clone(),
                "__len__",
                "'{}' object is not reversible",
                |this, it| {
                    this.simple_form(name, vec![it])
                        .and_then(|it| this.call_library("_objects_in", vec![it]))
                },
            ),
            ("reversed", [items]) => {
                let items = self.as_container_for(items.clone(), "__reversed__")?;
                let by_index =
                    |this: &mut Self, items, _| this.call_library("_reversed", vec![items]);
                self.special_method(items, "__reversed__", Vec::new(), by_index)
            }
            ("divmod", [left, right]) => {
                self.ask_operands("__divmod__", left.clone(), right.clone(), |this, left, right| {
                    if left.ty == Ty::OBJECT || right.ty == Ty::OBJECT {
                        let (left, right) = (this.code.hold(left), this.code.hold(right));
                        let quotient =
                            this.binary(ast::Operator::FloorDiv, left.clone(), right.clone())?;
                        let rest = this.binary(ast::Operator::Mod, left, right)?;
                        return Ok(this.code.tuple_of(vec![quotient, rest]));
                    }
                    if this.declarer().method_of(right.ty, "__rdivmod__").is_none() {
                        return this.call_library("_divmod", vec![left, right]);
                    }
                    this.call_method(right, "__rdivmod__", vec![left])
                })
            }
            ("issubclass", [kind, bases]) => self.is_subclass_of(kind.clone(), bases.clone()),
            ("object", []) => self.call_library("_new_object", values),
            _ if BUILTIN_FORMS.contains(&name) => {
                self.error(format!("`{name}` cannot take these arguments"))
            }
            (_, [left, right]) => self.named_operator(name, left.clone(), right.clone()),
            ("neg", [value]) => self.unary_of(ast::UnaryOp::USub, value.clone()),
            ("not_", [value]) => {
                self.truth(value.clone()).map(|it| Value::new(self.code.not(it.expr), Ty::Bool))
            }
            _ => self.unsupported(
                &format!("calling `{name}`"),
                "docs/python.md lists what is supported",
            ),
        }
    }
}

//! The builtins that no signature describes, and the library's primitives.

use model::{Comparison, Conversion, Expr, ExprKind, StmtKind, TypeId};

use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Context};
use crate::declarations::ClassId;

use crate::expressions::values::retyped;
use crate::expressions::{Argument, Arguments, Value};
use crate::typing::Ty;

pub const BUILTIN_FORMS: [&str; 20] = [
    "NotImplemented",
    "abs",
    "divmod",
    "format",
    "frozenset",
    "hash",
    "id",
    "isinstance",
    "issubclass",
    "len",
    "max",
    "min",
    "object",
    "print",
    "repr",
    "reversed",
    "round",
    "super",
    "type",
    "zip",
];

pub const LIBRARY_FORMS: [&str; 23] = [
    "_class_of",
    "_has_collections",
    "_as_object",
    "_has_method",
    "_no_number",
    "_holds_int",
    "_kind",
    "Callable",
    "NoReturn",
    "Self",
    "_Each",
    "_PascalException",
    "_Pointer",
    "_allocate",
    "_finalize",
    "_fresh",
    "_has_pascal_exceptions",
    "_hash_if_able",
    "_initialize",
    "_address",
    "_move",
    "_resize",
    "_zero",
];

impl<'a> Checker<'a> {
    pub fn builtin_form(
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
                let number = self.argument(number, None).map(|it| self.promote(it, Ty::Int))?;
                return self.call_method_with(
                    number,
                    "__round__",
                    &Arguments(arguments.0[1..].to_vec()),
                );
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
                let ty = self.annotation(ty)?;
                return self.argument(value, Some(ty)).and_then(|value| self.cast(value, ty));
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
            ("frozenset", _) => return self.forward("_frozenset", arguments, expected),
            ("zip", _) => return self.forward("_zip", arguments, None),
            _ if arguments.has_keywords() => {
                return self.error(format!("`{name}` takes no keywords"));
            }
            ("isinstance", [subject, Argument::Syntax(classes)]) => {
                let subject = self.argument(subject, None)?;
                return self
                    .instance_test(subject, None, classes)
                    .map(|(test, _)| Value::new(test, Ty::Bool));
            }
            ("_kind", [Argument::Syntax(ast::Expr::Name(name))]) => {
                return self.builtin_kind(&name.id);
            }
            ("_fresh", [value]) => return self.argument(value, expected),
            ("_zero", [Argument::Syntax(ty)]) => {
                return self.annotation(ty).map(|ty| self.zero(ty));
            }
            ("_allocate", [Argument::Syntax(ty)]) => {
                let class = self.annotation(ty).map(|ty| self.class_of(ty))?;
                return Ok(self.allocate(class.unwrap_or(ClassId::OBJECT)));
            }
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
        let context = Context { fixed_span: Some(self.at), ..self.context.clone() };
        self.within(context, |this| this.value_as(lambda, expected))
    }

    fn forward(
        &mut self,
        function: &str,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let callee = self.global_meaning(self.builtins[function].clone())?;
        self.invoke(callee, arguments, expected)
    }

    fn simple_form(&mut self, name: &str, values: Vec<Value>) -> Checked<Value> {
        match (name, values.as_slice()) {
            ("len", [value]) => self.length(value.clone()),
            ("abs", [value]) => {
                let value = self.promote(value.clone(), Ty::Int);
                self.call_method(value, "__abs__", Vec::new())
            }
            ("repr", [value]) => self.repr_of(value.clone()),
            ("hash", [value]) => self.hash_of(value.clone()),
            ("format", [value]) => self.str_of(value.clone()),
            ("format", [value, spec]) => self.format_with(value.clone(), spec.clone()),
            ("type", [value]) => self.type_value(value.clone()),
            ("id", [value]) if self.has_nil(value.ty) => Ok(self.address_of(value.expr.clone())),
            ("_class_of", [value]) => Ok(self.class_of_object(value.clone())),
            ("_has_collections", []) => Ok(self.boolean(self.collections().is_some())),
            ("_has_method", [value, name]) => {
                let name = name.as_text().unwrap_or_default();
                let is_pascal = !self.pascal_attribute_symbols(value.ty, &name).is_empty();
                let is_found = is_pascal || self.method_of(value.ty, &name).is_some();
                Ok(self.boolean(is_found))
            }
            ("_as_object", [function]) => self.as_function_object(function.clone()),
            ("_no_number", []) if self.program.is_open => Ok(self.float(0.0)),
            ("_no_number", []) => self.int_as_float(self.integer(0)),
            (_, [left, right]) if !BUILTIN_FORMS.contains(&name) && !name.starts_with('_') => {
                self.named_operator(name, left.clone(), right.clone())
            }
            ("_holds_int", [value]) if self.may_hold_int(value) => {
                self.native("HoldsInteger", values)
            }
            ("_holds_int", [_]) => Ok(self.boolean(false)),
            ("reversed", [items]) => {
                let items = self.as_container(items.clone())?;
                match self.method_of(items.ty, "__reversed__") {
                    Some(_) => self.call_method(items, "__reversed__", Vec::new()),
                    None => self.call_library("_reversed", vec![items]),
                }
            }
            ("divmod", [left, right]) if self.method_of(left.ty, "__divmod__").is_some() => {
                self.call_method(left.clone(), "__divmod__", vec![right.clone()])
            }
            ("divmod", [_, _]) => self.call_library("_divmod", values),
            ("issubclass", [_, _]) => self.native("IsSubclass", values),
            ("object", []) => self.call_library("_new_object", values),
            ("_hash_if_able", [value]) => match self.attempt(|this| this.hash_of(value.clone())) {
                Some(hash) => Ok(hash),
                None => self.type_error(
                    &format!("unhashable type: '{}'", self.describe(value.ty)),
                    Ty::Int,
                ),
            },
            ("_address", [place]) => {
                let ty = Ty::Pointer(self.rows.intern(&[place.ty]));
                Ok(self.node(ExprKind::AddressOf(Box::new(place.expr.clone())), ty))
            }
            ("_has_pascal_exceptions", []) => Ok(self.boolean(self.program.sysutils.is_some())),
            ("_initialize" | "_finalize" | "_move" | "_resize", _) => {
                self.memory_form(name, values)
            }
            _ if BUILTIN_FORMS.contains(&name) => {
                self.error(format!("`{name}` cannot take these arguments"))
            }
            _ => self.unsupported(
                &format!("calling `{name}`"),
                "docs/python.md lists what is supported",
            ),
        }
    }

    /// `_initialize(place)` and `_finalize(place)` start and end the life of an element.
    /// `_resize(pointer, count)` and `_move(source, target, count)` count in elements.
    fn memory_form(&mut self, name: &str, mut values: Vec<Value>) -> Checked<Value> {
        let first = values[0].clone();
        let Ty::Pointer(row) = first.ty else {
            if self.is_managed(first.ty) {
                let place = self.hoist(first).expr;
                self.emit(if name == "_initialize" {
                    StmtKind::Initialize(place)
                } else {
                    StmtKind::Finalize(place)
                });
            }
            return Ok(self.none());
        };
        let element = self.stored(self.rows.first(row));
        values.push(self.integer(self.model.size_of(element) as i64));
        match name {
            "_move" => self.native("MoveItems", values),
            _ => self.native("ResizeItems", values).map(|block| self.reinterpret(block, first.ty)),
        }
    }

    fn length(&mut self, value: Value) -> Checked<Value> {
        let value = self.as_container(value)?;
        match value.ty {
            Ty::Tuple(row) => {
                self.discard(value);
                Ok(self.integer(self.rows.get(row).len() as i64))
            }
            _ => self.call_method(value, "__len__", Vec::new()),
        }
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
        let ty = self.common_type(values.iter().map(|value| value.ty));
        let values = values.into_iter().map(|it| self.coerce(it, ty).map(|it| self.hold(it)));
        let mut values = values.collect::<Checked<Vec<_>>>()?.into_iter();
        let best = values.next().map(|first| self.copy(first)).ok_or(crate::checker::Reported)?;
        let operator = if name == "min" { Comparison::Less } else { Comparison::Greater };
        for value in values {
            let is_better = self.ordering(operator, value.clone(), best.clone())?;
            self.when(is_better.expr, |this| this.assign(&best, value));
        }
        Ok(best)
    }

    /// All arguments are evaluated before the first is turned into text.
    fn print(&mut self, arguments: &Arguments<'a>) -> Checked<Value> {
        let (mut separator, mut end, mut file, mut flush) =
            (self.text(" "), self.text("\n"), None, None);
        let mut items = Vec::new();
        for (keyword, argument) in &arguments.0 {
            let value = match argument {
                Argument::Spread(items) => items.clone(),
                _ if keyword.is_some() => self.argument(argument, None)?,
                _ => self.argument(argument, None)?.shown(),
            };
            let value = self.hold(value);
            match *keyword {
                None => items.push((value, matches!(argument, Argument::Spread(_)))),
                Some("sep" | "end") if value.ty == Ty::None => {}
                Some("sep") => separator = self.coerce(value, Ty::Str)?,
                Some("end") => end = self.coerce(value, Ty::Str)?,
                Some("file") => file = Some(value),
                Some("flush") => flush = Some(self.truth(value)?),
                Some(other) => return self.error(format!("`print` has no parameter `{other}`")),
            }
        }
        if items.iter().any(|(_, is_spread)| *is_spread) {
            let texts = items.into_iter().map(|(value, is_spread)| match is_spread {
                true => self.call_library("_texts", vec![value]).map(Argument::Spread),
                false => self.str_of(value).map(Argument::Value),
            });
            let texts = texts.collect::<Checked<Vec<_>>>()?;
            let texts = self.build_collection("list", &texts, Some(Ty::Str))?;
            items = vec![(self.call_method(separator.clone(), "join", vec![texts])?, false)];
        }
        for (index, (value, _)) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(&file, separator.clone())?;
            }
            let text = self.str_of(value)?;
            self.write(&file, text)?;
        }
        self.write(&file, end)?;
        let flush = flush.unwrap_or(self.boolean(false));
        match file {
            None => self.native("EndPrint", vec![flush]),
            Some(_) if flush.expr.as_integer() == Some(0) => Ok(self.none()),
            Some(file) => {
                let call = self.call_method(file, "flush", Vec::new())?;
                self.when(flush.expr, |this| this.discard(call));
                Ok(self.none())
            }
        }
    }

    fn write(&mut self, file: &Option<Value>, text: Value) -> Checked<()> {
        let call = match file {
            Some(file) => self.call_method(file.clone(), "write", vec![text])?,
            None => self.native("Print", vec![text])?,
        };
        self.discard(call);
        Ok(())
    }

    pub fn address_of(&self, reference: Expr) -> Value {
        let address = retyped(reference, TypeId::POINTER);
        Value::new(address.converted(Conversion::Ordinal { checked: false }, TypeId::I64), Ty::Int)
    }
}

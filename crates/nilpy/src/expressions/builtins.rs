//! The builtins that no signature describes, and the library's primitives.

use model::{Comparison, Conversion, Expr, ExprKind, StmtKind, TypeId};

use crate::checker::{Checked, Checker};
use crate::declarations::ClassId;
use crate::expressions::values::retyped;
use crate::expressions::{Argument, Arguments, Value};
use crate::typing::Ty;

pub const BUILTIN_FORMS: [&str; 16] = [
    "NotImplemented",
    "abs",
    "format",
    "frozenset",
    "hash",
    "isinstance",
    "issubclass",
    "len",
    "max",
    "min",
    "object",
    "print",
    "repr",
    "super",
    "type",
    "zip",
];

pub const LIBRARY_FORMS: [&str; 16] = [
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
                    .instance_test(subject, classes)
                    .map(|(test, _)| Value::new(test, Ty::Bool));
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
        match value.ty {
            Ty::Tuple(row) => {
                self.discard(value);
                Ok(self.integer(self.rows.get(row).len() as i64))
            }
            _ => self.call_method(value, "__len__", Vec::new()),
        }
    }

    pub fn type_value(&mut self, value: Value) -> Checked<Value> {
        match value.ty {
            Ty::Object(class) if !self.is_final(class) => {
                let instance = retyped(value.expr, self[class].ty);
                Ok(self.node(ExprKind::ClassOf(Box::new(instance)), Ty::Class(class)))
            }
            _ => self.unsupported(
                "`type` of a builtin value, but for its `__name__`,",
                "use `isinstance`",
            ),
        }
    }

    pub fn type_name(&mut self, value: Value) -> Checked<Value> {
        let name = match value.ty {
            Ty::Optional(_) => {
                return self.by_presence(value, |this| Ok(this.text("NoneType")), Self::type_name);
            }
            Ty::OBJECT => return self.call_library("_type_name", vec![value]),
            Ty::Object(class) if !self.is_final(class) => {
                return self
                    .type_value(value)
                    .and_then(|kind| self.native("NameOfClass", vec![kind]));
            }
            Ty::None => "NoneType".to_owned(),
            Ty::Callable(_) => "function".to_owned(),
            ty => self.describe(ty).split('[').next().unwrap_or_default().to_owned(),
        };
        self.discard(value);
        Ok(self.text(&name))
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
        let ty = self.common_type(&values, &format!("the arguments of `{name}`"))?;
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
                _ => self.argument(argument, None)?.widened(),
            };
            let value = self.hold(value);
            match *keyword {
                None => items.push((value, matches!(argument, Argument::Spread(_)))),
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

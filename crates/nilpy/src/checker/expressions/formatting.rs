//! Building strings: f-strings, and `%` and `str.format` with a constant format, which become
//! the same pieces. A format specification is read at run time.

use std::iter::Peekable;
use std::str::Chars;

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::types::{Ty, Value};

fn take_while(text: &mut Peekable<Chars>, test: impl Fn(char) -> bool) -> String {
    std::iter::from_fn(|| text.next_if(|&next| test(next))).collect()
}

/// Whether a field has an index, as `{0[1]}` does.
fn has_paths(format: &str) -> bool {
    format
        .split('{')
        .skip(1)
        .any(|field| field.split(['}', ':', '!']).next().is_some_and(|it| it.contains('[')))
}

/// The arguments of `str.format`, and how many `{}` have used.
struct Fields<'a> {
    values: Vec<(Option<&'a str>, Value)>,
    used: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn formatted_string(&mut self, string: &'a ast::ExprFString) -> Checked<Value> {
        let pieces = string.value.iter().map(|part| match part {
            ast::FStringPart::Literal(literal) => Ok(vec![self.code.text(literal)]),
            ast::FStringPart::FString(string) => self.interpolate(&string.elements),
        });
        let pieces = pieces.collect::<Checked<Vec<_>>>()?;
        Ok(self.code.concatenate(pieces.concat()))
    }

    fn interpolate(
        &mut self,
        elements: &'a ast::InterpolatedStringElements,
    ) -> Checked<Vec<Value>> {
        let mut pieces = Vec::new();
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Interpolation(field) => field,
                ast::InterpolatedStringElement::Literal(literal) => {
                    pieces.push(self.code.text(&literal.value));
                    continue;
                }
            };
            pieces.extend(field.debug_text.as_ref().map(|source| self.code.text(source.as_str())));
            let shows_repr = field.debug_text.is_some() && field.format_spec.is_none();
            let conversion = field.conversion.to_char().or(shows_repr.then_some('r'));
            let value = self.value(&field.expression)?;
            let spec = field
                .format_spec
                .as_ref()
                .map(|spec| self.interpolate(&spec.elements))
                .transpose()?;
            let spec = self.code.concatenate(spec.unwrap_or_default());
            pieces.push(self.located(field, |this| this.format_field(value, conversion, spec))?);
        }
        Ok(pieces)
    }

    fn format_field(
        &mut self,
        value: Value,
        conversion: Option<char>,
        spec: Value,
    ) -> Checked<Value> {
        let value = match conversion {
            Some('r') => self.repr_of(value)?,
            Some('s') => self.str_of(value)?,
            Some('a') => self.call_library("ascii", vec![value])?,
            Some(other) => return self.error(format!("`!{other}` is not a conversion")),
            None => value,
        };
        self.format_with(value, spec)
    }

    pub(super) fn format_with(&mut self, value: Value, spec: Value) -> Checked<Value> {
        if self.types.open_class(value.ty).is_none() {
            return self.usual_format(value, spec);
        }
        self.sequence(|this| {
            let value = this.code.hold(value);
            let spec = if spec.is_constant() { spec } else { this.code.hold(spec) };
            let classes = this.declarer().definers(value.ty, "__format__");
            let answers =
                this.answers(&value, &classes, "__format__", std::slice::from_ref(&spec))?;
            let text = this.first_answer(answers, |this| this.usual_format(value, spec))?;
            this.demand(text, Ty::Str)
        })
    }

    fn usual_format(&mut self, value: Value, spec: Value) -> Checked<Value> {
        let value = if value.ty == Ty::Unknown { self.coerce(value, Ty::Str)? } else { value };
        let has_method = self.declarer().method_of(value.ty, "__format__").is_some();
        if spec.as_text().is_some_and(|spec| spec.is_empty()) {
            return self.str_of(value);
        }
        if matches!(value.ty, Ty::OBJECT | Ty::Optional(_)) || !has_method && self.may_raise() {
            let value = self.coerce(value, Ty::OBJECT)?;
            return self.call_library("_format_object", vec![value, spec]);
        }
        if !has_method {
            let message =
                format!("`{}` cannot take a format specification", self.types.describe(value.ty));
            return self.error_with(message, "convert it first, as in `{value!s:>8}`");
        }
        self.call_method(value, "__format__", vec![spec])
    }

    pub(super) fn format_method(
        &mut self,
        format: &Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let Some(format) = format.as_text().filter(|text| !arguments.is_open() && !has_paths(text))
        else {
            let (named, mut given): (Vec<_>, _) = arguments
                .0
                .iter()
                .cloned()
                .partition(|it| it.0.is_some() || matches!(it.1, Argument::Mapping(_)));
            let ty = self.declarer().builtin_type("dict", &[Ty::Str, Ty::OBJECT])?;
            let named = self.sequence(|this| this.keyword_dict(&Arguments(named), Some(ty)))?;
            given.push((Some("named"), Argument::Value(named)));
            return self.forward(
                "_format_fields",
                &Arguments(given).after(Some(format.clone())),
                None,
            );
        };
        let mut fields = Fields { values: Vec::new(), used: 0 };
        for (keyword, argument) in &arguments.0 {
            let value = self.argument(argument, None)?;
            fields.values.push((*keyword, self.code.hold(value)));
        }
        self.replace_fields(&mut format.chars().peekable(), &mut fields, false)
    }

    /// Reads to the end, or to the brace that closes a specification.
    fn replace_fields(
        &mut self,
        text: &mut Peekable<Chars>,
        fields: &mut Fields<'a>,
        in_spec: bool,
    ) -> Checked<Value> {
        let mut pieces = Vec::new();
        loop {
            pieces.push(self.code.text(&take_while(text, |next| next != '{' && next != '}')));
            match text.next() {
                None if !in_spec => break,
                Some('}') if in_spec => break,
                Some(brace) if !in_spec && text.next_if_eq(&brace).is_some() => {
                    pieces.push(self.code.text(&brace.to_string()))
                }
                Some('{') => pieces.push(self.replace_field(text, fields)?),
                _ => return self.error("the braces of this format do not match"),
            }
        }
        Ok(self.code.concatenate(pieces))
    }

    fn replace_field(
        &mut self,
        text: &mut Peekable<Chars>,
        fields: &mut Fields<'a>,
    ) -> Checked<Value> {
        let name = take_while(text, |next| !"!:}".contains(next));
        let index = if name.is_empty() { Some(fields.used) } else { name.parse().ok() };
        fields.used += usize::from(name.is_empty());
        let mut values = fields.values.iter().enumerate();
        let found = values
            .find(|(place, (keyword, _))| keyword.map_or(Some(*place) == index, |it| it == name));
        let Some(value) = found.map(|(_, (_, value))| value.clone()) else {
            return self.error_with(
                format!("no argument matches the field `{{{name}}}`"),
                "use an f-string",
            );
        };
        let conversion = text.next_if_eq(&'!').and_then(|_| text.next());
        text.next_if_eq(&':');
        let spec = self.replace_fields(text, fields, true)?;
        self.format_field(value, conversion, spec)
    }

    /// What cannot be taken apart here is left to the library.
    pub(super) fn percent_format(&mut self, format: Value, operand: Value) -> Checked<Value> {
        let (format, operand) = (self.code.hold(format), self.code.hold(operand));
        let text = format.as_text().filter(|_| operand.ty != Ty::OBJECT);
        match text.and_then(|text| {
            self.attempt(|this| this.sequence(|this| this.constant_percent(&text, operand.clone())))
        }) {
            Some(text) => Ok(text),
            None => self
                .as_container(operand)
                .and_then(|it| self.call_library("_percent_format", vec![format, it])),
        }
    }

    fn constant_percent(&mut self, format: &str, operand: Value) -> Checked<Value> {
        let is_named_tuple = self.types.is_named_tuple(operand.ty);
        let operand = if is_named_tuple { self.as_container(operand)? } else { operand };
        let values = match operand.ty {
            Ty::Tuple(_) => self.code.tuple_parts(operand),
            ty if self.types.arguments_of(ty, "tuple").is_some() => {
                let count = format.replace("%%", "").matches('%').count();
                let items = self.call_library(
                    "_format_arguments",
                    vec![operand, self.code.integer(count as i64)],
                )?;
                let items = self.code.hold(items);
                self.unpacked_items(&items, count, None)?
            }
            _ => vec![operand],
        };
        let (mut text, mut values, mut pieces) =
            (format.chars().peekable(), values.into_iter(), Vec::new());
        loop {
            pieces.push(self.code.text(&take_while(&mut text, |next| next != '%')));
            if text.next().is_none() {
                break;
            }
            pieces.push(match text.next_if_eq(&'%') {
                Some(_) => self.code.text("%"),
                None => match values.next() {
                    Some(value) => self.percent_field(&mut text, value)?,
                    None => return Err(Reported),
                },
            });
        }
        if values.next().is_some() {
            return Err(Reported);
        }
        Ok(self.code.concatenate(pieces))
    }

    fn percent_field(&mut self, text: &mut Peekable<Chars>, value: Value) -> Checked<Value> {
        let flags = take_while(text, |next| "-+ #0".contains(next));
        let size = take_while(text, |next| next.is_ascii_digit() || next == '.');
        let flag = |flag: &'static str| if flags.contains(flag) { flag } else { "" };
        let (value, kind) = match (text.next(), value.ty) {
            (Some(conversion @ ('s' | 'r' | 'a')), _) => {
                let spec = self
                    .code
                    .text(&format!("{}{size}", if flags.contains('-') { "<" } else { ">" }));
                return self.format_field(value, Some(conversion), spec);
            }
            (Some('d' | 'i' | 'u' | 'x' | 'X' | 'o'), _) if size.contains('.') => {
                return Err(Reported);
            }
            (Some('d' | 'i' | 'u'), Ty::Float) => {
                (self.call_library("_new_int", vec![value])?, 'd')
            }
            (Some('d' | 'i' | 'u'), Ty::Int | Ty::Bool) => (value, 'd'),
            (Some('c'), Ty::Str) => (value, 's'),
            (Some(kind), ty) if ty.is_number() && "xXoceEfFgG".contains(kind) => (value, kind),
            _ => return Err(Reported),
        };
        let (align, zero) = if flags.contains('-') { ("<", "") } else { ("", flag("0")) };
        let sign = if flags.contains('+') { "+" } else { flag(" ") };
        self.format_with(
            value,
            self.code.text(&format!("{align}{sign}{}{zero}{size}{kind}", flag("#"))),
        )
    }
}

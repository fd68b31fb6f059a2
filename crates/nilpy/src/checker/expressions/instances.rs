//! Tests of the type of a value: `isinstance`, `except` and class patterns.

use model::Expr;
use ruff_python_ast as ast;

use crate::builder::{both, either};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::tables::Global;
use crate::types::{ClassId, Ty, Value};

/// The classes in `(A, B)` or `A | B`.
fn alternatives(classes: &ast::Expr) -> Vec<&ast::Expr> {
    match classes {
        ast::Expr::Tuple(tuple) => tuple.iter().flat_map(alternatives).collect(),
        ast::Expr::BinOp(union) => [alternatives(&union.left), alternatives(&union.right)].concat(),
        single => vec![single],
    }
}

impl<'a> Checker<'a> {
    /// `isinstance`, and the types that the subject may have if it holds.
    pub fn instance_test(
        &mut self,
        subject: Value,
        path: Option<&str>,
        classes: &'a ast::Expr,
    ) -> Checked<(Expr, Vec<Ty>)> {
        let subject = self.code.repeatable(subject.widened());
        let (mut test, mut matched) = (self.code.boolean(false).expr, Vec::new());
        for class in alternatives(classes) {
            let Some(ty) = self.tested_type(subject.ty, path, class)? else {
                let kind = self.value(class)?;
                let own = self.type_value(subject.clone())?;
                let named = match self.attempt(|this| this.item_type(kind.ty)).unwrap_or(kind.ty) {
                    Ty::Class(class) if class != ClassId::OBJECT && subject.ty == Ty::OBJECT => {
                        Ty::Object(class)
                    }
                    _ => subject.ty,
                };
                let dynamic = self.is_subclass_of(own, kind)?;
                test = either(test, dynamic.expr);
                matched.push(named);
                continue;
            };
            let holds = match (self.types.required(subject.ty), ty) {
                (Ty::Float, Ty::Int | Ty::Float) if !self.context.in_library() => {
                    let is_int = |this: &mut Self, number| {
                        let is_int = this.code.holds_int(&number);
                        Ok(Value::new(
                            if ty == Ty::Int { is_int } else { this.code.not(is_int) },
                            Ty::Bool,
                        ))
                    };
                    self.by_presence(subject.clone(), |this| Ok(this.code.boolean(false)), is_int)?
                        .expr
                }
                _ if self.types.arguments_of(ty, "set").is_some() && !self.context.in_library() => {
                    let (is_set, set) =
                        (self.has_type(&subject, ty)?, self.narrow(subject.clone(), ty)?);
                    let is_frozen = self.attribute_of(set, "_is_frozen")?.expr;
                    let wants_frozen = self.names().builtin_name(class) == Some("frozenset");
                    both(is_set, if wants_frozen { is_frozen } else { self.code.not(is_frozen) })
                }
                _ => self.has_type(&subject, ty)?,
            };
            if holds.as_integer() != Some(0) {
                let known = self.types.required(subject.ty);
                let is_known = known == Ty::Bool || known != Ty::OBJECT && self.fits(known, ty);
                matched.push(if is_known { known } else { ty });
            }
            test = either(test, holds);
        }
        Ok((test, matched))
    }

    /// The type that a class in `isinstance` stands for; `None` if it is computed at run time.
    fn tested_type(
        &mut self,
        subject: Ty,
        path: Option<&str>,
        class: &'a ast::Expr,
    ) -> Checked<Option<Ty>> {
        let is_bound =
            class.as_name_expr().is_some_and(|name| self.context.type_binding(&name.id).is_some());
        let meaning = match self.names().static_meaning(class) {
            Some(Global::Marker("frozenset")) => self.modules.builtins().get("set").cloned(),
            other => other,
        };
        match meaning {
            Some(Global::Template(template)) if !self.types[template].parameters.is_empty() => {
                let (name, subject) =
                    (self.types[template].node.name.as_str(), self.types.required(subject));
                if let Some(member) = self.union_member(path, name) {
                    return Ok(Some(member));
                }
                if subject == Ty::OBJECT {
                    return self.unsupported(
                        &format!("testing an `object` for `{name}`"),
                        "annotate it as a union that has one such type",
                    );
                }
                if self.types.arguments_of(subject, "Iterable").is_some()
                    && !self.context.in_library()
                {
                    return self.unsupported(
                        &format!("testing an `Iterable` for `{name}`"),
                        "annotate it as a union of containers",
                    );
                }
                let is_one = self.types.descends_from(subject, template)
                    || name == "tuple"
                        && (matches!(subject, Ty::Tuple(_)) || self.types.is_named_tuple(subject));
                Ok(Some(if is_one { subject } else { Ty::Unknown }))
            }
            Some(Global::Template(_) | Global::Marker(_) | Global::Pascal(_)) => {
                self.declarer().annotation(class).map(Some)
            }
            _ if is_bound || class.is_none_literal_expr() => {
                self.declarer().annotation(class).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Whether a repeatable value is a `ty` at run time.
    pub fn has_type(&mut self, value: &Value, ty: Ty) -> Checked<Expr> {
        let class = match (value.ty, ty) {
            (_, Ty::None) => return Ok(self.code.is_none(value)),
            (_, Ty::OBJECT) | (Ty::Bool, Ty::Int) => return Ok(self.code.boolean(true).expr),
            (Ty::Optional(_), _) => {
                let (is_none, inner) = (self.code.is_none(value), self.code.unwrap(value.clone()));
                let holds = self.has_type(&inner, ty)?;
                return Ok(if holds.as_integer() == Some(0) {
                    holds
                } else {
                    both(self.code.not(is_none), holds)
                });
            }
            (known, Ty::Object(class))
                if self.types.is_named_tuple(ty) && self.code.layout.may_be_named(known) =>
            {
                let (origin, class) = (self.origin(value)?, self.code.class_value(class));
                let (is_plain, is_below) =
                    (self.code.is_none(&origin), self.is_subclass_of(origin, class)?);
                return Ok(both(self.code.not(is_plain), is_below.expr));
            }
            (Ty::Object(known), Ty::Object(class)) if self.types.is_subclass(known, class) => {
                let is_none = self.code.is_none(value);
                return Ok(self.code.not(is_none));
            }
            (Ty::Object(known), Ty::Object(class))
                if self.types.is_subclass(class, known) && !self.types.is_final(class) =>
            {
                class
            }
            (Ty::OBJECT, Ty::Bool) => self.declarer().builtin_class("_Truth", &[])?,
            (Ty::OBJECT, Ty::Tuple(_)) => {
                let mut holds = self.code.boolean(false).expr;
                for class in
                    [vec![self.declarer().builtin_class("_Box", &[ty])?], self.named_tuples_for(ty)]
                        .concat()
                {
                    let is_one = self.has_type(value, Ty::Object(class))?;
                    holds = either(holds, is_one);
                }
                return Ok(holds);
            }
            (Ty::OBJECT, _) => self.declarer().builtin_class("_Box", &[ty])?,
            (known, _) => return Ok(self.code.boolean(known == ty).expr),
        };
        let (object, class) =
            (self.code.reinterpret(value.clone(), Ty::OBJECT), self.code.class_value(class));
        self.call_runtime(Native::IsInstance, vec![object, class]).map(|test| test.expr)
    }
}

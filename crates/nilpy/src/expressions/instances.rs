//! Tests of the type of a value: `isinstance`, `except` and class patterns.

use model::Expr;
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::declarations::{ClassId, Global};
use crate::expressions::Value;
use crate::runtime::Native;
use crate::typing::Ty;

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
        let subject = self.repeatable(subject.widened());
        let (mut test, mut matched) = (self.boolean(false).expr, Vec::new());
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
                test = self.either(test, dynamic.expr);
                matched.push(named);
                continue;
            };
            let holds = match (self.required(subject.ty), ty) {
                (Ty::Float, Ty::Int | Ty::Float) if !self.in_library() => {
                    let is_int = |this: &mut Self, number| {
                        let is_int = this.holds_int(&number)?;
                        Ok(Value::new(
                            if ty == Ty::Int { is_int } else { this.not(is_int) },
                            Ty::Bool,
                        ))
                    };
                    self.by_presence(subject.clone(), |this| Ok(this.boolean(false)), is_int)?.expr
                }
                _ if self.arguments_of(ty, "set").is_some() && !self.in_library() => {
                    let (is_set, set) =
                        (self.has_type(&subject, ty)?, self.narrow(subject.clone(), ty)?);
                    let is_frozen = self.attribute_of(set, "_is_frozen")?.expr;
                    let wants_frozen = self.builtin_name(class) == Some("frozenset");
                    self.both(is_set, if wants_frozen { is_frozen } else { self.not(is_frozen) })
                }
                _ => self.has_type(&subject, ty)?,
            };
            if holds.as_integer() != Some(0) {
                let known = self.required(subject.ty);
                let is_known = known == Ty::Bool || known != Ty::OBJECT && self.fits(known, ty);
                matched.push(if is_known { known } else { ty });
            }
            test = self.either(test, holds);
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
            class.as_name_expr().is_some_and(|name| self.type_binding(&name.id).is_some());
        let meaning = match self.static_meaning(class) {
            Some(Global::Marker("frozenset")) => self.builtins.get("set").cloned(),
            other => other,
        };
        match meaning {
            Some(Global::Template(template)) if !self[template].parameters.is_empty() => {
                let (name, subject) = (self[template].node.name.as_str(), self.required(subject));
                if let Some(member) = self.union_member(path, name) {
                    return Ok(Some(member));
                }
                if subject == Ty::OBJECT {
                    return self.unsupported(
                        &format!("testing an `object` for `{name}`"),
                        "annotate it as a union that has one such type",
                    );
                }
                if self.arguments_of(subject, "Iterable").is_some() && !self.in_library() {
                    return self.unsupported(
                        &format!("testing an `Iterable` for `{name}`"),
                        "annotate it as a union of containers",
                    );
                }
                let is_one = matches!(subject, Ty::Object(class) if self.ancestry(class).iter().any(|&it| self[it].template == Some(template)))
                    || name == "tuple"
                        && (matches!(subject, Ty::Tuple(_)) || self.is_named_tuple(subject));
                Ok(Some(if is_one { subject } else { Ty::Unknown }))
            }
            Some(Global::Template(_) | Global::Marker(_) | Global::Pascal(_)) => {
                self.annotation(class).map(Some)
            }
            _ if is_bound || class.is_none_literal_expr() => self.annotation(class).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether a repeatable value is a `ty` at run time.
    pub fn has_type(&mut self, value: &Value, ty: Ty) -> Checked<Expr> {
        let class = match (value.ty, ty) {
            (_, Ty::None) => return Ok(self.is_none(value)),
            (_, Ty::OBJECT) | (Ty::Bool, Ty::Int) => return Ok(self.boolean(true).expr),
            (Ty::Optional(_), _) => {
                let (is_none, inner) = (self.is_none(value), self.unwrap(value.clone()));
                let holds = self.has_type(&inner, ty)?;
                return Ok(if holds.as_integer() == Some(0) {
                    holds
                } else {
                    self.both(self.not(is_none), holds)
                });
            }
            (known, Ty::Object(class)) if self.is_named_tuple(ty) && self.may_be_named(known) => {
                let (origin, class) = (self.origin(value)?, self.class_value(class));
                let (is_plain, is_below) =
                    (self.is_none(&origin), self.is_subclass_of(origin, class)?);
                return Ok(self.both(self.not(is_plain), is_below.expr));
            }
            (Ty::Object(known), Ty::Object(class)) if self.is_subclass(known, class) => {
                let is_none = self.is_none(value);
                return Ok(self.not(is_none));
            }
            (Ty::Object(known), Ty::Object(class))
                if self.is_subclass(class, known) && !self.is_final(class) =>
            {
                class
            }
            (Ty::OBJECT, Ty::Bool) => self.builtin_class("_Truth", &[])?,
            (Ty::OBJECT, Ty::Tuple(_)) => {
                let mut holds = self.boolean(false).expr;
                for class in
                    [vec![self.builtin_class("_Box", &[ty])?], self.named_tuples_for(ty)].concat()
                {
                    let is_one = self.has_type(value, Ty::Object(class))?;
                    holds = self.either(holds, is_one);
                }
                return Ok(holds);
            }
            (Ty::OBJECT, _) => self.builtin_class("_Box", &[ty])?,
            (known, _) => return Ok(self.boolean(known == ty).expr),
        };
        let (object, class) =
            (self.reinterpret(value.clone(), Ty::OBJECT), self.class_value(class));
        self.native(Native::IsInstance, vec![object, class]).map(|test| test.expr)
    }
}

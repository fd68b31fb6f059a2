//! Annotations: the types that they spell, and what a template's annotations say about its
//! type parameters.
//!
//! The library may also write `_Pointer[T]`, and `_Each[T]` for a parameter that takes any
//! iterable of `T` as it is. A parameter that it leaves bare takes any type.

use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Context};
use crate::declarations::{ClassId, Global};
use crate::typing::Ty;

const SCALARS: [(&str, Ty); 6] = [
    ("bool", Ty::Bool),
    ("int", Ty::Int),
    ("float", Ty::Float),
    ("str", Ty::Str),
    ("NoReturn", Ty::None),
    ("TracebackType", Ty::OBJECT),
];

/// Names of `typing` and `collections.abc`, and the builtin template that each stands for.
const ALIASES: [(&str, &str); 14] = [
    ("List", "list"),
    ("Sequence", "list"),
    ("MutableSequence", "list"),
    ("Dict", "dict"),
    ("Mapping", "dict"),
    ("MutableMapping", "dict"),
    ("Set", "set"),
    ("FrozenSet", "set"),
    ("frozenset", "set"),
    ("Tuple", "tuple"),
    ("Iterable", "Iterable"),
    ("Iterator", "Iterator"),
    ("Generator", "Iterator"),
    ("TextIO", "TextIO"),
];

/// An alias that mentions itself has no end.
const ALIAS_LIMIT: usize = 32;

fn arguments(subscript: &ast::ExprSubscript) -> &[ast::Expr] {
    match &*subscript.slice {
        ast::Expr::Tuple(tuple) => &tuple.elts,
        single => std::slice::from_ref(single),
    }
}

impl<'a> Checker<'a> {
    pub fn annotation(&mut self, expr: &'a ast::Expr) -> Checked<Ty> {
        self.located(expr, |this| match expr {
            ast::Expr::NoneLiteral(_) => Ok(Ty::None),
            ast::Expr::StringLiteral(text) => this.quoted_annotation(text.value.to_str()),
            ast::Expr::BinOp(union) if union.op == ast::Operator::BitOr => {
                let members = [this.annotation(&union.left)?, this.annotation(&union.right)?];
                this.union(&members)
            }
            ast::Expr::Subscript(subscript) => {
                let head = this.annotation_head(&subscript.value)?;
                this.applied(head, arguments(subscript))
            }
            _ => {
                let bound = expr.as_name_expr().and_then(|name| this.type_binding(&name.id));
                match bound {
                    Some(ty) => Ok(ty),
                    None => this.annotation_head(expr).and_then(|head| this.applied(head, &[])),
                }
            }
        })
    }

    fn quoted_annotation(&mut self, text: &str) -> Checked<Ty> {
        let Some(expr) = self.syntax.expression(text) else {
            return self.error(format!("`{text}` is not a type"));
        };
        let context = Context { fixed_span: Some(self.at), ..self.context.clone() };
        self.within(context, |this| this.annotation(expr))
    }

    pub fn type_binding(&self, name: &str) -> Option<Ty> {
        self.context.bindings.iter().find(|(bound, _)| *bound == name).map(|&(_, ty)| ty)
    }

    fn annotation_head(&mut self, expr: &'a ast::Expr) -> Checked<Global<'a>> {
        match self.static_meaning(expr) {
            Some(Global::Marker(name)) => Ok(match ALIASES.iter().find(|(it, _)| *it == name) {
                Some((_, builtin)) => self.builtins[builtin].clone(),
                None => Global::Marker(name),
            }),
            Some(global) => Ok(global),
            None => match expr {
                ast::Expr::Name(name) => self.undefined(&name.id),
                _ => self.error("this is not a type"),
            },
        }
    }

    fn annotations(&mut self, exprs: &'a [ast::Expr]) -> Checked<Vec<Ty>> {
        exprs.iter().map(|each| self.annotation(each)).collect()
    }

    fn applied(&mut self, head: Global<'a>, arguments: &'a [ast::Expr]) -> Checked<Ty> {
        match head {
            Global::Template(template) => {
                let name = self[template].node.name.as_str();
                match (name, arguments) {
                    _ if !self.is_library(self[template].module) => {}
                    ("tuple", [item, ast::Expr::EllipsisLiteral(_)]) => {
                        let item = self.annotation(item)?;
                        return self.builtin_type("tuple", &[item]);
                    }
                    ("tuple", [_, ..]) => {
                        let parts = self.annotations(arguments)?;
                        return Ok(self.tuple_type(&parts));
                    }
                    ("Iterator", [item, _, _]) => {
                        return self.applied(head, std::slice::from_ref(item));
                    }
                    ("bool" | "int" | "float" | "str", []) => return self.marked_type(name, &[]),
                    _ => {}
                }
                let arguments = self.annotations(arguments)?;
                self.instantiate_class(template, arguments).map(Ty::Object)
            }
            Global::Marker(name) => self.marked_type(name, arguments),
            Global::Pascal(entries) => self.pascal_annotation(&entries),
            Global::Variable(module, name) => {
                let aliased = self.modules[module.0].sole_values.get(name).copied();
                match aliased.filter(|_| self.context.bindings.len() < ALIAS_LIMIT) {
                    Some(expr) => {
                        let mut bindings = self.context.bindings.clone();
                        bindings.push(("", Ty::Unknown));
                        let fixed_span = Some(self.at);
                        let context = Context { bindings, fixed_span, ..Context::of(module) };
                        self.within(context, |this| this.annotation(expr))
                    }
                    None => self.error(format!("`{name}` is not a type, or is defined by itself")),
                }
            }
            Global::Functions(_) | Global::Module(_) => self.error("this is not a type"),
        }
    }

    fn marked_type(&mut self, name: &str, arguments: &'a [ast::Expr]) -> Checked<Ty> {
        if let Some(&(_, ty)) = SCALARS.iter().find(|(scalar, _)| *scalar == name) {
            return Ok(ty);
        }
        match (name, arguments) {
            ("object", []) => Ok(Ty::OBJECT),
            ("Self", []) if self.type_binding("Self").is_some() => {
                Ok(self.type_binding("Self").unwrap_or(Ty::OBJECT))
            }
            ("Final" | "ClassVar", [inner]) => self.annotation(inner),
            ("Optional", [inner]) => self.annotation(inner).map(|ty| self.optional(ty)),
            ("Union", members) => self.annotations(members).and_then(|types| self.union(&types)),
            ("type" | "Type", []) => Ok(Ty::Class(ClassId::OBJECT)),
            ("type" | "Type", [class]) => match self.annotation(class)? {
                Ty::Object(class) => Ok(Ty::Class(class)),
                _ => self.unsupported("`type[...]` of this type", "name a class"),
            },
            ("Callable", [ast::Expr::List(parameters), result]) => {
                let (parameters, result) =
                    (self.annotations(&parameters.elts)?, self.annotation(result)?);
                Ok(self.callable_type(&parameters, result))
            }
            ("Callable", _) => {
                self.unsupported("this form of `Callable`", "write `Callable[[A, B], R]`")
            }
            ("_Pointer", [target]) => {
                self.annotation(target).map(|it| Ty::Pointer(self.rows.intern(&[it])))
            }
            ("_Each", _) => Ok(Ty::Unknown),
            ("_PascalException", []) => Ok(Ty::Object(self.exception_base())),
            _ => self
                .unsupported(&format!("`{name}` as a type"), "name a concrete type, or `object`"),
        }
    }

    fn union(&mut self, members: &[Ty]) -> Checked<Ty> {
        let present = members.iter().map(|&ty| self.required(ty)).filter(|&ty| ty != Ty::None);
        let present: Vec<Ty> = present.collect();
        let is_single = present.windows(2).all(|pair| pair[0] == pair[1]);
        match self.join_all(members.iter().copied()) {
            Some(ty) if is_single => Ok(ty),
            _ => self.unsupported(
                "a union other than `X | None`",
                "use a common base class, or `object` with `isinstance`",
            ),
        }
    }

    /// Binds the type parameters in `pattern` so that it describes `ty`, as far as it can.
    pub fn unify(&mut self, pattern: &'a ast::Expr, ty: Ty) {
        match pattern {
            ast::Expr::Name(name) => self.bind_type_parameter(&name.id, ty),
            ast::Expr::BinOp(_) if ty == Ty::None => {}
            ast::Expr::BinOp(optional) => self.unify(&optional.left, self.required(ty)),
            ast::Expr::Subscript(subscript) => {
                let head = subscript.value.as_name_expr().map_or("", |name| name.id.as_str());
                let (patterns, parts): (Vec<_>, _) = match (head, arguments(subscript)) {
                    ("_Each" | "Iterable" | "Iterator", [item]) => {
                        let parts = self.attempt(|this| this.item_type(ty));
                        (vec![item], parts.into_iter().collect())
                    }
                    ("Callable", [ast::Expr::List(parameters), result]) => {
                        (parameters.iter().chain([result]).collect(), self.components(ty))
                    }
                    (_, patterns) => (patterns.iter().collect(), self.components(ty)),
                };
                patterns.into_iter().zip(parts).for_each(|(pattern, ty)| self.unify(pattern, ty));
            }
            _ => {}
        }
    }

    fn bind_type_parameter(&mut self, name: &str, ty: Ty) {
        let Some(index) = self.context.bindings.iter().position(|(it, _)| *it == name) else {
            return;
        };
        let bound = self.context.bindings[index].1;
        self.context.bindings[index].1 = self.join(bound, ty).unwrap_or(bound);
    }
}

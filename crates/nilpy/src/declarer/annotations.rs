//! Annotations, and the types that they spell.
//!
//! The library may also write `_Pointer[T]`, and `_Each[T]` for a parameter that takes any
//! iterable of `T` as it is. A parameter that it leaves bare takes any type.

use model::Symbol;
use ruff_python_ast as ast;

use crate::context::Context;
use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::Global;
use crate::types::{ClassId, Ty};

const SCALARS: [(&str, Ty); 9] = [
    ("Any", Ty::OBJECT),
    ("Hashable", Ty::OBJECT),
    ("Never", Ty::None),
    ("bool", Ty::Bool),
    ("int", Ty::Int),
    ("float", Ty::Float),
    ("str", Ty::Str),
    ("NoReturn", Ty::None),
    ("TracebackType", Ty::OBJECT),
];

/// Names of `typing` and `collections.abc`, and the builtin template that each stands for.
const ALIASES: [(&str, &str); 20] = [
    ("AbstractSet", "set"),
    ("Collection", "list"),
    ("DefaultDict", "dict"),
    ("defaultdict", "dict"),
    ("OrderedDict", "dict"),
    ("List", "list"),
    ("Sequence", "list"),
    ("MutableSequence", "list"),
    ("Dict", "dict"),
    ("Mapping", "dict"),
    ("MutableMapping", "dict"),
    ("Set", "set"),
    ("FrozenSet", "set"),
    ("frozenset", "set"),
    ("bytearray", "bytes"),
    ("Tuple", "tuple"),
    ("Iterable", "Iterable"),
    ("Iterator", "Iterator"),
    ("Generator", "Iterator"),
    ("TextIO", "TextIO"),
];

/// An alias that mentions itself has no end.
const ALIAS_LIMIT: usize = 32;

pub fn type_arguments(subscript: &ast::ExprSubscript) -> &[ast::Expr] {
    match &*subscript.slice {
        ast::Expr::Tuple(tuple) => &tuple.elts,
        single => std::slice::from_ref(single),
    }
}

impl<'a> Declarer<'_, 'a> {
    pub fn annotation(&mut self, expr: &'a ast::Expr) -> Checked<Ty> {
        self.located(expr, |this| match expr {
            ast::Expr::NoneLiteral(_) => Ok(Ty::None),
            ast::Expr::StringLiteral(text) => this.quoted_annotation(text.value.to_str()),
            ast::Expr::BinOp(union) if union.op == ast::Operator::BitOr => {
                let members = [this.annotation(&union.left)?, this.annotation(&union.right)?];
                Ok(this.union_of(&members))
            }
            ast::Expr::Subscript(subscript) => {
                this.spelt(&subscript.value, type_arguments(subscript))
            }
            _ => {
                let bound =
                    expr.as_name_expr().and_then(|name| this.context.type_binding(&name.id));
                match bound {
                    Some(ty) => Ok(ty),
                    None => this.spelt(expr, &[]),
                }
            }
        })
    }

    fn spelt(&mut self, head: &'a ast::Expr, arguments: &'a [ast::Expr]) -> Checked<Ty> {
        if !self.context.reads_hints {
            return self.annotation_head(head).and_then(|head| self.applied(head, arguments));
        }
        if self.says_nothing(head) {
            return Ok(Ty::Unknown);
        }
        let head = self.annotation_head(head)?;
        self.applied(head, arguments)
    }

    fn quoted_annotation(&mut self, text: &str) -> Checked<Ty> {
        let Some(expr) = self.syntax.expression(text) else {
            return self.no_type(format!("`{text}` is not a type"));
        };
        let context = Context { fixed_span: Some(self.at), ..self.context.clone() };
        self.within(context, |this| this.annotation(expr))
    }

    fn annotation_head(&mut self, expr: &'a ast::Expr) -> Checked<Global<'a>> {
        let name = self.names().builtin_name(expr);
        if let Some((_, builtin)) = ALIASES.iter().find(|(alias, _)| Some(*alias) == name) {
            return Ok(self.modules.builtins()[builtin].clone());
        }
        match self.names().static_meaning(expr) {
            Some(_) if name == Some("Counter") => Ok(Global::Marker("Counter")),
            Some(Global::Marker("Deque")) => Ok(self
                .modules
                .collections()
                .map_or(Global::Marker("Deque"), |it| it.globals["deque"].clone())),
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
                let name = self.types[template].node.name.as_str();
                match (name, arguments) {
                    // Inside a generic class, its bare name has the class's own arguments.
                    (_, []) if !self.types[template].module.is_library() => {
                        let bound = self.types[template].parameters.iter();
                        let open = if self.context.reads_hints { Ty::Unknown } else { Ty::OBJECT };
                        let bound = bound
                            .map(|name| self.context.type_binding(name).unwrap_or(open))
                            .collect();
                        return self.instantiate_class(template, bound).map(Ty::Object);
                    }
                    _ if !self.types[template].module.is_library() => {}
                    ("tuple", [ast::Expr::Tuple(none)]) if none.is_empty() => {
                        return Ok(self.types.tuple_type(&[]));
                    }
                    ("tuple", [item, ast::Expr::EllipsisLiteral(_)]) => {
                        let item = self.annotation(item)?;
                        return self.builtin_type("tuple", &[item]);
                    }
                    ("tuple", [_, ..]) => {
                        let parts = self.annotations(arguments)?;
                        return Ok(self.types.tuple_type(&parts));
                    }
                    ("Iterator", [_, _, _]) => {
                        return match self.annotations(arguments)?[..] {
                            [item, Ty::None, Ty::None] => self.builtin_type("Iterator", &[item]),
                            ref all => self.builtin_type("Generator", all),
                        };
                    }
                    ("bool" | "int" | "float" | "str", []) => return self.marked_type(name, &[]),
                    _ => {}
                }
                let (mut arguments, count) =
                    (self.annotations(arguments)?, self.types[template].parameters.len());
                if self.context.reads_hints && arguments.len() != count {
                    if name == "tuple" {
                        return Ok(Ty::Unknown);
                    }
                    arguments = vec![Ty::Unknown; count];
                }
                self.instantiate_class(template, arguments).map(Ty::Object)
            }
            Global::Marker(name) => self.marked_type(name, arguments),
            Global::Pascal(entries) => self.pascal_annotation(&entries),
            Global::Variable(module, name) => {
                let aliased = self.modules[module].sole_values.get(name).copied();
                // `NewType("Name", int)` is its second argument.
                let aliased =
                    aliased.map(|it| match it.as_call_expr().map(|it| &*it.arguments.args) {
                        Some([ast::Expr::StringLiteral(_), base]) => base,
                        _ => it,
                    });
                // In a hint, an alias within itself is bound, and says nothing.
                match aliased.filter(|_| self.context.bindings.len() < ALIAS_LIMIT) {
                    Some(expr) => {
                        let mut bindings = self.context.bindings.clone();
                        bindings
                            .push((if self.context.reads_hints { name } else { "" }, Ty::Unknown));
                        let fixed_span = Some(self.at);
                        let reads_hints = self.context.reads_hints;
                        let context =
                            Context { bindings, fixed_span, reads_hints, ..Context::of(module) };
                        self.within(context, |this| this.annotation(expr))
                    }
                    None => {
                        self.no_type(format!("`{name}` is not a type, or is defined by itself"))
                    }
                }
            }
            Global::Functions(_) | Global::Module(_) => self.no_type("this is not a type".into()),
        }
    }

    fn marked_type(&mut self, name: &str, arguments: &'a [ast::Expr]) -> Checked<Ty> {
        if let Some(&(_, ty)) = SCALARS.iter().find(|(scalar, _)| *scalar == name) {
            return Ok(ty);
        }
        match (name, arguments) {
            ("object", []) => Ok(Ty::OBJECT),
            ("Self", []) if self.context.type_binding("Self").is_some() => {
                Ok(self.context.type_binding("Self").unwrap_or(Ty::OBJECT))
            }
            ("Final" | "ClassVar" | "Annotated", [inner, ..]) => self.annotation(inner),
            ("Literal", values) => {
                let types = values.iter().map(|value| match value {
                    ast::Expr::StringLiteral(_) => Ty::Str,
                    ast::Expr::BooleanLiteral(_) => Ty::Bool,
                    ast::Expr::NoneLiteral(_) => Ty::None,
                    _ => Ty::Int,
                });
                Ok(self.common_type(types))
            }
            ("Counter", [key]) => {
                self.annotation(key).and_then(|key| self.builtin_type("dict", &[key, Ty::Int]))
            }
            ("NoneType", []) => Ok(Ty::None),
            ("Optional", [inner]) => self.annotation(inner).map(|ty| self.types.optional(ty)),
            ("Union", members) => self.annotations(members).map(|types| self.union_of(&types)),
            ("type" | "Type", []) => Ok(Ty::Class(ClassId::OBJECT)),
            ("type" | "Type", [class]) => match self.annotation(class)? {
                Ty::Object(class) => Ok(Ty::Class(class)),
                _ if self.context.reads_hints => Ok(Ty::Unknown),
                _ => self.unsupported("`type[...]` of this type", "name a class"),
            },
            ("Callable", [ast::Expr::List(parameters), result]) => {
                let (parameters, result) =
                    (self.annotations(&parameters.elts)?, self.annotation(result)?);
                Ok(self.types.callable_type(&parameters, result))
            }
            ("Callable", [parameters @ ast::Expr::Name(_), result])
                if self.context.in_library() =>
            {
                let (parameters, result) = (self.annotation(parameters)?, self.annotation(result)?);
                Ok(self.types.callable_type(&self.types.components(parameters), result))
            }
            _ if self.context.reads_hints => Ok(Ty::Unknown),
            ("Callable", _) => {
                self.unsupported("this form of `Callable`", "write `Callable[[A, B], R]`")
            }
            ("_Pointer", [target]) => self.annotation(target).map(|it| self.types.pointer_to(it)),
            ("_Each" | "_Unknown", _) => Ok(Ty::Unknown),
            ("_PascalException", []) => Ok(Ty::Object(self.exception_base())),
            _ => self
                .unsupported(&format!("`{name}` as a type"), "name a concrete type, or `object`"),
        }
    }

    fn pascal_annotation(&mut self, symbols: &[Symbol]) -> Checked<Ty> {
        match symbols {
            [Symbol::Type(ty), ..] => Ok(self.types.python_type(*ty)),
            [Symbol::Generic(_), ..] => {
                self.unsupported("a Pascal generic", "specialise it in a Pascal unit")
            }
            _ => self.error("this is not a type"),
        }
    }

    /// SysUtils.Exception if the program has it, so that `on E: Exception` takes Python's too.
    pub(super) fn exception_base(&self) -> ClassId {
        self.runtime.exception().map_or(ClassId::OBJECT, |ty| self.types.pascal_class(ty))
    }
}

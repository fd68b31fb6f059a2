//! Tests of the type of a value: `isinstance`, `except` and class patterns.

use model::Expr;
use ruff_python_ast as ast;

use crate::builder::{both, either};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::tables::Global;
use crate::types::{ClassId, TemplateId, Ty, Value};

const ABSTRACT_CLASSES: [(&str, &[&str]); 7] = [
    ("Callable", &["__call__"]),
    ("Collection", &["__iter__", "__len__"]),
    ("Iterable", &["__iter__"]),
    ("Iterator", &["__next__"]),
    ("Mapping", &["keys", "items", "__getitem__"]),
    ("Sequence", &["__getitem__", "__len__", "index"]),
    ("Sized", &["__len__"]),
];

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
        classes: &'a ast::Expr,
    ) -> Checked<(Expr, Vec<Ty>)> {
        let subject = self.code.repeatable(subject.widened());
        let (mut test, mut matched) = (self.code.boolean(false).expr, Vec::new());
        for class in alternatives(classes) {
            let Some(types) = self.tested_types(subject.ty, class)? else {
                let kind = self.value(class)?;
                let own = self.type_value(subject.clone())?;
                matched.push(
                    match self.attempt(|this| this.item_type(kind.ty)).unwrap_or(kind.ty) {
                        Ty::Class(class)
                            if class != ClassId::OBJECT && subject.ty == Ty::OBJECT =>
                        {
                            Ty::Object(class)
                        }
                        _ => subject.ty,
                    },
                );
                test = either(test, self.is_subclass_of(own, kind)?.expr);
                continue;
            };
            for ty in types {
                let holds = self.is_instance(&subject, ty, class)?;
                if holds.as_integer() != Some(0) {
                    let known = self.types.required(subject.ty);
                    let is_known = known == Ty::Bool || known != Ty::OBJECT && self.fits(known, ty);
                    matched.push(if is_known { known } else { ty });
                }
                test = either(test, holds);
            }
        }
        // A value that is one of several containers stays what it is.
        if matched.len() > 1 && matched.iter().any(|&it| self.types.container(it).is_some()) {
            matched = vec![self.types.required(subject.ty)];
        }
        Ok((test, matched))
    }

    fn is_instance(&mut self, subject: &Value, ty: Ty, class: &'a ast::Expr) -> Checked<Expr> {
        match (self.types.required(subject.ty), ty, self.names().builtin_name(class)) {
            _ if self.context.in_library() => self.has_type(subject, ty),
            (Ty::Object(class), Ty::Int, _) if self.types.has_base(class, "IntEnum") => {
                self.has_type(subject, Ty::Object(class))
            }
            (Ty::Float, Ty::Int | Ty::Float, Some("int" | "float")) => {
                let is_int = |this: &mut Self, number| {
                    let is_int = this.code.holds_int(&number);
                    Ok(Value::new(
                        if ty == Ty::Int { is_int } else { this.code.not(is_int) },
                        Ty::Bool,
                    ))
                };
                self.by_presence(subject.clone(), |this| Ok(this.code.boolean(false)), is_int)
                    .map(|it| it.expr)
            }
            (.., Some(name @ ("set" | "frozenset" | "bytes" | "bytearray"))) => {
                let (is_kin, kin) =
                    (self.has_type(subject, ty)?, self.narrow(subject.clone(), ty)?);
                let field = if name.ends_with("set") { "_is_frozen" } else { "_is_mutable" };
                let is_marked = self.attribute_of(kin, field)?.expr;
                let is_plain = matches!(name, "set" | "bytes");
                Ok(both(is_kin, if is_plain { self.code.not(is_marked) } else { is_marked }))
            }
            _ => self.has_type(subject, ty),
        }
    }

    /// The types that a class in `isinstance` stands for; `None` if it is computed at run time.
    fn tested_types(&mut self, subject: Ty, class: &'a ast::Expr) -> Checked<Option<Vec<Ty>>> {
        let is_bound =
            class.as_name_expr().is_some_and(|name| self.context.type_binding(&name.id).is_some());
        let (subject, is_own) = (self.types.required(subject), !self.context.in_library());
        let meaning = match self.names().static_meaning(class) {
            Some(Global::Marker("bytearray")) => self.modules.builtins().get("bytes").cloned(),
            Some(Global::Marker("frozenset")) => self.modules.builtins().get("set").cloned(),
            other => other,
        };
        if let Some(methods) = self.required_methods(class, meaning.as_ref()).filter(|_| is_own) {
            let mut kinds = [vec![subject], self.kinds(subject, true)].concat();
            let is_sequence = self.names().builtin_name(class) == Some("Sequence");
            kinds.retain(|&it| {
                methods.iter().all(|name| self.has_attribute(it, name))
                    && !(is_sequence && self.has_attribute(it, "keys"))
            });
            return Ok(Some(if kinds.first() == Some(&subject) { vec![subject] } else { kinds }));
        }
        match meaning {
            Some(Global::Template(template)) if !self.types[template].parameters.is_empty() => {
                self.instances_of(subject, template).map(Some)
            }
            Some(Global::Functions(_))
                if is_own
                    && let Some(name @ ("Counter" | "OrderedDict" | "defaultdict")) =
                        self.names().builtin_name(class) =>
            {
                self.unsupported(&format!("testing for `{name}`"), "test for `dict`")
            }
            Some(_)
                if is_own
                    && subject == Ty::OBJECT
                    && self.names().builtin_name(class) == Some("int") =>
            {
                Ok(Some([vec![Ty::Int], self.integer_enums()].concat()))
            }
            Some(Global::Template(_) | Global::Marker(_) | Global::Pascal(_)) => {
                self.declarer().annotation(class).map(|it| Some(vec![it]))
            }
            _ if is_bound
                || class.is_none_literal_expr()
                || !is_own && class.is_subscript_expr() =>
            {
                self.declarer().annotation(class).map(|it| Some(vec![it]))
            }
            _ => Ok(None),
        }
    }

    /// What a value needs, to be an instance of an abstract class or a protocol.
    fn required_methods(
        &mut self,
        class: &'a ast::Expr,
        meaning: Option<&Global<'a>>,
    ) -> Option<Vec<&'a str>> {
        if let Some(&(_, methods)) =
            ABSTRACT_CLASSES.iter().find(|it| self.names().builtin_name(class) == Some(it.0))
        {
            return Some(methods.to_vec());
        }
        let &Global::Template(template) = meaning.filter(
            |it| matches!(it, Global::Template(it) if self.types[*it].parameters.is_empty()),
        )?
        else {
            return None;
        };
        let class = self.attempt(|this| this.declarer().instantiate_class(template, Vec::new()))?;
        self.types.has_base(class, "Protocol").then(|| self.classes.attribute_names(class))
    }

    /// The instances of a generic class that a `subject` may be. In the library the test is one of
    /// the declared type.
    fn instances_of(&mut self, subject: Ty, template: TemplateId) -> Checked<Vec<Ty>> {
        let name = self.types[template].node.name.as_str();
        let is_tuple = name == "tuple"
            && (matches!(subject, Ty::Tuple(_)) || self.types.is_named_tuple(subject));
        if is_tuple || self.types.descends_from(subject, template) {
            return Ok(vec![subject]);
        }
        if self.context.in_library() {
            return Ok(Vec::new());
        }
        if self.types.arguments_of(subject, "Iterable").is_some() {
            return self.unsupported(
                &format!("testing an `Iterable` for `{name}`"),
                "leave out its annotation",
            );
        }
        let mut kinds = self.kinds(subject, true);
        kinds.retain(|&it| {
            self.types.descends_from(it, template)
                || name == "tuple" && self.types.is_named_tuple(it)
        });
        if kinds.iter().any(|&it| self.types.container(it).is_some()) {
            self.inference.note_opened_box();
        }
        Ok(kinds)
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
            (Ty::OBJECT, _) if self.general_container(ty) == Some(ty) => {
                let witness = self.code.zero(ty);
                return self
                    .call_library("_is_boxed_like", vec![value.clone(), witness])
                    .map(|it| it.expr);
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

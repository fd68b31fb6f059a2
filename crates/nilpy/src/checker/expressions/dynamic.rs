//! What only the class of a value at run time can tell: any use of an `object`, and an attribute
//! that only some subclasses have. The value is tested for each *kind* that it may be of, and the
//! operation is checked for each.

use crate::builder::{both, operator_named};
use crate::checker::Checker;
use crate::checker::expressions::orderings::ORDERINGS;
use crate::checker::expressions::specials::Answer;
use crate::errors::{Checked, Reported};
use crate::types::{ClassId, Provenance, Ty, Value};

const CONTAINERS: [&str; 4] = ["list", "tuple", "dict", "set"];
/// The methods that leave a container as it is, and so can be given a copy of it.
const READERS: [&str; 13] = [
    "__contains__",
    "__getitem__",
    "__iter__",
    "__len__",
    "_slice",
    "_stride",
    "copy",
    "count",
    "get",
    "index",
    "items",
    "keys",
    "values",
];

impl<'a> Checker<'a> {
    /// The builtin container of this name that holds `object`s.
    pub fn general_type(&mut self, name: &str) -> Checked<Ty> {
        self.declarer().builtin_type(name, &vec![Ty::OBJECT; 1 + usize::from(name == "dict")])
    }

    /// Every type whose values a `ty` may turn out to be, each before those below it.
    pub fn kinds(&mut self, ty: Ty, with_all_containers: bool) -> Vec<Ty> {
        let Some(class) = self.types.open_class(ty) else { return Vec::new() };
        let mut kinds = Vec::new();
        if class == ClassId::OBJECT {
            kinds = vec![Ty::Int, Ty::Float, Ty::Str];
            let containers = CONTAINERS.iter().filter(|_| with_all_containers);
            let containers: Vec<_> = containers.flat_map(|name| self.general_type(name)).collect();
            for kind in containers.into_iter().chain(self.inference.boxed().iter().copied()) {
                kinds.extend(
                    (!kinds.contains(&kind) && kind != Ty::Bool && !self.types.is_partial(kind))
                        .then_some(kind),
                );
            }
        }
        let mut classes = self.types.descendants(class);
        classes
            .retain(|&it| self.types.is_user_class(it) || self.declarer().is_python_exception(it));
        kinds.retain(|it| !matches!(it, Ty::Object(it) if classes.contains(it)));
        kinds.extend(classes.into_iter().map(Ty::Object));
        kinds
    }

    /// Those that have an attribute, and do not inherit it from another of them.
    pub fn kinds_with(&mut self, ty: Ty, name: &str) -> Vec<Ty> {
        let mut kinds = self.kinds(ty, name.starts_with('_'));
        kinds.retain(|&kind| self.has_attribute(kind, name));
        let all = kinds.clone();
        let is_below = |kind, other| matches!((kind, other), (Ty::Object(it), Ty::Object(base)) if it != base && self.types.is_subclass(it, base));
        kinds.retain(|&kind| !all.iter().any(|&other| is_below(kind, other)));
        kinds
    }

    pub fn has_attribute(&mut self, ty: Ty, name: &str) -> bool {
        let is_tuple = matches!(ty, Ty::Tuple(_)) || self.types.is_named_tuple(ty);
        let Some(class) = self.declarer().class_of(ty) else {
            let is_callable = ty.is_function() || matches!(ty, Ty::Class(_));
            return is_callable && ["__call__", "__name__"].contains(&name)
                || ty.is_function() && name == "_is_bound_method"
                || is_tuple && is_tuple_attribute(name);
        };
        let mut has = |name| self.declarer().has_attribute(class, name);
        has(name)
            || is_tuple && is_tuple_attribute(name)
            || name == "__iter__" && (has("_item") || has("__getitem__"))
    }

    /// What `each` makes of the value as the first of the kinds that it is, or else `otherwise`.
    pub fn by_kind(
        &mut self,
        value: Value,
        kinds: &[Ty],
        only_reads: bool,
        each: impl Fn(&mut Self, Value) -> Checked<Value>,
        otherwise: impl FnOnce(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        self.sequence(|this| {
            let (value, mut answers) = (this.code.hold(value), Vec::new());
            let check = |this: &mut Self, kind| {
                this.sequence(|this| {
                    let narrow = this
                        .as_kind(value.clone(), kind, only_reads)
                        .map(|it| this.code.hold(it))?;
                    this.raising_freely(|this| each(this, narrow))
                })
            };
            for &kind in kinds {
                if this.types.container(kind).is_some() && !this.context.in_library() {
                    this.inference.note_opened_box();
                }
                let (test, result) =
                    (this.has_type(&value, kind)?, this.attempt(|this| check(this, kind)));
                let message = || {
                    format!(
                        "this use of a value of the type '{}' is unsupported",
                        this.types.runtime_name(kind)
                    )
                };
                answers.push(Answer { test, result: result.ok_or_else(message) });
            }
            if let [kind, ..] = *kinds
                && answers.iter().all(|it| it.result.is_err())
                && !this.context.in_library()
            {
                return check(this, kind);
            }
            this.first_answer(answers, |this| otherwise(this, value.clone()))
        })
    }

    fn as_kind(&mut self, value: Value, kind: Ty, only_reads: bool) -> Checked<Value> {
        match kind {
            _ if value.ty != Ty::OBJECT => self.narrow(value, kind),
            _ if self.general_container(kind) == Some(kind) => {
                self.unboxed(value, kind, only_reads)
            }
            Ty::Float => {
                let ty = self.declarer().builtin_type("_Box", &[kind])?;
                let boxed = self.code.reinterpret(value, ty);
                self.attribute_of(boxed, "_value")
            }
            _ => self.narrow(value, kind),
        }
    }

    /// The container in an `object`, which is known to be of the same kind as `general`.
    pub fn unboxed(&mut self, value: Value, general: Ty, may_copy: bool) -> Checked<Value> {
        let may_copy =
            self.code.boolean(may_copy || self.types.container(general) == Some("tuple"));
        let witness = self.code.zero(general);
        self.call_library("_unboxed", vec![value, witness, may_copy])
            .map(|it| it.from(Provenance::Statement))
    }

    /// An operation that needs a special method. `message` is that of the TypeError without it.
    pub fn dynamically(
        &mut self,
        value: Value,
        method: &str,
        message: &str,
        each: impl Fn(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        let kinds = self.kinds_with(value.ty, method);
        self.by_kind(value, &kinds, READERS.contains(&method), each, |this, value| {
            let failure = this.call_library("_refuse", vec![this.code.text(message), value])?;
            Ok(this.never_after(failure))
        })
    }

    /// Whether a method that the type lacks is to be looked for at run time.
    pub fn is_dynamic(&mut self, ty: Ty, name: &str) -> bool {
        let is_open = matches!(ty, Ty::Object(class) if class == ClassId::OBJECT || self.types.is_user_class(class) || self.declarer().is_python_exception(class));
        is_open
            && !self.has_attribute(ty, name)
            && (ty == Ty::OBJECT && self.may_raise() || !self.kinds_with(ty, name).is_empty())
    }

    /// What `each` makes of a value that has the attribute.
    pub fn with_attribute(
        &mut self,
        owner: Value,
        name: &str,
        each: impl Fn(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        let kinds = self.kinds_with(owner.ty, name);
        self.by_kind(owner, &kinds, READERS.contains(&name), each, |this, owner| {
            let failure = this.call_library("_unset", vec![owner, this.code.text(name)])?;
            Ok(this.never_after(failure))
        })
    }

    /// The body of the library's `_any_add` and its kin: the operator `name`, for each pair of
    /// builtin kinds that has it.
    pub(super) fn by_kinds(&mut self, name: &str, left: Value, right: Value) -> Checked<Value> {
        let (operator, ordering) =
            (operator_named(name), ORDERINGS.iter().find(|it| it.2.trim_matches('_') == name));
        let symbol =
            operator.map(|it| it.as_str()).or(ordering.map(|it| it.0.as_str())).ok_or(Reported)?;
        let (lefts, rights) =
            (self.operand_kinds(&left, symbol), self.operand_kinds(&right, symbol));
        let mut answers = Vec::new();
        for (&one, &other) in
            lefts.iter().flat_map(|one| rights.iter().map(move |other| (one, other)))
        {
            let result = self.attempt(|this| {
                this.sequence(|this| {
                    let (left, right) = (
                        this.as_kind(left.clone(), one, true)?,
                        this.as_kind(right.clone(), other, true)?,
                    );
                    match (operator, ordering) {
                        (Some(operator), _) => this
                            .usual_binary(operator, left, right)
                            .and_then(|it| this.coerce(it, Ty::OBJECT)),
                        (_, ordering) => {
                            this.usual_ordering(ordering.ok_or(Reported)?.1, left, right)
                        }
                    }
                })
            });
            if let Some(result) = result {
                answers.push(Answer {
                    test: both(self.has_type(&left, one)?, self.has_type(&right, other)?),
                    result: Ok(result),
                });
            }
        }
        self.first_answer(answers, |this| {
            let failure =
                this.call_library("_decline", vec![this.code.text(symbol), left, right])?;
            Ok(this.never_after(failure))
        })
    }

    fn operand_kinds(&mut self, operand: &Value, symbol: &str) -> Vec<Ty> {
        if operand.ty != Ty::OBJECT {
            return vec![operand.ty];
        }
        let mut kinds = Vec::from_iter(["&", "|", "^"].contains(&symbol).then_some(Ty::Bool));
        kinds.extend(self.kinds(Ty::OBJECT, false));
        kinds.retain(|&it| self.types.open_class(it).is_none());
        kinds.extend(self.integer_enums());
        kinds
    }
}

fn is_tuple_attribute(name: &str) -> bool {
    ["__contains__", "__getitem__", "__iter__", "__len__", "_slice", "_stride", "count", "index"]
        .contains(&name)
}

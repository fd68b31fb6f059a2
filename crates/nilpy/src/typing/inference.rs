//! What silent passes over a module learn: the type of each variable and field, as the join of
//! all that is assigned to it. Every fact only grows, so the passes come to an end.

use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::{ClassId, FunctionId};
use crate::expressions::Value;
use crate::loading::ModuleId;
use crate::typing::Ty;

/// `x = [x]` would otherwise grow for ever.
const DEPTH_LIMIT: usize = 12;

/// A function's place in the source, and for a generic one, which instance it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(pub Span, pub Option<FunctionId>);

/// Something that holds values of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot<'a> {
    Local(Site, &'a str),
    Global(ModuleId, &'a str),
    Field(ClassId, &'a str),
    /// An attribute of the class itself.
    Static(ClassId, &'a str),
}

impl<'a> Slot<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Slot::Local(_, name) | Slot::Global(_, name) => name,
            Slot::Field(_, name) | Slot::Static(_, name) => name,
        }
    }
}

#[derive(Default)]
pub struct Inference<'a> {
    /// Whether this pass is a silent one.
    pub is_running: bool,
    pub has_changed: bool,
    /// The branches of a test with an error are skipped while anything else can be learnt,
    /// because they lack its narrowings.
    pub has_skipped: bool,
    pub is_lenient: bool,
    /// Variables that are given a lambda, or the named kind of container of lambdas. Their
    /// parameters take their types from the calls.
    pub lambdas: FxHashMap<Slot<'a>, Option<&'static str>>,
    /// The attributes that a subclass may be given at run time.
    pub acquired: FxHashSet<&'a str>,
    pub types: FxHashMap<Slot<'a>, Ty>,
    /// Those whose type is annotated, or is no longer open to change.
    pub settled: FxHashSet<Slot<'a>>,
    /// Locals that may be read before they are assigned, and globals that are deleted.
    pub flagged: FxHashSet<Slot<'a>>,
    /// The offset in its module from which a global is sure to have a value.
    pub bound_from: FxHashMap<Slot<'a>, u32>,
    /// For each loop, the narrowings that its body undoes.
    pub undone: FxHashSet<(Span, String)>,
}

impl<'a> Checker<'a> {
    pub fn slot_type(&self, slot: Slot<'a>) -> Option<Ty> {
        self.inference.types.get(&slot).copied()
    }

    /// The type of something that is read.
    pub fn known_type(&mut self, slot: Slot<'a>) -> Checked<Ty> {
        match self.slot_type(slot) {
            Some(ty) => Ok(ty),
            None => self.error_if_first(
                format!("`{}` is used, but never given a value", slot.name()),
                "assign it first, or annotate it",
            ),
        }
    }

    pub fn annotate_slot(&mut self, slot: Slot<'a>, ty: Ty) -> Checked<()> {
        let known = self.slot_type(slot);
        if let Some(known) = known.filter(|&it| it != ty && self.inference.settled.contains(&slot))
        {
            return self.retyped(slot.name(), known, ty);
        }
        self.inference.has_changed |= known != Some(ty);
        self.inference.types.insert(slot, ty);
        self.inference.settled.insert(slot);
        Ok(())
    }

    /// Notes that a slot is given a value of the type `ty`, and returns the slot's type.
    pub fn widen_slot(&mut self, slot: Slot<'a>, ty: Ty) -> Ty {
        let known = self.slot_type(slot);
        let is_open = self.inference.is_running && !self.inference.settled.contains(&slot);
        let widened = match known {
            Some(known) if !is_open => return known,
            Some(known) => {
                self.join(known, ty).filter(|&it| self.depth(it) <= DEPTH_LIMIT).unwrap_or(known)
            }
            None => ty,
        };
        self.inference.has_changed |= known != Some(widened);
        self.inference.types.insert(slot, widened);
        widened
    }

    /// Converts a value for a variable or a field, whose type is `ty`.
    pub fn fit(&mut self, name: &str, value: Value, ty: Ty) -> Checked<Value> {
        let given = value.ty;
        match self.attempt(|this| this.coerce(value, ty)) {
            Some(value) => Ok(value),
            None => self.retyped(name, ty, given),
        }
    }

    fn retyped<T>(&mut self, name: &str, known: Ty, given: Ty) -> Checked<T> {
        let hint = match (self.required(known), self.required(given)) {
            (Ty::Int, Ty::Float) | (Ty::Float, Ty::Int) => "write `0.0` or `float(n)` for the int",
            _ => "use another name, or annotate it with a type that holds both",
        };
        let (known, given) = (self.describe(known), self.describe(given));
        self.error_with(format!("`{name}` keeps one type: it is `{known}`, not `{given}`"), hint)
    }

    /// Notes that what `place` names, an empty container so far, is used as a `ty`.
    pub fn refine(&mut self, place: &'a ast::Expr, ty: Ty) {
        if !self.inference.is_running {
            return;
        }
        let container = match place {
            ast::Expr::Subscript(item) => Some(&*item.value),
            ast::Expr::Call(call) => call.func.as_attribute_expr().map(|method| &*method.value),
            _ => None,
        };
        let Some(container) = container else {
            if let Some(slot) = self.slot_named(place) {
                self.widen_slot(slot, ty);
            }
            return;
        };
        let Some(Ty::Object(class)) = self.type_of(container) else { return };
        let (Some(template), mut arguments) = (self[class].template, self[class].arguments.clone())
        else {
            return;
        };
        if let Some(item) = arguments.last_mut() {
            *item = self.join(*item, ty).unwrap_or(*item);
            if let Ok(refined) = self.instantiate_class(template, arguments) {
                self.refine(container, Ty::Object(refined));
            }
        }
    }

    pub fn slot_named(&mut self, place: &'a ast::Expr) -> Option<Slot<'a>> {
        match place {
            ast::Expr::Name(name) => self.variable_slot(&name.id),
            ast::Expr::Attribute(attribute) => {
                match self.type_of(&attribute.value).map(|ty| self.required(ty))? {
                    Ty::Object(class) => self
                        .field_slot(class, &attribute.attr)
                        .or_else(|| self.static_slot(class, &attribute.attr)),
                    Ty::Class(class) => self.static_slot(class, &attribute.attr),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The declared type of an expression whose code is not wanted.
    pub fn type_of(&mut self, expr: &'a ast::Expr) -> Option<Ty> {
        let mut ty = None;
        self.attempt(|this| {
            let value = this.value(expr)?;
            ty = Some(value.wide.map_or(value.ty, |wide| wide.ty));
            Err::<(), _>(Reported)
        });
        ty
    }

    /// Notes that a variable without a type so far is given `value`, if that holds lambdas.
    pub fn note_lambdas(&mut self, slot: Option<Slot<'a>>, value: &ast::Expr) {
        let (container, first) = match value {
            ast::Expr::Dict(it) => (Some("dict"), it.iter_values().find(|it| it.is_lambda_expr())),
            ast::Expr::List(it) => (Some("list"), it.iter().find(|it| it.is_lambda_expr())),
            ast::Expr::ListComp(it) => (Some("list"), Some(&*it.elt)),
            _ => (None, Some(value)),
        };
        if let Some(slot) = slot.filter(|_| first.is_some_and(|it| it.is_lambda_expr())) {
            self.inference.has_changed |= self.inference.lambdas.insert(slot, container).is_none();
        }
    }

    /// Notes that a variable that holds lambdas, or an item of it, is called with these types.
    pub fn learn_parameters(
        &mut self,
        callee: &'a ast::Expr,
        types: impl FnOnce(&mut Self) -> Option<Vec<Ty>>,
    ) {
        let holder = callee.as_subscript_expr().map_or(callee, |item| &item.value);
        let is_wanted = self.inference.is_running && !self.inference.lambdas.is_empty();
        let slot = crate::routines::path_of(holder)
            .filter(|_| is_wanted)
            .and_then(|_| self.slot_named(holder));
        if let Some(slot) = slot
            && let Some(&container) = self.inference.lambdas.get(&slot)
            && container.is_some() == callee.is_subscript_expr()
            && let Some(types) = types(self)
        {
            let function = self.callable_type(&types, Ty::Unknown);
            let ty = match container {
                Some("dict") => self.builtin_type("dict", &[Ty::Unknown, function]),
                Some(kind) => self.builtin_type(kind, &[function]),
                None => Ok(function),
            };
            ty.into_iter().for_each(|ty| {
                self.widen_slot(slot, ty);
            });
        }
    }
}

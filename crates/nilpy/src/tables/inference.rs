//! What silent passes over a module learn, above all the type of each variable and field. Every
//! fact only grows, so the passes come to an end.

use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use crate::loading::ModuleId;
use crate::tables::FunctionId;
use crate::types::{ClassId, Ty};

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
    is_running: bool,
    has_changed: bool,
    /// The branches of a test with an error are skipped while anything else can be learnt,
    /// because they lack its narrowings.
    has_skipped: bool,
    is_lenient: bool,
    /// Variables that are given a lambda, or the named kind of container of lambdas. Their
    /// parameters take their types from the calls.
    lambdas: FxHashMap<Slot<'a>, Option<&'static str>>,
    /// The attributes that a subclass may be given at run time.
    acquired: FxHashSet<&'a str>,
    types: FxHashMap<Slot<'a>, Ty>,
    /// Those whose type is annotated, or is no longer open to change.
    settled: FxHashSet<Slot<'a>>,
    /// Locals that may be read before they are assigned, and globals that are deleted.
    flagged: FxHashSet<Slot<'a>>,
    /// The offset in its module from which a global is sure to have a value.
    bound_from: FxHashMap<Slot<'a>, u32>,
    /// For each loop, the narrowings that its body undoes.
    undone: FxHashSet<(Span, String)>,
}

impl<'a> Inference<'a> {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn start_pass(&mut self) {
        (self.is_running, self.has_changed, self.has_skipped) = (true, false, false);
    }

    /// Returns whether another pass may learn more.
    pub fn end_pass(&mut self) -> bool {
        self.is_lenient = !self.has_changed && self.has_skipped;
        self.has_changed || self.has_skipped
    }

    /// Ends the silent passes over a module. The types that they found are final.
    pub fn finish(&mut self) {
        self.is_running = false;
        self.settled.extend(self.types.keys());
    }

    pub fn note_change(&mut self) {
        self.has_changed = true;
    }

    /// Returns whether this pass skips the branches of a test that has an error.
    pub fn skip_branches(&mut self) -> bool {
        let skips = self.is_running && !self.is_lenient;
        self.has_skipped |= skips;
        skips
    }

    pub fn slot_type(&self, slot: Slot<'a>) -> Option<Ty> {
        self.types.get(&slot).copied()
    }

    pub fn set_type(&mut self, slot: Slot<'a>, ty: Ty) {
        self.has_changed |= self.types.insert(slot, ty) != Some(ty);
    }

    pub fn settle(&mut self, slot: Slot<'a>, ty: Ty) {
        self.set_type(slot, ty);
        self.settled.insert(slot);
    }

    pub fn is_settled(&self, slot: Slot<'a>) -> bool {
        self.settled.contains(&slot)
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
            self.has_changed |= self.lambdas.insert(slot, container).is_none();
        }
    }

    pub fn has_lambdas(&self) -> bool {
        !self.lambdas.is_empty()
    }

    /// For a slot that holds lambdas: the kind of container that they lie in, if any.
    pub fn lambda_container(&self, slot: Slot<'a>) -> Option<Option<&'static str>> {
        self.lambdas.get(&slot).copied()
    }

    pub fn note_acquired(&mut self, attribute: &'a str) {
        self.acquired.insert(attribute);
    }

    pub fn is_acquired(&self, attribute: &str) -> bool {
        self.acquired.contains(attribute)
    }

    /// A variable without a slot gets no flag.
    pub fn require_flag(&mut self, slot: Option<Slot<'a>>) {
        self.has_changed |= slot.is_some_and(|slot| self.flagged.insert(slot));
    }

    pub fn is_flagged(&self, slot: Slot<'a>) -> bool {
        self.flagged.contains(&slot)
    }

    pub fn note_bound(&mut self, global: Slot<'a>, offset: u32) {
        let start = self.bound_from.entry(global).or_insert(offset);
        *start = offset.min(*start);
    }

    pub fn bound_from(&self, global: Slot<'a>) -> Option<u32> {
        self.bound_from.get(&global).copied()
    }

    pub fn note_undone(&mut self, in_loop: Span, path: String) {
        self.has_changed |= self.undone.insert((in_loop, path));
    }

    pub fn is_undone(&self, in_loop: Span, path: &str) -> bool {
        self.undone.contains(&(in_loop, path.to_owned()))
    }
}

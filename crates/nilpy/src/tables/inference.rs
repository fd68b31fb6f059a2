//! What silent passes over a module learn, above all the type of each variable and field. Every
//! fact only grows, so the passes come to an end.

use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use crate::loading::ModuleId;
use crate::tables::{FunctionId, Shapes};
use crate::types::{ClassId, ShapeId, Ty};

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
    Result(FunctionId),
    /// A parameter. If it widens, the function wishes for wider arguments.
    Given(FunctionId, usize),
    /// Of the functions that have a shape.
    Parameter(ShapeId, usize),
    Outcome(ShapeId),
}

impl<'a> Slot<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Slot::Local(_, name) | Slot::Global(_, name) => name,
            Slot::Field(_, name) | Slot::Static(_, name) => name,
            Slot::Result(_) | Slot::Outcome(_) => "the result",
            Slot::Given(..) | Slot::Parameter(..) => "the parameter",
        }
    }
}

/// What passes do once they have learnt all that they can in the stage before.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Stage {
    #[default]
    Exact,
    /// A type argument that nothing has decided becomes `object`.
    Closing,
    /// After an error, what follows it is checked all the same, though it lacks narrowings.
    Lenient,
}

#[derive(Default)]
pub struct Inference<'a> {
    pub shapes: Shapes<'a>,
    /// Whether this pass is a silent one.
    is_running: bool,
    has_changed: bool,
    stage: Stage,
    /// The stage that this pass has found a need for.
    wanted_stage: Option<Stage>,
    /// The functions that this pass has checked, and those that any has.
    visited: FxHashSet<FunctionId>,
    inferred: FxHashSet<FunctionId>,
    /// The types that a function needs for its parameters, as it puts more in them.
    wishes: FxHashMap<FunctionId, Vec<Ty>>,
    /// The types other than classes whose values become an `object`.
    boxed: Vec<Ty>,
    /// Whether any `object` is used as a container. Every container in one then holds `object`s.
    opens_boxes: bool,
    /// The slots that the statements being checked have read, in order.
    reads: Vec<Slot<'a>>,
    /// The attributes that a subclass may be given at run time.
    acquired: FxHashSet<&'a str>,
    types: FxHashMap<Slot<'a>, Ty>,
    /// Those whose type is annotated, or is no longer open to change.
    settled: FxHashSet<Slot<'a>>,
    promised: FxHashSet<Slot<'a>>,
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
        (self.is_running, self.has_changed, self.wanted_stage) = (true, false, None);
        self.visited.clear();
    }

    /// Returns whether another pass may learn more.
    pub fn end_pass(&mut self) -> bool {
        let next = self.wanted_stage.filter(|&it| !self.has_changed && it > self.stage);
        self.stage = next.unwrap_or(self.stage);
        self.has_changed || next.is_some()
    }

    /// Ends the silent passes over a module. The types that they found are final.
    pub fn finish(&mut self) {
        self.is_running = false;
        self.settled.extend(self.types.keys());
        self.shapes.settle();
    }

    pub fn note_change(&mut self) {
        self.has_changed = true;
    }

    pub fn note_error(&mut self) {
        self.wanted_stage = self.wanted_stage.or(Some(Stage::Lenient));
    }

    pub fn is_lenient(&self) -> bool {
        self.stage == Stage::Lenient
    }

    /// Returns whether an undecided type argument is to be `object` by now.
    pub fn closes_generics(&mut self) -> bool {
        if self.stage == Stage::Exact {
            self.wanted_stage = Some(Stage::Closing);
        }
        self.stage > Stage::Exact || !self.is_running
    }

    /// Returns whether this pass is still to check the function.
    pub fn visit(&mut self, function: FunctionId) -> bool {
        self.inferred.insert(function);
        self.visited.insert(function)
    }

    pub fn is_inferred(&self, function: FunctionId) -> bool {
        self.inferred.contains(&function)
    }

    pub fn wish(&self, function: FunctionId) -> Option<&Vec<Ty>> {
        self.wishes.get(&function)
    }

    pub fn set_wish(&mut self, function: FunctionId, types: Vec<Ty>) {
        self.has_changed |= self.wishes.insert(function, types.clone()) != Some(types);
    }

    pub fn boxed(&self) -> &[Ty] {
        &self.boxed
    }

    pub fn note_boxed(&mut self, ty: Ty) {
        if !self.boxed.contains(&ty) {
            self.boxed.push(ty);
            self.has_changed = true;
        }
    }

    pub fn opens_boxes(&self) -> bool {
        self.opens_boxes
    }

    pub fn note_opened_box(&mut self) {
        self.has_changed |= self.is_running && !std::mem::replace(&mut self.opens_boxes, true);
    }

    pub fn note_read(&mut self, slot: Slot<'a>) {
        self.reads.push(slot);
    }

    pub fn reads(&self) -> &[Slot<'a>] {
        &self.reads
    }

    pub fn forget_reads(&mut self, count: usize) {
        self.reads.truncate(count);
    }

    pub fn is_open(&self, slot: Slot<'a>) -> bool {
        self.is_running && !self.is_settled(slot)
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
        self.promised.insert(slot);
    }

    /// Whether its type is annotated, and must stay so.
    pub fn is_promised(&self, slot: Slot<'a>) -> bool {
        self.promised.contains(&slot)
    }

    pub fn is_settled(&self, slot: Slot<'a>) -> bool {
        self.settled.contains(&slot)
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

//! Lowers a routine's body, and then the routines nested in it.

use ir::{Inlining, Item, Type, Value};
use model::{Body, Helper, Receiver, RootMethod, RoutineFlags, RoutineId, RoutineKind, TypeId};
use smallvec::{SmallVec, smallvec};

use crate::Emitter;
use crate::abi::{Abi, Return};
use crate::lowerer::{Family, Lowerer};
use crate::representation::is_signed;
use crate::usage::Usage;
use crate::variables::Scope;

pub(crate) fn define(emitter: &mut Emitter, body: &Body) {
    let usage = Usage::of(emitter.model, body);
    define_within(emitter, body, &usage, &mut Vec::new());
    let model = emitter.model;
    emitter.notes().powers.used_by(model, body.routine);
    if emitter.options.optimize
        && let Some(called) = crate::factories::quiet_but_for(emitter.model, body)
    {
        emitter.notes().quiet_constructors.insert(body.routine, called);
    }
}

/// An abstract method has an address of its own, though no VMT holds it.
pub(crate) fn define_abstract(emitter: &mut Emitter, method: RoutineId) {
    let function =
        Lowerer::synthesize(emitter, 0, |this| this.helper(Helper::FailAbstractCall, &[]));
    let unit = emitter.unit_name(emitter.model[method].path.unit);
    emitter.define(Item::function(emitter.model.routine_symbol(method), unit, function));
}

fn define_within(emitter: &mut Emitter, body: &Body, usage: &Usage, enclosing: &mut Vec<Scope>) {
    let (model, abi) = (emitter.model, Abi::of_routine(emitter.model, body.routine));
    let assembled = crate::assembler::lower_routine(emitter, body);
    let (function, scope) = assembled.map(|it| (it, Scope::default())).unwrap_or_else(|| {
        let mut lowerer = Lowerer::new(emitter, abi.signature.clone(), Family { usage, enclosing });
        lowerer.scope.routine = Some(body.routine);
        lowerer.routine(body, &abi);
        (lowerer.ir.finish(), lowerer.scope)
    });

    let routine = &model[body.routine];
    let unit = emitter.unit_name(routine.path.unit);
    let mut item = Item::function(model.routine_symbol(body.routine), unit, function);
    let aliases = routine
        .implementation
        .get()
        .iter()
        .flat_map(|done| &done.aliases)
        .map(|name| name.as_str().into())
        .collect();
    item.aliases = aliases;
    emitter.define(item);

    enclosing.push(scope);
    body.nested.iter().for_each(|nested| define_within(emitter, nested, usage, enclosing));
    enclosing.pop();
}

impl Lowerer<'_, '_> {
    fn routine(&mut self, body: &Body, abi: &Abi) {
        // A factory knows the class, and so the size that is allocated.
        let allocates = self.model.routine_name(body.routine) == RootMethod::NewInstance.name();
        self.set_attributes(self.model[body.routine].flags(), abi.frame.is_some() || allocates);
        self.describe_routine(body);
        let begun = self.begin_lifecycle(body, abi);
        self.declare_variables(body, abi, begun.as_ref().map(|it| it.receiver));
        self.describe_variables(body);
        // The frame's content is known only once the statements have their temporaries.
        let (opening, start) = (self.ir.current_block(), self.ir.new_block());
        self.ir.switch_to(start);
        self.arm_far_labels();
        let outcome = self.run_statements(body, abi);
        self.check_gotos();
        self.scope.shared.fix_size(&mut self.ir);

        let end = self.ir.current_block();
        self.ir.switch_to(opening);
        self.ir.clear_position();
        let frame = std::mem::take(&mut self.frame);
        let linked = self.open_frame(frame);
        self.ir.jump(start);
        self.ir.switch_to(end);
        self.locate(body.end);
        if let Some(linked) = linked {
            self.close_frame(linked);
        }
        if let Some(begun) = begun {
            self.end_lifecycle(body, begun, &outcome);
        }
        self.ir.ret(&outcome);
        // fpc too inlines a routine that is marked so, whose frame is then its caller's.
        if self.ir.attributes().sees_caller
            && !self.model[body.routine].flags().contains(RoutineFlags::INLINE)
        {
            self.ir.attributes().inlining = Inlining::Never;
        }
    }

    fn set_attributes(&mut self, flags: RoutineFlags, gains_by_inlining: bool) {
        let attributes = self.ir.attributes();
        attributes.no_return = flags.contains(RoutineFlags::NO_RETURN | RoutineFlags::HELPER);
        attributes.cold = attributes.no_return;
        if flags.contains(RoutineFlags::NO_INLINE) {
            attributes.inlining = Inlining::Never;
        } else if flags.contains(RoutineFlags::INLINE) || gains_by_inlining {
            attributes.inlining = Inlining::Hint;
        }
    }

    /// Gives the IR results.
    fn run_statements(&mut self, body: &Body, abi: &Abi) -> SmallVec<[Value; 2]> {
        let (routine, exit) = (&self.model[body.routine], self.ir.new_block());
        self.flow.exit = Some(self.flow.landing(exit));
        let constructs =
            routine.kind == RoutineKind::Constructor && routine.signature.result != TypeId::VOID;
        self.flow.fail =
            constructs.then(|| self.ir.new_block()).map(|block| self.flow.landing(block));
        let status = abi.returns_status.then(|| self.ir.slot_for(Type::I32));
        match status {
            Some(status) => self.catch_as_status(body, status, exit),
            None => self.statements(&body.statements),
        }
        self.ir.enter(exit);
        self.locate(body.end);
        match (status, body.result, &abi.result) {
            (Some(status), ..) => smallvec![self.ir.load(Type::I32, status, 4)],
            _ if constructs => smallvec![self.constructed(body)],
            (_, Some(result), Return::Scalar) => {
                let (place, ty) = (self.variable(result), self.model[result].ty);
                let value = self.load(place, ty);
                let carrier = abi.signature.results[0].ty;
                smallvec![self.fit_result(value, carrier, is_signed(self.model, ty))]
            }
            (_, Some(result), Return::Pieces(pieces)) => {
                let place = self.variable(result);
                self.load_pieces(place, self.model[result].ty, pieces)
            }
            _ => abi.signature.results.iter().map(|result| self.ir.zero(result.ty)).collect(),
        }
    }

    /// A constructor's result: its final Self, or nil after `Fail`.
    fn constructed(&mut self, body: &Body) -> Value {
        let (Some(receiver), Some(fail)) = (body.receiver, self.flow.fail) else {
            return self.ir.null();
        };
        let (outcome, after, place) =
            (self.scratch(TypeId::POINTER), self.ir.new_block(), self.variable(receiver));
        let instance = match self.model[body.routine].receiver {
            Receiver::Address(_) => place.address,
            _ => self.load(place, TypeId::POINTER),
        };
        self.store(outcome, instance);
        self.ir.jump(after);
        self.ir.switch_to(fail.block);
        let nil = self.ir.null();
        self.store(outcome, nil);
        self.ir.enter(after);
        self.load(outcome, TypeId::POINTER)
    }
}

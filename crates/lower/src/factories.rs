//! Optimised code makes an instance of a known class by one call, of a factory that the callers of
//! a constructor share. It allocates a fixed size, and if the constructor cannot raise and the
//! class overrides no hook, it needs no guard.
//!
//! A factory first tests that the VMT still holds what it relies on.

use ir::{BlockId, Comparison, Inlining, Item, Type, Value};
use model::{
    BinaryOp, Body, Callee, Conversion, Expr, ExprKind, Helper, Lifecycle, Model, Node,
    ParameterMode, RootMethod, RoutineId, RoutineKind, Stmt, StmtKind, Storage, SystemType, TypeId,
    VmtWord, any_in,
};

use crate::abi::Abi;
use crate::calls::Invocation;
use crate::construction::Mode;
use crate::demand::Factory;
use crate::lifetimes::{Counted, has_operators};
use crate::methods::Method;
use crate::representation::scalar_type;
use crate::{Demand, Emitter, Lowerer, Table};

impl Lowerer<'_, '_> {
    /// The code that stands for `receiver.method(..)`, if the call is worth a factory.
    pub fn factory(&mut self, method: Method, receiver: &Expr) -> Option<Value> {
        let model = self.model;
        let abi = Abi::of_routine(model, method.routine);
        if !self.optimizes()
            || self.emitter.options.prefers_size
            || abi.returns_status
            || abi.signature.variadic
        {
            return None;
        }
        let ExprKind::ClassRef(class) = receiver.kind else { return None };
        let (class, Method { routine, dispatch }) = (model.borrowed(class), method);
        let constructor = if dispatch { self.override_in(class, routine) } else { routine };
        let symbol = self.emitter.demand(Demand::Factory(Factory { constructor, class }));
        Some(self.ir.symbol(symbol))
    }

    /// One of TObject's methods, and what a class has in its slot.
    fn hook(&self, class: TypeId, method: RootMethod) -> Option<(RoutineId, RoutineId)> {
        let root = self.model.root_method(method)?;
        Some((root, self.override_in(class, root)))
    }

    /// An instance whose fields are zero.
    fn new_instance(&mut self, class: TypeId) -> Value {
        let (vmt, size) = (self.table(Table::Vmt(class)), self.model.layout(class).size);
        let size = self.ir.size(size as i64);
        match self.hook(class, RootMethod::NewInstance) {
            Some((root, own)) if own != root => self.call_plain(own, &[vmt]).unwrap_or(vmt),
            _ if needs_preparing(self.model, class) => {
                self.ask(Helper::AllocateInstance, &[vmt, size])
            }
            _ => self.ask(Helper::AllocatePlainInstance, &[vmt, size]),
        }
    }

    /// Goes to `patched` unless the VMT holds the class's size and these methods.
    fn expect_in_vmt(&mut self, class: TypeId, methods: &[RoutineId], patched: BlockId) {
        let (vmt, size) = (self.table(Table::Vmt(class)), self.model.layout(class).size);
        let size = self.ir.int(Type::Ptr, size as i64);
        let mut words = vec![(self.model.vmt_word_offset(VmtWord::InstanceSize), size)];
        for &method in methods {
            words.extend(self.model.slot_offset(method).map(|it| (it, self.routine_code(method))));
        }
        for (offset, expected) in words {
            let (held, intact) = (self.load_pointer(vmt, offset), self.ir.new_block());
            let differs = self.ir.compare(Comparison::Ne, held, expected);
            self.ir.branch_unlikely(differs, patched, intact);
            self.ir.switch_to(intact);
        }
    }

    /// Calls the constructor with the factory's other parameters.
    fn forward(&mut self, constructor: RoutineId, mode: Mode, code: Value, given: Value) -> Value {
        let invocation = Invocation::forwarding(&self.ir, Abi::of_routine(self.model, constructor));
        self.invoke_in_mode(mode, code, given, invocation).unwrap_or(given)
    }

    /// Makes an instance, and runs only the constructor's statements on it.
    fn make(&mut self, Factory { constructor, class }: Factory, needs_guard: bool) -> Value {
        let (instance, code) = (self.new_instance(class), self.routine_code(constructor));
        self.return_if_nil(instance);
        if !needs_guard {
            return self.forward(constructor, Mode::Chained, code, instance);
        }
        let guard = self.system_slot(SystemType::TCleanupRecord);
        self.helper(Helper::GuardConstruction, &[guard, instance]);
        self.fence();
        let made = self.forward(constructor, Mode::Chained, code, instance);
        self.fence();
        self.helper(Helper::CompleteConstruction, &[guard, made]);
        made
    }
}

/// `is_quiet` says that the constructor cannot raise, fail or change Self.
pub(crate) fn define(emitter: &mut Emitter, factory: Factory, is_quiet: bool) {
    let (model, Factory { constructor, class }) = (emitter.model, factory);
    let signature = Abi::of_routine(model, constructor).signature;
    let function = Lowerer::synthesize_with(emitter, signature, |this| {
        let after = this.hook(class, RootMethod::AfterConstruction);
        let needs_guard = !is_quiet || after.is_some_and(|(root, own)| own != root);
        let hooks = this
            .hook(class, RootMethod::NewInstance)
            .into_iter()
            .chain(after.filter(|_| !needs_guard));
        let relied_on: Vec<_> = hooks.map(|(_, own)| own).chain([constructor]).collect();
        let patched = this.ir.new_block();
        this.expect_in_vmt(class, &relied_on, patched);

        let made = this.make(factory, needs_guard);
        this.ir.ret(&[made]);

        this.ir.switch_to(patched);
        let vmt = this.table(Table::Vmt(class));
        let method = Method { routine: constructor, dispatch: true };
        let code = match model.slot_of(constructor) {
            Some(_) => this.dispatched_code(method, TypeId::POINTER, vmt),
            // Hidden, so that the constructor is not inlined here too.
            None => {
                let code = this.routine_code(constructor);
                this.pinned(code)
            }
        };
        let made = this.forward(constructor, Mode::Whole, code, vmt);
        this.ir.ret(&[made]);
        // A guard in every caller would cost more in size than it gains in speed.
        this.ir.attributes().inlining =
            if needs_guard { Inlining::Never } else { Inlining::Default };
    });
    let symbol = Demand::Factory(factory).symbol(model);
    emitter.define(Item::function(symbol, emitter.unit_name(model[class].path.unit), function));
}

/// Whether an instance may need more than zeros and its class.
fn needs_preparing(model: &Model, class: TypeId) -> bool {
    let mut definitions = model.lineage(class).filter_map(|each| each.definition.get());
    definitions.any(|definition| {
        !definition.implementations.is_empty()
            || definition.fields.flatten().into_iter().any(|it| has_operators(model, model[it].ty))
    })
}

/// If a constructor only computes with its parameters and stores to fields and variables, gives
/// the other constructors that it calls on Self. It is quiet if they all are.
pub(crate) fn quiet_but_for(model: &Model, body: &Body) -> Option<Vec<RoutineId>> {
    let is_plain = |ty| {
        scalar_type(model, ty).is_some()
            && matches!(Counted::of(model, ty), None | Some(Counted::String))
    };
    let mut variables = body.parameters.iter().chain(&body.locals);
    if model[body.routine].kind != RoutineKind::Constructor
        || !variables.all(|&variable| is_plain(model[variable].ty))
    {
        return None;
    }
    let is_self = |mut expr: &Expr| {
        while let ExprKind::Convert(Conversion::Reinterpret, inner) = &expr.kind {
            expr = inner;
        }
        matches!(expr.kind, ExprKind::Variable(variable) if Some(variable) == body.receiver)
    };
    let mut called = Vec::new();
    let is_loud = any_in(&body.statements, &mut |node| !match node {
        Node::Stmt(Stmt { kind: StmtKind::Assign { target, .. }, .. }) => {
            is_plain(target.ty) && !is_self(target)
        }
        Node::Stmt(Stmt { kind, .. }) => {
            matches!(kind, StmtKind::Block(_) | StmtKind::If { .. } | StmtKind::Evaluate(_))
        }
        Node::Expr(Expr { kind: ExprKind::Field(base, _), .. }) => {
            is_self(base) || model.is_record(base.ty)
        }
        Node::Expr(Expr { kind: ExprKind::Call(call), .. }) => match call.callee {
            Callee::Direct(routine) if call.lifecycle == Lifecycle::Plain => {
                called.push(routine);
                call.receiver.as_ref().is_some_and(is_self)
            }
            _ => false,
        },
        Node::Expr(expr) => cannot_fault(model, expr),
    });
    (!is_loud).then_some(called)
}

/// Whether the operation is safe, whatever its operands do.
fn cannot_fault(model: &Model, expr: &Expr) -> bool {
    let is_ordinal = |operand: &Expr| model.ordinal(operand.ty).is_some();
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Zero => true,
        ExprKind::Convert(Conversion::Ordinal { checked }, _) => !checked,
        ExprKind::Convert(Conversion::Reinterpret, _) => true,
        ExprKind::Variable(variable) => match model[*variable].storage {
            Storage::Parameter(mode) => matches!(mode, ParameterMode::Value | ParameterMode::Const),
            ref storage => matches!(storage, Storage::Local | Storage::Static | Storage::ReadOnly),
        },
        ExprKind::Binary { operator, left, checked, .. } => {
            !checked
                && is_ordinal(left)
                && !matches!(operator, BinaryOp::Divide | BinaryOp::Remainder)
        }
        ExprKind::Compare { left, .. } => is_ordinal(left) || model.is_class(left.ty),
        _ => false,
    }
}

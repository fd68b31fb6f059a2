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

use crate::abi::{Abi, Return};
use crate::coder::Coder;
use crate::coder::lifetimes::{Counted, has_operators};
use crate::construction::Mode;
use crate::demand::Factory;
use crate::flow::Flow;
use crate::methods::{Method, override_in};
use crate::representation::scalar_type;
use crate::{Demand, Emitter, Table, lifecycle, methods};

/// The code that stands for `receiver.method(..)`, if the call is worth a factory.
pub(crate) fn code_for(out: &mut Coder, method: Method, receiver: &Expr) -> Option<Value> {
    let model = out.model;
    let abi = Abi::of_routine(model, method.routine);
    if !out.optimizes()
        || out.emitter.options.prefers_size
        || abi.returns_status
        || abi.signature.variadic
    {
        return None;
    }
    let ExprKind::ClassRef(class) = receiver.kind else { return None };
    let (class, Method { routine, dispatch }) = (model.borrowed(class), method);
    let constructor = if dispatch { override_in(model, class, routine) } else { routine };
    let symbol = out.emitter.demand(Demand::Factory(Factory { constructor, class }));
    Some(out.ir.symbol(symbol))
}

/// One of TObject's methods, and what a class has in its slot.
fn hook(model: &Model, class: TypeId, method: RootMethod) -> Option<(RoutineId, RoutineId)> {
    let root = model.root_method(method)?;
    Some((root, override_in(model, class, root)))
}

/// An instance whose fields are zero.
fn new_instance(out: &mut Coder, class: TypeId) -> Value {
    let (vmt, size) = (out.table(Table::Vmt(class)), out.model.layout(class).size);
    let size = out.ir.size(size as i64);
    match hook(out.model, class, RootMethod::NewInstance) {
        Some((root, own)) if own != root => out.call_plain(own, &[vmt]).unwrap_or(vmt),
        _ if needs_preparing(out.model, class) => out.ask(Helper::AllocateInstance, &[vmt, size]),
        _ => out.ask(Helper::AllocatePlainInstance, &[vmt, size]),
    }
}

/// Goes to `patched` unless the VMT holds the class's size and these methods.
fn expect_in_vmt(out: &mut Coder, class: TypeId, methods: &[RoutineId], patched: BlockId) {
    let (vmt, size) = (out.table(Table::Vmt(class)), out.model.layout(class).size);
    let size = out.ir.int(Type::Ptr, size as i64);
    let mut words = vec![(out.model.vmt_word_offset(VmtWord::InstanceSize), size)];
    for &method in methods {
        words.extend(out.model.slot_offset(method).map(|it| (it, out.routine_code(method))));
    }
    for (offset, expected) in words {
        let (held, intact) = (out.load_pointer(vmt, offset), out.ir.new_block());
        let differs = out.ir.compare(Comparison::Ne, held, expected);
        out.ir.branch_unlikely(differs, patched, intact);
        out.ir.switch_to(intact);
    }
}

/// Calls the constructor with the factory's other parameters.
fn forward(
    out: &mut Coder,
    constructor: RoutineId,
    mode: Mode,
    code: Value,
    given: Value,
) -> Value {
    let abi = Abi::of_routine(out.model, constructor);
    let mut values: Vec<_> =
        (0..abi.signature.parameters.len()).map(|it| out.ir.parameter(it)).collect();
    let mode = out.ir.int(Type::Ptr, mode as i64);
    for (index, value) in [(abi.receiver, given), (abi.mode, mode)] {
        if let Some(index) = index {
            values[index] = value;
        }
    }
    let results = out.ir.call(code, abi.signature, &values);
    if matches!(abi.result, Return::Scalar) { results[0] } else { given }
}

/// Makes an instance, and runs only the constructor's statements on it.
fn make(out: &mut Coder, Factory { constructor, class }: Factory, needs_guard: bool) -> Value {
    let (instance, code) = (new_instance(out, class), out.routine_code(constructor));
    lifecycle::return_if_nil(out, instance);
    if !needs_guard {
        return forward(out, constructor, Mode::Chained, code, instance);
    }
    let guard = out.system_slot(SystemType::TCleanupRecord);
    out.helper(Helper::GuardConstruction, &[guard, instance]);
    out.fence();
    let made = forward(out, constructor, Mode::Chained, code, instance);
    out.fence();
    out.helper(Helper::CompleteConstruction, &[guard, made]);
    made
}

/// `is_quiet` says that the constructor cannot raise, fail or change Self.
pub(crate) fn define(emitter: &mut Emitter, factory: Factory, is_quiet: bool) {
    let (model, Factory { constructor, class }) = (emitter.model, factory);
    let signature = Abi::of_routine(model, constructor).signature;
    let function = Coder::synthesize_with(emitter, signature, |out| {
        let after = hook(model, class, RootMethod::AfterConstruction);
        let needs_guard = !is_quiet || after.is_some_and(|(root, own)| own != root);
        let allocator = hook(model, class, RootMethod::NewInstance);
        let hooks = allocator.into_iter().chain(after.filter(|_| !needs_guard));
        let relied_on: Vec<_> = hooks.map(|(_, own)| own).chain([constructor]).collect();
        let patched = out.ir.new_block();
        expect_in_vmt(out, class, &relied_on, patched);

        let made = make(out, factory, needs_guard);
        out.ir.ret(&[made]);

        out.ir.switch_to(patched);
        let vmt = out.table(Table::Vmt(class));
        let method = Method { routine: constructor, dispatch: true };
        let code = match model.slot_of(constructor) {
            Some(_) => {
                methods::dispatched_code(out, &Flow::default(), method, TypeId::POINTER, vmt)
            }
            // Hidden, so that the constructor is not inlined here too.
            None => {
                let code = out.routine_code(constructor);
                out.pinned(code)
            }
        };
        let made = forward(out, constructor, Mode::Whole, code, vmt);
        out.ir.ret(&[made]);
        // A guard in every caller would cost more in size than it gains in speed.
        out.ir.attributes().inlining =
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

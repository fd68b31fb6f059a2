//! Optimised code makes an instance by one call, of a factory that the callers of a constructor
//! share. It holds the allocation, the constructor's call and the guard around that.
//!
//! A class that is known gets a factory of its own, which allocates a fixed size. If its
//! constructor cannot raise and it overrides no hook, the factory needs no guard either.

use ir::{Inlining, Item, Value};
use model::{
    BinaryOp, Body, Callee, Conversion, Expr, ExprKind, Lifecycle, Model, ParameterMode, RoutineId,
    RoutineKind, Stmt, StmtKind, Storage, TypeId,
};

use crate::abi::Abi;
use crate::calls::Invocation;
use crate::demand::{Factory, Made};
use crate::lifetimes::Counted;
use crate::methods::Method;
use crate::representation::scalar_type;
use crate::walk::{Node, any_in};
use crate::{Demand, Emitter, Lowerer, Table};

impl Lowerer<'_, '_> {
    /// The code that stands for `receiver.method(..)`, if the call is worth a factory.
    pub fn factory(&mut self, method: Method, receiver: &Expr) -> Option<Value> {
        let model = self.model;
        let abi = Abi::of_routine(model, method.routine);
        if !self.optimizes() || abi.returns_status || abi.signature.variadic {
            return None;
        }
        let (constructor, class) = match (&receiver.kind, method.dispatch) {
            (&ExprKind::ClassRef(class), dispatch) => {
                let class = model.borrowed(class);
                let own = dispatch.then(|| self.override_in(class, method.routine));
                (own.unwrap_or(method.routine), Made::Exactly(class))
            }
            (_, true) => (method.routine, Made::Overriding),
            (_, false) => (method.routine, Made::Any),
        };
        let symbol = self.emitter.demand(Demand::Factory(Factory { constructor, class }));
        Some(self.ir.symbol(symbol))
    }

    /// What a class has in place of one of TObject's methods, if anything.
    fn own_hook(&self, class: TypeId, name: &str) -> Option<RoutineId> {
        let hook = self.model.method_named(self.model.root_class()?, name)?;
        Some(self.override_in(class, hook)).filter(|own| *own != hook)
    }

    /// An instance whose fields are zero.
    fn new_instance(&mut self, class: TypeId) -> Value {
        let vmt = self.table(Table::Vmt(class));
        match self.own_hook(class, "NewInstance") {
            Some(own) => self.call_plain(own, &[vmt]).unwrap_or(vmt),
            None => {
                let size = self.ir.size(self.model.layout(class).size as i64);
                self.ask("AllocateInstance", &[vmt, size])
            }
        }
    }
}

/// `is_quiet` says that the constructor cannot raise, fail or change Self.
pub(crate) fn define(emitter: &mut Emitter, factory: Factory, is_quiet: bool) {
    let (model, Factory { constructor, class }) = (emitter.model, factory);
    let abi = Abi::of_routine(model, constructor);
    let function = Lowerer::synthesize_with(emitter, abi.signature.clone(), |this| {
        let given = this.ir.parameter(abi.receiver.unwrap_or_default());
        let method = Method { routine: constructor, dispatch: class == Made::Overriding };
        let code = this.dispatched_code(method, TypeId::POINTER, given);
        let invocation = Invocation::forwarding(&this.ir, abi);
        let (instance, needs_guard) = match class {
            Made::Exactly(class) => {
                let has_hook = this.own_hook(class, "AfterConstruction").is_some();
                (this.new_instance(class), has_hook || !is_quiet)
            }
            _ => (this.ask("NewInstanceOf", &[given]), true),
        };
        let result = match needs_guard {
            true => this.construct(instance, code, invocation),
            false => this.invoke(code, Some(instance), invocation),
        };
        // A guard in every caller would cost more in size than it gains in speed.
        this.ir.attributes().inlining =
            if needs_guard { Inlining::Never } else { Inlining::Default };
        this.ir.ret(result.as_slice());
    });
    let unit = match class {
        Made::Exactly(class) => model[class].path.unit,
        _ => model[constructor].path.unit,
    };
    let symbol = Demand::Factory(factory).symbol(model);
    emitter.define(Item::function(symbol, emitter.unit_name(unit), function));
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

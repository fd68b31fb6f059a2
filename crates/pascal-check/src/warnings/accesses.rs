//! What a piece of the typed tree does to variables, in the order of its text.

use model::{
    Call, Callee, Conversion, Expr, ExprKind, Lifecycle, Model, Node, ParameterMode, Receiver,
    RoutineFlags, StmtKind, Storage, StringKind, TypeId, UnitId, VarId,
};
use rustc_hash::FxHashSet;
use source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
    /// It leads to what is written or addressed, and is not taken to need a value for that.
    Through,
    /// Its address is taken, so anything may happen to it.
    Shared,
    /// It is passed as `var`.
    Update,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub variable: VarId,
    pub span: Span,
    /// The program relies on the value that it has.
    pub needs_value: bool,
    pub may_read: bool,
    pub may_write: bool,
}

pub struct Accesses<'m> {
    model: &'m Model,
    pub touches: Vec<Touch>,
    /// There is a `raise`, or a call that never returns.
    pub never_returns: bool,
    pub has_assembler: bool,
}

impl<'m> Accesses<'m> {
    pub fn of<'t>(model: &'m Model, nodes: impl IntoIterator<Item = Node<'t>>) -> Self {
        let mut all =
            Accesses { model, touches: Vec::new(), never_returns: false, has_assembler: false };
        nodes.into_iter().for_each(|node| all.visit(node));
        all
    }

    fn visit(&mut self, node: Node) {
        let statement = match node {
            Node::Expr(expr) => return self.expr(expr, Access::Read),
            Node::Stmt(statement) => statement,
        };
        match &statement.kind {
            StmtKind::Assign { target, value } => {
                self.expr(value, Access::Read);
                // fpc builds such text by passing the variable to a routine.
                let is_built = self.model.string(target.ty).is_some_and(StringKind::is_short)
                    || matches!(
                        value.kind,
                        ExprKind::Concat(_) | ExprKind::Convert(Conversion::Text, _)
                    );
                return self.expr(target, if is_built { Access::Shared } else { Access::Write });
            }
            StmtKind::Initialize(place) | StmtKind::Finalize(place) => {
                return self.expr(place, Access::Shared);
            }
            StmtKind::Declare(variable, Some(value)) => {
                self.expr(value, Access::Read);
                return self.touch(*variable, Access::Write, self.model[*variable].span);
            }
            StmtKind::SetMember { set, .. } => self.expr(set, Access::Shared),
            StmtKind::For { counter, from, to, body, .. } => {
                [from, to].into_iter().for_each(|bound| self.expr(bound, Access::Read));
                self.expr(counter, Access::Shared);
                return body.iter().for_each(|each| self.visit(Node::Stmt(each)));
            }
            StmtKind::Assembler(block) => {
                self.has_assembler = true;
                block.variables().for_each(|it| self.touch(it, Access::Shared, statement.span));
            }
            StmtKind::Raise { .. } | StmtKind::Reraise => self.never_returns = true,
            _ => {}
        }
        node.parts().into_iter().for_each(|part| self.visit(part));
    }

    fn expr(&mut self, expr: &Expr, access: Access) {
        let model = self.model;
        match &expr.kind {
            ExprKind::Variable(variable) => self.touch(*variable, access, expr.span),
            ExprKind::Field(base, _) if model.is_record(base.ty) => self.expr(base, access),
            ExprKind::Field(base, _) if access != Access::Read => self.expr(base, Access::Through),
            ExprKind::Index { base, index, .. } => {
                self.expr(index, Access::Read);
                let is_inline = model.array(base.ty).is_some()
                    || model.string(base.ty).is_some_and(StringKind::is_short);
                self.expr(base, if is_inline { access } else { Access::Read });
            }
            ExprKind::Convert(Conversion::Reinterpret | Conversion::OpenArray, base) => {
                self.expr(base, access)
            }
            ExprKind::AddressOf(place) => self.expr(place, Access::Shared),
            ExprKind::MethodPointer { receiver, .. } => {
                let is_reference = model.is_class(receiver.ty);
                self.expr(receiver, if is_reference { Access::Through } else { Access::Shared });
            }
            ExprKind::Call(call) => self.call(call),
            _ => Node::Expr(expr).parts().into_iter().for_each(|part| self.visit(part)),
        }
    }

    fn call(&mut self, call: &Call) {
        let model = self.model;
        let (signature, receiver) = match &call.callee {
            Callee::Direct(routine) | Callee::Virtual(routine) => {
                (Some(&model[*routine].signature), model[*routine].receiver)
            }
            Callee::Pointer(pointer) => {
                self.expr(pointer, Access::Read);
                (model.procedure(pointer.ty).map(|it| &it.signature), Receiver::None)
            }
        };
        let routine = match call.callee {
            Callee::Direct(routine) => Some(&model[routine]),
            _ => None,
        };
        self.never_returns |=
            routine.is_some_and(|it| it.flags().contains(RoutineFlags::NO_RETURN));
        // System's routines do not rely on what a string held.
        let is_system = routine.is_some_and(|it| it.path.unit == UnitId::SYSTEM);
        if let Some(value) = &call.receiver {
            let access = match receiver {
                Receiver::Address(_) => Access::Shared,
                _ if call.lifecycle == Lifecycle::Construct => Access::Shared,
                _ => Access::Read,
            };
            self.expr(value, access);
        }
        let mut parameters = signature.into_iter().flat_map(|signature| &signature.parameters);
        let first = self.touches.len();
        for argument in &call.arguments {
            let access = match parameters.next().map(|it| (it.mode, it.ty)) {
                Some((ParameterMode::Out | ParameterMode::ConstRef, _) | (_, TypeId::VOID)) => {
                    Access::Shared
                }
                Some((ParameterMode::Var, _))
                    if is_system && model.string(argument.ty).is_some() =>
                {
                    Access::Shared
                }
                Some((ParameterMode::Var, _)) => Access::Update,
                _ => Access::Read,
            };
            self.expr(argument, access);
        }
        self.forget_order(first);
    }

    /// Arguments have no order, so one that may set a variable serves those that read it.
    fn forget_order(&mut self, first: usize) {
        let touches = &mut self.touches[first..];
        let setters = touches.iter().filter(|it| it.may_write && !it.needs_value);
        let set = FxHashSet::from_iter(setters.map(|it| it.variable));
        touches.iter_mut().for_each(|it| it.needs_value &= !set.contains(&it.variable));
    }

    fn touch(&mut self, variable: VarId, access: Access, span: Span) {
        let declared = &self.model[variable];
        // A managed result may arrive holding the caller's old value.
        let is_stale = || {
            matches!(declared.storage, Storage::Result)
                && self.model.is_managed(declared.ty)
                && !self.model.is_record(declared.ty)
        };
        self.touches.push(Touch {
            variable,
            span,
            needs_value: access == Access::Read || (access == Access::Update && is_stale()),
            may_read: access != Access::Write,
            may_write: !matches!(access, Access::Read | Access::Through),
        });
    }
}

/// What some text does to one variable.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub is_read: bool,
    pub is_written: bool,
    /// The first read, if no write comes before it.
    pub early_read: Option<Span>,
}

impl Usage {
    pub fn add(&mut self, touch: &Touch) {
        if touch.needs_value && !self.is_written {
            self.early_read.get_or_insert(touch.span);
        }
        self.is_read |= touch.may_read;
        self.is_written |= touch.may_write;
    }
}

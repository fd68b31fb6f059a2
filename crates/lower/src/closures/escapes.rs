//! Which capsules cannot outlive the routine or scope that opens them.
//!
//! A function reference is *tame* if it is only called, compared, copied to a tame variable that ends
//! no later, or passed to a tame parameter of a routine that is called directly. Each body notes these
//! flows, and the whole program settles them.

use ir::{Slot, Symbol};
use model::{
    Body, Call, Callee, Conversion, Expr, ExprKind, Model, Node, ParameterMode, RoutineId, Stmt,
    StmtKind, Storage, TypeId, VarId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use super::plan::declared_in;
use super::{CapsuleId, Link, Plan, binds};

/// What may keep a capsule alive. The routine of a capsule or a binding is the outermost one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Variable(VarId),
    Parameter(RoutineId, usize),
    Capsule(RoutineId, CapsuleId),
    /// The capsule of the procedural value that is written here.
    Binding(RoutineId, Span),
}

impl Holder {
    pub(super) fn binding(root: RoutineId, code: &Expr) -> Holder {
        Holder::Binding(root, code.span)
    }
}

#[derive(Default)]
pub(crate) struct Flows {
    /// The parameters of the bodies that were looked at. Any other is wild.
    known: FxHashSet<Holder>,
    wild: Vec<Holder>,
    /// The first is wild if the second is.
    edges: Vec<(Holder, Holder)>,
    sites: Vec<(Holder, RoutineId, Slot)>,
}

impl Flows {
    pub fn is_empty(&self) -> bool {
        self.known.is_empty() && self.sites.is_empty()
    }

    pub fn add(&mut self, other: &Flows) {
        self.known.extend(&other.known);
        self.wild.extend(&other.wild);
        self.edges.extend(&other.edges);
        self.sites.extend(&other.sites);
    }

    pub(super) fn add_site(&mut self, holder: Holder, routine: RoutineId, slot: Slot) {
        self.sites.push((holder, routine, slot));
    }

    /// What may escape, for all that these flows tell.
    pub fn wild(&self) -> FxHashSet<Holder> {
        let mut sources: FxHashMap<Holder, Vec<Holder>> = FxHashMap::default();
        self.edges.iter().for_each(|&(from, to)| sources.entry(to).or_default().push(from));
        let is_unknown =
            |it: &Holder| matches!(it, Holder::Parameter(..)) && !self.known.contains(it);
        let mut queue: Vec<Holder> = sources.keys().copied().filter(is_unknown).collect();
        queue.extend(&self.wild);
        let mut wild = FxHashSet::default();
        while let Some(holder) = queue.pop() {
            if wild.insert(holder) {
                queue.extend(sources.get(&holder).into_iter().flatten());
            }
        }
        wild
    }

    /// By function, the room for its capsules that stay on the stack.
    pub fn rooms(&self, model: &Model) -> FxHashMap<Symbol, Vec<Slot>> {
        let (wild, mut rooms) = (self.wild(), FxHashMap::<Symbol, Vec<Slot>>::default());
        for &(_, routine, slot) in self.sites.iter().filter(|it| !wild.contains(&it.0)) {
            rooms.entry(model.routine_symbol(routine).into()).or_default().push(slot);
        }
        rooms
    }
}

/// The type of a method's receiver, if a closure of the method must keep that alive.
pub(super) fn counted_receiver(model: &Model, code: &Expr) -> Option<TypeId> {
    let ExprKind::MethodPointer { receiver, method, .. } = &code.kind else { return None };
    let is_reference = matches!(model[*method].receiver, model::Receiver::Value(_));
    (is_reference && model.is_managed(receiver.ty)).then_some(receiver.ty)
}

pub(crate) fn note_flows(model: &Model, flows: &mut Flows, root: &Body, plan: &Plan) {
    let (family, (depths, capsule_depths)) = (root.family(), Default::default());
    let (root, routine) = (root.routine, root.routine);
    let mut survey = Survey {
        model,
        plan,
        flows,
        root,
        routine,
        depths,
        capsule_depths,
        depth: 0,
        repeats: false,
    };
    for id in plan.ids() {
        let capsule = Holder::Capsule(root, id);
        survey.flows.edges.extend(plan[id].parent.map(|it| (Holder::Capsule(root, it), capsule)));
        let captives = plan[id]
            .captives
            .iter()
            .filter(|it| model.is_function_reference(model[it.variable].ty));
        survey.flows.edges.extend(captives.map(|it| (Holder::Variable(it.variable), capsule)));
    }
    family.into_iter().for_each(|body| survey.body(body));
}

struct Survey<'s> {
    model: &'s Model,
    plan: &'s Plan,
    flows: &'s mut Flows,
    root: RoutineId,
    routine: RoutineId,
    /// How many scopes of the present routine lie around a declaration, if any do.
    depths: FxHashMap<VarId, u32>,
    capsule_depths: FxHashMap<CapsuleId, u32>,
    depth: u32,
    /// The present statement may run twice in one call.
    repeats: bool,
}

impl Survey<'_> {
    fn body(&mut self, body: &Body) {
        (self.routine, self.depths, self.capsule_depths) =
            (body.routine, <_>::default(), <_>::default());
        let is_label =
            &mut |node| matches!(node, Node::Stmt(Stmt { kind: StmtKind::Label(_), .. }));
        self.repeats = model::any_in(&body.statements, is_label);
        let is_assembler =
            &mut |node| matches!(node, Node::Stmt(Stmt { kind: StmtKind::Assembler(_), .. }));
        let is_opaque = model::any_in(&body.statements, is_assembler);
        for (index, &variable) in body.parameters.iter().enumerate() {
            if self.is_tracked(variable) && !is_opaque {
                let parameter = Holder::Parameter(body.routine, index);
                self.flows.known.insert(parameter);
                self.flows.edges.push((parameter, Holder::Variable(variable)));
            }
        }
        body.statements.iter().for_each(|it| self.visit(Node::Stmt(it)));
    }

    fn is_tracked(&self, variable: VarId) -> bool {
        let declared = &self.model[variable];
        self.model.is_function_reference(declared.ty)
            && matches!(
                declared.storage,
                Storage::Local | Storage::Parameter(ParameterMode::Value | ParameterMode::Const)
            )
    }

    fn visit(&mut self, node: Node) {
        match node {
            Node::Stmt(statement) => self.statement(statement),
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Variable(_) | ExprKind::Closure(_) => {
                    let source = self.source(expr);
                    self.flows.wild.extend(source.map(|it| it.0));
                }
                ExprKind::Compare { left, right, .. } => {
                    [left, right].into_iter().for_each(|it| _ = self.source(it));
                }
                ExprKind::Call(call) => self.call(call),
                _ => self.parts(node),
            },
        }
    }

    fn parts(&mut self, node: Node) {
        node.parts().into_iter().for_each(|part| self.visit(part));
    }

    fn statement(&mut self, statement: &Stmt) {
        let outer = (self.depth, self.repeats);
        match &statement.kind {
            StmtKind::Assign { target: Expr { kind: ExprKind::Variable(target), .. }, value }
            | StmtKind::Declare(target, Some(value))
                if self.is_tracked(*target) =>
            {
                return self.assignment(*target, value);
            }
            StmtKind::Scope(scope) => {
                self.depth += 1;
                self.depths.extend(declared_in(scope).map(|it| (it, outer.0 + 1)));
                self.capsule_depths.extend(self.plan.of_scope(scope).map(|it| (it, outer.0 + 1)));
            }
            StmtKind::While { .. } | StmtKind::Repeat { .. } | StmtKind::For { .. } => {
                self.repeats = true
            }
            StmtKind::Assembler(block) => {
                self.flows.wild.extend(block.variables().map(Holder::Variable))
            }
            _ => {}
        }
        self.parts(Node::Stmt(statement));
        (self.depth, self.repeats) = outer;
    }

    fn assignment(&mut self, target: VarId, value: &Expr) {
        let Some((source, depth)) = self.source(value) else { return };
        let is_own = self.model[target].path.owner == model::Owner::Routine(self.routine);
        match is_own && self.depths.get(&target).copied().unwrap_or(0) >= depth {
            true => self.flows.edges.push((source, Holder::Variable(target))),
            false => self.flows.wild.push(source),
        }
    }

    fn call(&mut self, call: &Call) {
        let model = self.model;
        match (&call.callee, &call.receiver) {
            (Callee::Virtual(method), Some(receiver))
                if model.invoke_of(receiver.ty) == Some(*method) =>
            {
                self.source(receiver);
            }
            (Callee::Pointer(code), _) | (_, Some(code)) => self.visit(Node::Expr(code)),
            _ => {}
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            match call.callee {
                Callee::Direct(routine) if model.is_function_reference(argument.ty) => {
                    let source = self.source(argument);
                    self.flows
                        .edges
                        .extend(source.map(|it| (it.0, Holder::Parameter(routine, index))));
                }
                _ => self.visit(Node::Expr(argument)),
            }
        }
    }

    /// What the expression reads as it is, with the depth of the scope that this ends with. The
    /// caller answers for what becomes of the value. All else in the expression is visited.
    fn source(&mut self, expr: &Expr) -> Option<(Holder, u32)> {
        match &expr.kind {
            ExprKind::Convert(Conversion::Reinterpret, inner) => self.source(inner),
            ExprKind::Variable(variable) => self.is_tracked(*variable).then(|| {
                (Holder::Variable(*variable), self.depths.get(variable).copied().unwrap_or(0))
            }),
            ExprKind::Closure(code) if binds(code) => {
                self.visit(Node::Expr(code));
                let binding = Holder::binding(self.root, code);
                self.flows.wild.extend(counted_receiver(self.model, code).and(Some(binding)));
                Some((binding, if self.repeats { u32::MAX } else { 0 }))
            }
            ExprKind::Closure(_) => match self.plan.link(expr.closed_routine(self.model)?)? {
                Link::Capsule(id) => {
                    let depth = self.capsule_depths.get(&id).copied().unwrap_or(0);
                    Some((Holder::Capsule(self.root, id), depth))
                }
                _ => None,
            },
            _ => {
                self.visit(Node::Expr(expr));
                None
            }
        }
    }
}

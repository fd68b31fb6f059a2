//! Which capsules a routine and those within it have, and what lies in each.

use std::collections::BTreeSet;
use std::ops::Index;

use model::{
    Body, ExprKind, Model, Node, Outer, ProcedureContext, Receiver, RoutineId, Stmt, StmtKind,
    TypeId, VarId, any_in,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::HEADER_WORDS;
use super::escapes::{Flows, Holder, note_flows};

/// Of two capsules that one routine can reach, the inner has the greater number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CapsuleId(usize);

#[derive(Clone, Copy)]
pub(crate) struct Captive {
    pub variable: VarId,
    pub offset: u64,
    /// Only its address is held: it is the Self of a record.
    pub is_indirect: bool,
}

#[derive(Default)]
pub(crate) struct Capsule {
    /// In order of declaration.
    pub captives: Vec<Captive>,
    /// The closures that get it as their frame, and where the word of each lies.
    pub entries: Vec<(RoutineId, u64)>,
    /// The next one out that those need. Its address follows the header.
    pub parent: Option<CapsuleId>,
    /// Its own routine shows that it does not escape.
    pub is_confined: bool,
    pub size: u64,
    pub align: u64,
}

impl Capsule {
    pub fn entry_offset(&self, routine: RoutineId) -> u64 {
        self.entries.iter().find(|it| it.0 == routine).expect("the closure has an entry").1
    }

    fn reserve(&mut self, size: u64, align: u64) -> u64 {
        let offset = self.size.next_multiple_of(align.max(1));
        (self.size, self.align) = (offset.saturating_add(size), self.align.max(align));
        offset
    }
}

/// What a nested routine gets in place of its parent's frame.
#[derive(Clone, Copy)]
pub(crate) enum Link {
    Nothing,
    Capsule(CapsuleId),
    /// It is used as a method, and gets this Self of the method around it.
    Receiver(VarId),
}

/// What opens a capsule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Opener {
    Routine(RoutineId),
    /// The scope in which this variable is the first.
    Scope(VarId),
}

#[derive(Default)]
pub(crate) struct Plan {
    capsules: Vec<Capsule>,
    openers: FxHashMap<Opener, CapsuleId>,
    homes: FxHashMap<VarId, (CapsuleId, usize)>,
    links: FxHashMap<RoutineId, Link>,
    /// The anonymous routines in code that was dropped.
    dropped: FxHashSet<RoutineId>,
}

impl Index<CapsuleId> for Plan {
    type Output = Capsule;

    fn index(&self, id: CapsuleId) -> &Capsule {
        &self.capsules[id.0]
    }
}

pub(crate) fn declared_in(scope: &[Stmt]) -> impl Iterator<Item = VarId> {
    scope.iter().filter_map(|statement| match statement.kind {
        StmtKind::Declare(variable, _) => Some(variable),
        _ => None,
    })
}

impl Plan {
    pub fn of(model: &Model, root: &Body) -> Plan {
        let mut plan = Plan::default();
        if root.nested.is_empty() {
            return plan;
        }
        let bodies = plan.live_bodies(model, root);
        let closures = plan.find_closures(model, &bodies);
        let captured: FxHashSet<VarId> = closures.iter().flat_map(|it| &it.1).copied().collect();
        bodies.iter().for_each(|body| plan.add_capsules(model, body, &captured));
        plan.link_closures(&closures);
        plan.capsules.iter_mut().for_each(|capsule| lay_out(model, capsule));
        plan.confine(model, root);
        plan
    }

    /// This holds at every level, so closures that call each other do not keep each other alive.
    fn confine(&mut self, model: &Model, root: &Body) {
        if self.capsules.is_empty() {
            return;
        }
        let mut flows = Flows::default();
        note_flows(model, &mut flows, root, self);
        let wild = flows.wild();
        for (index, capsule) in self.capsules.iter_mut().enumerate() {
            capsule.is_confined = !wild.contains(&Holder::Capsule(root.routine, CapsuleId(index)));
        }
    }

    /// `None` for a routine that gets its parent's frame.
    pub fn link(&self, routine: RoutineId) -> Option<Link> {
        self.links.get(&routine).copied()
    }

    pub fn is_dropped(&self, routine: RoutineId) -> bool {
        self.dropped.contains(&routine)
    }

    pub fn home(&self, variable: VarId) -> Option<(CapsuleId, Captive)> {
        let &(id, index) = self.homes.get(&variable)?;
        Some((id, self[id].captives[index]))
    }

    pub fn of_routine(&self, routine: RoutineId) -> Option<CapsuleId> {
        self.openers.get(&Opener::Routine(routine)).copied()
    }

    pub fn of_scope(&self, scope: &[Stmt]) -> Option<CapsuleId> {
        self.openers.get(&Opener::Scope(declared_in(scope).next()?)).copied()
    }

    /// The capsule, and those that it leads to.
    pub fn chain(&self, first: CapsuleId) -> impl Iterator<Item = CapsuleId> {
        std::iter::successors(Some(first), |&id| self[id].parent)
    }

    pub fn ids(&self) -> impl Iterator<Item = CapsuleId> + use<> {
        (0..self.capsules.len()).map(CapsuleId)
    }

    /// Each comes before those within it.
    fn live_bodies<'b>(&mut self, model: &Model, body: &'b Body) -> Vec<&'b Body> {
        let (mut bodies, mut named) = (vec![body], FxHashSet::default());
        if body.nested.iter().any(|it| model[it.routine].is_anonymous()) {
            each_expr(body, |expr| named.extend(expr.named_routine()));
        }
        for nested in &body.nested {
            if model[nested.routine].is_anonymous() && !named.contains(&nested.routine) {
                self.dropped.insert(nested.routine);
            } else {
                bodies.extend(self.live_bodies(model, nested));
            }
        }
        bodies
    }

    /// Gives each closure with the variables that it captures. Also links the anonymous routines that
    /// become plain procedural values or methods.
    fn find_closures(&mut self, model: &Model, bodies: &[&Body]) -> Vec<(RoutineId, Vec<VarId>)> {
        let mut closed = FxHashSet::default();
        for body in bodies {
            each_expr(body, |expr| {
                closed.extend(expr.closed_routine(model));
                let Some(routine) = expr.named_routine().filter(|&it| model[it].is_anonymous())
                else {
                    return;
                };
                let is_nested = |it: &model::ProcedureType| it.context == ProcedureContext::Nested;
                match &expr.kind {
                    ExprKind::MethodPointer { receiver, .. } => {
                        let link = match receiver.kind {
                            ExprKind::Variable(this) => Link::Receiver(this),
                            _ => Link::Nothing,
                        };
                        self.links.insert(routine, link);
                    }
                    ExprKind::RoutineAddress(_)
                        if !model.procedure(expr.ty).is_some_and(is_nested) =>
                    {
                        self.links.insert(routine, Link::Nothing);
                    }
                    _ => {}
                }
            });
        }
        let captures = |body: &Body| {
            let variables = body.reach(model).into_iter().filter_map(|(outer, _)| match outer {
                Outer::Variable(variable) => Some(variable),
                _ => None,
            });
            variables.collect()
        };
        let closures = bodies.iter().filter(|it| closed.contains(&it.routine));
        closures.map(|body| (body.routine, captures(body))).collect()
    }

    /// A scope that ends with its routine shares the routine's capsule.
    fn add_capsules(&mut self, model: &Model, body: &Body, captured: &FxHashSet<VarId>) {
        if !body.variables().any(|it| captured.contains(&it)) {
            return;
        }
        let mut scopes = Vec::new();
        any_in(&body.statements, &mut |node| {
            if let Node::Stmt(statement @ Stmt { kind: StmtKind::Scope(scope), .. }) = node
                && !body.statements.last().is_some_and(|last| std::ptr::eq(last, statement))
            {
                scopes.push(declared_in(scope).collect::<Vec<_>>());
            }
            false
        });
        let scoped: FxHashSet<VarId> = scopes.iter().flatten().copied().collect();
        let own = body.variables().filter(|it| !scoped.contains(it)).collect();
        let scopes = scopes.into_iter().filter_map(|it| Some((Opener::Scope(*it.first()?), it)));
        let by_address = matches!(model[body.routine].receiver, Receiver::Address(_));
        for (opener, mut variables) in
            [(Opener::Routine(body.routine), own)].into_iter().chain(scopes)
        {
            variables.retain(|it| captured.contains(it));
            if variables.is_empty() {
                continue;
            }
            let id = CapsuleId(self.capsules.len());
            self.openers.insert(opener, id);
            self.homes.extend(variables.iter().enumerate().map(|(index, &it)| (it, (id, index))));
            let captive = |variable| {
                let is_indirect = by_address && body.receiver == Some(variable);
                Captive { variable, offset: 0, is_indirect }
            };
            let captives = variables.into_iter().map(captive).collect();
            self.capsules.push(Capsule { captives, ..Capsule::default() });
        }
    }

    /// A closure gets the innermost capsule that it needs, which must then lead to the others.
    fn link_closures(&mut self, closures: &[(RoutineId, Vec<VarId>)]) {
        let mut wants = vec![BTreeSet::new(); self.capsules.len()];
        for (routine, captures) in closures {
            let homes = captures.iter().filter_map(|it| Some(self.homes.get(it)?.0));
            let mut needed: BTreeSet<CapsuleId> = homes.collect();
            let innermost = needed.pop_last();
            self.links.insert(*routine, innermost.map_or(Link::Nothing, Link::Capsule));
            if let Some(CapsuleId(index)) = innermost {
                self.capsules[index].entries.push((*routine, 0));
                wants[index].append(&mut needed);
            }
        }
        while let Some(mut needed) = wants.pop() {
            let parent = needed.pop_last();
            self.capsules[wants.len()].parent = parent;
            parent.into_iter().for_each(|it| wants[it.0].append(&mut needed));
        }
    }
}

fn each_expr(body: &Body, mut visit: impl FnMut(&model::Expr)) {
    any_in(&body.statements, &mut |node| {
        if let Node::Expr(expr) = node {
            visit(expr);
        }
        false
    });
}

fn lay_out(model: &Model, capsule: &mut Capsule) {
    let word = model.target.pointer_size;
    capsule.reserve((HEADER_WORDS + u64::from(capsule.parent.is_some())) * word, word);
    for index in 0..capsule.entries.len() {
        capsule.entries[index].1 = capsule.reserve(word, word);
    }
    for index in 0..capsule.captives.len() {
        let Captive { variable, is_indirect, .. } = capsule.captives[index];
        let ty = if is_indirect { TypeId::POINTER } else { model[variable].ty };
        capsule.captives[index].offset = capsule.reserve(model.size_of(ty), model.align_of(ty));
    }
}

//! Making instances: one for each generic and list of arguments, in the whole program.

use std::cell::RefCell;
use std::sync::Arc;

use model::{
    Entry, LayerId, Model, Owner, Path, RoutineId, Scope, StructKind, Symbol, TypeId, UnitId,
};
use parking_lot::ReentrantMutex;
use pascal_syntax::ast;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use super::forwards::forward_kind;
use super::{
    Generics, Syntax, arguments_of, bind, enclosing_instance, instance_around, is_open, owners,
};
use crate::Checker;
use crate::context::Context;
use crate::environment::Frame;
use crate::findings::Finding;
use crate::lookup::Lookup;
use crate::reporting::Pass;

/// How deep the arguments of an instance may nest, and how many instances a program may have.
/// Only a generic that specialises itself without end gets there.
const MAX_DEPTH: usize = 24;
const MAX_INSTANCES: usize = 50_000;
/// How many instances may be in the making, each for the one before. Constants grow without nesting.
const MAX_PENDING: usize = 100;

type Key = (u32, Box<[TypeId]>);

/// The lock is held while an instance is made, so no other thread sees half of one.
#[derive(Default)]
pub(super) struct Instances(ReentrantMutex<RefCell<FxHashMap<Key, Instance>>>);

#[derive(Clone)]
struct Instance {
    /// `None` while a type that cannot mention itself is being made.
    symbol: Option<Symbol>,
    /// Its own, but a prototype lies in that of its generic.
    layer: LayerId,
    /// It was made from a forward declaration, and has no members yet.
    is_forward: bool,
}

impl Instances {
    pub fn find(&self, generic: u32, arguments: &[TypeId]) -> Option<Symbol> {
        self.0.lock().borrow().get(&(generic, arguments.into()))?.symbol.clone()
    }

    pub fn sweep(&mut self, model: &Model) {
        self.0.get_mut().get_mut().retain(|_, instance| model.layers.is_live(instance.layer));
    }
}

/// One mention of an instance.
#[derive(Clone)]
pub struct Request {
    instance: Owner,
    /// That of the instance, unless it is a prototype.
    layer: Option<LayerId>,
    /// The unit or the instance that it stands in.
    user: Owner,
    span: Span,
    /// Among the unit's declarations.
    position: u32,
    is_in_body: bool,
}

/// Only the instances that something requests are part of the program.
#[derive(Default)]
pub(super) struct Requests {
    layers: FxHashSet<LayerId>,
    /// The units and instances that mention each instance, with the earliest position of that.
    users: FxHashMap<Owner, FxHashMap<Owner, u32>>,
    /// The units whose own declarations mention each instance.
    homes: FxHashSet<(Owner, UnitId)>,
    has_overflowed: bool,
}

impl Checker<'_> {
    pub(crate) fn add_request(&self, request: Request) {
        let Request { instance, layer, user, span, position, is_in_body } = request;
        let _whole = self.memory.generics.instances.0.lock();
        self.generics.origins.add_mention(instance, user, span);
        let mut requests = self.generics.requests.lock();
        if let (Owner::Unit(unit), false) = (user, is_in_body) {
            requests.homes.insert((instance, unit));
        }
        let earliest = requests.users.entry(instance).or_default().entry(user).or_insert(position);
        *earliest = position.min(*earliest);
        let earlier = layer.filter(|&layer| requests.layers.insert(layer));
        drop(requests);
        earlier.into_iter().for_each(|layer| self.replay(layer));
    }
}

impl Generics {
    /// Whether `ty` is, or stands in, an instance that a declaration of the unit asks for.
    pub fn is_made_by(&self, model: &Model, ty: TypeId, unit: UnitId) -> bool {
        enclosing_instance(model, ty)
            .is_some_and(|instance| self.requests.lock().homes.contains(&(instance, unit)))
    }

    /// The units that use the instance that `ty` belongs to, also through other instances, and how
    /// many of its declarations each has made by then.
    pub fn units_using(&self, model: &Model, ty: TypeId) -> FxHashMap<UnitId, u32> {
        let table = self.requests.lock();
        let (mut units, mut seen) = (FxHashMap::default(), FxHashSet::default());
        let mut queue = Vec::from_iter(enclosing_instance(model, ty).map(|owner| (owner, 0)));
        while let Some((user, position)) = queue.pop() {
            if let Owner::Unit(unit) = user {
                let earliest = units.entry(unit).or_insert(position);
                *earliest = position.min(*earliest);
            } else if seen.insert(user) {
                let users = table.users.get(&user).into_iter().flatten();
                queue.extend(users.map(|(&user, &position)| (user, position)));
            }
        }
        units
    }
}

fn nesting(model: &Model, ty: TypeId) -> usize {
    let arguments = owners(model, Owner::Type(ty)).flat_map(|owner| arguments_of(model, owner));
    // An argument that is repeated would make this exponential.
    let distinct: FxHashSet<TypeId> = arguments.copied().collect();
    distinct.into_iter().map(|argument| nesting(model, argument) + 1).max().unwrap_or(0)
}

fn as_owner(symbol: &Symbol) -> Option<Owner> {
    match *symbol {
        Symbol::Type(ty) => Some(Owner::Type(ty)),
        Symbol::Routine(routine) => Some(Owner::Routine(routine)),
        _ => None,
    }
}

impl<'c> Context<'c> {
    /// The instance, a `Symbol::Type` or a `Symbol::Routine`; `None` after an error.
    pub fn specialize(&mut self, generic: u32, arguments: &[TypeId], span: Span) -> Option<Symbol> {
        let arguments = &self.accepted_arguments(generic, arguments, span)?[..];
        let lock = self.checker.memory.generics.instances.0.lock();
        self.complete_instance(generic, arguments);
        let known = lock.borrow().get(&(generic, arguments.into())).cloned();
        let Instance { symbol, layer, .. } = match known {
            Some(instance) => instance,
            None if self.overflows(arguments, span) => return None,
            None => self.new_instance(generic, arguments),
        };
        self.model.layers.need(self.layer, layer);
        let Some(symbol) = symbol else {
            self.reporter.error(span, "this type is not completely defined yet");
            return None;
        };
        self.note(Finding::Request(Request {
            instance: as_owner(&symbol)?,
            layer: Some(layer)
                .filter(|&it| it != self.checker.memory.generics.declared.layer(generic)),
            user: self.current_instance().unwrap_or(Owner::Unit(self.unit())),
            span,
            position: self.env.position(),
            is_in_body: self.env.routines().next().is_some(),
        }));
        Some(symbol)
    }

    /// The arguments as the instance has them, if the generic takes them.
    pub(super) fn accepted_arguments(
        &mut self,
        generic: u32,
        arguments: &[TypeId],
        span: Span,
    ) -> Option<Vec<TypeId>> {
        if arguments.contains(&TypeId::ERROR) {
            return None;
        }
        let arguments = self.fitted_arguments(generic, arguments, span)?;
        self.meets_constraints(generic, &arguments, span).then_some(arguments)
    }

    /// The heading of a routine's instance, to be ranked among overloads. It is no part of the
    /// program, as its body need not be valid for these arguments.
    pub(super) fn trial_instance(
        &mut self,
        index: u32,
        arguments: &[TypeId],
        span: Span,
    ) -> Option<RoutineId> {
        let arguments = self.attempt(|cx| cx.accepted_arguments(index, arguments, span))??;
        let generic = self.generic(index);
        let Syntax::Routine(header) = generic.syntax() else { return None };
        let bindings = Frame::Names(bind(self.model, &header.type_parameters, &arguments));
        let mut inner = self.instance_context(index, &arguments, self.layer);
        let path = Path { arguments: arguments.into(), ..generic.path.clone() };
        inner.attempt(|cx| cx.within(bindings, |cx| cx.new_routine(header, path)))
    }

    /// Defines an instance that is only forward, if its generic no longer is.
    pub(super) fn complete_instance(&mut self, generic: u32, arguments: &[TypeId]) {
        if self.generic(generic).forward.full.get().is_none() {
            return;
        }
        let _whole = self.checker.memory.generics.instances.0.lock();
        if let Some((_, layer)) = self.forward_instance(generic, arguments) {
            self.make_in(layer, generic, arguments);
        }
    }

    fn forward_instance(&self, generic: u32, arguments: &[TypeId]) -> Option<(TypeId, LayerId)> {
        let lock = self.checker.memory.generics.instances.0.lock();
        match lock.borrow().get(&(generic, arguments.into()))? {
            &Instance { symbol: Some(Symbol::Type(ty)), layer, is_forward: true } => {
                Some((ty, layer))
            }
            _ => None,
        }
    }

    fn new_instance(&mut self, generic: u32, arguments: &[TypeId]) -> Instance {
        let (model, declared) = (self.model, &self.checker.memory.generics.declared);
        let layer = model.layers.open();
        let needed =
            arguments.iter().map(|&it| model.layer_of(it)).chain([declared.layer(generic)]);
        needed.for_each(|needed| model.layers.need(layer, needed));
        self.checker.generics.requests.lock().layers.insert(layer);
        Instance { symbol: Some(self.make_in(layer, generic, arguments)), layer, is_forward: false }
    }

    fn make_in(&mut self, layer: LayerId, generic: u32, arguments: &[TypeId]) -> Symbol {
        let mut inner = self.instance_context(generic, arguments, layer);
        let symbol = inner.make_instance(generic, arguments);
        self.reporter.error_count +=
            if inner.reporter.pass.is_muted() { 0 } else { inner.reporter.error_count };
        symbol
    }

    /// The instance whose declaration or body is being checked.
    pub fn current_instance(&self) -> Option<Owner> {
        instance_around(self.model, self.env.owner()).or(self.declaring.instance)
    }

    pub(super) fn make_prototype(&mut self, generic: u32) -> Symbol {
        let placeholders = self.placeholders(self.generic(generic).syntax().parameters());
        let mut inner = self.instance_context(generic, &placeholders, self.layer);
        if !self.reporter.pass.is_muted() {
            inner.reporter.pass = Pass::PROTOTYPE;
        }
        inner.declaring.generic = Some(generic);
        let prototype = inner.make_instance(generic, &placeholders);
        self.declaring.unimplemented.append(&mut inner.declaring.unimplemented);
        prototype
    }

    fn overflows(&mut self, arguments: &[TypeId], span: Span) -> bool {
        let mut requests = self.checker.generics.requests.lock();
        let is_endless = requests.layers.len() > MAX_INSTANCES
            || self.declaring.pending_instances > MAX_PENDING
            || arguments.iter().any(|&argument| nesting(self.model, argument) > MAX_DEPTH);
        if is_endless && !std::mem::replace(&mut requests.has_overflowed, true) {
            let message = "this generic is specialised with ever larger arguments, without end";
            self.model.diagnostics.push(source::Diagnostic::error(span, message));
        }
        if requests.has_overflowed {
            self.reporter.error_count += 1;
            self.model.layers.retire_afterwards(self.layer);
        }
        requests.has_overflowed
    }

    fn instance_context(&self, generic: u32, arguments: &[TypeId], layer: LayerId) -> Context<'c> {
        let generic = self.generic(generic);
        let mut cx = Context::new(self.checker, layer, generic.env.clone());
        cx.reporter.origin = self.reporter.origin;
        cx.env.visible_count = generic.visible_count.get().copied().unwrap_or(cx.env.visible_count);
        let mut owners = arguments.iter().copied().map(Owner::Type).chain([generic.path.owner]);
        if owners.any(|owner| is_open(self.model, owner)) {
            cx.reporter.pass = Pass::Draft;
        }
        cx.declaring.is_instance = true;
        cx.declaring.pending_instances = self.declaring.pending_instances + 1;
        cx.declaring.enter_section(generic.visibility);
        cx
    }

    fn record_instance(&self, generic: u32, arguments: &[TypeId], symbol: Option<Symbol>) {
        let lock = self.checker.memory.generics.instances.0.lock();
        let is_forward = forward_kind(self.generic(generic).syntax()).is_some();
        let instance = Instance { symbol, layer: self.layer, is_forward };
        lock.borrow_mut().insert((generic, arguments.into()), instance);
    }

    fn make_instance(&mut self, index: u32, arguments: &[TypeId]) -> Symbol {
        let generic = self.generic(index);
        let path = Path { arguments: arguments.into(), ..generic.path.clone() };
        let bindings = bind(self.model, generic.syntax().parameters(), arguments);
        self.env = self.env.with(Frame::Names(bindings.clone()));
        let earlier = self.forward_instance(index, arguments).map(|(ty, _)| ty);
        self.record_instance(index, arguments, earlier.map(Symbol::Type));
        let instance = match generic.syntax() {
            Syntax::Type(declaration) => {
                Symbol::Type(self.make_type(index, declaration, path, bindings, earlier))
            }
            Syntax::Routine(header) => {
                crate::declarations::attributes::check_instance(self, header);
                let routine = self.new_routine(header, path);
                self.note(Finding::Bindings(Owner::Routine(routine), bindings));
                self.await_implementation(routine);
                Symbol::Routine(routine)
            }
        };
        self.record_instance(index, arguments, Some(instance.clone()));
        instance
    }

    fn make_type(
        &mut self,
        generic: u32,
        declaration: &ast::TypeDecl,
        path: Path,
        bindings: Arc<Scope>,
        earlier: Option<TypeId>,
    ) -> TypeId {
        self.switches = declaration.switches;
        self.declaring.in_type_section = true;
        let ty = match &declaration.ty.kind {
            ast::TypeKind::Structure(syntax) => {
                let (kind, arguments) = (self.structure_kind(syntax), path.arguments.clone());
                if kind == StructKind::Helper {
                    self.reporter
                        .certain_error(declaration.name.span, "a helper cannot be generic");
                }
                let ty = earlier.unwrap_or_else(|| self.new_structure(kind, path));
                self.record_instance(generic, &arguments, Some(Symbol::Type(ty)));
                bind_own_name(self.lookup(), &bindings, declaration.name, ty);
                self.note(Finding::Bindings(Owner::Type(ty), bindings));
                self.declaring.instance = Some(Owner::Type(ty));
                self.reporter.instance = self.declaring.instance;
                self.define_structure(ty, syntax, &declaration.ty);
                ty
            }
            &ast::TypeKind::Forward(kind) => {
                self.generic(generic).forward.waiting.lock().push(path.arguments.clone());
                self.new_forward_type(kind, path)
            }
            ast::TypeKind::Procedural(syntax) if syntax.kind == ast::ProceduralKind::Reference => {
                let arguments = path.arguments.clone();
                let ty = crate::closures::new_reference(self, path);
                self.record_instance(generic, &arguments, Some(Symbol::Type(ty)));
                crate::closures::define_reference(self, ty, syntax, declaration.ty.span);
                ty
            }
            // The anonymous types within need an owner that differs from instance to instance.
            _ => {
                let holder = self.new_structure(StructKind::Record, path.clone());
                self.within(Frame::Members(holder), |cx| cx.build_type(&declaration.ty, Some(path)))
            }
        };
        crate::declarations::attributes::attach_to_type(self, declaration, ty);
        // A pointer's target may be declared after the generic.
        self.end_type_section_with(|env| env.visible_count = u32::MAX);
        ty
    }
}

/// Within a generic its bare name means the instance, unless Delphi's overloading by the
/// number of parameters gives it another meaning.
fn bind_own_name(lookup: Lookup, bindings: &Scope, name: ast::Ident, instance: TypeId) {
    let is_taken = lookup.env.module.mode.is_delphi()
        && lookup.find(name.name, |entry| matches!(entry.symbol, Symbol::Type(_))).is_some();
    if !is_taken {
        let entry = Entry::predeclared(name.spelling, Symbol::Type(instance));
        bindings.insert(name.name, Entry { span: name.span, ..entry });
    }
}

//! Making instances: one for each generic and list of arguments, in the whole program.

use std::cell::RefCell;
use std::sync::Arc;

use model::{Entry, Model, Owner, Path, Scope, StructKind, Symbol, TypeId, UnitId};
use parking_lot::ReentrantMutex;
use pascal_syntax::ast;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use super::{Generics, Syntax, arguments_of, enclosing_instance, instance_around, is_open, owners};
use crate::context::Context;
use crate::environment::Frame;

/// How deep the arguments of an instance may nest, and how many instances a program may have.
/// Only a generic that specialises itself without end gets there.
const MAX_DEPTH: usize = 24;
const MAX_INSTANCES: usize = 50_000;

type Key = (u32, Box<[TypeId]>);

/// The lock is held while an instance is made, so no other thread sees half of one.
#[derive(Default)]
pub(super) struct Instances(ReentrantMutex<RefCell<Table>>);

#[derive(Default)]
struct Table {
    /// `None` while a type that cannot mention itself is being made.
    made: FxHashMap<Key, Option<Symbol>>,
    /// The units and instances that mention each instance, with the earliest position of that.
    users: FxHashMap<Owner, FxHashMap<Owner, u32>>,
    /// The units whose own declarations mention each instance.
    homes: FxHashSet<(Owner, UnitId)>,
    has_overflowed: bool,
}

impl Generics {
    /// Whether `ty` is, or stands in, an instance that a declaration of the unit asks for.
    pub fn is_made_by(&self, model: &Model, ty: TypeId, unit: UnitId) -> bool {
        enclosing_instance(model, ty).is_some_and(|instance| {
            self.instances.0.lock().borrow().homes.contains(&(instance, unit))
        })
    }

    /// The units that use the instance that `ty` belongs to, also through other instances, and how
    /// many of its declarations each has made by then.
    pub fn units_using(&self, model: &Model, ty: TypeId) -> FxHashMap<UnitId, u32> {
        let lock = self.instances.0.lock();
        let table = lock.borrow();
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
        if arguments.contains(&TypeId::ERROR) || !self.meets_constraints(generic, arguments, span) {
            return None;
        }
        let lock = self.checker.generics.instances.0.lock();
        let known = lock.borrow().made.get(&(generic, arguments.into())).cloned();
        let instance = match known {
            Some(Some(instance)) => instance,
            Some(None) => {
                self.error(span, "this type is not completely defined yet");
                return None;
            }
            None if self.overflows(&mut lock.borrow_mut(), arguments, span) => return None,
            None => {
                let mut inner = self.instance_context(generic, arguments);
                let instance = inner.make_instance(generic, arguments);
                self.error_count += if inner.is_muted { 0 } else { inner.error_count };
                instance
            }
        };
        let user = self.current_instance().unwrap_or(Owner::Unit(self.unit()));
        self.checker.generics.origins.add_mention(as_owner(&instance)?, user, span);
        if let (Owner::Unit(unit), None) = (user, self.env.routines().next()) {
            lock.borrow_mut().homes.insert((as_owner(&instance)?, unit));
        }
        let (position, mut table) = (self.position(), lock.borrow_mut());
        let users = table.users.entry(as_owner(&instance)?).or_default();
        let earliest = users.entry(user).or_insert(position);
        *earliest = position.min(*earliest);
        Some(instance)
    }

    /// The instance whose declaration or body is being checked.
    pub fn current_instance(&self) -> Option<Owner> {
        instance_around(self.model, self.env.owner()).or(self.declaring.instance)
    }

    /// How many of the unit's declarations come before this place.
    pub fn position(&self) -> u32 {
        self.env.horizon.min(self.model[self.unit()].scope.count())
    }

    pub(super) fn make_prototype(&mut self, generic: u32) -> Symbol {
        let placeholders = self.placeholders(self.generic(generic).syntax.parameters());
        let mut inner = self.instance_context(generic, &placeholders);
        inner.declaring.is_prototype = !self.is_muted;
        inner.declaring.generic = Some(generic);
        let prototype = inner.make_instance(generic, &placeholders);
        self.declaring.unimplemented.append(&mut inner.declaring.unimplemented);
        prototype
    }

    fn overflows(&mut self, table: &mut Table, arguments: &[TypeId], span: Span) -> bool {
        let is_endless = table.made.len() > MAX_INSTANCES
            || arguments.iter().any(|&argument| nesting(self.model, argument) > MAX_DEPTH);
        if is_endless && !table.has_overflowed {
            table.has_overflowed = true;
            let message = "this generic is specialised with ever larger arguments, without end";
            self.model.diagnostics.push(source::Diagnostic::error(span, message));
        }
        self.error_count += usize::from(table.has_overflowed);
        table.has_overflowed
    }

    fn instance_context(&self, generic: u32, arguments: &[TypeId]) -> Context<'c> {
        let generic = self.generic(generic);
        let mut cx = Context::new(self.checker, generic.env.clone());
        cx.env.horizon = generic.horizon.get().copied().unwrap_or(cx.env.horizon);
        cx.is_muted = arguments.iter().any(|&argument| is_open(self.model, Owner::Type(argument)));
        cx.declaring.is_tentative = cx.is_muted;
        cx.declaring.is_instance = true;
        cx.declaring.enter_section(generic.visibility);
        cx
    }

    fn record_instance(&self, generic: u32, arguments: &[TypeId], instance: Option<Symbol>) {
        let lock = self.checker.generics.instances.0.lock();
        lock.borrow_mut().made.insert((generic, arguments.into()), instance);
    }

    fn make_instance(&mut self, index: u32, arguments: &[TypeId]) -> Symbol {
        let generic = self.generic(index);
        let path = Path { arguments: arguments.into(), ..generic.path.clone() };
        let bindings = self.bind(generic.syntax.parameters(), arguments);
        self.env = self.env.with(Frame::Names(bindings.clone()));
        self.record_instance(index, arguments, None);
        let instance = match &generic.syntax {
            Syntax::Type(declaration) => {
                Symbol::Type(self.make_type(index, declaration, path, bindings))
            }
            Syntax::Routine(header) => {
                let routine = self.new_routine(header, path);
                self.checker.generics.bindings.write().insert(Owner::Routine(routine), bindings);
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
    ) -> TypeId {
        self.switches = declaration.switches;
        self.declaring.in_type_section = true;
        let ty = match &declaration.ty.kind {
            ast::TypeKind::Structure(syntax) => {
                let (kind, arguments) = (self.structure_kind(syntax), path.arguments.clone());
                if kind == StructKind::Helper {
                    self.for_certain(|cx| {
                        cx.error(declaration.name.span, "a helper cannot be generic")
                    });
                }
                let ty = self.new_structure(kind, path);
                self.record_instance(generic, &arguments, Some(Symbol::Type(ty)));
                self.bind_own_name(&bindings, declaration.name, ty);
                self.checker.generics.bindings.write().insert(Owner::Type(ty), bindings);
                self.declaring.instance = Some(Owner::Type(ty));
                self.define_structure(ty, syntax, &declaration.ty);
                ty
            }
            // The anonymous types within need an owner that differs from instance to instance.
            _ => {
                let holder = self.new_structure(StructKind::Record, path.clone());
                self.within(Frame::Members(holder), |cx| cx.build_type(&declaration.ty, Some(path)))
            }
        };
        // A pointer's target may be declared after the generic.
        self.end_type_section_with(|env| env.horizon = u32::MAX);
        ty
    }

    /// Within a generic its bare name means the instance, unless Delphi's overloading by the
    /// number of parameters gives it another meaning.
    fn bind_own_name(&self, bindings: &Scope, name: ast::Ident, instance: TypeId) {
        let is_taken = self.mode().is_delphi()
            && self.lookup(name.name, |entry| matches!(entry.symbol, Symbol::Type(_))).is_some();
        if !is_taken {
            bindings.insert(name.name, Entry::predeclared(name.spelling, Symbol::Type(instance)));
        }
    }
}

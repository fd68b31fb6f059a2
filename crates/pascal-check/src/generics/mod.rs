//! Generics. One keeps its syntax tree, and is specialised by checking that again with the
//! parameters bound, in the environment of the declaration.
//!
//! Each is first specialised with placeholders for arguments. The implementations of its methods
//! are matched against this *prototype*, once, and then serve every instance.

mod constants;
mod constraints;
mod deduction;
mod dependence;
mod forwards;
mod inference;
mod instances;
mod origins;
mod templates;

use std::sync::{Arc, OnceLock};

use model::{
    LayerId, Model, Owner, Path, RoutineId, Scope, Symbol, Table, Type, TypeId, TypeKind, UnitId,
};
use parking_lot::{Mutex, RwLock};
use pascal_syntax::ast;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Name;

use crate::Checker;
use crate::context::Context;
use crate::environment::{Environment, Frame};
use crate::modules::BodySource;
use crate::reporting::Pass;
pub use dependence::is_exported;
pub use inference::TO_BE_INFERRED;
pub use instances::Request;
use instances::{Instances, Requests};
use templates::Templates;

/// What outlasts a compilation.
#[derive(Default)]
pub struct Made {
    declared: Table<Generic>,
    /// There is one of each name, so that headers written alike have equal types.
    placeholders: Mutex<FxHashMap<Name, TypeId>>,
    instances: Instances,
    /// Every name that a generic routine has had. The calls of all others need no inference.
    routine_names: RwLock<FxHashSet<Name>>,
}

/// A place alone does not tell an enumeration, as an include file can be read more than once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct EnumerationKey {
    pub unit: UnitId,
    pub items: Vec<source::Span>,
}

/// What the layers in use have found.
#[derive(Default)]
pub struct Generics {
    /// The type parameters of each instance.
    pub bindings: RwLock<FxHashMap<Owner, Arc<Scope>>>,
    /// The enumerations within generics.
    pub enumerations: Mutex<FxHashMap<EnumerationKey, TypeId>>,
    /// The user's, each with its implementation's layer, to be checked once all is declared.
    pub prototype_bodies: Mutex<Vec<(RoutineId, LayerId, Arc<BodySource>)>>,
    requests: Mutex<Requests>,
    pub origins: origins::Origins,
    pub templates: Templates,
}

struct Generic {
    /// Its first declaration.
    syntax: Syntax,
    forward: forwards::Forward,
    env: Environment,
    /// How many of its unit's declarations it sees, its own included.
    visible_count: OnceLock<u32>,
    /// That of its instances, but for the arguments.
    path: Path,
    visibility: model::Visibility,
}

impl Generic {
    fn syntax(&self) -> &Syntax {
        self.forward.full.get().unwrap_or(&self.syntax)
    }
}

#[derive(Clone)]
enum Syntax {
    Type(Arc<ast::TypeDecl>),
    Routine(Arc<ast::RoutineDecl>),
}

impl Syntax {
    fn name(&self) -> ast::Ident {
        match self {
            Syntax::Type(declaration) => declaration.name,
            Syntax::Routine(declaration) => declaration.name,
        }
    }

    fn parameters(&self) -> &[ast::TypeParameter] {
        match self {
            Syntax::Type(declaration) => &declaration.type_parameters,
            Syntax::Routine(declaration) => &declaration.type_parameters,
        }
    }
}

fn path_of(model: &Model, owner: Owner) -> Option<&Path> {
    match owner {
        Owner::Unit(_) => None,
        Owner::Type(ty) => Some(&model[ty].path),
        Owner::Routine(routine) => Some(&model[routine].path),
    }
}

/// `owner` and what it stands in, outwards, up to the unit.
fn owners(model: &Model, owner: Owner) -> impl Iterator<Item = Owner> {
    std::iter::successors(Some(owner), |&owner| Some(path_of(model, owner)?.owner))
}

pub fn arguments_of(model: &Model, owner: Owner) -> &[TypeId] {
    path_of(model, owner).map_or(&[], |path| &path.arguments)
}

/// The instance that `owner` is, or stands in.
pub fn instance_around(model: &Model, owner: Owner) -> Option<Owner> {
    owners(model, owner).find(|&owner| !arguments_of(model, owner).is_empty())
}

/// Whether the type is what a type parameter stands for, somewhere around `owner`.
pub fn is_argument_around(model: &Model, owner: Owner, ty: TypeId) -> bool {
    owners(model, owner).any(|owner| arguments_of(model, owner).contains(&ty))
}

pub fn stands_in(model: &Model, inner: TypeId, outer: TypeId) -> bool {
    owners(model, Owner::Type(inner)).any(|owner| owner == Owner::Type(outer))
}

pub fn enclosing_instance(model: &Model, ty: TypeId) -> Option<Owner> {
    instance_around(model, Owner::Type(ty))
}

/// Whether it is, or is made from, a placeholder. No code comes of such a thing.
pub fn is_open(model: &Model, owner: Owner) -> bool {
    matches!(owner, Owner::Type(ty) if model.is_type_parameter(ty))
        || owners(model, owner)
            .flat_map(|owner| arguments_of(model, owner))
            .any(|&argument| is_open(model, Owner::Type(argument)))
}

impl Made {
    pub fn sweep(&mut self, model: &Model) {
        self.instances.sweep(model);
        self.declared.sweep(&model.layers);
    }

    /// How many type parameters a `Symbol::Generic` has.
    pub fn arity(&self, generic: u32) -> usize {
        self.declared[generic].syntax().parameters().len()
    }

    pub fn is_type(&self, generic: u32) -> bool {
        matches!(self.declared[generic].syntax, Syntax::Type(_))
    }

    /// The generic that the routine of an instance was made from.
    fn generic_around(&self, model: &Model, routine: RoutineId) -> Option<u32> {
        let path = path_of(model, instance_around(model, Owner::Routine(routine))?)?;
        let is_source =
            |it: &Path| (it.owner, it.name, it.serial) == (path.owner, path.name, path.serial);
        let live =
            self.declared.iter().filter(|it| model.layers.is_live(self.declared.layer(it.0)));
        live.filter(|(_, it)| is_source(&it.path)).map(|(index, _)| index).next()
    }
}

impl Checker<'_> {
    /// Finds the errors in generics that may never be specialised.
    pub(crate) fn check_prototype_bodies(&self) {
        let bodies = std::mem::take(&mut *self.generics.prototype_bodies.lock());
        for (prototype, layer, source) in bodies {
            self.check_prototype_body(prototype, layer, &source);
        }
    }

    pub(crate) fn check_prototype_body(
        &self,
        prototype: RoutineId,
        layer: LayerId,
        source: &BodySource,
    ) {
        let mut cx = Context::new(self, layer, self.around_routine(&source.env, prototype));
        cx.reporter.pass = Pass::PROTOTYPE;
        cx.depend_on(&Symbol::Type(self.model[prototype].signature.result));
        cx.declaring.generic = self.memory.generics.generic_around(self.model, prototype);
        cx.check_body(prototype, source.header.as_deref(), &source.body);
        cx.excuse(cx.mentions.variables());
    }

    /// `env`, then the scopes of `ty` and of the types that it is nested in.
    pub(crate) fn inside_type(&self, env: &Environment, ty: TypeId) -> Environment {
        let outer = match self.model[ty].path.owner {
            Owner::Type(outer) => self.inside_type(env, outer),
            _ => env.clone(),
        };
        self.with_bindings(outer.with(Frame::Members(ty)), Owner::Type(ty))
    }

    /// `env`, then the scopes between it and the routine's own.
    pub(crate) fn around_routine(&self, env: &Environment, routine: RoutineId) -> Environment {
        let owner = self.model[routine].owner_type();
        let env = owner.map_or_else(|| env.clone(), |owner| self.inside_type(env, owner));
        self.with_bindings(env, Owner::Routine(routine))
    }

    /// Adds the type parameters of `owner`, if it is an instance. They hide inherited members.
    pub(crate) fn with_bindings(&self, env: Environment, owner: Owner) -> Environment {
        if arguments_of(self.model, owner).is_empty() {
            return env;
        }
        match self.generics.bindings.read().get(&owner) {
            Some(scope) => env.with(Frame::Names(scope.clone())),
            None => env,
        }
    }
}

impl<'c> Context<'c> {
    fn generic(&self, generic: u32) -> &'c Generic {
        &self.checker.memory.generics.declared[generic]
    }

    pub fn declare_generic_type(&mut self, declaration: &Arc<ast::TypeDecl>) {
        if !self.completes_forward(declaration) {
            self.declare_generic(Syntax::Type(declaration.clone()));
        }
    }

    /// Gives the prototype.
    pub fn declare_generic_routine(&mut self, header: &Arc<ast::RoutineDecl>) -> Option<RoutineId> {
        self.checker.memory.generics.routine_names.write().insert(header.name.name);
        match self.declare_generic(Syntax::Routine(header.clone()))? {
            Symbol::Routine(prototype) => Some(prototype),
            _ => None,
        }
    }

    fn declare_generic(&mut self, syntax: Syntax) -> Option<Symbol> {
        let name = syntax.name();
        // Delphi lets a generic type have generic methods.
        let is_method = matches!(syntax, Syntax::Routine(_)) && self.mode().is_delphi();
        if instance_around(self.model, self.env.owner()).is_some() && !is_method {
            let message = match syntax {
                Syntax::Routine(_) if self.env.routines().next().is_none() => {
                    "a generic cannot be declared in another, except a method in `{$mode delphi}`"
                }
                _ => "a generic cannot be declared in another",
            };
            self.reporter.certain_error(name.span, message);
            return None;
        }
        if self.env.routines().next().is_some() && matches!(syntax, Syntax::Routine(_)) {
            self.reporter.error(name.span, "a nested routine cannot be generic");
            return None;
        }
        if self.is_pedantic() {
            self.check_type_parameters(syntax.parameters());
        }
        let serial = self.lookup().with_scope(|scope| scope.count_of(name.name));
        let (path, env) = (Path { serial, ..self.env.path(name) }, self.env.clone());
        let generic = Generic {
            syntax,
            forward: Default::default(),
            env,
            visible_count: OnceLock::new(),
            path,
            visibility: self.declaring.visibility,
        };
        let generic = self.checker.memory.generics.declared.add(self.layer, generic);
        self.enter(name, Symbol::Generic(generic));
        let prototype = self.make_prototype(generic);
        match (forwards::forward_kind(self.generic(generic).syntax()), &prototype) {
            (Some(_), &Symbol::Type(ty)) => self.declaring.forward_types.push((ty, name)),
            _ => _ = self.generic(generic).visible_count.set(self.env.frozen().visible_count),
        }
        Some(prototype)
    }

    pub fn placeholders(&self, parameters: &[ast::TypeParameter]) -> Vec<TypeId> {
        parameters.iter().map(|parameter| self.placeholder(parameter.name.spelling)).collect()
    }

    fn placeholder(&self, spelling: Name) -> TypeId {
        let mut placeholders = self.checker.memory.generics.placeholders.lock();
        *placeholders.entry(self.model.names.fold(spelling)).or_insert_with(|| {
            let path = Path::new(UnitId::SYSTEM, Owner::Unit(UnitId::SYSTEM), Some(spelling), 0);
            self.model.add_type(LayerId::BASE, Type::new(TypeKind::Parameter, path))
        })
    }

    /// The prototype of a generic routine, without making a mention of it.
    pub fn routine_prototype(&self, generic: u32) -> Option<Symbol> {
        let placeholders = self.placeholders(self.generic(generic).syntax().parameters());
        self.checker.memory.generics.instances.find(generic, &placeholders)
    }

    /// The generic's instance for its own parameters.
    pub fn prototype(&mut self, generic: u32) -> Option<Symbol> {
        let syntax = self.generic(generic).syntax();
        self.specialize(generic, &self.placeholders(syntax.parameters()), syntax.name().span)
    }

    /// Only the implementation of a routine that is `forward` repeats its constraints, and it must
    /// repeat those of constants. Gives what is wrong otherwise.
    pub fn constraint_difference(
        &mut self,
        prototype: RoutineId,
        written: &[ast::TypeParameter],
    ) -> Option<&'static str> {
        let is_bare = written.iter().all(|parameter| parameter.constraints.is_empty());
        let generic = (!written.is_empty())
            .then(|| self.checker.memory.generics.generic_around(self.model, prototype))??;
        let Syntax::Routine(header) = self.generic(generic).syntax() else { return None };
        let declared = &header.type_parameters;
        if !header.directives.flags.contains(ast::RoutineFlags::FORWARD) {
            return (!is_bare).then_some("is the only place for constraints");
        }
        let may_be_bare = declared.iter().all(|parameter| parameter.constant_type().is_none());
        let differs =
            !(is_bare && may_be_bare) && self.differing_parameter(declared, written).is_some();
        differs.then_some("has other constraints")
    }

    /// An implementation repeats the names of the type parameters.
    pub fn check_repeated_parameters(&mut self, written: &[ast::TypeParameter], prototype: &Path) {
        let placeholders = self.placeholders(written);
        for ((parameter, found), &declared) in
            written.iter().zip(placeholders).zip(&prototype.arguments)
        {
            if found != declared {
                let message =
                    format!("this parameter is declared as {}", self.model.quoted(declared));
                self.reporter.error(parameter.name.span, message);
            }
        }
    }
}

/// A scope in which each parameter means its argument.
pub fn bind(model: &Model, parameters: &[ast::TypeParameter], arguments: &[TypeId]) -> Arc<Scope> {
    let scope = Scope::default();
    for (parameter, &argument) in parameters.iter().zip(arguments) {
        let name = parameter.name;
        let entry = model::Entry::predeclared(
            name.spelling,
            constants::meaning(model, parameter, argument),
        );
        scope.insert(name.name, model::Entry { span: name.span, ..entry });
    }
    Arc::new(scope)
}

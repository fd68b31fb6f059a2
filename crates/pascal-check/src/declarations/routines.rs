//! Declaring routines, and which overloads may stand together.

use std::sync::{Arc, OnceLock};

use model::{
    Code, Convention, Dispatch, Implementation, Owner, Path, Receiver, Routine, RoutineFlags,
    RoutineId, RoutineKind, Signature, Symbol, TypeId, Visibility,
};
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::{self, Operator};
use source::index::Relation;
use source::{Diagnostic, Name, Span};

use super::directives::{check_directives, flags_of};
use super::implementations::is_definition;
use super::scopes::reserved_member;
use super::signatures::has_same_parameters;
use crate::context::Context;
use crate::lookup::Lookup;

impl Context<'_> {
    /// A routine of a module or of another routine, or the implementation of a method.
    pub(super) fn declare_routine(&mut self, header: &Arc<ast::RoutineDecl>) {
        self.switches = header.switches;
        if !header.owner.is_empty() {
            return self.implement_method(header);
        }
        let earlier = if is_definition(header) { self.earlier_declaration(header) } else { None };
        let routine = earlier.or_else(|| self.introduce_routine(header));
        if let Some(routine) = routine.filter(|_| is_definition(header)) {
            self.implement(routine, header);
        }
    }

    /// Makes a routine from its first declaration, and enters it. Of a generic, gives the prototype.
    pub(super) fn introduce_routine(
        &mut self,
        header: &Arc<ast::RoutineDecl>,
    ) -> Option<RoutineId> {
        if !header.type_parameters.is_empty() {
            let prototype = self.declare_generic_routine(header)?;
            if self.is_pedantic() {
                self.check_overload(prototype, header.name.name, header);
            }
            return Some(prototype);
        }
        let key = routine_key(self.lookup(), header);
        let serial = self.lookup().with_scope(|scope| scope.count_of(key));
        let name = if key == header.name.name { header.name.spelling } else { key };
        let routine =
            self.new_routine(header, Path::new(self.unit(), self.env.owner(), Some(name), serial));
        if serial > 0 && self.is_pedantic() {
            self.check_overload(routine, key, header);
        }
        if key == header.name.name {
            self.enter(header.name, Symbol::Routine(routine));
        } else {
            self.enter_as(key, header.name, Symbol::Routine(routine));
        }
        self.await_implementation(routine);
        Some(routine)
    }

    pub fn new_routine(&mut self, header: &ast::RoutineDecl, path: Path) -> RoutineId {
        self.switches = header.switches;
        self.record_hints(header.name, header.directives.hints);
        let owner = self.env.declaring_type();
        check_directives(
            self.mode(),
            &mut self.reporter,
            header,
            owner.and_then(|owner| self.model.struct_kind(owner)),
        );
        let mut signature = self.signature(&header.signature, true);
        self.apply_convention(&mut signature, &header.directives, header.span);
        if header.kind == ast::RoutineKind::Function && header.signature.result.is_none() {
            signature.result =
                self.reporter.no_type(header.name.span, "a function needs a result type");
        }
        super::uncounted::check_result(self, header, signature.result);
        let message =
            header.directives.message.as_ref().and_then(|it| self.message(it, &signature));
        let mut routine = Routine {
            path,
            span: header.name.span,
            kind: kind_of(header),
            receiver: Receiver::None,
            signature,
            dispatch: Dispatch::Static,
            declared_flags: flags_of(header),
            visibility: self.declaring.visibility,
            message,
            implementation: OnceLock::new(),
        };
        let is_anonymous = header.name.is_missing() && self.body.flow.is_in_statements;
        routine.declared_flags.set(RoutineFlags::ANONYMOUS, is_anonymous);
        if let Some(owner) = owner {
            self.make_method(&mut routine, header, owner);
        }
        if let ast::RoutineKind::Operator(operator) = header.kind {
            routine.declared_flags |= RoutineFlags::OVERLOAD;
            self.check_operator(operator, &routine);
        }
        if self.is_pedantic() {
            self.check_parameter_names(&routine, header);
        }
        if let Dispatch::Override(inherited) = routine.dispatch {
            self.recorder.kinship(routine.span, Relation::Overrides, self.model[inherited].span);
        }
        let routine = self.model.add_routine(self.layer, routine);
        if self.model[routine].signature.varargs
            && !header.directives.flags.contains(ast::RoutineFlags::VARARGS)
        {
            self.declaring.listing_varargs.insert(routine);
        }
        self.remember_link_names(routine, header);
        routine
    }

    /// The routine that holds a block of the module.
    pub fn block_routine(&self, name: &str, span: Span) -> RoutineId {
        let (parameters, result) = (Vec::new(), TypeId::VOID);
        let (flags, aliases) = (RoutineFlags::empty(), Vec::new());
        let name = Some(self.model.names.intern(name));
        self.model.add_routine(
            self.layer,
            Routine {
                path: Path::new(self.unit(), Owner::Unit(self.unit()), name, 0),
                span,
                kind: RoutineKind::Plain,
                receiver: Receiver::None,
                signature: Signature {
                    parameters,
                    result,
                    convention: Convention::Register,
                    varargs: false,
                },
                dispatch: Dispatch::Static,
                declared_flags: flags,
                visibility: Visibility::Private,
                message: None,
                implementation: Implementation { code: Code::Body, flags, aliases }.into(),
            },
        )
    }

    /// A parameter may not take the name of the result, nor in some modes that of a member.
    fn check_parameter_names(&mut self, routine: &Routine, header: &ast::RoutineDecl) {
        let is_strict = !self.has_feature(ModeSwitches::DUPLICATELOCALS);
        let has_result = header.kind == ast::RoutineKind::Function && is_definition(header);
        for &name in header.signature.parameters.iter().flat_map(|group| &group.names) {
            let is_result = has_result && is_strict && name.name == header.name.name;
            let parameter = header.type_parameters.iter().find(|it| it.name.name == name.name);
            let result = header.result_name.filter(|it| it.name == name.name);
            let rival = is_result.then_some(header.name).or(parameter.map(|it| it.name)).or(result);
            let member = || {
                reserved_member(
                    self.lookup(),
                    routine.owner_type().filter(|_| is_strict)?,
                    name.name,
                )
            };
            if let Some(first) = rival.map(|it| it.span).or_else(member) {
                self.reporter.for_certain(|it| it.duplicate(name, first));
            }
        }
    }

    /// Why a routine may not overload an earlier one.
    fn clash(
        &self,
        earlier: RoutineId,
        routine: RoutineId,
        header: &ast::RoutineDecl,
    ) -> Option<&'static str> {
        let (old, new) = (&self.model[earlier], &self.model[routine]);
        let is_conversion = matches!(
            header.kind,
            ast::RoutineKind::Operator(Operator::Implicit | Operator::Explicit)
        );
        let is_awaited = || !self.is_implemented(earlier);
        // The two ways to write C's `...` overload each other.
        let ending = |it: RoutineId| {
            (self.model[it].signature.varargs, self.declaring.listing_varargs.contains(&it))
        };
        let complaint = if has_same_parameters(self.model, &old.signature, &new.signature)
            && ending(earlier) == ending(routine)
            && (old.signature.result == new.signature.result
                || !is_conversion && is_definition(header) && is_awaited())
        {
            "is already declared with these parameters"
        } else if !self.mode().is_fpc()
            && lacks_overload(old, new)
            && (new.owner_type().is_some() || !is_awaited())
        {
            "is declared twice, so each declaration needs `overload`"
        } else {
            return None;
        };
        let mut parameters = old.signature.parameters.iter().chain(&new.signature.parameters);
        parameters.all(|it| it.ty != TypeId::ERROR).then_some(complaint)
    }

    fn check_overload(&mut self, routine: RoutineId, key: Name, header: &ast::RoutineDecl) {
        let model = self.model;
        let new = &model[routine];
        let entries = self.lookup().with_scope(|scope| scope.get(key));
        let rivals = self.routines_among(entries, header.type_parameters.len());
        for earlier in rivals.into_iter().filter(|&it| it != routine) {
            let old = &model[earlier];
            let Some(complaint) = self.clash(earlier, routine, header) else { continue };
            let message = format!("`{}` {complaint}", model.text(header.name.spelling));
            let error = Diagnostic::error(new.span, message);
            return self
                .reporter
                .for_certain(|it| it.report(error.with_label(old.span, "first declared here")));
        }
    }
}

/// One `overload` serves two methods, and two routines that stand in different sections or files.
fn lacks_overload(old: &Routine, new: &Routine) -> bool {
    let are_neighbours = old.span.file == new.span.file && old.visibility == new.visibility;
    match [old, new].map(|it| it.declared_flags.contains(RoutineFlags::OVERLOAD)) {
        [true, true] => false,
        [false, false] => true,
        _ => new.owner_type().is_none() && are_neighbours,
    }
}

pub(super) fn kind_of(header: &ast::RoutineDecl) -> RoutineKind {
    match (header.kind, header.is_class) {
        (ast::RoutineKind::Constructor, false) => RoutineKind::Constructor,
        (ast::RoutineKind::Constructor, true) => RoutineKind::ClassConstructor,
        (ast::RoutineKind::Destructor, false) => RoutineKind::Destructor,
        (ast::RoutineKind::Destructor, true) => RoutineKind::ClassDestructor,
        (ast::RoutineKind::Operator(_), _) => RoutineKind::Operator,
        (ast::RoutineKind::Procedure | ast::RoutineKind::Function, _) => RoutineKind::Plain,
    }
}

/// The name under which it stands in its scope.
pub(super) fn routine_key(lookup: Lookup, header: &ast::RoutineDecl) -> Name {
    let names = &lookup.model.names;
    match header.kind {
        ast::RoutineKind::Operator(operator) => lookup.known.operator(operator),
        ast::RoutineKind::Constructor if header.is_class => names.intern("class constructor"),
        ast::RoutineKind::Destructor if header.is_class => names.intern("class destructor"),
        _ => header.name.name,
    }
}

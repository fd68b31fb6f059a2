//! Matching an implementation to the declaration that promised it.

use std::sync::Arc;

use model::{
    Definer, Entries, External, Owner, RoutineFlags, RoutineId, Signature, StructKind, Symbol,
    TypeId,
};
use pascal_syntax::{ModeSwitches, ast};
use source::{Diagnostic, Remedy};

use super::definitions::{Definition, Origin};
use super::directives::flags_of;
use super::repetition::is_late_convention;
use super::routines::routine_key;
use super::signatures::{has_same_parameters, is_same_signature, is_same_type};
use crate::context::Context;
use crate::editor::selections::{self, Qualifier};
use crate::environment::Frame;
use crate::expressions::are_equal;
use crate::findings::Finding;
use crate::generics::{bind, instance_around, is_open};
use crate::modules::BodySource;

pub(super) fn is_definition(header: &ast::RoutineDecl) -> bool {
    let directives = &header.directives;
    header.body.is_some() || directives.linkage.external.is_some() || directives.intrinsic.is_some()
}

impl Context<'_> {
    /// Notes that a new routine needs an implementation, if it does.
    pub fn await_implementation(&mut self, routine: RoutineId) {
        let model = self.model;
        if model[routine].declared_flags.contains(RoutineFlags::ABSTRACT)
            || matches!(model.owner_kind(routine), Some(StructKind::Interface { .. }))
        {
            return;
        }
        if self.declaring.is_instance && !self.reporter.pass.is_draft() {
            self.note(Finding::InstanceRoutine(routine));
        } else {
            self.declaring.unimplemented.push(routine);
        }
    }

    pub(super) fn is_implemented(&self, routine: RoutineId) -> bool {
        self.declaring.definitions.is_implemented(self.model, routine)
    }

    pub fn require_implementations(&mut self) {
        self.require_forward_types();
        for routine in std::mem::take(&mut self.declaring.unimplemented) {
            if !self.is_implemented(routine) {
                let name = self.model.describe_routine(routine);
                let message = format!("`{name}` is declared, but has no implementation");
                let error = Diagnostic::error(self.model[routine].span, message);
                self.reporter.report(error.with_remedy(Remedy::Implement));
            }
        }
    }

    /// In a unit that is only an interface, the linker finds each routine by its name.
    pub fn leave_to_linker(&mut self) {
        for routine in std::mem::take(&mut self.declaring.unimplemented) {
            let name = self.model.routine_name(routine).to_owned();
            let origin = Origin::External(External {
                name,
                library: None,
                ordinal: None,
                is_weak: false,
                if_newer: None,
            });
            let definition =
                Definition { origin, flags: RoutineFlags::empty(), aliases: Vec::new() };
            self.declaring.definitions.implement(self.model, routine, &definition);
        }
    }

    /// A declaration may give link names that its implementation does not repeat.
    pub(super) fn remember_link_names(&mut self, routine: RoutineId, header: &ast::RoutineDecl) {
        if !is_definition(header) {
            let aliases = self.routine_aliases(routine, header);
            self.declaring
                .promised_aliases
                .extend(aliases.into_iter().map(|alias| (routine, alias)));
        }
    }

    /// A bare `public` gives a routine its plain name only under C's convention.
    fn routine_aliases(&mut self, routine: RoutineId, header: &ast::RoutineDecl) -> Vec<String> {
        let linkage = &header.directives.linkage;
        let is_c = self.model[routine].signature.convention.is_c();
        if linkage.aliases.is_empty() && (!is_c || self.model[routine].owner_type().is_some()) {
            return Vec::new();
        }
        self.aliases(linkage, header.name)
    }

    pub(super) fn implement(&mut self, routine: RoutineId, header: &Arc<ast::RoutineDecl>) {
        let model = self.model;
        let promised = self.declaring.promised_aliases.extract_if(.., |it| it.0 == routine);
        let mut aliases: Vec<String> = promised.map(|(_, alias)| alias).collect();
        aliases.extend(self.routine_aliases(routine, header));
        aliases.sort();
        aliases.dedup();
        self.define_link_names(&aliases, Definer::Routine(routine), header.name.span);
        let definition =
            Definition { origin: self.origin(header), flags: flags_of(header), aliases };
        self.check_definition(routine, header);
        self.recorder.implementation(&self.env, routine, header);
        let is_nested = matches!(self.env.owner(), Owner::Routine(_));
        let is_first = self.declaring.definitions.implement(model, routine, &definition);
        let source = definition.source().cloned();
        if is_nested || instance_around(model, Owner::Routine(routine)).is_none() {
            self.declaring.definitions.bodies.extend(source.map(|source| (routine, source)));
        } else if is_first {
            // Like its other bodies, those of the library's generics are checked only when reached.
            let body = source
                .filter(|_| !model[self.unit()].is_library)
                .map(|it| (routine, self.layer, it));
            self.checker.generics.prototype_bodies.lock().extend(body);
            self.note(Finding::Template(routine, definition));
        }
        if let Some(body) = header.body.as_ref().filter(|_| is_nested) {
            let nested = self.check_body(routine, Some(header), body);
            self.body.nested.push(nested);
        }
    }

    fn origin(&mut self, header: &Arc<ast::RoutineDecl>) -> Origin {
        let directives = &header.directives;
        let is_kept = !self.reporter.pass.is_draft() && matches!(self.env.owner(), Owner::Unit(_));
        match (&directives.linkage.external, directives.intrinsic, &header.body) {
            (Some(external), ..) => Origin::External(self.external(external, header.name)),
            (_, Some(name), _) => Origin::Intrinsic(self.model.text(name).to_owned()),
            (.., Some(body)) if is_kept => {
                let (header, body) = (Some(header.clone()), body.clone());
                Origin::Body(Arc::new(BodySource { header, body, env: self.env.frozen() }))
            }
            _ => Origin::Unkept,
        }
    }

    fn check_definition(&mut self, routine: RoutineId, header: &ast::RoutineDecl) {
        let declared = &self.model[routine];
        let (flags, signature) = (declared.declared_flags | flags_of(header), &declared.signature);
        let takes_any = signature
            .parameters
            .iter()
            .any(|it| Some(&it.ty) == self.checker.memory.array_of_const.get());
        let is_exported =
            declared.visibility == model::Visibility::Public && declared.owner_type().is_none();
        let names_result = header.kind == ast::RoutineKind::Function
            && self.has_feature(ModeSwitches::RESULT)
            && signature
                .parameters
                .iter()
                .any(|it| self.model.text(it.name).eq_ignore_ascii_case("result"));
        let complaint = match header.body {
            None => return,
            _ if flags.contains(RoutineFlags::LOCAL) && is_exported => {
                "a routine of the interface cannot be `local`"
            }
            _ if names_result => "a parameter of a function cannot be called `Result`",
            _ if declared.is_virtual() && flags_of(header).contains(RoutineFlags::INLINE) => {
                "a virtual method cannot be `inline`"
            }
            Some(ref body)
                if flags.contains(RoutineFlags::ASSEMBLER)
                    && matches!(body.block.kind, ast::StmtKind::Block(_)) =>
            {
                "the body of an `assembler` routine starts with `asm`"
            }
            _ if flags.contains(RoutineFlags::NO_STACK_FRAME)
                && !flags.contains(RoutineFlags::ASSEMBLER) =>
            {
                "only an `assembler` routine can be `nostackframe`"
            }
            _ if signature.varargs || (takes_any && signature.convention.is_c()) => {
                "only an external routine can take C's variable arguments"
            }
            _ => return,
        };
        self.reporter.error(header.name.span, complaint);
    }

    /// The declaration in the present scope that this header repeats.
    pub(super) fn earlier_declaration(&mut self, header: &ast::RoutineDecl) -> Option<RoutineId> {
        let entries =
            self.lookup().with_scope(|scope| scope.get(routine_key(self.lookup(), header)));
        let mut awaited = self.routines_among(entries, header.type_parameters.len());
        awaited.retain(|&routine| !self.is_implemented(routine));
        self.matching(&awaited, header)
    }

    /// The routines with `arity` type parameters; of a generic one, its prototype.
    pub(super) fn routines_among(&mut self, entries: Entries, arity: usize) -> Vec<RoutineId> {
        let routine = |entry: model::Entry| match entry.symbol {
            Symbol::Routine(routine) if arity == 0 => Some(routine),
            Symbol::Generic(generic) if self.checker.memory.generics.arity(generic) == arity => {
                match self.prototype(generic)? {
                    Symbol::Routine(prototype) => Some(prototype),
                    _ => None,
                }
            }
            _ => None,
        };
        entries.into_iter().filter_map(routine).collect()
    }

    fn matching(
        &mut self,
        candidates: &[RoutineId],
        header: &ast::RoutineDecl,
    ) -> Option<RoutineId> {
        let (model, &first) = (self.model, candidates.first()?);
        let mut written = match &header.type_parameters[..] {
            [] => self.signature(&header.signature, false),
            parameters => {
                let bindings = bind(model, parameters, &self.placeholders(parameters));
                self.within(Frame::Names(bindings), |cx| cx.signature(&header.signature, false))
            }
        };
        self.apply_convention(&mut written, &header.directives, header.span);
        let is_bare = header.signature.parameters.is_empty()
            && header.signature.result.is_none()
            && !self.has_feature(ModeSwitches::REPEATFORWARD);
        if header.kind == ast::RoutineKind::Constructor {
            let mut declared = candidates.iter().map(|&it| &model[it]);
            let constructor = declared.find(|it| it.kind == model::RoutineKind::Constructor);
            written.result = constructor.unwrap_or(&model[first]).signature.result;
        }
        let find = |test: &dyn Fn(&Signature) -> bool| {
            candidates.iter().copied().find(|&candidate| test(&model[candidate].signature))
        };
        let is_overloaded = model[first].declared_flags.contains(RoutineFlags::OVERLOAD);
        let is_generic = instance_around(model, Owner::Routine(first)).is_some();
        let routine = find(&|declared| is_same_signature(model, declared, &written))
            .or_else(|| (is_bare && (!is_overloaded || candidates.len() == 1)).then_some(first))
            .or_else(|| {
                find(&|declared| {
                    has_same_parameters(model, declared, &written)
                        && (is_same_type(model, declared.result, written.result)
                            || is_generic && are_equal(model, declared.result, written.result))
                })
            })?;
        let results = [model[routine].signature.result, written.result];
        if !is_bare
            && !is_same_type(model, results[0], results[1])
            && results.iter().any(|&it| model.is_type_parameter(it))
        {
            let mistake = format!("the result is declared as {}", model.quoted(results[0]));
            self.reporter.overlook(self.switches, header.name.span, mistake);
        }
        if is_late_convention(model, self.mode(), routine, header, written.convention) {
            return Some(self.adopt_convention(routine, header, written.convention));
        }
        self.check_repetition(routine, header, (!is_bare).then_some(&written));
        Some(routine)
    }

    pub(super) fn implement_method(&mut self, header: &Arc<ast::RoutineDecl>) {
        let Some(owner) = self.implemented_type(header) else { return };
        selections::record(self, Qualifier::Owner(owner), header.name);
        let key = routine_key(self.lookup(), header);
        let entries = self.model.structure(owner).map(|it| it.members.get(key)).unwrap_or_default();
        let candidates = self.routines_among(entries, header.type_parameters.len());
        let inner = self.checker.inside_type(&self.env, owner);
        let outer = std::mem::replace(&mut self.env, inner);
        let routine = self.matching(&candidates, header);
        self.env = outer;
        let (owner, name) = (|| self.model.quoted(owner), self.model.text(header.name.spelling));
        let message = match routine {
            None if header.name.is_missing() => return,
            None if candidates.is_empty() => format!("{} declares no method `{name}`", owner()),
            None => format!("no method `{name}` of {} is declared with this signature", owner()),
            Some(routine) if self.is_implemented(routine) => {
                format!("the method `{name}` is already implemented")
            }
            Some(routine)
                if self.model[routine].declared_flags.contains(RoutineFlags::ABSTRACT) =>
            {
                format!("the method `{name}` is abstract, so it has no implementation")
            }
            Some(routine)
                if self.model[routine]
                    .owner_type()
                    .is_some_and(|it| self.model.is_interface(it)) =>
            {
                format!("the method `{name}` belongs to an interface, so it has no implementation")
            }
            Some(routine) => return self.implement(routine, header),
        };
        let label = |error: Diagnostic, &it: &RoutineId| {
            error.with_label(self.model[it].span, "declared here")
        };
        self.reporter
            .report(candidates.iter().fold(Diagnostic::error(header.name.span, message), label));
        self.declaring.unimplemented.retain(|routine| !candidates.contains(routine));
    }

    /// The type before the method's name; of a generic, its prototype.
    pub fn implemented_type(&mut self, header: &ast::RoutineDecl) -> Option<TypeId> {
        let mut owner: Option<TypeId> = None;
        for segment in &header.owner {
            let members = owner.and_then(|owner| self.model.structure(owner)).map(|it| &it.members);
            let entries = members.unwrap_or(&*self.env.module.scope).get(segment.name.name);
            owner = self
                .owner_among(&entries, segment)
                .filter(|&ty| self.model.structure(ty).is_some());
            if owner.is_none() {
                if !entries.iter().any(|entry| matches!(entry.symbol, Symbol::Type(TypeId::ERROR)))
                {
                    let name = self.model.text(segment.name.spelling);
                    self.reporter.error(
                        segment.name.span,
                        format!("this module declares no type `{name}` with methods"),
                    );
                }
                return None;
            }
        }
        owner
    }

    /// Only Delphi repeats the type parameters of the owner.
    fn owner_among(&mut self, entries: &Entries, segment: &ast::PathSegment) -> Option<TypeId> {
        let arity = segment.type_parameters.len();
        let exact = entries.iter().find(|entry| self.lookup().is_type_entry(entry, arity));
        let entry = exact.or(entries.first().filter(|_| !self.mode().is_delphi()))?;
        self.recorder.name(segment.name, entry.span);
        let symbol = match entry.symbol {
            Symbol::Generic(generic) => self.prototype(generic)?,
            ref symbol => symbol.clone(),
        };
        let Symbol::Type(ty) = symbol else { return None };
        if instance_around(self.model, Owner::Type(ty)).is_some()
            && !is_open(self.model, Owner::Type(ty))
        {
            return None;
        }
        self.check_repeated_parameters(&segment.type_parameters, &self.model[ty].path);
        self.recorder.type_parameters(&segment.type_parameters, Owner::Type(ty));
        Some(ty)
    }
}

//! The order of work: declaring modules, inferring their types, checking them, and handing out
//! the bodies of their routines.

use std::sync::OnceLock;

use model::{
    Body, Code, Dispatch, ExprKind, FieldId, Implementation, Owner, Path, Receiver, Routine,
    RoutineFlags, RoutineId, RoutineKind, Stage, StmtKind, Storage, TypeId, UnitId, VarId,
    Variable, Visibility,
};
use rustc_hash::FxHashMap;
use source::{FileId, Span};

use crate::LAYER;
use crate::checker::{Checker, Context};
use crate::declarations::{ClassId, DefId, Function, Global, TemplateId, Trait};
use crate::expressions::Value;
use crate::loading::{Loader, ModuleId, Role};
use crate::routines::{Frame, Scan};
use crate::runtime::Runtime;
use crate::typing::{Floats, Site, Slot, Ty};

/// Facts only grow, so this is reached only by a very long chain of them.
const PASS_LIMIT: usize = 64;

#[derive(Default)]
pub struct Program<'a> {
    pub runtime: Runtime,
    pub is_mixed: bool,
    /// Whether Pascal code sees any Python class, and so may override its methods.
    pub is_open: bool,
    /// Only then does `raise` note the exception that is being handled.
    pub reads_context: bool,
    /// Whether the user's code may raise StopIteration.
    pub may_stop: bool,
    /// The lengths that NamedTuples have.
    pub named_lengths: Vec<usize>,
    pub floats: Floats,
    pub main_file: Option<FileId>,
    pub main: Option<(ModuleId, RoutineId)>,
    pub constants: FxHashMap<Slot<'a>, Value>,
    pub fields: FxHashMap<(Slot<'a>, TypeId), FieldId>,
    statics: FxHashMap<(Slot<'a>, TypeId), VarId>,
}

impl<'a> Checker<'a> {
    pub fn declare_modules(&mut self, loader: &Loader<'a>) {
        let loaded = loader.loaded.lock();
        self.program.runtime = Runtime::new(self.model, loaded.runtime, loaded.sysutils);
        self.program.is_mixed = loaded.is_mixed;
        self.program.named_lengths =
            loaded.sources.iter().flat_map(|it| crate::typing::named_lengths(it.body)).collect();
        if let Some(root) = self.model.root_class().filter(|_| self.classes.is_empty()) {
            self.pascal_class(root);
        }
        for source in &loaded.sources[self.modules.len()..] {
            let (module, first_template, first_def) =
                (ModuleId(self.modules.len()), self.templates.len(), self.defs.len());
            self.add_module(source.clone());
            if source.role == Role::User {
                self.declare_eagerly(first_template, first_def);
            }
            self.flush_errors();
            if source.role != Role::Builtins {
                self.infer(module);
            }
        }
        self.define_classes();
        self.flush_errors();
    }

    /// The library's classes and functions wait until they are used; the user's do not.
    fn declare_eagerly(&mut self, first_template: usize, first_def: usize) {
        let (templates, defs) = (first_template..self.templates.len(), first_def..self.defs.len());
        for template in templates {
            let unknown = vec![Ty::Unknown; self[TemplateId(template)].parameters.len()];
            if let Ok(class) = self.instantiate_class(TemplateId(template), unknown) {
                self.complete_class(class);
            }
        }
        for def in defs {
            let _ = self.plain_function(DefId(def));
        }
    }

    fn infer(&mut self, module: ModuleId) {
        self.inference.is_running = true;
        for _ in 0..PASS_LIMIT {
            (self.inference.has_changed, self.inference.has_skipped) = (false, false);
            self.check_module(module);
            self.errors.clear();
            self.inference.is_lenient = !self.inference.has_changed && self.inference.has_skipped;
            if !self.inference.has_changed && !self.inference.has_skipped {
                break;
            }
        }
        self.inference.is_running = false;
        self.inference.settled.extend(self.inference.types.keys());
        self.demanded.clear();
    }

    fn check_module(&mut self, module: ModuleId) {
        let body = self.module_body(module);
        self.add_bodies(vec![body]);
        if self.is_library(module) {
            return;
        }
        let functions = (0..self.functions.len()).map(super::FunctionId);
        for function in functions {
            let Function { def, ref context, is_instance, .. } = self[function];
            if !is_instance && self[def].module == module {
                let body = self.function_body(function);
                self.unchecked.remove(&body.routine);
                self.add_bodies(vec![body]);
            // A generic function gets its code, and has its errors, only if it is called.
            } else if is_instance
                && self.inference.is_running
                && !context.bindings.iter().any(|&(_, ty)| self.is_partial(ty))
            {
                self.function_body(function);
            }
        }
    }

    pub fn start_program(&mut self, module: ModuleId) -> (Stage, Option<RoutineId>) {
        let unit = self.modules[module.0].unit;
        let main = self.add_procedure(unit, "$main");
        self.program.main = Some((module, main));
        (Stage { unit, initialize: None, finalize: None }, Some(main))
    }

    pub fn finish(&mut self) {
        self.program.floats = Floats::Plain;
        self.check_program();
        if self.program.floats == Floats::FoundInt && self.errors.is_empty() {
            self.program.floats = Floats::HoldInts;
            let functions = self.functions.iter().enumerate();
            self.unchecked
                .extend(functions.map(|(index, it)| (it.routine, super::FunctionId(index))));
            self.check_program();
        }
        self.define_classes();
        self.flush_errors();
    }

    fn check_program(&mut self) {
        let modules = (0..self.modules.len()).map(ModuleId);
        let modules: Vec<_> =
            modules.filter(|it| self.modules[it.0].source.role != Role::Builtins).collect();
        modules.iter().for_each(|&module| self.check_module(module));
        if let Some((module, main)) = self.program.main {
            self.main_body(module, main);
        }
        while let Some(routine) = self.demanded.pop_front() {
            self.check_pending(routine);
        }
    }

    fn check_pending(&mut self, routine: RoutineId) {
        if let Some(function) = self.unchecked.remove(&routine) {
            let body = self.function_body(function);
            self.add_bodies(vec![body]);
        }
    }

    fn define_classes(&mut self) {
        let mut next = 0;
        while next < self.classes.len() {
            self.define_class(ClassId(next));
            next += 1;
        }
    }

    pub fn take_body(&mut self, routine: RoutineId) -> Option<Body> {
        self.check_pending(routine);
        self.define_classes();
        self.flush_errors();
        self.bodies.remove(&routine).filter(|_| !self.model.diagnostics.has_errors())
    }

    /// The library function that the unit `NilPython` imports under this name.
    pub fn exported_routine(&mut self, name: &str) -> Option<RoutineId> {
        let Global::Functions(defs) = self.builtins.get(name)? else { return None };
        let def = Some(defs[0]).filter(|&def| self[def].has(Trait::Export))?;
        self.plain_function(def).ok().map(|function| self[function].routine)
    }

    fn module_body(&mut self, module: ModuleId) -> Body {
        let (run, statements) = (self.modules[module.0].run, self.modules[module.0].source.body);
        let scan = Scan::of_module(statements, self.is_library(module));
        self.procedure_body(module, run, scan, |this| {
            this.frame_mut().is_module = true;
            let started = this.static_variable(Slot::Global(module, "$started"), Ty::Bool);
            this.when(started.expr.clone(), |this| this.emit(StmtKind::Exit));
            this.assign(&started, this.boolean(true));
            this.mask_float_traps();
            for statement in statements {
                this.statements(std::slice::from_ref(statement));
                this.note_bound_globals(statement);
            }
        })
    }

    fn main_body(&mut self, module: ModuleId, main: RoutineId) {
        let run = self.modules[module.0].run;
        let body = self.procedure_body(module, main, Scan::default(), |this| {
            let program =
                this.function_value(&[], Ty::None, Vec::new(), Scan::default(), |this, _, _| {
                    Ok(this.call_procedure(run))
                });
            if let Ok(call) = program.and_then(|program| this.call_library("_main", vec![program]))
            {
                this.discard(call);
            }
        });
        self.add_bodies(vec![body]);
    }

    fn procedure_body(
        &mut self,
        module: ModuleId,
        routine: RoutineId,
        scan: Scan<'a>,
        check: impl FnOnce(&mut Self),
    ) -> Body {
        self.at = self.model[routine].span;
        self.within(Context { sees_locals: true, ..Context::of(module) }, |this| {
            this.frames.push(Frame::new(
                this.model.empty_body(routine),
                Site(this.at, None),
                scan,
                Ty::None,
            ));
            check(this);
            this.pop_frame().0
        })
    }

    pub fn add_procedure(&mut self, unit: UnitId, name: &str) -> RoutineId {
        let (flags, aliases) = (RoutineFlags::empty(), Vec::new());
        let signature = self.model_signature(std::iter::empty(), Ty::None);
        self.model.add_routine(
            LAYER,
            Routine {
                path: Path::new(unit, Owner::Unit(unit), Some(self.model.names.intern(name)), 0),
                span: self.model[unit].span,
                kind: RoutineKind::Plain,
                receiver: Receiver::None,
                signature,
                dispatch: Dispatch::Static,
                declared_flags: flags,
                visibility: Visibility::Private,
                message: None,
                implementation: Implementation { code: Code::Body, flags, aliases }.into(),
            },
        )
    }

    /// The storage of a module's variable, a class's attribute or a parameter's default value.
    pub fn static_variable(&mut self, slot: Slot<'a>, ty: Ty) -> Value {
        let stored = self.stored(ty);
        let variable = self.program.statics.get(&(slot, stored)).copied().unwrap_or_else(|| {
            let variable = self.model.add_variable(
                LAYER,
                Variable {
                    path: self.static_path(slot),
                    span: Span::NONE,
                    ty: stored,
                    storage: Storage::Static,
                    initial: OnceLock::new(),
                    aliases: Vec::new(),
                },
            );
            self.program.statics.insert((slot, stored), variable);
            variable
        });
        self.node(ExprKind::Variable(variable), ty)
    }

    fn static_path(&self, slot: Slot<'a>) -> Path {
        let name = Some(self.model.names.intern(slot.name()));
        let in_unit = |unit, serial| Path::new(unit, Owner::Unit(unit), name, serial);
        match slot {
            Slot::Global(module, _) => in_unit(self.modules[module.0].unit, 0),
            Slot::Local(Site(place, _), _) => {
                let module = self.modules.iter().find(|module| module.source.file == place.file);
                in_unit(module.unwrap_or(self.module()).unit, place.start + 1)
            }
            Slot::Field(class, _) | Slot::Static(class, _) => {
                let ty = self[class].ty;
                Path::new(self.model[ty].path.unit, Owner::Type(ty), name, 0)
            }
        }
    }
}

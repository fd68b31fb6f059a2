//! The order of work: declaring modules, inferring their types, checking them, and handing out
//! the bodies of their routines.

use model::{Body, ExprKind, RoutineId, Stage, StmtKind};
use source::FileId;

use crate::Summary;
use crate::builder::Floats;
use crate::checker::Checker;
use crate::context::Context;
use crate::loading::{Loader, ModuleId, Source};
use crate::reader::Reader;
use crate::runtime::Native;
use crate::scan::Scan;
use crate::tables::{Function, Site, Slot, add_procedure};
use crate::types::{Ty, Value};

/// Facts only grow, so this is reached only by a very long chain of them.
const PASS_LIMIT: usize = 64;

impl<'a> Checker<'a> {
    /// Declares the modules that are new since the last call, and infers their types.
    pub fn declare_modules(&mut self, loader: &Loader<'a>, main_file: Option<FileId>) {
        let loaded = loader.loaded.lock();
        self.program.main_file = self.program.main_file.or(main_file);
        self.program.is_mixed = loaded.is_mixed;
        if loaded.is_flawed {
            self.errors.mute();
        }
        self.code.runtime = loaded.runtime.clone();
        self.code.layout.note_named_tuples(&loaded.sources);
        let new = &loaded.sources[self.modules.count()..];
        let (builtins, others) = new.split_at(new.partition_point(|it| it.id.is_builtins()));
        if !builtins.is_empty() {
            self.declarer().declare_builtins(builtins);
        }
        others.iter().for_each(|source| self.declare_module(source));
        self.declarer().define_classes();
        self.errors.flush();
    }

    fn declare_module(&mut self, source: &Source<'a>) {
        self.declarer().add_module(source.clone());
        if !source.id.is_library() {
            self.declarer().declare_eagerly(source.id);
        }
        self.errors.flush();
        self.infer(source.id);
    }

    pub fn summary(&self) -> Summary {
        Summary {
            units: self.modules.iter().map(|module| module.unit).collect(),
            is_mixed: self.program.is_mixed,
            overflow_handler: Some(self.code.runtime.routine(Native::FailOverflow)),
        }
    }

    pub fn main(&self) -> Option<RoutineId> {
        self.program.main.map(|(_, routine)| routine)
    }

    fn infer(&mut self, module: ModuleId) {
        for _ in 0..PASS_LIMIT {
            self.inference.start_pass();
            self.check_module(module);
            self.errors.truncate(0);
            if !self.inference.end_pass() {
                break;
            }
        }
        self.inference.finish();
        self.bodies.truncate_demands(0);
    }

    fn check_module(&mut self, module: ModuleId) {
        let body = self.module_body(module);
        self.bodies.add(body);
        if module.is_library() {
            return;
        }
        for function in self.functions.ids() {
            let Function { def, ref context, is_instance, .. } = self.functions[function];
            if !is_instance && self.defs[def].module == module {
                let body = self.function_body(function);
                self.bodies.take_unchecked(body.routine);
                self.bodies.add(body);
            // A generic function gets its code, and has its errors, only if it is called.
            } else if is_instance
                && self.inference.is_running()
                && !context.bindings.iter().any(|&(_, ty)| self.types.is_partial(ty))
            {
                self.function_body(function);
            }
        }
    }

    pub fn start_program(&mut self, module: ModuleId) -> (Stage, Option<RoutineId>) {
        let unit = self.modules[module].unit;
        let main = add_procedure(self.model, unit, "$main");
        self.program.main = Some((module, main));
        (Stage { unit, initialize: None, finalize: None }, Some(main))
    }

    pub fn finish(&mut self) {
        self.code.floats = Floats::Plain;
        self.check_program();
        if self.code.floats == Floats::FoundInt && self.errors.count() == 0 {
            self.code.floats = Floats::HoldInts;
            for function in self.functions.ids() {
                self.bodies.declare(self.functions[function].routine, function);
            }
            self.check_program();
        }
        self.declarer().define_classes();
        self.errors.flush();
    }

    fn check_program(&mut self) {
        let modules = self.modules.iter().map(|module| module.source.id);
        let modules: Vec<_> = modules.filter(|it| !it.is_builtins()).collect();
        modules.iter().for_each(|&module| self.check_module(module));
        if let Some((module, main)) = self.program.main {
            self.main_body(module, main);
        }
        while let Some(routine) = self.bodies.next_demanded() {
            self.check_pending(routine);
        }
    }

    fn check_pending(&mut self, routine: RoutineId) {
        if let Some(function) = self.bodies.take_unchecked(routine) {
            let body = self.function_body(function);
            self.bodies.add(body);
        }
    }

    pub fn take_body(&mut self, routine: RoutineId) -> Option<Body> {
        self.check_pending(routine);
        if let Some(types) = self.code.layout.conversion(routine) {
            let module = self.modules.iter().map(|it| it.source.id).find(|it| !it.is_library())?;
            let body = self.procedure_body(module, routine, Scan::default(), |this| {
                _ = this.check_conversion(types)
            });
            self.bodies.add(body);
        }
        self.declarer().define_classes();
        self.errors.flush();
        self.bodies.extend(self.code.layout.take_bodies());
        self.bodies.take(routine).filter(|_| !self.model.diagnostics.has_errors())
    }

    fn module_body(&mut self, module: ModuleId) -> Body {
        let (run, statements) = (self.modules[module].run, self.modules[module].source.body);
        let scan = Scan::of_module(statements, module.is_library());
        self.procedure_body(module, run, scan, |this| {
            this.code.frame_mut().is_module = true;
            let started = this.static_variable(Slot::Global(module, "$started"), Ty::Bool);
            this.when(started.expr.clone(), |this| this.code.emit(StmtKind::Exit));
            this.code.assign(&started, this.code.boolean(true));
            this.mask_float_traps();
            for statement in statements {
                this.statements(std::slice::from_ref(statement));
                this.note_bound_globals(statement);
            }
        })
    }

    fn main_body(&mut self, module: ModuleId, main: RoutineId) {
        let run = self.modules[module].run;
        let body = self.procedure_body(module, main, Scan::default(), |this| {
            let program =
                this.function_value(&[], Ty::None, Vec::new(), Scan::default(), |this, _, _| {
                    Ok(this.code.call_procedure(run))
                });
            if let Ok(call) = program.and_then(|program| this.call_library("_main", vec![program]))
            {
                this.code.discard(call);
            }
        });
        self.bodies.add(body);
    }

    fn procedure_body(
        &mut self,
        module: ModuleId,
        routine: RoutineId,
        scan: Scan<'a>,
        check: impl FnOnce(&mut Self),
    ) -> Body {
        self.code.move_to(self.model[routine].span);
        self.within(Context { sees_locals: true, ..Context::of(module) }, |this| {
            this.code.open_frame(
                this.model.empty_body(routine),
                Site(this.code.at(), None),
                scan,
                Ty::None,
            );
            check(this);
            this.code.close_frame(Vec::new()).0
        })
    }

    /// The storage of a module's variable, a class's attribute or a parameter's default value.
    pub(super) fn static_variable(&mut self, slot: Slot<'a>, ty: Ty) -> Value {
        let variable = self.places.variable(&self.modules, slot, self.code.layout.stored(ty));
        self.code.node(ExprKind::Variable(variable), ty)
    }
}

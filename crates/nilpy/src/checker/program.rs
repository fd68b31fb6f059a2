//! The order of work: declaring modules, inferring their types, checking them, and handing out
//! the bodies of their routines.

use model::{Body, ExprKind, RoutineId, Stage, StmtKind, TypeId};
use source::FileId;

use crate::Summary;
use crate::builder::Floats;
use crate::checker::Checker;
use crate::context::{Context, Strictness};
use crate::loading::{Loader, ModuleId, Source};
use crate::reader::Reader;
use crate::runtime::Native;
use crate::scan::Scan;
use crate::tables::{Function, Site, Slot, add_procedure};
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// Declares the modules that are new since the last call, and infers their types.
    pub fn declare_modules(&mut self, loader: &Loader<'a>, main_file: Option<FileId>) {
        let loaded = loader.loaded.lock();
        self.program.main_file = self.program.main_file.or(main_file);
        self.program.is_mixed = loaded.is_mixed;
        self.program.is_exported = loaded.is_exported;
        self.program.is_open |= loaded.is_exported;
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
        self.infer(&others.iter().map(|source| source.id).collect::<Vec<_>>());
        self.declarer().define_classes();
        self.errors.flush();
    }

    fn declare_module(&mut self, source: &Source<'a>) {
        self.declarer().add_module(source.clone());
        if !source.id.is_library() {
            self.declarer().declare_eagerly(source.id);
        }
        self.errors.flush();
    }

    pub fn summary(&self) -> Summary {
        Summary {
            units: self.modules.iter().map(|module| module.unit).collect(),
            is_mixed: self.program.is_mixed,
        }
    }

    pub fn main(&self) -> Option<RoutineId> {
        self.program.main.map(|(_, routine)| routine)
    }

    /// Any other function gets its code, and has its errors, only if it is called.
    fn check_module(&mut self, module: ModuleId) {
        let body = self.module_body(module);
        self.bodies.add(body);
        for function in self.functions.ids().filter(|_| !module.is_bundled()) {
            let Function { def, routine, .. } = self.functions[function];
            let is_generic =
                self.defs[def].class.is_some_and(|it| !self.types[it].arguments.is_empty());
            if self.functions[function].is_plain() && self.defs[def].module == module && !is_generic
            {
                self.check_pending(routine);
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
        while self.bodies.demand_count() > 0 {
            while let Some(routine) = self.bodies.next_demanded() {
                self.check_pending(routine);
            }
            self.demand_virtual_methods();
        }
    }

    /// They may yet find an int in a float, or call a function that has had no passes.
    fn demand_virtual_methods(&mut self) {
        self.declarer().define_classes();
        for function in self.functions.ids() {
            let Function { def, routine, .. } = self.functions[function];
            let is_real = self.defs[def].class.is_some_and(|it| {
                !self.types.is_partial(Ty::Object(it)) && self.classes[it].is_made
            });
            if is_real && self.model[routine].is_virtual() && self.bodies.is_unchecked(routine) {
                self.bodies.demand(routine);
            }
        }
    }

    fn check_pending(&mut self, routine: RoutineId) {
        if let Some(function) = self.bodies.take_unchecked(routine) {
            self.infer_result(function);
            let body = self.function_body(function);
            self.inference.forget_reads(0);
            self.bodies.add(body);
        }
    }

    /// The routine that the unit `NilPython` imports under this name.
    pub fn linked_routine(&mut self, name: &str) -> Option<RoutineId> {
        if name != "_python_globals" {
            return self.declarer().exported_routine(name);
        }
        let (model, unit) = (self.model, self.modules.iter().next()?.unit);
        Some(
            *self
                .program
                .globals_visitor
                .get_or_insert_with(|| add_procedure(model, unit, "$globals")),
        )
    }

    /// Shows the collector of large ints each global that can hold one.
    fn visit_globals(&mut self) {
        for variable in self.places.used().to_vec() {
            let ty = self.model[variable].ty;
            if [TypeId::I64, TypeId::DOUBLE].contains(&ty) || self.model.is_record(ty) {
                let start = self.code.place_of(variable).wrap(TypeId::POINTER, ExprKind::AddressOf);
                let size = self.code.integer(self.model.size_of(ty) as i64);
                let call = self.code.call_native(
                    Native::KeepIntegersIn,
                    vec![Value::new(start, Ty::Unknown), size],
                );
                self.code.discard(call);
            }
        }
    }

    pub fn take_body(&mut self, routine: RoutineId) -> Option<Body> {
        self.check_pending(routine);
        if Some(routine) == self.program.globals_visitor {
            return Some(self.procedure_body(
                ModuleId::FIRST,
                routine,
                Scan::default(),
                Self::visit_globals,
            ));
        }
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

    pub(super) fn module_body(&mut self, module: ModuleId) -> Body {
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
        let strictness = if module.is_bundled() { Strictness::Raises } else { Strictness::Refuses };
        self.within(Context { sees_locals: true, strictness, ..Context::of(module) }, |this| {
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
        if !self.inference.is_running() {
            self.places.note_used(variable);
        }
        self.inference.note_read(slot);
        self.code.node(ExprKind::Variable(variable), ty)
    }
}

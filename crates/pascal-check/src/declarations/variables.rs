//! Variables of units, routines and classes, and `absolute` names for them.

use std::sync::{Arc, OnceLock};

use model::{
    Constant, Conversion, Definer, Expr, ExprKind, External, Model, Owner, Path, Stmt, Storage,
    Symbol, TypeId, VarId, Variable, Visibility,
};
use pascal_syntax::ast::{self, VarKind};

use crate::context::Context;
use crate::expressions::{fixed_base, is_bit_field, variable_node};
use crate::findings::Finding;
use crate::operand::Operand;

impl Context<'_> {
    pub(super) fn declare_variables(&mut self, declaration: &ast::VarDecl) {
        self.switches = declaration.switches;
        let ty = self.defining(&declaration.names, |cx| match declaration.kind {
            VarKind::Plain => cx.stored_type(&declaration.ty),
            // A class variable lies outside its record, so it may have that type.
            VarKind::Class | VarKind::Thread => cx.value_type(&declaration.ty),
        });
        if self.declaring.visibility == Visibility::Published && self.is_pedantic() {
            self.check_published_field(ty, declaration.ty.span);
        }
        let ty = super::uncounted::stored_type(self, declaration, ty);
        let is_single = declaration.initial.is_some() || declaration.absolute.is_some();
        if let (true, Some(second)) = (is_single, declaration.names.get(1)) {
            self.reporter.error(
                second.span,
                "only one variable at a time can be given a value or an address",
            );
        }
        for &name in &declaration.names {
            self.record_hints(name, declaration.hints);
            if let Some(target) = &declaration.absolute {
                self.declare_absolute(name, ty, target);
                continue;
            }
            let storage = self.storage(declaration, name);
            let least = self.switches.least_aligns;
            let least = if matches!(storage, Storage::Local) { least.local } else { least.global };
            let variable = self.declare_variable(name, ty, storage, &declaration.linkage);
            align_variable(self.model, variable, least);
            if let Some(initial) = &declaration.initial {
                self.initialize_variable(variable, initial);
            } else if self.is_private_global(variable) {
                self.note(Finding::Global(variable, self.switches));
            }
        }
    }

    /// Whether only this module's routines can reach it, and its uses are watched for warnings.
    fn is_private_global(&self, variable: VarId) -> bool {
        let declared = &self.model[variable];
        matches!((&declared.storage, declared.path.owner), (Storage::Static, Owner::Unit(_)))
            && declared.aliases.is_empty()
            && self.declaring.visibility != Visibility::Public
            && self.reporter.wants_warnings()
    }

    fn storage(&mut self, declaration: &ast::VarDecl, name: ast::Ident) -> Storage {
        match (&declaration.linkage.external, declaration.kind, self.env.owner()) {
            (Some(external), VarKind::Thread, _)
                if external.library.is_some() && self.model.target.is_windows() =>
            {
                self.reporter.error(name.span, "a threadvar cannot be taken from a DLL");
                Storage::ThreadLocal
            }
            (Some(external), ..) => Storage::External(self.external(external, name).into()),
            (None, VarKind::Thread, _) => Storage::ThreadLocal,
            (None, _, Owner::Routine(_)) => Storage::Local,
            (None, ..) => Storage::Static,
        }
    }

    pub(super) fn declare_variable(
        &mut self,
        name: ast::Ident,
        ty: TypeId,
        storage: Storage,
        linkage: &ast::Linkage,
    ) -> VarId {
        let (aliases, is_local) = (self.aliases(linkage, name), matches!(storage, Storage::Local));
        let (path, span, initial) = (self.env.path(name), name.span, OnceLock::new());
        let variable = self
            .model
            .add_variable(self.layer, Variable { path, span, ty, storage, initial, aliases });
        self.define_link_names(&self.model[variable].aliases, Definer::Variable(variable), span);
        if is_local {
            self.body.locals.push(variable);
            self.note_switches(span);
            self.prepare_local_files(variable);
        }
        self.enter(name, Symbol::Variable(variable));
        variable
    }

    fn initialize_variable(&mut self, variable: VarId, syntax: &ast::Expr) {
        let declared = &self.model[variable];
        let value = self.initializer(syntax, declared.ty);
        match declared.storage {
            Storage::Local => {
                let value = self.stored_value(value, declared);
                self.body
                    .prologue
                    .push(Stmt::assign(variable_node(self.model, variable, declared.span), value));
            }
            Storage::ThreadLocal | Storage::External(_) => {
                self.reporter.error(
                    syntax.span,
                    "a thread variable or an external one cannot be given a value",
                );
            }
            _ => drop(declared.initial.set(value.into())),
        }
    }

    /// A structured first value lies in static data, and is copied at each call.
    fn stored_value(&self, value: Expr, local: &Variable) -> Expr {
        if !matches!(value.kind, ExprKind::ArrayOf(_) | ExprKind::RecordOf(_)) {
            return value;
        }
        let span = value.span;
        let holder = self.model.add_variable(
            self.layer,
            Variable {
                path: Path { serial: 1, ..local.path.clone() },
                span,
                ty: local.ty,
                storage: Storage::ReadOnly,
                initial: Box::new(value).into(),
                aliases: Vec::new(),
            },
        );
        variable_node(self.model, holder, span)
    }

    fn declare_absolute(&mut self, name: ast::Ident, ty: TypeId, syntax: &ast::Expr) {
        let target = match self.operand(syntax) {
            Operand::Routines(routines) => self.place_from(Operand::Routines(routines)),
            operand => self.settle(operand),
        };
        let place = match target.as_constant() {
            _ if target.is_error() || ty == TypeId::ERROR => Expr::error(name.span),
            Some(Constant::Integer(address)) => {
                Expr::integer(*address, self.model.pointer_to(ty), name.span)
                    .wrap(ty, ExprKind::Deref)
            }
            Some(Constant::Bytes(symbol)) => {
                let symbol = String::from_utf8_lossy(symbol).into_owned();
                let storage = Storage::External(Box::new(External {
                    ordinal: None,
                    name: symbol,
                    library: None,
                    is_weak: false,
                    if_newer: None,
                }));
                self.declare_variable(name, ty, storage, &ast::Linkage::default());
                return;
            }
            _ if is_fixed_place(self.model, &target) && !is_bit_field(self.model, &target) => {
                target.converted(Conversion::Reinterpret, ty)
            }
            _ => self
                .reporter
                .invalid(syntax.span, "`absolute` needs a variable, or a fixed part of one"),
        };
        self.enter(name, Symbol::Value(Arc::new(place)));
    }
}

pub(super) fn align_variable(model: &Model, variable: VarId, least: u8) {
    if least > 1 {
        model.raise_alignment(variable, least.into());
    }
}

/// Whether the place is reached without following a pointer.
fn is_fixed_place(model: &Model, place: &Expr) -> bool {
    match &fixed_base(model, place).kind {
        ExprKind::Variable(_) => true,
        ExprKind::Deref(address) => address.as_constant().is_some(),
        ExprKind::Convert(Conversion::Reinterpret, base) => is_fixed_place(model, base),
        ExprKind::Index { base, index, .. } => {
            let is_short = model.string(base.ty).is_some_and(|kind| kind.is_short());
            is_short && index.as_constant().is_some() && is_fixed_place(model, base)
        }
        _ => false,
    }
}

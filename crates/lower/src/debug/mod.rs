//! What a debugger is told: source positions, variables and their types.

use std::path::PathBuf;
use std::sync::Arc;

use ir::{DebugField, DebugType, DebugVariable, Definition, Encoding, Item, ValueKind};
use model::{Body, Model, Ordinal, OrdinalKind, Path, StringKind, TypeId, TypeKind, VarId};
use rustc_hash::FxHashSet;
use source::Span;

use crate::representation::is_open_array;
use crate::usage::declared;
use crate::variables::Cell;
use crate::{Demand, Emitter, Lowerer};

impl Lowerer<'_, '_> {
    /// Notes the source of what is lowered next.
    pub fn locate(&mut self, span: Span) {
        if span.is_none() {
            return;
        }
        self.span = span;
        if self.emitter.options.debug_info {
            let (line, column) = self.model.sources.line_column(span);
            self.ir.set_position(&self.source_path(span), line, column);
        }
    }

    fn source_path(&self, span: Span) -> String {
        let path = self.emitter.working_folder.join(self.model.sources.path(span.file));
        path.components().collect::<PathBuf>().to_string_lossy().into_owned()
    }

    pub fn describe_routine(&mut self, body: &Body) {
        let model = self.model;
        self.span = if body.end.is_none() { model[body.routine].span } else { body.end };
        if is_described(self.emitter, &model[body.routine].path) && !self.span.is_none() {
            let first = body.statements.first().map(|statement| statement.span);
            let start = first.filter(|span| !span.is_none()).unwrap_or(self.span);
            let file = self.source_path(start);
            let name = model.describe_path(&model[body.routine].path);
            self.ir.describe(name, &*file, model.sources.line_column(start).0);
            // A breakpoint on the routine lands after the code that has no line.
            self.ir.clear_position();
        }
    }

    pub fn describe_variables(&mut self, body: &Body) {
        if !is_described(self.emitter, &self.model[body.routine].path) {
            return;
        }
        let parameters = body.receiver.iter().len() + body.parameters.len();
        for (index, variable) in declared(body).enumerate() {
            self.describe_local(variable, (index < parameters).then_some(index as u32 + 1));
        }
        let model = self.model;
        let mut names: FxHashSet<_> = declared(body).map(|it| model[it].path.name).collect();
        for level in (0..self.family.enclosing.len()).rev() {
            let mut shared: Vec<_> =
                self.family.enclosing[level].exported.keys().copied().collect();
            shared.retain(|&variable| names.insert(model[variable].path.name));
            shared.sort_by_cached_key(|&variable| model.variable_symbol(variable));
            shared.into_iter().for_each(|variable| self.describe_local(variable, None));
        }
    }

    /// A variable that has no slot to itself is shown through one that holds its address.
    fn describe_local(&mut self, variable: VarId, parameter: Option<u32>) {
        let Some(mut description) = describe_variable(self.emitter, variable) else { return };
        let address = self.variable(variable).address;
        let has_own_slot =
            self.scope.homes.get(&variable).is_some_and(|it| matches!(it.cell, Cell::At(_)))
                && matches!(self.ir.kind_of(address), ValueKind::Slot(_));
        let slot = if has_own_slot { address } else { self.ir.slot(2 * self.word, self.word) };
        if !has_own_slot {
            self.ir.store(slot, address, self.word);
            description.indirect = !is_open_array(self.model, self.model[variable].ty);
        }
        if let DebugType::Slice(_) = description.ty {
            let high = self.bound(variable).unwrap_or_else(|| self.ir.size(0));
            let cell = self.ir.offset(slot, self.word as i64);
            self.ir.store(cell, high, self.word);
        }
        self.ir.describe_variable(slot, DebugVariable { parameter, ..description });
    }
}

/// Only the user's code is described, so the library's cached objects serve with `-g` too.
pub(crate) fn is_described(emitter: &Emitter, path: &Path) -> bool {
    emitter.options.debug_info && !emitter.model[path.unit].is_library
}

/// `None` for the compiler's temporaries.
pub(crate) fn describe_variable(emitter: &mut Emitter, variable: VarId) -> Option<DebugVariable> {
    let (model, variable) = (emitter.model, &emitter.model[variable]);
    let name = model.text(variable.path.name?).into();
    let line = if variable.span.is_none() { 0 } else { model.sources.line_column(variable.span).0 };
    Some(DebugVariable {
        name,
        ty: describe_outermost(emitter, variable.ty),
        line,
        parameter: None,
        indirect: false,
    })
}

fn type_name(model: &Model, ty: TypeId) -> Arc<str> {
    model[ty].path.name.map_or("", |name| model.text(name)).into()
}

fn pointer_to(ty: DebugType) -> DebugType {
    DebugType::Pointer(Some(Arc::new(ty)))
}

fn describe_type(emitter: &mut Emitter, ty: TypeId) -> DebugType {
    let model = emitter.model;
    let (name, size) = (type_name(model, ty), model.size_of(ty));
    let named = |emitter: &mut Emitter| DebugType::Named(emitter.demand(Demand::DebugType(ty)));
    match model.kind(ty) {
        TypeKind::Ordinal(ordinal) => describe_ordinal(model, name, *ordinal),
        TypeKind::Real(kind) if kind.is_stored_as_integer() => {
            DebugType::Scalar { name, size, encoding: Encoding::Signed }
        }
        TypeKind::Real(_) => DebugType::Scalar { name, size, encoding: Encoding::Float },
        TypeKind::String(StringKind::Ansi(_)) => pointer_to(describe_type(emitter, TypeId::CHAR)),
        TypeKind::String(kind) if kind.is_wide() => {
            pointer_to(describe_type(emitter, TypeId::WIDE_CHAR))
        }
        TypeKind::String(_) => describe_short_string(emitter, size),
        TypeKind::Array(array) if array.element_bits.is_none() => {
            describe_array(emitter, array.element, array.low, array.count())
        }
        TypeKind::Pointer(_) | TypeKind::DynArray(_) => named(emitter),
        TypeKind::OpenArray { element, .. } => {
            DebugType::Slice(Arc::new(describe_type(emitter, *element)))
        }
        TypeKind::Variant { .. } => {
            describe_type(emitter, model.system_type("TVarData").unwrap_or(TypeId::VOID))
        }
        TypeKind::Struct(_) if model.is_record(ty) => named(emitter),
        TypeKind::Struct(_) if model.is_class(ty) => pointer_to(named(emitter)),
        TypeKind::Set(set) if set.element != TypeId::VOID => {
            let element = Arc::new(describe_type(emitter, set.element));
            let high = model.ordinal(set.element).map_or(0, |range| range.high as u64);
            DebugType::Set { element, low: set.base.into(), high, size }
        }
        _ if size == model.target.pointer_size => DebugType::Pointer(None),
        _ => describe_array(emitter, TypeId::U8, 0, size),
    }
}

/// gdb prints a record with these two fields as text.
fn describe_short_string(emitter: &mut Emitter, size: u64) -> DebugType {
    let field = |name: &str, offset, ty| DebugField { name: name.into(), offset, bits: None, ty };
    let length = field("length", 0, describe_type(emitter, TypeId::U8));
    let characters = field("st", 1, describe_array(emitter, TypeId::CHAR, 1, size - 1));
    DebugType::Record { name: "ShortString".into(), size, fields: [length, characters].into() }
}

/// For a variable, or a field of a class. gdb fails on a dynamic array that is inside the element
/// of another array, so everywhere else one is shown as a pointer to its first element.
fn describe_outermost(emitter: &mut Emitter, ty: TypeId) -> DebugType {
    match *emitter.model.kind(ty) {
        TypeKind::DynArray(element) => {
            DebugType::DynamicArray(Arc::new(describe_type(emitter, element)))
        }
        _ => describe_type(emitter, ty),
    }
}

fn describe_array(emitter: &mut Emitter, element: TypeId, low: i128, count: u64) -> DebugType {
    let size = count.saturating_mul(emitter.model.size_of(element));
    DebugType::Array {
        element: Arc::new(describe_type(emitter, element)),
        low: low as i64,
        count,
        size,
    }
}

fn describe_ordinal(model: &Model, name: Arc<str>, ordinal: Ordinal) -> DebugType {
    let size = ordinal.size.into();
    let encoding = match ordinal.kind {
        OrdinalKind::Enum(enumeration) => {
            let members = model[enumeration].members.get().into_iter().flatten();
            let members =
                members.map(|&(name, value)| (model.text(name).into(), value as i64)).collect();
            return DebugType::Enumeration { name, size, members };
        }
        OrdinalKind::Boolean | OrdinalKind::CBoolean => Encoding::Boolean,
        OrdinalKind::Char | OrdinalKind::WideChar => Encoding::Character,
        OrdinalKind::Integer if ordinal.is_signed() => Encoding::Signed,
        OrdinalKind::Integer => Encoding::Unsigned,
    };
    DebugType::Scalar { name, size, encoding }
}

/// The types through which a type can refer to itself are items of their own.
pub(crate) fn define_type(emitter: &mut Emitter, ty: TypeId) {
    let model = emitter.model;
    let description = match model.pointee(ty).or(model.element(ty)) {
        Some(TypeId::VOID) => DebugType::Pointer(None),
        Some(target) => pointer_to(describe_type(emitter, target)),
        None => {
            let definitions = model.lineage(ty).filter_map(|structure| structure.definition.get());
            let mut fields: Vec<_> =
                definitions.flat_map(|definition| definition.fields.flatten()).collect();
            fields.sort_by_key(|&field| model.field_position(field).offset);
            let describe_field =
                if model.is_class(ty) { describe_outermost } else { describe_type };
            let describe = |field: model::FieldId| DebugField {
                name: model.text(model[field].name).into(),
                offset: model.field_position(field).offset,
                bits: model.field_position(field).bits,
                ty: describe_field(emitter, model[field].ty),
            };
            let fields = fields.into_iter().map(describe).collect();
            DebugType::Record { name: type_name(model, ty), size: model.layout(ty).size, fields }
        }
    };
    let (symbol, unit) =
        (Demand::DebugType(ty).symbol(model), emitter.unit_name(model[ty].path.unit));
    emitter.define(Item::new(symbol, unit, Definition::DebugType(description)));
}

//! Initialises, copies and finalises managed values.
//!
//! Strings, dynamic arrays, interfaces and variants each have their routines in the runtime. A
//! record or array gets routines of its own, generated on demand, that visit just its managed
//! parts and call its management operators.

use std::borrow::Cow;

use ir::{Inlining, Item, Type, Value};
use model::{Helper, Management, Model, StructKind, TypeId, TypeKind};

use crate::places::Place;
use crate::{Demand, Emitter, Lifetime, Lowerer, Table};

/// The kinds of reference-counted pointer.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Counted {
    String,
    DynArray,
    Interface,
    /// An instance of a counted class, or of any other, which is then only borrowed.
    Object,
}

/// The runtime's routines for one of those kinds.
struct Helpers {
    retain: Helper,
    release: Helper,
    clear: Helper,
    assign: Helper,
}

impl Counted {
    pub fn of(model: &Model, ty: TypeId) -> Option<Counted> {
        match model.kind(ty) {
            TypeKind::String(kind) if !kind.is_short() => Some(Counted::String),
            TypeKind::DynArray(_) => Some(Counted::DynArray),
            TypeKind::Struct(structure)
                if structure.kind == StructKind::Interface { counted: true } =>
            {
                Some(Counted::Interface)
            }
            TypeKind::Struct(_) if model.is_counted_reference(ty) => Some(Counted::Object),
            _ => None,
        }
    }

    fn helpers(self, model: &Model, ty: TypeId) -> Helpers {
        let [retain, release, clear, assign] = match self {
            Counted::String => [
                Helper::StringRetain,
                Helper::StringRelease,
                Helper::StringClear,
                Helper::StringAssign,
            ],
            Counted::DynArray => [
                Helper::DynArrayRetain,
                Helper::DynArrayRelease,
                Helper::DynArrayClear,
                Helper::DynArrayAssign,
            ],
            Counted::Interface => [
                Helper::InterfaceRetain,
                Helper::InterfaceRelease,
                Helper::InterfaceClear,
                Helper::InterfaceAssign,
            ],
            Counted::Object if always_counts(model, ty) => [
                Helper::InstanceRetain,
                Helper::InstanceRelease,
                Helper::InstanceClear,
                Helper::InstanceAssign,
            ],
            Counted::Object => [
                Helper::CountedRetain,
                Helper::CountedRelease,
                Helper::CountedClear,
                Helper::CountedAssign,
            ],
        };
        Helpers { retain, release, clear, assign }
    }
}

/// Whether a reference can hold only instances of counted classes, and so need not test them.
fn always_counts(model: &Model, ty: TypeId) -> bool {
    model.is_counted_class(model.borrowed(ty))
}

/// A name that types have in common if they are finalised alike.
pub(crate) fn shape(model: &Model, ty: TypeId) -> Cow<'static, str> {
    match Counted::of(model, ty) {
        Some(Counted::String) => "string".into(),
        Some(Counted::Interface) => "interface".into(),
        Some(Counted::Object) if always_counts(model, ty) => "instance".into(),
        Some(Counted::Object) => "object".into(),
        _ => model.type_symbol(ty).into(),
    }
}

fn management(model: &Model, ty: TypeId) -> Management {
    model.definition(ty).map(|definition| definition.management).unwrap_or_default()
}

/// The managed fields of a record or an instance, with their offsets. A class's own come before its
/// ancestors', and an object's after them.
fn managed_fields(model: &Model, ty: TypeId) -> Vec<(u64, TypeId)> {
    let mut definitions: Vec<_> = model.lineage(ty).filter_map(|it| it.definition.get()).collect();
    if model.is_record(ty) {
        definitions.reverse();
    }
    let fields = definitions.into_iter().flat_map(|definition| definition.fields.flatten());
    let fields = fields.map(|field| (model.field_position(field).offset, model[field].ty));
    fields.filter(|field| model.is_managed(field.1)).collect()
}

/// Whether the program's own code runs for a value of the type, or for a part of one.
pub(crate) fn has_operators(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::Array(array) => has_operators(model, array.element),
        TypeKind::Struct(_) if model.is_record(ty) => {
            management(model, ty) != Management::default()
                || managed_fields(model, ty).iter().any(|field| has_operators(model, field.1))
        }
        _ => false,
    }
}

/// Whether a value may keep an instance of a counted class alive.
pub(crate) fn holds_objects(model: &Model, ty: TypeId) -> bool {
    model.is_counted_reference(ty)
        || model.is_record(ty)
            && managed_fields(model, ty).iter().any(|it| holds_objects(model, it.1))
}

/// Whether the type is a counted interface, or a dynamic array of them.
pub(crate) fn holds_interfaces(model: &Model, ty: TypeId) -> bool {
    let element = model.element(ty).unwrap_or(ty);
    Counted::of(model, element) == Some(Counted::Interface)
}

pub(crate) fn define(emitter: &mut Emitter, step: Lifetime, ty: TypeId) {
    let count = if step == Lifetime::Assign { 2 } else { 1 };
    let function = Lowerer::synthesize(emitter, count, |lowerer| {
        lowerer.ir.attributes().inlining = Inlining::Hint;
        let address = lowerer.ir.parameter(0);
        match step {
            Lifetime::Assign => lowerer.assign_parts(ty, address, lowerer.ir.parameter(1)),
            Lifetime::FinalizeFields => lowerer.manage_fields(Lifetime::Finalize, ty, address),
            _ => lowerer.manage_parts(step, ty, address),
        }
    });
    let (model, symbol) = (emitter.model, Demand::Lifetime(step, ty).symbol(emitter.model));
    emitter.define(Item::function(symbol, emitter.unit_name(model[ty].path.unit), function));
}

impl Lowerer<'_, '_> {
    /// What the runtime needs to know to manage a value of the type.
    pub fn layout_info(&mut self, ty: TypeId) -> Value {
        self.table(Table::InitInfo(ty))
    }

    /// Initialises, finalises or retains the variable at `address`, of any type.
    pub fn manage(&mut self, step: Lifetime, ty: TypeId, address: Value) {
        if self.is_composite(ty) {
            self.call_lifetime(step, ty, &[address]);
        } else if self.model.is_managed(ty) {
            self.manage_parts(step, ty, address);
        }
    }

    /// Finalises a variable that will not be read again.
    pub fn discard(&mut self, ty: TypeId, address: Value) {
        match Counted::of(self.model, ty) {
            Some(counted) => {
                let value = self.load_pointer(address, 0);
                self.release(counted, ty, value);
            }
            None => self.manage(Lifetime::Finalize, ty, address),
        }
    }

    pub fn manage_each(&mut self, step: Lifetime, element: TypeId, first: Value, count: Value) {
        if self.model.is_managed(element) {
            self.count_up(count, |this, index| {
                let address = this.ir.element(first, index, this.model.size_of(element));
                this.manage(step, element, address);
            });
        }
    }

    pub fn assign_managed(&mut self, ty: TypeId, target: Value, source: Value) {
        match self.is_composite(ty) {
            true => self.call_lifetime(Lifetime::Assign, ty, &[target, source]),
            false => self.assign_parts(ty, target, source),
        }
    }

    pub fn release(&mut self, counted: Counted, ty: TypeId, value: Value) {
        self.counted_helper(counted.helpers(self.model, ty).release, counted, ty, &[value]);
    }

    /// Retains `value`, stores it, and then releases what the target held.
    pub fn store_counted(&mut self, counted: Counted, ty: TypeId, target: Value, value: Value) {
        self.counted_helper(counted.helpers(self.model, ty).assign, counted, ty, &[target, value]);
    }

    /// Whatever may free a dynamic array also takes its type's description.
    fn counted_helper(
        &mut self,
        helper: Helper,
        counted: Counted,
        ty: TypeId,
        arguments: &[Value],
    ) {
        let info = (counted == Counted::DynArray).then(|| self.layout_info(ty));
        let arguments: smallvec::SmallVec<[Value; 3]> =
            arguments.iter().copied().chain(info).collect();
        self.helper(helper, &arguments);
    }

    fn is_composite(&self, ty: TypeId) -> bool {
        (self.model.is_record(ty) || self.model.array(ty).is_some()) && self.model.is_managed(ty)
    }

    fn call_lifetime(&mut self, step: Lifetime, ty: TypeId, arguments: &[Value]) {
        let symbol = self.emitter.demand(Demand::Lifetime(step, self.model.original(ty)));
        let (code, types) = (self.ir.symbol(symbol), [Type::Ptr; 2]);
        self.ir.call(code, ir::Signature::new(&types[..arguments.len()], &[]), arguments);
    }

    fn manage_parts(&mut self, step: Lifetime, ty: TypeId, address: Value) {
        match (Counted::of(self.model, ty), self.model.kind(ty), step) {
            (Some(_), _, Lifetime::Initialize) => {
                let nil = self.ir.null();
                self.ir.store(address, nil, self.word);
            }
            (Some(counted), _, Lifetime::Retain) => {
                let value = self.load_pointer(address, 0);
                self.helper(counted.helpers(self.model, ty).retain, &[value]);
            }
            (Some(counted), ..) => {
                self.counted_helper(counted.helpers(self.model, ty).clear, counted, ty, &[address])
            }
            (_, TypeKind::Variant { .. }, Lifetime::Initialize) => {
                self.helper(Helper::VariantInit, &[address])
            }
            (_, TypeKind::Variant { .. }, Lifetime::Retain) => {
                self.helper(Helper::VariantAddRef, &[address])
            }
            (_, TypeKind::Variant { .. }, _) => self.helper(Helper::VariantClear, &[address]),
            (_, TypeKind::Array(array), _) => {
                let count = self.ir.size(array.count() as i64);
                self.manage_each(step, array.element, address, count);
            }
            _ if self.model.is_record(ty) => self.manage_record(step, ty, address),
            _ => {}
        }
    }

    /// An operator always sees live fields.
    fn manage_record(&mut self, step: Lifetime, ty: TypeId, address: Value) {
        let operators = management(self.model, ty);
        let (before, after) = match step {
            Lifetime::Initialize => (None, operators.initialize),
            Lifetime::Retain => (None, operators.add_ref),
            _ => (operators.finalize, None),
        };
        if let Some(operator) = before {
            self.call_plain(operator, &[address]);
        }
        self.manage_fields(step, ty, address);
        if let Some(operator) = after {
            self.call_plain(operator, &[address]);
        }
    }

    fn manage_fields(&mut self, step: Lifetime, ty: TypeId, address: Value) {
        for (offset, field) in managed_fields(self.model, ty) {
            let address = self.ir.offset(address, offset as i64);
            self.manage(step, field, address);
        }
    }

    fn assign_parts(&mut self, ty: TypeId, target: Value, source: Value) {
        if let Some(counted) = Counted::of(self.model, ty) {
            let value = self.load_pointer(source, 0);
            self.store_counted(counted, ty, target, value);
        } else if self.model.is_variant(ty) {
            self.helper(Helper::VariantCopy, &[target, source]);
        } else if let Some(array) = self.model.array(ty) {
            let (count, stride) =
                (self.ir.size(array.count() as i64), self.model.size_of(array.element));
            self.count_up(count, |this, index| {
                let [to, from] = [target, source].map(|base| this.ir.element(base, index, stride));
                this.assign_managed(array.element, to, from);
            });
        } else if let Some(operator) = management(self.model, ty).copy {
            self.call_plain(operator, &[source, target]);
        } else {
            self.assign_fields(
                ty,
                [target, source].map(|base| Place::new(base, 1, ir::Alias::Any)),
            );
        }
    }

    /// The plain bytes go first: assigning a managed field may free the memory of the source.
    fn assign_fields(&mut self, ty: TypeId, records: [Place; 2]) {
        let mut fields = managed_fields(self.model, ty);
        fields.sort_by_key(|field| field.0);
        let mut start = 0;
        for &(end, field) in fields.iter().chain([&(self.model.size_of(ty), TypeId::VOID)]) {
            if start < end {
                let [to, from] = records.map(|record| self.place_at(record, start));
                self.copy_bytes(to, from, end - start);
            }
            start = end + self.model.size_of(field);
        }
        for (offset, field) in fields {
            let [to, from] = records.map(|record| self.place_at(record, offset).address);
            self.assign_managed(field, to, from);
        }
    }
}

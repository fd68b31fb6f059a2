//! The type information that drives lifetimes at run time.
//!
//! That of a record, an object or a class is fpc's table of managed fields. System walks only one
//! that was made at run time. For the others it finds generated routines, through [`shortcuts`].

use ir::{Builder, Item, Signature, Symbol, Type};
use model::{FieldId, Management, Model, RoutineId, StructKind, TypeId, TypeKind};

use super::type_info::Extent;
use super::writer::{Address, Writer, anonymous};
use super::{Table, interfaces, type_info};
use crate::coder::Coder;
use crate::{Demand, Emitter, Lifetime};

/// System's `ShortcutMark`.
const SHORTCUT_MARK: i64 = 0x3A5C7;

/// The fields of `TValueRoutines` after the first, which prepares zeroed memory.
const STEPS: [Lifetime; 4] =
    [Lifetime::Initialize, Lifetime::Finalize, Lifetime::Retain, Lifetime::Assign];

/// `tkHelper`, which no variable has, stands for a counted reference.
const COUNTED_KIND: u8 = 26;

/// What stands for a type in another's lifetime information.
pub(super) fn info(out: &mut Writer, ty: TypeId) -> Address {
    match out.model.kind(ty) {
        TypeKind::Array(_) | TypeKind::DynArray(_) => out.table(Table::InitInfo(ty)),
        _ if out.model.is_counted_reference(ty) => out.table(Table::InitInfo(ty)),
        _ if out.model.is_record(ty) => field_table(out, ty),
        _ => out.table(Table::TypeInfo(ty)),
    }
}

/// For a VMT. It lists only the class's own fields.
pub(super) fn instance_info(out: &mut Writer, class: TypeId) -> Option<Address> {
    managed_fields(out.model, class).next()?;
    Some(field_table(out, class))
}

/// The words before a table of managed fields. TypInfo looks for this table's data at the next word
/// after the name, and for all other type data at the next multiple of eight. The padding makes
/// those one place.
fn leading_words(model: &Model, ty: TypeId) -> usize {
    let word = model.target.pointer_size as usize;
    let header = (2 + type_info::name(model, ty).len().min(u8::MAX.into())).div_ceil(word);
    header.next_multiple_of(model.target.int64_align as usize / word) - header
}

fn field_table(out: &mut Writer, ty: TypeId) -> Address {
    let offset = leading_words(out.model, ty) as i64 * out.model.target.pointer_size as i64;
    Address { offset, ..out.table(Table::InitInfo(ty)) }
}

/// A word that holds `target`, as fpc links tables, and after it what only System reads. The second
/// word names `owner`, the one table for which the rest holds: not a copy, nor one made by hand.
pub(super) fn shortcuts(
    emitter: &mut Emitter,
    target: Option<Address>,
    owner: Address,
    write_rest: impl FnOnce(&mut Writer),
) -> Address {
    let mut out = Writer::padded(emitter);
    out.optional(target).pointer(Address { offset: owner.offset + SHORTCUT_MARK, ..owner });
    write_rest(&mut out);
    let mut data = out.into_data();
    data.align = 2 * emitter.model.target.pointer_size;
    anonymous(emitter, data).into()
}

pub(super) fn write(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    match *model.kind(ty) {
        TypeKind::Array(_) => {
            let element = type_info::write_array_shape(out, ty, Extent::Lifetime);
            let element = info(out, element);
            type_info::write_dimensions(out.indirect(Some(element)), ty);
        }
        TypeKind::DynArray(element) => {
            let managed = model.is_managed(element).then(|| info(out, element));
            type_info::write_header(out, ty, Extent::Lifetime).word(model.size_of(element));
            out.indirect(managed.clone()).int(4, type_info::variant_type(model, element));
            out.indirect(managed).short_string("");
        }
        _ if model.is_counted_reference(ty) => _ = out.byte(COUNTED_KIND).short_string(""),
        _ if model.is_record(ty) || model.is_class(ty) => {
            (0..leading_words(model, ty)).for_each(|_| _ = out.null());
            write_managed_fields(out, ty);
        }
        _ => type_info::write(out, ty),
    }
}

/// System's `TValueRoutines`.
fn write_value_routines(out: &mut Writer, ty: TypeId) {
    let prepare = runs_initializer(out.model, ty).then_some(Lifetime::Initialize);
    for step in [prepare].into_iter().chain(STEPS.map(Some)) {
        let code = step.map(|step| out.emitter.demand(Demand::Lifetime(step, ty)));
        out.optional(code);
    }
}

/// `Prepare` and `Finalize` of System's `TClassFacts`. A class that adds no work shares its parent's.
pub(super) fn write_instance_routines(out: &mut Writer, class: TypeId) {
    let model = out.model;
    let lineage = || model.lineage(class).map(|each| each.ty);
    let finalizer = lineage().find(|&it| managed_fields(model, it).next().is_some());
    let prepare = prepare_instance(out.emitter, class);
    let finalize =
        finalizer.map(|it| out.emitter.demand(Demand::Lifetime(Lifetime::FinalizeFields, it)));
    out.optional(prepare).optional(finalize);
}

fn write_managed_fields(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    let parent =
        model.parent(ty).filter(|&parent| model.is_record(parent) && model.is_managed(parent));
    let own = managed_fields(model, ty).map(|id| (model[id].ty, model.field_position(id).offset));
    let fields: Vec<_> = parent.map(|parent| (parent, 0)).into_iter().chain(own).collect();
    let operators = operator_table(out.emitter, ty);
    type_info::write_header(out, ty, Extent::Lifetime).null().int(4, model.size_of(ty));
    let initializers = model.is_class(ty).then(|| initializer_table(out.emitter, ty)).flatten();
    out.optional(initializers).optional(operators).int(4, fields.len());
    for (index, (field, offset)) in fields.into_iter().enumerate() {
        let info = Some(info(out, field));
        if index == 0 && !model.is_class(ty) {
            let owner = field_table(out, ty);
            let cell = shortcuts(out.emitter, info, owner, |rest| write_value_routines(rest, ty));
            out.pointer(cell);
        } else {
            out.indirect(info);
        }
        out.word(offset);
    }
}

/// A `TRecOpOffsetTable`, for those who read it: System calls a generated routine instead.
fn initializer_table(emitter: &mut Emitter, class: TypeId) -> Option<Address> {
    let mut entries = initializers(emitter.model, class, 0);
    entries.sort_by_key(|&(_, offset)| offset);
    (!entries.is_empty()).then(|| {
        let mut out = Writer::padded_if_required(emitter);
        out.int(4, entries.len());
        for (operator, offset) in entries {
            let code = out.emitter.routine(operator);
            out.pointer(code).word(offset);
        }
        out.finish()
    })
}

/// The Initialize operators of a structure at `start` and of the records in it, inner ones first.
fn initializers(model: &Model, ty: TypeId, start: u64) -> Vec<(RoutineId, u64)> {
    let fields = model.lineage(ty).flat_map(|each| managed_fields(model, each.ty));
    let inner = fields.filter(|&field| model.is_record(model[field].ty)).flat_map(|field| {
        initializers(model, model[field].ty, start + model.field_position(field).offset)
    });
    let own = model.definition(ty).and_then(|it| it.management.initialize);
    inner.chain(own.map(|operator| (operator, start))).collect()
}

fn operator_table(emitter: &mut Emitter, ty: TypeId) -> Option<Address> {
    let management = emitter
        .model
        .definition(ty)
        .map(|it| it.management)
        .filter(|&it| it != Management::default())?;
    let Management { initialize, finalize, add_ref, copy, .. } = management;
    let mut operators =
        [initialize, finalize, add_ref, copy].map(|it| it.map(|it| emitter.routine(it)));
    if management.follows_delphi {
        operators[2] = Some(emitter.demand(Demand::Lifetime(Lifetime::Retain, ty)));
        operators[3] = Some(copy_operator(emitter, ty));
    }
    let mut out = Writer::padded(emitter);
    operators.into_iter().for_each(|code| _ = out.optional(code));
    Some(out.finish())
}

/// Assignment, with the source first.
fn copy_operator(emitter: &mut Emitter, ty: TypeId) -> Symbol {
    let function = Coder::synthesize(emitter, 2, |out| {
        crate::coder::lifetimes::assign(out, ty, out.ir.parameter(1), out.ir.parameter(0));
    });
    let symbol = Symbol::from(format!("{}$copy", emitter.model.type_symbol(ty)));
    let unit = emitter.unit_name(emitter.model[ty].path.unit);
    emitter.define(Item::function(&symbol, unit, function).private());
    symbol
}

/// Without the inherited ones.
fn managed_fields(model: &Model, ty: TypeId) -> impl Iterator<Item = FieldId> {
    let fields = model.definition(ty).into_iter().flat_map(|it| it.fields.flatten());
    fields.filter(|&field| model.is_managed(model[field].ty))
}

/// Whether some part of a value has the management operator that `pick` selects.
pub(super) fn has_operator(model: &Model, ty: TypeId, pick: fn(&Management) -> bool) -> bool {
    match model.kind(ty) {
        TypeKind::Array(array) => has_operator(model, array.element, pick),
        TypeKind::Struct(it) if matches!(it.kind, StructKind::Record | StructKind::Object) => {
            model.lineage(ty).any(|each| {
                each.definition.get().is_some_and(|definition| pick(&definition.management))
                    || managed_fields(model, each.ty)
                        .any(|field| has_operator(model, model[field].ty, pick))
            })
        }
        _ => false,
    }
}

/// Whether zeros are not yet a value of the type.
pub(crate) fn runs_initializer(model: &Model, ty: TypeId) -> bool {
    has_operator(model, ty, |management| management.initialize.is_some())
}

/// A routine that stores an instance's interface tables and runs its fields' Initialize operators.
fn prepare_instance(emitter: &mut Emitter, class: TypeId) -> Option<Symbol> {
    let model = emitter.model;
    let adds_work = |&class: &TypeId| {
        managed_fields(model, class).any(|field| runs_initializer(model, model[field].ty))
            || interfaces::own_words(model, class).next().is_some()
    };
    let class = model.lineage(class).map(|each| each.ty).find(adds_work)?;
    let mut lineage: Vec<TypeId> = model.lineage(class).map(|each| each.ty).collect();
    lineage.reverse();
    let words: Vec<_> = lineage.iter().flat_map(|&it| interfaces::own_words(model, it)).collect();
    let fields = lineage.iter().flat_map(|&each| managed_fields(model, each));
    let fields: Vec<_> = fields.filter(|&field| runs_initializer(model, model[field].ty)).collect();

    let signature = Signature::new(&[Type::Ptr], &[]);
    let mut builder = Builder::new(signature.clone(), model.target.pointer_size);
    let instance = builder.parameter(0);
    for (offset, table) in words {
        let table = builder.symbol(emitter.demand(Demand::Table(table)));
        let word = builder.offset(instance, offset as i64);
        builder.store(word, table, model.layout(class).align.min(model.target.pointer_size));
    }
    for field in fields {
        let initialize = emitter.demand(Demand::Lifetime(Lifetime::Initialize, model[field].ty));
        let initialize = builder.symbol(initialize);
        let field = builder.offset(instance, model.field_position(field).offset as i64);
        builder.call(initialize, signature.clone(), &[field]);
    }
    builder.ret(&[]);
    let symbol = Symbol::from(format!("{}$prepare", model.type_symbol(class)));
    let unit = emitter.unit_name(model[class].path.unit);
    emitter.define(Item::function(&symbol, unit, builder.finish()).private());
    Some(symbol)
}

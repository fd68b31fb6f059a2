//! What a class has for the interfaces that it implements.
//!
//! An interface value is the address of a word in the instance, which points to a table of
//! thunks. Each moves Self back to the instance's start and calls the method, through the VMT if
//! it is virtual, so a descendant's override needs no table of its own. A second table lists the
//! interfaces for `GetInterface`.

use ir::{Builder, Item, Symbol, Type};
use model::{Model, PropertyId, RoutineId, StructKind, TypeId, Via};

use super::writer::{Address, Writer};
use super::{Table, properties};
use crate::abi::Abi;
use crate::{Demand, Emitter};

/// System's `TInterfaceEntryType`.
#[derive(Clone, Copy)]
enum EntryType {
    Standard,
    VirtualMethodResult,
    StaticMethodResult,
    FieldValue,
    VirtualMethodClass,
    StaticMethodClass,
    FieldValueClass,
}

/// For each word that the class itself adds to an instance: its offset and its table.
pub(super) fn own_words(model: &Model, class: TypeId) -> impl Iterator<Item = (u64, Table)> {
    let offsets = model.layout(class).interface_offsets.iter().enumerate();
    offsets.filter_map(move |(index, &offset)| {
        let holds_table = model.definition(class)?.table_holder(index) == Some(index);
        holds_table.then_some((offset?, Table::InterfaceMethods(class, index)))
    })
}

pub(super) fn write_methods(out: &mut Writer, class: TypeId, index: usize) {
    let model = out.model;
    let Some(definition) = model.definition(class) else { return };
    let implementation = &definition.implementations[index];
    let offset = model.layout(class).interface_offsets[index].unwrap_or_default();
    let unit = out.emitter.unit_name(model[class].path.unit);
    for (slot, &method) in implementation.via.methods().into_iter().flatten().enumerate() {
        let symbol = thunk_symbol(model, class, index, slot);
        let mut function = thunk(out.emitter, class, method, offset);
        let declared = model.slots(implementation.interface).get(slot);
        function.debug = declared.and_then(|&it| crate::debug::describe_thunk(out.emitter, it));
        out.emitter.define(Item::function(&symbol, unit, function));
        out.pointer(symbol);
    }
    // An interface with no methods still needs an address.
    out.null();
}

pub(crate) fn thunk_symbol(model: &Model, class: TypeId, index: usize, slot: usize) -> Symbol {
    format!("{}.{slot}", Table::InterfaceMethods(class, index).symbol(model)).into()
}

fn thunk(emitter: &mut Emitter, class: TypeId, method: RoutineId, offset: u64) -> ir::Function {
    let model = emitter.model;
    let word = model.target.pointer_size;
    let Abi { signature, receiver, .. } = Abi::of_routine(model, method);
    let mut builder = Builder::new(signature.clone(), word);
    let mut arguments: Vec<_> =
        (0..signature.parameters.len()).map(|n| builder.parameter(n)).collect();
    let receiver = receiver.unwrap_or_default();
    let instance = builder.offset(arguments[receiver], -(offset as i64));
    arguments[receiver] = instance;
    let code = match model.slot_offset(method) {
        Some(slot) => {
            let vmt = builder.load(Type::Ptr, instance, word);
            let slot = builder.offset(vmt, slot as i64);
            builder.load(Type::Ptr, slot, word)
        }
        None => builder.symbol(emitter.unslotted_in_table(method, class)),
    };
    let results = builder.call(code, signature, &arguments);
    builder.ret(&results);
    builder.finish()
}

/// A `TInterfaceTable` of the class's own interfaces. It is nil only if no ancestor has any.
pub(super) fn entries(emitter: &mut Emitter, class: TypeId) -> Option<Address> {
    let model = emitter.model;
    let mut definitions = model.lineage(class).filter_map(|each| each.definition.get());
    definitions.find(|definition| !definition.implementations.is_empty())?;
    let definition = model.definition(class)?;
    let mut out = Writer::padded(emitter);
    out.word(definition.implementations.len());
    for (index, implementation) in definition.implementations.iter().enumerate() {
        let interface = implementation.interface;
        let heritage = model.heritage(interface)?;
        let is_com = model.struct_kind(interface) == Some(StructKind::Interface { counted: true });
        let guid = is_com.then(|| out.blob(4, &heritage.guid.unwrap_or_default()));
        let methods = definition.table_holder(index).map(|holder| {
            out.emitter.demand(Demand::Table(Table::InterfaceMethods(class, holder)))
        });
        out.indirect(guid).optional(methods);
        let entry_type = match implementation.via {
            Via::Delegate(property) => write_delegate(&mut out, property),
            Via::Methods(_) => {
                out.word(model.layout(class).interface_offsets[index].unwrap_or_default());
                EntryType::Standard
            }
        };
        let name = out.name(heritage.id_text.as_deref().unwrap_or_default());
        out.indirect(Some(name)).word(entry_type as u8);
    }
    Some(out.finish())
}

fn write_delegate(out: &mut Writer, property: PropertyId) -> EntryType {
    use properties::Access;
    let property = &out.model[property];

    match (properties::write_accessor(out, property.read.as_ref()), out.model.is_class(property.ty))
    {
        (Access::Virtual, false) => EntryType::VirtualMethodResult,
        (Access::Virtual, true) => EntryType::VirtualMethodClass,
        (Access::Static, false) => EntryType::StaticMethodResult,
        (Access::Static, true) => EntryType::StaticMethodClass,
        (_, false) => EntryType::FieldValue,
        (_, true) => EntryType::FieldValueClass,
    }
}

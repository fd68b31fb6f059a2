//! What the unit Reflection reads: a type's attributes and members.
//!
//! No type data point to a description, so their layouts stay the library's. The program's table
//! lists the descriptions, and there are none unless the program asks for that list.

use model::{
    Accessor, Attributed, Code, Convention, Dispatch, Exposure, FieldId, Helper, Model,
    ParameterMode, PropertyId, Receiver, RoutineFlags, RoutineId, RoutineKind, TypeId,
    Visibilities, Visibility,
};
use source::Name;

use super::writer::{Address, Writer};
use super::{Table, properties};
use crate::{Demand, Emitter, Program};

/// Delphi's choice, for the program's own types where no `{$RTTI}` holds.
const USUAL: Exposure = Exposure {
    fields: Visibilities(0b1111),
    methods: Visibilities(0b1100),
    properties: Visibilities(0b1100),
};

// The members of Reflection's `TTraits`.
const OF_CLASS: u8 = 1;
const INDEXED: u8 = 1 << 1;
const REPLACES: u8 = 1 << 2;
const SETS_CONST: u8 = 1 << 3;
const SETS_REFERENCE: u8 = 1 << 4;
const STATIC: u8 = 1 << 5;
const CALLABLE: u8 = 1 << 6;

impl Program<'_> {
    /// Further roots: the descriptions that the type information reached so far calls for.
    pub fn descriptions(self, reached: &[Demand]) -> Vec<Demand> {
        let model = self.model;
        let lister = model.helper_routine(Helper::ListDescriptions).map(Demand::Routine);
        if !lister.is_some_and(|lister| reached.contains(&lister)) {
            return Vec::new();
        }
        let described = |demand: &Demand| match *demand {
            Demand::Table(Table::TypeInfo(ty)) if model.structure(ty).is_some() => Some(ty),
            Demand::Table(Table::TypeInfo(ty)) => Some(ty).filter(|&ty| model.has_attributes(ty)),
            _ => None,
        };
        reached
            .iter()
            .filter_map(described)
            .map(|ty| Demand::Table(Table::Description(ty)))
            .collect()
    }
}

/// In an order that no index decides.
pub(super) fn list(emitter: &mut Emitter, reached: &[Demand]) -> Vec<ir::Symbol> {
    let all = reached.iter().filter(|it| matches!(it, Demand::Table(Table::Description(_))));
    let mut symbols: Vec<_> = all.map(|&demand| emitter.demand(demand)).collect();
    symbols.sort();
    symbols
}

/// A `TDescription`. A record made with `type` counts as a child of its original.
pub(super) fn write(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    let parent = model[ty].copy_of.filter(|_| model.is_record(ty)).or(model.parent(ty));
    let parent = parent.map(|parent| out.table(Table::Description(parent)));
    let (info, attributes) =
        (out.table(Table::TypeInfo(ty)), attributes(out.emitter, Attributed::Type(ty)));
    out.pointer(info).optional(parent).optional(attributes);
    for entries in members(out.emitter, ty) {
        let list = entry_list(out.emitter, entries);
        out.optional(list);
    }
}

/// The fields, the properties and the methods. What is published or has attributes is always listed.
fn members(emitter: &mut Emitter, ty: TypeId) -> [Vec<Entry>; 3] {
    let model = emitter.model;
    let Some(definition) = model.definition(ty).filter(|_| model[ty].copy_of.is_none()) else {
        return Default::default();
    };
    let is_own = !model[model[ty].path.unit].is_library && !model.is_counted_class(ty);
    let exposure = model.exposure(ty).or(is_own.then_some(USUAL)).unwrap_or_default();
    let is_marked = |target: Attributed| !target.attributes(model).is_empty();
    let is_listed = |target, visibility, exposed: Visibilities| {
        exposed.contains(visibility) || visibility == Visibility::Published || is_marked(target)
    };
    let mut fields = definition.fields.flatten();
    fields.retain(|&it| is_listed(Attributed::Field(it), model[it].visibility, exposure.fields));
    let properties = definition.properties.iter().copied().filter(|&it| {
        is_listed(Attributed::Property(it), model[it].visibility, exposure.properties)
    });
    let methods = definition.methods.iter().copied().filter(|&it| {
        let mut places = 0..model[it].signature.parameters.len();
        is_marked(Attributed::Method(it))
            || places.any(|place| is_marked(Attributed::Parameter(it, place)))
            || model[it].kind == RoutineKind::Plain
                && is_listed(Attributed::Method(it), model[it].visibility, exposure.methods)
    });
    let methods = methods.map(|it| Entry::of_method(emitter, it)).collect();
    [
        fields.into_iter().map(|it| Entry::of_field(model, it)).collect(),
        properties.map(|it| Entry::of_property(model, it)).collect(),
        methods,
    ]
}

/// A `TEntry`.
struct Entry {
    target: Attributed,
    name: Name,
    ty: TypeId,
    visibility: Visibility,
    traits: u8,
    /// How a value is read, or a method is reached, and how a value is written.
    accessors: [Option<Accessor>; 2],
    index: i128,
    parameters: Option<Address>,
}

impl Entry {
    fn new(target: Attributed, name: Name, ty: TypeId, visibility: Visibility) -> Entry {
        let (traits, accessors, index, parameters) = Default::default();
        Entry { target, name, ty, visibility, traits, accessors, index, parameters }
    }

    fn of_field(model: &Model, id: FieldId) -> Entry {
        let field = &model[id];
        let ty = model.uncounted(field.ty).map_or(field.ty, |(_, interface)| interface);
        let place = is_addressable(model, id).then(|| Accessor::Field(id, Vec::new()));
        let entry = Entry::new(Attributed::Field(id), field.name, ty, field.visibility);
        Entry { accessors: [place.clone(), place], ..entry }
    }

    /// Reflection can call only the accessors of a plain property of an instance.
    fn of_property(model: &Model, id: PropertyId) -> Entry {
        let property = &model[id];
        let is_usable = |accessor: &Accessor| match accessor {
            _ if property.is_class || !property.parameters.is_empty() => false,
            &Accessor::Routine(it) => {
                model[it].signature.convention == Convention::Register
                    && !model[it].flags().contains(RoutineFlags::CLASS)
            }
            Accessor::Field(field, path) => {
                is_addressable(model, *field)
                    && (!path.is_empty()
                        || model.size_of(model[*field].ty) == model.size_of(property.ty))
            }
            Accessor::Variable(..) => false,
        };
        let accessors = [&property.read, &property.write].map(|it| it.clone().filter(is_usable));
        let mode = match accessors[1] {
            Some(Accessor::Routine(it)) => model[it].signature.parameters.last().map(|it| it.mode),
            _ => None,
        };
        let passing = match mode {
            None | Some(ParameterMode::Value) => 0,
            Some(ParameterMode::Const) => SETS_CONST,
            Some(_) => SETS_REFERENCE,
        };
        let index = property.index.as_ref().and_then(|it| it.as_integer());
        let traits = REPLACES | passing | if index.is_some() { INDEXED } else { 0 };
        let entry =
            Entry::new(Attributed::Property(id), property.name, property.ty, property.visibility);
        Entry { accessors, traits, index: index.unwrap_or(0), ..entry }
    }

    /// A constructor or destructor cannot be bound: it takes a hidden argument.
    fn of_method(emitter: &mut Emitter, id: RoutineId) -> Entry {
        let (model, method) = (emitter.model, &emitter.model[id]);
        let parameters = method.signature.parameters.iter().enumerate().map(|(place, it)| {
            Entry::new(Attributed::Parameter(id, place), it.name, it.ty, Visibility::Public)
        });
        let parameters = entry_list(emitter, parameters.collect());
        let has_code = method.is_virtual() || method.code() == Some(&Code::Body);
        let code = (method.kind == RoutineKind::Plain && has_code).then_some(Accessor::Routine(id));
        let traits = [
            (OF_CLASS, method.flags().contains(RoutineFlags::CLASS)),
            (STATIC, method.receiver == Receiver::None),
            (REPLACES, matches!(method.dispatch, Dispatch::Override(_))),
        ];
        let traits = traits.iter().filter(|it| it.1).fold(CALLABLE, |all, it| all | it.0);
        let name = model.names.intern(model.routine_name(id));
        let entry =
            Entry::new(Attributed::Method(id), name, method.signature.result, method.visibility);
        let index = model.slot_of(id).map_or(-1, |slot| slot as i128);
        Entry { accessors: [code, None], traits, index, parameters, ..entry }
    }

    fn write(self, out: &mut Writer) {
        let model = out.model;
        let info = (self.ty != TypeId::VOID).then(|| out.table(Table::TypeInfo(self.ty)));
        let attributes = attributes(out.emitter, self.target);
        out.name_pointer(model.text(self.name)).optional(info);
        out.optional(attributes).optional(self.parameters);
        let table = self.accessors.iter().flatten().find_map(|it| table_offset(model, it));
        let kinds = self.accessors.map(|it| properties::write_accessor(out, it.as_ref()) as u8);
        out.int(4, self.index).int(4, table.unwrap_or(0)).bytes(&kinds);
        out.byte(Visibilities::class_of(self.visibility)).byte(self.traits).align_word();
    }
}

/// Where an instance holds its VMT. In an old-style object, that follows the fields.
fn table_offset(model: &Model, accessor: &Accessor) -> Option<u64> {
    let &Accessor::Routine(routine) = accessor else { return None };
    let owner = model[routine].owner_type()?;
    let is_object = model.struct_kind(owner) == Some(model::StructKind::Object);
    is_object.then(|| model.layout(owner).vmt_offset)?
}

fn is_addressable(model: &Model, field: FieldId) -> bool {
    model.definition(model[field].owner).is_some_and(|it| it.packing != model::Packing::Bits)
}

/// A count and the entries, or nil.
fn entry_list(emitter: &mut Emitter, entries: Vec<Entry>) -> Option<Address> {
    (!entries.is_empty()).then(|| {
        let mut out = Writer::padded(emitter);
        out.word(entries.len());
        entries.into_iter().for_each(|entry| entry.write(&mut out));
        out.finish()
    })
}

/// A count, and for each attribute its class, the routine that makes it and the word that keeps
/// its instance.
fn attributes(emitter: &mut Emitter, target: Attributed) -> Option<Address> {
    let model = emitter.model;
    let attributes = Some(target.attributes(model)).filter(|it| !it.is_empty())?;
    let mut out = Writer::padded(emitter);
    out.word(attributes.len());
    for (maker, attribute) in attributes {
        let (word, unit) =
            (model.target.pointer_size, out.emitter.unit_name(model[maker].path.unit));
        let (class, code) = (out.vmt(attribute.call.ty), out.emitter.routine(maker));
        let keeper = ir::Symbol::from(format!("{code}$instance"));
        let data = ir::Data::zeroed(word, word, word);
        out.emitter.define(ir::Item::data(&keeper, unit, data));
        out.pointer(class).pointer(code).pointer(keeper);
    }
    Some(out.finish())
}

//! The tables through which a class's members are found by name or number: published methods,
//! published fields and message handlers. Each lists only the class's own, and is nil if empty.

use model::{FieldId, Message, Model, RoutineFlags, RoutineId, TypeId, Visibility};
use rustc_hash::FxHashMap;

use super::extended;
use super::writer::{Address, Writer};
use crate::Emitter;

fn own_methods(model: &Model, class: TypeId) -> impl Iterator<Item = RoutineId> {
    model.definition(class).into_iter().flat_map(|definition| definition.methods.iter().copied())
}

fn non_empty<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty())
}

/// Some of a type's own methods. Overloads share the place and the spelling of the first, listed
/// or not, so that comes with each.
pub(super) fn by_name(
    model: &Model,
    ty: TypeId,
    is_listed: impl Fn(RoutineId) -> bool,
) -> Vec<(RoutineId, RoutineId)> {
    let mut methods: Vec<_> = own_methods(model, ty).filter(|&it| is_listed(it)).collect();
    if methods.is_empty() {
        return Vec::new();
    }
    let name = |method: RoutineId| model[method].path.name.map(|it| model.names.fold(it));
    let mut firsts = FxHashMap::default();
    for (place, method) in own_methods(model, ty).enumerate() {
        firsts.entry(name(method)).or_insert((place, method));
    }
    methods.sort_by_key(|&method| firsts[&name(method)].0);
    methods.into_iter().map(|method| (method, firsts[&name(method)].1)).collect()
}

/// Before fpc's main branch it is packed on every target, because fpcunit declares it so.
pub(super) fn published_methods(emitter: &mut Emitter, class: TypeId) -> Option<Address> {
    let (model, is_main) = (emitter.model, emitter.model.library.is_main());
    let methods = by_name(model, class, |it| model[it].visibility == Visibility::Published);
    if methods.is_empty() && extended::exposure(model, class).methods.is_empty() {
        return None;
    }
    let mut out =
        if is_main { Writer::padded_if_required(emitter) } else { Writer::packed(emitter) };
    out.int(4, methods.len()).align_word();
    for (method, first) in methods {
        let has_code = !model[method].flags().contains(RoutineFlags::ABSTRACT);
        let code = has_code.then(|| out.emitter.routine(method));
        out.name_pointer(model.routine_name(first)).optional(code);
    }
    if is_main {
        extended::write_methods(&mut out, class);
    }
    Some(out.finish())
}

/// Each field names its class by its place, from 1, in a second table.
pub(super) fn published_fields(emitter: &mut Emitter, class: TypeId) -> Option<Address> {
    let model = emitter.model;
    let is_published = |&field: &FieldId| {
        model[field].visibility == Visibility::Published && model.is_class(model[field].ty)
    };
    let fields = model.definition(class)?.fields.flatten();
    let fields: Vec<_> = fields.into_iter().filter(is_published).collect();
    if fields.is_empty() && extended::exposure(model, class).fields.is_empty() {
        return None;
    }
    let mut classes = Vec::new();
    let mut place_of = |field: &FieldId| {
        let ty = model[*field].ty;
        1 + classes.iter().position(|&known| known == ty).unwrap_or_else(|| {
            classes.push(ty);
            classes.len() - 1
        })
    };
    let places: Vec<usize> = fields.iter().map(&mut place_of).collect();
    let classes = (!classes.is_empty()).then(|| field_classes(emitter, &classes));
    let mut out = Writer::padded_if_required(emitter);
    out.int(2, fields.len()).optional(classes);
    for (field, place) in fields.into_iter().zip(places) {
        out.word(model.field_position(field).offset).int(2, place);
        out.short_string(model.text(model[field].name));
    }
    if model.library.is_main() {
        extended::write_fields(out.align_word(), class);
    }
    Some(out.finish())
}

fn field_classes(emitter: &mut Emitter, classes: &[TypeId]) -> Address {
    let mut out = Writer::padded_if_required(emitter);
    out.int(2, classes.len());
    for &class in classes {
        let vmt = out.vmt(class);
        out.indirect(Some(vmt));
    }
    out.finish()
}

pub(super) fn numbered_messages(emitter: &mut Emitter, class: TypeId) -> Option<Address> {
    let model = emitter.model;
    let handlers = own_methods(model, class).filter_map(|method| match model[method].message {
        Some(Message::Number(number)) => Some((number, method)),
        _ => None,
    });
    handler_table(emitter, non_empty(handlers)?, |out, &number| _ = out.int(4, number))
}

pub(super) fn named_messages(emitter: &mut Emitter, class: TypeId) -> Option<Address> {
    let model = emitter.model;
    let handlers = own_methods(model, class).filter_map(|method| match &model[method].message {
        Some(Message::Text(name)) => Some((name, method)),
        _ => None,
    });
    handler_table(emitter, non_empty(handlers)?, |out, name| _ = out.name_pointer(name))
}

fn handler_table<Key: Ord>(
    emitter: &mut Emitter,
    mut handlers: Vec<(Key, RoutineId)>,
    write_key: impl Fn(&mut Writer, &Key),
) -> Option<Address> {
    handlers.sort_by(|left, right| left.0.cmp(&right.0));
    let mut out = Writer::padded(emitter);
    out.int(4, handlers.len()).align_word();
    for (key, method) in handlers {
        write_key(&mut out, &key);
        let code = out.emitter.routine(method);
        out.pointer(code);
    }
    Some(out.finish())
}

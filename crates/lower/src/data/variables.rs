//! Variables that live as long as the program or a thread, resource strings among them.

use ir::{Data, Item};
use model::{
    CODE_PAGE_DEFAULT, CodePage, Constant, Expr, ExprKind, Model, Storage, StringKind, VarId,
};

use super::writer::Writer;
use super::{ole_strings, program, values};
use crate::{Demand, Emitter, debug};

const NO_TEXT: (&[u8], CodePage) = (&[], CODE_PAGE_DEFAULT);

pub(crate) fn define_variable(emitter: &mut Emitter, id: VarId) {
    let model = emitter.model;
    let variable = &model[id];
    let mut data = match (&variable.storage, variable.initial.get()) {
        (Storage::ResourceString, _) => resource_string(emitter, id),
        (_, Some(value)) => {
            let (data, places) = values::initial_data(emitter, id, value);
            if ole_strings::starts_with_some(model, id) {
                ole_strings::define_list(emitter, id, places);
            }
            data
        }
        (_, None) => {
            let (size, align) = (model.size_of(variable.ty), model.align_of(variable.ty));
            Data::zeroed(size, align, model.target.pointer_size)
        }
    };
    data.align = data.align.max(model.variable_align(id)).max(align_for_vectors(model, id));
    // Distinct variables have distinct addresses.
    data.pad_to(1);
    data.read_only = matches!(variable.storage, Storage::ReadOnly)
        && variable.initial.get().is_some_and(|value| translated_parts(model, value).is_empty())
        && !ole_strings::starts_with_some(model, id);
    data.thread_local = matches!(variable.storage, Storage::ThreadLocal);
    if debug::shows_variables(emitter, variable.path.unit) && value_offset(model, id) == 0 {
        data.debug = debug::describe_variable(emitter, id).map(Box::new);
    }
    // The program's table comes last, when it is too late to reach more of the program.
    for step in program::lifetime_steps(model, id) {
        emitter.demand(Demand::Lifetime(step, variable.ty));
    }
    let mut item =
        Item::data(model.variable_symbol(id), emitter.unit_name(variable.path.unit), data);
    item.aliases.extend(variable.aliases.iter().map(|alias| alias.as_str().into()));
    emitter.define(item);
}

/// Assembler counts on fpc's alignment of large variables, to move them through SSE's registers.
fn align_for_vectors(model: &Model, variable: VarId) -> u64 {
    const VECTOR_SIZE: u64 = 16;
    let is_large = model.size_of(model[variable].ty) >= VECTOR_SIZE;
    if is_large && model.target.cpu.is_x86() { VECTOR_SIZE } else { 1 }
}

/// Where a variable's value lies, from its symbol: a resource string's follows its name.
pub(super) fn value_offset(model: &Model, variable: VarId) -> u64 {
    match model[variable].storage {
        Storage::ResourceString => model.target.pointer_size,
        _ => 0,
    }
}

/// A resource string, as translations know it.
pub struct ResourceString<'m> {
    pub name: String,
    pub text: &'m [u8],
    pub hash: u32,
    code_page: CodePage,
}

impl ResourceString<'_> {
    pub fn of(model: &Model, id: VarId) -> ResourceString<'_> {
        let variable = &model[id];
        let (text, code_page) = variable.initial.get().map_or(NO_TEXT, |it| tagged_text(model, it));
        let identifier = variable.path.name.map_or("", |name| model.text(name));
        let name = format!("{}.{identifier}", model.text(model[variable.path.unit].name));
        ResourceString { name: name.to_lowercase(), text, hash: hash(text), code_page }
    }
}

/// A `TResourceStringRecord`.
fn resource_string(emitter: &mut Emitter, id: VarId) -> Data {
    let ResourceString { name, text, hash, code_page } = ResourceString::of(emitter.model, id);
    let name = values::ansi_string(emitter, name.as_bytes(), code_page);
    let value = values::ansi_string(emitter, text, code_page);
    let mut out = Writer::padded(emitter);
    out.optional(name).optional(value.clone()).optional(value).int(4, hash).align_word();
    out.into_data()
}

/// The bytes of a constant AnsiString, and the code page of its innermost type.
fn tagged_text<'e>(model: &Model, value: &'e Expr) -> (&'e [u8], CodePage) {
    match (&value.kind, model.string(value.ty)) {
        (ExprKind::Convert(_, inner), _) => tagged_text(model, inner),
        (ExprKind::Constant(Constant::Bytes(text)), Some(StringKind::Ansi(page))) => (text, page),
        _ => NO_TEXT,
    }
}

/// The hash by which translation files know a text, as `ObjPas.Hash` computes it.
fn hash(text: &[u8]) -> u32 {
    let hash = text.iter().fold(0u32, |hash, &byte| {
        let hash = (hash << 4).wrapping_add(byte.into());
        let top = hash & 0xF000_0000;
        hash ^ top ^ (top >> 24)
    });
    if hash == 0 { u32::MAX } else { hash }
}

/// The parts of an initial value that follow a resource string's translation, with their offsets.
pub(super) fn translated_parts(model: &Model, value: &Expr) -> Vec<(u64, VarId)> {
    let within = |start: u64, part: &Expr| {
        translated_parts(model, part).into_iter().map(move |(offset, text)| (start + offset, text))
    };
    match &value.kind {
        _ if !model.is_managed(value.ty) => Vec::new(),
        &ExprKind::Variable(text) => vec![(0, text)],
        ExprKind::Convert(_, operand) => translated_parts(model, operand),
        ExprKind::ArrayOf(elements) if model.array(value.ty).is_some() => (0..)
            .zip(elements)
            .flat_map(|(index, element)| within(index * model.size_of(element.ty), element))
            .collect(),
        ExprKind::RecordOf(fields) => fields
            .iter()
            .flat_map(|(field, part)| within(model.field_position(*field).offset, part))
            .collect(),
        _ => Vec::new(),
    }
}

//! The bytes and addresses of a value that is known at link time.

use std::collections::BTreeMap;

use ir::{Data, Item, Symbol};
use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, Constant, Conversion, Expr, ExprKind, FieldId, Model,
    RealKind, StringKind, TypeId, TypeKind, VarId,
};

use super::Table;
use super::writer::{Address, anonymous};
use crate::{Demand, Emitter};

const CODE_PAGE_UTF16: u16 = 1200;
/// The reference count of what is never freed.
const PERMANENT: i64 = -1;

/// Private read-only data that holds the value of a static expression, laid out as its type.
pub(crate) fn literal(emitter: &mut Emitter, value: &Expr) -> Symbol {
    let data = Evaluator::new(emitter, None).data(value, value.ty);
    anonymous(emitter, data)
}

/// Adds the value of a static expression to other data.
pub(super) fn append(emitter: &mut Emitter, data: &mut Data, value: &Expr) {
    let (model, mut image) = (emitter.model, Image::default());
    Evaluator::new(emitter, None).store(&mut image, 0, value, value.ty);
    image.append_to(data, model.size_of(value.ty), model.target.pointer_size);
}

/// The first content of a variable. A dynamic array in it gets elements that can be written.
/// Also gives the places that hold a BSTR.
pub(super) fn initial_data(
    emitter: &mut Emitter,
    variable: VarId,
    value: &Expr,
) -> (Data, Vec<Address>) {
    let ty = emitter.model[variable].ty;
    let mut evaluator = Evaluator::new(emitter, Some(variable));
    (evaluator.data(value, ty), evaluator.ole_strings)
}

/// Where a text constant of a long string, PChar or PWideChar type points; `None` for nil.
pub(crate) fn text_literal(emitter: &mut Emitter, value: &Expr) -> Option<(Symbol, i64)> {
    let (bytes, width) = characters(value.as_constant()?)?;
    let code_page = match emitter.model.string(value.ty) {
        Some(_) if bytes.is_empty() => return None,
        Some(StringKind::Ole) => return Some(ole_string(emitter, &bytes)),
        _ if width == 2 => CODE_PAGE_UTF16,
        Some(StringKind::Ansi(code_page)) if code_page != CODE_PAGE_NONE => code_page,
        _ => CODE_PAGE_DEFAULT,
    };
    let Address { symbol, offset } = counted_string(emitter, &bytes, width, code_page);
    Some((symbol, offset))
}

/// An AnsiString; `None` for nil.
pub(super) fn ansi_string(emitter: &mut Emitter, text: &[u8], code_page: u16) -> Option<Address> {
    (!text.is_empty()).then(|| counted_string(emitter, text, 1, code_page))
}

/// A `TStringHeader`, the characters, and a zero one.
fn counted_string(emitter: &mut Emitter, bytes: &[u8], width: u64, code_page: u16) -> Address {
    let word = emitter.model.target.pointer_size;
    let mut data = Data::constant(word, word);
    data.int(2, code_page.into()).int(2, width.into());
    match emitter.model.library.is_main() {
        true => data.int(4, PERMANENT.into()),
        false => data.align_to(word).word(PERMANENT),
    };
    data.word(bytes.len() as i64 / width as i64);
    let offset = data.size() as i64;
    data.bytes(bytes).zeros(width);
    Address { symbol: anonymous(emitter, data), offset }
}

/// The number of bytes, the characters, and a zero one. It can be lent, and never freed.
fn ole_string(emitter: &mut Emitter, bytes: &[u8]) -> (Symbol, i64) {
    let mut data = Data::constant(4, emitter.model.target.pointer_size);
    data.int(4, bytes.len() as i128).bytes(bytes).zeros(2);
    (anonymous(emitter, data), 4)
}

/// The bytes of a text constant, and the width of its characters.
fn characters(constant: &Constant) -> Option<(Vec<u8>, u64)> {
    match constant {
        Constant::Bytes(bytes) => Some((bytes.to_vec(), 1)),
        Constant::Wide(units) => Some((units.iter().flat_map(|it| it.to_le_bytes()).collect(), 2)),
        _ => None,
    }
}

/// Memory that is filled in any order. What is never set is zero, and takes no room here.
#[derive(Default)]
struct Image {
    bytes: Vec<u8>,
    addresses: BTreeMap<u64, Address>,
    /// Those of the addresses that are BSTRs.
    ole_strings: Vec<u64>,
}

impl Image {
    fn span(&mut self, at: u64, length: usize) -> &mut [u8] {
        let (start, end) = (at as usize, at as usize + length);
        self.bytes.resize(self.bytes.len().max(end), 0);
        &mut self.bytes[start..end]
    }

    fn put(&mut self, at: u64, bytes: &[u8]) {
        self.span(at, bytes.len()).copy_from_slice(bytes);
    }

    fn put_int(&mut self, at: u64, size: u64, value: i128) {
        self.put(at, &value.to_le_bytes()[..size.min(16) as usize]);
    }

    fn put_bits(&mut self, first_bit: u64, width: u32, value: i128) {
        let shift = (first_bit % 8) as u32;
        let bits = (value & ((1 << width) - 1)) << shift;
        let span = self.span(first_bit / 8, (shift + width).div_ceil(8) as usize);
        span.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte |= new);
    }

    fn append_to(self, data: &mut Data, size: u64, word: u64) {
        let start = data.size();
        let bytes = |from: u64, to: u64| {
            let end = self.bytes.len();
            &self.bytes[end.min(from as usize)..end.min(to.max(from) as usize)]
        };
        let mut done = 0;
        for (&at, address) in &self.addresses {
            data.bytes(bytes(done, at)).pad_to(start + at).address(&address.symbol, address.offset);
            done = at + word;
        }
        data.bytes(bytes(done, size)).pad_to(start + size);
    }
}

/// What a pointer-sized expression comes to: a plain number if it has no symbol.
#[derive(Default)]
struct Pointer {
    symbol: Option<Symbol>,
    offset: i128,
}

impl Pointer {
    fn plus(self, bytes: i128) -> Pointer {
        Pointer { offset: self.offset + bytes, ..self }
    }
}

impl From<Symbol> for Pointer {
    fn from(symbol: Symbol) -> Pointer {
        Pointer { symbol: Some(symbol), offset: 0 }
    }
}

struct Evaluator<'e, 'a> {
    emitter: &'e mut Emitter<'a>,
    owner: Option<VarId>,
    array_count: u32,
    /// Where the owner and its dynamic arrays hold BSTRs.
    ole_strings: Vec<Address>,
}

impl<'e, 'a> Evaluator<'e, 'a> {
    fn new(emitter: &'e mut Emitter<'a>, owner: Option<VarId>) -> Self {
        Evaluator { emitter, owner, array_count: 0, ole_strings: Vec::new() }
    }

    fn data(&mut self, value: &Expr, ty: TypeId) -> Data {
        let model = self.emitter.model;
        let word = model.target.pointer_size;
        let mut image = Image::default();
        self.store(&mut image, 0, value, ty);
        if let Some(owner) = self.owner.filter(|_| !image.ole_strings.is_empty()) {
            self.ole_strings.extend(places_in(
                &model.variable_symbol(owner).into(),
                0,
                &image.ole_strings,
            ));
        }
        let mut data = Data::constant(model.align_of(ty), word);
        image.append_to(&mut data, model.size_of(ty), word);
        data
    }

    /// `ty` is the destination's, which may be a shorter string than the value's.
    fn store(&mut self, image: &mut Image, at: u64, value: &Expr, ty: TypeId) {
        let model = self.emitter.model;
        match &value.kind {
            ExprKind::Zero | ExprKind::Error => {}
            ExprKind::Constant(constant) if !points_to_text(model, value) => {
                image.put(at, &constant_bytes(model, constant, ty))
            }
            ExprKind::Convert(Conversion::Reinterpret, operand) => {
                self.store(image, at, operand, operand.ty)
            }
            ExprKind::ArrayOf(elements) if !matches!(model.kind(ty), TypeKind::DynArray(_)) => {
                self.store_elements(image, at, elements, ty)
            }
            ExprKind::RecordOf(fields) => self.store_fields(image, at, fields, ty),
            ExprKind::MethodPointer { receiver, method, .. } => {
                image.addresses.insert(at, self.emitter.routine(*method).into());
                self.store(image, at + model.target.pointer_size, receiver, receiver.ty);
            }
            _ => match self.pointer(value) {
                Pointer { symbol: Some(symbol), offset } => {
                    image.addresses.insert(at, Address { symbol, offset: offset as i64 });
                    image.ole_strings.extend(model.is_ole_string(ty).then_some(at));
                }
                Pointer { offset, .. } => image.put_int(at, model.size_of(ty), offset),
            },
        }
    }

    fn store_elements(&mut self, image: &mut Image, at: u64, elements: &[Expr], ty: TypeId) {
        let model = self.emitter.model;
        let element = model.element(ty).unwrap_or(TypeId::VOID);
        let (size, bits) = (model.size_of(element), model.array(ty).and_then(|it| it.element_bits));
        for (index, value) in (0..).zip(elements) {
            match bits {
                Some(bits) => {
                    let value = value.as_integer().unwrap_or(0);
                    image.put_bits(at * 8 + index * u64::from(bits), bits, value);
                }
                None => self.store(image, at + index * size, value, element),
            }
        }
    }

    fn store_fields(&mut self, image: &mut Image, at: u64, fields: &[(FieldId, Expr)], ty: TypeId) {
        let model = self.emitter.model;
        for (field, value) in fields {
            let position = model.field_position(*field);
            match position.bits {
                Some((first, width)) => {
                    let first = (at + position.offset) * 8 + u64::from(first);
                    image.put_bits(first, width, value.as_integer().unwrap_or(0));
                }
                None => self.store(image, at + position.offset, value, model[*field].ty),
            }
        }
        if let Some(offset) = model.layout(ty).vmt_offset {
            image.addresses.insert(at + offset, self.table(Table::Vmt(model.original(ty))).into());
        }
    }

    fn table(&mut self, table: Table) -> Symbol {
        self.emitter.demand(Demand::Table(table))
    }

    fn pointer(&mut self, value: &Expr) -> Pointer {
        let model = self.emitter.model;
        match &value.kind {
            ExprKind::Zero | ExprKind::Error => Pointer::default(),
            &ExprKind::Constant(Constant::Integer(offset)) => Pointer { symbol: None, offset },
            ExprKind::Constant(_) => text_literal(self.emitter, value)
                .map_or(Pointer::default(), |(it, offset)| Pointer::from(it).plus(offset.into())),
            // A resource string, which starts untranslated.
            &ExprKind::Variable(variable) => {
                self.emitter.variable(variable);
                model[variable].initial.get().map(|text| self.pointer(text)).unwrap_or_default()
            }
            &ExprKind::RoutineAddress(routine) => self.emitter.routine(routine).into(),
            &ExprKind::LabelAddress(label) => Symbol::from(model.label_symbol(label)).into(),
            &ExprKind::ClassRef(ty) => self.table(Table::Vmt(model.original(ty))).into(),
            &ExprKind::TypeInfo(ty) => self.table(Table::TypeInfo(ty)).into(),
            ExprKind::AddressOf(place) => self.place(place),
            ExprKind::Offset { pointer, count, stride } => {
                self.pointer(pointer).plus(count.as_integer().unwrap_or(0) * i128::from(*stride))
            }
            ExprKind::Convert(_, operand) => self.pointer(operand),
            ExprKind::ArrayOf(elements) => self.dynamic_array(elements, value.ty),
            _ => self.refuse(value),
        }
    }

    fn place(&mut self, place: &Expr) -> Pointer {
        let model = self.emitter.model;
        match &place.kind {
            &ExprKind::Variable(variable) => {
                let offset = super::variables::value_offset(model, variable);
                Pointer::from(self.emitter.linked_variable(variable, place.span))
                    .plus(offset.into())
            }
            ExprKind::Field(base, field) => {
                let start =
                    if model.is_class(base.ty) { self.pointer(base) } else { self.place(base) };
                start.plus(model.field_position(*field).offset.into())
            }
            ExprKind::Index { base, index, .. } => {
                let steps =
                    index.as_integer().unwrap_or(0) - model.array(base.ty).map_or(0, |it| it.low);
                self.place(base).plus(steps * i128::from(model.size_of(place.ty)))
            }
            ExprKind::Convert(_, base) => self.place(base),
            ExprKind::Deref(pointer) => self.pointer(pointer),
            _ => self.refuse(place),
        }
    }

    fn refuse(&mut self, value: &Expr) -> Pointer {
        self.emitter.error(value.span, "this value is not known before the program runs");
        Pointer::default()
    }

    /// A `TDynArrayHeader` and the elements.
    fn dynamic_array(&mut self, elements: &[Expr], ty: TypeId) -> Pointer {
        let model = self.emitter.model;
        let Some(element) = model.element(ty).filter(|_| !elements.is_empty()) else {
            return Pointer::default();
        };
        let (word, count) = (model.target.pointer_size, elements.len() as u64);
        let mut image = Image::default();
        self.store_elements(&mut image, 0, elements, ty);
        let mut data = Data::constant(model.align_of(element).max(word), word);
        data.word(PERMANENT).word(count as i64 - 1);
        let header = data.size();
        let ole_strings = std::mem::take(&mut image.ole_strings);
        image.append_to(&mut data, count * model.size_of(element), word);
        let Some(owner) = self.owner else {
            return Pointer::from(anonymous(self.emitter, data)).plus(header.into());
        };
        self.array_count += 1;
        data.read_only = false;
        let symbol =
            Symbol::from(format!("{}$array{}", model.variable_symbol(owner), self.array_count));
        self.ole_strings.extend(places_in(&symbol, header, &ole_strings));
        let unit = self.emitter.unit_name(model[owner].path.unit);
        self.emitter.define(Item::data(&symbol, unit, data));
        Pointer::from(symbol).plus(header.into())
    }
}

fn places_in(symbol: &Symbol, start: u64, offsets: &[u64]) -> impl Iterator<Item = Address> {
    offsets.iter().map(move |at| Address { symbol: symbol.clone(), offset: (start + at) as i64 })
}

fn points_to_text(model: &Model, value: &Expr) -> bool {
    let is_inline =
        model.array(value.ty).is_some() || model.string(value.ty).is_some_and(|it| it.is_short());
    !is_inline && matches!(value.as_constant(), Some(Constant::Bytes(_) | Constant::Wide(_)))
}

/// No longer than the type, and perhaps shorter.
fn constant_bytes(model: &Model, constant: &Constant, ty: TypeId) -> Vec<u8> {
    let size = model.size_of(ty) as usize;
    let mut bytes = match (constant, model.kind(ty)) {
        (Constant::Integer(value), _) => value.to_le_bytes().to_vec(),
        (Constant::Real(real), TypeKind::Real(RealKind::Single)) => {
            real.single_bits().to_le_bytes().to_vec()
        }
        (Constant::Real(real), _) if size == 8 => real.double_bits().to_le_bytes().to_vec(),
        (Constant::Real(real), _) => real.extended_bits().to_le_bytes().to_vec(),
        (Constant::Set(members), &TypeKind::Set(set)) => members.bytes(set),
        (Constant::Bytes(text), TypeKind::String(_)) => {
            [&[text.len().min(size - 1) as u8], &text[..]].concat()
        }
        _ => characters(constant).map(|(bytes, _)| bytes).unwrap_or_default(),
    };
    bytes.truncate(size);
    bytes
}

//! Encodes DWARF's tree of entries, and the table of the forms that they take.

use ir::{Dialect, Symbol};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::elf::{Object, Relocation, SectionId, SymbolId};

#[derive(Clone, Copy)]
pub enum Tag {
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    Parameter = 0x05,
    Member = 0x0D,
    Pointer = 0x0F,
    Unit = 0x11,
    Record = 0x13,
    RoutineType = 0x15,
    TypeName = 0x16,
    Inheritance = 0x1C,
    Set = 0x20,
    Subrange = 0x21,
    Scalar = 0x24,
    Enumerator = 0x28,
    Routine = 0x2E,
    Variable = 0x34,
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Location = 0x02,
    Name = 0x03,
    ByteSize = 0x0B,
    BitOffset = 0x0C,
    BitSize = 0x0D,
    Lines = 0x10,
    LowAddress = 0x11,
    HighAddress = 0x12,
    Language = 0x13,
    Constant = 0x1C,
    LowBound = 0x22,
    Producer = 0x25,
    HighBound = 0x2F,
    Accessibility = 0x32,
    Artificial = 0x34,
    MemberLocation = 0x38,
    Encoding = 0x3E,
    External = 0x3F,
    IdentifierCase = 0x42,
    Type = 0x49,
    DataLocation = 0x50,
    Stride = 0x51,
    Ranges = 0x55,
    LinkName = 0x2007,
}

/// The instructions of DWARF's stack machine.
pub mod operation {
    pub const ADDRESS: u8 = 0x03;
    pub const DEREFERENCE: u8 = 0x06;
    pub const SIGNED_BYTE: u8 = 0x09;
    pub const FOUR_BYTES: u8 = 0x0C;
    pub const DUPLICATE: u8 = 0x12;
    pub const MINUS: u8 = 0x1C;
    pub const PLUS: u8 = 0x22;
    pub const PLUS_NUMBER: u8 = 0x23;
    pub const SKIP_UNLESS_ZERO: u8 = 0x28;
    pub const SKIP: u8 = 0x2F;
    pub const ONE: u8 = 0x31;
    pub const EIGHT: u8 = 0x38;
    pub const FROM_RBP: u8 = 0x76;
    pub const DEREFERENCE_BYTES: u8 = 0x94;
    pub const OBJECT: u8 = 0x97;
    pub const IN_THREAD: u8 = 0xE0;
}

/// The offset of an entry that is already written.
#[derive(Clone, Copy)]
pub struct EntryId(u64);

#[derive(Clone, Copy)]
pub enum Value<'a, 'v> {
    Text(&'v str),
    Flag(bool),
    Unsigned(u64),
    Signed(i64),
    Expression(&'v [u8]),
    /// The expression that finds a global variable.
    Storage {
        symbol: &'a Symbol,
        is_thread_local: bool,
    },
    Address(&'a Symbol, u64),
    /// The address zero.
    Nowhere,
    Offset(SectionId, u64),
    /// A type in any unit.
    Type(&'a Symbol),
    /// An entry of this unit.
    Entry(EntryId),
}

impl Value<'_, '_> {
    /// A `DW_FORM` constant.
    fn form(&self) -> u16 {
        match self {
            Value::Address(..) | Value::Nowhere => 0x01,
            Value::Offset(..) => 0x06,
            Value::Text(_) => 0x08,
            Value::Expression(_) | Value::Storage { .. } => 0x0A,
            Value::Flag(_) => 0x0C,
            Value::Signed(_) => 0x0D,
            Value::Unsigned(_) => 0x0F,
            Value::Type(_) => 0x10,
            Value::Entry(_) => 0x13,
        }
    }
}

pub type Attributes<'a, 'v> = [(Attribute, Value<'a, 'v>)];

pub struct Entries<'a> {
    pub object: Object<'a>,
    /// A tag, whether it has children, and then each attribute with its form.
    abbreviations: FxHashMap<SmallVec<[u16; 16]>, u64>,
    types: FxHashMap<&'a Symbol, EntryId>,
    /// The places that name a type, which may come later.
    mentions: Vec<(u64, Relocation, &'a Symbol)>,
    /// How the present unit names a type. DWARF 2 gives that the size of an address.
    mention: Relocation,
    unit_start: u64,
}

const ENTRIES: SectionId = SectionId::DebugEntries;

impl<'a> Entries<'a> {
    pub fn new() -> Entries<'a> {
        let (abbreviations, types, mentions) = Default::default();
        let (object, mention) = (Object::new(SectionId::DebugRanges), Relocation::Offset32);
        Entries { object, abbreviations, types, mentions, mention, unit_start: 0 }
    }

    pub fn open_unit(&mut self, dialect: Dialect, attributes: &Attributes<'a, '_>) {
        const ADDRESS_SIZE: u8 = 8;
        self.mention = match dialect {
            Dialect::Dwarf2 => Relocation::Address64,
            Dialect::Dwarf3 => Relocation::Offset32,
        };
        self.unit_start = self.object[ENTRIES].size();
        self.bytes().extend([0, 0, 0, 0, dialect as u8, 0]);
        self.value(Value::Offset(SectionId::DebugAbbreviations, 0));
        self.bytes().push(ADDRESS_SIZE);
        self.open(Tag::Unit, attributes);
    }

    pub fn close_unit(&mut self) {
        self.close();
        let start = self.unit_start as usize;
        fill_in_length(self.bytes(), start);
    }

    /// Starts an entry whose children follow, up to [`Entries::close`].
    pub fn open(&mut self, tag: Tag, attributes: &Attributes<'a, '_>) -> EntryId {
        self.entry(tag, true, attributes)
    }

    pub fn close(&mut self) {
        self.bytes().push(0);
    }

    pub fn leaf(&mut self, tag: Tag, attributes: &Attributes<'a, '_>) -> EntryId {
        self.entry(tag, false, attributes)
    }

    /// Makes an entry the one that [`Value::Type`] means.
    pub fn define_type(&mut self, symbol: &'a Symbol, entry: EntryId) {
        self.types.insert(symbol, entry);
    }

    pub fn finish(mut self) -> Object<'a> {
        let start = self.object.start_of(ENTRIES);
        for (place, kind, symbol) in self.mentions {
            self.object[ENTRIES].refer_at(place, kind, start, self.types[symbol].0 as i64);
        }
        self.object[SectionId::DebugAbbreviations].bytes.push(0);
        self.object
    }

    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.object[ENTRIES].bytes
    }

    fn entry(&mut self, tag: Tag, has_children: bool, attributes: &Attributes<'a, '_>) -> EntryId {
        let id = EntryId(self.object[ENTRIES].size());
        let forms = attributes.iter().flat_map(|(name, value)| [*name as u16, value.form()]);
        let key = [tag as u16, has_children.into()].into_iter().chain(forms).collect();
        let next = self.abbreviations.len() as u64 + 1;
        let table = &mut self.object[SectionId::DebugAbbreviations].bytes;
        let number = *self.abbreviations.entry(key).or_insert_with_key(|key| {
            unsigned(table, next);
            key.iter().chain(&[0, 0]).for_each(|&part| unsigned(table, part.into()));
            next
        });
        unsigned(self.bytes(), number);
        attributes.iter().for_each(|(_, value)| self.value(*value));
        id
    }

    fn value(&mut self, value: Value<'a, '_>) {
        match value {
            Value::Text(text) => put_text(self.bytes(), text),
            Value::Flag(is_set) => self.bytes().push(is_set.into()),
            Value::Unsigned(number) => unsigned(self.bytes(), number),
            Value::Signed(number) => signed(self.bytes(), number),
            Value::Expression(code) => {
                self.bytes().extend([&[code.len() as u8], code].into_iter().flatten())
            }
            Value::Storage { symbol, is_thread_local } => self.storage(symbol, is_thread_local),
            Value::Address(symbol, offset) => {
                let symbol = self.object.symbol(symbol.as_str());
                self.refer(Relocation::Address64, symbol, offset);
            }
            Value::Nowhere => self.bytes().extend([0; 8]),
            Value::Offset(section, offset) => {
                let start = self.object.start_of(section);
                self.refer(Relocation::Offset32, start, offset);
            }
            Value::Type(symbol) => {
                self.mentions.push((self.object[ENTRIES].size(), self.mention, symbol));
                self.object[ENTRIES].add_zeros(self.mention.size());
            }
            Value::Entry(EntryId(offset)) => {
                let within_unit = (offset - self.unit_start) as u32;
                self.bytes().extend(within_unit.to_le_bytes());
            }
        }
    }

    fn storage(&mut self, symbol: &'a Symbol, is_thread_local: bool) {
        if is_thread_local {
            self.bytes().extend([6, operation::FOUR_BYTES]);
            let symbol = self.object.thread_local_symbol(symbol.as_str());
            self.refer(Relocation::ThreadBlockOffset, symbol, 0);
            self.bytes().push(operation::IN_THREAD);
        } else {
            self.bytes().extend([9, operation::ADDRESS]);
            self.value(Value::Address(symbol, 0));
        }
    }

    fn refer(&mut self, kind: Relocation, symbol: SymbolId, offset: u64) {
        self.object[ENTRIES].refer(kind, symbol, offset as i64);
    }
}

/// Makes the four bytes at `start` the number of those after them.
pub fn fill_in_length(bytes: &mut [u8], start: usize) {
    let length = (bytes.len() - start - 4) as u32;
    bytes[start..start + 4].copy_from_slice(&length.to_le_bytes());
}

pub fn put_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(0);
}

/// Seven bits to a byte, the lowest first.
pub fn unsigned(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub fn signed(bytes: &mut Vec<u8>, mut number: i64) {
    while !(-0x40..0x40).contains(&number) {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8 & 0x7F);
}

//! The entries that describe a type.

use std::sync::Arc;

use ir::{Bound, DebugField, DebugType, Dialect, Shape, Symbol};

use super::Writer;
use super::entries::Attribute::*;
use super::entries::operation::*;
use super::entries::{Attributes, EntryId, Tag, Value, unsigned};

const POINTED_TO: Value = Value::Expression(&[OBJECT, DEREFERENCE]);

/// The word before what a variable points to, or `if_nil`. Each skip has a distance of two bytes.
const fn word_before(if_nil: i8) -> [u8; 14] {
    let (test, answer) = (SKIP_UNLESS_ZERO, if_nil as u8);
    [
        OBJECT,
        DEREFERENCE,
        DUPLICATE,
        test,
        5,
        0,
        SIGNED_BYTE,
        answer,
        SKIP,
        3,
        0,
        EIGHT,
        MINUS,
        DEREFERENCE,
    ]
}

impl<'a> Writer<'a> {
    pub(super) fn ty(&mut self, symbol: &'a Symbol, ty: &'a DebugType) {
        let shape = self.shape(symbol, ty);
        let entry = ty.declared_name().map_or(shape, |name| {
            self.entries
                .leaf(Tag::TypeName, &[(Name, Value::Text(name)), (Type, Value::Entry(shape))])
        });
        self.entries.define_type(symbol, entry);
    }

    fn shape(&mut self, symbol: &'a Symbol, ty: &'a DebugType) -> EntryId {
        let (name, size) = ((Name, Value::Text(&ty.name)), (ByteSize, Value::Unsigned(ty.size)));
        // An entry with no name has no attribute for one.
        let heading = &[name, size][usize::from(ty.name.is_empty())..];
        match &ty.shape {
            Shape::Scalar(encoding) => {
                let encoding = (Encoding, Value::Unsigned(*encoding as u64));
                self.entries.leaf(Tag::Scalar, &[name, size, encoding])
            }
            Shape::Enumeration(members) => self.enumeration(heading, members),
            Shape::Pointer(None) => self.entries.leaf(Tag::Pointer, &[]),
            Shape::Pointer(Some(target)) => self.pointer(Value::Type(target)),
            Shape::Code => {
                let routine = self.entries.leaf(Tag::RoutineType, &[]);
                self.pointer(Value::Entry(routine))
            }
            Shape::Array { element, low, count } => self.static_array(element, *low, *count),
            Shape::Sequence { element, stride, bound } => self.sequence(element, *stride, *bound),
            Shape::Text(character) => self.text(character),
            Shape::ShortText { length, character } => self.short_text(length, character, ty.size),
            Shape::Set { element, low, high } => {
                let [low, high] = [(LowBound, *low), (HighBound, *high)]
                    .map(|(name, bound)| (name, Value::Unsigned(bound)));
                let members =
                    self.entries.leaf(Tag::Subrange, &[low, high, (Type, Value::Type(element))]);
                self.entries.leaf(Tag::Set, &[size, (Type, Value::Entry(members))])
            }
            Shape::Record { parent, fields, is_instance } => {
                let entry =
                    self.entries.open(if *is_instance { Tag::Class } else { Tag::Record }, heading);
                parent.iter().for_each(|parent| self.inheritance(parent));
                fields.iter().for_each(|field| self.field(field));
                self.routines(Some(symbol));
                self.entries.close();
                entry
            }
        }
    }

    fn pointer(&mut self, target: Value<'a, '_>) -> EntryId {
        self.entries.leaf(Tag::Pointer, &[(Type, target)])
    }

    fn enumeration(
        &mut self,
        heading: &Attributes<'a, '_>,
        members: &[(Arc<str>, i64)],
    ) -> EntryId {
        let entry = self.entries.open(Tag::Enumeration, heading);
        for (name, value) in members {
            self.entries.leaf(
                Tag::Enumerator,
                &[(Name, Value::Text(name)), (Constant, Value::Signed(*value))],
            );
        }
        self.entries.close();
        entry
    }

    /// `elements` finds them, unless they start where the array does.
    fn array(
        &mut self,
        element: &'a Symbol,
        elements: Option<Value<'a, '_>>,
        range: &Attributes<'a, '_>,
    ) -> EntryId {
        let element = (Type, Value::Type(element));
        let entry = match elements {
            Some(elements) => self.entries.open(Tag::Array, &[element, (DataLocation, elements)]),
            None => self.entries.open(Tag::Array, &[element]),
        };
        self.entries.leaf(Tag::Subrange, range);
        self.entries.close();
        entry
    }

    /// Lazarus takes an array of characters for a string, unless its index has a type.
    fn index(&mut self) -> Value<'a, 'static> {
        let encoding = (Encoding, Value::Unsigned(ir::Encoding::Signed as u64));
        let attributes = [(Name, Value::Text("Int64")), (ByteSize, Value::Unsigned(8)), encoding];
        Value::Entry(*self.index.get_or_insert_with(|| self.entries.leaf(Tag::Scalar, &attributes)))
    }

    fn static_array(&mut self, element: &'a Symbol, low: i64, count: u64) -> EntryId {
        let high = low.wrapping_add_unsigned(count).wrapping_sub(1);
        let range = [
            (Type, self.index()),
            (LowBound, Value::Signed(low)),
            (HighBound, Value::Signed(high)),
        ];
        self.array(element, None, &range)
    }

    fn sequence(&mut self, element: &'a Symbol, stride: u64, bound: Bound) -> EntryId {
        let range =
            [(Type, self.index()), (LowBound, Value::Signed(0)), (Stride, Value::Unsigned(stride))];
        let high: &[u8] = match bound {
            Bound::BeforeElements => &word_before(-1),
            Bound::AfterPointer => &[OBJECT, PLUS_NUMBER, 8, DEREFERENCE],
            Bound::Untold => {
                let elements = self.array(element, None, &range);
                return self.pointer(Value::Entry(elements));
            }
        };
        let range = [&range[..], &[(HighBound, Value::Expression(high))]].concat();
        self.array(element, Some(POINTED_TO), &range)
    }

    fn text(&mut self, character: &'a Symbol) -> EntryId {
        match self.dialect {
            Dialect::Dwarf2 => self.pointer(Value::Type(character)),
            Dialect::Dwarf3 => self.counted_text(character, POINTED_TO, &word_before(0)),
        }
    }

    fn counted_text(
        &mut self,
        character: &'a Symbol,
        start: Value<'a, '_>,
        count: &[u8],
    ) -> EntryId {
        let range = [(LowBound, Value::Signed(1)), (HighBound, Value::Expression(count))];
        self.array(character, Some(start), &range)
    }

    /// In DWARF 2, debuggers print a record with these two fields as text.
    fn short_text(&mut self, length: &'a Symbol, character: &'a Symbol, size: u64) -> EntryId {
        if self.dialect == Dialect::Dwarf3 {
            let start = Value::Expression(&[OBJECT, ONE, PLUS]);
            return self.counted_text(character, start, &[OBJECT, DEREFERENCE_BYTES, 1]);
        }
        let characters = self.static_array(character, 1, size - 1);
        let heading = [(Name, Value::Text("ShortString")), (ByteSize, Value::Unsigned(size))];
        let entry = self.entries.open(Tag::Record, &heading);
        self.member(Tag::Member, 0, &[(Name, Value::Text("length")), (Type, Value::Type(length))]);
        self.member(Tag::Member, 1, &[(Name, Value::Text("st")), (Type, Value::Entry(characters))]);
        self.entries.close();
        entry
    }

    fn inheritance(&mut self, parent: &'a Symbol) {
        self.member(Tag::Inheritance, 0, &[(Type, Value::Type(parent))]);
    }

    /// A bit field's offset counts from the highest bit of the bytes that hold it.
    fn field(&mut self, field: &'a DebugField) {
        let mut attributes = vec![(Name, Value::Text(&field.name)), (Type, Value::Type(&field.ty))];
        if let Some((first, width)) = field.bits {
            let bytes = (first + width).div_ceil(8);
            let numbers =
                [(ByteSize, bytes), (BitSize, width), (BitOffset, 8 * bytes - first - width)];
            attributes.extend(numbers.map(|(name, number)| (name, Value::Unsigned(number.into()))));
        }
        self.member(Tag::Member, field.offset, &attributes);
    }

    fn member(&mut self, tag: Tag, offset: u64, attributes: &Attributes<'a, '_>) {
        const PUBLIC: u64 = 1;
        let mut location = vec![PLUS_NUMBER];
        unsigned(&mut location, offset);
        let rest = [
            (MemberLocation, Value::Expression(&location)),
            (Accessibility, Value::Unsigned(PUBLIC)),
        ];
        self.entries.leaf(tag, &[attributes, &rest].concat());
    }
}

//! The entries that describe a type.

use std::sync::Arc;

use gimli::constants::*;
use gimli::write::{AttributeValue as Value, Expression, UnitEntryId};
use ir::{Bound, DebugField, DebugType, Dialect, Shape, Symbol};

use super::unit::{Attribute, Writer, text};

fn operations(operations: &[DwOp]) -> Expression {
    let mut expression = Expression::new();
    operations.iter().for_each(|&operation| expression.op(operation));
    expression
}

fn pointed_to() -> Expression {
    operations(&[DW_OP_push_object_address, DW_OP_deref])
}

/// The word before what a variable points to, or `if_nil`.
fn word_before(if_nil: i64) -> Expression {
    let mut code = operations(&[DW_OP_push_object_address, DW_OP_deref, DW_OP_dup]);
    let test = code.op_bra();
    code.op_consts(if_nil);
    let skip = code.op_skip();
    code.set_target(test, code.next_index());
    [DW_OP_lit8, DW_OP_minus, DW_OP_deref].into_iter().for_each(|operation| code.op(operation));
    code.set_target(skip, code.next_index());
    code
}

fn of_entry(entry: UnitEntryId) -> Attribute {
    (DW_AT_type, Value::UnitRef(entry))
}

fn heading(name: &str, size: u64) -> Vec<Attribute> {
    let name = (!name.is_empty()).then(|| (DW_AT_name, text(name)));
    name.into_iter().chain([(DW_AT_byte_size, Value::Udata(size))]).collect()
}

impl<'a> Writer<'a> {
    pub fn ty(&mut self, symbol: &'a Symbol, ty: &'a DebugType) -> UnitEntryId {
        let shape = self.shape(symbol, ty);
        let named =
            |name| self.add_type(DW_TAG_typedef, [(DW_AT_name, text(name)), of_entry(shape)]);
        ty.declared_name().map_or(shape, named)
    }

    fn add_type(
        &mut self,
        tag: DwTag,
        attributes: impl IntoIterator<Item = Attribute>,
    ) -> UnitEntryId {
        self.add(self.unit.root(), tag, attributes)
    }

    fn shape(&mut self, symbol: &'a Symbol, ty: &'a DebugType) -> UnitEntryId {
        match &ty.shape {
            Shape::Scalar(encoding) => self.scalar(&ty.name, ty.size, *encoding),
            Shape::Enumeration(members) => self.enumeration(heading(&ty.name, ty.size), members),
            Shape::Pointer(target) => {
                let target = target.as_ref().map(|target| self.of_type(target));
                self.add_type(DW_TAG_pointer_type, target)
            }
            Shape::Code => {
                let routine = self.add_type(DW_TAG_subroutine_type, []);
                self.add_type(DW_TAG_pointer_type, [of_entry(routine)])
            }
            Shape::Array { element, low, count } => self.static_array(element, *low, *count),
            Shape::Sequence { element, stride, bound } => self.sequence(element, *stride, *bound),
            Shape::Text(character) => self.long_text(character),
            Shape::ShortText { length, character } => self.short_text(length, character, ty.size),
            Shape::Set { element, low, high } => {
                let bounds = [(DW_AT_lower_bound, *low), (DW_AT_upper_bound, *high)];
                let bounds = bounds.map(|(name, bound)| (name, Value::Udata(bound)));
                let range = bounds.into_iter().chain([self.of_type(element)]);
                let members = self.add_type(DW_TAG_subrange_type, range);
                self.add_type(
                    DW_TAG_set_type,
                    heading("", ty.size).into_iter().chain([of_entry(members)]),
                )
            }
            Shape::Record { parent, fields, is_instance } => {
                let tag = if *is_instance { DW_TAG_class_type } else { DW_TAG_structure_type };
                let entry = self.add_type(tag, heading(&ty.name, ty.size));
                if let Some(parent) = parent.as_ref().map(|parent| self.of_type(parent)) {
                    self.member(entry, DW_TAG_inheritance, 0, vec![parent]);
                }
                fields.iter().for_each(|field| self.field(entry, field));
                self.routines(Some(symbol), entry);
                entry
            }
        }
    }

    fn scalar(&mut self, name: &str, size: u64, encoding: ir::Encoding) -> UnitEntryId {
        let encoding = (DW_AT_encoding, Value::Encoding(DwAte(encoding as u8)));
        self.add_type(
            DW_TAG_base_type,
            [(DW_AT_name, text(name)), (DW_AT_byte_size, Value::Udata(size)), encoding],
        )
    }

    fn enumeration(&mut self, heading: Vec<Attribute>, members: &[(Arc<str>, i64)]) -> UnitEntryId {
        let entry = self.add_type(DW_TAG_enumeration_type, heading);
        for (name, value) in members {
            self.add(
                entry,
                DW_TAG_enumerator,
                [(DW_AT_name, text(name)), (DW_AT_const_value, Value::Sdata(*value))],
            );
        }
        entry
    }

    /// `elements` finds them, unless they start where the array does.
    fn array(
        &mut self,
        element: &'a Symbol,
        elements: Option<Expression>,
        range: Vec<Attribute>,
    ) -> UnitEntryId {
        let elements = elements.map(|it| (DW_AT_data_location, Value::Exprloc(it)));
        let attributes = [self.of_type(element)].into_iter().chain(elements);
        let entry = self.add_type(DW_TAG_array_type, attributes);
        self.add(entry, DW_TAG_subrange_type, range);
        entry
    }

    /// Lazarus takes an array of characters for a string, unless its index has a type.
    fn range_from(&mut self, low: i64) -> Vec<Attribute> {
        let index = self.index.unwrap_or_else(|| self.scalar("Int64", 8, ir::Encoding::Signed));
        vec![of_entry(*self.index.insert(index)), (DW_AT_lower_bound, Value::Sdata(low))]
    }

    fn static_array(&mut self, element: &'a Symbol, low: i64, count: u64) -> UnitEntryId {
        let mut range = self.range_from(low);
        range.push((
            DW_AT_upper_bound,
            Value::Sdata(low.wrapping_add_unsigned(count).wrapping_sub(1)),
        ));
        self.array(element, None, range)
    }

    fn sequence(&mut self, element: &'a Symbol, stride: u64, bound: Bound) -> UnitEntryId {
        let mut range = self.range_from(0);
        range.push((DW_AT_byte_stride, Value::Udata(stride)));
        let high = match bound {
            Bound::BeforeElements => word_before(-1),
            Bound::AfterPointer => {
                let mut code = operations(&[DW_OP_push_object_address]);
                code.op_plus_uconst(8);
                code.op_deref();
                code
            }
            Bound::Untold => {
                let elements = self.array(element, None, range);
                return self.add_type(DW_TAG_pointer_type, [of_entry(elements)]);
            }
        };
        range.push((DW_AT_upper_bound, Value::Exprloc(high)));
        self.array(element, Some(pointed_to()), range)
    }

    fn long_text(&mut self, character: &'a Symbol) -> UnitEntryId {
        if self.dialect == Dialect::Dwarf3 {
            return self.counted_text(character, pointed_to(), word_before(0));
        }
        let target = self.of_type(character);
        self.add_type(DW_TAG_pointer_type, [target])
    }

    fn counted_text(
        &mut self,
        character: &'a Symbol,
        start: Expression,
        count: Expression,
    ) -> UnitEntryId {
        let range =
            vec![(DW_AT_lower_bound, Value::Sdata(1)), (DW_AT_upper_bound, Value::Exprloc(count))];
        self.array(character, Some(start), range)
    }

    /// In DWARF 2, debuggers print a record with these two fields as text.
    fn short_text(&mut self, length: &'a Symbol, character: &'a Symbol, size: u64) -> UnitEntryId {
        if self.dialect == Dialect::Dwarf3 {
            let mut count = operations(&[DW_OP_push_object_address]);
            count.op_deref_size(1);
            let start = operations(&[DW_OP_push_object_address, DW_OP_lit1, DW_OP_plus]);
            return self.counted_text(character, start, count);
        }
        let (characters, length) =
            (self.static_array(character, 1, size - 1), self.of_type(length));
        let entry = self.add_type(DW_TAG_structure_type, heading("ShortString", size));
        self.member(entry, DW_TAG_member, 0, vec![(DW_AT_name, text("length")), length]);
        self.member(entry, DW_TAG_member, 1, vec![(DW_AT_name, text("st")), of_entry(characters)]);
        entry
    }

    /// A bit field's offset counts from the highest bit of the bytes that hold it.
    fn field(&mut self, record: UnitEntryId, field: &'a DebugField) {
        let mut attributes = vec![(DW_AT_name, text(&field.name)), self.of_type(&field.ty)];
        if let Some((first, width)) = field.bits {
            let bytes = (first + width).div_ceil(8);
            let numbers = [
                (DW_AT_byte_size, bytes),
                (DW_AT_bit_size, width),
                (DW_AT_bit_offset, 8 * bytes - first - width),
            ];
            attributes.extend(numbers.map(|(name, number)| (name, Value::Udata(number.into()))));
        }
        self.member(record, DW_TAG_member, field.offset, attributes);
    }

    fn member(&mut self, record: UnitEntryId, tag: DwTag, offset: u64, attributes: Vec<Attribute>) {
        let mut location = Expression::new();
        location.op_plus_uconst(offset);
        let rest = [
            (DW_AT_data_member_location, Value::Exprloc(location)),
            (DW_AT_accessibility, Value::Accessibility(DW_ACCESS_public)),
        ];
        self.add(record, tag, attributes.into_iter().chain(rest));
    }
}

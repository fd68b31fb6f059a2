//! Sizes, alignments and field offsets, as fpc 3.2.2 has them. A structure is laid out when
//! first asked about, so a generic's instance may name a record that is still being declared.

use crate::{
    Definition, FieldId, FieldList, FileKind, Management, Model, Packing, ProcedureContext,
    RealKind, Selector, StringKind, StructKind, Structure, SystemType, TypeId, TypeKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldPosition {
    /// In bytes, from the start of the record or instance.
    pub offset: u64,
    /// For an ordinal in a bit-packed record: its first bit within that byte, and its width.
    pub bits: Option<(u32, u32)>,
}

/// The layout of a record, an old-style object, or a class's instance.
#[derive(Debug)]
pub struct StructLayout {
    pub size: u64,
    pub align: u64,
    /// Its alignment as a field of another structure. A packed record's follows from where its
    /// own fields happen to lie, so it may exceed `align`.
    placement: u64,
    /// Whether any field is managed, or the record has management operators.
    pub is_managed: bool,
    /// Where the VMT's address is stored.
    pub vmt_offset: Option<u64>,
    /// For each of the class's own implementations, where the instance points to its table.
    /// A delegated interface has no such word.
    pub interface_offsets: Vec<Option<u64>>,
}

/// What a structure reads as until its declaration ends; only erroneous programs ask.
static INCOMPLETE: StructLayout = StructLayout {
    size: 0,
    align: 1,
    placement: 1,
    is_managed: false,
    vmt_offset: None,
    interface_offsets: Vec::new(),
};

impl Model {
    /// SizeOf: for a class, the size of a reference. Saturates for absurd arrays.
    pub fn size_of(&self, ty: TypeId) -> u64 {
        let word = self.target.pointer_size;
        match self.kind(ty) {
            TypeKind::Error | TypeKind::Parameter | TypeKind::Void => 0,
            TypeKind::Ordinal(ordinal) => ordinal.size.into(),
            TypeKind::Real(kind) => self.real_size(*kind),
            TypeKind::String(StringKind::Short(length)) => u64::from(*length) + 1,
            TypeKind::String(StringKind::Open) => 256,
            TypeKind::Array(array) => match array.element_bits {
                Some(bits) => array.count().saturating_mul(bits.into()).div_ceil(8),
                None => array.count().saturating_mul(self.size_of(array.element)),
            },
            TypeKind::Set(set) => set.size.into(),
            TypeKind::File(kind) => {
                let record =
                    if *kind == FileKind::Text { SystemType::TextRec } else { SystemType::FileRec };
                self.known_type(record).map_or(0, |record| self.size_of(record))
            }
            TypeKind::Variant { .. } => 8 + 2 * word,
            TypeKind::Procedure(procedure) if procedure.context != ProcedureContext::None => {
                2 * word
            }
            TypeKind::OpenArray { .. } => 2 * word,
            TypeKind::Struct(structure) if self.is_record(ty) => self.struct_layout(structure).size,
            _ => word,
        }
    }

    fn real_size(&self, kind: RealKind) -> u64 {
        match (kind, &self.target.extended) {
            (RealKind::Single, _) => 4,
            (RealKind::Extended, Some(extended)) => extended.size,
            (RealKind::CExtended, Some(extended)) => extended.c_size,
            _ => 8,
        }
    }

    /// The alignment of a variable. Packed fields and elements may have less.
    pub fn align_of(&self, ty: TypeId) -> u64 {
        let word = self.target.pointer_size;
        match self.kind(ty) {
            TypeKind::Error | TypeKind::Parameter | TypeKind::Void => 1,
            TypeKind::String(kind) if kind.is_short() => 1,
            TypeKind::Real(RealKind::Extended | RealKind::CExtended) => {
                self.target.extended.as_ref().map_or(word, |extended| extended.align)
            }
            TypeKind::Ordinal(_) | TypeKind::Real(_) => {
                self.size_of(ty).min(self.target.int64_align)
            }
            TypeKind::Variant { .. } => self.target.int64_align,
            TypeKind::Array(array) if array.element_bits.is_some() => 1,
            TypeKind::Array(array) => self.align_of(array.element),
            TypeKind::Set(set) => u64::from(set.size).next_power_of_two().min(word),
            TypeKind::Struct(structure) if self.is_record(ty) => {
                self.struct_layout(structure).align
            }
            _ => word,
        }
    }

    /// Its type's alignment, or more if [`Self::raise_alignment`] has asked for it.
    pub fn variable_align(&self, variable: crate::VarId) -> u64 {
        let raised = self.raised_alignments.read().get(&variable).copied();
        self.storage_align(self[variable].ty).max(raised.unwrap_or(1))
    }

    /// That of new room for the type. `align N` may ask for more than a pointer to it promises.
    pub fn storage_align(&self, ty: TypeId) -> u64 {
        let written = Some(self.placement_of(ty)).filter(|&it| it > self.dependable_align());
        self.align_of(ty).max(written.unwrap_or(1))
    }

    fn dependable_align(&self) -> u64 {
        2 * self.target.pointer_size
    }

    pub fn raise_alignment(&self, variable: crate::VarId, least: u64) {
        self.raised_alignments.write().insert(variable, least);
    }

    /// The alignment that a field of the type asks for.
    fn placement_of(&self, ty: TypeId) -> u64 {
        match self.kind(ty) {
            TypeKind::Array(array) => match array.element_bits {
                Some(bits) => self.bit_field_span(bits),
                None => self.placement_of(array.element),
            },
            TypeKind::Struct(structure) if self.is_record(ty) => {
                self.struct_layout(structure).placement
            }
            _ => self.align_of(ty),
        }
    }

    /// The bytes of the smallest integer that holds any element of a bit-packed array.
    fn bit_field_span(&self, bits: u32) -> u64 {
        let furthest_start = 8 - (1 << bits.trailing_zeros().min(3));
        u64::from(furthest_start + bits)
            .div_ceil(8)
            .next_power_of_two()
            .min(self.target.pointer_size)
    }

    /// Whether everything that a variable of the type holds is fully declared.
    pub fn is_complete(&self, ty: TypeId) -> bool {
        match self.kind(ty) {
            TypeKind::Array(array) => self.is_complete(array.element),
            TypeKind::Struct(structure) if self.is_record(ty) => self.can_lay_out(structure),
            _ => true,
        }
    }

    fn can_lay_out(&self, structure: &Structure) -> bool {
        structure.layout.get().is_some()
            || self.lineage(structure.ty).all(|each| {
                each.definition.get().is_some_and(|definition| {
                    definition
                        .fields
                        .flatten()
                        .iter()
                        .all(|&field| self.is_complete(self[field].ty))
                })
            })
    }

    pub fn struct_layout<'m>(&'m self, structure: &'m Structure) -> &'m StructLayout {
        match structure.definition.get() {
            Some(definition) if self.can_lay_out(structure) => {
                structure.layout.get_or_init(|| self.lay_out(structure, definition))
            }
            _ => &INCOMPLETE,
        }
    }

    /// The layout of a record, an object or a class's instance.
    pub fn layout(&self, ty: TypeId) -> &StructLayout {
        self.structure(ty).map_or(&INCOMPLETE, |structure| self.struct_layout(structure))
    }

    pub fn field_position(&self, field: FieldId) -> FieldPosition {
        self.layout(self[field].owner);
        *self[field].position.get().unwrap_or(&FieldPosition { offset: 0, bits: None })
    }

    /// The offset of the part of a value of the type `ty` that the selectors reach.
    pub fn selected_offset(&self, mut ty: TypeId, selectors: &[Selector]) -> u64 {
        let mut offset = 0;
        for &selector in selectors {
            match (selector, self.array(ty)) {
                (Selector::Field(field), _) => {
                    offset += self.field_position(field).offset;
                    ty = self[field].ty;
                }
                (Selector::Index(index), Some(array)) => {
                    offset += (index - array.low) as u64 * self.size_of(array.element);
                    ty = array.element;
                }
                (Selector::Index(_), None) => {}
            }
        }
        offset
    }

    fn lay_out(&self, structure: &Structure, definition: &Definition) -> StructLayout {
        let parent = structure.parent().map(|parent| self.layout(parent));
        let mut cursor = Cursor::new(self, definition);
        if let Some(parent) = structure.parent() {
            cursor.inherit(parent);
        }
        let mut vmt_offset = parent.and_then(|parent| parent.vmt_offset);
        if structure.kind == StructKind::Class && vmt_offset.is_none() {
            vmt_offset = Some(cursor.place_vmt());
        }
        for (field, position) in cursor.place_fields(&definition.fields) {
            let _ = self[field].position.set(position);
        }
        if structure.kind == StructKind::Object
            && vmt_offset.is_none()
            && self.object_has_vmt(structure.ty)
        {
            vmt_offset = Some(cursor.place_vmt());
        }
        // The heap and the stack promise no more, so no access may rely on more.
        let align = cursor.pad().min(self.dependable_align());
        let interface_offsets = cursor.place_interfaces();
        let is_managed = parent.is_some_and(|parent| parent.is_managed)
            || definition.management != Management::default()
            || definition.fields.flatten().iter().any(|&field| self.is_managed(self[field].ty));
        let (size, placement) = (cursor.align_to(1), cursor.placement);
        StructLayout { size, align, placement, is_managed, vmt_offset, interface_offsets }
    }
}

/// The end of what has been placed so far, in a structure or in a variant part.
struct Cursor<'m> {
    model: &'m Model,
    definition: &'m Definition,
    bits: u128,
    /// The strictest alignment that a field would have in C.
    c_align: u64,
    placement: u64,
}

impl<'m> Cursor<'m> {
    fn new(model: &'m Model, definition: &'m Definition) -> Self {
        Cursor { model, definition, bits: 0, c_align: 1, placement: 1 }
    }

    fn inherit(&mut self, parent: TypeId) {
        let layout = self.model.layout(parent);
        (self.bits, self.placement) = (u128::from(layout.size) * 8, layout.placement);
        if self.model.definition(parent).is_some_and(|it| it.packing == Packing::C) {
            self.c_align = layout.align;
        }
    }

    /// Pads to a multiple of `align` and returns the offset.
    fn align_to(&mut self, align: u64) -> u64 {
        self.bits = self.bits.next_multiple_of(u128::from(align) * 8);
        u64::try_from(self.bits / 8).unwrap_or(u64::MAX)
    }

    /// Ends the fields, and returns the alignment that the size is a multiple of.
    fn pad(&mut self) -> u64 {
        if let Some(written) = self.definition.written_align {
            self.placement = written;
            self.align_to(written);
            return written;
        }
        let align = match self.definition.packing {
            Packing::Natural => self.placement,
            Packing::AtMost(limit) => self.placement.min(limit),
            Packing::C => self.c_align,
            Packing::Mac68k => 2,
            Packing::Bits => 1,
        };
        self.align_to(align);
        align
    }

    /// The least alignment outranks the limit, but only for what asks for less.
    fn limited(&self, wanted: u64, limit: u64) -> u64 {
        let least = self.definition.least_align;
        if wanted < least { least } else { wanted.min(limit) }
    }

    /// The strictest alignment in a C structure.
    fn c_limit(&self) -> u64 {
        let target = self.model.target;
        if target.c_int64_align < 8 { target.c_int64_align } else { target.max_record_align }
    }

    /// The alignment that a field of the type asks for here.
    fn wanted(&self, ty: TypeId) -> u64 {
        match self.model.kind(ty) {
            TypeKind::String(kind) if kind.is_short() && self.definition.aligns_short_strings => 2,
            TypeKind::Array(array) if array.element_bits.is_none() => self.wanted(array.element),
            _ => self.model.placement_of(ty),
        }
    }

    fn place(&mut self, ty: TypeId) -> u64 {
        let (wanted, c_limit) = (self.wanted(ty), self.c_limit());
        self.c_align = self.c_align.max(wanted.min(c_limit));
        let offset = self.align_to(match self.definition.packing {
            Packing::Natural => self.limited(wanted, wanted),
            Packing::AtMost(limit) => self.limited(wanted, limit),
            Packing::C => self.limited(wanted, c_limit),
            Packing::Mac68k => self.model.size_of(ty).clamp(1, 2),
            Packing::Bits => 1,
        });
        self.bits += u128::from(self.model.size_of(ty)) * 8;
        match self.definition.packing {
            Packing::C => self.placement = self.placement.max(self.limited(wanted, c_limit)),
            Packing::Mac68k => self.placement = 2,
            Packing::Bits => self.note_placement(0, ty),
            _ => self.note_placement(offset, ty),
        }
        offset
    }

    /// A structure asks for as much of a field's alignment as the field's offset keeps.
    fn note_placement(&mut self, offset: u64, ty: TypeId) {
        let wanted = self.wanted(ty);
        self.placement = self.placement.max(1 << (offset | wanted).trailing_zeros());
    }

    /// They follow the padding, and no packing applies to them.
    fn place_interfaces(&mut self) -> Vec<Option<u64>> {
        let (definition, word) = (self.definition, self.model.target.pointer_size);
        let count = definition.implementations.len();
        let mut offsets = vec![None; count];
        for holder in (0..count).filter(|&index| definition.table_holder(index) == Some(index)) {
            offsets[holder] = Some(self.align_to(word));
            self.bits += u128::from(word) * 8;
        }
        (0..count).map(|index| offsets[definition.table_holder(index)?]).collect()
    }

    /// A limit of alignment is here the alignment itself.
    fn place_vmt(&mut self) -> u64 {
        match self.definition.packing {
            Packing::AtMost(limit) => _ = self.align_to(limit),
            Packing::C => _ = self.align_to(self.c_align),
            Packing::Natural | Packing::Mac68k | Packing::Bits => {}
        }
        if self.model.target.requires_alignment {
            self.align_to(self.model.target.pointer_size);
        }
        self.place(TypeId::POINTER)
    }

    fn place_field(&mut self, ty: TypeId) -> FieldPosition {
        match self.model.ordinal(ty) {
            Some(ordinal) if self.definition.packing == Packing::Bits => {
                let (start, width) = (self.bits, ordinal.packed_bits());
                self.note_placement((start % 8) as u64, ty);
                self.bits += u128::from(width);
                let is_whole = start % 8 == 0 && width == u32::from(ordinal.size) * 8;
                let bits = (!is_whole).then_some(((start % 8) as u32, width));
                FieldPosition { offset: (start / 8) as u64, bits }
            }
            _ => FieldPosition { offset: self.place(ty), bits: None },
        }
    }

    fn place_fields(&mut self, list: &FieldList) -> Vec<(FieldId, FieldPosition)> {
        let model = self.model;
        let own = list.fields.iter().map(|&field| (field, self.place_field(model[field].ty)));
        let mut positions: Vec<_> = own.collect();
        if !list.variants.is_empty() {
            positions.extend(self.place_variants(&list.variants));
        }
        positions
    }

    /// The variants are laid out as one structure from offset 0, which then moves into place.
    fn place_variants(&mut self, variants: &[FieldList]) -> Vec<(FieldId, FieldPosition)> {
        let (mut part, mut positions, mut end) =
            (Cursor::new(self.model, self.definition), vec![], 0);
        for variant in variants {
            part.bits = 0;
            positions.extend(part.place_fields(variant));
            end = end.max(part.bits);
        }
        part.bits = end;
        part.pad();
        let (packing, target) = (self.definition.packing, self.model.target);
        let start = self.align_to(match packing {
            Packing::Natural | Packing::C => self.limited(part.placement, self.c_limit()),
            // A least alignment is here also the greatest.
            Packing::AtMost(_) if self.definition.least_align > 0 => self.definition.least_align,
            Packing::AtMost(limit) => limit.min(target.max_record_align),
            Packing::Mac68k => 2,
            Packing::Bits => 1,
        });
        self.bits += part.bits;
        self.c_align = self.c_align.max(part.placement);
        for (field, position) in &mut positions {
            position.offset = position.offset.saturating_add(start);
            match packing {
                Packing::C => self.placement = self.placement.max(part.placement),
                Packing::Mac68k => self.placement = 2,
                _ => self.note_placement(position.offset, self.model[*field].ty),
            }
        }
        positions
    }
}

//! Descriptions of types, in the forms that gdb prints as Pascal.

use std::ptr::null_mut;
use std::sync::Arc;

use inkwell::llvm_sys::core::{LLVMConstInt, LLVMInt64TypeInContext, LLVMValueAsMetadata};
use inkwell::llvm_sys::debuginfo::*;
use ir::{Bound, DebugField, DebugType, Encoding, Shape, Symbol};

use super::{DW_OP_DEREF, Describer, Node, build};

const DW_TAG_STRUCTURE_TYPE: u32 = 0x13;
const DW_OP_CONSTU: u64 = 0x10;
const DW_OP_MINUS: u64 = 0x1C;
const DW_OP_MUL: u64 = 0x1E;
const DW_OP_PLUS: u64 = 0x22;
const DW_OP_PLUS_UCONST: u64 = 0x23;
const DW_OP_EQ: u64 = 0x29;
const DW_OP_LIT0: u64 = 0x30;
const DW_OP_PUSH_OBJECT_ADDRESS: u64 = 0x97;

impl Describer {
    pub(super) fn define(&mut self, ty: &DebugType) -> Node {
        let (shape, file) = (self.shape(ty), self.file);
        ty.declared_name().map_or(shape, |name| {
            build!(self, LLVMDIBuilderCreateTypedef(shape, [name], file, 0, self.unit, 0))
        })
    }

    fn shape(&mut self, DebugType { name, size, shape }: &DebugType) -> Node {
        match shape {
            Shape::Scalar(encoding) => self.scalar(name, *size, *encoding),
            Shape::Enumeration(members) => self.enumeration(name, *size, members),
            Shape::Pointer(None) | Shape::Code => self.pointer(null_mut()),
            Shape::Pointer(Some(target)) | Shape::Text(target) => {
                let target = self.ty(target);
                self.pointer(target)
            }
            Shape::Array { element, low, count } => self.array(element, *low, *count as i64, *size),
            Shape::Sequence { element, bound, .. } => self.sequence(element, *bound),
            Shape::ShortText { length, character } => self.short_text(length, character, *size),
            Shape::Set { element, low, high } => self.set(element, [*low, *high], *size),
            Shape::Record { parent, fields, .. } => {
                let mut members: Vec<_> = parent.iter().map(|it| self.inheritance(it)).collect();
                members.extend(fields.iter().map(|field| self.field(field)));
                self.record(name, *size, &members)
            }
        }
    }

    fn enumeration(&self, name: &str, size: u64, members: &[(Arc<str>, i64)]) -> Node {
        let member = |(name, value): &(Arc<str>, i64)| {
            build!(self, LLVMDIBuilderCreateEnumerator([name], *value, 0))
        };
        let members: Vec<Node> = members.iter().map(member).collect();
        let (scope, file, bits, base) = (self.unit, self.file, size * 8, null_mut());
        build!(
            self,
            LLVMDIBuilderCreateEnumerationType(scope, [name], file, 0, bits, 0, { members }, base)
        )
    }

    fn pointer(&self, target: Node) -> Node {
        build!(self, LLVMDIBuilderCreatePointerType(target, self.pointer_size * 8, 0, 0, [""]))
    }

    /// A count of -1 is not known.
    fn array(&mut self, element: &Symbol, low: i64, count: i64, size: u64) -> Node {
        let high =
            if count < 0 { null_mut() } else { self.number(low.wrapping_add(count - 1) as u64) };
        let (range, element) =
            ([self.subrange(self.index(), self.number(low as u64), high)], self.ty(element));
        build!(self, LLVMDIBuilderCreateArrayType(size.saturating_mul(8), 0, element, { range }))
    }

    fn sequence(&mut self, element: &Symbol, bound: Bound) -> Node {
        match bound {
            Bound::BeforeElements => self.dynamic_array(element),
            Bound::Untold => {
                let elements = self.array(element, 0, -1, 0);
                self.pointer(elements)
            }
            Bound::AfterPointer => {
                let high =
                    [DW_OP_PUSH_OBJECT_ADDRESS, DW_OP_PLUS_UCONST, self.pointer_size, DW_OP_DEREF];
                self.pointed_array(element, &high)
            }
        }
    }

    /// Debuggers print a record with these two fields as text.
    fn short_text(&mut self, length: &Symbol, character: &Symbol, size: u64) -> Node {
        let (length, text) = (self.ty(length), self.array(character, 1, size as i64 - 1, size - 1));
        let members = [self.member("length", 0, length), self.member("st", 8, text)];
        self.record("ShortString", size, &members)
    }

    fn record(&self, name: &str, size: u64, members: &[Node]) -> Node {
        let (scope, file, bits, none) = (self.unit, self.file, size.saturating_mul(8), null_mut());
        build!(
            self,
            LLVMDIBuilderCreateStructType(
                scope,
                [name],
                file,
                0,
                bits,
                0,
                0,
                none,
                { members },
                0,
                none,
                [""]
            )
        )
    }

    fn inheritance(&mut self, parent: &Symbol) -> Node {
        let parent = self.ty(parent);
        build!(self, LLVMDIBuilderCreateInheritance(parent, parent, 0, 0, LLVMDIFlagPublic))
    }

    fn member(&self, name: &str, first_bit: u64, ty: Node) -> Node {
        let (scope, file) = (self.unit, self.file);
        build!(self, LLVMDIBuilderCreateMemberType(scope, [name], file, 0, 0, 0, first_bit, 0, ty))
    }

    fn index(&self) -> Node {
        self.scalar("SizeInt", self.pointer_size, Encoding::Signed)
    }

    fn scalar(&self, name: &str, size: u64, encoding: Encoding) -> Node {
        build!(self, LLVMDIBuilderCreateBasicType([name], size * 8, encoding as u32, 0))
    }

    pub(super) fn ty(&mut self, symbol: &Symbol) -> Node {
        let (scope, file) = (self.unit, self.file);
        if !self.named.contains_key(symbol) {
            let node = build!(
                self,
                LLVMDIBuilderCreateReplaceableCompositeType(
                    DW_TAG_STRUCTURE_TYPE,
                    [symbol.as_str()],
                    scope,
                    file,
                    0,
                    0,
                    0,
                    0,
                    0,
                    [""]
                )
            );
            self.named.insert(symbol.clone(), node);
        }
        self.named[symbol]
    }

    fn field(&mut self, field: &DebugField) -> Node {
        let (scope, file, ty) = (self.unit, self.file, self.ty(&field.ty));
        let start = field.offset.saturating_mul(8);
        match field.bits {
            Some((first, width)) => build!(
                self,
                LLVMDIBuilderCreateBitFieldMemberType(
                    scope,
                    [field.name],
                    file,
                    0,
                    width.into(),
                    start + u64::from(first),
                    start,
                    0,
                    ty
                )
            ),
            None => self.member(&field.name, start, ty),
        }
    }

    fn number(&self, value: u64) -> Node {
        // SAFETY: the context is alive.
        unsafe { LLVMValueAsMetadata(LLVMConstInt(LLVMInt64TypeInContext(self.context), value, 0)) }
    }

    fn subrange(&self, base: Node, low: Node, high: Node) -> Node {
        build!(
            self,
            LLVMDIBuilderCreateSubrangeType(
                self.unit,
                [""],
                0,
                self.file,
                0,
                0,
                0,
                base,
                low,
                high,
                null_mut(),
                null_mut()
            )
        )
    }

    fn set(&mut self, element: &Symbol, [low, high]: [u64; 2], size: u64) -> Node {
        let element = self.ty(element);
        let members = self.subrange(element, self.number(low), self.number(high));
        build!(
            self,
            LLVMDIBuilderCreateSetType(self.unit, [""], self.file, 0, size * 8, 0, members)
        )
    }

    /// LLVM has no branch in expressions. So that nil reads as empty, the bound then comes from
    /// the variable itself, which holds zero, less one.
    fn dynamic_array(&mut self, element: &Symbol) -> Node {
        let word = self.pointer_size;
        let elements = [DW_OP_PUSH_OBJECT_ADDRESS, DW_OP_DEREF];
        let is_nil = [&elements[..], &[DW_OP_LIT0, DW_OP_EQ]].concat();
        let high = [
            &is_nil[..],
            &[DW_OP_PUSH_OBJECT_ADDRESS, DW_OP_PLUS_UCONST, word, DW_OP_MUL],
            &elements,
            &[DW_OP_PLUS, DW_OP_CONSTU, word, DW_OP_MINUS, DW_OP_DEREF],
            &is_nil,
            &[DW_OP_MINUS],
        ];
        self.pointed_array(element, &high.concat())
    }

    /// An array whose variable begins with the address of its elements.
    fn pointed_array(&mut self, element: &Symbol, high: &[u64]) -> Node {
        let (element, elements) = (self.ty(element), [DW_OP_PUSH_OBJECT_ADDRESS, DW_OP_DEREF]);
        let range = [self.subrange(self.index(), self.number(0), self.expression(high))];
        let (elements, none) = (self.expression(&elements), null_mut());
        build!(
            self,
            LLVMDIBuilderCreateDynamicArrayType(
                self.unit,
                [""],
                0,
                self.file,
                0,
                0,
                element,
                { range },
                elements,
                none,
                none,
                none,
                none
            )
        )
    }
}

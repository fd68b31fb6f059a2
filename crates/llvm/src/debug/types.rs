//! Descriptions of types, in the forms that gdb prints as Pascal.

use std::ptr::null_mut;

use inkwell::llvm_sys::core::{LLVMConstInt, LLVMInt64TypeInContext, LLVMValueAsMetadata};
use inkwell::llvm_sys::debuginfo::*;
use ir::{DebugField, DebugType, Encoding, Symbol};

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

/// A `DW_ATE` constant.
fn attribute_encoding(encoding: Encoding) -> u32 {
    match encoding {
        Encoding::Boolean => 2,
        Encoding::Float => 4,
        Encoding::Signed => 5,
        Encoding::Unsigned => 7,
        Encoding::Character => 8,
    }
}

impl Describer {
    pub(super) fn ty(&mut self, ty: &DebugType) -> Node {
        let (scope, file) = (self.unit, self.file);
        match ty {
            DebugType::Scalar { name, size, encoding } => self.scalar(name, *size, *encoding),
            DebugType::Enumeration { name, size, members } => {
                let member = |(name, value): &(std::sync::Arc<str>, i64)| {
                    build!(self, LLVMDIBuilderCreateEnumerator([name], *value, 0))
                };
                let members: Vec<Node> = members.iter().map(member).collect();
                build!(
                    self,
                    LLVMDIBuilderCreateEnumerationType(
                        scope,
                        [name],
                        file,
                        0,
                        size * 8,
                        0,
                        { members },
                        null_mut()
                    )
                )
            }
            DebugType::Pointer(target) => {
                let target = target.as_ref().map_or(null_mut(), |target| self.ty(target));
                build!(
                    self,
                    LLVMDIBuilderCreatePointerType(target, self.pointer_size * 8, 0, 0, [""])
                )
            }
            DebugType::Array { element, low, count, size } => {
                let range = [build!(self, LLVMDIBuilderGetOrCreateSubrange(*low, *count as i64))];
                let element = self.ty(element);
                build!(
                    self,
                    LLVMDIBuilderCreateArrayType(size.saturating_mul(8), 0, element, { range })
                )
            }
            DebugType::DynamicArray(element) => self.dynamic_array(element),
            DebugType::Slice(element) => {
                let high =
                    [DW_OP_PUSH_OBJECT_ADDRESS, DW_OP_PLUS_UCONST, self.pointer_size, DW_OP_DEREF];
                self.pointed_array(element, &high)
            }
            DebugType::Set { element, low, high, size } => self.set(element, [*low, *high], *size),
            DebugType::Record { name, size, fields } => {
                let fields: Vec<Node> = fields.iter().map(|field| self.field(field)).collect();
                build!(
                    self,
                    LLVMDIBuilderCreateStructType(
                        scope,
                        [name],
                        file,
                        0,
                        size.saturating_mul(8),
                        0,
                        0,
                        null_mut(),
                        { fields },
                        0,
                        null_mut(),
                        [""]
                    )
                )
            }
            DebugType::Named(symbol) => self.stand_in(symbol),
        }
    }

    fn scalar(&self, name: &str, size: u64, encoding: Encoding) -> Node {
        build!(
            self,
            LLVMDIBuilderCreateBasicType([name], size * 8, attribute_encoding(encoding), 0)
        )
    }

    fn stand_in(&mut self, symbol: &Symbol) -> Node {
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
            None => build!(
                self,
                LLVMDIBuilderCreateMemberType(scope, [field.name], file, 0, 0, 0, start, 0, ty)
            ),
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

    fn set(&mut self, element: &DebugType, [low, high]: [u64; 2], size: u64) -> Node {
        let element = self.ty(element);
        let members = self.subrange(element, self.number(low), self.number(high));
        build!(
            self,
            LLVMDIBuilderCreateSetType(self.unit, [""], self.file, 0, size * 8, 0, members)
        )
    }

    /// LLVM has no branch in expressions. So that nil reads as empty, the bound then comes from
    /// the variable itself, which holds zero, less one.
    fn dynamic_array(&mut self, element: &DebugType) -> Node {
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
    fn pointed_array(&mut self, element: &DebugType, high: &[u64]) -> Node {
        let (element, elements) = (self.ty(element), [DW_OP_PUSH_OBJECT_ADDRESS, DW_OP_DEREF]);
        let index = self.scalar("SizeInt", self.pointer_size, Encoding::Signed);
        let range = [self.subrange(index, self.number(0), self.expression(high))];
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

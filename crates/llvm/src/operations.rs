//! Translates instructions: arithmetic, memory and calls.

use inkwell::attributes::AttributeLoc;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{
    BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, InstructionOpcode,
    InstructionValue, IntValue, PointerValue,
};
use inkwell::{AtomicOrdering, AtomicRMWBinOp, FloatPredicate, IntPredicate};
use ir::{
    Access, AtomicOp, BinaryOp, Call, CheckedOp, Comparison, Conversion, Instruction, Operation,
    Type, Value, ValueKind,
};
use smallvec::SmallVec;

use crate::function::{Translator, align};
use crate::{Error, Result, attributes, types};

const ORDERING: AtomicOrdering = AtomicOrdering::SequentiallyConsistent;

/// What an operation gives: nothing, a scalar, or several in a structure.
pub type Outcome<'c> = Result<Option<BasicValueEnum<'c>>>;

impl<'c> Translator<'_, 'c> {
    pub fn instruction(
        &mut self,
        Instruction { results, operation, .. }: &Instruction,
    ) -> Result<()> {
        let Some(outcome) = self.operation(operation, results)? else { return Ok(()) };
        if let [result] = results[..] {
            self.define(result, outcome);
            return Ok(());
        }
        for (result, index) in results.iter().zip(0..) {
            let part =
                self.builder().build_extract_value(outcome.into_struct_value(), index, "")?;
            self.define(*result, part);
        }
        Ok(())
    }

    fn operation(&mut self, operation: &Operation, results: &[Value]) -> Outcome<'c> {
        let result_type = || self.body.type_of(results[0]);
        Ok(Some(match *operation {
            Operation::Binary(op, left, right) => self.binary(op, left, right)?,
            Operation::Checked(op, left, right) => return self.checked(op, left, right),
            Operation::Compare(op, left, right) => self.compare(op, left, right)?.into(),
            Operation::Convert(conversion, value) => {
                self.convert(conversion, value, result_type())?
            }
            Operation::Select { condition, then, otherwise } => {
                let (then, otherwise) = (self.value(then), self.value(otherwise));
                let condition = self.int(condition);
                self.builder().build_select(condition, then, otherwise, "")?
            }
            Operation::Offset { base, index, stride } => self.offset(base, index, stride)?.into(),
            Operation::ThreadLocal(symbol) => return self.thread_local(symbol),
            Operation::Load { address, access } => {
                let ty = result_type();
                let load = |this: &mut Self, access| this.load(ty, address, access).map(Some);
                return self.at_full_width((ty, address, access), load);
            }
            Operation::Store { address, value, access } => {
                let store = |this: &mut Self, access| this.store(address, value, access);
                return self.at_full_width((self.body.type_of(value), address, access), store);
            }
            Operation::Copy { to, from, size, may_overlap, access } => {
                let name = if may_overlap { "llvm.memmove" } else { "llvm.memcpy" };
                return self.bulk(name, [to, from, size], access);
            }
            Operation::Fill { to, byte, size, access } => {
                return self.bulk("llvm.memset", [to, byte, size], access);
            }
            Operation::Allocate { size, align } => self.allocate(size, align)?.into(),
            Operation::Atomic { op, address, value } => self.atomic(op, address, value)?,
            Operation::CompareExchange { address, expected, new } => {
                self.compare_exchange(address, expected, new)?
            }
            Operation::Call(ref call) => return self.call(call),
            Operation::Intrinsic(intrinsic, ref operands) => {
                return self.intrinsic(intrinsic, operands);
            }
            Operation::Assembly(ref assembly) => return self.assembly(assembly, results),
        }))
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<BasicValueEnum<'c>> {
        use InstructionOpcode as Code;
        let (left, mut right) = (self.value(left), self.value(right));
        let code = match op {
            BinaryOp::Add => Code::Add,
            BinaryOp::Sub => Code::Sub,
            BinaryOp::Mul => Code::Mul,
            BinaryOp::SDiv => Code::SDiv,
            BinaryOp::UDiv => Code::UDiv,
            BinaryOp::SRem => Code::SRem,
            BinaryOp::URem => Code::URem,
            BinaryOp::And => Code::And,
            BinaryOp::Or => Code::Or,
            BinaryOp::Xor => Code::Xor,
            BinaryOp::Shl => Code::Shl,
            BinaryOp::LShr => Code::LShr,
            BinaryOp::AShr => Code::AShr,
            BinaryOp::FAdd => Code::FAdd,
            BinaryOp::FSub => Code::FSub,
            BinaryOp::FMul => Code::FMul,
            BinaryOp::FDiv => Code::FDiv,
            BinaryOp::RotateLeft => return self.compute("llvm.fshl", &[left, left, right]),
            BinaryOp::RotateRight => return self.compute("llvm.fshr", &[left, left, right]),
        };
        if matches!(code, Code::Shl | Code::LShr | Code::AShr) {
            let count = right.into_int_value();
            let mask =
                count.get_type().const_int(u64::from(count.get_type().get_bit_width() - 1), false);
            right = self.builder().build_and(count, mask, "")?.into();
        }
        Ok(self.builder().build_binop(code, left, right, "")?)
    }

    fn checked(&mut self, op: CheckedOp, left: Value, right: Value) -> Outcome<'c> {
        let name = match op {
            CheckedOp::SAdd => "llvm.sadd.with.overflow",
            CheckedOp::UAdd => "llvm.uadd.with.overflow",
            CheckedOp::SSub => "llvm.ssub.with.overflow",
            CheckedOp::USub => "llvm.usub.with.overflow",
            CheckedOp::SMul => "llvm.smul.with.overflow",
            CheckedOp::UMul => "llvm.umul.with.overflow",
        };
        let operands = [self.value(left), self.value(right)];
        self.compute(name, &operands).map(Some)
    }

    fn compare(&mut self, op: Comparison, left: Value, right: Value) -> Result<IntValue<'c>> {
        use BasicValueEnum::{FloatValue, PointerValue};
        let (left, right) = (self.value(left), self.value(right));
        let builder = self.builder();
        Ok(match (left, right) {
            (FloatValue(left), FloatValue(right)) => {
                let outcome = builder.build_float_compare(float_predicate(op), left, right, "")?;
                crate::comparisons::mark_as_written(self.context, outcome)?;
                outcome
            }
            (PointerValue(left), PointerValue(right)) => {
                builder.build_int_compare(int_predicate(op), left, right, "")?
            }
            _ => {
                let (left, right) = (left.into_int_value(), right.into_int_value());
                builder.build_int_compare(int_predicate(op), left, right, "")?
            }
        })
    }

    fn convert(
        &mut self,
        conversion: Conversion,
        value: Value,
        to: Type,
    ) -> Result<BasicValueEnum<'c>> {
        use InstructionOpcode as Code;
        let code = match conversion {
            Conversion::Truncate => Code::Trunc,
            Conversion::ZeroExtend => Code::ZExt,
            Conversion::SignExtend => Code::SExt,
            Conversion::FloatResize if self.body.type_of(value).size(0) < to.size(0) => Code::FPExt,
            Conversion::FloatResize => Code::FPTrunc,
            Conversion::SignedToFloat => Code::SIToFP,
            Conversion::UnsignedToFloat => Code::UIToFP,
            Conversion::FloatToSigned => Code::FPToSI,
            Conversion::FloatToUnsigned => Code::FPToUI,
            Conversion::PointerToInt => Code::PtrToInt,
            Conversion::IntToPointer => Code::IntToPtr,
            Conversion::Bitcast => Code::BitCast,
        };
        let (from, value) = (self.body.type_of(value), self.value(value));
        let converted = self.builder().build_cast(code, value, self.ty(to), "")?;
        let may_be_poison = matches!(code, Code::FPToSI | Code::FPToUI) && self.optimizes();
        let converted = if may_be_poison { self.freeze(converted) } else { converted };
        if code == Code::BitCast { Ok(converted) } else { self.awaited(converted, from, to) }
    }

    fn freeze(&self, value: BasicValueEnum<'c>) -> BasicValueEnum<'c> {
        use inkwell::llvm_sys::core::LLVMBuildFreeze;
        use inkwell::values::AsValueRef;
        let builder = self.builder().as_mut_ptr();
        // SAFETY: the builder is in a block, and the result has the operand's type.
        unsafe { BasicValueEnum::new(LLVMBuildFreeze(builder, value.as_value_ref(), c"".as_ptr())) }
    }

    fn offset(&mut self, base: Value, index: Value, stride: u64) -> Result<PointerValue<'c>> {
        let element = match stride {
            1 => self.ty(Type::I8),
            _ => types::bytes(self.context, stride),
        };
        let (base, index) = (self.pointer(base), self.int(index));
        // SAFETY: one index suits any pointer.
        Ok(unsafe { self.builder().build_gep(element, base, &[index], "") }?)
    }

    fn thread_local(&mut self, symbol: Value) -> Outcome<'c> {
        let symbol = self.value(symbol);
        match self.globals.options.target.is_bare_metal() {
            true => Ok(Some(symbol)),
            false => self.compute("llvm.threadlocal.address", &[symbol]).map(Some),
        }
    }

    fn load(&mut self, ty: Type, address: Value, access: Access) -> Result<BasicValueEnum<'c>> {
        let address = self.pointer(address);
        let value = self.builder().build_load(self.ty(ty), address, "")?;
        self.describe_access(
            value.as_instruction_value().expect("a load is never folded"),
            access,
        )?;
        Ok(value)
    }

    fn store(&mut self, address: Value, value: Value, access: Access) -> Outcome<'c> {
        let (address, value) = (self.pointer(address), self.value(value));
        self.describe_access(self.builder().build_store(address, value)?, access)?;
        Ok(None)
    }

    fn describe_access(&self, instruction: InstructionValue<'c>, access: Access) -> Result<()> {
        instruction.set_alignment(access.align).map_err(Error::from_display)?;
        instruction
            .set_volatile(access.volatile || access.is_device)
            .map_err(Error::from_display)?;
        let Some(metadata) = &self.globals.metadata else { return Ok(()) };
        metadata.classify(instruction, access.alias)
    }

    /// A copy or a fill.
    fn bulk(&mut self, name: &str, operands: [Value; 3], access: Access) -> Outcome<'c> {
        let [to, from, size] = operands.map(|operand| self.value(operand));
        let volatile = access.volatile && self.optimizes();
        let volatile = self.context.bool_type().const_int(volatile.into(), false).into();
        let pointers = if from.is_pointer_value() { &[to, from][..] } else { &[to] };
        let overloads: SmallVec<[_; 3]> =
            pointers.iter().chain([&size]).map(|it| it.get_type()).collect();
        let call = self.call_intrinsic(name, &overloads, &[to, from, size, volatile])?;
        for index in 0..pointers.len() as u32 {
            call.set_alignment_attribute(AttributeLoc::Param(index), access.align);
        }
        Ok(None)
    }

    fn allocate(&mut self, size: Value, alignment: u32) -> Result<PointerValue<'c>> {
        let size = self.int(size);
        let address = self.builder().build_array_alloca(self.context.i8_type(), size, "")?;
        align(address, alignment)?;
        Ok(address)
    }

    fn atomic(&mut self, op: AtomicOp, address: Value, value: Value) -> Result<BasicValueEnum<'c>> {
        let op = match op {
            AtomicOp::Add => AtomicRMWBinOp::Add,
            AtomicOp::Exchange => AtomicRMWBinOp::Xchg,
        };
        let (address, value) = (self.pointer(address), self.value(value));
        let builder = self.builder();
        Ok(match value.get_type() {
            BasicTypeEnum::PointerType(ty) => {
                let bits = builder.build_ptr_to_int(
                    value.into_pointer_value(),
                    self.globals.size_type(),
                    "",
                )?;
                let old = builder.build_atomicrmw(op, address, bits, ORDERING)?;
                builder.build_int_to_ptr(old, ty, "")?.into()
            }
            _ => builder.build_atomicrmw(op, address, value.into_int_value(), ORDERING)?.into(),
        })
    }

    fn compare_exchange(
        &mut self,
        address: Value,
        expected: Value,
        new: Value,
    ) -> Result<BasicValueEnum<'c>> {
        let (address, expected, new) =
            (self.pointer(address), self.value(expected), self.value(new));
        let pair = self.builder().build_cmpxchg(address, expected, new, ORDERING, ORDERING)?;
        Ok(self.builder().build_extract_value(pair, 0, "")?)
    }

    fn call(&mut self, call: &Call) -> Outcome<'c> {
        let Call { callee, signature, arguments, frequency, is_apart, .. } = call;
        let callee = match self.body.kind_of(*callee) {
            ValueKind::Symbol(symbol, 0) => self.globals.callee(symbol, signature),
            _ => self.pointer(*callee),
        };
        let arguments: SmallVec<[BasicMetadataValueEnum; 8]> =
            arguments.iter().map(|argument| self.value(*argument).into()).collect();
        let ty = types::function(self.context, signature);
        let call = self.builder().build_indirect_call(ty, callee, &arguments, "")?;
        call.set_call_convention(attributes::convention(self.globals.options.target, signature));
        attributes::passing(self.context, signature, |place, it| call.add_attribute(place, it));
        if self.optimizes() {
            attributes::frequency(self.context, call, *frequency);
            attributes::keep_caller(call);
            if *is_apart {
                attributes::apart(self.context, call);
            }
        }
        Ok(call.try_as_basic_value().basic())
    }

    pub fn mark(&self, call: CallSiteValue<'c>, attribute: &str) {
        call.add_attribute(AttributeLoc::Function, attributes::flag(self.context, attribute));
    }
}

fn int_predicate(op: Comparison) -> IntPredicate {
    match op {
        Comparison::Eq | Comparison::FEq => IntPredicate::EQ,
        Comparison::Ne | Comparison::FNe => IntPredicate::NE,
        Comparison::SLt | Comparison::FLt => IntPredicate::SLT,
        Comparison::SLe | Comparison::FLe => IntPredicate::SLE,
        Comparison::SGt | Comparison::FGt => IntPredicate::SGT,
        Comparison::SGe | Comparison::FGe => IntPredicate::SGE,
        Comparison::ULt => IntPredicate::ULT,
        Comparison::ULe => IntPredicate::ULE,
        Comparison::UGt => IntPredicate::UGT,
        Comparison::UGe => IntPredicate::UGE,
    }
}

fn float_predicate(op: Comparison) -> FloatPredicate {
    match int_predicate(op) {
        IntPredicate::EQ => FloatPredicate::OEQ,
        IntPredicate::NE => FloatPredicate::UNE,
        IntPredicate::SLT | IntPredicate::ULT => FloatPredicate::OLT,
        IntPredicate::SLE | IntPredicate::ULE => FloatPredicate::OLE,
        IntPredicate::SGT | IntPredicate::UGT => FloatPredicate::OGT,
        IntPredicate::SGE | IntPredicate::UGE => FloatPredicate::OGE,
    }
}

//! The routines of System that are declared `intrinsic 'name'`: each call becomes the operation.

use ir::{AtomicOp, BinaryOp, Comparison, Intrinsic, Type, Value};
use model::{Conversion, Expr, ExprKind, Real, TypeId};

use crate::Lowerer;
use crate::places::Intent;

/// Those that are one IR intrinsic on their arguments.
const DIRECT: [(&str, Intrinsic); 21] = [
    ("x87_sin", Intrinsic::Sine),
    ("x87_cos", Intrinsic::Cosine),
    ("x87_arctan", Intrinsic::ArcTangent),
    ("x87_ln", Intrinsic::Logarithm),
    ("x87_power_of_two_less_one", Intrinsic::PowerOfTwoLessOne),
    ("byteswap", Intrinsic::ByteSwap),
    ("popcount", Intrinsic::PopCount),
    ("clz", Intrinsic::LeadingZeros),
    ("ctz", Intrinsic::TrailingZeros),
    ("fence", Intrinsic::Fence),
    ("compiler_fence", Intrinsic::CompilerFence),
    ("frame_address", Intrinsic::FrameAddress),
    ("return_address", Intrinsic::ReturnAddress),
    ("stack_pointer", Intrinsic::StackPointer),
    ("get_x87_control", Intrinsic::GetX87Control),
    ("set_x87_control", Intrinsic::SetX87Control),
    ("get_x87_status", Intrinsic::GetX87Status),
    ("clear_x87_status", Intrinsic::ClearX87Status),
    ("reset_x87", Intrinsic::ResetX87),
    ("get_float_control", Intrinsic::GetFloatControl),
    ("set_float_control", Intrinsic::SetFloatControl),
];

/// Those that are one IR operation on two arguments.
const SHIFTS: [(&str, BinaryOp); 3] =
    [("rol", BinaryOp::RotateLeft), ("ror", BinaryOp::RotateRight), ("sar", BinaryOp::AShr)];

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

impl Lowerer<'_, '_> {
    pub fn intrinsic(&mut self, name: &str, arguments: &[Expr], ty: TypeId) -> Option<Value> {
        let result = if let Some(intrinsic) = find(&DIRECT, name) {
            self.ir.attributes().sees_caller |=
                matches!(intrinsic, Intrinsic::FrameAddress | Intrinsic::ReturnAddress);
            let operands: Vec<_> = arguments.iter().map(|argument| self.scalar(argument)).collect();
            self.ir.intrinsic(intrinsic, &operands)
        } else if let (Some(operation), [value, count]) = (find(&SHIFTS, name), arguments) {
            let (value, count) = (self.scalar(value), self.scalar(count));
            Some(self.ir.binary(operation, value, count))
        } else if let ("int" | "frac", [value]) = (name, arguments) {
            Some(self.part_of_real(value, name == "frac"))
        } else if let Some(value) = self.numeric_intrinsic(name, arguments) {
            Some(value)
        } else {
            self.memory_intrinsic(name, arguments, ty)
        };
        result.map(|value| self.fit(value, self.scalar_type(ty), false))
    }

    fn numeric_intrinsic(&mut self, name: &str, arguments: &[Expr]) -> Option<Value> {
        let operation: fn(&mut Self, Value, i64) -> Value = match name {
            "chr" | "lo" | "rarely" => |_, value, _| value,
            "hi" => |this, value, half| this.ir.binary_int(BinaryOp::LShr, value, half),
            "swap" => |this, value, half| this.ir.binary_int(BinaryOp::RotateLeft, value, half),
            "odd" => |this, value, _| this.ir.binary_int(BinaryOp::And, value, 1),
            "abs" => |this, value, _| this.ir.unary(Intrinsic::Abs, value),
            "sqr" => |this, value, _| {
                let is_real = this.ir.type_of(value).is_float();
                let value = this.behind_guard(value);
                let operator = if is_real { BinaryOp::FMul } else { BinaryOp::Mul };
                let square = this.ir.binary(operator, value, value);
                this.at_once(square)
            },
            "sqrt" => |this, value, _| this.trapping(Intrinsic::Sqrt, value),
            "round" => |this, value, _| this.trapping(Intrinsic::Round, value),
            "trunc" => |this, value, _| {
                let value = this.pinned(value);
                let whole = this.ir.convert(ir::Conversion::FloatToSigned, value, Type::I64);
                this.pinned(whole)
            },
            _ => return None,
        };
        let argument = arguments.first()?;
        let (value, half_width) = (self.scalar(argument), self.model.size_of(argument.ty) * 4);
        Some(operation(self, value, half_width as i64))
    }

    /// Int or Frac. Both are exact, so a real that was widened is split in its own type.
    fn part_of_real(&mut self, argument: &Expr, is_fraction: bool) -> Value {
        let wide = self.scalar_type(argument.ty);
        let value = match &argument.kind {
            ExprKind::Convert(Conversion::Real, narrow)
                if self.scalar_type(narrow.ty) == Type::F64 =>
            {
                self.scalar(narrow)
            }
            _ => self.scalar(argument),
        };
        let mut part = self.whole_part(value);
        if is_fraction {
            part = self.ir.binary(BinaryOp::FSub, value, part);
        }
        self.ir.convert(ir::Conversion::FloatResize, part, wide)
    }

    /// Plain x86-64 has no instruction for it, and the way through an integer beats a call.
    fn whole_part(&mut self, value: Value) -> Value {
        if !self.optimizes() || self.model.target.cpu != target::Cpu::X86_64 {
            return self.ir.unary(Intrinsic::WholePart, value);
        }
        let ty = self.ir.type_of(value);
        let (result, limit) = (self.ir.slot_for(ty), self.real(Real::from_integer(1 << 63), ty));
        self.ir.store(result, value, 1);
        let size = self.ir.unary(Intrinsic::Abs, value);
        let fits = self.ir.compare(Comparison::FLt, size, limit);
        // A comparison that decided the branch directly would fault on a NaN.
        let fits = self.ir.resize(fits, Type::I32, false);
        let fits = self.pinned(fits);
        let fits = self.is_true(fits);
        self.when(fits, |this| {
            let (value, zero) = (this.pinned(value), this.ir.zero(ty));
            let integer = this.ir.convert(ir::Conversion::FloatToSigned, value, Type::I64);
            let whole = this.ir.convert(ir::Conversion::SignedToFloat, integer, ty);
            let signed_zero = this.ir.binary(BinaryOp::FMul, value, zero);
            let is_whole = this.is_true(integer);
            let whole = this.ir.select(is_whole, whole, signed_zero);
            this.ir.store(result, whole, 1);
        });
        self.ir.load(ty, result, 1)
    }

    fn trapping(&mut self, intrinsic: Intrinsic, value: Value) -> Value {
        let value = self.pinned(value);
        let result = self.ir.unary(intrinsic, value);
        self.pinned(result)
    }

    fn target_address(&mut self, target: &Expr) -> Value {
        self.place_for(target, Intent::Write).address
    }

    fn memory_intrinsic(&mut self, name: &str, arguments: &[Expr], ty: TypeId) -> Option<Value> {
        match (name, arguments) {
            ("move", [source, target, count]) => {
                let (count, target) = (self.scalar(count), self.target_address(target));
                let source = self.address(source);
                self.ir.memmove(target, source, count, 1);
            }
            ("fill", [target, count, byte]) => {
                let (byte, count) = (self.scalar(byte), self.scalar(count));
                let target = self.target_address(target);
                self.ir.memset(target, byte, count, 1);
            }
            ("prefetch", [memory]) => {
                let address = self.address(memory);
                self.ir.intrinsic(Intrinsic::Prefetch, &[address]);
            }
            ("atomic_add" | "atomic_exchange", [target, value]) => {
                let operation =
                    if name == "atomic_add" { AtomicOp::Add } else { AtomicOp::Exchange };
                let (value, target) = (self.scalar(value), self.target_address(target));
                return Some(self.ir.atomic(operation, target, value));
            }
            ("atomic_compare_exchange", [target, new, expected]) => {
                let (expected, new) = (self.scalar(expected), self.scalar(new));
                let target = self.target_address(target);
                return Some(self.ir.compare_exchange(target, expected, new));
            }
            ("setjmp", [buffer]) => {
                let buffer = self.target_address(buffer);
                return Some(self.set_jump(buffer));
            }
            ("longjmp", [registers]) => {
                let (registers, one) = (self.address(registers), self.ir.int(Type::I32, 1));
                self.ir.long_jump(registers, one);
            }
            ("unreachable", []) => self.ir.unreachable(),
            _ => return Some(self.unsupported(&format!("the intrinsic `{name}`"), ty)),
        }
        None
    }
}

//! The routines of System that are declared `intrinsic 'name'`: each call becomes the operation.

use ir::{AtomicOp, BinaryOp, Intrinsic, Type, Value};
use model::{Conversion, Expr, ExprKind, TypeId};

use crate::coder::chain;
use crate::currency::Rounding;
use crate::places::Intent;
use crate::{Lowerer, reals};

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

const ROUNDINGS: [(&str, Rounding); 2] =
    [("round", Rounding::Current), ("trunc", Rounding::TowardZero)];

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

impl Lowerer<'_, '_> {
    pub fn intrinsic(&mut self, name: &str, arguments: &[Expr], ty: TypeId) -> Option<Value> {
        let result = if let Some(intrinsic) = find(&DIRECT, name) {
            self.out.ir.attributes().sees_caller |=
                matches!(intrinsic, Intrinsic::FrameAddress | Intrinsic::ReturnAddress);
            let operands: Vec<_> = arguments.iter().map(|argument| self.scalar(argument)).collect();
            self.out.ir.intrinsic(intrinsic, &operands)
        } else if let (Some(operation), [value, count]) = (find(&SHIFTS, name), arguments) {
            let (value, count) = (self.scalar(value), self.scalar(count));
            Some(self.out.ir.binary(operation, value, count))
        } else if let ("product_overflows", [left, right]) = (name, arguments) {
            let (left, right) = (self.scalar(left), self.scalar(right));
            Some(self.out.ir.checked(ir::CheckedOp::SMul, left, right).1)
        } else if let ("apart", [call]) = (name, arguments) {
            let result = self.scalar(call);
            // A small machine has one heap for everything.
            if !self.model.target.is_bare_metal() {
                self.out.ir.set_apart();
            }
            Some(result)
        } else if let ("int" | "frac", [value]) = (name, arguments) {
            Some(self.part_of_real(value, name == "frac"))
        } else if let (Some(rounding), [real]) = (find(&ROUNDINGS, name), arguments)
            && let Some(whole) = self.rounded_formula(real, rounding)
        {
            Some(whole)
        } else if let Some(value) = self.numeric_intrinsic(name, arguments) {
            Some(value)
        } else {
            self.memory_intrinsic(name, arguments, ty)
        };
        result.map(|value| self.out.fit(value, self.out.scalar_type(ty), false))
    }

    fn numeric_intrinsic(&mut self, name: &str, arguments: &[Expr]) -> Option<Value> {
        let operation: fn(&mut Self, Value, i64) -> Value = match name {
            "chr" | "lo" | "rarely" => |_, value, _| value,
            "hi" => |this, value, half| this.out.ir.binary_int(BinaryOp::LShr, value, half),
            "swap" => |this, value, half| this.out.ir.binary_int(BinaryOp::RotateLeft, value, half),
            "odd" => |this, value, _| this.out.ir.binary_int(BinaryOp::And, value, 1),
            "abs" => |this, value, _| this.out.ir.unary(Intrinsic::Abs, value),
            "sqr" => |this, value, _| {
                let is_real = this.out.ir.type_of(value).is_float();
                let value = this.floats().behind_guard(value);
                let operator = if is_real { BinaryOp::FMul } else { BinaryOp::Mul };
                let square = this.out.ir.binary(operator, value, value);
                this.floats().at_once(square)
            },
            "sqrt" => |this, value, _| reals::trapping(&mut this.out, Intrinsic::Sqrt, value),
            "round" => |this, value, _| reals::trapping(&mut this.out, Intrinsic::Round, value),
            "trunc" => |this, value, _| reals::truncated(&mut this.out, value),
            _ => return None,
        };
        let argument = arguments.first()?;
        let (value, half_width) = (self.scalar(argument), self.model.size_of(argument.ty) * 4);
        Some(operation(self, value, half_width as i64))
    }

    /// Int or Frac. Both are exact, so a real that was widened is split in its own type.
    fn part_of_real(&mut self, argument: &Expr, is_fraction: bool) -> Value {
        let wide = self.out.scalar_type(argument.ty);
        let value = match &argument.kind {
            ExprKind::Convert(Conversion::Real, narrow)
                if self.out.scalar_type(narrow.ty) == Type::F64 =>
            {
                self.scalar(narrow)
            }
            _ => self.scalar(argument),
        };
        let mut part = reals::whole_part(&mut self.out, value);
        if is_fraction {
            part = self.out.ir.binary(BinaryOp::FSub, value, part);
        }
        self.out.ir.convert(ir::Conversion::FloatResize, part, wide)
    }

    fn target_address(&mut self, target: &Expr) -> Value {
        self.place_for(target, Intent::Write).address
    }

    fn memory_intrinsic(&mut self, name: &str, arguments: &[Expr], ty: TypeId) -> Option<Value> {
        match (name, arguments) {
            ("move", [source, target, count]) => {
                let (count, target) = (self.scalar(count), self.target_address(target));
                let source = self.address(source);
                self.out.ir.memmove(target, source, count, 1);
            }
            ("fill", [target, count, byte]) => {
                let (byte, count) = (self.scalar(byte), self.scalar(count));
                let target = self.target_address(target);
                self.out.ir.memset(target, byte, count, 1);
            }
            ("prefetch", [memory]) => {
                let address = self.address(memory);
                self.out.ir.intrinsic(Intrinsic::Prefetch, &[address]);
            }
            ("atomic_add" | "atomic_exchange", [target, value]) => {
                let operation =
                    if name == "atomic_add" { AtomicOp::Add } else { AtomicOp::Exchange };
                let (value, target) = (self.scalar(value), self.target_address(target));
                return Some(self.out.ir.atomic(operation, target, value));
            }
            ("atomic_compare_exchange", [target, new, expected]) => {
                let (expected, new) = (self.scalar(expected), self.scalar(new));
                let target = self.target_address(target);
                return Some(self.out.ir.compare_exchange(target, expected, new));
            }
            ("setjmp", [buffer]) => {
                let buffer = self.target_address(buffer);
                return Some(chain::set_jump(&mut self.out, buffer));
            }
            ("longjmp", [registers]) => {
                let (registers, one) = (self.address(registers), self.out.ir.int(Type::I32, 1));
                self.out.ir.long_jump(registers, one);
            }
            ("unreachable", []) => self.out.ir.unreachable(),
            _ => return Some(self.out.unsupported(&format!("the intrinsic `{name}`"), ty)),
        }
        None
    }
}

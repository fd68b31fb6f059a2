//! Intrinsics, with only the instructions that every x86-64 processor has.

use ir::{Intrinsic, Type, Value};

use crate::encoding::{Arithmetic, Condition, Memory, RAX, RBP, RCX, RDX, RSP, Shift, Unary};
use crate::floats::{LOAD_CONTROL, SCRATCH, STORE_CONTROL};
use crate::function::Generator;

const RETURN_ADDRESS: Memory = Memory::at(RBP, 8);
const STORE_STATUS: (u8, u8) = (0xDD, 7);

impl Generator<'_, '_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Value], results: &[Value]) {
        match (operands, results) {
            (&[value], &[result]) => self.function_of(intrinsic, result, value),
            (_, &[result]) => self.query(intrinsic, result),
            _ => self.command(intrinsic, operands),
        }
    }

    fn function_of(&mut self, intrinsic: Intrinsic, result: Value, value: Value) {
        use Intrinsic::*;
        let (ty, size) = (self.ty(value), self.size(value));
        match (intrinsic, ty) {
            (Abs, Type::F80) => self.x87_unary([0xD9, 0xE1], result, value),
            (Negate, Type::F80) => self.x87_unary([0xD9, 0xE0], result, value),
            (Sqrt, Type::F80) => self.x87_unary([0xD9, 0xFA], result, value),
            (Sine, _) => self.x87_unary([0xD9, 0xFE], result, value),
            (Cosine, _) => self.x87_unary([0xD9, 0xFF], result, value),
            (PowerOfTwoLessOne, _) => self.x87_unary([0xD9, 0xF0], result, value),
            // fld1, fpatan
            (ArcTangent, _) => self.x87_unary([0xD9, 0xE8, 0xD9, 0xF3], result, value),
            // fldln2, fxch, fyl2x
            (Logarithm, _) => self.x87_unary([0xD9, 0xED, 0xD9, 0xC9, 0xD9, 0xF1], result, value),
            (Sqrt, _) => self.sse(0x51, result, value),
            (Abs | Negate, Type::F32 | Type::F64) => self.modify(result, value, |this, bits| {
                // Clears or complements the sign bit.
                this.code.encode(size, &[0x0F, 0xBA], if intrinsic == Abs { 6 } else { 7 }, bits);
                this.code.raw(&[8 * size as u8 - 1]);
            }),
            (Abs | Negate, _) => self.modify(result, value, |this, number| {
                this.code.mov(RCX, number);
                this.code.unary(Unary::Neg, size, number);
                if intrinsic == Abs {
                    this.code.move_if(Condition::NEGATIVE, number, RCX);
                }
            }),
            (WholePart, _) => self.whole_part(result, value),
            (Round, _) => self.float_to_integer(result, value, false),
            (ByteSwap, _) => self.modify(result, value, |this, bytes| {
                this.code.raw(&[0x48 | bytes.0 >> 3, 0x0F, 0xC8 | bytes.0 & 7]);
                this.code.shift(Shift::Shr, 8, bytes, Some(64 - 8 * size as u8));
            }),
            (PopCount, _) => self.count_ones(result, value),
            (LeadingZeros | TrailingZeros, _) => {
                self.count_zeros(result, value, intrinsic == LeadingZeros)
            }
            (Opaque | Veil, _) => self.assign(result, value),
            _ => unreachable!("{intrinsic:?} is no function of one operand"),
        }
    }

    /// Clears the lowest set bit until none is left.
    fn count_ones(&mut self, result: Value, value: Value) {
        self.fetch_extended(RCX, value, false);
        self.code.mov_number(RAX, -1);
        let start = self.code.here();
        self.code.with_number(Arithmetic::Add, 8, RAX, 1);
        self.code.mov(RDX, RCX);
        self.code.with_number(Arithmetic::Sub, 8, RCX, 1);
        let was_zero = self.code.jump_if(Condition::BELOW);
        self.code.arithmetic(Arithmetic::And, 8, RCX, RDX);
        let again = self.code.jump();
        self.code.aim(again, start);
        self.code.land(was_zero);
        self.deliver(result, RAX);
    }

    fn count_zeros(&mut self, result: Value, value: Value, leading: bool) {
        let width = 8 * self.size(value) as i32;
        // The highest bit's index becomes a count when its own bits are inverted.
        let inversion = if leading { width - 1 } else { 0 };
        self.fetch_extended(RAX, value, false);
        self.code.mov_number(RCX, (width ^ inversion).into());
        self.code.encode(8, &[0x0F, 0xBC + u8::from(leading)], RAX.0, RAX);
        self.code.move_if(Condition::EQUAL, RAX, RCX);
        self.code.with_number(Arithmetic::Xor, 4, RAX, inversion);
        self.deliver(result, RAX);
    }

    fn query(&mut self, intrinsic: Intrinsic, result: Value) {
        let mut source = SCRATCH;
        match intrinsic {
            Intrinsic::FrameAddress => return self.deliver(result, RBP),
            Intrinsic::StackPointer => return self.deliver(result, RSP),
            Intrinsic::ReturnAddress => source = RETURN_ADDRESS,
            Intrinsic::GetX87Control => self.x87(STORE_CONTROL, source),
            Intrinsic::GetX87Status => self.x87(STORE_STATUS, source),
            Intrinsic::GetFloatControl => self.code.encode(4, &[0x0F, 0xAE], 3, source),
            _ => unreachable!("{intrinsic:?} has operands"),
        }
        self.code.mov(RAX, source);
        self.deliver(result, RAX);
    }

    fn command(&mut self, intrinsic: Intrinsic, operands: &[Value]) {
        use Intrinsic::*;
        match intrinsic {
            Escape | Unsettle | Assume | Prefetch | CompilerFence | Commit | EndTry => {}
            Fence => self.code.raw(&[0x0F, 0xAE, 0xF0]),
            RestoreStack => self.fetch(RSP, operands[0]),
            LongJump => self.long_jump(operands[0], operands[1]),
            Trap => self.code.trap(),
            ClearX87Status => self.code.raw(&[0xDB, 0xE2]),
            ResetX87 => self.code.raw(&[0xDB, 0xE3]),
            SetX87Control => {
                self.store(SCRATCH, operands[0]);
                self.x87(LOAD_CONTROL, SCRATCH);
            }
            SetFloatControl => {
                self.store(SCRATCH, operands[0]);
                self.code.encode(4, &[0x0F, 0xAE], 2, SCRATCH);
            }
            _ => unreachable!("{intrinsic:?} has a result"),
        }
    }
}

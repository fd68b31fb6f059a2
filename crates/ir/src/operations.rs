//! The builder's instructions. Debug builds check the operands' types at the caller's line.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::{
    Access, Assembly, AtomicOp, BinaryOp, Builder, Call, CheckedOp, Comparison, Conversion,
    Frequency, Intrinsic, Operation, Signature, Symbol, Type, Value, ValueKind,
};

impl Builder {
    /// The count of a shift or rotation may be an integer of any width.
    #[track_caller]
    pub fn binary(&mut self, op: BinaryOp, left: Value, mut right: Value) -> Value {
        use BinaryOp::*;
        let ty = self.type_of(left);
        if matches!(op, Shl | LShr | AShr | RotateLeft | RotateRight) {
            right = self.resize(right, ty, false);
        }
        self.expect(right, ty);
        let on_floats = matches!(op, FAdd | FSub | FMul | FDiv);
        debug_assert!(if on_floats { ty.is_float() } else { ty.is_int() }, "{op:?} of {ty}");
        self.compute(Operation::Binary(op, left, right), ty)
    }

    /// `binary` with a constant on the right.
    #[track_caller]
    pub fn binary_int(&mut self, op: BinaryOp, left: Value, right: i64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.binary(op, left, right)
    }

    /// Inverts every bit of an integer or a condition.
    #[track_caller]
    pub fn not(&mut self, value: Value) -> Value {
        self.binary_int(BinaryOp::Xor, value, -1)
    }

    /// Gives the wrapped result, and whether it overflowed.
    #[track_caller]
    pub fn checked(&mut self, op: CheckedOp, left: Value, right: Value) -> (Value, Value) {
        let ty = self.type_of(left);
        self.expect(right, ty);
        let results = self.push(Operation::Checked(op, left, right), &[ty, Type::I1]);
        (results[0], results[1])
    }

    #[track_caller]
    pub fn compare(&mut self, op: Comparison, left: Value, right: Value) -> Value {
        use Comparison::*;
        let ty = self.type_of(left);
        self.expect(right, ty);
        debug_assert_eq!(
            ty.is_float(),
            matches!(op, FEq | FNe | FLt | FLe | FGt | FGe),
            "{op:?} of {ty}"
        );
        self.compute(Operation::Compare(op, left, right), Type::I1)
    }

    /// Compares an integer or a pointer with a constant.
    #[track_caller]
    pub fn compare_int(&mut self, op: Comparison, left: Value, right: i64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.compare(op, left, right)
    }

    /// Does nothing if the value has the type already.
    pub fn convert(&mut self, conversion: Conversion, value: Value, to: Type) -> Value {
        use Conversion::*;
        if self.type_of(value) == to {
            return value;
        }
        match (conversion, self.kind_of(value), self.as_int(value)) {
            (SignExtend, _, Some(signed)) => self.int(to, signed),
            (Truncate | ZeroExtend | PointerToInt | IntToPointer, &ValueKind::Int(bits), _) => {
                self.int(to, bits as i64)
            }
            _ => self.compute(Operation::Convert(conversion, value), to),
        }
    }

    /// Converts between any two integer or pointer types. `signed` says how the value widens.
    #[track_caller]
    pub fn resize(&mut self, value: Value, to: Type, signed: bool) -> Value {
        let from = self.type_of(value);
        debug_assert!(
            [from, to].iter().all(|ty| ty.is_int() || *ty == Type::Ptr),
            "{from} to {to}"
        );
        let (value, conversion) = match (from, to) {
            _ if from == to => return value,
            (Type::Ptr, _) => (value, Conversion::PointerToInt),
            (_, Type::Ptr) => {
                (self.resize(value, self.size_type(), signed), Conversion::IntToPointer)
            }
            _ => match from.int_bits().cmp(&to.int_bits()) {
                Ordering::Less if signed => (value, Conversion::SignExtend),
                Ordering::Less => (value, Conversion::ZeroExtend),
                _ => (value, Conversion::Truncate),
            },
        };
        self.convert(conversion, value, to)
    }

    #[track_caller]
    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.type_of(then);
        self.expect(condition, Type::I1);
        self.expect(otherwise, ty);
        self.compute(Operation::Select { condition, then, otherwise }, ty)
    }

    /// A pointer plus a constant number of bytes.
    #[track_caller]
    pub fn offset(&mut self, base: Value, bytes: i64) -> Value {
        self.expect(base, Type::Ptr);
        match self.kind_of(base) {
            _ if bytes == 0 => base,
            ValueKind::Symbol(symbol, offset) => {
                let kind = ValueKind::Symbol(symbol.clone(), offset.wrapping_add(bytes));
                self.add_value(Type::Ptr, kind)
            }
            _ => {
                let index = self.size(bytes);
                self.compute(Operation::Offset { base, index, stride: 1 }, Type::Ptr)
            }
        }
    }

    /// `base + index * stride`. A narrow index is sign-extended.
    #[track_caller]
    pub fn element(&mut self, base: Value, index: Value, stride: u64) -> Value {
        self.expect(base, Type::Ptr);
        let index = self.resize(index, self.size_type(), true);
        match self.as_int(index) {
            Some(index) => self.offset(base, index.wrapping_mul(stride as i64)),
            None => self.compute(Operation::Offset { base, index, stride }, Type::Ptr),
        }
    }

    /// The address of this thread's copy of thread-local data.
    pub fn thread_local(&mut self, symbol: impl Into<Symbol>) -> Value {
        let symbol = self.add_value(Type::Ptr, ValueKind::ThreadLocalSymbol(symbol.into()));
        self.compute(Operation::ThreadLocal(symbol), Type::Ptr)
    }

    /// `access` is an [`Access`], or just an alignment.
    #[track_caller]
    pub fn load(&mut self, ty: Type, address: Value, access: impl Into<Access>) -> Value {
        self.expect(address, Type::Ptr);
        self.compute(Operation::Load { address, access: access.into() }, ty)
    }

    #[track_caller]
    pub fn store(&mut self, address: Value, value: Value, access: impl Into<Access>) {
        self.expect(address, Type::Ptr);
        self.push(Operation::Store { address, value, access: access.into() }, &[]);
    }

    /// Copies between ranges that are disjoint or the same. The alignment holds for both.
    #[track_caller]
    pub fn memcpy(&mut self, to: Value, from: Value, size: Value, access: impl Into<Access>) {
        self.copy(to, from, size, false, access.into());
    }

    #[track_caller]
    pub fn memmove(&mut self, to: Value, from: Value, size: Value, access: impl Into<Access>) {
        self.copy(to, from, size, true, access.into());
    }

    #[track_caller]
    fn copy(&mut self, to: Value, from: Value, size: Value, may_overlap: bool, access: Access) {
        self.expect(to, Type::Ptr);
        self.expect(from, Type::Ptr);
        let size = self.resize(size, self.size_type(), false);
        self.push(Operation::Copy { to, from, size, may_overlap, access }, &[]);
    }

    #[track_caller]
    pub fn memset(&mut self, to: Value, byte: Value, size: Value, access: impl Into<Access>) {
        self.expect(to, Type::Ptr);
        let byte = self.resize(byte, Type::I8, false);
        let size = self.resize(size, self.size_type(), false);
        self.push(Operation::Fill { to, byte, size, access: access.into() }, &[]);
    }

    /// Stack memory of a size that is known at run time.
    #[track_caller]
    pub fn allocate(&mut self, size: Value, align: u64) -> Value {
        let size = self.resize(size, self.size_type(), false);
        self.compute(Operation::Allocate { size, align: align.max(1) as u32 }, Type::Ptr)
    }

    /// Gives the old value. `Add` takes an integer, `Exchange` also a pointer.
    #[track_caller]
    pub fn atomic(&mut self, op: AtomicOp, address: Value, value: Value) -> Value {
        self.expect(address, Type::Ptr);
        self.compute(Operation::Atomic { op, address, value }, self.type_of(value))
    }

    /// Gives the old value.
    #[track_caller]
    pub fn compare_exchange(&mut self, address: Value, expected: Value, new: Value) -> Value {
        let ty = self.type_of(new);
        self.expect(expected, ty);
        self.compute(Operation::CompareExchange { address, expected, new }, ty)
    }

    /// Calls a symbol's address or any other pointer. After a call that does not return, add
    /// `unreachable`.
    #[track_caller]
    pub fn call(
        &mut self,
        callee: Value,
        signature: Signature,
        arguments: &[Value],
    ) -> SmallVec<[Value; 2]> {
        self.push_call(Call {
            callee,
            signature,
            arguments: arguments.into(),
            frequency: Frequency::Usual,
            is_inert: false,
            is_apart: false,
        })
    }

    /// Marks the call that was just made: see [`Call::is_apart`].
    pub fn set_apart(&mut self) {
        if let Some(Operation::Call(call)) = self.last_operation() {
            call.is_apart = true;
        }
    }

    /// A call that is rarely made, and so is not worth inlining.
    #[track_caller]
    pub fn call_cold(
        &mut self,
        callee: Value,
        signature: Signature,
        arguments: &[Value],
    ) -> SmallVec<[Value; 2]> {
        self.push_call(Call {
            callee,
            signature,
            arguments: arguments.into(),
            frequency: Frequency::Rare,
            is_inert: false,
            is_apart: false,
        })
    }

    #[track_caller]
    fn push_call(&mut self, call: Call) -> SmallVec<[Value; 2]> {
        let Call { callee, signature, arguments, .. } = &call;
        self.expect(*callee, Type::Ptr);
        if cfg!(debug_assertions) {
            let fixed = if signature.variadic { signature.parameters.len() } else { usize::MAX };
            let given = arguments.iter().take(fixed).map(|argument| self.type_of(*argument));
            let needed = signature.parameters.iter().map(|parameter| parameter.ty);
            assert!(
                given.clone().eq(needed),
                "{:?} takes {signature}, not {:?}",
                self.kind_of(*callee),
                given.collect::<Vec<_>>()
            );
        }
        let results: SmallVec<[Type; 2]> =
            signature.results.iter().map(|result| result.ty).collect();
        self.push(Operation::Call(Box::new(call)), &results)
    }

    /// Gives the intrinsic's result, if it has one.
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        let result = match intrinsic {
            Abs | Negate | Sqrt | WholePart | ByteSwap | PopCount | LeadingZeros
            | TrailingZeros | Opaque | Veil | Sine | Cosine | ArcTangent | Logarithm
            | PowerOfTwoLessOne => Some(self.type_of(operands[0])),
            Round => Some(Type::I64),
            FrameAddress | ReturnAddress | StackPointer => Some(Type::Ptr),
            GetX87Control | GetX87Status => Some(Type::I16),
            GetFloatControl => Some(Type::I32),
            Escape | Unsettle | Assume | Prefetch | Fence | CompilerFence | Commit
            | RestoreStack | LongJump | EndTry | Trap | SetX87Control | ClearX87Status
            | ResetX87 | SetFloatControl => None,
        };
        self.push(Operation::Intrinsic(intrinsic, operands.into()), result.as_slice()).pop()
    }

    /// An intrinsic that has one operand and a result.
    #[track_caller]
    pub fn unary(&mut self, intrinsic: Intrinsic, operand: Value) -> Value {
        self.intrinsic(intrinsic, &[operand]).expect("the intrinsic has a result")
    }

    /// Keeps a float operation that may trap where it stands. A constant passes unchanged.
    pub fn opaque(&mut self, value: Value) -> Value {
        match self.kind_of(value) {
            ValueKind::Float(..) | ValueKind::Int(_) => value,
            _ => self.unary(Intrinsic::Opaque, value),
        }
    }

    pub fn compiler_fence(&mut self) {
        self.intrinsic(Intrinsic::CompilerFence, &[]);
    }

    /// `results` has a type for each of the assembly's outputs.
    pub fn assembly(&mut self, assembly: Assembly, results: &[Type]) -> SmallVec<[Value; 2]> {
        self.push(Operation::Assembly(Box::new(assembly)), results)
    }

    fn compute(&mut self, operation: Operation, ty: Type) -> Value {
        self.push(operation, &[ty])[0]
    }
}

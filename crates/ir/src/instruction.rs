//! The instructions.

use smallvec::{SmallVec, smallvec};

use crate::{Position, Signature, Value};

/// Both operands and the result have one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// The divisor of the four integer divisions must have been tested against zero.
    SDiv,
    UDiv,
    SRem,
    URem,
    And,
    Or,
    Xor,
    /// Shifts and rotations take their count modulo the type's width.
    Shl,
    LShr,
    AShr,
    RotateLeft,
    RotateRight,
    FAdd,
    FSub,
    FMul,
    FDiv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CheckedOp {
    SAdd,
    UAdd,
    SSub,
    USub,
    SMul,
    UMul,
}

/// The `F` forms are for floats, and of those only `FNe` holds for a NaN. The others compare
/// integers or pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Eq,
    Ne,
    SLt,
    SLe,
    SGt,
    SGe,
    ULt,
    ULe,
    UGt,
    UGe,
    FEq,
    FNe,
    FLt,
    FLe,
    FGt,
    FGe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    Truncate,
    ZeroExtend,
    SignExtend,
    /// To a wider or narrower float.
    FloatResize,
    SignedToFloat,
    UnsignedToFloat,
    /// Toward zero. A value out of range gives some integer, or traps.
    FloatToSigned,
    FloatToUnsigned,
    /// These two also truncate or zero-extend.
    PointerToInt,
    IntToPointer,
    /// Between an integer and a float of one size.
    Bitcast,
}

/// Each gives the old value, and is sequentially consistent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Add,
    Exchange,
}

/// An intrinsic takes one operand and gives a result of its type, unless its comment differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// Of an integer or a float. The lowest integer stays as it is.
    Abs,
    /// Of an integer or a float.
    Negate,
    Sqrt,
    /// These five are the x87's own functions, of an `f80`.
    Sine,
    Cosine,
    ArcTangent,
    Logarithm,
    /// `2^x - 1`, for `x` from -1 to 1.
    PowerOfTwoLessOne,
    /// A float's whole part, toward zero, as a float.
    WholePart,
    /// `(float) -> i64`, in the current rounding mode.
    Round,
    ByteSwap,
    PopCount,
    /// Zero gives the width, here and for `TrailingZeros`.
    LeadingZeros,
    TrailingZeros,
    /// The operand itself, but what uses the result is neither folded nor run speculatively.
    Opaque,
    /// The float itself. What uses the result is not folded, but may be moved.
    Veil,
    /// `(ptr)`. From here on, any call may read or write the memory at this address.
    Escape,
    /// `(ptr)`. The slot at this address holds some bytes, of which the optimiser knows nothing.
    Unsettle,
    /// `(i1)`. The optimiser may rely on the condition.
    Assume,
    /// `(ptr)`
    Prefetch,
    /// `()`. Orders memory accesses between threads.
    Fence,
    /// `()`. No memory access moves across it or is dropped because of one beyond it, so a signal
    /// handler sees what was stored, and a loop that holds one reloads what it waits on.
    CompilerFence,
    /// `()`. Every store before it is done, and none after it has begun. Unlike a fence, it lets what
    /// was read stay in registers.
    Commit,
    /// `() -> ptr`
    FrameAddress,
    /// `() -> ptr`
    ReturnAddress,
    /// `() -> ptr`
    StackPointer,
    /// `(ptr)`. Frees what `Allocate` took since `StackPointer` gave the operand.
    RestoreStack,
    /// `(buffer, i32)`. Does not return. The integer becomes the result of the `SetJump`.
    LongJump,
    /// `(buffer)`. No long jump through the buffer happens from here on.
    EndTry,
    /// `()`. Stops the program with an illegal instruction.
    Trap,
    /// `() -> i16`
    GetX87Control,
    /// `(i16)`
    SetX87Control,
    /// `() -> i16`
    GetX87Status,
    /// `()`
    ClearX87Status,
    /// `()`
    ResetX87,
    /// `() -> i32`. MXCSR, FPCR or FPSCR; zero where floats are done in software.
    GetFloatControl,
    /// `(i32)`
    SetFloatControl,
}

/// What memory an access may touch. Accesses overlap only if one class is or contains the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alias {
    /// Contains all the others. Code that builds headers through plain pointers needs this.
    #[default]
    Any,
    /// The length or reference count before a dynamic array or a string.
    Header,
    /// Anything but a header. Contains the two below.
    Data,
    /// A number or character inside the elements of a dynamic array or a string.
    Element,
    /// Never such an element: a named variable, a field of an instance, or the pointer that a
    /// dynamic array or string is.
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: u32,
    pub volatile: bool,
    /// It may reach a device's register. It is then volatile, and whole if its address is aligned.
    pub is_device: bool,
    pub alias: Alias,
}

impl Access {
    pub fn aligned(align: u64) -> Access {
        Access { align: align.max(1) as u32, volatile: false, is_device: false, alias: Alias::Any }
    }

    pub fn volatile(self, volatile: bool) -> Access {
        Access { volatile, ..self }
    }

    pub fn alias(self, alias: Alias) -> Access {
        Access { alias, ..self }
    }
}

/// An alignment alone stands for an ordinary access.
impl From<u64> for Access {
    fn from(align: u64) -> Access {
        Access::aligned(align)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: Value,
    pub signature: Signature,
    pub arguments: SmallVec<[Value; 4]>,
    pub frequency: Frequency,
    /// The callee is known neither to fault nor to touch memory.
    pub is_inert: bool,
    /// The callee changes no memory that the caller reads, and need not see its latest stores.
    pub is_apart: bool,
}

/// How often a call is expected to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Frequency {
    /// At most once, among so many other calls that none is inlined.
    Crowded,
    /// Only when something goes wrong, or on a slow path.
    Rare,
    /// In few runs of a large function.
    Occasional,
    /// About once in each run of a large function.
    Once,
    Usual,
    /// In a fair share of a loop's rounds.
    Looping,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AssemblyOperand {
    /// The memory at an address.
    Memory(Value),
    /// An integer or a symbol.
    Constant(Value),
    /// A value that is in the named register on entry.
    Register(&'static str, Value),
}

impl AssemblyOperand {
    pub fn value(&self) -> Value {
        let (Self::Memory(value) | Self::Constant(value) | Self::Register(_, value)) = self;
        *value
    }
}

/// Inline assembly, which may read and write any memory and the flags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assembly {
    /// `$N` or `${N:modifier}` is an operand, numbered after the outputs. `$$` is a dollar sign,
    /// and `${:uid}` a number that differs in each copy of the text.
    pub text: String,
    pub intel_syntax: bool,
    /// The registers that hold the instruction's results on exit.
    pub outputs: Vec<&'static str>,
    pub operands: Vec<AssemblyOperand>,
    pub clobbers: Vec<&'static str>,
}

impl Assembly {
    /// A line may end in this and its place in the source, for errors to name.
    pub const PLACE_COMMENT: &str = " # at ";
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Binary(BinaryOp, Value, Value),
    /// Gives the wrapped result, and whether it overflowed.
    Checked(CheckedOp, Value, Value),
    Compare(Comparison, Value, Value),
    Convert(Conversion, Value),
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    /// `base + index * stride`, wrapping. The index is as wide as a pointer.
    Offset {
        base: Value,
        index: Value,
        stride: u64,
    },
    ThreadLocal(Value),
    Load {
        address: Value,
        access: Access,
    },
    Store {
        address: Value,
        value: Value,
        access: Access,
    },
    /// Unless `may_overlap`, the two ranges are disjoint or the same.
    Copy {
        to: Value,
        from: Value,
        size: Value,
        may_overlap: bool,
        access: Access,
    },
    Fill {
        to: Value,
        byte: Value,
        size: Value,
        access: Access,
    },
    /// Stack memory that lasts until the function returns.
    Allocate {
        size: Value,
        align: u32,
    },
    Atomic {
        op: AtomicOp,
        address: Value,
        value: Value,
    },
    /// Gives the old value.
    CompareExchange {
        address: Value,
        expected: Value,
        new: Value,
    },
    Call(Box<Call>),
    Intrinsic(Intrinsic, SmallVec<[Value; 2]>),
    Assembly(Box<Assembly>),
}

impl Operation {
    /// The address that a store, a copy or a fill writes to.
    pub fn written(&self) -> Option<Value> {
        match *self {
            Operation::Store { address: to, .. }
            | Operation::Copy { to, .. }
            | Operation::Fill { to, .. } => Some(to),
            _ => None,
        }
    }

    pub fn is_volatile(&self) -> bool {
        use Operation::*;
        matches!(self, Load { access, .. } | Store { access, .. } | Copy { access, .. } | Fill { access, .. } if access.volatile)
    }

    pub fn operands(&self) -> SmallVec<[Value; 4]> {
        use Operation::*;
        match self {
            Convert(_, a) | ThreadLocal(a) | Load { address: a, .. } | Allocate { size: a, .. } => {
                smallvec![*a]
            }
            Binary(_, a, b)
            | Checked(_, a, b)
            | Compare(_, a, b)
            | Offset { base: a, index: b, .. }
            | Store { address: a, value: b, .. }
            | Atomic { address: a, value: b, .. } => smallvec![*a, *b],
            Select { condition: a, then: b, otherwise: c }
            | Copy { to: a, from: b, size: c, .. }
            | Fill { to: a, byte: b, size: c, .. }
            | CompareExchange { address: a, expected: b, new: c } => smallvec![*a, *b, *c],
            Call(call) => [call.callee].into_iter().chain(call.arguments.iter().copied()).collect(),
            Intrinsic(_, operands) => operands.iter().copied().collect(),
            Assembly(assembly) => assembly.operands.iter().map(AssemblyOperand::value).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub results: SmallVec<[Value; 2]>,
    pub operation: Operation,
    pub position: Position,
}

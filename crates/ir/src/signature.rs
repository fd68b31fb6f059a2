//! Signatures at the level of the ABI: aggregates are already split into scalars or pointers.

use crate::Type;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Passing {
    #[default]
    Plain,
    /// A narrow integer that the sender widens.
    ZeroExtend,
    SignExtend,
    /// The C ABI's hidden result pointer. Only the first or second parameter can be one.
    StructReturn {
        size: u64,
        align: u64,
    },
    /// A pointer to bytes that the call copies onto the stack. The callee sees the copy's address.
    ByValue {
        size: u64,
        align: u64,
    },
    /// In a register on i386.
    InRegister,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub ty: Type,
    pub passing: Passing,
    /// It points to an instance, a string or the like, and so never to a device's register.
    pub is_ordinary: bool,
}

impl Parameter {
    pub fn new(ty: Type, passing: Passing) -> Parameter {
        Parameter { ty, passing, is_ordinary: false }
    }
}

impl From<Type> for Parameter {
    fn from(ty: Type) -> Parameter {
        Parameter::new(ty, Passing::Plain)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// The platform's C convention for scalars.
    #[default]
    C,
    /// The callee pops its arguments on i386; the same as `C` elsewhere.
    StdCall,
    /// The Windows convention on x86-64, on another system.
    Microsoft,
    /// The other systems' convention on x86-64, on Windows.
    SystemV,
    /// Microsoft's `__vectorcall`.
    Vector,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// Several results come back in several registers.
    pub results: Vec<Parameter>,
    /// A call may pass further arguments, each as its own type.
    pub variadic: bool,
    pub convention: Convention,
}

impl Signature {
    /// A signature of plainly passed scalars.
    pub fn new(parameters: &[Type], results: &[Type]) -> Signature {
        let plain = |types: &[Type]| types.iter().copied().map(Parameter::from).collect();
        Signature { parameters: plain(parameters), results: plain(results), ..Signature::default() }
    }
}

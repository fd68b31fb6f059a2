//! Calling conventions: how a signature's parameters and result become IR scalars.
//!
//! The order is fpc's: Self, the hidden result pointer, a constructor's or destructor's mode, then
//! the arguments, with a bound after each open array or open string.
//! The frame of a nested routine comes last, so that a global
//! routine can be called as a nested one. What Pascal passes by value follows the processor's C
//! rules, which are in a file each.

mod aarch64;
mod arm32;
mod i386;
mod leaves;
pub(crate) mod locations;
mod microsoft;
mod riscv32;
mod x86_64;
mod xtensa;

use ir::{Passing, Type};
use model::{
    Convention, Model, Parameter, ParameterMode, ProcedureContext, ProcedureType, RealKind,
    Receiver, RoutineId, RoutineKind, Signature, StringKind, StructKind, TypeId, TypeKind,
};
use smallvec::SmallVec;
use target::Convention as Family;

use crate::representation::{is_open_array, scalar_type};

/// The scalars that an aggregate travels in, each with its offset.
pub(crate) type Pieces = SmallVec<[(u64, Type); 2]>;

#[derive(Clone, Debug)]
pub(crate) enum Transfer {
    /// Integers narrower than 32 bits are widened by the sender.
    Scalar,
    /// The address of the caller's variable. A routine that takes it by value makes the copy.
    Address,
    /// The address of a copy that the routine owns, which the call instruction makes.
    Stack,
    /// The same, but the caller makes the copy.
    CallerCopy,
    /// The caller makes a copy for the sake of C, and the routine another, as fpc's callers make none.
    AddressOfCopy,
    Pieces(Pieces),
}

/// One declared parameter.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub transfer: Transfer,
    /// Its first IR parameter.
    pub index: usize,
    /// The next IR parameter is an open array's high bound or an open string's capacity.
    pub has_bound: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Return {
    Nothing,
    /// On x86 a Comp or a Currency is its count, as a real on the x87's stack.
    Scalar,
    Pieces(Pieces),
    /// Through the IR parameter with this index. A managed result arrives holding a value.
    Address(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Abi {
    pub signature: ir::Signature,
    /// The index of Self among the IR parameters.
    pub receiver: Option<usize>,
    /// The index of what tells a constructor or destructor how much to do. Nil is the least.
    pub mode: Option<usize>,
    /// The index of the enclosing routine's frame.
    pub frame: Option<usize>,
    pub arguments: SmallVec<[Argument; 4]>,
    pub result: Return,
    /// `safecall`: the IR result is an HResult.
    pub returns_status: bool,
}

/// One processor's rules for aggregates. It sees the parameters in order.
trait Rules {
    /// Notes a parameter that is a scalar.
    fn scalar(&mut self, _: Type) {}

    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer;

    /// For a record that has no bytes.
    fn empty_argument(&mut self) -> Transfer {
        Transfer::Pieces(Pieces::new())
    }

    /// Whether fpc passes a `const` record as the address of the caller's variable.
    fn lends_constant(&self, model: &Model, record: TypeId) -> bool {
        model.size_of(record) > model.target.pointer_size
    }

    /// Whether it does so under `cdecl` too.
    fn lends_constant_to_c(&self) -> bool {
        false
    }

    /// That of an argument which is copied onto the stack.
    fn stack_align(&self, model: &Model, ty: TypeId) -> u64 {
        model.align_of(ty).min(model.target.stack_align)
    }

    /// `None` if it returns through a hidden pointer.
    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces>;

    /// Whether that pointer is treated as C's, even if the convention is not `cdecl`.
    fn returns_address(&self) -> bool {
        false
    }
}

/// What travels in a register in place of `ty`.
pub(crate) fn widened(ty: Type) -> Type {
    if matches!(ty, Type::I8 | Type::I16) { Type::I32 } else { ty }
}

impl Abi {
    pub fn of_routine(model: &Model, routine: RoutineId) -> Abi {
        let routine = &model[routine];
        let context = match routine.receiver {
            Receiver::None if routine.parent().is_some() => ProcedureContext::Nested,
            Receiver::None => ProcedureContext::None,
            _ => ProcedureContext::Method,
        };
        let has_mode = matches!(routine.kind, RoutineKind::Constructor | RoutineKind::Destructor)
            && match routine.receiver {
                Receiver::Value(ty) => model.is_class(ty),
                Receiver::Address(ty) => model.struct_kind(ty) == Some(StructKind::Object),
                Receiver::None => false,
            };
        let mut abi = Abi::new(model, &routine.signature, context, has_mode);
        if let Some((index, Receiver::Value(ty) | Receiver::Address(ty))) =
            abi.receiver.zip(Some(routine.receiver))
        {
            abi.signature.parameters[index].is_ordinary = is_ordinary(model, ty);
        }
        abi
    }

    /// To COM, a `safecall` function's result is an `out` parameter: its callers do not prepare
    /// the memory, and its functions do not release what that held.
    pub fn has_out_result(&self, model: &Model) -> bool {
        self.returns_status && model.target.is_windows()
    }

    pub fn of_procedure(model: &Model, procedure: &ProcedureType) -> Abi {
        Abi::new(model, &procedure.signature, procedure.context, false)
    }

    fn new(model: &Model, signature: &Signature, context: ProcedureContext, has_mode: bool) -> Abi {
        let (written, usual) = (signature.convention, model.target.convention);
        let family = match written {
            Convention::Microsoft | Convention::MicrosoftCdecl => Family::Microsoft,
            Convention::SystemV | Convention::SystemVCdecl => Family::SystemV,
            _ => usual,
        };
        let convention = match (written, family) {
            (Convention::VectorCall, _) => ir::Convention::Vector,
            (Convention::Stdcall, Family::I386) => ir::Convention::StdCall,
            _ if family == usual => ir::Convention::C,
            (_, Family::Microsoft) => ir::Convention::Microsoft,
            _ => ir::Convention::SystemV,
        };
        let plan = |rules: &mut dyn Rules| {
            let ir =
                ir::Signature { variadic: signature.varargs, convention, ..Default::default() };
            Planner { model, rules, family, convention: written, ir }
                .plan(signature, context, has_mode)
        };
        match family {
            _ if written == Convention::VectorCall => {
                let mut first = microsoft::VectorCall::first_pass();
                plan(&mut first);
                plan(&mut first.second_pass())
            }
            Family::SystemV => plan(&mut x86_64::SystemV::default()),
            Family::Microsoft => plan(&mut microsoft::Microsoft::new(written)),
            Family::I386 => plan(&mut i386::Cdecl),
            Family::Aapcs64 => plan(&mut aarch64::Aapcs64),
            Family::AapcsVfp => plan(&mut arm32::AapcsVfp),
            Family::Ilp32 => plan(&mut riscv32::Ilp32),
            Family::Windowed => plan(&mut xtensa::Windowed::default()),
        }
    }
}

struct Planner<'a> {
    model: &'a Model,
    rules: &'a mut dyn Rules,
    family: Family,
    convention: Convention,
    ir: ir::Signature,
}

impl Planner<'_> {
    fn plan(mut self, signature: &Signature, context: ProcedureContext, has_mode: bool) -> Abi {
        let returns_status = self.convention == Convention::Safecall;
        let receiver = (context == ProcedureContext::Method).then(|| self.scalar(Type::Ptr));
        receiver.into_iter().for_each(|index| self.ir.parameters[index].is_ordinary = true);
        let mut result = Return::Nothing;
        if !returns_status {
            result = self.result(signature.result);
        }
        let mode = has_mode.then(|| self.scalar(Type::Ptr));
        let arguments = signature.parameters.iter().map(|each| self.argument(each)).collect();
        if returns_status {
            self.ir.results.push(Type::I32.into());
            if signature.result != TypeId::VOID {
                result = Return::Address(self.scalar(Type::Ptr));
            }
        }
        let frame = (context == ProcedureContext::Nested).then(|| self.scalar(Type::Ptr));
        Abi { signature: self.ir, receiver, mode, frame, arguments, result, returns_status }
    }

    fn scalar(&mut self, ty: Type) -> usize {
        self.rules.scalar(ty);
        self.ir.parameters.push(widened(ty).into());
        self.ir.parameters.len() - 1
    }

    fn follows_c(&self) -> bool {
        self.convention.is_c()
    }

    fn result(&mut self, ty: TypeId) -> Return {
        let model = self.model;
        if ty == TypeId::VOID {
            return Return::Nothing;
        }
        if model.is_managed(ty) {
            return Return::Address(self.scalar(Type::Ptr));
        }
        if let Some(scalar) = scalar_type(model, ty).filter(|_| !is_large_set(model, ty)) {
            let on_x87 = matches!(model.real(ty), Some(RealKind::Comp | RealKind::Currency))
                && model.target.extended.is_some()
                && self.family != Family::Microsoft;
            self.ir.results.push(if on_x87 { Type::F80 } else { widened(scalar) }.into());
            return Return::Scalar;
        }
        if let Some(pieces) = self.is_c_struct(ty).then(|| self.rules.result(model, ty)).flatten() {
            self.ir.results.extend(pieces.iter().map(|piece| ir::Parameter::from(piece.1)));
            return Return::Pieces(pieces);
        }
        let index = self.scalar(Type::Ptr);
        if self.follows_c() || self.rules.returns_address() {
            let (size, align) = (model.size_of(ty), model.align_of(ty));
            self.ir.parameters[index].passing = Passing::StructReturn { size, align };
        }
        Return::Address(index)
    }

    /// Other aggregates are always passed by address.
    fn is_c_struct(&self, ty: TypeId) -> bool {
        match self.model.kind(ty) {
            TypeKind::Struct(structure) => structure.kind == StructKind::Record,
            TypeKind::Procedure(_) => true,
            _ => false,
        }
    }

    fn argument(&mut self, parameter: &Parameter) -> Argument {
        let (model, ty) = (self.model, parameter.ty);
        let index = self.ir.parameters.len();
        let transfer = self.transfer(parameter);
        match &transfer {
            Transfer::Scalar => _ = self.scalar(scalar_type(model, ty).unwrap_or(Type::Ptr)),
            Transfer::Address | Transfer::CallerCopy | Transfer::AddressOfCopy => {
                _ = self.scalar(Type::Ptr)
            }
            Transfer::Stack => {
                let align = self.rules.stack_align(model, ty);
                let passing = Passing::ByValue { size: model.size_of(ty), align };
                self.ir.parameters.push(ir::Parameter::new(Type::Ptr, passing));
            }
            Transfer::Pieces(pieces) => {
                self.ir.parameters.extend(pieces.iter().map(|&(_, piece)| match piece.group() {
                    Some(_) => ir::Parameter::new(piece, Passing::InRegister),
                    None => piece.into(),
                }));
            }
        }
        self.ir.parameters[index..]
            .iter_mut()
            .for_each(|it| it.is_ordinary = is_ordinary(model, ty));
        let has_bound = model.string(ty) == Some(StringKind::Open)
            || is_open_array(model, ty) && !self.follows_c();
        if has_bound {
            self.scalar(Type::int(model.target.pointer_size));
        }
        Argument { transfer, index, has_bound }
    }

    fn transfer(&mut self, parameter: &Parameter) -> Transfer {
        let (model, ty) = (self.model, parameter.ty);
        match parameter.mode {
            ParameterMode::Var | ParameterMode::Out | ParameterMode::ConstRef => Transfer::Address,
            _ if is_large_set(model, ty) => Transfer::Address,
            _ if scalar_type(model, ty).is_some() => Transfer::Scalar,
            _ if !self.is_c_struct(ty) => Transfer::Address,
            ParameterMode::Const if self.lends_constant(ty) => Transfer::Address,
            _ if model.size_of(ty) == 0 => self.rules.empty_argument(),
            _ => self.rules.argument(model, ty),
        }
    }

    fn lends_constant(&self, ty: TypeId) -> bool {
        let model = self.model;
        // Only its own operator may copy a record that is custom managed.
        model.is_custom_managed(ty)
            || model.is_record(ty)
                && (!self.follows_c() || self.rules.lends_constant_to_c())
                && self.rules.lends_constant(model, ty)
    }
}

/// Whether neither a value of this type nor what it refers to can be a device's registers.
fn is_ordinary(model: &Model, ty: TypeId) -> bool {
    model.is_managed(ty)
        || model.is_class(ty)
        || model.string(ty).is_some()
        || matches!(
            model.kind(ty),
            TypeKind::ClassRef(_) | TypeKind::File(_) | TypeKind::Procedure(_)
        )
}

/// fpc keeps no larger set in a register.
fn is_large_set(model: &Model, ty: TypeId) -> bool {
    model.set(ty).is_some_and(|set| set.size > 4)
}

//! Signatures in type information: of procedural types, and of the methods that it lists.
//! They list the hidden parameters too, in the order of the call.

use std::ops::Range;

use model::{
    Convention, Model, Parameter, ParameterMode, ProcedureContext, ProcedureType, Receiver,
    Routine, RoutineFlags, RoutineId, RoutineKind, Signature, TypeId, TypeKind,
};

use super::locations::MethodLocations;
use super::type_info::name as type_name;
use super::writer::{Address, Writer};
use crate::Emitter;
use crate::abi::{Abi, Return, Transfer};

// The members of TypInfo's `TParamFlags`.
const VAR: u16 = 1;
const CONST: u16 = 1 << 1;
const ARRAY: u16 = 1 << 2;
const ADDRESS: u16 = 1 << 3;
const REFERENCE: u16 = 1 << 4;
const OUT: u16 = 1 << 5;
const CONST_REF: u16 = 1 << 6;
const HIDDEN: u16 = 1 << 7;
const HIGH: u16 = 1 << 8;
const SELF: u16 = 1 << 9;
const VMT: u16 = 1 << 10;
const RESULT: u16 = 1 << 11;

struct Listed {
    flags: u16,
    name: String,
    /// Of an open array, its element's.
    ty: TypeId,
    type_name: String,
    /// The IR parameters that it travels as.
    scalars: Range<usize>,
}

impl Listed {
    fn new(model: &Model, flags: u16, name: impl Into<String>, ty: TypeId, first: usize) -> Listed {
        let (shape, ty, type_name) = match *model.kind(ty) {
            TypeKind::OpenArray { element, of_const } => {
                let name = if of_const { String::new() } else { type_name(model, element) };
                (ARRAY | REFERENCE, element, name)
            }
            TypeKind::Void => (0, ty, "$formal".into()),
            _ if model.is_class(ty) || model.is_interface(ty) => {
                (ADDRESS, ty, type_name(model, ty))
            }
            _ => (0, ty, type_name(model, ty)),
        };
        Listed { flags: flags | shape, name: name.into(), ty, type_name, scalars: first..first + 1 }
    }
}

fn list(model: &Model, signature: &Signature, abi: &Abi, receiver: TypeId) -> Vec<Listed> {
    let hidden = |flags, name: &str, ty, index| Listed::new(model, HIDDEN | flags, name, ty, index);
    let mut listed = Vec::new();
    listed.extend(abi.receiver.map(|index| hidden(SELF, "$self", receiver, index)));
    listed.extend(abi.mode.map(|index| hidden(VMT, "$vmt", model.class_ref_of(receiver), index)));
    for (parameter, argument) in signature.parameters.iter().zip(&abi.arguments) {
        let (name, first) = (model.text(parameter.name), argument.index);
        let mut own = Listed::new(model, mode_flags(parameter.mode), name, parameter.ty, first);
        if let Transfer::Pieces(pieces) = &argument.transfer {
            own.scalars.end = first + pieces.len();
        }
        listed.push(own);
        if argument.has_bound {
            let name = format!("$high{}", name.to_ascii_uppercase());
            listed.push(hidden(CONST | HIGH, &name, model.size_int(), first + 1));
        }
    }
    listed.extend(abi.frame.map(|index| hidden(0, "$parentfp", TypeId::POINTER, index)));
    if let Return::Address(index) = abi.result {
        let before = listed.partition_point(|it| it.scalars.end <= index);
        listed.insert(before, hidden(VAR | RESULT, "$result", signature.result, index));
    }
    listed
}

fn list_method(model: &Model, signature: &Signature, receiver: TypeId) -> Vec<Listed> {
    let method = ProcedureType { signature: signature.clone(), context: ProcedureContext::Method };
    list(model, signature, &Abi::of_procedure(model, &method), receiver)
}

fn mode_flags(mode: ParameterMode) -> u16 {
    match mode {
        ParameterMode::Value => 0,
        ParameterMode::Const => CONST,
        ParameterMode::ConstRef => CONST_REF,
        ParameterMode::Var => VAR,
        ParameterMode::Out => OUT,
    }
}

/// A `TCallConv`.
fn convention(model: &Model, signature: &Signature) -> u8 {
    match signature.convention {
        // Away from x86, the default convention goes by this name.
        Convention::Register if model.library.is_main() && !model.target.cpu.is_x86() => 3,
        Convention::Register => 0,
        Convention::Cdecl => 1,
        Convention::Pascal => 2,
        Convention::Stdcall => 3,
        Convention::Safecall => 4,
        Convention::SystemV => 14,
        Convention::SystemVCdecl => 15,
        Convention::Microsoft => 16,
        Convention::MicrosoftCdecl => 17,
        Convention::VectorCall => 18,
    }
}

/// As a `TMethodKind` too: `mkProcedure` is 0 and `mkFunction` is 1.
fn is_function(signature: &Signature) -> bool {
    signature.result != TypeId::VOID
}

/// A `TProcedureSignature`.
pub(super) fn write_procedure(out: &mut Writer, procedure: &ProcedureType) {
    let (model, abi) = (out.model, Abi::of_procedure(out.model, procedure));
    let parameters = list(out.model, &procedure.signature, &abi, TypeId::VOID);
    out.byte(0).byte(convention(model, &procedure.signature)).type_ref(procedure.signature.result);
    out.int(1, parameters.len());
    for parameter in parameters {
        out.align_word()
            .int(2, parameter.flags)
            .type_ref(parameter.ty)
            .short_string(parameter.name);
    }
}

pub(super) fn write_method_pointer(out: &mut Writer, signature: &Signature) {
    let model = out.model;
    let parameters = list_method(model, signature, TypeId::POINTER);
    out.int(1, is_function(signature)).int(1, parameters.len());
    for parameter in &parameters {
        out.int(2, parameter.flags)
            .short_string(&parameter.name)
            .short_string(&parameter.type_name);
    }
    if is_function(signature) {
        out.short_string(type_name(model, signature.result)).type_ref(signature.result);
    }
    out.byte(convention(model, signature));
    for parameter in &parameters {
        out.type_ref(parameter.ty);
    }
}

/// A `TIntfMethodTable` of the interface's own methods.
pub(super) fn write_interface_methods(out: &mut Writer, interface: TypeId) {
    let model = out.model;
    let methods = model.definition(interface).map_or(&[][..], |definition| &definition.methods);
    out.align_word().int(2, methods.len());
    if methods.is_empty() || !model.heritage(interface).is_some_and(|heritage| heritage.publishes) {
        out.int(2, u16::MAX);
        return;
    }
    out.int(2, methods.len());
    for &method in methods {
        write_method(out, method, model.routine_name(method), |_| ());
    }
}

/// A `TMethodKind`.
fn method_kind(method: &Routine) -> u8 {
    let is_function = u8::from(is_function(&method.signature));
    match method.kind {
        RoutineKind::Plain if method.flags().contains(RoutineFlags::CLASS) => 4 + is_function,
        RoutineKind::Plain => is_function,
        RoutineKind::Constructor => 2,
        RoutineKind::Destructor => 3,
        RoutineKind::ClassConstructor => 6,
        RoutineKind::ClassDestructor => 7,
        RoutineKind::Operator => 8,
    }
}

/// A `TIntfMethodEntry`. The entries of extended RTTI have more fields before the parameters.
pub(super) fn write_method(
    out: &mut Writer,
    id: RoutineId,
    name: &str,
    write_more: impl FnOnce(&mut Writer),
) {
    let (model, method) = (out.model, &out.model[id]);
    let (signature, abi) = (&method.signature, Abi::of_routine(model, id));
    let mut parameters = match method.receiver {
        Receiver::Value(ty) | Receiver::Address(ty) => list(model, signature, &abi, ty),
        Receiver::None => list(model, signature, &abi, TypeId::VOID),
    };
    if let Receiver::Address(_) = method.receiver {
        parameters[0].flags |= VAR;
    }
    let locations = MethodLocations::of(model, &abi.signature);
    // A record's constructor fills Self, which counts as its result.
    let result = match (method.kind, method.receiver) {
        (RoutineKind::Constructor, Receiver::Address(record)) => record,
        _ => signature.result,
    };
    out.type_ref(result).byte(convention(model, signature)).byte(method_kind(method));
    out.int(2, parameters.len()).word(locations.stack_size());
    if model.library.is_main() {
        // `InvokeHelper`, which fpc fills in only for WebAssembly.
        out.null();
    }
    write_more(out.name_pointer(name));
    write_parameters(out, parameters, &locations);
    if result != TypeId::VOID {
        let is_in_registers = !matches!(abi.result, Return::Address(_) | Return::Nothing);
        let located = locations.result(out, is_in_registers.then_some(signature.result));
        out.pointer(located);
    }
}

/// A `TVmtMethodParam` for each.
fn write_parameters(out: &mut Writer, parameters: Vec<Listed>, locations: &MethodLocations) {
    for parameter in parameters {
        let located = locations.parameter(out, parameter.scalars, parameter.ty);
        out.type_ref(parameter.ty).int(2, parameter.flags).name_pointer(parameter.name);
        out.pointer(located);
    }
}

/// The `TPropParams` of an array property. Its indices lie nowhere until an accessor takes them.
pub(super) fn property_indices(emitter: &mut Emitter, indices: &[Parameter]) -> Option<Address> {
    let model = emitter.model;
    (!indices.is_empty()).then(|| {
        let mut out = Writer::padded_if_required(emitter);
        out.int(4, indices.len());
        for index in indices {
            let listed =
                Listed::new(model, mode_flags(index.mode), model.text(index.name), index.ty, 0);
            out.type_ref(listed.ty).int(2, listed.flags).name_pointer(listed.name).null();
        }
        out.finish()
    })
}

//! LLVM's attributes for functions, calls and their parameters.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::types::AnyType;
use inkwell::values::{CallSiteValue, FunctionValue};
use ir::{Attributes, Convention, Frequency, Function, Inlining, Operation, Passing, Signature};
use target::{Cpu, Target};

use crate::{Options, types};

/// Our own marks on a function. LLVM ignores them.
const SEES_CALLER: &str = "wager-sees-caller";
pub const VAST: &str = "wager-vast";

pub fn kind(name: &str) -> u32 {
    Attribute::get_named_enum_kind_id(name)
}

pub fn flag(context: &Context, name: &str) -> Attribute {
    numeric(context, name, 0)
}

pub fn numeric(context: &Context, name: &str, value: u64) -> Attribute {
    context.create_enum_attribute(kind(name), value)
}

pub fn typed<'c>(context: &'c Context, name: &str, ty: impl AnyType<'c>) -> Attribute {
    context.create_type_attribute(kind(name), ty.as_any_type_enum())
}

/// Lowers the cost up to which a call is inlined. LLVM allows 225, and an instruction costs 5.
pub fn frequency(context: &Context, call: CallSiteValue, frequency: Frequency) {
    let is_hinted = |callee: FunctionValue| {
        callee.get_enum_attribute(AttributeLoc::Function, kind("inlinehint")).is_some()
    };
    let limit = |cost| context.create_string_attribute("function-inline-threshold", cost);
    let attribute = match frequency {
        Frequency::Crowded => flag(context, "noinline"),
        Frequency::Rare => flag(context, "cold"),
        Frequency::Occasional => limit("10"),
        Frequency::Once if !call.get_called_fn_value().is_some_and(is_hinted) => limit("50"),
        Frequency::Once | Frequency::Usual | Frequency::Looping => return,
    };
    call.add_attribute(AttributeLoc::Function, attribute);
}

/// `memory(inaccessiblemem: readwrite)`, so that loads move freely past a call that comes back.
pub fn apart(context: &Context, call: CallSiteValue) {
    const INACCESSIBLE_MEMORY: u64 = 0b11 << 2;
    let memory = context.create_enum_attribute(kind("memory"), INACCESSIBLE_MEMORY);
    let flags = ["cold", "noinline", "willreturn"].map(|name| flag(context, name));
    flags.into_iter().chain([memory]).for_each(|it| call.add_attribute(AttributeLoc::Function, it));
}

/// A jump in place of the call would hide the caller from a function that looks for it.
pub fn keep_caller(call: CallSiteValue) {
    let mark =
        |callee: FunctionValue| callee.get_string_attribute(AttributeLoc::Function, SEES_CALLER);
    if call.get_called_fn_value().and_then(mark).is_some() {
        call.set_tail_call_kind(inkwell::llvm_sys::LLVMTailCallKind::LLVMTailCallKindNoTail);
    }
}

/// LLVM's number for a calling convention.
pub fn convention(target: &Target, signature: &Signature) -> u32 {
    use inkwell::llvm_sys::LLVMCallConv::*;
    (match (signature.convention, target.cpu) {
        (Convention::StdCall, Cpu::I386) => LLVMX86StdcallCallConv,
        (Convention::Microsoft, Cpu::X86_64) => LLVMWin64CallConv,
        (Convention::SystemV, Cpu::X86_64) => LLVMX8664SysVCallConv,
        (Convention::Vector, Cpu::X86_64) => LLVMX86VectorCallCallConv,
        _ => LLVMCCallConv,
    }) as u32
}

/// Gives `add` what says how each value is passed. A function and its calls must agree on these.
pub fn passing(
    context: &Context,
    signature: &Signature,
    mut add: impl FnMut(AttributeLoc, Attribute),
) {
    let parameters = signature.parameters.iter().zip((0..).map(AttributeLoc::Param));
    let result = signature.results.iter().filter(|_| signature.results.len() == 1);
    for (parameter, place) in parameters.chain(result.zip([AttributeLoc::Return])) {
        let mut in_memory = |name, size, align| {
            add(place, typed(context, name, types::bytes(context, size)));
            add(place, numeric(context, "align", align));
        };
        match parameter.passing {
            Passing::Plain => {}
            Passing::StructReturn { size, align } => in_memory("sret", size, align),
            Passing::ByValue { size, align } => in_memory("byval", size, align),
            Passing::ZeroExtend => add(place, flag(context, "zeroext")),
            Passing::SignExtend => add(place, flag(context, "signext")),
            Passing::InRegister => add(place, flag(context, "inreg")),
        }
    }
}

/// What callers may rely on.
pub fn declare(context: &Context, function: FunctionValue, attributes: Attributes) {
    let flags = [
        ("nounwind", true),
        ("inlinehint", attributes.inlining == Inlining::Hint),
        ("noreturn", attributes.no_return),
        ("cold", attributes.cold),
    ];
    add_flags(context, function, &flags);
    if attributes.sees_caller {
        function.add_attribute(
            AttributeLoc::Function,
            context.create_string_attribute(SEES_CALLER, ""),
        );
    }
    if let Some(index) = attributes.exclusive_parameter {
        function.add_attribute(AttributeLoc::Param(index), flag(context, "noalias"));
        function.add_attribute(AttributeLoc::Param(index), numeric(context, "captures", 0));
    }
    let result = function.get_type().get_return_type();
    if attributes.fresh_result && result.is_some_and(|ty| ty.is_pointer_type()) {
        function.add_attribute(AttributeLoc::Return, flag(context, "noalias"));
    }
}

/// An inlined frame takes its room for as long as the caller runs, even if the call is never made.
const LARGEST_INLINED_FRAME: u64 = 16 << 10;

/// How the function's own code is generated.
pub fn define(context: &Context, options: &Options, function: FunctionValue, body: &Function) {
    let Attributes { inlining, naked, is_vast, .. } = body.attributes;
    // Assembly may push, which would move its operands or overwrite the red zone.
    let has_assembly = body.instructions().any(|it| matches!(it.operation, Operation::Assembly(_)));
    let frame = body.slots.iter().fold(0, |sum, slot| slot.size.saturating_add(sum));
    let is_bulky = frame > LARGEST_INLINED_FRAME && inlining != Inlining::Always;
    let inlining = if has_assembly || is_vast || is_bulky { Inlining::Never } else { inlining };
    let is_small = options.prefers_size && options.optimizes();
    let flags = [
        ("null_pointer_is_valid", true),
        ("naked", naked),
        ("noredzone", has_assembly),
        ("alwaysinline", inlining == Inlining::Always),
        ("noinline", inlining == Inlining::Never),
        ("optsize", is_small),
        ("minsize", is_small),
    ];
    add_flags(context, function, &flags);
    let add = |key, value| {
        function.add_attribute(AttributeLoc::Function, context.create_string_attribute(key, value));
    };
    if !naked
        && (has_assembly
            || body.debug.is_some()
            || !(options.optimizes() || options.target.is_bare_metal()))
    {
        add("frame-pointer", "all");
    }
    if is_vast && !is_small {
        add(VAST, "");
    }
    if options.target.is_bare_metal() {
        add("no-builtins", "");
    }
}

fn add_flags(context: &Context, function: FunctionValue, flags: &[(&str, bool)]) {
    for (name, _) in flags.iter().filter(|(_, holds)| *holds) {
        function.add_attribute(AttributeLoc::Function, flag(context, name));
    }
}

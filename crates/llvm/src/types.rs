//! LLVM's types for those of the IR.

use inkwell::AddressSpace;
use inkwell::context::Context;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType};
use ir::{Signature, Type};
use smallvec::SmallVec;

pub fn scalar(context: &Context, ty: Type) -> BasicTypeEnum<'_> {
    match ty {
        Type::I1 => context.bool_type().into(),
        Type::I8 => context.i8_type().into(),
        Type::I16 => context.i16_type().into(),
        Type::I32 => context.i32_type().into(),
        Type::I64 => context.i64_type().into(),
        Type::Ptr => context.ptr_type(AddressSpace::default()).into(),
        Type::F32 => context.f32_type().into(),
        Type::F64 => context.f64_type().into(),
        Type::F80 => context.x86_f80_type().into(),
        Type::F32x4 => context.f32_type().vec_type(4).into(),
        Type::F32x2 => context.f32_type().vec_type(2).into(),
        Type::I32Array(count) => context.i32_type().array_type(count.into()).into(),
        Type::I64Array(count) => context.i64_type().array_type(count.into()).into(),
        Type::F32Array(count) => context.f32_type().array_type(count.into()).into(),
        Type::F64Array(count) => context.f64_type().array_type(count.into()).into(),
        Type::F32Group(count) => group(context, Type::F32, count),
        Type::F64Group(count) => group(context, Type::F64, count),
        Type::F32x4Group(count) => group(context, Type::F32x4, count),
    }
}

fn group(context: &Context, element: Type, count: u8) -> BasicTypeEnum<'_> {
    context.struct_type(&vec![scalar(context, element); count.into()], false).into()
}

/// So many bytes with no structure.
pub fn bytes(context: &Context, size: u64) -> BasicTypeEnum<'_> {
    use inkwell::types::AsTypeRef;
    // SAFETY: an array of bytes is a basic type. Inkwell's own call takes only 32 bits of length.
    unsafe {
        let byte = context.i8_type().as_type_ref();
        BasicTypeEnum::new(inkwell::llvm_sys::core::LLVMArrayType2(byte, size))
    }
}

pub fn function<'c>(context: &'c Context, signature: &Signature) -> FunctionType<'c> {
    let parameters = signature.parameters.iter().map(|it| scalar(context, it.ty).into());
    let results = signature.results.iter().map(|it| it.ty);
    returning(context, results, &parameters.collect::<SmallVec<[_; 8]>>(), signature.variadic)
}

/// A function type. Several results come back as one structure.
pub fn returning<'c>(
    context: &'c Context,
    results: impl Iterator<Item = Type>,
    parameters: &[BasicMetadataTypeEnum<'c>],
    variadic: bool,
) -> FunctionType<'c> {
    let results: SmallVec<[_; 2]> = results.map(|ty| scalar(context, ty)).collect();
    match results.as_slice() {
        [] => context.void_type().fn_type(parameters, variadic),
        [result] => result.fn_type(parameters, variadic),
        several => context.struct_type(several, false).fn_type(parameters, variadic),
    }
}

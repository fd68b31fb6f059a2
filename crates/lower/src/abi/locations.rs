//! The register or the place on the stack that each scalar of a call has on x86-64.

use ir::{Convention, Parameter, Passing, Signature, Type};
use target::{Convention as Family, Target};

const WORD: u64 = 8;

pub(super) const VECTORCALL_REGISTERS: usize = 6;

/// With the numbers that type information gives them.
#[derive(Clone, Copy)]
pub(crate) enum Register {
    Rax = 0,
    Rcx = 1,
    Rdx = 2,
    Rsi = 4,
    Rdi = 5,
    R8 = 8,
    R9 = 9,
}

impl Register {
    pub fn name(self) -> &'static str {
        match self {
            Register::Rax => "rax",
            Register::Rcx => "rcx",
            Register::Rdx => "rdx",
            Register::Rsi => "rsi",
            Register::Rdi => "rdi",
            Register::R8 => "r8",
            Register::R9 => "r9",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Location {
    Integer(Register),
    Vector(usize),
    X87,
    /// At this offset from the stack pointer before the call.
    Stack(u64),
}

pub(crate) struct Locations {
    pub parameters: Vec<Location>,
    pub results: Vec<Location>,
    /// How many bytes of the stack the parameters take.
    pub stack_size: u64,
}

impl Locations {
    pub fn of(target: &Target, signature: &Signature) -> Locations {
        let (parameters, stack_size) = match (signature.convention, target.convention) {
            (Convention::Vector, _) => vector_call(&signature.parameters),
            (Convention::Microsoft, _) | (Convention::C, Family::Microsoft) => {
                microsoft(&signature.parameters)
            }
            _ => system_v(&signature.parameters),
        };
        let (mut integers, mut vectors) = ([Register::Rax, Register::Rdx].into_iter(), 0..);
        let result = |result: &Parameter| match result.ty {
            Type::F80 => Some(Location::X87),
            ty if is_vector(ty) => vectors.next().map(Location::Vector),
            _ => integers.next().map(Location::Integer),
        };
        let results = signature.results.iter().filter_map(result).collect();
        Locations { parameters, results, stack_size }
    }
}

pub(super) fn is_vector(ty: Type) -> bool {
    matches!(ty, Type::F32 | Type::F64 | Type::F32x2 | Type::F32x4)
}

fn system_v(parameters: &[Parameter]) -> (Vec<Location>, u64) {
    use Register::*;
    let mut integers = [Rdi, Rsi, Rdx, Rcx, R8, R9].into_iter().map(Location::Integer);
    let (mut vectors, mut used) = ((0..8).map(Location::Vector), 0u64);
    let locate = |parameter: &Parameter| {
        let (register, size, align) = match (parameter.passing, parameter.ty) {
            (Passing::ByValue { size, align }, _) => (None, size, align.max(WORD)),
            (_, Type::F80) => (None, 2 * WORD, 2 * WORD),
            (_, Type::F32x4) => (vectors.next(), 2 * WORD, 2 * WORD),
            (_, ty) if is_vector(ty) => (vectors.next(), WORD, WORD),
            _ => (integers.next(), WORD, WORD),
        };
        register.unwrap_or_else(|| {
            let offset = used.next_multiple_of(align);
            used = offset + size.next_multiple_of(WORD);
            Location::Stack(offset)
        })
    };
    (parameters.iter().map(locate).collect(), used)
}

/// Each parameter has a word of the stack, and the first four arrive in a register instead.
fn microsoft(parameters: &[Parameter]) -> (Vec<Location>, u64) {
    const REGISTERS: [Register; 4] = [Register::Rcx, Register::Rdx, Register::R8, Register::R9];
    let locate = |(index, parameter): (usize, &Parameter)| match REGISTERS.get(index) {
        Some(_) if parameter.ty.is_float() => Location::Vector(index),
        Some(&register) => Location::Integer(register),
        None => Location::Stack(index as u64 * WORD),
    };
    let words = parameters.len().max(REGISTERS.len()) as u64;
    (parameters.iter().enumerate().map(locate).collect(), words * WORD)
}

/// A group is located by the first of its registers.
fn vector_call(parameters: &[Parameter]) -> (Vec<Location>, u64) {
    let (mut locations, stack_size) = microsoft(parameters);
    let is_taken = |index: usize| parameters.get(index).is_some_and(|it| is_vector(it.ty));
    let mut spare = (0..VECTORCALL_REGISTERS).filter(|&index| !is_taken(index));
    for (index, (parameter, location)) in parameters.iter().zip(&mut locations).enumerate() {
        if let Some((_, count)) = parameter.ty.group() {
            let first = spare.by_ref().take(count.into()).min();
            *location = first.map_or(*location, Location::Vector);
        } else if index < VECTORCALL_REGISTERS && is_taken(index) {
            *location = Location::Vector(index);
        }
    }
    (locations, stack_size)
}

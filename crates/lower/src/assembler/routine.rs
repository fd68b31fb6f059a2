//! An `assembler` routine on x86-64. Its parameters stay where the caller put them, and its frame
//! is laid out here, so that LLVM adds no instruction of its own.

use ir::{Builder, Function, Type};
use model::{
    AsmLine, AsmMemory, AsmOperand, AsmValue, AssemblerBlock, Body, Model, RoutineFlags, StmtKind,
    VarId,
};
use target::{ObjectFormat, Target};

use super::registers::{self, VECTORS};
use super::text::{Home, Homes, Writer};
use crate::abi::locations::{Location, Locations};
use crate::abi::{Abi, Return, Transfer};
use crate::emitter::Emitter;
use crate::representation::scalar_type;

const WORD: u64 = 8;
/// What Windows lets a routine use above its return address.
const SHADOW_SPACE: i64 = 32;
/// Its stacks grow by one of these at a time.
const PAGE: i64 = 4096;

/// `None` if the routine is written in Pascal.
pub(crate) fn lower_routine(emitter: &mut Emitter, body: &Body) -> Option<Function> {
    let is_assembler = emitter.model[body.routine].flags().contains(RoutineFlags::ASSEMBLER);
    match &body.statements.last()?.kind {
        StmtKind::Assembler(block) if is_assembler => Some(assemble(emitter, body, block)),
        _ => None,
    }
}

fn assemble(emitter: &mut Emitter, body: &Body, block: &AssemblerBlock) -> Function {
    let model = emitter.model;
    let abi = Abi::of_routine(model, body.routine);
    let has_frame = !model[body.routine].flags().contains(RoutineFlags::NO_STACK_FRAME);
    let mut homes = parameter_homes(model, body, &abi, has_frame);
    let is_named = |variable: &VarId| block.variables().any(|named| named == *variable);
    let result = body.result.filter(|result| !homes.contains_key(result) && is_named(result));
    let locals: Vec<_> = body.locals.iter().copied().chain(result).collect();
    if let Some(&local) = locals.iter().find(|local| !has_frame && is_named(local)) {
        emitter.error(model[local].span, "a `nostackframe` routine has no room for this variable");
    }
    let frame_size = lay_out(model, &locals, &mut homes);

    let has_end = || block.lines.iter().any(|(line, _)| ends_prologue(line));
    let description = block.lines.iter().find(|(line, _)| describes_frame(line));
    if let Some(&(_, span)) = description.filter(|_| !has_end()) {
        emitter.error(span, "this routine lacks `.seh_endprologue`");
    }

    let mut builder = Builder::new(abi.signature.clone(), WORD);
    builder.attributes().naked = true;
    let mut writer = Writer::new(emitter, &mut builder, &homes, block);
    let has_unwind_data =
        model.target.format == ObjectFormat::Coff && (has_frame || description.is_some());
    if has_unwind_data {
        writer.verbatim(".Lasm${:uid}_start:\n.seh_proc .Lasm${:uid}_start");
    }
    if has_frame {
        let room = if model.target.is_windows() && block.has_call() { SHADOW_SPACE } else { 0 };
        open_frame(&mut writer, model.target, frame_size + room);
    }
    writer.lines(&block.lines);
    if let Some(result) = result {
        load_result(&mut writer, model, result, &abi, block.is_intel);
    }
    if has_frame {
        writer.instruction("leave", Vec::new());
    }
    writer.instruction("ret", Vec::new());
    if has_unwind_data {
        writer.verbatim(".seh_endproc");
    }
    let assembly = writer.finish();
    builder.assembly(assembly, &[]);
    builder.finish()
}

fn describes_frame(line: &AsmLine) -> bool {
    matches!(line, AsmLine::Unwinding { .. } | AsmLine::Handler { .. })
}

fn ends_prologue(line: &AsmLine) -> bool {
    matches!(line, AsmLine::Unwinding { directive: ".seh_endprologue", .. })
}

/// Windows is told of the frame pointer, so that the code may push what it likes.
fn open_frame(writer: &mut Writer, target: &Target, size: i64) {
    let amount = AsmOperand::Immediate(AsmValue { symbol: None, offset: size });
    let (is_described, rbp) = (target.format == ObjectFormat::Coff, writer.register("rbp"));
    writer.instruction("push", vec![register("rbp")]);
    if is_described {
        writer.verbatim(&format!(".seh_pushreg {rbp}"));
    }
    writer.instruction("mov", vec![register("rbp"), register("rsp")]);
    if is_described {
        writer.verbatim(&format!(".seh_setframe {rbp}, 0\n.seh_endprologue"));
    }
    if target.is_windows() && size >= PAGE {
        writer.instruction("mov", vec![register("eax"), amount.clone()]);
        writer.verbatim("call __chkstk");
    }
    writer.instruction("sub", vec![register("rsp"), amount]);
}

fn register(name: &str) -> AsmOperand {
    AsmOperand::Register(name.into())
}

fn parameter_homes(model: &Model, body: &Body, abi: &Abi, has_frame: bool) -> Homes {
    let places = places(model.target, &abi.signature, has_frame);
    let mut homes = Homes::default();
    for (&variable, argument) in body.parameters.iter().zip(&abi.arguments) {
        let is_value = matches!(argument.transfer, Transfer::Scalar | Transfer::Pieces(_));
        let home = match places.get(argument.index) {
            Some(&Home::Register(name, _)) if is_value => {
                Home::Register(name, model.size_of(model[variable].ty))
            }
            place => place.copied().unwrap_or(Home::Stack("rsp", 0)),
        };
        homes.insert(variable, home);
    }
    let result = if let Return::Address(index) = abi.result { Some(index) } else { None };
    let hidden = [body.receiver.zip(abi.receiver), body.result.zip(result)];
    homes.extend(hidden.into_iter().flatten().map(|(variable, index)| (variable, places[index])));
    homes
}

/// Where each of a signature's parameters arrives.
fn places(target: &Target, signature: &ir::Signature, has_frame: bool) -> Vec<Home> {
    let (base, first) = if has_frame { ("rbp", 2 * WORD) } else { ("rsp", WORD) };
    let home = |location| match location {
        Location::Stack(offset) => Home::Stack(base, (first + offset) as i64),
        Location::Integer(register) => Home::Register(register.name(), WORD),
        Location::Vector(number) => Home::Register(VECTORS[number], WORD),
        Location::X87 => Home::Register("st", WORD),
    };
    Locations::of(target, signature).parameters.into_iter().map(home).collect()
}

/// Places the locals below the frame pointer, and gives the size of the frame.
fn lay_out(model: &Model, locals: &[VarId], homes: &mut Homes) -> i64 {
    let mut size = 0;
    for &local in locals {
        let ty = model[local].ty;
        size = (size + model.size_of(ty)).next_multiple_of(model.align_of(ty).max(1));
        homes.insert(local, Home::Stack("rbp", -(size as i64)));
    }
    size.next_multiple_of(model.target.stack_align) as i64
}

fn result_pieces(model: &Model, result: VarId, abi: &Abi) -> Vec<(u64, Type)> {
    match &abi.result {
        Return::Pieces(pieces) => pieces.to_vec(),
        _ => scalar_type(model, model[result].ty).map(|ty| (0, ty)).into_iter().collect(),
    }
}

/// Moves a result that the block has stored by name into the registers that return it.
fn load_result(writer: &mut Writer, model: &Model, result: VarId, abi: &Abi, is_intel: bool) {
    let locations = Locations::of(model.target, &abi.signature).results;
    for ((offset, ty), location) in result_pieces(model, result, abi).into_iter().zip(locations) {
        let size = ty.size(WORD);
        let symbol = Some(model::AsmSymbol::Variable(result));
        let displacement = AsmValue { symbol, offset: offset as i64 };
        let from = AsmOperand::Memory(AsmMemory {
            size: Some(size),
            displacement,
            ..AsmMemory::default()
        });
        let (mnemonic, to) = match (location, ty) {
            (Location::Integer(register), _) => ("mov", Some(register.name())),
            (Location::Vector(number), Type::F32x4) => ("movups", Some(VECTORS[number])),
            (Location::Vector(number), Type::F32) => ("movss", Some(VECTORS[number])),
            (Location::Vector(number), _) => ("movsd", Some(VECTORS[number])),
            (_, Type::F80) => (if is_intel { "fld" } else { "fldt" }, None),
            _ => (if is_intel { "fild" } else { "fildll" }, None),
        };
        let to = to.map(|name| register(&registers::part(name, size)));
        writer.instruction(mnemonic, to.into_iter().chain([from]).collect());
    }
}

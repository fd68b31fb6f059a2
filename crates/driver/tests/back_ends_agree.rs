//! Every operation gives the same result from the quick back end as from LLVM, with its operands
//! in each kind of location.

use std::process::Command;

use ir::{
    Assembly, AtomicOp, BinaryOp, Builder, CheckedOp, Comparison, Conversion, Data, Intrinsic,
    Item, Parameter, Passing, Signature, Type, Value,
};
use target::{Cpu, Target};
use wager_driver::backend::{Code, Memory, Settings, produce};

const INTEGERS: [Type; 4] = [Type::I8, Type::I16, Type::I32, Type::I64];
const FLOATS: [Type; 3] = [Type::F32, Type::F64, Type::F80];
const INTEGER_PAIRS: [(i64, i64); 6] = [
    (0, 1),
    (7, 7),
    (-100, 3),
    (i64::MAX, -2),
    (0x8000_0080_8000_8080_u64 as i64, 67),
    (5, 0x1234_5678_9ABC),
];
const FLOAT_PAIRS: [(f64, f64); 4] = [(2.5, 2.5), (-7.75, 0.1), (1e9, -3.5), (1.0, f64::NAN)];

/// A `main` that prints a labelled line for each result.
struct Program {
    ir: Builder,
    labels: Vec<String>,
}

impl Program {
    fn show(&mut self, label: impl std::fmt::Debug, value: Value) {
        let (ty, ir) = (self.ir.type_of(value), &mut self.ir);
        let (layout, value) = match ty.is_float() {
            true => (8, ir.convert(Conversion::FloatResize, value, Type::F80)),
            false => (0, ir.resize(value, Type::I64, false)),
        };
        let (printf, layouts) = (ir.symbol("printf"), ir.symbol("layouts"));
        let layout = ir.offset(layouts, layout);
        ir.call(
            printf,
            Signature { variadic: true, ..Signature::new(&[Type::Ptr], &[]) },
            &[layout, value],
        );
        self.labels.push(format!("{label:?} giving {ty}"));
    }

    /// Runs `test` on the values as they are, in registers, and in the frame.
    fn in_each_location(&mut self, pair: [Value; 2], test: impl Fn(&mut Program, Value, Value)) {
        test(self, pair[0], pair[1]);
        for leaves_block in [false, true] {
            let [left, right] = pair.map(|value| self.ir.unary(Intrinsic::Opaque, value));
            if leaves_block {
                let next = self.ir.new_block();
                self.ir.enter(next);
            }
            test(self, left, right);
        }
    }

    fn compare(&mut self, op: Comparison, left: Value, right: Value) {
        let holds = self.ir.compare(op, left, right);
        let chosen = self.ir.select(holds, left, right);
        self.show(op, chosen);
        let holds = self.ir.compare(op, left, right);
        let (then, after) = (self.ir.new_block(), self.ir.new_block());
        self.ir.branch(holds, then, after);
        self.ir.switch_to(then);
        self.ir.enter(after);
        self.show(op, holds);
    }

    fn integers(&mut self, left: Value, right: Value) {
        use {BinaryOp::*, CheckedOp::*, Comparison::*, Intrinsic::*};
        for op in [
            Add,
            Sub,
            Mul,
            SDiv,
            UDiv,
            SRem,
            URem,
            And,
            Or,
            Xor,
            Shl,
            LShr,
            AShr,
            RotateLeft,
            RotateRight,
        ] {
            let result = self.ir.binary(op, left, right);
            self.show(op, result);
        }
        for op in [SAdd, UAdd, SSub, USub, SMul, UMul] {
            let results = self.ir.checked(op, left, right);
            [results.0, results.1].into_iter().for_each(|result| self.show(op, result));
        }
        for op in [Eq, Ne, SLt, SLe, SGt, SGe, ULt, ULe, UGt, UGe] {
            self.compare(op, left, right);
        }
        for op in [Abs, Negate, ByteSwap, PopCount, LeadingZeros, TrailingZeros] {
            let result = self.ir.unary(op, left);
            self.show(op, result);
        }
        for (ty, signed) in INTEGERS.into_iter().flat_map(|ty| [(ty, false), (ty, true)]) {
            let result = self.ir.resize(left, ty, signed);
            self.show("resize", result);
        }
        for (op, ty) in FLOATS
            .into_iter()
            .flat_map(|ty| [(Conversion::SignedToFloat, ty), (Conversion::UnsignedToFloat, ty)])
        {
            let result = self.ir.convert(op, left, ty);
            self.show(op, result);
        }
        self.memory(left, right);
    }

    fn memory(&mut self, left: Value, right: Value) {
        let (ty, cell) = (self.ir.type_of(left), self.ir.slot(8, 8));
        self.ir.store(cell, left, 8);
        let ir = &mut self.ir;
        let (added, exchanged) =
            (ir.atomic(AtomicOp::Add, cell, right), ir.atomic(AtomicOp::Exchange, cell, right));
        let results =
            [added, exchanged, ir.compare_exchange(cell, right, left), ir.load(ty, cell, 8)];
        results.into_iter().for_each(|result| self.show("atomic", result));
        for stride in [1, 8, 24] {
            let base = self.ir.symbol("layouts");
            let element = self.ir.element(base, left, stride);
            let [base, element] = [base, element].map(|it| self.ir.resize(it, Type::I64, false));
            let distance = self.ir.binary(BinaryOp::Sub, element, base);
            self.show("offset", distance);
        }
    }

    fn floats(&mut self, left: Value, right: Value) {
        use {BinaryOp::*, Comparison::*, Intrinsic::*};
        for op in [FAdd, FSub, FMul, FDiv] {
            let result = self.ir.binary(op, left, right);
            self.show(op, result);
        }
        for op in [FEq, FNe, FLt, FLe, FGt, FGe] {
            self.compare(op, left, right);
        }
        let magnitude = self.ir.unary(Abs, left);
        for (op, operand) in [(Sqrt, magnitude), (Negate, left), (WholePart, left), (Round, left)] {
            let result = self.ir.unary(op, operand);
            self.show(op, result);
        }
        let conversions = FLOATS.map(|ty| (Conversion::FloatResize, ty));
        for (op, ty) in conversions.into_iter().chain([(Conversion::FloatToSigned, Type::I64)]) {
            let result = self.ir.convert(op, left, ty);
            self.show(op, result);
        }
    }

    /// The callee comes from the other back end.
    fn call_relay(&mut self) {
        let (signature, block) = (relay_signature(), self.ir.slot(80, 8));
        let (byte, size) = (self.ir.int(Type::I8, 3), self.ir.size(80));
        self.ir.memset(block, byte, size, 8);
        let argument = |(parameter, number): (&Parameter, i64)| {
            let number = self.ir.int(Type::I64, number);
            match parameter.ty {
                Type::Ptr => block,
                ty if ty.is_float() => self.ir.convert(Conversion::SignedToFloat, number, ty),
                ty => self.ir.resize(number, ty, true),
            }
        };
        let arguments: Vec<_> = signature.parameters.iter().zip(-9..).map(argument).collect();
        let relay = self.ir.symbol("relay");
        for result in self.ir.call(relay, signature, &arguments) {
            self.show("call", result);
        }
    }
}

fn relay_signature() -> Signature {
    let scalars = [Type::I32, Type::F32, Type::I64, Type::F80, Type::F64].repeat(5);
    let mut signature = Signature::new(&scalars, &[Type::I64, Type::F64]);
    signature
        .parameters
        .insert(4, Parameter::new(Type::Ptr, Passing::ByValue { size: 80, align: 8 }));
    signature
}

/// Mixes all its parameters.
fn relay(by_llvm: bool) -> ir::Function {
    let mut ir = builder(relay_signature(), by_llvm);
    let mut mixed = ir.int(Type::I64, 0);
    for index in 0..ir.signature().parameters.len() {
        let value = ir.parameter(index);
        let value = match ir.type_of(value) {
            Type::Ptr => {
                let last = ir.offset(value, 72);
                ir.load(Type::I64, last, 8)
            }
            ty if ty.is_float() => ir.convert(Conversion::FloatToSigned, value, Type::I64),
            _ => ir.resize(value, Type::I64, true),
        };
        mixed = ir.binary_int(BinaryOp::Mul, mixed, 31);
        mixed = ir.binary(BinaryOp::Add, mixed, value);
    }
    let real = ir.convert(Conversion::SignedToFloat, mixed, Type::F64);
    ir.ret(&[mixed, real]);
    ir.finish()
}

/// Only LLVM takes a function that holds assembly.
fn builder(signature: Signature, by_llvm: bool) -> Builder {
    let mut ir = Builder::new(signature, 8);
    if by_llvm {
        ir.assembly(Assembly::default(), &[]);
    }
    ir
}

/// Each result's label and text.
fn results(by_llvm: bool) -> Vec<(String, String)> {
    let ir = builder(Signature::new(&[], &[Type::I32]), by_llvm);
    let mut program = Program { ir, labels: Vec::new() };
    for (ty, (left, right)) in INTEGERS.into_iter().flat_map(|ty| INTEGER_PAIRS.map(|it| (ty, it)))
    {
        let pair = [left, right].map(|number| program.ir.int(ty, number));
        program.in_each_location(pair, Program::integers);
    }
    for (ty, (left, right)) in FLOATS.into_iter().flat_map(|ty| FLOAT_PAIRS.map(|it| (ty, it))) {
        let pair = [left, right].map(|real| program.ir.float(Type::F64, real.to_bits().into()));
        let pair = pair.map(|real| program.ir.convert(Conversion::FloatResize, real, ty));
        program.in_each_location(pair, Program::floats);
    }
    program.call_relay();
    let success = program.ir.int(Type::I32, 0);
    program.ir.ret(&[success]);

    let mut layouts = Data::constant(1, 8);
    layouts.bytes(b"%lx\n\0\0\0\0%La\n\0");
    let items = [
        Item::function("main", "test", program.ir.finish()).exported(),
        Item::function("relay", "test", relay(!by_llvm)),
        Item::data("layouts", "test", layouts),
    ];
    let folder = tempfile::tempdir().unwrap();
    let executable = folder.path().join("program");
    let settings = Settings { cache: None, ..Settings::new(Target::host()) };
    let mut memory = Memory::default();
    let codes = items.map(|item| Code::new(vec![item], false, Some(&memory.symbols)).into());
    produce(&codes, &settings, &mut memory, None).unwrap().write(&executable, &settings).unwrap();
    let output = String::from_utf8(Command::new(executable).output().unwrap().stdout).unwrap();
    assert_eq!(output.lines().count(), program.labels.len());
    program.labels.into_iter().zip(output.lines().map(String::from)).collect()
}

#[test]
fn both_back_ends_give_the_same_results() {
    if Target::host().cpu != Cpu::X86_64 {
        return;
    }
    for (quick, llvm) in results(false).into_iter().zip(results(true)) {
        assert_eq!(quick, llvm);
    }
}

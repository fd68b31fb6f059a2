//! The state of one function while it is lowered, and the small steps that every feature uses.

use ir::{Builder, Comparison, Type, Value};
use model::{Helper, Model, RoutineId, SystemType, TypeId};
use smallvec::SmallVec;
use source::Span;

use crate::Emitter;
use crate::abi::{Abi, Return};
use crate::flow::Flow;
use crate::frame::Frame;
use crate::representation::scalar_type;
use crate::temporaries::Temporaries;
use crate::usage::Usage;
use crate::variables::Scope;

/// What a routine knows of the routines that it is declared with.
#[derive(Clone, Copy)]
pub(crate) struct Family<'e> {
    pub usage: &'e Usage,
    /// Outermost first.
    pub enclosing: &'e [Scope],
}

pub(crate) struct Lowerer<'e, 'a> {
    pub model: &'a Model,
    pub emitter: &'e mut Emitter<'a>,
    pub ir: Builder,
    /// The size of a pointer.
    pub word: u64,
    pub family: Family<'e>,
    pub scope: Scope,
    pub frame: Frame,
    pub temporaries: Temporaries,
    pub flow: Flow,
    /// The statement being lowered.
    pub span: Span,
}

impl<'e, 'a> Lowerer<'e, 'a> {
    pub fn new(emitter: &'e mut Emitter<'a>, signature: ir::Signature, family: Family<'e>) -> Self {
        let (model, word) = (emitter.model, emitter.model.target.pointer_size);
        Lowerer {
            model,
            emitter,
            ir: Builder::new(signature, word),
            word,
            family,
            scope: Scope::default(),
            frame: Frame::default(),
            temporaries: Temporaries::default(),
            flow: Flow::default(),
            span: Span::NONE,
        }
    }

    /// A procedure that has no source, and takes `count` pointers.
    pub fn synthesize(
        emitter: &mut Emitter,
        count: usize,
        body: impl FnOnce(&mut Lowerer),
    ) -> ir::Function {
        let signature = ir::Signature::new(&vec![Type::Ptr; count], &[]);
        Lowerer::synthesize_with(emitter, signature, |lowerer| {
            body(lowerer);
            lowerer.ir.ret(&[]);
        })
    }

    /// The same with any signature. The body must return.
    pub fn synthesize_with(
        emitter: &mut Emitter,
        signature: ir::Signature,
        body: impl FnOnce(&mut Lowerer),
    ) -> ir::Function {
        let family = Family { usage: &Usage::default(), enclosing: &[] };
        let mut lowerer = Lowerer::new(emitter, signature, family);
        body(&mut lowerer);
        lowerer.ir.finish()
    }

    pub fn optimizes(&self) -> bool {
        self.emitter.options.optimize
    }

    /// Reports what cannot be lowered, and gives a stand-in so that lowering can go on.
    pub fn unsupported(&mut self, what: &str, ty: TypeId) -> Value {
        self.emitter.error(self.span, format!("{what} is not supported"));
        self.ir.zero(self.scalar_type(ty))
    }

    /// A pointer for a type that has no scalar.
    pub fn scalar_type(&self, ty: TypeId) -> Type {
        scalar_type(self.model, ty).unwrap_or(Type::Ptr)
    }

    pub fn is_scalar(&self, ty: TypeId) -> bool {
        scalar_type(self.model, ty).is_some()
    }

    /// Gives an integer or a pointer the width of `ty`, and leaves a float alone.
    pub fn fit(&mut self, value: Value, ty: Type, signed: bool) -> Value {
        if ty.is_float() { value } else { self.ir.resize(value, ty, signed) }
    }

    /// Turns a scalar result into the type that it travels as, or back.
    pub fn fit_result(&mut self, value: Value, ty: Type, signed: bool) -> Value {
        match (self.ir.type_of(value), ty) {
            (Type::I64, Type::F80) => self.ir.convert(ir::Conversion::SignedToFloat, value, ty),
            (Type::F80, Type::I64) => self.ir.convert(ir::Conversion::FloatToSigned, value, ty),
            _ => self.fit(value, ty, signed),
        }
    }

    /// Loads a pointer that the compiler laid out.
    pub fn load_pointer(&mut self, base: Value, offset: u64) -> Value {
        let address = self.ir.offset(base, offset as i64);
        self.ir.load(Type::Ptr, address, self.word)
    }

    /// Calls a routine of System with its IR arguments.
    pub fn helper(&mut self, helper: Helper, arguments: &[Value]) {
        if let Some(routine) = self.emitter.helper_routine(helper) {
            self.call_plain(routine, arguments);
        }
    }

    /// The same for a function.
    pub fn ask(&mut self, helper: Helper, arguments: &[Value]) -> Value {
        let routine = self.emitter.helper_routine(helper);
        let result = routine.and_then(|routine| self.call_plain(routine, arguments));
        result.unwrap_or_else(|| self.ir.null())
    }

    /// Calls a routine whose IR arguments are all scalars, and gives its scalar result.
    pub fn call_plain(&mut self, routine: RoutineId, arguments: &[Value]) -> Option<Value> {
        let Abi { signature, result, .. } = Abi::of_routine(self.model, routine);
        let (given, taken) = (arguments.len(), signature.parameters.len());
        assert!(
            given == taken,
            "`{}` takes {taken} arguments, not {given}",
            self.model.routine_name(routine)
        );
        let fitted = arguments.iter().zip(&signature.parameters);
        let fitted: SmallVec<[Value; 6]> =
            fitted.map(|(value, parameter)| self.fit(*value, parameter.ty, false)).collect();
        let code = self.routine_code(routine);
        let results = self.ir.call(code, signature, &fitted);
        let ty = self.scalar_type(self.model[routine].signature.result);
        matches!(result, Return::Scalar).then(|| self.fit_result(results[0], ty, false))
    }

    pub fn routine_code(&mut self, routine: RoutineId) -> Value {
        let symbol = self.emitter.routine(routine);
        self.ir.symbol(symbol)
    }

    /// A slot for one of System's records.
    pub fn system_slot(&mut self, record: SystemType) -> Value {
        let ty = self.emitter.system_type(record);
        self.ir.slot(self.model.size_of(ty), self.model.align_of(ty))
    }

    /// Runs `then` if the condition holds.
    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let (inside, after) = (self.ir.new_block(), self.ir.new_block());
        self.ir.branch(condition, inside, after);
        self.ir.switch_to(inside);
        then(self);
        self.ir.enter(after);
    }

    /// `if pointer = nil then otherwise else compute()`.
    pub fn unless_nil(
        &mut self,
        pointer: Value,
        otherwise: Value,
        compute: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let ty = self.ir.type_of(otherwise);
        let (result, align) = (self.ir.slot_for(ty), ty.size(self.word));
        self.ir.store(result, otherwise, align);
        let is_set = self.ir.compare_int(Comparison::Ne, pointer, 0);
        self.when(is_set, |this| {
            let value = compute(this);
            this.ir.store(result, value, align);
        });
        self.ir.load(ty, result, align)
    }

    /// Runs `body` for each index from 0 up to `count`, a SizeInt.
    pub fn count_up(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        let ty = self.ir.size_type();
        let (counter, zero) = (self.ir.slot_for(ty), self.ir.size(0));
        self.ir.store(counter, zero, self.word);
        let test = self.ir.new_block();
        self.ir.enter(test);
        let index = self.ir.load(ty, counter, self.word);
        let goes_on = self.ir.compare(Comparison::SLt, index, count);
        self.when(goes_on, |this| {
            body(this, index);
            let next = this.ir.binary_int(ir::BinaryOp::Add, index, 1);
            this.ir.store(counter, next, this.word);
            this.ir.jump(test);
        });
    }

    /// Keeps the optimiser from moving or dropping stores that a fault's handler will read.
    pub fn fence(&mut self) {
        if self.optimizes() {
            self.ir.compiler_fence();
        }
    }
}

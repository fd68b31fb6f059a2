//! Builds a function: its constants, slots, blocks and terminators. `operations.rs` adds the
//! instructions.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::{
    Attributes, Block, BlockId, DebugVariable, Function, FunctionDebug, Instruction, Intrinsic,
    Operation, Position, Signature, Symbol, Terminator, Type, Value, ValueKind, frequency, jumps,
};

/// Appends to a current block. Code that follows a terminator goes into a block that nothing
/// reaches, and a block that is never terminated ends in `Unreachable`.
pub struct Builder {
    function: Function,
    current: BlockId,
    terminated: Vec<bool>,
    position: Position,
    pointer_size: u64,
}

impl Builder {
    pub fn new(signature: Signature, pointer_size: u64) -> Builder {
        let parameters = signature.parameters.iter().zip(0..);
        let values = parameters.map(|(p, index)| (p.ty, ValueKind::Parameter(index))).collect();
        let function = Function {
            signature,
            attributes: Attributes::default(),
            values,
            slots: Vec::new(),
            blocks: Vec::new(),
            labels: Vec::new(),
            debug: None,
        };
        let (terminated, position) = (Vec::new(), Position::default());
        let mut builder =
            Builder { function, current: BlockId(0), terminated, position, pointer_size };
        builder.new_block();
        builder
    }

    /// Completes the function, and makes its slots keep their values across long jumps.
    pub fn finish(mut self) -> Function {
        jumps::preserve_slots(&mut self.function, self.pointer_size);
        frequency::estimate(&mut self.function);
        self.function
    }

    pub fn attributes(&mut self) -> &mut Attributes {
        &mut self.function.attributes
    }

    pub fn signature(&self) -> &Signature {
        &self.function.signature
    }

    pub fn pointer_size(&self) -> u64 {
        self.pointer_size
    }

    /// The integer type that is as wide as a pointer.
    pub fn size_type(&self) -> Type {
        Type::int(self.pointer_size)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.type_of(value)
    }

    pub fn kind_of(&self, value: Value) -> &ValueKind {
        self.function.kind_of(value)
    }

    /// The value of an integer constant, sign-extended.
    pub fn as_int(&self, value: Value) -> Option<i64> {
        let unused = 64 - self.type_of(value).int_bits()?;
        match self.kind_of(value) {
            ValueKind::Int(bits) => Some((*bits as i64) << unused >> unused),
            _ => None,
        }
    }

    #[track_caller]
    pub fn parameter(&self, index: usize) -> Value {
        debug_assert!(index < self.function.signature.parameters.len());
        Value(index as u32)
    }

    /// An integer or pointer constant, wrapped to the type's width.
    #[track_caller]
    pub fn int(&mut self, ty: Type, value: i64) -> Value {
        debug_assert!(ty.is_int() || ty == Type::Ptr, "an integer constant of type {ty}");
        let bits = self.wrap(ty, value);
        self.add_value(ty, ValueKind::Int(bits))
    }

    /// An integer constant that is as wide as a pointer.
    pub fn size(&mut self, value: i64) -> Value {
        self.int(self.size_type(), value)
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.int(Type::I1, value.into())
    }

    pub fn null(&mut self) -> Value {
        self.int(Type::Ptr, 0)
    }

    /// A float constant, from its bits in the type's own format.
    pub fn float(&mut self, ty: Type, bits: u128) -> Value {
        self.add_value(ty, ValueKind::Float(bits as u64, (bits >> 64) as u16))
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        if ty.is_float() { self.float(ty, 0) } else { self.int(ty, 0) }
    }

    /// The address of a function, or of data that is not thread-local.
    pub fn symbol(&mut self, symbol: impl Into<Symbol>) -> Value {
        self.add_value(Type::Ptr, ValueKind::Symbol(symbol.into(), 0))
    }

    /// The address of a new stack slot, which lasts for the whole function.
    pub fn slot(&mut self, size: u64, align: u64) -> Value {
        self.function.add_slot(size, align)
    }

    /// The address of a new stack slot for one scalar.
    pub fn slot_for(&mut self, ty: Type) -> Value {
        let size = ty.size(self.pointer_size).next_power_of_two();
        self.slot(size, size.min(16))
    }

    /// Changes a slot's size, for a frame whose content is known only at the end.
    pub fn resize_slot(&mut self, address: Value, size: u64, align: u64) {
        if let ValueKind::Slot(id) = *self.kind_of(address) {
            let slot = &mut self.function.slots[id.index()];
            (slot.size, slot.align) = (size, align.max(1));
        }
    }

    /// Nil, unless [`Function::give_room`] later makes it a slot. It may only be passed to a call.
    pub fn possible_slot(&mut self) -> Value {
        self.function.add_value(Type::Ptr, ValueKind::Int(0))
    }

    /// Notes a global symbol that the function's assembly defines.
    pub fn define_label(&mut self, label: Symbol) {
        self.function.labels.push(label);
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block {
            instructions: Vec::new(),
            terminator: Terminator::Unreachable,
            terminator_position: Position::default(),
        });
        self.terminated.push(false);
        BlockId(self.terminated.len() as u32 - 1)
    }

    pub fn current_block(&self) -> BlockId {
        self.current
    }

    /// Goes on at the end of `block`. Leave a block open to add to it later, as for a prologue.
    pub fn switch_to(&mut self, block: BlockId) {
        self.current = block;
    }

    /// Falls through into `block`, and goes on there.
    pub fn enter(&mut self, block: BlockId) {
        self.jump(block);
        self.switch_to(block);
    }

    pub(crate) fn last_operation(&mut self) -> Option<&mut Operation> {
        let block = self.current_block();
        self.function.blocks[block.index()].instructions.last_mut().map(|it| &mut it.operation)
    }

    pub fn is_terminated(&self) -> bool {
        self.terminated[self.current.index()]
    }

    pub fn jump(&mut self, to: BlockId) {
        self.terminate(Terminator::Jump(to));
    }

    #[track_caller]
    pub fn branch(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        self.branch_expecting(condition, then, otherwise, None);
    }

    /// A branch that rarely goes to `then`.
    #[track_caller]
    pub fn branch_unlikely(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        self.branch_expecting(condition, then, otherwise, Some(false));
    }

    #[track_caller]
    pub fn branch_expecting(
        &mut self,
        condition: Value,
        then: BlockId,
        otherwise: BlockId,
        expected: Option<bool>,
    ) {
        self.expect(condition, Type::I1);
        self.terminate(match self.as_int(condition) {
            Some(0) => Terminator::Jump(otherwise),
            Some(_) => Terminator::Jump(then),
            None => Terminator::Branch { condition, then, otherwise, expected },
        });
    }

    /// The cases must be distinct in the value's width.
    pub fn switch(&mut self, value: Value, cases: &[(i64, BlockId)], default: BlockId) {
        let ty = self.type_of(value);
        let cases = cases.iter().map(|&(case, to)| (self.wrap(ty, case), to)).collect();
        self.terminate(Terminator::Switch { value, cases, default });
    }

    #[track_caller]
    pub fn ret(&mut self, values: &[Value]) {
        debug_assert_eq!(values.len(), self.signature().results.len(), "the number of results");
        for (value, result) in values.iter().zip(&self.signature().results) {
            self.expect(*value, result.ty);
        }
        self.terminate(Terminator::Return(values.into()));
    }

    pub fn unreachable(&mut self) {
        self.terminate(Terminator::Unreachable);
    }

    /// Fills `buffer` and jumps to `body`. A long jump through the buffer arrives at `handler`,
    /// where every slot holds the last value stored. Gives the long jump's `i32`, or 0 in `body`.
    pub fn begin_try(&mut self, buffer: Value, body: BlockId, handler: BlockId) -> Value {
        let result = self.add_value(Type::I32, ValueKind::Computed);
        let again = self.new_block();
        self.terminate(Terminator::SetJump { buffer, result, first: body, again });
        self.switch_to(again);
        self.jump(handler);
        result
    }

    /// Marks a way out of the body of `begin_try(buffer)`, so that later stores cost nothing extra.
    pub fn end_try(&mut self, buffer: Value) {
        self.intrinsic(Intrinsic::EndTry, &[buffer]);
    }

    /// C's `setjmp`: gives an `i32` that is 0, and later what a long jump passes.
    pub fn set_jump(&mut self, buffer: Value) -> Value {
        let next = self.new_block();
        let result = self.begin_try(buffer, next, next);
        self.switch_to(next);
        result
    }

    /// Jumps through `buffer`, passing an `i32` that must not be 0.
    #[track_caller]
    pub fn long_jump(&mut self, buffer: Value, value: Value) {
        self.expect(value, Type::I32);
        self.intrinsic(Intrinsic::LongJump, &[buffer, value]);
        self.unreachable();
    }

    /// Turns on debug information. Without this, positions and variables are ignored.
    pub fn describe(&mut self, debug: FunctionDebug) {
        self.function.debug = Some(Box::new(debug));
    }

    pub fn is_described(&self) -> bool {
        self.function.debug.is_some()
    }

    /// Sets the position of the instructions that follow.
    pub fn set_position(&mut self, file: &Arc<str>, line: u32, column: u32) {
        let Some(debug) = &mut self.function.debug else { return };
        let index = debug.files.iter().position(|known| known == file).unwrap_or_else(|| {
            debug.files.push(file.clone());
            debug.files.len() - 1
        });
        self.position =
            Position { line, column: column.try_into().unwrap_or(0), file: index as u16 };
    }

    pub fn clear_position(&mut self) {
        self.position = Position::default();
    }

    /// Names the variable in a slot.
    pub fn describe_variable(&mut self, address: Value, variable: DebugVariable) {
        if let ValueKind::Slot(slot) = *self.kind_of(address)
            && let Some(debug) = &mut self.function.debug
        {
            debug.variables.push((slot, variable));
        }
    }

    /// Appends any operation, with results of the given types.
    pub fn push(&mut self, operation: Operation, results: &[Type]) -> SmallVec<[Value; 2]> {
        if self.is_terminated() {
            self.current = self.new_block();
        }
        let results: SmallVec<_> =
            results.iter().map(|&ty| self.add_value(ty, ValueKind::Computed)).collect();
        let instruction =
            Instruction { results: results.clone(), operation, position: self.position };
        self.function.blocks[self.current.index()].instructions.push(instruction);
        results
    }

    pub(crate) fn add_value(&mut self, ty: Type, kind: ValueKind) -> Value {
        self.function.add_value(ty, kind)
    }

    #[track_caller]
    pub(crate) fn expect(&self, value: Value, ty: Type) {
        debug_assert_eq!(self.type_of(value), ty, "an operand's type (left) is not the one needed");
    }

    fn terminate(&mut self, terminator: Terminator) {
        if !std::mem::replace(&mut self.terminated[self.current.index()], true) {
            let block = &mut self.function.blocks[self.current.index()];
            (block.terminator, block.terminator_position) = (terminator, self.position);
        }
    }

    fn wrap(&self, ty: Type, value: i64) -> u64 {
        let bits = ty.int_bits().unwrap_or(self.pointer_size as u32 * 8);
        value as u64 & (u64::MAX >> (64 - bits))
    }
}

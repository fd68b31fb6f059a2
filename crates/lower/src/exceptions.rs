//! `try` and `raise`, over the runtime's chain of records.
//!
//! A `try` links a record and saves the registers in it; a raise unlinks the record and jumps
//! back. A `finally` block is lowered once. Each way into it notes in a slot where to go next.

use ir::{BlockId, Comparison, Type, Value};
use model::{Expr, Handler, Helper, Stmt, SystemField, SystemType, TypeId};

use crate::Lowerer;
use crate::temporaries::Temporaries;

/// A linked try record.
#[derive(Clone, Copy)]
pub(crate) struct Try {
    record: Value,
    registers: Value,
}

/// A part of a `try` statement that a jump has to undo something to leave.
pub(crate) enum Region {
    /// The body of a `try..except`.
    Except(Try),
    Handler,
    /// The body of a `try..finally`. The slot `sequel` gets an index into `sequels`.
    Protected {
        entry: Try,
        finally: BlockId,
        sequel: Value,
        sequels: Vec<BlockId>,
    },
    Finally {
        sequel: Value,
    },
}

/// The sequel of a `finally` block that a raise entered.
const RAISING: i64 = 0;

impl Lowerer<'_, '_> {
    /// Links a record that calls `cleanup` with `frame` if a raise passes.
    pub fn push_cleanup(&mut self, cleanup: Value, frame: Value) -> Value {
        let record = self.system_slot(SystemType::TCleanupRecord);
        self.fence();
        self.helper(Helper::PushCleanup, &[record, cleanup, frame]);
        self.fence();
        record
    }

    pub fn pop_record(&mut self, record: Value) {
        self.fence();
        self.helper(Helper::PopRecord, &[record]);
        self.fence();
    }

    /// Goes on in the body. A raise arrives at `handler`.
    pub fn begin_try(&mut self, handler: BlockId) -> Try {
        let (record, body) = (self.system_slot(SystemType::TTryRecord), self.ir.new_block());
        let registers =
            self.ir.offset(record, self.emitter.system_offset(SystemField::Registers) as i64);
        self.helper(Helper::PushTry, &[record]);
        self.ir.begin_try(registers, body, handler);
        self.ir.switch_to(body);
        self.fence();
        Try { record, registers }
    }

    fn end_try(&mut self, entry: Try) {
        self.pop_record(entry.record);
        self.ir.end_try(entry.registers);
    }

    /// Emits the way out of the open region at `depth`, which stays open for other paths.
    pub fn leave_region(&mut self, depth: usize) {
        if self.ir.is_terminated() {
            return;
        }
        match self.flow.region(depth) {
            &mut Region::Except(entry) => self.end_try(entry),
            Region::Handler => self.helper(Helper::EndHandler, &[]),
            Region::Protected { entry, finally, sequel, sequels } => {
                let (entry, finally, sequel, next) =
                    (*entry, *finally, *sequel, self.ir.new_block());
                sequels.push(next);
                let index = sequels.len() as i64 - 1;
                self.end_try(entry);
                self.enter_finally(finally, sequel, index);
                self.ir.switch_to(next);
                // A debugger must not stop at the jump's line again, after the `finally` block.
                self.ir.clear_position();
            }
            &mut Region::Finally { sequel } => {
                let is_raising = self.is_sequel(sequel, RAISING);
                self.when(is_raising, |this| this.helper(Helper::EndHandler, &[]));
            }
        }
    }

    /// Lowers statements in a region, and goes from their end to `after`.
    pub fn region(
        &mut self,
        region: Region,
        statements: &[Stmt],
        after: BlockId,
    ) -> Option<Region> {
        let landing = self.flow.landing(after);
        self.flow.open(region);
        self.statements(statements);
        self.jump_out(Some(landing));
        self.flow.close()
    }

    fn enter_finally(&mut self, finally: BlockId, sequel: Value, index: i64) {
        let index = self.ir.int(Type::I32, index);
        self.ir.store(sequel, index, 4);
        self.ir.jump(finally);
    }

    fn is_sequel(&mut self, sequel: Value, index: i64) -> Value {
        let chosen = self.ir.load(Type::I32, sequel, 4);
        self.ir.compare_int(Comparison::Eq, chosen, index)
    }

    pub fn try_finally(&mut self, body: &[Stmt], statements: &[Stmt]) {
        let [raised, finally, reraise, after] = [(); 4].map(|_| self.ir.new_block());
        let (entry, sequel) = (self.begin_try(raised), self.ir.slot_for(Type::I32));
        let protected = Region::Protected { entry, finally, sequel, sequels: vec![reraise] };
        let Some(Region::Protected { sequels, .. }) = self.region(protected, body, after) else {
            return;
        };
        self.ir.switch_to(raised);
        self.enter_finally(finally, sequel, RAISING);

        self.ir.switch_to(finally);
        self.mark_landing();
        self.flow.open(Region::Finally { sequel });
        self.statements(statements);
        self.flow.close();
        for (index, &block) in sequels.iter().enumerate().skip(1).rev() {
            let (is_chosen, other) = (self.is_sequel(sequel, index as i64), self.ir.new_block());
            self.ir.branch(is_chosen, block, other);
            self.ir.switch_to(other);
        }
        self.ir.enter(reraise);
        self.reraise();
        self.ir.switch_to(after);
    }

    pub fn try_except(&mut self, body: &[Stmt], handlers: &[Handler], otherwise: Option<&[Stmt]>) {
        let (raised, after) = (self.ir.new_block(), self.ir.new_block());
        let entry = self.begin_try(raised);
        self.region(Region::Except(entry), body, after);
        self.ir.switch_to(raised);
        for handler in handlers {
            let class = self.table(crate::Table::Vmt(handler.class));
            let instance = self.ask(Helper::MatchException, &[class]);
            let matches = self.is_true(instance);
            self.when(matches, |this| {
                if let Some(variable) = handler.variable {
                    let place = this.variable(variable);
                    this.store(place, instance);
                }
                this.handler(&handler.body, after);
            });
        }
        match otherwise {
            Some(statements) => self.handler(statements, after),
            None => self.reraise(),
        }
        self.ir.switch_to(after);
    }

    fn handler(&mut self, statements: &[Stmt], after: BlockId) {
        self.mark_landing();
        self.region(Region::Handler, statements, after);
    }

    pub fn reraise(&mut self) {
        self.helper(Helper::ReRaise, &[]);
        self.ir.unreachable();
    }

    /// The operands' temporaries get a frame of their own, which the raise itself cleans up. So a
    /// routine pays for building a message only when it raises.
    pub fn raise(&mut self, object: &Expr, address: Option<&Expr>, frame: Option<&Expr>) {
        let (opening, operands) = (self.ir.new_block(), self.ir.new_block());
        self.ir.jump(opening);
        self.ir.switch_to(operands);
        let outer = std::mem::replace(&mut self.temporaries, Temporaries::in_frame_of_their_own());
        let object = self.pointer(object);
        match address {
            Some(address) => {
                let address = self.pointer(address);
                let frame =
                    frame.map(|frame| self.pointer(frame)).unwrap_or_else(|| self.ir.null());
                self.helper(Helper::RaiseObjectAt, &[object, address, frame]);
            }
            None => self.helper(Helper::RaiseObject, &[object]),
        }
        self.ir.unreachable();
        let own = std::mem::replace(&mut self.temporaries, outer).frame.unwrap_or_default();
        self.ir.switch_to(opening);
        self.open_frame(own);
        self.ir.jump(operands);
    }

    /// A `safecall` routine turns what it raises into the HResult in the slot `status`.
    pub fn catch_as_status(&mut self, body: &model::Body, status: Value, after: BlockId) {
        let (raised, success) = (self.ir.new_block(), self.ir.int(Type::I32, 0));
        self.ir.store(status, success, 4);
        let entry = self.begin_try(raised);
        self.region(Region::Except(entry), &body.statements, after);
        self.ir.switch_to(raised);
        let instance =
            match body.receiver.filter(|receiver| self.model.is_class(self.model[*receiver].ty)) {
                Some(receiver) => {
                    let place = self.variable(receiver);
                    self.load(place, TypeId::POINTER)
                }
                None => self.ir.null(),
            };
        let failure = self.ask(Helper::HandleSafeCallException, &[instance]);
        self.ir.store(status, failure, 4);
    }
}

//! `try` and `raise`, over the runtime's chain of records.
//!
//! A `try` links a record and saves the registers in it; a raise unlinks the record and jumps
//! back. A `finally` block is lowered once. Each way into it notes in a slot where to go next.

use ir::{BlockId, Type, Value};
use model::{Expr, Handler, Helper, Stmt, TypeId};

use crate::coder::chain;
use crate::coder::chain::{Catches, RAISING};
use crate::flow::Region;
use crate::temporaries::Temporaries;
use crate::{Lowerer, Table, debug};

impl Lowerer<'_, '_> {
    /// Lowers statements in a region, and goes from their end to `after`.
    fn region(&mut self, region: Region, statements: &[Stmt], after: BlockId) -> Option<Region> {
        let landing = self.flow.landing(after);
        self.flow.open(region);
        self.statements(statements);
        self.flow.jump_out(&mut self.out, Some(landing));
        self.flow.close()
    }

    pub fn try_finally(&mut self, body: &[Stmt], statements: &[Stmt]) {
        let [raised, finally, reraise, after] = [(); 4].map(|_| self.out.ir.new_block());
        let entry = chain::begin_try(&mut self.out, raised, Catches::Only(Vec::new()));
        let sequel = self.out.ir.slot_for(Type::I32);
        let protected = Region::Protected { entry, finally, sequel, sequels: vec![reraise] };
        let Some(Region::Protected { sequels, .. }) = self.region(protected, body, after) else {
            return;
        };
        self.out.ir.switch_to(raised);
        chain::enter_finally(&mut self.out, finally, sequel, RAISING);

        self.out.ir.switch_to(finally);
        debug::mark_landing(&mut self.out);
        self.flow.open(Region::Finally { sequel });
        self.statements(statements);
        self.flow.close();
        for (index, &block) in sequels.iter().enumerate().skip(1).rev() {
            let (is_chosen, other) =
                (chain::is_sequel(&mut self.out, sequel, index as i64), self.out.ir.new_block());
            self.out.ir.branch(is_chosen, block, other);
            self.out.ir.switch_to(other);
        }
        self.out.ir.enter(reraise);
        chain::reraise(&mut self.out);
        self.out.ir.switch_to(after);
    }

    pub fn try_except(&mut self, body: &[Stmt], handlers: &[Handler], otherwise: Option<&[Stmt]>) {
        let (raised, after) = (self.out.ir.new_block(), self.out.ir.new_block());
        let catches = match otherwise {
            Some(_) => Catches::Everything,
            None => Catches::Only(handlers.iter().map(|handler| handler.class).collect()),
        };
        let entry = chain::begin_try(&mut self.out, raised, catches);
        self.region(Region::Except(entry), body, after);
        self.out.ir.switch_to(raised);
        for handler in handlers {
            let class = self.out.table(Table::Vmt(handler.class));
            let instance = self.out.ask(Helper::MatchException, &[class]);
            let matches = self.out.is_true(instance);
            let unmatched = self.out.begin_when(matches);
            if let Some(variable) = handler.variable {
                let place = self.variables.place(&mut self.out, variable);
                self.out.store(place, instance);
            }
            self.handler(&handler.body, after);
            self.out.ir.enter(unmatched);
        }
        match otherwise {
            Some(statements) => self.handler(statements, after),
            None => chain::reraise(&mut self.out),
        }
        self.out.ir.switch_to(after);
    }

    fn handler(&mut self, statements: &[Stmt], after: BlockId) {
        debug::mark_landing(&mut self.out);
        self.region(Region::Handler, statements, after);
    }

    /// The operands' temporaries get a frame of their own, which the raise itself cleans up. So a
    /// routine pays for building a message only when it raises.
    pub fn raise(&mut self, object: &Expr, address: Option<&Expr>, frame: Option<&Expr>) {
        let (opening, operands) = (self.out.ir.new_block(), self.out.ir.new_block());
        self.out.ir.jump(opening);
        self.out.ir.switch_to(operands);
        let outer = std::mem::replace(&mut self.temporaries, Temporaries::in_frame_of_their_own());
        let object = self.pointer(object);
        match address {
            Some(address) => {
                let address = self.pointer(address);
                let frame =
                    frame.map(|frame| self.pointer(frame)).unwrap_or_else(|| self.out.ir.null());
                self.out.helper(Helper::RaiseObjectAt, &[object, address, frame]);
            }
            None => self.out.helper(Helper::RaiseObject, &[object]),
        }
        self.out.ir.unreachable();
        let own = std::mem::replace(&mut self.temporaries, outer).into_frame();
        self.out.ir.switch_to(opening);
        own.open(&mut self.out);
        self.out.ir.jump(operands);
    }

    /// A `safecall` routine turns what it raises into the HResult in the slot `status`.
    pub fn catch_as_status(&mut self, body: &model::Body, status: Value, after: BlockId) {
        let (raised, success) = (self.out.ir.new_block(), self.out.ir.int(Type::I32, 0));
        self.out.ir.store(status, success, 4);
        let entry = chain::begin_try(&mut self.out, raised, Catches::Everything);
        self.region(Region::Except(entry), &body.statements, after);
        self.out.ir.switch_to(raised);
        let instance =
            match body.receiver.filter(|receiver| self.model.is_class(self.model[*receiver].ty)) {
                Some(receiver) => {
                    let place = self.variables.place(&mut self.out, receiver);
                    self.out.load(place, TypeId::POINTER)
                }
                None => self.out.ir.null(),
            };
        let failure = self.out.ask(Helper::HandleSafeCallException, &[instance]);
        self.out.ir.store(status, failure, 4);
    }
}

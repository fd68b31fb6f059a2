//! Calls of the root methods that compact classes drop. They must never reach TObject's version
//! in place of an override. The checker refuses those that the user writes. The library's tables
//! keep many reachable that are never made, so there each is a run-time error.

use ir::{Builder, Item, Signature, Symbol, Type};
use model::{Constant, Expr, Helper, RoutineId, TypeId, UnitId};
use source::Span;

use crate::{Emitter, data};

impl Emitter<'_> {
    /// What to call for a method that has no slot to go through.
    pub fn unslotted(&mut self, method: RoutineId) -> Symbol {
        let Some(complaint) = self.model.missing_slot(method) else { return self.routine(method) };
        let text = Constant::Bytes(complaint.as_bytes().into());
        let text = Expr::constant(text, TypeId::ANSI_STRING, Span::NONE);
        let mut builder = Builder::new(Signature::default(), self.model.target.pointer_size);
        if let Some((text, offset)) = data::text_literal(self, &text) {
            let (fail, text) =
                (builder.symbol(self.helper(Helper::FailMissingSlot)), builder.symbol(text));
            let text = builder.offset(text, offset);
            builder.call(fail, Signature::new(&[Type::Ptr], &[]), &[text]);
        }
        builder.unreachable();
        let symbol = Symbol::from(format!("{}$no_slot", self.model.routine_symbol(method)));
        let unit = self.unit_name(UnitId::SYSTEM);
        self.define(Item::function(&symbol, unit, builder.finish()).private());
        symbol
    }

    /// The same for a table of `class`, which is refused if the class is the user's.
    pub fn unslotted_in_table(&mut self, method: RoutineId, class: TypeId) -> Symbol {
        let model = self.model;
        let unit = &model[model[class].path.unit];
        if let Some(complaint) = model.missing_slot(method).filter(|_| !unit.is_library) {
            let entry = model[class]
                .path
                .name
                .and_then(|name| unit.whole_scope().first(model.names.fold(name)));
            self.error(entry.map_or(unit.span, |entry| entry.span), complaint);
        }
        self.unslotted(method)
    }
}

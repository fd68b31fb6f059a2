//! Static data: variables, literals, VMTs, type information and the program's table.

use ir::Symbol;
use model::{Expr, Model, TypeId, VarId};

use crate::{Demand, Emitter};

/// Data about a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Vmt(TypeId),
    TypeInfo(TypeId),
}

impl Table {
    pub(crate) fn symbol(self, model: &Model) -> Symbol {
        match self {
            Table::Vmt(ty) => format!("{}$vmt", model.type_symbol(ty)).into(),
            Table::TypeInfo(ty) => format!("{}$rtti", model.type_symbol(ty)).into(),
        }
    }
}

pub(crate) fn define_table(_emitter: &mut Emitter, _table: Table) {
    todo!()
}

pub(crate) fn define_variable(_emitter: &mut Emitter, _variable: VarId) {
    todo!()
}

/// `main`, the program's table, and the finalisation of the managed variables that were reached.
pub(crate) fn define_program(_emitter: &mut Emitter, _reached: &[Demand]) {
    todo!()
}

/// Private read-only data that holds the value of a static expression, laid out as its type.
pub(crate) fn literal(_emitter: &mut Emitter, _value: &Expr) -> Symbol {
    todo!()
}

/// Where a text constant of a long string, PChar or PWideChar type points; `None` for nil.
pub(crate) fn text_literal(_emitter: &mut Emitter, _value: &Expr) -> Option<(Symbol, i64)> {
    todo!()
}

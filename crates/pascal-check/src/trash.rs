//! `-gt`: what a routine has not set yet holds a pattern that shows when it is used.

use model::{Body, Constant, Expr, Helper, Stmt, TypeId, TypeKind, VarId};

use crate::context::Context;
use crate::expressions::variable_node;

impl Context<'_> {
    pub fn trash_variables(&mut self, body: &mut Body) {
        body.nested.iter_mut().for_each(|nested| self.trash_variables(nested));
        if self.model[body.routine].flags().contains(model::RoutineFlags::ASSEMBLER) {
            return;
        }
        let named = body.locals.iter().filter(|&&it| self.model[it].path.name.is_some());
        let mut fills: Vec<_> = named.filter_map(|&local| self.fill(local)).collect();
        fills.extend(body.result.and_then(|it| self.fill(it).or_else(|| self.telltale(it))));
        body.statements.splice(0..0, fills);
    }

    fn fill(&mut self, variable: VarId) -> Option<Stmt> {
        let (model, span) = (self.model, self.model[variable].span);
        let place = variable_node(model, variable, span);
        if model.is_managed(place.ty) || matches!(model.kind(place.ty), TypeKind::File(_)) {
            return None;
        }
        let size = Expr::integer(model.size_of(place.ty).into(), model.size_int(), span);
        let arguments =
            vec![place, size, Expr::integer(self.switches.trash?.into(), TypeId::U8, span)];
        Some(Stmt::evaluate(self.call_system(Helper::FillChar, arguments, span)))
    }

    fn telltale(&mut self, result: VarId) -> Option<Stmt> {
        let place = variable_node(self.model, result, self.model[result].span);
        self.model.string(place.ty)?;
        let text = Constant::Bytes(b"uninitialized function result".as_slice().into());
        let text = Expr::constant(text, TypeId::STRING_LITERAL, place.span);
        Some(self.assign(place.into(), text.into()))
    }
}

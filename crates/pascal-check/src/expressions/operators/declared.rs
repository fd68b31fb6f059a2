//! Operators that the program declares: in a record, or at the level of a unit.

use model::{Expr, RoutineId, Symbol, TypeId};
use pascal_syntax::ast::Operator;
use smallvec::SmallVec;
use source::Span;

use crate::context::Context;
use crate::fitting::{Choice, any_value};
use crate::lookup::Lookup;
use crate::operand::Operand;

impl Context<'_> {
    /// A call of the declared operator that fits, if there is one.
    pub fn overloaded(
        &mut self,
        operator: Operator,
        operands: &[Operand],
        span: Span,
    ) -> Option<Expr> {
        let types: SmallVec<[TypeId; 2]> =
            operands.iter().filter_map(|operand| Some(operand.as_expr()?.ty)).collect();
        let mut candidates = self.fitter().operators(operator, &types);
        // An operand becomes a Variant only if one is a Variant already, or nothing else fits.
        let signature = |routine: &RoutineId| &self.model[*routine].signature;
        let is_plain = |it: &RoutineId| {
            !signature(it).parameters.iter().any(|it| self.model.is_variant(it.ty))
        };
        if !types.iter().any(|&ty| self.model.is_variant(ty))
            && !candidates.iter().all(is_plain)
            && candidates
                .iter()
                .any(|it| is_plain(it) && self.fitter().accepts(signature(it), operands))
        {
            candidates.retain(|it| is_plain(it));
        }
        match self.fitter().choose_strictly(&candidates, operands, self.is_pedantic()) {
            Choice::One(routine) => Some(self.call_chosen(routine, operands.to_vec(), span)),
            Choice::Ambiguous(..) => {
                Some(self.reporter.invalid(span, "more than one declared operator fits here"))
            }
            Choice::None => None,
        }
    }

    /// A call of the declared `enumerator` whose `Current` best suits a variable of the type.
    pub fn declared_enumerator(&mut self, collection: &Expr, element: TypeId) -> Option<Expr> {
        let (operands, span) = ([Operand::from(collection.clone())], collection.span);
        let mut candidates = self.fitter().operators(Operator::Enumerator, &[collection.ty]);
        let level = |routine: RoutineId| {
            let current = current_type(self.lookup(), self.model[routine].signature.result)?;
            Some(self.fitter().value_fit(&any_value(current), element)?.level)
        };
        candidates
            .retain(|routine| self.fitter().accepts(&self.model[*routine].signature, &operands));
        let best = candidates.iter().filter_map(|&routine| level(routine)).min()?;
        candidates.retain(|routine| level(*routine) == Some(best));
        match self.fitter().choose(&candidates, &operands) {
            Choice::One(routine) | Choice::Ambiguous(routine, _) => {
                Some(self.call_chosen(routine, operands.to_vec(), span))
            }
            Choice::None => None,
        }
    }
}

fn current_type(lookup: Lookup, enumerator: TypeId) -> Option<TypeId> {
    let names = [lookup.known.marked_current, lookup.model.names.intern("Current")];
    let member = |name| lookup.find_member(enumerator, lookup.model.names.fold(name), |_| true);
    match names.into_iter().find_map(member)?[0].symbol {
        Symbol::Property(property) => Some(lookup.model[property].ty),
        _ => None,
    }
}
